; Where the window is on the plane, and its zoom. The window is measured in dots: a dot is a cell
; as far out as ZOOM_OF_PIXELS, and beyond that a pixel that stands for several.

FIELD_ROWS = 24
PLANE_MIDDLE = $8000
ZOOM_OF_BITMAP = 2                  ; 0 is a character to a cell, and each further zoom halves that
ZOOM_OF_PIXELS = 3
WIDEST_ZOOM = 12
PIXEL_ROWS = 190                    ; the last two lines of the bitmap are for leaving it

WINDOW_WIDTHS:
    #d8 40, 80, 160, <320
WINDOW_HEIGHTS:
    #d8 24, 48, PIXEL_ROWS / 2, PIXEL_ROWS

; In the low bytes: -1, 0 or 1.
direction:
    #word 0, 0
is_fitted:                          ; not 0: the window has not moved since it was fitted to the pattern
    #d8 0

; Sets the zoom A. The window has to be placed afterwards.
set_zoom:
    sta zoom
    ldy #0
    sec
    sbc #ZOOM_OF_PIXELS
    bcc .near
    iny
    skip2
.near:
    lda #0
    sta dot_shift
    sty window_size + 1
    jsr zoom_of_dots
    lda WINDOW_WIDTHS,y
    sta window_size
    lda WINDOW_HEIGHTS,y
    sta window_size + 2
    rts

; Returns in Y how often a character is halved to make a dot.
zoom_of_dots:
    ldy zoom
    cpy #ZOOM_OF_PIXELS
    bcc .done
    ldy #ZOOM_OF_PIXELS
.done:
    rts

; Takes `point` along axis X, and returns it in dots: the low byte in A and the high one in `scratch`.
point_in_dots:
    lda point + 1,x
    sta scratch
    lda point,x
    ; falls through

cells_to_dots:
    ldy dot_shift
    beq .done
.halve:
    lsr scratch
    ror
    dey
    bne .halve
.done:
    rts

; Sets `dots` to where `point` is in the window, or carry if it is outside.
find_in_window:
    ldx #2
    jsr find_along_axis
    bcs find_along_axis.done
    ldx #0
    ; falls through

; The same along axis X.
find_along_axis:
    jsr point_in_dots
    sec
    sbc window,x
    sta dots,x
    tay
    lda scratch
    sbc window + 1,x
    sta dots + 1,x
    tya
    cmp window_size,x
    lda dots + 1,x
    sbc window_size + 1,x
.done:
    rts

set_dots_to_middle:
    ldx #2
.axis:
    lda window_size + 1,x
    lsr
    sta dots + 1,x
    lda window_size,x
    ror
    sta dots,x
    dex
    dex
    bpl .axis
    rts

point_at_window_middle:
    jsr set_dots_to_middle
    ; falls through

; Sets `point` to the cell at `dots` in the window, or to the nearest if the plane ends before it.
point_at_dots:
    ldx #2
.axis:
    lda dots,x
    clc
    adc window,x
    sta point,x
    lda dots + 1,x
    adc window + 1,x
    ldy dot_shift
    beq .found
    cmp #$80
    bcs .before
.double:
    asl point,x
    rol
    bcs .after
    dey
    bne .double
    beq .found                      ; always
.before:
    lda #0
    skip2
.after:
    lda #$FF
    sta point,x
.found:
    sta point + 1,x
    dex
    dex
    bpl .axis
    rts

centre_on_view_middle:
    ldx #view_middle
    jsr point_at
    ; falls through

centre_on_point:
    ldy #view_middle
    jsr keep_point
    jsr set_dots_to_middle
    ; falls through

; Moves the window so that `point` is at `dots` in it, or as near as the plane's edges allow. A plane
; that is smaller than the window goes in its middle.
place_window:
    ldx #2
    stx is_stale
    lda #0
    sta is_fitted
.axis:
    jsr point_in_dots
    sec
    sbc dots,x
    sta window,x
    lda scratch
    sbc dots + 1,x
    bcs .after_start
    lda #0
    sta window,x
.after_start:
    sta window + 1,x
    lda #$FF
    sta scratch
    jsr cells_to_dots
    sec
    sbc window_size,x
    tay
    lda scratch
    sbc window_size + 1,x
    sta scratch                     ; with Y, one less than the furthest that the window can go
    bcc .whole_plane
    tya
    cmp window,x
    lda scratch
    sbc window + 1,x
    bcs .next
    bcc .limit                      ; always
.whole_plane:
    sec
    ror scratch
    tya
    ror
    tay
.limit:
    iny
    sty window,x
    bne .limited
    inc scratch
.limited:
    lda scratch
    sta window + 1,x
.next:
    dex
    dex
    bpl .axis
    rts

; Moves `point` in `direction` by 2 to the power of Y, stopping at the plane's edge.
move_point:
    lda #0
    sta distance + 1
    sec
.double:
    rol
    rol distance + 1
    dey
    bpl .double
    sta distance
    ldx #2
.axis:
    lda direction,x
    beq .next
    asl
    lda point,x
    bcs .back
    adc distance
    sta point,x
    lda point + 1,x
    adc distance + 1
    bcc .moved
    lda #$FF
    bcs .edge                       ; always
.back:
    sbc distance
    sta point,x
    lda point + 1,x
    sbc distance + 1
    bcs .moved
    lda #0
.edge:
    sta point,x
.moved:
    sta point + 1,x
.next:
    dex
    dex
    bpl .axis
    rts

; By four characters.
pan:
    jsr point_at_window_middle
    ldy zoom
    iny
    iny
    jsr move_point
    jmp centre_on_point

; Moves the cursor one dot in `direction`, and pans along each axis on which it leaves the window.
move_cursor:
    jsr point_at_cursor
    ldy dot_shift
    jsr move_point
    jsr put_cursor_at_point
    ldx #2
.axis:
    jsr find_along_axis
    bcs .next
    lda #0
    sta direction,x
.next:
    dex
    dex
    bpl .axis
    lda direction
    ora direction + 2
    bne pan
    rts

; Brings the cursor to the middle of the window if it has been left behind.
fetch_cursor:
    jsr point_at_cursor
    jsr find_in_window
    bcs .fetch
    rts
.fetch:
    jsr point_at_window_middle
    jmp put_cursor_at_point
