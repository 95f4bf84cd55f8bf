; The page of all the keys, with the rule, the window's place and what has become of the pattern.

show_help:
    jsr cover_field
    jsr blank_field
    lda #<.keys
    ldy #>.keys
    jsr pen_text
    lda #<rule_text
    ldy #>rule_text
    jsr pen_text
    lda #<.window
    ldy #>.window
    jsr pen_text
    jsr point_at_window_middle
    ldy #offset                     ; signed, from the middle of the plane
    jsr keep_point
    ldx #2
.axis:
    lda offset + 1,x
    eor #>PLANE_MIDDLE
    sta offset + 1,x
    dex
    dex
    bpl .axis
    lda #0
    sta drive_text_length
    jsr add_offset_text
    jsr end_phrase
    jsr pen_text
    lda #<.verdict
    ldy #>.verdict
    jsr pen_text
    lda #<verdict
    ldy #>verdict
    jsr pen_text
    inc pen_column
    lda #<verdict_since
    ldy #>verdict_since
    jmp pen_text
.keys:
    #d PEN_INK, LIGHT_BLUE
    #d PEN_MOVE, 1, 1, "[F]ILE   [F]ETCH A PATTERN  [S]AVE THIS ONE"
    #d PEN_MOVE, 3, 1, "[R]UN    [S]TEP  [G]O  [W]ATCH SLOWLY [+] [-]"
    #d PEN_MOVE, 4, 8, "TO GENERATION [N]  BACK TO [0]"
    #d PEN_MOVE, 6, 1, "[E]DIT   [T]OGGLE [0] [5] [SPACE] [RETURN] [C]LEAR"
    #d PEN_MOVE, 7, 8, "[P]ICK A STAMP  [V] THE LAST ONE"
    #d PEN_MOVE, 8, 10, "THEN [T]URN [F]LIP [S]TEP [P]UT"
    #d PEN_MOVE, 9, 8, "[S]ELECT AN AREA"
    #d PEN_MOVE, 10, 10, "THEN [M]OVE [C]OPY [E]RASE [F]ILL"
    #d PEN_MOVE, 12, 1, "[B]ACK   AND FROM THERE THE DISK'S [M]ENU"
    #d PEN_MOVE, 13, 1, "[U]NDO   [/] CHANGES THE RULE"
    #d PEN_MOVE, 15, 1, "[CRSR] PANS    [1] [3] [7] [9] PAN DIAGONALLY"
    #d PEN_MOVE, 16, 1, "[HOME] CENTRES [L]OCKS ON AND FOLLOWS"
    #d PEN_MOVE, 17, 1, "[Z]OOMS  FURTHER [I]N  [O]UT  TO SEE [A]LL"
    #d PEN_MOVE, 18, 1, "MOUSE  [LEFT] DRAWS  [RIGHT] PANS"
    #d PEN_INK, GREY, PEN_MOVE, 20, 1, 0
.window:
    #d PEN_MOVE, 21, 1, "THE WINDOW IS AT ", 0
.verdict:
    #d PEN_INK, LIGHT_GREEN, PEN_MOVE, 22, 1, 0
