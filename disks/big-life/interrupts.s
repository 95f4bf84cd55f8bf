; The interrupts. The jiffy reads the mouse and the keyboard, and the raster splits the screen between
; the bitmap and the status row. Either may come while the KERNAL is banked out.

NMI_VECTOR = $FFFA
IRQ_VECTOR = $FFFE
VIC_IRQ_ENABLE = $D01A
VIC_TEXT = $1B                      ; for VIC_CONTROL
VIC_BITMAP = $3B
BITMAP_VIC_MEMORY = $78             ; in the last 16 KB
FIRST_VIDEO_BANK = %00000011        ; in CIA2_PORT_A
BITMAP_LINE = 44                    ; above the text area
STATUS_LINE = 241                   ; two blank lines before the status row
SPLIT_WARNING = 2                   ; lines

; BIG LIFE's and the KERNAL's, as the vectors from CINV. RESTORE does nothing.
other_vectors:
    #word interrupt, ignore_interrupt, ignore_interrupt

exchange_vectors:
    sei
    ldx #5
.byte:
    lda CINV,x
    ldy other_vectors,x
    sta other_vectors,x
    tya
    sta CINV,x
    lda .ram_vectors,x
    sta NMI_VECTOR,x
    dex
    bpl .byte
    cli
    rts
.ram_vectors:
    #word ignore_interrupt, 0, interrupt_without_kernal

interrupt_without_kernal:
    pha
    txa
    pha
    tya
    pha
    ; falls through

interrupt:
    lda CPU_PORT
    pha
    jsr use_kernal
    lda VIC_IRQ_FLAGS
    bpl .jiffy
    sta VIC_IRQ_FLAGS
    jsr split_screen
    jmp .done
.jiffy:
    lda CIA1_ICR
    cli                             ; the split cannot wait
    jsr UDTIM
    jsr read_mouse
    bne .done                       ; its buttons would be taken for keys
    lda NDX
    pha
    jsr SCNKEY
    jsr read_buttons
    tay
    pla
    dey
    bmi .done
    sta NDX
.done:
    pla
    sta CPU_PORT
    pla
    tay
    pla
    tax
    pla
ignore_interrupt:
    rti

start_split:
    sei
    jsr show_text
    lda #VIC_RASTER_FLAG
    bne stop_split.enable           ; always

stop_split:
    sei
    jsr show_text
    lda #0
.enable:
    sta VIC_IRQ_ENABLE
    lda #VIC_RASTER_FLAG
    sta VIC_IRQ_FLAGS
    cli
    rts

split_screen:
    lda VIC_CONTROL
    and #VIC_BITMAP - VIC_TEXT
    beq show_bitmap
.wait:
    lda VIC_RASTER
    sec
    sbc #STATUS_LINE - SPLIT_WARNING
    cmp #SPLIT_WARNING
    bcc .wait
    ; falls through

show_text:
    lda #VIC_TEXT
    sta VIC_CONTROL
    lda CIA2_PORT_A
    ora #FIRST_VIDEO_BANK
    ldx #POWER_ON_VIC_MEMORY
    ldy #BITMAP_LINE
    bne show_bitmap.switch          ; always

show_bitmap:
    lda #VIC_BITMAP
    sta VIC_CONTROL
    lda CIA2_PORT_A
    and #$FF - FIRST_VIDEO_BANK
    ldx #BITMAP_VIC_MEMORY
    ldy #STATUS_LINE - SPLIT_WARNING
.switch:
    sta CIA2_PORT_A
    stx VIC_MEMORY
    sty VIC_RASTER
    rts
