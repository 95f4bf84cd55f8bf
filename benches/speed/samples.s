; Sampled sound: an NMI writes the volume 8,000 times a second, over three voices.

CIA2_TIMER = $DD04
CYCLES_PER_SAMPLE = 123
LOW_PASS = %00010000

main:
    lda #<raster_interrupt
    ldy #>raster_interrupt
    jsr take_over
    lda #<sample_interrupt
    sta NMI_VECTOR
    lda #>sample_interrupt
    sta NMI_VECTOR + 1
    lda #CYCLES_PER_SAMPLE - 1
    sta CIA2_TIMER
    lda #0
    sta CIA2_TIMER + 1
    lda #ICR_ENABLE | ICR_TIMER_A
    sta CIA2_ICR
    lda #%00010001                  ; load and start
    sta CIA2_CONTROL_A
    jmp work

raster_interrupt:
    pha
    jsr play_frame
    asl VIC_IRQ_FLAGS
    pla
    rti

sample_interrupt:
    pha
.sample:
    lda main & $FF00                ; this program serves as the recording
    and #%00001111
    ora #LOW_PASS
    sta SID_VOLUME
    inc .sample + 1
    lda CIA2_ICR
    pla
    rti
