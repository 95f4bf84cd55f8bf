; COLOUR LIFE: what covers the field for a while. The help, and messages.

; Shows `message`, if there is one, over the field until a key is pressed.
report:
    lda message
    bne .show
    jmp resume_editing
.show:
    jsr show_bottom_row
    jsr save_field
    jsr show_message
    jmp uncover_after_key

show_help:
    jsr save_field
    jsr blank_field
    lda #<help_text
    ldy #>help_text
    jsr pen_text
    ; falls through

uncover_after_key:
    jsr await_key
    pha
    jsr restore_field
    pla
    cmp #PET_STOP
    bne .edit
    jmp halt
.edit:
    jmp resume_editing

help_text:
    #d PEN_MOVE, 1, 3, PEN_INK, WHITE, "THE KEYS", PEN_INK, LIGHT_GREY
    #d PEN_MOVE, 3, 3, "[CRSR]       MOVE THE CURSOR"
    #d PEN_MOVE, 4, 3, "[RETURN] [*]   PLACE OR REMOVE A BLOB"
    #d PEN_MOVE, 5, 3, "[R]          FILL AT RANDOM"
    #d PEN_MOVE, 6, 3, "[C]          CLEAR THE FIELD"
    #d PEN_MOVE, 8, 3, "[P]          PICK A PATTERN"
    #d PEN_MOVE, 9, 3, "[T]          PICK ONE AND TURN IT"
    #d PEN_MOVE, 10, 3, "[S]          SAVE THE FIELD"
    #d PEN_MOVE, 12, 3, "[SPACE]      START; ANY KEY STOPS"
    #d PEN_MOVE, 13, 3, "[N]          STEP ONE GENERATION"
    #d PEN_MOVE, 14, 3, "[+] [-]        FASTER, SLOWER"
    #d PEN_MOVE, 16, 3, "[M]          BACK TO THE MENU"
    #d PEN_MOVE, 17, 3, "[RUN/STOP]   HALT"
    #d PEN_MOVE, 21, 3, PEN_INK, GREY, "ANY KEY CLOSES THIS PAGE", 0

save_field:
    ldx #>SCREEN_RAM
    ldy #>SAVED_SCREEN
    jsr copy_field
    ldx #>COLOUR_RAM
    ldy #>SAVED_COLOURS
    bne copy_field                  ; always

restore_field:
    ldx #>SAVED_SCREEN
    ldy #>SCREEN_RAM
    jsr copy_field
    ldx #>SAVED_COLOURS
    ldy #>COLOUR_RAM
    ; falls through

; Copies 24 rows from page X to page Y, from their end.
copy_field:
    txa
    ora #>(FIELD_ROWS * FIELD_COLUMNS)
    sta screen_row + 1
    tya
    ora #>(FIELD_ROWS * FIELD_COLUMNS)
    sta colour_row + 1
    lda #0
    sta screen_row
    sta colour_row
    ldy #<(FIELD_ROWS * FIELD_COLUMNS)
    ldx #4
.byte:
    dey
    lda (screen_row),y
    sta (colour_row),y
    tya
    bne .byte
    dec screen_row + 1
    dec colour_row + 1
    dex
    bne .byte
    rts
