; COLOUR LIFE: the bottom row. Counts on the left, then a hint, then the title.

STATUS_ROW = SCREEN_RAM + FIELD_ROWS * SCREEN_COLUMNS
STATUS_COLOURS = COLOUR_RAM + FIELD_ROWS * SCREEN_COLUMNS
COUNTS_WIDTH = 20
HINT_COLUMN = 21
HINT_WIDTH = 6
TITLE_COLUMN = 29
GENERATION_DIGITS = 7

; Also packs the field into `cells`. Preserves `scratch`.
show_bottom_row:
    jsr draw_title
    jsr show_help_hint
    jsr read_field
    jmp show_status

draw_title:
    ldx #TITLE_COLUMN - 1
.left:
    lda #WHITE
    cpx #HINT_COLUMN
    bcc .colour
    lda #EMPTY
    sta STATUS_ROW,x
    lda #GREY
.colour:
    sta STATUS_COLOURS,x
    dex
    bpl .left
    ldy #0
    ldx #0
.letter:
    lda .title,y
    sta STATUS_ROW + TITLE_COLUMN,y
    cmp #' '
    beq .next
    lda RAINBOW,x
    sta STATUS_COLOURS + TITLE_COLUMN,y
    inx
.next:
    iny
    cpy #SCREEN_COLUMNS - TITLE_COLUMN
    bne .letter
    rts
.title:
    #screen "COLOUR LIFE"

; Puts the text at A (low) and Y (high), as pen_text takes it, in place of the hint and the title.
show_keys:
    pha
    tya
    pha
    lda #GREY
    sta pen_ink
    ldx #FIELD_ROWS
    ldy #HINT_COLUMN
    jsr move_pen
    pla
    tay
    pla
    jsr pen_text
    ldx #SCREEN_COLUMNS
    jmp pen_pad

show_help_hint:
    ldy #help_hint - hints + HINT_WIDTH - 1
    bne show_hint

show_pace:
    lda pace
    clc
    adc #'1'
    sta pace_digit
    ldy #pace_digit - hints
    ; falls through

; Y = where in `hints` the hint ends.
show_hint:
    ldx #HINT_WIDTH - 1
.copy:
    lda hints,y
    sta STATUS_ROW + HINT_COLUMN,x
    dey
    dex
    bpl .copy
    rts

hints:
help_hint:
    #screen "H=HELP"
    #screen "PACE "
pace_digit:
    #d8 0

; Puts the counts together out of sight, so that the row changes all at once.
show_status:
    jsr spell_population
    ldy #0
    ldx #0
.word:
    lda counts,x
    inx
    sta counts_text,y
    iny
    cmp #' '
    bne .word
.zeros:
    lda counts + 1,x                ; drop leading zeros, but never the last digit
    cmp #' '
    beq .digit
    lda counts,x
    cmp #'0'
    bne .digit
    inx
    bne .zeros
.digit:
    lda counts,x
    inx
    sta counts_text,y
    iny
    cmp #' '
    bne .digit
    cpx #counts_end - counts
    bne .word
.pad:
    sta counts_text,y
    iny
    cpy #COUNTS_WIDTH
    bcc .pad
    ldx #COUNTS_WIDTH - 1
.show:
    lda counts_text,x
    sta STATUS_ROW,x
    dex
    bpl .show
    rts

spell_population:
    lda #'0' - 1
    sta population_digits
    sta population_digits + 1
    lda population
    ldx population + 1
    sec
.hundreds:
    inc population_digits
    sbc #100
    bcs .hundreds
    sec
    dex
    bpl .hundreds
    adc #100 - 1                    ; the carry is set
.tens:
    inc population_digits + 1
    sbc #10
    bcs .tens
    adc #'0' + 10
    sta population_digits + 2
    rts

counts:
    #screen "GEN "
generation:
    #screen "0000000 POP "
population_digits:
    #screen "000 "
counts_end:

counts_text:
    #res COUNTS_WIDTH + 1
