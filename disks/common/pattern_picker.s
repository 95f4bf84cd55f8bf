; Lists the disk's NAME.LIF files over rows 0 to 23 and lets the user choose one.
; The program defines PATTERN_NAMES: 4 KB of scratch memory, starting on a page.

NAME_SLOT_SIZE = 16
MOST_NAMES = 255
NO_NAME = 255                       ; in chosen_name: what was typed matches none
LIST_ROWS = 17
LIST_COLUMNS = 3
LIST_TOP = 3
LIST_COLUMN_WIDTH = PATTERN_NAME_LENGTH + 1

name_at = $FD

name_count:
    #d8 0
chosen_name:
    #d8 0
first_listed:
    #d8 0
listed_name:
    #d8 0
sought_length:
    #d8 0
sought:                             ; the letters typed so far, and 0
    #res NAME_SLOT_SIZE + 2

directory_name:
    #d "$", 0
reading_text:
    #d "READING THE DIRECTORY", 0
no_patterns_text:
    #d "THIS DISK HAS NO .LIF FILES", 0
picker_text:
    #d PEN_MOVE, 1, 1, PEN_INK, WHITE, "THE PATTERNS ON THIS DISK", PEN_INK, GREY
    #d PEN_MOVE, 21, 1, "[CRSR] OR TYPE A NAME TO CHOOSE"
    #d PEN_MOVE, 22, 1, "[RETURN] TAKES IT   [_] CANCELS", 0

; Returns the choice in pattern_name, or carry set and `message`, which is empty if they cancelled.
pick_pattern:
    lda #CYAN
    jsr open_message_row
    lda #<reading_text
    ldy #>reading_text
    jsr pen_text
    lda #0
    sta chosen_name
    sta first_listed
    jsr read_pattern_names
    jsr close_drive
    bcc .read
    rts
.read:
    lda name_count
    bne .list
    lda #<no_patterns_text
    ldy #>no_patterns_text
    jmp fail_with
.list:
    jsr blank_field
    lda #<picker_text
    ldy #>picker_text
    jsr pen_text
.forget_letters:
    lda #0
    sta sought
.show_and_forget:
    lda #0
    sta sought_length
.show:
    jsr list_names
    jsr show_sought
    jsr await_key
    bne .act
    jmp cancel
.act:
    cmp #PET_RETURN
    beq .take
    ldx #4
.which_move:
    cmp .move_keys,x
    beq .move
    dex
    bpl .which_move
    cmp #" "
    bcc .show
    cmp #KEY_LEFT_ARROW
    bcs .show
    jsr seek_name
    jmp .show
.move:
    lda chosen_name
    cmp #NO_NAME
    bne .from_there
    lda first_listed
    bcs .moved                      ; always
.from_there:
    adc .move_distances,x           ; the carry is clear
    ldy .move_distances,x
    bmi .back
    bcs .last
    cmp name_count
    bcc .moved
.last:
    ldy name_count
    dey
    tya
    bcs .moved                      ; always
.back:
    bcs .moved
    lda #0
.moved:
    sta chosen_name
    jmp .forget_letters
.take:
    lda chosen_name
    cmp #NO_NAME
    beq .show_and_forget            ; the next letter starts a new name
    jsr point_at_name
    ldy #PATTERN_NAME_LENGTH
.copy:
    lda (name_at),y
    sta pattern_name,y
    dey
    bpl .copy
    clc
    rts
.move_keys:
    #d8 PET_DOWN, PET_UP, PET_RIGHT, PET_LEFT, PET_DELETE
.move_distances:
    #d8 1, -1, LIST_ROWS, -LIST_ROWS, 0

; Points name_at to slot A. Keeps X and Y.
point_at_name:
    pha
    asl
    asl
    asl
    asl
    sta name_at
    pla
    lsr
    lsr
    lsr
    lsr
    clc
    adc #>PATTERN_NAMES
    sta name_at+1
    rts

; Adds the letter A to those typed, and chooses the name that they spell, with or without .LIF, or
; else the first that they begin, or else none.
seek_name:
    ldy sought_length
    cpy #NAME_SLOT_SIZE + 1
    bcs .done
    sta sought,y
    lda #0
    sta sought+1,y
    inc sought_length
    lda #NO_NAME
    sta chosen_name
    lda name_count
    sta listed_name
.name:
    dec listed_name
    lda listed_name
    jsr point_at_name
    ldy #$FF
.compare:
    iny
    lda (name_at),y
    beq .whole_name
    cmp sought,y
    beq .compare
    lda sought,y
    bne .next
    lda listed_name
    sta chosen_name
.next:
    lda listed_name
    bne .name
.done:
    rts
.whole_name:
    tax
.suffix:
    lda sought,y
    beq .spelt
    cmp pattern_suffix,x
    bne .next
    inx
    iny
    bne .suffix                     ; always
