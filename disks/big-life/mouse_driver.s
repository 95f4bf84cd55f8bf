; A 1351 mouse in port 1, read at each jiffy. So that no click is lost or misplaced while the program
; is busy, each change of the buttons waits in a queue, whose last entry is the mouse as it is now.

POTS = $D419
LEFT_BUTTON = %00010000             ; the joystick's fire
RIGHT_BUTTON = %00000001            ; and its up
QUEUE_SIZE = 8

queued_x_low:
    #res QUEUE_SIZE
queued_x_high:
    #res QUEUE_SIZE
queued_y:
    #res QUEUE_SIZE
queued_buttons:
    #res QUEUE_SIZE
queue_first:
    #d8 0
queue_last:
    #d8 0

; Starts from wherever the mouse's counters are.
start_mouse:
    lda POTS
    sta pots_seen
    lda POTS + 1
    sta pots_seen + 1
    jsr read_mouse
    ; falls through

forget_clicks:
    lda queue_last
    sta queue_first
    rts

; Returns the buttons that are down in A, with Z set if none is. The keyboard is not selected meanwhile.
read_buttons:
    ldx #$FF
    stx CIA1_PORT_A
    lda CIA1_PORT_B
    ldx #STOP_COLUMN                ; which also selects port 1's pots
    stx CIA1_PORT_A
    eor #$FF
    and #LEFT_BUTTON | RIGHT_BUTTON
    rts

; Returns as read_buttons.
read_mouse:
    ldy #0
    jsr move_pointer
    ldy #1
    jsr move_pointer
    lda pointer + 2
    clc
    adc #TEXT_TOP
    sta SPRITE_Y
    lda pointer
    adc #TEXT_LEFT
    sta SPRITE_X
    lda pointer + 1
    adc cursor_x_high
    sta SPRITE_X_HIGH
    jsr read_buttons
    tay
    ldx queue_last
    cmp queued_buttons,x
    beq .note
    sta queued_buttons,x
    bcc .noted                      ; a button is let go of where the mouse was last seen
    jsr .note
.noted:
    inx
    txa
    and #QUEUE_SIZE - 1
    cmp queue_first
    beq .done
    sta queue_last
    tax
.note:
    lda pointer
    sta queued_x_low,x
    lda pointer + 1
    sta queued_x_high,x
    lda pointer + 2
    sta queued_y,x
    tya
    sta queued_buttons,x
.done:
    tya
    rts

; By pot Y, whose bits 1 to 6 count the mouse's way, upwards for y. Bit 0 is noise.
move_pointer:
    lda POTS,y
    sta .pot
    sec
    sbc pots_seen,y
    and #$7F
    cmp #$7F
    beq .done
    cmp #$40
    bcc .forwards
    adc #$80                        ; and the carry, so that halving rounds towards 0
    sec
.forwards:
    ror
    beq .done
    cpy #1
    bcc .moved
    eor #$FF
    adc #0
.moved:
    pha
    lda .pot
    sta pots_seen,y
    tya
    asl
    tax
    pla
    ldy #0
    cmp #$80
    bcc .add
    dey
.add:
    clc
    adc pointer,x
    sta pointer,x
    tya
    adc pointer + 1,x
    sta pointer + 1,x
    bmi .before
    lda .last,x
    cmp pointer,x
    lda .last + 1,x
    sbc pointer + 1,x
    bcs .done
    lda .last,x
    ldy .last + 1,x
    bcc .limit                      ; always
.before:
    lda #0
    tay
.limit:
    sta pointer,x
    tya
    sta pointer + 1,x
.done:
    rts
.pot:
    #d8 0
.last:
    #word 319, 199
