; The two nearest zooms, which are drawn in characters. SHOWN remembers the bands that are on the
; screen, and only bytes that differ are drawn.

LIVE_CODE = $51                     ; a ball
DEAD_CODE = " "
SELECTED_CODE = "."
SELECTED_INK = LIGHT_BLUE
FIELD_QUARTER = FIELD_ROWS * SCREEN_COLUMNS / 4
SHOWN_SIZE = 80 * 48 / 8

; The screen code that fills these quarters: 8 top left, 4 top right, 2 bottom left, 1 bottom right.
CODE_OF_QUARTERS:
    #d8 32, 108, 123, 98, 124, 225, 255, 254, 126, 127, 97, 252, 226, 251, 236, 160

SCREEN_ROWS_HIGH:
    #d8 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6, 6, 7, 7, 7, 7

is_tinted:
    #d8 0

blank_characters:
    ldx #FIELD_QUARTER
.place:
    lda #DEAD_CODE
    sta SCREEN_RAM - 1,x
    sta SCREEN_RAM - 1 + FIELD_QUARTER,x
    sta SCREEN_RAM - 1 + 2 * FIELD_QUARTER,x
    sta SCREEN_RAM - 1 + 3 * FIELD_QUARTER,x
    lda #CELL_INK
    sta COLOUR_RAM - 1,x
    sta COLOUR_RAM - 1 + FIELD_QUARTER,x
    sta COLOUR_RAM - 1 + 2 * FIELD_QUARTER,x
    sta COLOUR_RAM - 1 + 3 * FIELD_QUARTER,x
    lda #0
    sta SHOWN - 1,x
    sta SHOWN - 1 + FIELD_QUARTER,x
    dex
    bne .place
    sta ROTATED + 1                 ; which has it made afresh
    rts
    #assert SHOWN_SIZE == 2 * FIELD_QUARTER

begin_characters:
    lda #<SHOWN
    sta shown_at
    lda #>SHOWN
    sta shown_at + 1
    lda menu
    cmp #PLACING_MENU
    beq .done
    ldx #window
    jsr point_at
    jsr want_point                  ; sets first_column
    lda #0
    sec
.step:
    rol
    dex
    bpl .step
    tay
    dey
    sty wrapped_bits
    lda window_size
    lsr
    lsr
    lsr
    adc #1                          ; the window need not start with a byte
    sta column_count
    iny
    cpy ROTATED + 1
    beq .done
    sty scratch
    inx
    txa
    clc
.rotate:
    sta ROTATED,x
    adc scratch
    adc #0
    inx
    bne .rotate
.done:
    rts
    #assert first_column == wanted_column

; Does what gather_row does in a third of the time, while there is no stamp. ROTATED has each byte
; rotated left by the window's place in its first column; wrapped_bits then belong to the tile before.
gather_row_for_characters:
    tax
    lda (source_at),y
    iny
    sec
    sbc first_column
    sta scratch
    txa
    sbc first_column + 1
    bne .next
    lda scratch
    cmp column_count
    bcs .next
    asl
    asl
    asl
    ora band_row
    sta scratch
    lda (source_at),y
    tax
    lda ROTATED,x
    ldx scratch
    sta scratch
    and wrapped_bits
    ora BAND,x
    sta BAND,x
    lda wrapped_bits
    ora scratch
    eor wrapped_bits
    sta BAND + TILE_SIZE,x
.next:
    iny
    bmi .long_row
.look:
    lda (source_at),y
    bmi .ended
    iny
    bne gather_row_for_characters   ; always
.long_row:
    jsr advance_source
    beq .look                       ; always
.ended:
    jmp gather_band.passed

show_band_as_characters:
    ldy window_size
    dey
.byte:
    lda BAND + TILE_SIZE,y
    eor (shown_at),y
    bne .changed
.next:
    sta BAND + TILE_SIZE,y
    dey
    bpl .byte
    lda shown_at
    clc
    adc window_size
    sta shown_at
    bcc .done
    inc shown_at + 1
.done:
    rts
