; What the workloads in machine code share: taking over the machine, eight sprites, and a tune.

VIC_SPRITE_XY = $D000
VIC_SPRITES_TALL = $D017
VIC_IRQ_ENABLE = $D01A
VIC_SPRITES_MULTICOLOUR = $D01C
VIC_SPRITE_COLLISIONS = $D01E
VIC_GRAPHICS_COLLISIONS = $D01F
VIC_SPRITE_COLOURS = $D027
SID = $D400
VOICE_PITCH = SID + 1
VOICE_CONTROL = SID + 4
VOICE_SIZE = 7
NMI_VECTOR = $FFFA
IRQ_VECTOR = $FFFE
ONLY_RAM_AND_IO = $35

SHAPE = $0340
SPRITE_POINTERS = SCREEN_RAM + $3F8

frame = $FD

; Leaves interrupts masked, with the handler at A (low) and Y (high) for raster line 0.
take_over:
    sei
    sta IRQ_VECTOR
    sty IRQ_VECTOR + 1
    lda #ICR_DISABLE_ALL
    sta CIA1_ICR
    lda CIA1_ICR
    lda #ONLY_RAM_AND_IO
    sta CPU_PORT
    ldx #sid_settings_end - sid_settings - 1
.sid:
    lda sid_settings,x
    sta SID,x
    dex
    bpl .sid
    lda #%00011011
    sta VIC_CONTROL
    lda #0
    sta VIC_RASTER
    lda #VIC_RASTER_FLAG
    sta VIC_IRQ_ENABLE
    rts

; Keeps the CPU busy for ever.
work:
    cli
.byte:
    tya
    adc SCREEN_RAM,y
    sta $4000,y
    iny
    jmp .byte

set_up_sprites:
    ldx #62
.shape:
    txa
    ora #%10011001
    sta SHAPE,x
    dex
    bpl .shape
    ldx #7
.sprite:
    lda #SHAPE / 64
    sta SPRITE_POINTERS,x
    txa
    sta VIC_SPRITE_COLOURS,x
    dex
    bpl .sprite
    ldx #15
.place:
    lda sprite_places,x
    sta VIC_SPRITE_XY,x
    dex
    bpl .place
    lda #%11111111
    sta VIC_SPRITES_ON
    sta VIC_SPRITES_TALL
    lda #%01010101
    sta VIC_SPRITES_WIDE
    lda #%00110011
    sta VIC_SPRITES_MULTICOLOUR
    sta VIC_SPRITES_BEHIND
    rts

; Keeps Y.
move_sprites:
    ldx #14
.move:
    inc VIC_SPRITE_XY,x
    dex
    dex
    bpl .move
    rts

; Plays a note on each voice. Keeps Y.
play_frame:
    inc frame
    ldx #2 * VOICE_SIZE
.voice:
    txa
    adc frame
    and #%00111111
    ora #%00001000
    sta VOICE_PITCH,x
    lda frame
    and #%00001000
    cmp #1                          ; the gate is open for eight frames in sixteen
    lda sid_settings + 4,x
    adc #0
    sta VOICE_CONTROL,x
    txa
    sec
    sbc #VOICE_SIZE
    tax
    bpl .voice
    rts

sprite_places:
    #d8 30, 50, 60, 70, 70, 90, 120, 110, 130, 130, 180, 150, 190, 170, 240, 190

; Pitch, pulse width, waveform and envelope of each voice; then the filter and the volume.
sid_settings:
    #d8 0, 0, $00, $08, $40, $09, $A9
    #d8 0, 0, $00, $00, $20, $29, $C9
    #d8 0, 0, $00, $00, $10, $09, $89
    #d8 0, $60, $83, $1F
sid_settings_end:
