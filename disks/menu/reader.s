; Shows an article a page at a time: PETSCII text, RETURN at the end of each line, no load address.
; A page is fetched when it is first wanted, and kept as screen codes for turning back.

ARTICLE_FILE = 2
PAGE_TOP = 2
PAGE_LINES = 20
PAGE_LEFT = 1
PAGE_WIDTH = 38
PAGES = $4000                       ; a kilobyte each
MAX_PAGES = 24

page_line = $F9
page = $69
pages_fetched = $6A
all_fetched = $6B                   ; not 0 at the end of the file
lines_left = $6C

; Acted on once the first page shows, unless it is 0.
first_key:
    #d8 0

; Takes the name as SETNAM does. Returns with carry set if there is no such file.
read_article:
    jsr SETNAM
    jsr clear_screen                ; sprites would upset the timing of the serial bus
    jsr drive_number
    tax
    lda #ARTICLE_FILE
    tay
    jsr SETLFS
    lda #0
    sta page
    sta pages_fetched
    sta all_fetched
    jsr OPEN
    bcs .close
    jsr fetch_page
    lda all_fetched
    and #$FF - ST_END_OF_FILE
    cmp #1
    bcs .close

.show:
    jsr draw_page
    lda first_key
    ldx #0
    stx first_key
    tax
    bne .act
.wait:
    jsr get_key
    beq .wait
.act:
    cmp #'P'
    bne .turn
    jsr print_article
    jmp .wait
.turn:
    ldx #.back_keys_end - .leave_keys - 1
.match:
    cmp .leave_keys,x
    beq .known
    dex
    bpl .match
    bmi .forward
.known:
    cpx #.back_keys - .leave_keys
    bcc .close
    lda page
    beq .wait
    dec page
    bpl .turned
.forward:
    inc page
    lda page
    cmp pages_fetched
    bcc .turned
    lda all_fetched
    bne .read
    jsr fetch_page
.turned:
    lda #BLIP_MIDDLE
    jsr blip
    jmp .show

.read:
    clc
.close:
    php
    lda #ARTICLE_FILE
    jsr CLOSE
    plp
    rts

.leave_keys:
    #d8 "M_", PET_STOP
.back_keys:
    #d8 "B", PET_UP, PET_LEFT, PET_DELETE
.back_keys_end:

fetch_page:
    inc pages_fetched
    ldx #ARTICLE_FILE
    jsr CHKIN
    jsr READST
    sta all_fetched
    jsr rewind_page
.line:
    jsr fetch_line
    jsr next_page_line
    bne .line
    lda pages_fetched
    cmp #MAX_PAGES
    bcc .done
    sta all_fetched
.done:
    jmp CLRCHN

; Fills `page_line` from the file. What is past the page's width is dropped.
fetch_line:
    ldy #PAGE_WIDTH - 1
    lda #' '
.blank:
    sta (page_line),y
    dey
    bpl .blank
    iny
    sty column
.next:
    lda all_fetched
    bne .done
    jsr CHRIN
    pha
    jsr READST
    sta all_fetched
    pla
    cmp #PET_RETURN
    beq .done
    ldy column
    cpy #PAGE_WIDTH
    bcs .next
    pha
    lsr
    lsr
    lsr
    lsr
    lsr
    tax
    pla
    and #$1F
    ora .screen_code_groups,x
    bmi .next
    sta (page_line),y
    inc column
    bne .next
.done:
    rts
; By the top three bits of a PETSCII code; $80 marks control codes.
.screen_code_groups:
    #d8 $80, $20, $00, $40, $80, $60, $40, $60

rewind_page:
    lda page
    asl
    asl
    adc #>PAGES
    sta page_line + 1
    lda #0
    sta page_line
    lda #PAGE_LINES
    sta lines_left
    rts

; Sets the zero flag after the last line.
next_page_line:
    lda page_line
    clc
    adc #PAGE_WIDTH
    sta page_line
    bcc .same_page
    inc page_line + 1
.same_page:
    dec lines_left
    rts

draw_page:
    jsr clear_screen
    jsr rewind_page
    ldx #PAGE_TOP
.line:
    ldy #PAGE_LEFT
    jsr locate
    jsr draw_page_line
    inx
    jsr next_page_line
    bne .line
    ; falls through

draw_page_margins:
    lda #<.keys
    ldy #>.keys
    jsr print
    ldx page
    inx
    cpx pages_fetched
    bcc .heading
    lda all_fetched
    beq .heading
    jsr print_on
.heading:
    lda #<.top
    ldy #>.top
    jsr print
    lda #TEXT_NAME
    jsr find_selected_text
    jsr print_on
    lda #SCREEN_COLUMNS - 7
    jsr pad_to
    lda #<.page
    ldy #>.page
    jsr print
    jmp put_page_number
.keys:
    #d AT, 23, 0, INK + FRAME_COLOUR, REPEAT, SCREEN_COLUMNS, BOX_ACROSS
    #d AT, 24, 1, INK + YELLOW, "SPACE", INK + GREY, " next page "
    #d INK + YELLOW, "B", INK + GREY, " back ", INK + YELLOW, "P", INK + GREY, " print "
    #d INK + YELLOW, "M", INK + GREY, " menu", END
    #d AT, 24, 7, "the end  ", END
.top:
    #d AT, 1, 0, INK + FRAME_COLOUR, REPEAT, SCREEN_COLUMNS, BOX_ACROSS
    #d AT, 0, PAGE_LEFT, INK + WHITE, END
.page:
    #d INK + GREY, "Page ", END

put_page_number:
    ldx #'0'
    lda page
    clc
    adc #1
.tens:
    cmp #10
    bcc .digits
    sbc #10
    inx
    bne .tens
.digits:
    pha
    txa
    cmp #'0'
    beq .units
    jsr put_screen_code
.units:
    pla
    ora #'0'
    jmp put_screen_code

; A line that starts at the margin and has no small letter is a heading. Preserves X.
draw_page_line:
    lda #LIGHT_GREY
    sta ink
    ldy #0
    lda (page_line),y
    cmp #' '
    beq .copy
.scan:
    lda (page_line),y
    cmp #' '
    bcc .copy
    iny
    cpy #PAGE_WIDTH
    bne .scan
    lda #YELLOW
    sta ink
.copy:
    ldy column
    dey
    #assert PAGE_LEFT == 1
    lda (page_line),y
    pha
    jsr put_screen_code
    pla
    cmp #BLOB
    bne .plain
    lda #LIGHT_GREEN
    sta (colour_row),y
.plain:
    cpy #PAGE_WIDTH
    bne .copy
    rts
