; Changing the field, and going back. The undo list holds the states before the last changes, the
; newest first. All the generations between two changes count as one more.

has_run:                            ; not 0: generations have been made since the last change
    #d8 0

; Makes the field anew with the routine at X (low) and Y (high). Failure sets carry and says why.
change_field:
    jsr rewrite_field
    bcs note_change.done
    ; falls through

; Puts the field that has just been written to use. Clears carry.
accept_change:
    jsr remember_state
    ; falls through

; The same as a part of the change before it.
amend_change:
    jsr use_new_field
    ; falls through

; Clears carry.
note_change:
    lda #0
    sta has_run
    sta verdict
    sta verdict_since
    sta reference_page
    clc
.done:
    rts

; Writes a field of about the present one's size. Takes and returns as change_field.
rewrite_field:
    stx scratch
    ldx field_page
    lda PAGES_OF,x
    ldx scratch
    ; falls through

; As write_field, but failure says why.
try_writing:
    jsr write_field
    bcc note_change.done
    ; falls through

; Sets carry.
remark_on_fault:
    ldx fault
    cpx #FAULT_EDGE
    beq .edge
.memory:
    lda #<.memory_text
    ldy #>.memory_text
    sec
    jmp make_remark
.edge:
    lda #<.edge_text
    ldy #>.edge_text
    jmp make_remark
.memory_text:
    #d PEN_INK, LIGHT_RED, "OUT OF MEMORY", 0
.edge_text:
    #d PEN_INK, LIGHT_RED, "EDGE OF THE PLANE", 0

remember_state:
    ldx #STATE_SIZE - 1
.copy:
    lda state,x
    sta UNDO_LIST,x
    dex
    bpl .copy
    ldx #UNDO_SIZE
.shift:
    lda UNDO_LIST - 1,x
    sta NEWEST_UNDO - 1,x
    dex
    bne .shift
    jmp keep_field

undo:
    lda menu
    cmp #SELECTING_MENU
    bcc undo_change
    jmp open_edit_menu

undo_change:
    lda NEWEST_UNDO
    beq .nothing
    ldx #0
.shift:
    lda NEWEST_UNDO,x
    sta UNDO_LIST,x
    lda #0
    sta NEWEST_UNDO,x
    inx
    cpx #UNDO_SIZE
    bcc .shift
    inc is_moving
    ldx #STATE_SIZE - 1
.copy:
    lda UNDO_LIST,x
    sta state,x
    dex
    bpl .copy
    dec is_moving
    jsr prepare_rule
    lda field_page
    bne return_to_field             ; always
.nothing:
    lda #<.nothing_text
    ldy #>.nothing_text
    jmp make_remark
.nothing_text:
    #d "NOTHING TO UNDO", 0

; Goes back to generation 0, or sets carry and says why not.
return_to_origin:
    jsr is_generation_zero
    beq return_to_field.done
    lda origin_page
    beq .forgotten
    jsr remember_state
    jsr reset_generation
    lda origin_page
    bne return_to_field             ; always
.forgotten:
    lda #<.forgotten_text
    ldy #>.forgotten_text
    sec
    jmp make_remark
.forgotten_text:
    #d PEN_INK, LIGHT_RED, "GEN 0 DID NOT FIT", 0

; Makes the kept field at page A the present one. Clears carry.
return_to_field:
    jsr survey_field
    jsr amend_change
    jsr keep_pattern_in_sight
.done:
    clc
    rts

; Returns Z set if it is.
is_generation_zero:
    ldx #GENERATION_DIGITS
    lda #"0"
.digit:
    cmp generation - 1,x
    bne .done
    dex
    bne .digit
.done:
    rts

; Makes the field that has just been written generation 0.
accept_as_origin:
    jsr accept_change
    sta origin_page
    jmp reset_generation
