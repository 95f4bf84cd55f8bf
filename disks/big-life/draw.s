; Draws the window a band at a time. A band is eight rows of dots, or four when a dot is two pixels.
;
; The cells are first gathered in BAND as tiles of eight bytes, one for each row, and TILE_INKS notes
; the tiles that have any. There is a tile to spare on either side. Then characters.s or bitmap.s
; shows the band, and empties it.

TILE_SIZE = 8
BAND_TILES = SCREEN_COLUMNS + 2
CELL_INK = LIGHT_GREEN
STAMP_INK = YELLOW
SOURCE_SIZE = other_source - source_at

; The zoom for which the screen is set up, or none.
NO_ZOOM = $FF
shown_zoom:
    #d8 NO_ZOOM

; Makes way for text and for the drive: no bitmap, and no sprites.
cover_field:
    lda #UNCOVERING_KEYS_END - UNCOVERING_KEYS
    sta is_covered
    lda #0
    sta VIC_SPRITES_ON
    sta cursor_sprites
    jmp leave_bitmap

uncover_field:
    lda #0
    sta is_covered
    lda #NO_ZOOM
    sta shown_zoom
    jmp forget_clicks

; Brings the screen up to date, but for the hint.
show_view:
    lda is_covered
    bne .status
    lda zoom
    cmp shown_zoom
    beq .set_up
    jsr set_up_screen
.set_up:
    jsr is_editing
    bcc .draw
    jsr fetch_cursor
    lda menu
    cmp #PLACING_MENU
    beq .afresh
.draw:
    lda is_stale
    beq .drawn
.afresh:
    jsr draw_field
.drawn:
    jsr tint_field
    jsr show_cursor
.status:
    jmp show_status

set_up_screen:
    lda zoom
    cmp #ZOOM_OF_BITMAP
    bcs .bitmap
    jsr leave_bitmap
.characters:
    jsr blank_characters
    jmp .chosen
.bitmap:
    jsr enter_bitmap
    bcs .characters
.chosen:
    lda zoom
    sta shown_zoom
    ldx #BAND_TILES * TILE_SIZE / 2
    stx is_stale
    lda #0
.empty_band:
    sta BAND - 1,x
    sta BAND - 1 + BAND_TILES * TILE_SIZE / 2,x
    cpx #BAND_TILES + 1
    bcs .emptied
    sta TILE_INKS - 1,x
.emptied:
    dex
    bne .empty_band
    jmp shape_cursor

draw_field:
    lda menu
    cmp #PLACING_MENU
    bne .field
    jsr aim_at_stamp
.field:
    lda field_page
    jsr aim_at_field
    jsr use_all_ram
    lda #0
    sta is_stale
    sta band_end
    sta column_count
    lda zoom
    cmp #ZOOM_OF_BITMAP
    bcs .bitmap
    jsr begin_characters
    jmp .band
.bitmap:
    jsr begin_bitmap
.band:
    lda band_end
    cmp window_size + 2
    bcs .done
    sta band_top
    adc #TILE_SIZE / 2
    ldx zoom
    cpx #ZOOM_OF_BITMAP
    beq .measured
    clc
    adc #TILE_SIZE / 2
.measured:
    sta band_end
    lda #0
    sta band_is_lit
    lda #CELL_INK << 4
    jsr gather_band
    lda menu
    cmp #PLACING_MENU
    bne .gathered
    jsr exchange_sources
    lda #STAMP_INK << 4
    jsr gather_band
    jsr exchange_sources
.gathered:
    lda zoom
    cmp #ZOOM_OF_BITMAP
    bcs .pixels
    jsr show_band_as_characters
    jmp .band
.pixels:
    jsr show_band_as_pixels
    jmp .band
.done:
    jmp use_kernal

; Makes the field at page A the source. Its window starts with the spare tile.
aim_at_field:
    ldx #window
    ldy #source_window
    pha
    jsr copy_point
    pla
    ; falls through

aim_at_page:
    sta source_at + 1
    lda #0
    sta source_at
    lda source_window
    sec
    sbc #TILE_SIZE
    sta source_window
    bcs .done
    dec source_window + 1
.done:
    rts

; Makes the stamp the other source, with a window in which its handle is where the cursor is.
aim_at_stamp:
    jsr point_at_cursor
    jsr find_in_window
    ldx #handle
    jsr point_at
    ldx #2
.axis:
    jsr point_in_dots
    sec
    sbc dots,x
    sta source_window,x
    lda scratch
    sbc dots + 1,x
    sta source_window + 1,x
    dex
    dex
    bpl .axis
    lda stamp_page
    jsr aim_at_page
    ; falls through

