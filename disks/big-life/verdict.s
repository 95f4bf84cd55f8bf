; What has become of the pattern, in words. The status row has room for half of that at a time.

verdict:                            ; empty while there is none
    #res 34
verdict_since:
    #res 22
since:                              ; a generation
    #res GENERATION_DIGITS + 1

since_start_of_run:
    ldx #GENERATION_DIGITS - 1
.digit:
    lda NEWEST_UNDO + generation - state,x
    sta since,x
    dex
    bpl .digit
    rts

; Sets `since` to A generations ago.
since_steps_back:
    tay
    ldx #GENERATION_DIGITS - 1
.digit:
    lda generation,x
    sta since,x
    dex
    bpl .digit
    tya
    beq .done
.step:
    ldx #GENERATION_DIGITS - 1
.borrow:
    dec since,x
    lda since,x
    cmp #"0"
    bcs .stepped
    lda #"9"
    sta since,x
    dex
    bpl .borrow
.stepped:
    dey
    bne .step
.done:
    rts

say_died:
    lda #0
    jsr since_steps_back
    lda #<.text
    ldy #>.text
    jsr phrase_with_since
    jmp keep_verdict
.text:
    #d "DIED AT GEN ", 0

say_settled:
    lda #<.ships_text
    ldy #>.ships_text
    jsr start_drive_text
    jsr keep_verdict_since
    lda #<.text
    ldy #>.text
    jsr phrase_with_since
    jmp keep_verdict
.text:
    #d "SETTLED AT GEN ", 0
.ships_text:
    #d "BUT SHIPS ESCAPE", 0

; The pattern is landmark X again, moved by `offset`.
say_period:
    lda ages,x
    sta flight
    lda ages + 1,x
    sta flight + 1
    lda offset
    ora offset + 1
    ora offset + 2
    ora offset + 3
    beq .in_place
    lda #0
    sta drive_text_length
    lda #<(.since_text + 1)
    ldy #>(.since_text + 1)
    jsr .add_since
    jsr keep_verdict_since
    lda #<.moves_text
    ldy #>.moves_text
    jsr start_drive_text
    jsr add_offset_text
    lda #<.every_text
    ldy #>.every_text
    jsr add_drive_text
    jsr .add_period
    jmp keep_verdict
.in_place:
    lda #<.still_text
    ldy #>.still_text
    jsr start_drive_text
    ldx flight
    dex
    txa
    ora flight + 1
    beq .named
    lda #<.period_text
    ldy #>.period_text
    jsr start_drive_text
    jsr .add_period
.named:
    lda #<.since_text
    ldy #>.since_text
    jsr .add_since
    jmp keep_verdict
.add_period:
    lda flight
    ldy flight + 1
    jmp add_number_text
.add_since:                         ; unless that is generation 0
    ldx drive_text_length
    stx kept_index
    jsr add_with_since
    ldy #0
    lda (text_at),y
    cmp #"0"
    bne .done
    lda kept_index
    sta drive_text_length
.done:
    rts
.since_text:
    #d " SINCE ", 0
.moves_text:
    #d "MOVES (", 0
.every_text:
    #d ") EVERY ", 0
.period_text:
    #d "PERIOD ", 0
.still_text:
    #d "STILL", 0

; Each takes its half from drive_text.
keep_verdict:
    ldy #0
    sty is_looking
    sty reference_page
    skip2
keep_verdict_since:
    ldy #verdict_since - verdict
    sty scratch
    jsr end_phrase
    ldy scratch
    ldx #$FF
.character:
    inx
    lda drive_text,x
    sta verdict,y
    iny
    cmp #0
    bne .character
    rts

; Starts drive_text with the text at A (low) and Y (high), and `since`.
phrase_with_since:
    ldx #0
    stx drive_text_length
    ; falls through

add_with_since:
    jsr add_drive_text
    lda #<since
    ldy #>since
    jsr drop_leading_zeros
    jmp add_drive_text
