; Choosing what the window shows: zooming, fitting, centring and following.

FOLLOWING_INTERVAL = 4              ; generations

is_following:                       ; bit 7
    #d8 0

; Between a character to a cell and a quarter of one.
switch_zoom:
    lda zoom
    beq zoom_out
    lda #0
    beq zoom_to                     ; always

zoom_in:
    lda #-1
    skip2
zoom_out:
    lda #1
    jsr step_zoom
    ; falls through

; Zooms to A, about the cursor when editing.
zoom_to:
    jsr set_zoom
    jsr is_editing
    bcs .about_cursor
    jmp centre_on_view_middle
.about_cursor:
    jsr point_at_cursor
    jmp centre_on_point

; Returns in A the zoom that is the signed A further out, as far as there is one.
step_zoom:
    clc
    adc zoom
    bpl .not_too_near
    lda #0
.not_too_near:
    cmp #WIDEST_ZOOM
    bcc .done
    lda #WIDEST_ZOOM
.done:
    rts

; Chooses the nearest zoom that shows every live cell.
fit_pattern:
    jsr measure_field
    bcc centre_on_pattern
    ; falls through

fit_box:
    lda #0
.try:
    jsr set_zoom
    jsr point_at_box_middle
    jsr centre_on_point
    jsr find_box_in_window
    lda #1
    sta is_fitted
    bcc find_box_in_window.done
    jsr step_zoom
    bne .try                        ; always

; Sets carry if a part of the box is outside.
find_box_in_window:
    ldx #box_first
    jsr point_at
    jsr find_in_window
    bcs .done
    ldx #box_last
    jsr point_at
    jmp find_in_window
.done:
    rts

; For a pattern that has just come. Far out a small one would be a speck, so the zoom is chosen anew.
show_new_pattern:
    lda zoom
    cmp #ZOOM_OF_BITMAP
    bcc centre_on_pattern
    jsr fit_pattern
    jsr point_at_window_middle
    jmp put_cursor_at_point

keep_pattern_in_sight:
    jsr measure_window
    bcs find_box_in_window.done
    jsr is_field_empty
    beq find_box_in_window.done
    ; falls through

; Centres on the box round the live cells or, if the window there is empty, on the median cell.
centre_on_pattern:
    jsr measure_field
    jsr point_at_box_middle
    jsr .look
    jsr measure_window
    bcs find_box_in_window.done
    jsr is_field_empty
    beq find_box_in_window.done
    jsr begin_walking_field
    lda population + 1
    lsr
    sta distance + 1
    lda population
    ror
    sta distance
.pass:
    jsr read_cell
    lda distance
    bne .count_down
    dec distance + 1
    bmi .look
.count_down:
    dec distance
    jmp .pass
.look:
    jsr put_cursor_at_point
    jmp centre_on_point

switch_following:
    lda is_following
    eor #$80
    sta is_following
    bmi .on
    lda #<.off_text
    ldy #>.off_text
    jmp make_remark
.on:
    lda #<.on_text
    ldy #>.on_text
    jmp make_remark
.off_text:
    #d "NOT "
.on_text:
    #d "FOLLOWING", 0

; After each generation. A window that was fitted stays so. Any other goes after the cells that are
; in it, when their middle is a quarter of its size from its own.
follow_pattern:
    bit is_following
    bpl .done
    dec .countdown
    bpl .done
    lda #FOLLOWING_INTERVAL - 1
    sta .countdown
    jsr is_field_empty
    beq .done
    lda is_fitted
    beq .in_window
    jsr measure_field
    jsr find_box_in_window
    bcc .done
    jmp fit_box
.in_window:
    jsr measure_window
    bcs .seen
    jmp centre_on_pattern
.seen:
    jsr point_at_box_middle
    jsr find_in_window
    jsr zoom_of_dots
    ldx #2
.axis:
    lda dots + 1,x
    lsr
    lda dots,x
    ror
    sec
    sbc .eighths,y                  ; in halves, so that it is a byte
    bcc .centre
    sbc .eighths,y
    bcc .near
    cmp .eighths,y
    bcs .centre
.near:
    iny
    iny
    iny
    iny
    dex
    dex
    bpl .axis
.done:
    rts
.centre:
    jmp centre_on_point
.eighths:                           ; of the height at each zoom, and then of the width
    #d8 3, 6, 12, 24, 5, 10, 20, 40
.countdown:
    #d8 0
