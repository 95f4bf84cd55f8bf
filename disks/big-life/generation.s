; Makes the next generation, eight cells at a time.
;
; Three readers walk down the field one row apart. For each row of the new generation their bytes
; are merged by column, so only bytes with a live cell above, in or below them are ever visited.
; A reader's column is that of its next byte, and its index is at that byte's cells. Between rows
; the column's high byte has NEW_ROW set, which sorts it last; the low byte is then the low byte of
; the coming row's y, and the index is at the high one.
;
; This is where the time goes, so the readers' steps are written out and nothing is a subroutine
; that need not be.

MIDDLE_PRESENT = %010
ABOVE_PRESENT = %100
READER_SIZE = middle_at - above_at
NOTHING_HELD = $80

; For write_field.
write_next_generation:
    lda field_page
    ; falls through

; The same for the field at page A.
write_generation_of:
    sta scratch
    jsr use_all_ram
    lda #NOTHING_HELD
    sta held_edge
    ldx #2 * READER_SIZE
.reader:
    lda scratch
    sta above_at + 1,x
    ldy #0
    sty above_at,x
    sty rows_present
    lda (below_at),y
    sta above_column + 1,x
    iny
    lda (below_at),y
    sta above_column,x
    iny
    sty above_index,x
    txa
    sec
    sbc #READER_SIZE
    tax
    bcs .reader
    ; falls through

; Goes over empty rows, to the one above the next that is not.
skip_empty_rows:
    bit below_column + 1
    bvc .more                       ; not END_OF_FIELD
    rts
.more:
    ldy below_index
    lda below_column
    sec
    sbc #1
    sta write_y
    lda (below_at),y
    sbc #0
    sta write_y + 1
    lda #0
    tax
    sbc #0
    sta write_y + 2
    jmp next_row.below

; The row that was below is now in the middle, and the middle one above.
next_row:
    lda rows_present
    asl
    and #MIDDLE_PRESENT | ABOVE_PRESENT
    beq skip_empty_rows
    tax
    inc write_y
    bne .stepped
    inc write_y + 1
    bne .stepped
    inc write_y + 2
.stepped:
    cpx #ABOVE_PRESENT
    bcc .above_done
    ldy above_index
    iny
    lda (above_at),y
    sta above_column
    iny
    sty above_index
    lda above_column + 1
    and #COLUMN_HIGH_MASK
    sta above_column + 1
    cpx #ABOVE_PRESENT
    beq .middle_done
.above_done:
    ldy middle_index
    iny
    lda (middle_at),y
    sta middle_column
    iny
    sty middle_index
    lda middle_column + 1
    and #COLUMN_HIGH_MASK
    sta middle_column + 1
.middle_done:
    lda below_column
    clc
    sbc write_y
    bne .below_done
    ldy below_index
    lda (below_at),y
    sbc write_y + 1
    bne .below_done
    bit below_column + 1
    bvs .below_done                 ; END_OF_FIELD
.below:
    inx                             ; bit 0: there is a row below
    ldy below_index
    iny
    lda (below_at),y
    sta below_column
    iny
    sty below_index
    lda below_column + 1
    and #COLUMN_HIGH_MASK
    sta below_column + 1
.below_done:
    stx rows_present
    lda #NEW_ROW
    sta row_is_new
    bne pick_column                 ; always

above_comes_first:
    ldx above_column
    ldy above_column + 1
    cpy below_column + 1
    bne .compared
    cpx below_column
.compared:
    beq .take
    bcs below_alone
.take:
    stx write_column
    sty write_column + 1
    ldy above_index
    lda (above_at),y
    sta above
    iny
    lda (above_at),y
    sta above_column + 1
    iny
    lda (above_at),y
    sta above_column
    iny
    sty above_index
    bpl .taken
    ldx #above_at
    jsr pass_half_page
.taken:
    bcc outer_row_alone
    lda #0
    sta middle
    jmp take_below

; Finds the readers with the lowest column. While they give their cells, carry is set if the one
; below is among them.
pick_column:
    ldx middle_column
    ldy middle_column + 1
    cpy above_column + 1
    bne .compared
    cpx above_column
.compared:
    beq above_and_middle
    bcs above_comes_first
    cpy below_column + 1
    bne .compared_below
    cpx below_column
.compared_below:
    beq .take
    bcs below_alone
.take:
    stx write_column
    sty write_column + 1
    lda #0
    sta above
    beq take_middle                 ; always

below_alone:
    lda below_column
    sta write_column
    lda below_column + 1
    sta write_column + 1
    ldy below_index
    lda (below_at),y
    sta above
    iny
    lda (below_at),y
    sta below_column + 1
    iny
    lda (below_at),y
    sta below_column
    iny
    sty below_index
    bpl .taken
    ldx #below_at
    jsr pass_half_page
.taken:
    ; falls through

outer_row_alone:
    lda #0
    sta twos
    sta middle
    lda above
    sta ones
    tax
    and births_by_one
    sta spill
    lda BORN_BESIDE,x
    jmp take_result

above_and_middle:
    cpy below_column + 1
    bne .compared
    cpx below_column
.compared:
    beq .take
    bcs below_alone
.take:
    stx write_column
    sty write_column + 1
    ldy above_index
    lda (above_at),y
    sta above
    iny
    lda (above_at),y
    sta above_column + 1
    iny
    lda (above_at),y
    sta above_column
    iny
    sty above_index
    bpl .taken
    ldx #above_at
    jsr pass_half_page
.taken:
    ; falls through

