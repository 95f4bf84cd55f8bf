; COLOUR LIFE: runs generations at a steady pace until a key is pressed.

; Drawing starts below the field and keeps ahead of the beam, so that no frame shows parts of two
; generations. NTSC has less time between its frames, and has to start sooner.
PAL_DRAWING_LINE = 289
NTSC_DRAWING_LINE = 251
VIC_IRQ_ENABLE = $D01A
KERNAL_IRQ_EXIT = $EA81

; Frames a generation, by pace. At 1 MHz the work takes two; one needs turbo.
pace_frames:
    #d8 50, 25, 12, 8, 5, 3, 2, 1
PACES = $ - pace_frames
NORMAL_PACE = 6

step_generation:
    sta TURBO_ON
    jsr breed
    jsr draw_field
    jsr count_generation
    jmp resume_editing

run_generations:
    jsr show_pace
    jsr start_counting_frames
.next:
    sta TURBO_ON
    jsr breed
    sta TURBO_OFF
.frame:
    lda frames_waited
    sta index
.poll:
    jsr poll_key
    bne .key
    lda frames_waited
    cmp index
    beq .poll
    ldx pace
    cmp pace_frames,x
    bcc .frame

    lda #0
    sta frames_waited
    sta TURBO_ON
    jsr draw_field
    jsr count_generation
    jsr show_status
    jmp .next

.key:
    cmp #'+'
    beq .pace
    cmp #'-'
    bne .stop
.pace:
    jsr change_pace
    jmp .frame
.stop:
    jsr stop_counting_frames
    cmp #PET_STOP
    beq .halt
    jmp resume_editing
.halt:
    jmp halt

; A = '+' or '-'.
change_pace:
    ldx pace
    inx
    cmp #'+'
    beq .check
    dex
    dex
.check:
    cpx #PACES
    bcs .show
    stx pace
    txa
    asl
    adc #BLIP_LOW
    jsr blip
.show:
    jmp show_pace

start_counting_frames:
    sei
    lda CINV
    sta next_irq_handler
    lda CINV + 1
    sta next_irq_handler + 1
    lda #<count_frame
    sta CINV
    lda #>count_frame
    sta CINV + 1
    lda VIC_CONTROL
    and #$7F                        ; bit 8 of the line
    ldx #NTSC_DRAWING_LINE
    ldy PALNTS
    beq .set_line
    ora #$80
    ldx #<PAL_DRAWING_LINE
.set_line:
    sta VIC_CONTROL
    stx VIC_RASTER
    lda #VIC_RASTER_FLAG
    sta VIC_IRQ_FLAGS
    sta VIC_IRQ_ENABLE
    lda #0
    sta frames_waited
    cli
    rts

; Preserves A.
stop_counting_frames:
    sei
    ldx #0
    stx VIC_IRQ_ENABLE
    ldx next_irq_handler
    stx CINV
    ldx next_irq_handler + 1
    stx CINV + 1
    cli
    rts

count_frame:
    lda VIC_IRQ_FLAGS
    bpl .not_raster
    sta VIC_IRQ_FLAGS
    inc frames_waited
    jmp KERNAL_IRQ_EXIT
.not_raster:
    jmp $FFFF
next_irq_handler = $ - 2