exchange_sources:
    ldx #SOURCE_SIZE - 1
.byte:
    lda source_at,x
    ldy other_source,x
    sta other_source,x
    sty source_at,x
    dex
    bpl .byte
    rts

; Gathers the source's rows as far as band_end, in the ink A.
gather_band:
    sta band_ink
.row:
    ldy #2
    lda (source_at),y
    sta scratch
    dey
    lda (source_at),y
    ldx dot_shift
    beq .in_dots
.halve:
    lsr scratch
    ror
    dex
    bne .halve
.in_dots:
    tax
    dey
    lda (source_at),y
    cmp #END_OF_FIELD
    beq .done
    txa
    sec
    sbc source_window + 2
    tax
    lda scratch
    sbc source_window + 3
    bne .outside
    bcs .from_window
    cpx window_size + 2             ; a window may start before the plane
    bcs .above
.from_window:
    cpx window_size + 2
    bcs .done
    cpx band_end
    bcs .done
    txa
    and #TILE_SIZE - 1
    sta band_row
    lda (source_at),y
    and #COLUMN_HIGH_MASK
    ldy #3
    ldx column_count
    beq gather_row
    jmp gather_row_for_characters
.outside:
    bcs .done                       ; below the window
.above:
    ldy #2
.pass:
    iny
    iny
    iny
    bmi .long_row
.look:
    lda (source_at),y
    bpl .pass
.passed:
    tya
    clc
    adc source_at
    sta source_at
    bcc .row
    inc source_at + 1
    bcs .row                        ; always
.long_row:
    jsr advance_source
    beq .look                       ; always
.done:
    rts

; Moves source_at on by Y, and returns Y = 0.
advance_source:
    tya
    clc
    adc source_at
    sta source_at
    bcc .advanced
    inc source_at + 1
.advanced:
    ldy #0
    rts

; Takes A = a record's column high, and Y at its column low.
gather_row:
    sta scratch
    lda (source_at),y
    iny
    asl
    rol scratch
    asl
    rol scratch
    asl
    rol scratch
    ldx dot_shift
    beq .in_dots
.halve:
    lsr scratch
    ror
    dex
    bne .halve
.in_dots:
    sec
    sbc source_window
    tax
    lda scratch
    sbc source_window + 1
    cmp window_size + 1
    bcc .gather
    bne .next
    txa
    sbc window_size
    bcc .inside
    cmp #TILE_SIZE
    bcs .next
.inside:
    lda window_size + 1
.gather:
    sty kept_index
    jsr gather_byte
    ldy kept_index
.next:
    iny
    bpl .look
    jsr advance_source
.look:
    lda (source_at),y
    bmi gather_band.passed
    iny
    bne gather_row                  ; always

; Adds the cells at Y in the source, which start at the dot X (low) and A (high) of the band.
gather_byte:
    sta scratch
    ora #>BAND
    sta band_at + 1
    txa
    and #$FF - (TILE_SIZE - 1)
    ora band_row
    sta band_at
    lda (source_at),y
    ldy dot_shift
    bne squeeze_cells
.squeezed:
    sta dot_bits
    txa
    lsr scratch
    ror
    lsr
    lsr
    sta scratch                     ; the tile
    txa
    ldx #0
    stx further_bits
    and #TILE_SIZE - 1
    tax
    lda dot_bits
    dex
    bmi .aligned
.shift:
    lsr
    ror further_bits
    dex
    bpl .shift
.aligned:
    jsr .add                        ; Y is 0
    inc scratch
    ldy #TILE_SIZE
    lda further_bits
.add:
    tax
    beq .done
    ora (band_at),y
    sta (band_at),y
    ldx scratch
    lda band_ink
    sta TILE_INKS,x
    sta band_is_lit
.done:
    rts
    #assert BAND % 512 == 0

; Halves the width of the cells A, Y times. Preserves X, and returns Y = 0.
squeeze_cells:
    cpy #3
    bcc .pairs
    ldy #0
    lda #%10000000
    bne gather_byte.squeezed        ; always
.pairs:
    sta dot_bits
    asl
    ora dot_bits                    ; the pairs are in the odd bits
    asl
    rol dot_bits
    asl
    asl
    rol dot_bits
    asl
    asl
    rol dot_bits
    asl
    asl
    lda dot_bits
    rol
    asl
    asl
    asl
    asl
    dey
    bne .pairs
    beq gather_byte.squeezed        ; always
