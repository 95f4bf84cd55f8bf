; Numbers as text.

digits:
    #d "00000", 0
POWERS_OF_TEN:
    #word 10000, 1000, 100, 10, 1

; Returns the generation's digits as a text at A (low) and Y (high).
generation_text:
    ldx #GENERATION_DIGITS - 1
.digit:
    lda generation,x
    sta .digits,x
    dex
    bpl .digit
    lda #<.digits
    ldy #>.digits
    bne drop_leading_zeros          ; always
.digits:
    #res GENERATION_DIGITS + 1

; Returns the number A (low) and Y (high) as a text at A and Y.
number_text:
    sta distance
    sty distance + 1
    ldx #0
.digit:
    lda #"0"
    sta digits,x
    txa
    asl
    tay
.subtract:
    lda distance
    cmp POWERS_OF_TEN,y
    lda distance + 1
    sbc POWERS_OF_TEN + 1,y
    bcc .next
    sta distance + 1
    lda distance
    sbc POWERS_OF_TEN,y
    sta distance
    inc digits,x
    bne .subtract                   ; always
.next:
    inx
    cpx #5
    bcc .digit
    lda #<digits
    ldy #>digits
    ; falls through

; Takes and returns a text at A (low) and Y (high).
drop_leading_zeros:
    sta text_at
    sty text_at + 1
    ldy #0
.digit:
    lda (text_at),y
    iny
    cmp #"0"
    bne .found
    lda (text_at),y
    bne .digit
.found:
    dey
    tya
    ldy text_at + 1
    clc
    adc text_at
    bcc .done
    iny
.done:
    rts

; Adds `offset` to drive_text as two signed numbers with a comma.
add_offset_text:
    ldx #0
    jsr .signed
    lda #","
    jsr .character
    ldx #2
.signed:
    lda offset,x
    ldy offset + 1,x
    bpl add_number_text
    lda #0
    sec
    sbc offset,x
    pha
    lda #0
    sbc offset + 1,x
    tay
    lda #"-"
    jsr .character
    pla
    jmp add_number_text
.character:
    ldx drive_text_length
    sta drive_text,x
    inc drive_text_length
    rts

; Adds the number A (low) and Y (high) to drive_text.
add_number_text:
    jsr number_text
    jmp add_drive_text