take_middle:
    ldy middle_index
    lda (middle_at),y
    sta middle
    iny
    lda (middle_at),y
    sta middle_column + 1
    iny
    lda (middle_at),y
    sta middle_column
    iny
    sty middle_index
    bpl .taken
    ldx #middle_at
    jsr pass_half_page
.taken:
    bcs take_below
    lda above
    and middle
    tay
    lda above
    eor middle
    bcc apply_rule                  ; always

another_rule:
    jsr apply_any_rule
    jmp take_result

take_below:
    ldy below_index
    lda (below_at),y
    sta below
    iny
    lda (below_at),y
    sta below_column + 1
    iny
    lda (below_at),y
    sta below_column
    iny
    sty below_index
    bpl .taken
    ldx #below_at
    jsr pass_half_page
.taken:
    lda below
    eor above
    sta scratch
    lda below
    eor middle
    and scratch
    eor below
    tay
    lda scratch
    eor middle
    ; falls through

; Each column of three cells has been added up: A has bit 0 of the eight sums, and Y bit 1. The
; tables add three such sums side by side, which counts a cell and its eight neighbours. Under
; Conway's rule it lives if that count is 3, or if it is 4 and the cell is alive: with the count's
; bits as ones, twos and fours, that is (twos ^ fours) & (ones ^ fours & (ones | alive)).
;
; `spill` gets the columns that alone give birth beside them, which matters for the outer two.
apply_rule:
    sta ones
    sty twos
    tax
    bit is_conway
    bpl another_rule
    and twos
    sta spill
    lda SUM_HIGH,x
    and SUM_LOW,y
    eor SUM_HIGH,y
    sta fours
    eor SUM_HIGH,x
    eor SUM_LOW,y
    sta scratch
    lda SUM_LOW,x
    ora middle
    and fours
    eor SUM_LOW,x
    and scratch
    ; falls through

; The result is as if the bytes to the left and right were empty. If there are cells in its last two
; columns and the right one is not, it is held until that one is known.
take_result:
    sta result
    lda held_edge
    bpl mend_seam
    bit spill
    bmi birth_on_the_left
look_right:
    lda ones
    ora twos
    and #%00000011
    bne .at_edge
    lda result
    beq .next
    tax
    and middle
    tay
    jsr write_cells
.next:
    lda above_column + 1
    and middle_column + 1
    and below_column + 1
    bmi .row_is_done
    jmp pick_column
.row_is_done:
    jmp next_row
.at_edge:
    ldy write_column + 1
    ldx write_column
    inx
    beq .next_page
.compare:
    cpx middle_column
    bne .above
    cpy middle_column + 1
    beq hold_result
.above:
    cpx above_column
    bne .below
    cpy above_column + 1
    beq hold_result
.below:
    cpx below_column
    bne .alone
    cpy below_column + 1
    beq hold_result
.alone:
    lda result
    beq .written
    tax
    and middle
    tay
    jsr write_cells
.written:
    lsr spill
    bcc .next
    jmp give_birth_on_the_right
.next_page:
    iny
    bne .compare                    ; always

birth_on_the_left:
    jmp give_birth_on_the_left

hold_result:
    lda result
    sta held_result
    lda middle
    sta held_middle
    lda twos
    asl
    asl
    eor ones
    and #%00001100
    eor ones
    and #%00001111
    sta held_edge
    jmp pick_column

; Puts right the two cells where the held byte meets this one, by the sums of four columns.
mend_seam:
    lda twos
    lsr
    lsr
    eor ones
    and #%00110000
    eor ones
    and #%11110000
    ora held_edge
    tax
    lda #NOTHING_HELD
    sta held_edge
    lda SEAM_CHANGES,x
    beq .mended
    tax
    bit middle
    bpl .right
    asl
.right:
    and #%10000000
    eor result
    sta result
    lda held_middle
    lsr
    txa
    bcc .left
    lsr
.left:
    and #%00000001
.mended:
    eor held_result
    beq write_on_the_left.done
    tax
    and held_middle
    tay
    ; falls through

; Takes X and Y as write_cells does.
write_on_the_left:
    lda write_column
    bne .before
    dec write_column + 1
    bmi .off
.before:
    dec write_column
    jsr write_cells
    inc write_column
    bne .done
    inc write_column + 1
.done:
    jmp look_right
.off:
    jmp off_the_plane

; The byte to the left has no cells near this one, but may just have been written.
give_birth_on_the_left:
    bit row_is_new
    bmi .new_byte
    lda write_at
    sec
    sbc #$80
    sta record_at
    lda write_at + 1
    sbc #0
    sta record_at + 1
    lda write_index
    adc #$80 - 2 - 1                ; and the carry: its column low
    tay
    lda write_column
    clc
    sbc (record_at),y
    bne .new_byte
    lda write_column + 1
    sbc written_high
    bne .new_byte
    iny
    lda (record_at),y
    ora #%00000001
    sta (record_at),y
    inc new_population
    bne write_on_the_left.done
    inc new_population + 1
    bne write_on_the_left.done      ; always
.new_byte:
    ldx #%00000001
    ldy #0
    beq write_on_the_left           ; always

; The empty byte to the right gets its first cell, and may in turn have a neighbour.
give_birth_on_the_right:
    lda #0
    sta ones
    sta twos
    sta middle
    sta spill
    lda #%10000000
    sta result
    inc write_column
    bne write_on_the_left.done
    inc write_column + 1
    lda write_column + 1
    and #COLUMN_HIGH_MASK
    bne write_on_the_left.done
    jmp off_the_plane
