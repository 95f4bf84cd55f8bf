; Fetching a pattern from the disk. Until it has been read whole, the old field is kept.

fetching_text:
    #d "FETCHING ", 0
too_many_text:
    #d "IT HAS TOO MANY CELLS FOR THE MEMORY", 0

fetch_pattern:
    jsr read_chosen_pattern
    bcs show_failure.done
    ; falls through

; Starts afresh with the field that has just been written, and pattern_rule.
accept_pattern:
    jsr accept_as_origin
    jsr use_pattern_rule
    jsr show_new_pattern
    jmp open_idle_menu

; Lets the user choose a file, and writes its field. Failure sets carry and says why.
read_chosen_pattern:
    jsr cover_field
    jsr clear_hint
    lda #>PATTERN_NAMES
    jsr clear_heap_from
    jsr pick_pattern
    bcs show_failure
    lda #<fetching_text
    ldy #>fetching_text
    jsr announce_name
    ldx #<.write
    ldy #>.write
    lda #1
    jsr write_field
    jsr close_drive
    bcs .failed
    jmp uncover_field
.write:
    jsr close_drive                 ; after an attempt that ran out of room
    jsr read_pattern
    bcc show_failure.done
    lda #FAULT_FILE
    jmp abandon_field
.failed:
    lda fault
    cmp #FAULT_FILE
    beq show_failure
    lda #<too_many_text
    ldy #>too_many_text
    jsr fail_with
    ; falls through

; Shows `message`, if there is one, over the field until the next key. Sets carry.
show_failure:
    jsr uncover_field
    lda message
    beq .shown
    jsr show_view
    jsr cover_field
    jsr show_message
.shown:
    sec
.done:
    rts

; For read_pattern. The pattern goes in the middle of the plane, by the size that its header gives.
place_cell:
    ldx #0
    ldy #0
    jsr .axis
    bcs .off_the_plane
    ldx #2
    ldy #cell_y - cell_x
    jsr .axis
    bcs .off_the_plane
    jsr add_point
    clc
    rts
.off_the_plane:
    lda #<too_wide_text
    ldy #>too_wide_text
    jmp fail_with
.axis:                              ; (65535 - size) / 2 + the cell's place
    lda pattern_width + 1,x
    eor #$FF
    lsr
    pha
    lda pattern_width,x
    eor #$FF
    ror
    clc
    adc cell_x,y
    sta point,x
    pla
    adc cell_x + 1,y
    sta point + 1,x
    rts
