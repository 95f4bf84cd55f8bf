; FLI, which forces a bad line and a new video matrix on every line. The upper and lower borders are
; open, and a row of sprites lies where the side borders are being opened.

FIRST_LINE = 51
FLI_LINES = 150
OPEN_LINES = 40
VIDEO_BANK_1 = %00000010
MATRICES = $3000
SCROLLS = $3100

main:
    lda #<raster_interrupt
    ldy #>raster_interrupt
    jsr take_over
    jsr set_up_sprites
    ldx #0
.tables:
    txa
    asl
    asl
    asl
    asl
    and #%01110000
    ora #%00001000
    sta MATRICES,x
    txa
    clc
    adc #FIRST_LINE + 1
    and #%00000111
    ora #%00111000
    sta SCROLLS,x
    inx
    bne .tables
    ldx #15
.place:
    lda #FIRST_LINE + FLI_LINES + 4
    sta VIC_SPRITE_XY,x
    dex
    dex
    bpl .place
    lda #VIDEO_BANK_1
    sta CIA2_PORT_A
    lda #FIRST_LINE - 1
    sta VIC_RASTER
    jmp work

raster_interrupt:
    pha
    lda #%00111000 | FIRST_LINE % 8
    sta VIC_CONTROL
    ldx #10
.settle:
    dex
    bne .settle
.fli:                               ; 23 cycles, which is all that a bad line leaves
    lda MATRICES,x
    sta VIC_MEMORY
    lda SCROLLS,x
    sta VIC_CONTROL
    inx
    cpx #FLI_LINES
    bcc .fli
.sides:                             ; it narrows the screen until that falls on the right edge
    dec VIC_CONTROL_2
    inc VIC_CONTROL_2
    lda VIC_RASTER
    cmp #FIRST_LINE + FLI_LINES + OPEN_LINES
    bcc .sides
    lda #249
.bottom:
    cmp VIC_RASTER
    bne .bottom
    lda #%00110011                  ; the lower edge of 24 rows has passed
    sta VIC_CONTROL
    jsr move_sprites
    jsr play_frame
    asl VIC_IRQ_FLAGS
    pla
    rti
