; The menu: pick a title, then run it or read its article.
;
; Another file supplies `tagline` and `titles`, a list of TITLE_COUNT records. A record is the key
; that runs the title at once, eight bytes of cells for the preview, and five texts:

TEXT_NAME = 0                       ; up to 16 columns
TEXT_TAG = 1                        ; up to 8
TEXT_BLURB = 2                      ; up to 36 columns, then NEXT_LINE and 36 more
TEXT_PROGRAM = 3                    ; a file name; if empty, the title is only an article
TEXT_ARTICLE = 4                    ; a file name, or empty
RECORD_CELLS = 1
RECORD_TEXTS = 9

LIST_ROW = 11
LIST_LEFT = 1
NAME_COLUMN = 4
TAG_COLUMN = 20
LIST_RIGHT = 29
TITLES_SHOWN = 4                    ; on every other row
BLURB_ROW = 21
BLURB_COLUMN = 2
FRAME_COLOUR = BLUE

selected = $60
listed = $61                        ; the title being drawn

main:
    sta TURBO_OFF
    jsr sound_init
    lda #0
    sta selected
    ; falls through

draw_menu:
    jsr draw_background
    ; falls through

draw_selection:
    jsr draw_titles
    lda #TEXT_BLURB
    jsr find_selected_text
    jsr draw_blurb
    jsr start_preview
    ; falls through

menu_loop:
    jsr animate
    jsr get_key
    beq menu_loop
    cmp #PET_DOWN
    beq .down
    cmp #PET_RIGHT
    beq .down
    cmp #PET_UP
    beq .up
    cmp #PET_LEFT
    beq .up
    cmp #PET_RETURN
    beq run_selected
    cmp #'A'
    beq read_selected
    cmp #' '
    beq read_selected
    cmp #'P'
    beq print_selected
    cmp #PET_STOP
    beq .stop
    jsr find_title_for_key
    bcs menu_loop
    stx selected
    bcc run_selected

.down:
    ldx selected
    inx
    cpx #TITLE_COUNT
    bcc .select
    ldx #0
    beq .select
.up:
    ldx selected
    bne .previous
    ldx #TITLE_COUNT
.previous:
    dex
.select:
    stx selected
    lda #BLIP_HIGH
    jsr blip
    jmp draw_selection

.stop:
    jsr clear_screen
    jmp halt

run_selected:
    lda #TEXT_PROGRAM
    jsr find_file_name
    beq read_selected
    jsr run_program
    jmp report_missing_file

read_selected:
    lda #0
    ; falls through

; Takes A = the first key for the reader, or 0.
print_selected:
    sta first_key
    lda #TEXT_ARTICLE
    jsr find_file_name
    bne .read
    jmp menu_loop
.read:
    jsr read_article
    bcs report_missing_file
    jmp draw_menu

report_missing_file:
    jsr draw_background
    jsr draw_titles
    lda #<.message
    sta text
    lda #>.message
    sta text + 1
    jsr draw_blurb
    jsr start_preview
    jmp menu_loop
.message:
    #d INK + LIGHT_RED, "The drive cannot find that file.", NEXT_LINE
    #d "Is the Life disk in it?", END

; A and the flags = the next key, or 0. A letter may be typed with SHIFT.
get_key:
    jsr GETIN
    cmp #'A' + $80
    bcc .plain
    and #$7F
.plain:
    tax
    rts

; X = the title whose key or number is A; carry set if there is none.
find_title_for_key:
    sta listed
    ldx #TITLE_COUNT - 1
.try:
    jsr find_record
    jsr next_text_byte
    cmp listed
    beq .found
    txa
    clc
    adc #'1'
    cmp listed
    beq .found
    dex
    bpl .try
    sec
    rts
.found:
    clc
    rts

; Points `text` at the record of title X. Preserves X.
find_record:
    txa
    asl
    tay
    lda titles,y
    sta text
    lda titles + 1,y
    sta text + 1
    rts

; Points `text` at text A of the selected title.
find_selected_text:
    ldx selected
    ; falls through

; Points `text` at text A of title X.
find_text:
    pha
    jsr find_record
    ldx #RECORD_TEXTS
.fixed:
    jsr next_text_byte
    dex
    bne .fixed
    pla
    tax
    beq .done
.skip:
    jsr next_text_byte
    bne .skip
    dex
    bne .skip
.done:
    rts

; Gives text A of the selected title as SETNAM takes it, with the zero flag set if it is empty.
find_file_name:
    jsr find_selected_text
    lda #BLIP_TOP
    jsr blip
    ldy #$FF
.count:
    iny
    lda (text),y
    bne .count
    tya
    ldx text
    ldy text + 1
    cmp #0
    rts

draw_background:
    jsr install_font
    jsr draw_logo
    lda #<tagline
    ldy #>tagline
    jsr print
    jsr draw_preview_frame
    lda #<.keys
    ldy #>.keys
    jmp print
.keys:
    #d AT, 24, 2, INK + YELLOW, "CRSR", INK + GREY, " pick    ", INK + YELLOW, "RETURN"
    #d INK + GREY, " run    ", INK + YELLOW, "A", INK + GREY, " article", END

; Draws the screenful of titles that holds the selected one.
draw_titles:
    lda selected
    and #$100 - TITLES_SHOWN
    sta listed
    ldx #LIST_ROW
.row:
    ldy #LIST_LEFT
    jsr locate
    ldx listed
    cpx #TITLE_COUNT
    bcs .pad
    jsr draw_title
.pad:
    lda #LIST_RIGHT
    jsr pad_to
    inc listed
    ldx row
    inx
    inx
    cpx #LIST_ROW + 2 * TITLES_SHOWN
    bcc .row
    jmp show_bar

; X = the title.
draw_title:
    lda #YELLOW
    sta ink
    lda #' '
    cpx selected
    bne .pointer
    lda #'>'
.pointer:
    jsr put_character
    jsr find_record
    jsr next_text_byte
    jsr put_character
    lda #NAME_COLUMN
    jsr pad_to
    lda #WHITE
    sta ink
    lda #TEXT_NAME
    jsr find_text
    jsr print_on
    lda #TAG_COLUMN
    jsr pad_to
    lda #CYAN
    sta ink
    jmp print_on

; Draws `text` below the list, in place of what was there.
draw_blurb:
    lda #LIGHT_GREY
    sta ink
    lda #' '
    ldx #2 * SCREEN_COLUMNS - 1
.clear:
    sta SCREEN_RAM + BLURB_ROW * SCREEN_COLUMNS,x
    dex
    bpl .clear
    ldx #BLURB_ROW
    ldy #BLURB_COLUMN
    jsr locate
    jmp print_on
