; COLOUR LIFE: saving the field, as RLE in ASCII with line feeds.

LINE_FEED = $0A
LONGEST_LINE_START = 68             ; an item has at most 3 characters, and a line 70

; Round the blobs: the first column and row, and those after the last.
box_start:
    #res 2
box_end:
    #res 2
; Of the item that is being gathered.
run_tag:
    #d8 0
run_length:
    #d8 0
line_width:
    #d8 0

save_pattern:
    jsr save_field
    jsr measure_box
    lda #<.keys
    ldy #>.keys
    jsr show_keys
    jsr ask_for_name
    bcs .ended
    jsr save_named_pattern
    bcs .ended
    jsr restore_field
    lda #<.saved
    ldy #>.saved
    jsr show_keys
    jmp edit
.ended:
    jsr restore_field
    jmp report
.keys:
    #d "[RETURN] SAVES [_] BACK", 0
.saved:
    #d PEN_INK, LIGHT_GREEN, "SAVED", 0

; An empty field gets an empty box.
measure_box:
    ldx #0
    stx box_start
    stx box_start + 1
    stx box_end
    stx box_end + 1
.row:
    txa
    jsr point_at_row
    ldy #0
.cell:
    lda (screen_row),y
    cmp #BLOB
    bne .next
    lda box_end
    bne .widen
    stx box_start + 1
    beq .leftmost                   ; always
.widen:
    cpy box_start
    bcs .right
.leftmost:
    sty box_start
.right:
    stx box_end + 1
    inc box_end + 1
    cpy box_end
    bcc .next
    sty box_end
    inc box_end
.next:
    iny
    cpy #FIELD_COLUMNS
    bcc .cell
    inx
    cpx #FIELD_ROWS
    bcc .row
    rts

; For the pattern saver.
write_rle:
    ldx #0
    jsr .write_text
    ldy #0
.zero:
    lda generation,y
    cmp #'0'
    bne .digit
    iny
    cpy #GENERATION_DIGITS - 1
    bcc .zero
.digit:
    lda generation,y
    jsr CHROUT
    iny
    cpy #GENERATION_DIGITS
    bcc .digit
    ldy #0
.size:
    jsr .write_text
    lda box_end,y
    sec
    sbc box_start,y
    jsr write_number
    iny
    cpy #2
    bcc .size
    jsr .write_text
    jsr write_runs
    lda #'!'
    jsr CHROUT
    lda #LINE_FEED
    jmp CHROUT
.write_text:                        ; the next of .texts, at X
    lda .texts,x
    inx
    cmp #0
    beq .written
    jsr CHROUT
    jmp .write_text
.written:
    rts
.texts:
    #d "#C Saved by COLOUR LIFE at generation ", 0, "\nx = ", 0, ", y = ", 0, ", rule = B3/S23\n", 0

write_runs:
    lda #0
    sta run_length
    sta line_width
    lda box_start + 1
    sta index
    cmp box_end + 1
    bcs .done
.row:
    lda index
    ldx #>SAVED_SCREEN              ; the screen itself has a prompt on it
    jsr point_at_row_of_copy
    ldy box_end
.last_blob:                         ; the dead cells at the end of a row are left out
    sty bits
    dey
    bmi .end_row
    lda (source_at),y
    cmp #BLOB
    bne .last_blob
    ldy box_start
.cell:
    lda (source_at),y
    ldx #'o'
    cmp #BLOB
    beq .add
    ldx #'b'
.add:
    jsr add_to_run
    iny
    cpy bits
    bcc .cell
.end_row:
    inc index
    lda index
    cmp box_end + 1
    bcs write_run
    ldx #'$'
    jsr add_to_run
    jmp .row
.done:
    rts

; Takes X = the tag. Preserves Y.
add_to_run:
    cpx run_tag
    beq .longer
    jsr write_run
    stx run_tag
.longer:
    inc run_length
    rts

; Preserves X and Y.
write_run:
    lda run_length
    beq .done
    lda line_width
    cmp #LONGEST_LINE_START
    bcc .count
    lda #LINE_FEED
    jsr CHROUT
    lda #0
    sta line_width
.count:
    lda run_length
    cmp #1
    beq .tag
    jsr write_number
.tag:
    lda run_tag
    jsr write_counted
    lda #0
    sta run_length
.done:
    rts

; Writes A, which is below 100. Preserves X and Y.
write_number:
    stx scratch
    ldx #'0'
.tens:
    cmp #10
    bcc .digits
    sbc #10
    inx
    bne .tens                       ; always
.digits:
    pha
    txa
    cmp #'0'
    beq .units
    jsr write_counted
.units:
    ldx scratch
    pla
    ora #'0'
    ; falls through

write_counted:
    inc line_width
    jmp CHROUT
