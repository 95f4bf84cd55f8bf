; A loader that streams the whole disk, round and round, while a tune plays. The C64 turns CLK over
; for each bit, so interrupts do no harm. stream-drive.s is the other half.

RELEASED = %00000011
DRIVE = 8
COMMAND_CHANNEL = $6F
PIECE = 32
DRIVE_CODE_SIZE = 4 * PIECE
BLOCK = $C000

main:
    ldy #0
.piece:
    lda #"W"
    jsr begin_command
    lda #PIECE
    jsr CIOUT
.byte:
    lda drive_code,y
    jsr CIOUT
    iny
    tya
    and #PIECE - 1
    bne .byte
    jsr UNLSN
    cpy #DRIVE_CODE_SIZE
    bne .piece
    ldy #0
    lda #"E"
    jsr begin_command
    jsr UNLSN
    lda #<raster_interrupt
    ldy #>raster_interrupt
    jsr take_over
    lda #RELEASED
    sta CIA2_PORT_A
    cli
.busy:
    bit CIA2_PORT_A
    bpl .busy
.ready:
    bit CIA2_PORT_A
    bmi .ready
    ldy #0
.receive:
    lda #1
    sta BLOCK,y
.bit:
    jsr turn_clock
    lda CIA2_PORT_A
    eor #$80
    asl
    lda BLOCK,y
    rol
    sta BLOCK,y
    bcc .bit
    iny
    bne .receive
    jsr turn_clock
    jsr turn_clock
    jmp .busy

; And gives the drive time to answer.
turn_clock:
    lda CIA2_PORT_A
    and #RELEASED | SERIAL_CLK_OUT
    eor #SERIAL_CLK_OUT
    sta CIA2_PORT_A
    jsr .pause
    jsr .pause
.pause:
    rts

; Sends "M-", the letter in A, and the address $0300 + Y.
begin_command:
    pha
    lda #DRIVE
    jsr LISTEN
    lda #COMMAND_CHANNEL
    jsr SECOND
    lda #"M"
    jsr CIOUT
    lda #"-"
    jsr CIOUT
    pla
    jsr CIOUT
    tya
    jsr CIOUT
    lda #$03
    jmp CIOUT

raster_interrupt:
    pha
    jsr play_frame
    asl VIC_IRQ_FLAGS
    pla
    rti
