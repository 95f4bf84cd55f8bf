; Sprite 0 is the mouse's arrow. Sprite 1 is the editor's cursor, a frame round the cell, and with
; sprites 2 to 4 it marks the corners of a selection. So the screen holds nothing but cells.

SPRITE_X = $D000
SPRITE_Y = $D001
SPRITE_X_HIGH = $D010
SPRITES_TALL = $D017
SPRITES_MULTICOLOUR = $D01C
SPRITE_INKS = $D027
SPRITE_POINTERS = $3F8              ; from the start of the screen
SHAPE_SIZE = 64
SHAPES = $0340                      ; the frame and the arrow, in the tape buffer
SHAPES_WITH_BITMAP = $FF40
TEXT_LEFT = 24
TEXT_TOP = 50
CORNERS = 4

cursor_sprites:                     ; for VIC_SPRITES_ON
    #d8 0
cursor_x_high:                      ; for SPRITE_X_HIGH
    #d8 0

set_up_sprites:
    lda #0
    sta SPRITES_TALL
    sta VIC_SPRITES_WIDE
    sta VIC_SPRITES_BEHIND
    sta SPRITES_MULTICOLOUR
    ldx #CORNERS
.corner:
    lda #YELLOW
    sta SPRITE_INKS,x
    lda #SHAPES / SHAPE_SIZE
    sta SCREEN_RAM + SPRITE_POINTERS,x
    dex
    bpl .corner
    inc SCREEN_RAM + SPRITE_POINTERS
    lda #WHITE
    sta SPRITE_INKS
    rts

; Needs ALL_RAM.
point_bitmap_at_shapes:
    ldx #CORNERS
    lda #<(SHAPES_WITH_BITMAP / SHAPE_SIZE)
.corner:
    sta BITMAP_COLOURS + SPRITE_POINTERS,x
    dex
    bpl .corner
    inc BITMAP_COLOURS + SPRITE_POINTERS
    rts

; Makes the frame for the present zoom, and the arrow.
shape_cursor:
    ldx #2 * SHAPE_SIZE - 1
    lda #0
.clear:
    sta SHAPES,x
    dex
    bpl .clear
    jsr zoom_of_dots
    ldx .last_rows,y
    lda .tops,y
    sta SHAPES
    sta SHAPES,x
    lda .tops + 4,y
    sta SHAPES + 1
    sta SHAPES + 1,x
.side:
    lda .sides,y
    sta SHAPES - 3,x
    lda .sides + 4,y
    sta SHAPES - 2,x
    dex
    dex
    dex
    cpx #3
    bne .side
    ldy #0
.arrow:
    lda .arrow_rows,y
    sta SHAPES + SHAPE_SIZE - 3,x
    inx
    inx
    inx
    iny
    asl
    bne .arrow
    ldx #2 * SHAPE_SIZE - 1
.copy:
    lda SHAPES,x
    sta SHAPES_WITH_BITMAP,x
    dex
    bpl .copy
    rts
.last_rows:                         ; by zoom; of a row's two bytes all the first ones come first
    #d8 3 * 9, 3 * 5, 3 * 5, 3 * 4
.tops:
    #d8 %11111111, %11111100, %11111100, %11111000, %11000000, 0, 0, 0
.sides:
    #d8 %10000000, %10000100, %10000100, %10001000, %01000000, 0, 0, 0
.arrow_rows:
    #d8 %11000000, %11100000, %11110000, %11111000, %11111100, %11111110, %11111000, %11011000
    #d8 %00001100, %00001100, 0

show_cursor:
    lda #0
    sta .shown
    sta .high
    jsr is_editing
    bcc .placed
    ldx #0
    lda menu
    cmp #SELECTING_MENU
    bne .corner
    ldx #CORNERS - 1
.corner:
    stx kept_index
    jsr .place
    ldx kept_index
    dex
    bpl .corner
.placed:
    lda .high
    sta cursor_x_high
    lda .shown
    sta cursor_sprites
    rts
.place:                             ; corner X has the anchor's x if its bit 0 is set, and y by bit 1
    jsr point_at_cursor
    lda kept_index
    ldx #0
.axis:
    lsr
    bcc .next_axis
    ldy anchor,x
    sty point,x
    ldy anchor + 1,x
    sty point + 1,x
.next_axis:
    inx
    inx
    tay
    bne .axis
    jsr find_in_window
    bcs .done
    jsr zoom_of_dots
    lda .margins,y
    sta scratch
.to_pixels:
    cpy #ZOOM_OF_PIXELS
    bcs .in_pixels
    asl dots
    rol dots + 1
    asl dots + 2
    iny
    bne .to_pixels                  ; always
.in_pixels:
    ldy kept_index
    tya
    asl
    tax
    lda dots + 2
    adc scratch
    adc #TEXT_TOP - TEXT_LEFT
    sta SPRITE_Y + 2,x
    lda dots
    adc scratch
    sta SPRITE_X + 2,x
    lda dots + 1
    adc #0
    beq .low
    lda .bits,y
    ora .high
    sta .high
.low:
    lda .bits,y
    ora .shown
    sta .shown
.done:
    rts
.margins:                           ; the frame starts a pixel or two before its cell
    #d8 TEXT_LEFT - 1, TEXT_LEFT - 1, TEXT_LEFT - 2, TEXT_LEFT - 2
.bits:
    #d8 %00010, %00100, %01000, %10000
.shown:
    #d8 0
.high:
    #d8 0
