; The editor's changes to cells, and to a selected area.

paint:                              ; $FF to make a cell alive, 0 to make it dead
    #d8 0
keeps_inside:                       ; bit 0: the cells that are written are those in the selection
    #d8 0
random:
    #d8 $B5, $3C, $69

; Failure sets carry.
toggle_at_cursor:
    jsr point_at_cursor
    jsr begin_reading_field
    jsr is_point_alive
    cmp #1
    lda #0
    sbc #0
    sta paint
    ldx #<paint_at_cursor
    ldy #>paint_at_cursor
    jmp change_field

; Does to the cell under the cursor what the last toggle did to its own. Failure sets carry.
continue_stroke:
    ldx #<paint_at_cursor
    ldy #>paint_at_cursor
    jsr rewrite_field
    bcs paint_point.done
    jmp amend_change

paint_at_cursor:
    jsr begin_reading_field
    jsr point_at_cursor
    jsr paint_point
    jmp copy_the_rest

paint_point:
    jsr copy_to_point
    lda paint
    eor gathered_bits
    and wanted_bit
    eor gathered_bits
    sta gathered_bits
.done:
    rts

clear_field:
    ldx #<paint_point.done
    ldy #>paint_point.done
    lda #1
    jsr try_writing
    bcs paint_point.done
    jmp accept_as_origin

begin_selection:
    jsr point_at_cursor
    ldy #anchor
    jsr keep_point
    lda #SELECTING_MENU
    jmp open_menu

; Sets the box to the selection.
box_selection:
    jsr empty_box
    ldx #anchor
    jsr point_at
    jsr widen_box
    jsr point_at_cursor
    jmp widen_box

erase_selection:
    ldx #<write_outside
    ldy #>write_outside
    bne change_selection            ; always

fill_selection:
    lda CIA1_TIMER_A                ; which depends on when the key was pressed
    ora #1
    sta random + 1
    ldx #<write_at_random
    ldy #>write_at_random
    ; falls through

change_selection:
    jsr change_field
    bcs paint_point.done
    jmp open_edit_menu

write_inside:
    lda #1
    skip2
write_outside:
    lda #0
    sta keeps_inside
    jsr box_selection
    jsr begin_walking_field
.cell:
    jsr read_cell
    bcs paint_point.done
    ldx #2
    jsr is_within_box
    bcc .sifted
    ldx #0
    jsr is_within_box
.sifted:
    lda keeps_inside
    adc #0
    lsr
    bcs .cell
    jsr add_point
    jmp .cell

; Half of the selection's cells come out alive.
write_at_random:
    jsr box_selection
    jsr begin_reading_field
    ldx #box_first
    jsr point_at
.cell:
    ldx #5
.stir:                              ; a shift register with the longest period
    lda random
    asl
    rol random + 1
    rol random + 2
    bcc .shifted
    eor #%10000111
.shifted:
    sta random
    dex
    bne .stir
    txa
    sbc #0
    sta paint
    jsr paint_point
    ldx #0
.axis:
    lda point,x
    cmp box_last,x
    lda point + 1,x
    sbc box_last + 1,x
    bcs .wrap
    inc point,x
    bne .cell
    inc point + 1,x
    bcc .cell                       ; always
.wrap:
    lda box_first
    sta point
    lda box_first + 1
    sta point + 1
    inx
    inx
    cpx #4
    bcc .axis
    jmp copy_the_rest

change_rule:
    jsr leave_submenu
    lda #<rule_text
    ldy #>rule_text
    jsr show_hint
    lda #<.prompt
    ldy #>.prompt
    ldx #LONGEST_ANSWER
    jsr ask_for_text
    bcs .failed
    jsr check_rle_rule
    bcs .failed
    jsr uncover_field
    jsr remember_state
    jsr note_change
    jsr use_pattern_rule
    lda #<rule_text
    ldy #>rule_text
    jmp make_remark
.failed:
    jmp show_failure
.prompt:
    #d "NEW RULE: ", 0

use_pattern_rule:
    ldx #0
.byte:
    lda pattern_rule,x
    sta rule,x
    inx
    cpx #4
    bcc .byte
    jmp prepare_rule
