; The title page, with the keys that a first visit needs.

show_title:
    jsr cover_field
    lda #HELP_KEYS - UNCOVERING_KEYS
    sta is_covered
    jsr blank_field
    lda #<.text
    ldy #>.text
    jsr pen_text
    jmp draw_title
.text:
    #d PEN_INK, GREY
    #d PEN_MOVE, 7, 2, "AFTER LIFE-21 BY JEFF ANDERSON, 1989"
    #d PEN_INK, LIGHT_BLUE
    #d PEN_MOVE, 9, 1, "[F]ILE   [F]ETCH A PATTERN  [S]AVE THIS ONE"
    #d PEN_MOVE, 11, 1, "[R]UN    [S]TEP  [G]O  [W]ATCH SLOWLY [+] [-]"
    #d PEN_MOVE, 13, 1, "[E]DIT   [T]OGGLE [0] [5] [SPACE] [RETURN] [C]LEAR"
    #d PEN_MOVE, 15, 1, "[B]ACK   AND FROM THERE THE DISK'S [M]ENU"
    #d PEN_MOVE, 18, 1, "[CRSR] PANS    [1] [3] [7] [9] PAN DIAGONALLY"
    #d PEN_MOVE, 20, 1, "[HOME] CENTRES [Z]OOMS OUT AND IN"
    #d PEN_INK, GREY
    #d PEN_MOVE, 22, 1, "[?] SHOWS WHAT ELSE IT CAN DO", 0

TITLE_ROWS = 5
TITLE_BYTES = 4
TITLE_AT = SCREEN_RAM + SCREEN_COLUMNS + 4

; The name, in cells.
draw_title:
    lda #<TITLE_AT
    sta band_at
    ldx #0
.row:
    ldy #0
.byte:
    lda .cells,x
    sec
    rol
    sta dot_bits
.cell:
    bcc .next
    lda #>TITLE_AT
    sta band_at + 1
    lda #LIVE_CODE
    sta (band_at),y
    lda #>COLOUR_RAM
    sta band_at + 1
    lda #CELL_INK
    sta (band_at),y
.next:
    iny
    asl dot_bits
    bne .cell
    inx
    cpy #8 * TITLE_BYTES
    bcc .byte
    lda band_at
    adc #SCREEN_COLUMNS - 1         ; and the carry
    sta band_at
    cpx #TITLE_ROWS * TITLE_BYTES
    bcc .row
    rts
.cells:
    #d8 %11100111, %00111000, %10001110, %11101110
    #d8 %10010010, %01000000, %10000100, %10001000
    #d8 %11100010, %01011000, %10000100, %11001100
    #d8 %10010010, %01001000, %10000100, %10001000
    #d8 %11100111, %00111000, %11101110, %10001110
