; COLOUR LIFE: the field as the screen shows it.

; Points the row pointers at screen row A. Preserves X and Y.
point_at_row:
    sta screen_row
    asl
    asl
    adc screen_row                  ; 5 times the row fits a byte; three doublings make 40
    asl
    sta screen_row
    lda #SCREEN_RAM / $400          ; shifted into place with it
    asl screen_row
    rol
    asl screen_row
    rol
    sta screen_row + 1
    adc #>(COLOUR_RAM - SCREEN_RAM)
    sta colour_row + 1
    lda screen_row
    sta colour_row
    rts

; Points source_at to row A of the kilobyte from page X, which is laid out as the screen is.
; Changes the row pointers, and preserves Y.
point_at_row_of_copy:
    jsr point_at_row
    sta source_at
    txa
    eor screen_row + 1
    eor #>SCREEN_RAM
    sta source_at + 1
    rts

; Puts a blob of the next colour in column Y of the row. Returns X = its hue. Preserves Y.
put_blob:
    lda #BLOB
    sta (screen_row),y
    ldx next_hue
    lda RAINBOW,x
    sta (colour_row),y
    inc next_hue
    cpx #HUES - 1
    bne .done
    lda #0
    sta next_hue
.done:
    rts

; Packs what the screen shows into `cells`, and counts it.
read_field:
    lda #0
    sta population
    sta population + 1
.row:
    sta index
    tax
    jsr point_at_row
    ldy #0
.byte:
    lda #1                          ; ends the loop when it comes out at the top
    sta bits
.cell:
    lda (screen_row),y
    iny
    cmp #BLOB
    bcc .pack
    inc population
    bne .pack
    inc population + 1
.pack:
    rol bits
    bcc .cell
    lda bits
    sta cells,x
    txa
    adc #STRIP - 1                  ; the carry is set
    tax
    cpy #FIELD_COLUMNS
    bne .byte
    lda index
    adc #0                          ; and set again
    cmp #FIELD_ROWS
    bne .row
    rts
