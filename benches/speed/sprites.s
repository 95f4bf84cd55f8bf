; A game's load on the chips: eight moving sprites over a bitmap that is being drawn into, a raster
; interrupt every fourth line, and three voices through the filter.

BITMAP = $2000
BITMAP_END = $3F00
LINES_PER_INTERRUPT = 4

brush = $FB
hits = $FE

main:
    lda #<raster_interrupt
    ldy #>raster_interrupt
    jsr take_over
    jsr set_up_sprites
    lda #%00111011                  ; bitmap mode
    sta VIC_CONTROL
    lda #%00011000                  ; multicolour, and the bitmap at $2000
    sta VIC_CONTROL_2
    sta VIC_MEMORY
    lda #0
    sta brush
    cli
.repaint:
    lda #>BITMAP
    sta brush + 1
.byte:
    tya
    eor frame
    adc (brush),y
    sta (brush),y
    iny
    bne .byte
    inc brush + 1
    lda brush + 1
    cmp #>BITMAP_END
    bne .byte
    beq .repaint

raster_interrupt:
    pha
    lda VIC_RASTER
    sta VIC_BORDER_COLOUR
    sta VIC_BACKGROUND_COLOUR
    clc
    adc #LINES_PER_INTERRUPT
    bcc .next
    jsr once_a_frame
    lda #0
.next:
    sta VIC_RASTER
    asl VIC_IRQ_FLAGS
    pla
    rti

; Keeps X and Y.
once_a_frame:
    txa
    pha
    jsr move_sprites
    jsr play_frame
    lda VIC_SPRITE_COLLISIONS
    ora VIC_GRAPHICS_COLLISIONS
    sta hits
    pla
    tax
    rts
