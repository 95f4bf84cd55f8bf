; A sprite multiplexer: each of the eight sprites is used five times down the screen, and is moved by
; an interrupt of its own.

FIRST_LINE = 40
LAST_LINE = 240
LINES_APART = 5
LEAD = 8                            ; lines from the interrupt to its sprite

line = $FB
sprite = $FC                        ; twice its number

main:
    lda #<raster_interrupt
    ldy #>raster_interrupt
    jsr take_over
    jsr set_up_sprites
    lda #0
    sta VIC_SPRITES_TALL
    sta sprite
    lda #FIRST_LINE
    sta line
    sta VIC_RASTER
    jmp work

raster_interrupt:
    pha
    ldx sprite
    lda line
    clc
    adc #LEAD
    sta VIC_SPRITE_XY + 1,x
    asl
    asl
    adc frame
    sta VIC_SPRITE_XY,x
    inx
    inx
    txa
    and #%00001110
    sta sprite
    lda line
    clc
    adc #LINES_APART
    cmp #LAST_LINE
    bcc .next
    jsr play_frame
    lda #FIRST_LINE
.next:
    sta line
    sta VIC_RASTER
    asl VIC_IRQ_FLAGS
    pla
    rti
