; The stamp: a field of its own that floats at the cursor until it is put on the plane.

is_lifted:                          ; not 0: the last change took the stamp off the plane
    #d8 0
borrows:                            ; of `offset`, as add_offset has its carries
    #d8 0
mirror:                             ; $FF or 0
    #d8 0

stamp_from_disk:
    jsr read_chosen_pattern
    bcs take_stamp.done
    ; falls through

; Takes a stamp that was made for pattern_rule.
take_foreign_stamp:
    ldy #0
    jsr compare_with_rule
    bcs take_stamp
    lda #<.remark
    ldy #>.remark
    jsr make_remark
    jmp take_stamp
.remark:
    #d PEN_INK, LIGHT_RED, "MADE FOR OTHER RULE", 0

; Makes the field that has just been written the stamp, held by its middle. Sets carry if it is empty.
take_stamp:
    lda room_page
    jsr measure_page
    bcc float_stamp.nothing
    jsr point_at_box_middle
    ldy #handle
    jsr keep_point
    jsr keep_new_stamp
    jmp float_stamp
.done:
    rts

; Sets carry if there is none.
float_stamp:
    lda stamp_page
    beq .nothing
    lda #PLACING_MENU
    jsr open_menu
    clc
    rts
.nothing:
    lda #<.remark
    ldy #>.remark
    sec
    jmp make_remark
.remark:
    #d "NOTHING TO PUT", 0

; Clears carry.
keep_new_stamp:
    lda room_page
    sta stamp_page
    jsr keep_page
    clc
    rts

; The cells float where they are, if the cursor can go to their middle. Failure sets carry.
copy_selection:
    ldx #<write_inside
    ldy #>write_inside
    lda #1
    jsr try_writing
    bcs take_stamp.done
    jsr take_stamp
    bcs take_stamp.done
    ldx #handle
    jsr point_at
    jsr find_in_window
    bcc .held
    jsr point_at_cursor
    ldy #handle
    jsr keep_point
.held:
    clc
    rts

move_selection:
    jsr copy_selection
    bcs take_stamp.done
    ldx #<write_outside
    ldy #>write_outside
    jsr change_field
    bcs put_cursor_at_handle
    inc is_lifted
    bne put_cursor_at_handle        ; always

duplicate_selection:
    jsr copy_selection
    bcs put_stamp.done
    ; falls through

put_cursor_at_handle:
    ldx #handle
    ldy #cursor
    jmp copy_point

put_stamp:
    ldx #<write_with_stamp
    ldy #>write_with_stamp
    jsr rewrite_field
    bcs .done
    lsr is_lifted
    bcs .moved
    jsr remember_state
.moved:
    jsr amend_change
    jmp open_edit_menu
.done:
    rts

write_with_stamp:
    jsr begin_reading_field
    jsr begin_walking_stamp
    lda #$FF
    sta paint
.cell:
    jsr read_cell
    bcs .ended
    jsr add_offset
    cmp borrows
    bne .off
    jsr paint_point
    jmp .cell
.ended:
    jmp copy_the_rest
.off:
    jmp off_the_plane

; Also sets `offset` and `borrows`, which bring its cells to the cursor.
begin_walking_stamp:
    ldx #cursor
    ldy #offset
    jsr copy_point
    ldx #handle
    jsr point_at
    jsr subtract_point_from_offset
    jsr add_offset
    sta borrows
    lda stamp_page
    jmp begin_walking

step_stamp:
    ldx #<.write
    ldy #>.write
    bne rewrite_stamp               ; always
.write:
    lda stamp_page
    jmp write_generation_of

; From left to right.
flip_stamp:
    jsr turn_stamp
    bcs transpose_stamp.done
    lda #0
    beq transpose_stamp             ; always

; By a quarter, anticlockwise. Failure sets carry.
turn_stamp:
    lda #$FF
    ; falls through

; Each cell's y becomes its x, and its x, inverted if A is $FF, its y.
transpose_stamp:
    sta mirror
    ldx #<write_transposed
    ldy #>write_transposed
    jsr rewrite_stamp
    bcs .done
    ldx #1
.byte:
    lda handle,x
    eor mirror
    ldy handle + 2,x
    sty handle,x
    sta handle + 2,x
    dex
    bpl .byte
.done:
    rts

; With the routine at X (low) and Y (high). Failure sets carry.
rewrite_stamp:
    lda #1
    jsr try_writing
    bcs transpose_stamp.done
    jmp keep_new_stamp

; A column of bytes gives eight new rows, each in a pass of its own. box_first is the new y, and
; box_last the next column that has any cells, as it is after the mirror.
write_transposed:
    lda #0
    sta box_last
    sta box_last + 1
.column:
    lda box_last + 1
    sta box_first + 1
    eor mirror
    and #COLUMN_HIGH_MASK
    sta offset + 1
    lda box_last
    eor mirror
    sta offset
    lda box_last
    ldx #3
.to_cells:
    asl
    rol box_first + 1
    dex
    bne .to_cells
    sta box_first
    jsr single_out_column
    sta .source + 1
.row:
    lda box_first
    eor mirror
    and #7
    tax
    lda CELL_BITS,x
    sta walked_bit
.source:
    lda #0
    jsr begin_reading
    bcs .row_is_done
.record:
    lda read_bits
    and walked_bit
    beq .next
    jsr is_in_column
    bne .next
    ldx #1
.word:
    lda read_y,x
    sta point,x
    lda box_first,x
    sta point + 2,x
    dex
    bpl .word
    jsr add_point
.next:
    jsr read_cells
    bcc .record
.row_is_done:
    inc box_first
    lda box_first
    and #7
    bne .row
    lda box_last + 1
    bpl .column
    rts

; Returns Z set if read_column is the one in `offset`.
is_in_column:
    lda read_column
    cmp offset
    bne .done
    lda read_column + 1
    cmp offset + 1
.done:
    rts

; Copies that column's bytes to ONE_COLUMN, and finds the next. Returns in A the page of that field,
; or of the whole stamp if they do not fit.
single_out_column:
    lda #<ONE_COLUMN
    sta walk_at
    lda #>ONE_COLUMN
    sta walk_at + 1
    lda box_last
    sta distance
    lda box_last + 1
    sta distance + 1
    lda #$FF
    sta box_last + 1
    lda stamp_page
    jsr begin_reading
    bcs .ended
.record:
    jsr is_in_column
    beq .copy
    lda read_column
    eor mirror
    tax
    lda read_column + 1
    eor mirror
    and #COLUMN_HIGH_MASK
    tay
    cpx distance
    sbc distance + 1
    bcc .next
    tya
    cpx box_last
    sbc box_last + 1
    bcs .next
    stx box_last
    sty box_last + 1
    bcc .next                       ; always
.copy:
    ora #NEW_ROW
    jsr .put
    lda read_y
    jsr .put
    lda read_y + 1
    jsr .put
    lda read_column
    jsr .put
    lda read_bits
    jsr .put
.next:
    jsr read_cells
    bcc .record
.ended:
    lda #END_OF_FIELD
    jsr .put
    lda #>ONE_COLUMN
    bcc .done
    lda stamp_page
.done:
    rts
.put:                               ; sets carry if it is full
    ldy walk_at + 1
    cpy #>ROTATED
    bcs .done
    ldy #0
    sta (walk_at),y
    inc walk_at
    bne .done
    inc walk_at + 1
    rts
