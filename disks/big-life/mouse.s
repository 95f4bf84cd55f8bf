; What the mouse does. A press of a button and a turn of the wheel come as keys, and movement is
; followed at once.

DRAGS_VIEW = 1
DRAGS_CORNER = 2
DRAWS = 3

; As it was last taken from the queue.
mouse:
    #word 160, 100
buttons:
    #d8 0
dragging:
    #d8 0
has_mouse:                          ; 1 once it has moved, which is the arrow's bit among the sprites
    #d8 0

; Returns a key in A, or 0 and Z set.
poll_mouse:
    sei
    ldx queue_first
    ldy #0
    lda queued_x_low,x
    jsr .take
    lda queued_x_high,x
    jsr .take
    lda queued_y,x
    jsr .take
    lda queued_buttons,x
    pha
    cpx queue_last
    beq .taken
    inx
    txa
    and #QUEUE_SIZE - 1
    sta queue_first
.taken:
    cli
    lsr .has_moved
    bcc .still
    lda #1
    sta has_mouse
    jsr follow_pointer
.still:
    lda host_shows_pointer
    beq .arrow
    lda #0
    beq .sprites                    ; always
.arrow:
    lda has_mouse
.sprites:
    ora cursor_sprites
    sta VIC_SPRITES_ON
    pla
    tax
    bne .held
    sta dragging
.held:
    eor buttons
    stx buttons
    and buttons
    beq .wheel
    lsr
    lda #KEY_GRAB
    bcs .done
    lda mouse + 2
    cmp #FIELD_ROWS * 8
    bcs key_under_pointer
    lda #KEY_CLICK
    rts
.wheel:
    lda wheel
    beq .done
    lda #KEY_WHEEL
.done:
    rts
.take:
    cmp mouse,y
    beq .same
    sta mouse,y
    lda #1
    sta .has_moved
.same:
    iny
    rts
.has_moved:
    #d8 0

; Returns the lit key of the word of the status row that the mouse points at.
key_under_pointer:
    lda mouse + 1
    lsr
    lda mouse
    ror
    lsr
    lsr
    tax
.letter:
    lda STATUS_SCREEN,x
    cmp #" "
    beq .none
    tay
    lda STATUS_COLOURS,x
    and #$0F
    cmp #YELLOW
    beq .lit
    dex
    bpl .letter
.none:
    lda #KEY_NOTHING
    rts
.lit:
    tya
    cmp #" "
    bcs .done
    ora #$40
.done:
    rts

; Sets `dots` to the mouse's place in the window.
find_mouse:
    lda mouse
    sta dots
    lda mouse + 1
    sta dots + 1
    lda #0
    sta dots + 3
    lda mouse + 2
    cmp #PIXEL_ROWS
    bcc .in_field
    lda #PIXEL_ROWS - 1
.in_field:
    ldy zoom
.halve:
    sta dots + 2
    cpy #ZOOM_OF_PIXELS
    bcs .done
    lsr dots + 1
    ror dots
    lsr
    iny
    bne .halve                      ; always
.done:
    rts

point_at_mouse:
    jsr find_mouse
    jmp point_at_dots

follow_pointer:
    lda is_covered
    bne .done
    ldx dragging
    cpx #DRAGS_VIEW
    beq .view
    jsr is_editing
    bcc .done
    txa
    bne .cursor
    lda menu
    cmp #SELECTING_MENU
    beq .done
    lda mouse + 2
    cmp #FIELD_ROWS * 8
    bcc .cursor
.done:
    rts
.view:
    jsr bring_grabbed_to_mouse
    jmp .show
.cursor:
    jsr point_at_mouse
    ldy #grabbed
    jsr keep_point
    jsr head_for_grabbed
    beq .done
    sta TURBO_ON
    lda dragging
    cmp #DRAWS
    beq .draw
    jsr put_cursor_at_point
    jmp .show
.draw:
    jsr point_at_cursor
    ldy #0
    jsr move_point
    jsr put_cursor_at_point
    jsr continue_stroke
    bcs .failed
    jsr head_for_grabbed
    bne .draw
.show:
    sta TURBO_ON
    jmp show_view
.failed:
    lda #0
    sta dragging
    jmp show_menu

; Sets `direction` from the cursor to `grabbed`. Returns Z set if it is there.
head_for_grabbed:
    ldx #2
.axis:
    lda grabbed,x
    sec
    sbc cursor,x
    sta scratch
    lda grabbed + 1,x
    sbc cursor + 1,x
    ldy #-1
    bcc .headed
    iny
    ora scratch
    beq .headed
    iny
.headed:
    tya
    sta direction,x
    dex
    dex
    bpl .axis
    ora direction + 2
    rts

grab_view:
    lda #DRAGS_VIEW
    sta dragging
    ; falls through

grab_point:
    jsr point_at_mouse
    ldy #grabbed
    jmp keep_point

; Zooms about the mouse.
turn_wheel:
    jsr grab_point
    lda #0
    sec
    sbc wheel
    ldx #0
    stx wheel
    jsr step_zoom
    jsr set_zoom
    ; falls through

bring_grabbed_to_mouse:
    jsr find_mouse
    ldx #grabbed
    jsr point_at
    jsr place_window
    jsr point_at_window_middle
    ldy #view_middle
    jmp keep_point

; The left button, on the field. Where a single cell cannot be picked, it drags the view too.
click:
    lda is_going
    bne grab_view
    jsr point_at_mouse
    jsr put_cursor_at_point
    lda menu
    cmp #SELECTING_MENU
    beq .select
    bcc .draw
    jmp put_stamp
.select:
    lda #DRAGS_CORNER
    sta dragging
    jmp begin_selection
.draw:
    lda dot_shift
    bne grab_view
    jsr open_edit_menu
    jsr toggle_at_cursor
    bcs .done
    lda #DRAWS
    sta dragging
.done:
    rts
