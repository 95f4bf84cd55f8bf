; A field lists, in reading order, the bytes of eight cells that hold a live one. Bit 7 is the
; leftmost cell, and a byte's column is its x / 8, from 0 to 8191.
;
;   first byte of a row:  NEW_ROW + column high, y low, y high, column low, cells
;   each further byte:    column high, column low, cells
;   at the end:           END_OF_FIELD
;
; So a live cell costs five bytes at most, and empty space costs nothing. A field is never changed
; in place: a new one is written, and takes over only when it is whole.

NEW_ROW = $80
END_OF_FIELD = $FF
COLUMN_HIGH_MASK = $1F

FAULT_MEMORY = 1
FAULT_EDGE = 2
FAULT_FILE = 3

fault:
    #d8 0
write_limit:
    #d8 0
stack_at_writing:
    #d8 0

; Writes a field at room_page with the routine at X (low) and Y (high), which is called again if
; the room was too small. Takes A = the pages that it is likely to need. Failure sets carry and `fault`.
write_field:
    stx .routine + 1
    sty .routine + 2
    jsr make_room
.attempt:
    tsx
    stx stack_at_writing
    tax
    beq out_of_room
    clc
    adc room_page
    sta write_limit
    lda room_page
    sta write_at + 1
    lda #0
    sta write_at
    sta write_index
    sta write_y + 2
    sta new_population
    sta new_population + 1
    sta survivors
    sta gathered_bits
    lda #NEW_ROW
    sta row_is_new
.routine:
    jsr $FFFF
    jsr write_gathered
    lda #END_OF_FIELD
    ldy write_index
    ldx #ALL_RAM
    stx CPU_PORT
    sta (write_at),y
    lda write_at + 1
    ; falls through

; Notes that the field at room_page ends in page A. Clears carry.
note_field_end:
    ldx room_page
    sec
    sbc room_page
    adc #0                          ; and the carry
    sta PAGES_OF,x
    jmp use_kernal

off_the_plane:
    lda #FAULT_EDGE
    skip2
out_of_room:
    lda #FAULT_MEMORY
    ; falls through

; Leaves the routine that write_field has called, from any depth, with the fault A.
abandon_field:
    sta fault
    ldx stack_at_writing
    txs
    jsr use_kernal
    lda fault
    cmp #FAULT_MEMORY
    bne .failed
    lda room_pages
    sta write_limit
    lsr
    lsr
    lsr
    sec
    adc room_pages
    jsr make_room
    cmp write_limit
    beq .failed
    bcs write_field.attempt
.failed:
    sec
    rts

; Adds the cells X, which are not all dead, at write_column and write_y. Y has those of them that
; were alive before. Needs ALL_RAM. The index stays below 128, so that a record never wraps it.
write_cells:
    lda BITS_SET,x
    clc
    adc new_population
    sta new_population
    bcs .many
.counted:
    lda BITS_SET,y
    adc survivors
    sta survivors
    ldy write_index
    lda write_column + 1
    sta written_high
    ora row_is_new
    sta (write_at),y
    bpl .column_low
    iny
    lda write_y
    sta (write_at),y
    iny
    lda write_y + 1
    sta (write_at),y
    lda write_y + 2
    bne off_the_plane
    sta row_is_new
.column_low:
    iny
    lda write_column
    sta (write_at),y
    iny
    txa
    sta (write_at),y
    iny
    sty write_index
    bmi .half_page
    rts
.many:
    inc new_population + 1
    clc
    bcc .counted                    ; always
.half_page:
    ldx #write_at
    jsr pass_half_page
    lda write_at + 1
    cmp write_limit
    bcs out_of_room
    rts

; Moves the pointer at X on by 128, and the index that follows it back. Preserves carry.
pass_half_page:
    lda 2,x
    and #$7F
    sta 2,x
    lda 0,x
    eor #$80
    sta 0,x
    bne .done
    inc 1,x
.done:
    rts

; Makes the field at room_page the present one.
use_new_field:
    lda room_page
    sta field_page
    sta is_stale
    lda new_population
    sta population
    lda new_population + 1
    sta population + 1
    rts

; Finds the length and new_population of the field at page A, as if it had just been written.
survey_field:
    sta room_page
    lda #0
    sta new_population
    sta new_population + 1
    lda room_page
    jsr begin_reading
    bcs .ended
.record:
    ldx read_bits
    lda BITS_SET,x
    adc new_population
    sta new_population
    bcc .counted
    inc new_population + 1
.counted:
    jsr read_cells
    bcc .record
.ended:
    lda read_at + 1
    jmp note_field_end

; Reads the first record of the present field.
begin_reading_field:
    lda field_page
    ; falls through

; The same for the field at page A.
begin_reading:
    sta read_at + 1
    lda #0
    sta read_at
    ; falls through

; Sets read_column, read_y and read_bits from the next record. At the end it sets carry, and a place
; that comes after any other.
read_cells:
    ldx #read_at
    ; falls through

; The same for the reader at X.
read_record:
    lda 0,x
    sta record_at
    lda 1,x
    sta record_at + 1
    lda #ALL_RAM
    sta CPU_PORT
    ldy #0
    lda (record_at),y
    bpl .column
    cmp #END_OF_FIELD
    bcs .ended
    pha
    iny
    lda (record_at),y
    sta read_y - read_at,x
    iny
    lda (record_at),y
    sta read_y - read_at + 1,x
    pla
    and #COLUMN_HIGH_MASK
.column:
    sta read_column - read_at + 1,x
    iny
    lda (record_at),y
    sta read_column - read_at,x
    iny
    lda (record_at),y
    sta read_bits - read_at,x
    tya
    sec
    adc 0,x
    sta 0,x
    bcc .done
    inc 1,x
    clc
.done:
    lda #KERNAL_AND_CHIPS
    sta CPU_PORT
    rts
.ended:
    sta read_column - read_at + 1,x
    sta read_y - read_at,x
    sta read_y - read_at + 1,x
    bcs .done                       ; always

; Returns Z set if no cell is alive.
is_field_empty:
    lda population
    ora population + 1
    rts
