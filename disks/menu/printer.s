; Prints the selected title's article on device 4, a line at a time, straight from the disk.

PRINTER_DEVICE = 4
PRINTER_FILE = 4
SMALL_LETTERS = 7                   ; as a secondary address
PRINTED_FILE = 3                    ; the reader keeps its own file open
PRINTED_LINE = $0200                ; BASIC's input buffer
LONGEST_PRINTED_LINE = 80
NOTE_ROW = 22                       ; between the page and its keys

printed_length:
    #d8 0
drive_status:
    #d8 0

; Says how it went, under the page.
print_article:
    ldy #printing_note - notes
    jsr show_note
    jsr drive_number
    sta .drive
    lda #0
    jsr SETNAM
    lda #PRINTER_FILE
    ldx #PRINTER_DEVICE
    ldy #SMALL_LETTERS
    jsr SETLFS
    jsr OPEN
    lda #TEXT_ARTICLE
    jsr find_file_name
    jsr SETNAM
    lda #PRINTED_FILE
    ldx .drive
    tay
    jsr SETLFS
    jsr OPEN
    jsr print_lines
    jsr show_note
    jsr CLRCHN
    lda #PRINTER_FILE
    jsr CLOSE
    lda #PRINTED_FILE               ; last, so that FA is the drive's again
    jsr CLOSE
    lda #0
    sta STATUS                      ; or the reader would take it for that of its own file
    rts
.drive:
    #d8 0

; Returns Y = the note for the outcome.
print_lines:
    jsr read_printed_line
    ldy #unreadable_note - notes
    lda drive_status
    and #$FF - ST_END_OF_FILE
    bne .done
    jsr send_printed_line
    ldy #no_printer_note - notes
    lda STATUS
    bne .done
    ldy #printed_note - notes
    lda drive_status
    bne .done
    jsr get_key
    cmp #PET_STOP
    bne print_lines
    ldy #stopped_note - notes
.done:
    rts

read_printed_line:
    lda #0
    sta printed_length
    sta STATUS
    lda #ST_NO_DEVICE
    sta drive_status
    ldx #PRINTED_FILE
    jsr CHKIN
    bcs .done
.next:
    jsr CHRIN
    ldx printed_length
    sta PRINTED_LINE,x
    inc printed_length
    ldy STATUS
    sty drive_status
    bne .done
    cpx #LONGEST_PRINTED_LINE - 1
    bcs .done
    cmp #PET_RETURN
    bne .next
.done:
    jmp CLRCHN

; Leaves STATUS 0 if the printer has taken it. A drive answers for a missing printer until the
; first byte of the text.
send_printed_line:
    lda #0
    sta STATUS
    ldx #PRINTER_FILE
    jsr CHKOUT
    bcs .done
    ldy #0
.next:
    lda PRINTED_LINE,y
    jsr CHROUT
    iny
    cpy printed_length
    bcc .next
.done:
    jmp CLRCHN

; Takes Y = the note's place in `notes`.
show_note:
    tya
    ldx #NOTE_ROW
    ldy #PAGE_LEFT
    pha
    jsr locate
    pla
    clc
    adc #<notes
    ldy #>notes
    bcc .print
    iny
.print:
    jsr print
    lda #SCREEN_COLUMNS
    jmp pad_to

notes:
printing_note:
    #d INK + CYAN, "Printing. RUN/STOP gives up.", END
printed_note:
    #d INK + LIGHT_GREEN, "The article has been printed.", END
stopped_note:
    #d INK + LIGHT_RED, "Printing was stopped.", END
no_printer_note:
    #d INK + LIGHT_RED, "No printer answers as device 4.", END
unreadable_note:
    #d INK + LIGHT_RED, "The drive cannot read the article.", END
