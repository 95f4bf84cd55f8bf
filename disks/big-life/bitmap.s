; The zooms from two pixels to a cell outwards, which are drawn in a bitmap. interrupts.s leaves it
; for the status row. A character's place with no live cell is black on black, and so is never cleared.

BITMAP_ROW_SIZE = SCREEN_COLUMNS * TILE_SIZE

DOUBLED_BITS:
    #d8 $00, $03, $0C, $0F, $30, $33, $3C, $3F, $C0, $C3, $CC, $CF, $F0, $F3, $FC, $FF

; Returns Z set if there is none.
has_bitmap:
    lda heap_end
    cmp #>HEAP_END
    rts

; If there is no room it goes back to characters, and sets carry.
enter_bitmap:
    jsr has_bitmap
    clc
    bne .done
    lda #>HEAP_END_WITH_BITMAP
    jsr clear_heap_from
    bcs zoom_to_characters
    lda #>HEAP_END_WITH_BITMAP
    sta heap_end
    jsr blank_characters
    jsr use_all_ram
    ldx #0
    txa
.blacken:
    sta BITMAP_COLOURS,x
    sta BITMAP_COLOURS + $100,x
    sta BITMAP_COLOURS + $200,x
    sta BITMAP_COLOURS + $300,x
    inx
    bne .blacken
    jsr point_bitmap_at_shapes
    jsr use_kernal
    jsr start_split
    lda #BLACK                      ; the split is somewhere in this row
    jsr open_message_row
    lda #<.note
    ldy #>.note
    jsr pen_text
    clc
.done:
    rts
.note:                              ; for a terminal, which shows characters only
    #d PEN_MOVE, 11, 6, "THIS ZOOM IS DRAWN IN PIXELS", 0

; Gives the bitmap's memory to the heap.
give_up_bitmap:
    jsr has_bitmap
    beq enter_bitmap.done
    jsr leave_bitmap
    ; falls through

; Sets carry.
zoom_to_characters:
    lda #ZOOM_OF_BITMAP - 1
    jsr zoom_to
    lda #<.remark
    ldy #>.remark
    sec
    jmp make_remark
.remark:
    #d PEN_INK, LIGHT_RED, "NO MEMORY TO ZOOM", 0

leave_bitmap:
    jsr has_bitmap
    beq enter_bitmap.done
    lda #>HEAP_END
    sta heap_end
    sta shown_zoom
    jsr blank_characters
    jmp stop_split
    #assert HEAP_END / $100 == NO_ZOOM

begin_bitmap:
    lda #0
    sta colours_at
    sta shown_at
    sta .row
    lda #>BITMAP_COLOURS
    sta colours_at + 1
    lda #>BITMAP
    sta shown_at + 1
    rts
.row:
    #d8 0

show_band_as_pixels:
    ldx begin_bitmap.row
    inc begin_bitmap.row
    lda ROW_IS_LIT,x
    ora band_is_lit
    beq .next_row
    lda band_is_lit
    sta ROW_IS_LIT,x
    ldy #SCREEN_COLUMNS
    ldx zoom
    cpx #ZOOM_OF_BITMAP
    bne .next
    ldx #SCREEN_COLUMNS / 2         ; a tile is two characters wide
.spread:
    lda TILE_INKS,x
    sta TILE_INKS,y
    dey
    sta TILE_INKS,y
    dey
    dex
    bne .spread
    ldy #LAST_COLUMN
.column:
    lda TILE_INKS + 1,y
    bne .lit
.colour:
    sta (colours_at),y
.next:
    dey
    bpl .column
.next_row:
    lda colours_at
    clc
    adc #SCREEN_COLUMNS
    sta colours_at
    bcc .next_pixels
    inc colours_at + 1
.next_pixels:
    lda shown_at
    clc
    adc #<BITMAP_ROW_SIZE
    sta shown_at
    lda shown_at + 1
    adc #>BITMAP_ROW_SIZE
    sta shown_at + 1
    rts
.lit:
    pha
    sty kept_index
    jsr show_tile
    ldy kept_index
    lda #0
    sta TILE_INKS + 1,y
    pla
    bne .colour                     ; always

; Draws column Y of the band, and empties it.
show_tile:
    tya
    asl
    asl
    asl
    tax
    lda #0
    rol
    sta scratch                     ; with X, eight times the column
    txa
    adc shown_at
    sta pixels_at
    lda scratch
    adc shown_at + 1
    sta pixels_at + 1
    lda zoom
    cmp #ZOOM_OF_BITMAP
    beq .doubled
    stx band_at
    lda scratch
    ora #>BAND
    sta band_at + 1
    ldy #2 * TILE_SIZE - 1          ; past the spare tile
    lda pixels_at
    sbc #TILE_SIZE                  ; carry is set
    sta pixels_at
    bcs .byte
    dec pixels_at + 1
.byte:
    lda (band_at),y
    sta (pixels_at),y
    lda #0
    sta (band_at),y
    dey
    cpy #TILE_SIZE
    bcs .byte
    rts
.doubled:
    tya
    and #$FE
    asl
    asl
    sta band_at
    lda band_top
    and #TILE_SIZE / 2
    ora band_at
    tax
    ldy #0
.pair:
    lda kept_index
    lsr
    lda BAND + TILE_SIZE,x
    bcs .right_half
    pha
    lda #0
    sta BAND + TILE_SIZE,x
    pla
    lsr
    lsr
    lsr
    lsr
.right_half:
    and #$0F
    stx band_at
    tax
    lda DOUBLED_BITS,x
    sta (pixels_at),y
    iny
    sta (pixels_at),y
    iny
    ldx band_at
    inx
    cpy #TILE_SIZE
    bcc .pair
    rts
