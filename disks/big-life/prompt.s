; Asking for a rule or a number on row 23.

LONGEST_ANSWER = 20

; Reads drive_text after the prompt at A (low) and Y (high), or sets carry with an empty message.
; Takes X = the greatest length. If that is below LONGEST_ANSWER, only digits are taken.
ask_for_text:
    stx .longest
    sta .prompt + 1
    sty .prompt + 3
    jsr cover_field
    ldx #0
.changed:
    stx drive_text_length
    lda #CYAN
    jsr open_message_row
.prompt:
    lda #0
    ldy #0
    jsr pen_text
    jsr end_phrase
    jsr pen_text
    ldy pen_column
    lda #REVERSED + " "
    sta (pen_row_at),y
.key:
    jsr await_key
    beq .cancel
    ldx drive_text_length
    cmp #PET_RETURN
    beq .entered
    cmp #PET_DELETE
    beq .delete
    cpx .longest
    bcs .key
    sta drive_text,x
    inx
    eor #"0"
    cmp #10
    bcc .changed
    eor #"0"
    ldy .longest
    cpy #LONGEST_ANSWER
    bcc .key
    cmp #"/"
    bcc .key
    cmp #"Z" + 1
    bcc .changed
    bcs .key                        ; always
.delete:
    dex
    bpl .changed
    bmi .key                        ; always
.entered:
    txa
    beq .cancel
    clc
    rts
.cancel:
    jmp cancel
.longest:
    #d8 0

; Returns drive_text, in which phrases are put together, as a text at A (low) and Y (high).
end_phrase:
    ldx drive_text_length
    lda #0
    sta drive_text,x
    lda #<drive_text
    ldy #>drive_text
    rts