.changed:
    sta dot_bits
    lda BAND + TILE_SIZE,y
    sta (shown_at),y
    sty kept_index
    tya
    and #TILE_SIZE - 1
    ora band_top
    ldx zoom
    bne .quarters
    tax
    lda screen_rows_low,x
    sta pen_row_at
    lda SCREEN_ROWS_HIGH,x
    sta pen_row_at + 1
    tya
    and #$FF - (TILE_SIZE - 1)
    tay
    dey
    lda dot_bits
.find:
    iny
    asl
    bcc .find
    tax
    lda (pen_row_at),y
    cmp #LIVE_CODE
    lda #LIVE_CODE
    bcc .flipped
    lda #DEAD_CODE
.flipped:
    sta (pen_row_at),y
    txa
    bne .find
.drawn:
    ldy kept_index
    lda #0
    beq .next                       ; always
.quarters:
    lsr
    tax
    jsr move_pen
    tya
    ora #1
    tay
    lda (shown_at),y
    sta further_bits
    dey
    lda (shown_at),y
    sta dot_bits
    tya
    and #$FF - (TILE_SIZE - 1)
    lsr
    tay
.character:
    lda #0
    asl dot_bits
    rol
    asl dot_bits
    rol
    asl further_bits
    rol
    asl further_bits
    rol
    tax
    lda CODE_OF_QUARTERS,x
    sta (pen_row_at),y
    iny
    tya
    and #3
    bne .character
    beq .drawn                      ; always

; Colours the selection or the stamp, and takes that off again afterwards.
tint_field:
    lda zoom
    cmp #ZOOM_OF_BITMAP
    bcs .done
    ldx is_tinted
    lda #0
    sta is_tinted
    ldy menu
    cpy #SELECTING_MENU
    bcs .tint
    txa
    bne .untint
.done:
    rts
.tint:
    sty is_tinted
    beq tint_selection
    jsr .untint
    jmp tint_stamp
.untint:
    lda #$FF
    sta band_top
    bne tint_rectangle              ; always

tint_selection:
    jsr box_selection
    ldx #box_first
    ldy #0
    jsr .corner
    sta band_top
    stx band_row
    ldx #box_last
    ldy #$FF
    jsr .corner
    sta band_end
    stx band_ink
    jmp tint_rectangle
.corner:                            ; returns the row in A and the column in X, or Y for what is outside
    sty kept_index
    jsr point_at
    ldx #0
    jsr .axis
    pha
    ldx #2
    jsr .axis
    tay
    pla
    tax
    tya
    rts
.axis:
    jsr find_along_axis
    lda kept_index
    bcs character_along_axis.done
    ; falls through

; Returns in A the column or row of `dots`.
character_along_axis:
    lda zoom
    lsr
    lda dots,x
    bcc .done
    lsr
.done:
    rts

; Marks the rows from band_top to band_end and the columns from band_row to band_ink, and no others.
tint_rectangle:
    ldx #FIELD_ROWS - 1
.row:
    jsr move_pen
    ldy #LAST_COLUMN
.column:
    cpx band_top
    bcc .outside
    lda band_end
    cmp pen_row
    bcc .outside
    cpy band_row
    bcc .outside
    cpy band_ink
    beq .inside
    bcs .outside
.inside:
    lda #SELECTED_INK
    sta (pen_colours_at),y
    lda (pen_row_at),y
    eor #DEAD_CODE
    bne .next
    lda #SELECTED_CODE
    bne .mark                       ; always
.outside:
    lda #CELL_INK
    sta (pen_colours_at),y
    lda (pen_row_at),y
    eor #SELECTED_CODE
    bne .next
    lda #DEAD_CODE
.mark:
    sta (pen_row_at),y
.next:
    dey
    bpl .column
    dex
    bpl .row
    rts

tint_stamp:
    jsr begin_walking_stamp
.cell:
    jsr read_cell
    bcs character_along_axis.done
    jsr add_offset
    jsr find_in_window
    bcs .cell
    jsr character_along_axis
    tay
    ldx #2
    jsr character_along_axis
    tax
    jsr move_pen
    lda #STAMP_INK
    sta (pen_colours_at),y
    bne .cell                       ; always
