; Row 24: the generation and the population on the left, and on the right a hint: the keys, a remark,
; or what has become of the pattern.

STATUS_ROW = 24
STATUS_SCREEN = SCREEN_RAM + STATUS_ROW * SCREEN_COLUMNS
STATUS_COLOURS = COLOUR_RAM + STATUS_ROW * SCREEN_COLUMNS
TURN_JIFFIES = 120

remark:                             ; shown instead of the keys until the next one is pressed
    #word 0
hint_column:
    #d8 SCREEN_COLUMNS
turn:                               ; which of TURNS is shown
    #d8 0
jiffy_of_turn:
    #d8 0

; In the run menu these take turns, as far as there are any. The first stands for the keys.
TURNS:
    #word 0, verdict, verdict_since, rule_text
TURNS_END:

; The line is made aside and copied from the right, so that GEN is the last thing to change.
show_status:
    lda #<.generation_label
    ldy #>.generation_label
    jsr start_drive_text
    jsr generation_text
    jsr add_drive_text
    lda #<.population_label
    ldy #>.population_label
    jsr add_drive_text
    lda population
    ldy population + 1
    jsr add_number_text
    lda #" "
.pad:
    sta drive_text,x
    inx
    cpx hint_column
    bcc .pad
.copy:
    lda drive_text - 1,x
    and #$3F
    sta STATUS_SCREEN - 1,x
    lda #WHITE
    sta STATUS_COLOURS - 1,x
    dex
    bne .copy
    jsr has_bitmap
    beq .done
    jsr use_all_ram                 ; unseen, but there for whoever reads the screen's memory
    ldx #LAST_COLUMN
.mirror:
    lda STATUS_SCREEN,x
    sta BITMAP_COLOURS + STATUS_ROW * SCREEN_COLUMNS,x
    dex
    bpl .mirror
    jmp use_kernal
.done:
    rts
.generation_label:
    #d "GEN ", 0
.population_label:
    #d " POP ", 0

; Shows the text at A (low) and Y (high) until the next key. Preserves carry.
make_remark:
    sta remark
    sty remark + 1
    rts

; Moves on to the next turn when it is time. While generations run, a remark has only a turn too.
take_turns:
    lda JIFFIES
    sec
    sbc jiffy_of_turn
    cmp #TURN_JIFFIES
    bcc show_status.done
    lda JIFFIES
    sbc #TURN_JIFFIES
    sta jiffy_of_turn
    lda menu
    cmp #RUN_MENU
    bne show_status.done
    lda is_covered
    bne show_status.done
    lda remark + 1
    beq .next
    lda is_going
    beq show_status.done
    lda #0
    sta remark + 1
    beq show_turn                   ; always
.next:
    lda turn
    pha
    jsr find_next_turn
    pla
    cmp turn
    beq show_status.done
    ; falls through

show_turn:
    lda JIFFIES
    sta jiffy_of_turn
    lda remark
    ldy remark + 1
    bne show_hint
    ldx turn
    lda TURNS,x
    ldy TURNS + 1,x
    bne show_hint
    jsr find_keys_hint
    ; falls through

; Shows the status, and the text at A (low) and Y (high) at the right.
show_hint:
    sta text_at
    sty text_at + 1
    ldx #SCREEN_COLUMNS
    ldy #$FF
.measure:
    iny
    lda (text_at),y
    beq .measured
    cmp #" "
    bcc .measure
    cmp #"["
    beq .measure
    cmp #"]"
    beq .measure
    dex
    bne .measure                    ; always
.measured:
    stx hint_column
    txa
    tay
    ldx #STATUS_ROW
    jsr move_pen
    lda #LIGHT_BLUE
    sta pen_ink
    lda text_at
    ldy text_at + 1
    jsr pen_text
    jmp show_status

clear_hint:
    lda #<.nothing
    ldy #>.nothing
    bne show_hint                   ; always
.nothing:
    #d8 0

find_next_turn:
    lda turn
    clc
    adc #2
    and #TURNS_END - TURNS - 1
    sta turn
    beq .done
    cmp #4
    beq .since
    bcs .rule
    lda verdict
    beq find_next_turn
.done:
    rts
.since:
    lda verdict_since
    beq find_next_turn
    rts
.rule:
    bit is_conway
    bmi find_next_turn
    rts
