; The 1541's half of stream.s, at $0300. It pulls DATA when it has a block, and then sends a bit on it
; at each change of CLK.

JOB = $01
TRACK = $08
SECTOR = $09
BYTE = $84
BUFFER = $0400
SERIAL = $1800
DATA_OUT = %00000010
CLK_IN = %00000100
READ = $80
SECTORS = 17                        ; that every track has
LAST_TRACK = 35

first_track:
    lda #0
    sta TRACK
    sta SERIAL
next_track:
    inc TRACK
    lda #SECTORS - 1
    sta SECTOR
next_block:
    lda #READ
    sta JOB
    cli
.wait:
    lda JOB
    bmi .wait
    sei
    lda #DATA_OUT
    sta SERIAL
    ldy #0
.byte:
    lda BUFFER,y
    sta BYTE
    ldx #4
    jsr send_pairs
    iny
    bne .byte
    inx                             ; two zeros let go of DATA
    jsr send_pairs
    dec SECTOR
    bpl next_block
    lda TRACK
    cmp #LAST_TRACK
    bcc next_track
    bcs first_track                 ; always

; X pairs of bits from the top of BYTE.
send_pairs:
    lda #CLK_IN
.until_low:
    bit SERIAL
    beq .until_low
    lda #0
    asl BYTE
    rol
    asl
    sta SERIAL
    lda #CLK_IN
.until_high:
    bit SERIAL
    bne .until_high
    lda #0
    asl BYTE
    rol
    asl
    sta SERIAL
    dex
    bne send_pairs
    rts
