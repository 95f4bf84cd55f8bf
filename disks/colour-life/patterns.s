; COLOUR LIFE: picking a pattern from the disk, turning it, and placing it on the field.

; The picked pattern lies in HELD_CELLS as it was read. These say how it is shown: its size is that
; after turning, and the flags have bit 7 set if they hold.
held_size:
    #res 2                          ; width, height
is_mirrored:
    #res 2                          ; left to right, top to bottom
is_transposed:
    #d8 0
was_cut:
    #d8 0
held_state_end:

corner:
    #res 2                          ; the column and the row of its top left cell
is_just_placed:
    #d8 0                           ; 1 while the saved field is this one without it
field_size:
    #d8 FIELD_COLUMNS, FIELD_ROWS

; Takes up the pattern that has just been placed, or else asks for one.
hold_pattern:
    lsr is_just_placed
    bcs .take_up
    jsr fetch_pattern
    bcc .take_up
    jmp report
.take_up:
    lda corner
    sta cursor_x
    lda corner + 1
    sta cursor_y
    lda #<.keys
    ldy #>.keys
    jsr show_keys
.show:
    ldx #1
.axis:
    jsr fit_at_cursor
    sta cursor_x,x
    dex
    bpl .axis
    jsr restore_field
    sec
    jsr draw_held_pattern
    jsr await_key
    beq .cancel
    jsr move_cursor
    cmp #PET_RETURN
    beq .place
    cmp #'*'
    beq .place
    cmp #'F'
    beq .flip
    cmp #'T'
    bne .show
    ldx held_size                   ; a quarter turn clockwise: transposed, and then flipped
    ldy held_size + 1
    sty held_size
    stx held_size + 1
    ldx is_mirrored
    ldy is_mirrored + 1
    sty is_mirrored
    stx is_mirrored + 1
    lda is_transposed
    eor #$FF
    sta is_transposed
.flip:
    lda is_mirrored
    eor #$FF
    sta is_mirrored
    jmp .show
.cancel:
    jsr restore_field
    jmp resume_editing
.keys:
    #d "[T]URN [F]LIP [RETURN] [_]", 0
.place:
    jsr restore_field
    jmp put_down

place_pattern:
    jsr fetch_pattern
    bcs placing_failed
    ; falls through

put_down:
    clc
    jsr draw_held_pattern
    lda #BLIP_TOP
    jsr blip
    lda held_size + 1
    cmp #FIELD_ROWS + 1
    bcs .cut
    lda was_cut
    bne .cut
    lda #1
    sta is_just_placed
    jmp resume_editing
.cut:
    lda #<cut_text
    ldy #>cut_text
    jsr fail_with
    ; falls through

placing_failed:
    jmp report

cut_text:
    #d "ONLY PART OF IT FITS THE FIELD", 0

; Lets the user pick a pattern, reads it and chooses its corner. Failure sets carry and `message`.
fetch_pattern:
    jsr save_field
    jsr pick_pattern
    php
    jsr restore_field
    plp
    bcs .done
    lda #0
    ldx #held_state_end - held_size
.state:
    sta held_size - 1,x
    dex
    bne .state
.cells:
    sta HELD_CELLS,x
    sta HELD_CELLS + $100,x
    sta HELD_CELLS + $200,x
    sta HELD_CELLS + $300,x
    inx
    bne .cells
    jsr read_pattern
    bcs .done
    ldx #1
.axis:
    jsr choose_corner
    dex
    bpl .axis
    clc
.done:
    rts

; The dead edge would wreck most patterns in the corner where the cursor starts, so from there one
; goes to the middle. Takes X = the axis, and preserves it.
choose_corner:
    lda cursor_x
    ora cursor_y
    bne fit_at_cursor
    lda field_size,x
    sec
    sbc held_size,x
    lsr
    sta corner,x
    rts

; Puts the corner at the cursor, or as near to it as lets the whole pattern fit.
; Takes X = the axis, and preserves it. Returns A = the corner's place.
fit_at_cursor:
    lda field_size,x
    sec
    sbc held_size,x
    bcs .fits
    lda #0
.fits:
    cmp cursor_x,x
    bcc .done
    lda cursor_x,x
.done:
    sta corner,x
    rts

; The pattern reader calls this for each live cell.
place_cell:
    lda pattern_width + 1
    ora pattern_height + 1
    bne .too_large
    lda #FIELD_COLUMNS
    cmp pattern_width
    bcc .too_large
    lda #FIELD_ROWS
    cmp pattern_height
    bcc .too_large
    lda cell_x + 1
    ora cell_x + 2
    ora cell_y + 1
    ora cell_y + 2
    bne .cut
    ldy cell_x
    cpy #FIELD_COLUMNS
    bcs .cut
    lda cell_y
    cmp #FIELD_ROWS
    bcs .cut
    ldx #>HELD_CELLS
    jsr point_at_row_of_copy
    lda #1
    sta (source_at),y
    cpy held_size
    bcc .within
    iny
    sty held_size
.within:
    ldy cell_y
    iny
    sty held_size + 1
    clc
    rts
.cut:
    lda #1                          ; it has no header, or outgrows it
    sta was_cut
    clc
    rts
.too_large:
    lda #<.too_large_text
    ldy #>.too_large_text
    jmp fail_with
.too_large_text:
    #d "IT IS LARGER THAN 40 BY 24 CELLS", 0

; Draws the rows of it that the field has room for, in reading order; with carry set, in white.
draw_held_pattern:
    ror .is_white
    lda #0
    sta .place + 1
.row:
    lda #0
    sta .place
.cell:
    lda .place
    cmp held_size
    bcs .next_row
    jsr .look_up
    beq .next_cell
    lda corner
    clc
    adc .place
    tay
    lda corner + 1
    adc .place + 1
    jsr point_at_row
    bit .is_white
    bmi .white
    jsr put_blob
    jmp .next_cell
.white:
    lda #BLOB
    sta (screen_row),y
    lda #WHITE
    sta (colour_row),y
.next_cell:
    inc .place
    bne .cell                       ; always
.next_row:
    inc .place + 1
    lda .place + 1
    cmp #FIELD_ROWS
    bcs .done
    cmp held_size + 1
    bcc .row
.done:
    rts
.look_up:                           ; sets Z if the cell at .place is dead
    ldx #0
    jsr .mirror
    tay
    inx
    jsr .mirror
    bit is_transposed
    bpl .read
    sty scratch
    tay
    lda scratch
.read:
    ldx #>HELD_CELLS
    jsr point_at_row_of_copy
    lda (source_at),y
    rts
.mirror:
    lda is_mirrored,x
    asl
    lda .place,x
    bcc .mirrored
    eor #$FF
    clc
    adc held_size,x
.mirrored:
    rts
.place:
    #res 2
.is_white:
    #d8 0
