; Reads an RLE file: ASCII or PETSCII, either case, any line ends, with or without its header.
; The program defines place_cell, which is called for each live cell in reading order, with cell_x
; and cell_y counted from the pattern's top left. It returns carry clear, or carry set and `message`.

; The third byte of these is not 0 once they have passed 65535.
cell_x:
    #res 3
cell_y:
    #res 3
rle_number:
    #res 3
; From the header, or 0; at most 65535.
pattern_width:
    #res 2
pattern_height:
    #res 2
rle_state_end:

; Not 0: a file may have another rule than Conway's, which is left in pattern_rule.
takes_any_rule:
    #d8 0

drive_prefix:
    #d "0:", 0
for_reading_text:
    #d ",S,R", 0
not_rle_text:
    #d "THIS FILE IS NOT AN RLE PATTERN", 0
other_rule_text:
    #d "ITS RULE IS NOT B3/S23", 0
unknown_rule_text:
    #d "A RULE MUST BE LIKE B36/S23, WITHOUT B0", 0
bounded_text:
    #d "IT IS FOR A BOUNDED GRID", 0
too_wide_text:
    #d "IT IS LARGER THAN THE PLANE", 0

; Reads the file pattern_name. Failure sets carry and `message`.
read_pattern:
    lda #<drive_prefix
    ldy #>drive_prefix
    jsr start_drive_text
    jsr add_pattern_name
    lda #<for_reading_text
    ldy #>for_reading_text
    jsr add_drive_text
    ldy #DATA_CHANNEL
    jsr open_drive_file
    bcs .close
    ldx #DATA_FILE
    jsr select_input
    jsr read_rle
    bcs .close
    jsr read_drive_status
.close:
    jmp close_drive

read_rle:
    ldx #rle_state_end - cell_x
    lda #0
.clear:
    sta cell_x - 1,x
    dex
    bne .clear
    sta drive_text_length
    jsr read_rule
.next:
    jsr read_rle_character
    jsr take_rle_digit
    bcc .next
    cmp #" " + 1
    bcc .next
    cmp #"#"
    beq .comment
    cmp #"X"
    beq .header
    cmp #"!"
    clc
    beq .done
    jsr apply_run
    bcs .done
.next_item:
    jsr clear_rle_number
    beq .next                       ; always
.comment:
    jsr read_rle_character
    cmp #PET_RETURN
    beq .next
    lda STATUS
    beq .comment
    bne .next
.header:
    jsr read_rle_header
    bcc .next_item
.done:
    rts

; Applies the tag A rle_number times, or once if no number was given.
apply_run:
    tay
    jsr is_rle_number_zero
    bne .counted
    inc rle_number
.counted:
    ldx #0
    cpy #"B"
    beq .advance
    cpy #"."
    beq .advance
    cpy #"O"
    beq .live
    cpy #"A"
    beq .live
    cpy #"$"
    beq .new_row
    lda #<not_rle_text
    ldy #>not_rle_text
    jmp fail_with
.new_row:
    stx cell_x
    stx cell_x + 1
    stx cell_x + 2
    ldx #cell_y - cell_x
.advance:
    clc
    lda cell_x,x
    adc rle_number
    sta cell_x,x
    lda cell_x + 1,x
    adc rle_number + 1
    sta cell_x + 1,x
    lda #0
    rol
    ora rle_number + 2
    ora cell_x + 2,x
    sta cell_x + 2,x
    clc
.done:
    rts
.live:
    lda cell_x + 2
    ora cell_y + 2
    ora rle_number + 2
    bne .too_wide
    jsr place_cell
    bcs .done
    inc cell_x
    bne .moved
    inc cell_x + 1
    bne .moved
    inc cell_x + 2
.moved:
    lda rle_number
    bne .count_down
    dec rle_number + 1
.count_down:
    dec rle_number
    jsr is_rle_number_zero
    bne .live
    clc
    rts
.too_wide:
    lda #<too_wide_text
    ldy #>too_wide_text
    jmp fail_with

; The rest of the line `x = 3, y = 3, rule = B3/S23`. Its rule is gathered in drive_text.
read_rle_header:
    lda #0
    sta .values_begun
    sta drive_text_length
.next:
    jsr read_rle_character
    ldx .values_begun
    cmp #PET_RETURN
    beq .ended
    cmp #"!"
    beq .ended
    cmp #"="
    beq .begin_value
    cpx #3
    bcs .rule
    jsr take_rle_digit
    jmp .next
.begin_value:
    jsr .keep_size
    jsr clear_rle_number
    inc .values_begun
    bne .next
.rule:
    cmp #":"
    beq .bounded
    cmp #"/"
    bcc .next
    ldx drive_text_length
    cpx #39
    bcs .next
    sta drive_text,x
    inc drive_text_length
    bne .next
.ended:
    jsr .keep_size
    jmp check_rle_rule
.bounded:
    lda #<bounded_text
    ldy #>bounded_text
    jmp fail_with
.keep_size:                         ; the number just read is value X: 1 the width, 2 the height
    dex
    cpx #2
    bcs .kept
    txa
    asl
    tax
    lda rle_number
    ldy rle_number + 2
    beq .fits
    lda #$FF
    sta rle_number + 1
.fits:
    sta pattern_width,x
    lda rle_number + 1
    sta pattern_width + 1,x
.kept:
    rts
.values_begun:
    #d8 0

check_rle_rule:
    jsr read_rule
    lda takes_any_rule
    bne .any
    bcs .other
    ldx #3
.compare:
    lda pattern_rule,x
    eor conways_rule,x
    bne .other
    dex
    bpl .compare
.done:
    rts
.other:
    lda #<other_rule_text
    ldy #>other_rule_text
    jmp fail_with
.any:
    bcc .done
    lda #<unknown_rule_text
    ldy #>unknown_rule_text
    jmp fail_with

; Returns a capital for any letter, RETURN for a line feed, a space for other codes from 128 (such
; as a byte order mark), and ! at the end of the file.
read_rle_character:
    jsr read_drive_byte
    bcs .ended
    cmp #$0A
    beq .line_end
    cmp #$40
    bcc .done
    cmp #$80
    bcc .letter
    cmp #"A" + $80
    bcc .blank
    cmp #"Z" + $81
    bcs .blank
.letter:
    and #$5F
.done:
    rts
.line_end:
    lda #PET_RETURN
    rts
.blank:
    lda #" "
    rts
.ended:
    lda #"!"
    rts

; If A is a digit, appends it to rle_number and clears carry. Otherwise keeps A and sets carry.
take_rle_digit:
    tax
    eor #"0"
    cmp #10
    bcc .digit
    txa
    rts
.digit:
    ldy #0                          ; the sum is in Y and A, from the digit up
    ldx #10
.add:
    clc
    adc rle_number
    pha
    tya
    adc rle_number + 1
    tay
    pla
    bcc .in_range
    stx rle_number + 2
.in_range:
    dex
    bne .add
    sta rle_number
    sty rle_number + 1
    clc
    rts

; Returns with Z set.
clear_rle_number:
    lda #0
    sta rle_number
    sta rle_number + 1
    sta rle_number + 2
    ; falls through

is_rle_number_zero:
    lda rle_number
    ora rle_number + 1
    ora rle_number + 2
    rts
