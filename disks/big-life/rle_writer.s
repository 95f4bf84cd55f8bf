; Writes the field to the current output as RLE, in ASCII with line feeds, which Golly opens as it is.

LINE_FEED = $0A
LONGEST_LINE_START = 64             ; an item has at most 6 characters, and a line 70

pen_place:
    #res 4                          ; the cell that the next item describes
live_run:
    #word 0                         ; live cells before it that are still to be written
line_width:
    #d8 0

write_rle:
    jsr measure_field
    lda #<.comment
    ldy #>.comment
    jsr write_text
    jsr generation_text
    jsr write_text
    lda #<.width
    ldy #>.width
    ldx #0
    jsr write_size
    lda #<.height
    ldy #>.height
    ldx #2
    jsr write_size
    lda #<.rule
    ldy #>.rule
    jsr write_text
    lda #<rule_name
    ldy #>rule_name
    jsr write_text
    lda #LINE_FEED
    jsr CHROUT
    ldx #3
.start:
    lda box_first,x
    sta pen_place,x
    dex
    bpl .start
    lda #0
    sta line_width
    sta live_run
    sta live_run + 1
    jsr begin_walking_field
.cell:
    jsr read_cell
    bcs .ended
    ldx #2
    lda #"$"
    jsr write_gap
    bcc .same_row
    lda box_first
    sta pen_place
    lda box_first + 1
    sta pen_place + 1
.same_row:
    ldx #0
    lda #"b"
    jsr write_gap
    inc pen_place
    bne .moved
    inc pen_place + 1
.moved:
    inc live_run
    bne .cell
    inc live_run + 1
    bne .cell
.ended:
    jsr write_live_run
    lda #<.end
    ldy #>.end
    jmp write_text
.comment:
    #d "#C Saved by BIG LIFE at generation ", 0
.width:
    #d "\nx = ", 0
.height:
    #d ", y = ", 0
.rule:
    #d ", rule = ", 0
.end:
    #d "!\n", 0

; Writes the text at A and Y, then the box's size along axis X.
write_size:
    stx .axis
    jsr write_text
    ldx .axis
    jsr is_field_empty
    tay
    beq .number
    lda box_last,x
    sec
    sbc box_first,x
    pha
    lda box_last + 1,x
    sbc box_first + 1,x
    tay
    pla
    adc #0                          ; and the carry: both ends count
    bcc .number
    iny
    bne .number
    lda #<.whole_plane
    ldy #>.whole_plane
    jmp write_text
.number:
    jsr number_text
    jmp write_text
.axis:
    #d8 0
.whole_plane:
    #d "65536", 0

; Brings the pen to `point` along axis X with the tag A. Sets carry if it had to move.
write_gap:
    sta .tag
    lda point,x
    sec
    sbc pen_place,x
    sta .distance
    lda point + 1,x
    sbc pen_place + 1,x
    sta .distance + 1
    ora .distance
    clc
    beq .done
    lda point,x
    sta pen_place,x
    lda point + 1,x
    sta pen_place + 1,x
    jsr write_live_run
    lda .distance
    ldy .distance + 1
    ldx .tag
    jsr write_item
    sec
.done:
    rts
.tag:
    #d8 0
.distance:
    #word 0

write_live_run:
    lda live_run
    ldy live_run + 1
    bne .write
    tax
    bne .write
    rts
.write:
    ldx #0
    stx live_run
    stx live_run + 1
    ldx #"o"
    ; falls through

; Writes the count A (low) and Y (high), unless it is 1, and the tag X.
write_item:
    stx .tag
    cpy #0
    bne .count
    cmp #1
    beq .counted
.count:
    jsr number_text
    jsr write_text
.counted:
    lda .tag
    jsr CHROUT
    inc line_width
    lda line_width
    cmp #LONGEST_LINE_START
    bcc .done
    lda #0
    sta line_width
    lda #LINE_FEED
    jmp CHROUT
.done:
    rts
.tag:
    #d8 0

write_text:
    sta text_at
    sty text_at + 1
    ldy #0
.character:
    lda (text_at),y
    beq .done
    jsr CHROUT
    inc line_width
    iny
    bne .character
.done:
    rts
