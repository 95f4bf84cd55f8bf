; BIG LIFE: Life on a plane of 65,536 by 65,536 cells, after Jeff Anderson's LIFE-21.
; Starting and ending.

PET_WHITE = $05
ATTACHED_FIELD_PAGE = (HEAP_END >> 8) - FIELD_PAGES

port_at_start:
    #d8 0
; BIG LIFE's while BASIC runs, and BASIC's while BIG LIFE does.
other_zero_page:
    #res EXCHANGED_END - FIRST_EXCHANGED
; From when the program halted: RUN carries on with what BASIC has not written over.
field_length:
    #d8 0
field_checksum:
    #word 0
history_checksum:
    #word 0

main:
    lda CPU_PORT
    sta port_at_start
    jsr use_kernal
    sta TURBO_ON
    ldx #0
.set_up_screen:
    lda .screen_setup,x
    jsr CHROUT
    inx
    cpx #.screen_setup_end - .screen_setup
    bcc .set_up_screen
    lda #DARK_GREY
    sta VIC_BORDER_COLOUR
    lda #BLACK
    sta VIC_BACKGROUND_COLOUR
    jsr exchange_zero_page
    jsr set_up_sprites
    sei
    jsr start_mouse
    jsr exchange_vectors
    lda field_page
    pha
    bne .again
    jsr take_attached_field
    jmp .taken
.again:
    jsr take_back_fields
.taken:
    jsr make_cell_tables
    lda field_page
    jsr survey_field
    jsr amend_change
    pla
    bne .placed
    jsr set_zoom
    jsr centre_on_pattern
.placed:
    jsr uncover_field
    jsr open_idle_menu
    jsr show_view
    jsr is_field_empty
    bne .menus
    jsr show_title
.menus:
    lda #1
    sta takes_any_rule
    sta is_running
    jmp run_menus
.screen_setup:
    #d8 PET_UPPER_CASE, PET_LOCK_CASE, PET_WHITE, PET_CLEAR
.screen_setup_end:

exchange_zero_page:
    ldx #FIRST_EXCHANGED
.byte:
    ldy 0,x
    lda other_zero_page - FIRST_EXCHANGED,x
    sta 0,x
    tya
    sta other_zero_page - FIRST_EXCHANGED,x
    inx
    cpx #BASIC_POINTERS
    bne .next
    ldx #BASIC_POINTERS_END
.next:
    cpx #EXCHANGED_END
    bcc .byte
    rts

; The field at the program's end may reach over the tables and into the heap, so it moves to the
; heap's end. BASIC's variables then start where it was.
take_attached_field:
    ldx #4
.pointer:
    lda #<(attached_field + 1)
    sta BASIC_VARIABLES,x
    lda #>(attached_field + 1)
    sta BASIC_VARIABLES + 1,x
    dex
    dex
    bpl .pointer
    lda #<attached_field
    sta read_at
    lda #>attached_field
    sta read_at + 1
    lda attached_field
    cmp #END_OF_FIELD
    lda #1
    bcs .copy
    lda #FIELD_PAGES
.copy:
    ldx #ATTACHED_FIELD_PAGE
    jsr copy_pages_at
    lda #ATTACHED_FIELD_PAGE
    sta field_page
    jmp forget_history

take_back_fields:
    jsr sum_field
    cmp field_checksum
    bne .field_is_spoilt
    cpx field_checksum + 1
    bne .field_is_spoilt
    jsr sum_history
    cmp history_checksum
    bne .history_is_spoilt
    cpx history_checksum + 1
    bne .history_is_spoilt
    rts
.field_is_spoilt:
    lda #END_OF_FIELD
    sta HEAP
    lda #>HEAP
    sta field_page
    jsr reset_generation
.history_is_spoilt:
    jmp forget_history

sum_history:
    lda kept_end
    sec
    sbc #>PAGES_OF
    tax
    lda #>PAGES_OF
    bne sum_pages                   ; always

sum_field:
    lda field_page
    ldx field_length
    ; falls through

; Returns in A and X a checksum of X pages from page A.
sum_pages:
    sta read_at + 1
    jsr use_all_ram
    lda #0
    sta read_at
    sta scratch
    tay
.byte:
    clc
    adc (read_at),y
    pha
    adc scratch
    sta scratch
    pla
    iny
    bne .byte
    inc read_at + 1
    dex
    bne .byte
    pha
    jsr use_kernal
    pla
    ldx scratch
    rts

stop_program:
    jsr tidy_up
    jmp halt

go_to_disk_menu:
    jsr tidy_up
    jmp leave_to_menu

tidy_up:
    jsr leave_submenu
    jsr cover_field
    lda #0
    sta is_running
    sta is_going
    sta RPTFLG
    ldx field_page
    lda PAGES_OF,x
    sta field_length
    jsr sum_field
    sta field_checksum
    stx field_checksum + 1
    jsr sum_history
    sta history_checksum
    stx history_checksum + 1
    jsr exchange_vectors
    jsr exchange_zero_page
    lda #PET_UNLOCK_CASE
    jsr CHROUT
    lda port_at_start
    sta CPU_PORT
    rts
