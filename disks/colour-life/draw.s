; COLOUR LIFE: draws the packed cells, in less than a frame.
;
; Each of the 256 bytes of cells has a routine of its own, a painter, which is made at the start.
; That for %01000001 is:
;
;   lda #EMPTY, and sta (screen_pointers + 2 * N),y for each N but 1 and 7
;   lda #BLOB, and the same for 1 and 7
;   lda RAINBOW,x : sta (colour_pointers + 2),y : inx, and the same for 7
;   jmp draw_next_byte
;
; Y runs through a page of the screen in steps of eight. The first page starts part of the way in,
; so that the last ends with the field.

HUES = 6
DRAWN_PAGES = 4
FIRST_OFFSET = DRAWN_PAGES * $100 - FIELD_ROWS * FIELD_COLUMNS

OPCODE_LDA = $A9
OPCODE_LDA_BY_X = $BD
OPCODE_STA_THROUGH_Y = $91
OPCODE_INX = $E8
OPCODE_JMP = $4C

; Places every blob afresh, in reading order, and counts them. The screen must have no blob where
; old_cells has an empty byte.
draw_field:
    ldx #2 * 7
    ldy #<(SCREEN_RAM - FIRST_OFFSET + 7)
.pointer:
    sty screen_pointers,x
    sty colour_pointers,x
    lda #>(SCREEN_RAM - FIRST_OFFSET)
    sta screen_pointers + 1,x
    lda #>(COLOUR_RAM - FIRST_OFFSET)
    sta colour_pointers + 1,x
    dey
    dex
    dex
    bpl .pointer
    lda #0
    sta population
    sta population + 1
    sta drawn_page
    ldx next_hue
    ldy #FIRST_OFFSET
    bne draw_byte                   ; always

; Stands in for the first painter.
draw_empty_byte:
    lda drawn_cell
    sta .old + 1
.old:
    lda old_cells
    beq draw_next_byte
    jmp PAINTERS

draw_next_byte:
    tya
    clc
    adc #8
    tay
    bcs finish_page
draw_byte:
    lda DRAWING_ORDER,y
drawn_page = $ - 2
    sta drawn_cell
    lda cells
drawn_cell = $ - 2
    asl
    bcs .first_lives
    sta .lower_half + 1
.lower_half:
    jmp (PAINTER_TABLE)
.first_lives:
    sta .upper_half + 1
.upper_half:
    jmp (PAINTER_TABLE + $100)

; X has gone on by one for each blob of the page, and may have come right round.
finish_page:
    stx scratch
    txa
    sbc next_hue                    ; the carry is set
    tay
    bcc .come_round
    bne .count
    ldx drawn_cell                  ; no blob or 256
    lda cells & $FF00,x
    beq .count
    inc population + 1
.come_round:
    lda scratch
    clc
    adc #$100 % HUES
    sta scratch
.count:
    tya
    clc
    adc population
    sta population
    bcc .hue
    inc population + 1
.hue:
    ldx scratch
    ldy RAINBOW,x
    ldx .hue_of_colour - RED,y
    stx next_hue
    lda drawn_page
    cmp #DRAWN_PAGES - 1
    beq .done
    inc drawn_page
    ldx #2 * 7
.pointer:
    inc screen_pointers + 1,x
    inc colour_pointers + 1,x
    dex
    dex
    bpl .pointer
    ldx next_hue
    ldy #0
    beq draw_byte                   ; always
.done:
    rts
.hue_of_colour:
    #d8 0, 0, 5, 3, 4, 2, 1

init_drawing:
    ldx #0
    ldy #0
.colour:
    lda .rainbow,y
    sta RAINBOW,x
    lda .rainbow + 8 % HUES,y
    sta RAINBOW + 8,x
    iny
    cpy #HUES
    bcc .next_colour
    ldy #0
.next_colour:
    inx
    bne .colour
    jsr make_drawing_order
    jmp make_painters
.rainbow:
    #d8 RED, ORANGE, YELLOW, GREEN, BLUE, PURPLE, RED, ORANGE

; At each Y plus the number of the page: the low byte of the address of the cells to draw there.
make_drawing_order:
    ldy #<cells
    ldx #FIRST_OFFSET
.byte:
    tya
    sta DRAWING_ORDER,x
    clc
    adc #STRIP
    cmp #cells % $100 + STRIPS * STRIP
    bcc .in_row
    sbc #STRIPS * STRIP - 1
.in_row:
    tay
    txa
    clc
    adc #8
    adc #0                          ; a new page
    tax
    cpx #DRAWN_PAGES
    bne .byte
    rts

make_painters:
    lda #<PAINTERS
    sta source_at
    lda #>PAINTERS
    sta source_at + 1
    lda #<PAINTER_TABLE
    sta screen_row
    sta index
    lda #>PAINTER_TABLE
    sta screen_row + 1
.painter:
    ldy #0
    lda source_at
    sta (screen_row),y
    inc screen_row
    lda source_at + 1
    sta (screen_row),y
    inc screen_row
    bne .write
    inc screen_row + 1
.write:
    jsr make_painter
    tya
    clc
    adc source_at
    sta source_at
    bcc .next
    inc source_at + 1
.next:
    inc index
    bne .painter
    lda #<draw_empty_byte
    sta PAINTER_TABLE
    lda #>draw_empty_byte
    sta PAINTER_TABLE + 1
    rts

; Writes the painter of the cells `index` at source_at. Takes Y = 0, and returns its length there.
make_painter:
    lda index
    eor #$FF
    ldx #EMPTY
    jsr .characters
    lda index
    ldx #BLOB
    jsr .characters
    lda index
    sta bits
    ldx #colour_pointers
.colour:
    asl bits
    bcc .next_colour
    lda #OPCODE_LDA_BY_X
    jsr .put
    lda #<RAINBOW
    jsr .put
    lda #>RAINBOW
    jsr .put
    lda #OPCODE_STA_THROUGH_Y
    jsr .put_with_operand
    lda #OPCODE_INX
    jsr .put
.next_colour:
    inx
    inx
    lda bits
    bne .colour
    lda #OPCODE_JMP
    ldx #<draw_next_byte
    jsr .put_with_operand
    lda #>draw_next_byte
    bne .put                        ; always
.characters:                        ; screen code X in the cells A
    sta bits
    lda #OPCODE_LDA
    jsr .put_with_operand
    ldx #screen_pointers
.character:
    asl bits
    bcc .next_character
    lda #OPCODE_STA_THROUGH_Y
    jsr .put_with_operand
.next_character:
    inx
    inx
    lda bits
    bne .character
    rts
.put_with_operand:
    sta (source_at),y
    iny
    txa
.put:
    sta (source_at),y
    iny
    rts
