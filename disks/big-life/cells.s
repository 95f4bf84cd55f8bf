; Reading and writing fields a cell at a time, always in reading order.

CELL_BITS:
    #d8 $80, $40, $20, $10, $08, $04, $02, $01

; Of the cell that read_cell found last.
walked_bit:
    #d8 0

; Starts read_cell at the top of the present field.
begin_walking_field:
    lda field_page
    ; falls through

; The same for the field at page A.
begin_walking:
    sta walk_at + 1
    lda #0
    sta walk_at
    sta walk_bits
    rts

read_cell_of_next_byte:
    ldx #walk_at
    jsr read_record
    bcs read_cell.done
    ; falls through

; Sets `point` to the next live cell, or carry at the end.
read_cell:
    lda walk_bits
    beq read_cell_of_next_byte
    ldx #$FF
.find:
    inx
    asl
    bcc .find
    lda CELL_BITS,x
    sta walked_bit
    eor walk_bits
    sta walk_bits
    stx scratch
    lda walk_column + 1
    sta point + 1
    lda walk_column
    asl
    rol point + 1
    asl
    rol point + 1
    asl
    rol point + 1                   ; clears carry: a column has 13 bits
    ora scratch
    sta point
    lda walk_y
    sta point + 2
    lda walk_y + 1
    sta point + 3
.done:
    rts

; Sets wanted_column, wanted_y and wanted_bit to where `point` is.
want_point:
    lda point + 2
    sta wanted_y
    lda point + 3
    sta wanted_y + 1
    lda point + 1
    sta wanted_column + 1
    lda point
    lsr wanted_column + 1
    ror
    lsr wanted_column + 1
    ror
    lsr wanted_column + 1
    ror
    sta wanted_column
    lda point
    and #7
    tax
    lda CELL_BITS,x
    sta wanted_bit
    rts

; Sets the flags as CMP does, for the byte that read_cells has read and the wanted one.
compare_with_wanted:
    ldx #4
.byte:
    lda read_column - 1,x
    cmp wanted_column - 1,x
    bne .done
    dex
    bne .byte
.done:
    rts

; Moves read_cells on to `point`. Returns Z clear if that cell is alive.
is_point_alive:
    jsr want_point
.seek:
    jsr compare_with_wanted
    beq .found
    bcs .dead
    jsr read_cells
    bcc .seek
.dead:
    lda #0
    rts
.found:
    lda read_bits
    and wanted_bit
    rts

; Copies what read_cells has yet to read.
copy_the_rest:
    lda #$FF
    sta wanted_y
    sta wanted_y + 1
    lsr
    sta wanted_column + 1
    ; falls through

; Copies from read_cells as far as the wanted byte, and that too.
copy_to_wanted:
    jsr compare_with_wanted
    beq .copy
    bcs .done
.copy:
    lda read_bits
    ldx #read_column
    jsr gather_cells
    jsr read_cells
    bcc copy_to_wanted
.done:
    rts

; Copies as far as `point`, whose byte is then in gathered_bits.
copy_to_point:
    jsr want_point
    jsr copy_to_wanted
    lda #0
    beq gather_wanted               ; always

; Adds a live cell at `point`.
add_point:
    jsr want_point
    ; falls through

gather_wanted:
    ldx #wanted_column
    ; falls through

; Adds the cells A to the byte whose column and y are at X. It is written when another is begun.
gather_cells:
    pha
    lda 2,x
    cmp write_y
    bne .other_row
    lda 3,x
    cmp write_y + 1
    bne .other_row
    lda 0,x
    cmp write_column
    bne .other_byte
    lda 1,x
    cmp write_column + 1
    beq .add
.other_byte:
    jsr write_gathered
    jmp .move
.other_row:
    jsr write_gathered
    lda #NEW_ROW
    sta row_is_new
    lda 2,x
    sta write_y
    lda 3,x
    sta write_y + 1
.move:
    lda 0,x
    sta write_column
    lda 1,x
    sta write_column + 1
.add:
    pla
    ora gathered_bits
    sta gathered_bits
    rts

; Preserves X.
write_gathered:
    stx scratch
    ldx gathered_bits
    beq .done
    lda #ALL_RAM
    sta CPU_PORT
    jsr write_cells
    lda #KERNAL_AND_CHIPS
    sta CPU_PORT
    lda #0
    sta gathered_bits
.done:
    ldx scratch
    rts
