; Eight sprites move over each other and over text. INTERRUPTS says whether their collisions interrupt;
; the handler empties both registers, so that they do so again and again.

hits = $FE

main:
    lda #<interrupt
    ldy #>interrupt
    jsr take_over
    jsr set_up_sprites
    lda #INTERRUPTS
    sta VIC_IRQ_ENABLE
    jmp work

interrupt:
    pha
    lda VIC_IRQ_FLAGS
    sta VIC_IRQ_FLAGS
    lsr
    bcc .collided
    jsr move_sprites
    jsr play_frame
.collided:
    lda VIC_SPRITE_COLLISIONS
    ora VIC_GRAPHICS_COLLISIONS
    sta hits
    pla
    rti