.spelt:
    lda listed_name
    sta chosen_name
    rts

show_sought:
    lda #WHITE
    jsr open_message_row
    inc pen_column
    ldx chosen_name
    inx                             ; NO_NAME becomes 0
    bne .letters
    lda #<.unknown_text
    ldy #>.unknown_text
    jsr pen_text
.letters:
    ldx #0
.letter:
    lda sought,x
    beq .done
    jsr pen_character
    inx
    bne .letter                     ; always
.done:
    rts
.unknown_text:
    #d PEN_INK, LIGHT_RED, "NO PATTERN IS CALLED ", 0

; Scrolls by whole columns until the chosen name is in view, and draws them.
list_names:
    lda chosen_name
    cmp #NO_NAME
    beq .draw
    sec
    sbc first_listed
    ldx #-LIST_ROWS
    bcc .scroll
    cmp #LIST_ROWS * LIST_COLUMNS
    bcc .draw
    ldx #LIST_ROWS
.scroll:
    txa
    clc
    adc first_listed
    sta first_listed
    jmp list_names
.draw:
    lda first_listed
    sta listed_name
    ldy #1
.column:
    sty .left
    ldx #LIST_TOP
.row:
    ldy .left
    jsr move_pen
    jsr list_name
    ldx pen_row
    inx
    cpx #LIST_TOP + LIST_ROWS
    bcc .row
    ldy pen_column
    cpy #SCREEN_COLUMNS
    bcc .column
    ldx #1
    ldy #SCREEN_COLUMNS - 7
    jsr move_pen
    lda listed_name
    cmp name_count
    bcs .no_more
    lda #<.more_text
    ldy #>.more_text
    jmp pen_text
.no_more:
    ldx #SCREEN_COLUMNS
    jmp pen_pad
.left:
    #d8 0
.more_text:
    #d PEN_INK, GREY, "MORE >", 0

; Writes the name listed_name, or blanks if there are no more, and moves on to the next.
list_name:
    lda pen_column
    clc
    adc #PATTERN_NAME_LENGTH
    tax
    lda #LIGHT_BLUE
    sta pen_ink
    lda listed_name
    cmp name_count
    bcs .pad
    inc listed_name
    cmp chosen_name
    bne .write
    ldy #YELLOW
    sty pen_ink
    ldy #REVERSED
    sty pen_reverse
.write:
    jsr point_at_name
    ldy #0
.character:
    lda (name_at),y
    beq .pad
    jsr pen_character
    iny
    bne .character
.pad:
    jsr pen_pad
    lda #0
    sta pen_reverse
    lda #" "
    jmp pen_character

; The directory comes as a BASIC program: each line has a link, a size, "NAME", the type and a 0.
read_pattern_names:
    lda #0
    sta name_count
    lda #<directory_name
    ldy #>directory_name
    jsr start_drive_text
    ldy #DIRECTORY_CHANNEL
    jsr open_drive_file
    bcs .done
    ldx #DATA_FILE
    jsr select_input
    jsr read_drive_byte             ; the load address
    jsr read_drive_byte
    jsr read_directory_line         ; the disk's own name
.line:
    jsr read_directory_line
    bcs .ended
    jsr keep_if_pattern
    lda name_count
    cmp #MOST_NAMES
    bcc .line
.ended:
    jmp read_drive_status
.done:
    rts

; Reads a line's text into drive_text, ended by 0. Carry is set when there is no whole line.
read_directory_line:
    lda #-4                         ; the link and the size are dropped
    sta drive_text_length
.next:
    jsr read_drive_byte
    bcs .done
    ldx drive_text_length
    bmi .count
    sta drive_text,x
    cmp #0
    clc
    beq .done
    cpx #39
    bcs .next
.count:
    inc drive_text_length
    jmp .next
.done:
    rts

; Takes the name from the line in drive_text if it ends in .LIF and its file is a closed SEQ.
keep_if_pattern:
    lda name_count
    jsr point_at_name
    ldx #0
.before_name:
    lda drive_text,x
    beq .done
    inx
    cmp #PET_QUOTE
    bne .before_name
    ldy #0
.name:
    lda drive_text,x
    beq .done
    inx
    cmp #PET_QUOTE
    beq .before_type
    cpy #NAME_SLOT_SIZE
    bcs .done
    sta (name_at),y
    iny
    bne .name
.before_type:
    lda drive_text,x
    inx
    cmp #" "
    beq .before_type
    cmp #"S"
    bne .done
    ldx #3
.suffix:
    dey
    beq .done
    bmi .done
    lda (name_at),y
    cmp pattern_suffix,x
    bne .done
    dex
    bpl .suffix
    lda #0
    sta (name_at),y
    inc name_count
.done:
    rts
