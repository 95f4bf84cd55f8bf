; Points on the plane, and the box from box_first to box_last.

only_in_window:                     ; bit 7
    #d8 0

put_cursor_at_point:
    ldy #cursor
    ; falls through

; Copies `point` to the point at Y.
keep_point:
    ldx #point
    bne copy_point                  ; always

point_at_cursor:
    ldx #cursor
    ; falls through

; Sets `point` to the point at X.
point_at:
    ldy #point
    ; falls through

; From X to Y.
copy_point:
    lda 0,x
    sta 0,y
    lda 1,x
    sta 1,y
    lda 2,x
    sta 2,y
    lda 3,x
    sta 3,y
    rts

; Takes `point` from `offset`.
subtract_point_from_offset:
    ldx #2
.axis:
    lda offset,x
    sec
    sbc point,x
    sta offset,x
    lda offset + 1,x
    sbc point + 1,x
    sta offset + 1,x
    dex
    dex
    bpl .axis
    rts

; Adds `offset` to `point`. Returns the carries in A: that of y in bit 1, and that of x in bit 0.
add_offset:
    lda #0
    sta scratch
    ldx #2
.axis:
    lda point,x
    clc
    adc offset,x
    sta point,x
    lda point + 1,x
    adc offset + 1,x
    sta point + 1,x
    rol scratch
    dex
    dex
    bpl .axis
    lda scratch
    rts

; An empty box has the plane's corners the wrong way round.
empty_box:
    ldx #3
.byte:
    lda #$FF
    sta box_first,x
    lda #0
    sta box_last,x
    dex
    bpl .byte
    rts

; Returns carry clear if the box is empty.
has_box_a_cell:
    lda box_last + 1
    cmp box_first + 1
    rts

; Makes the box hold `point`.
widen_box:
    ldx #2
.axis:
    jsr is_from_box_first
    bcs .not_before
    lda point,x
    sta box_first,x
    lda point + 1,x
    sta box_first + 1,x
.not_before:
    jsr is_up_to_box_last
    bcs .not_after
    lda point,x
    sta box_last,x
    lda point + 1,x
    sta box_last + 1,x
.not_after:
    dex
    dex
    bpl .axis
    rts

; Each of these sets carry if `point` is so, along axis X.
is_from_box_first:
    lda point,x
    cmp box_first,x
    lda point + 1,x
    sbc box_first + 1,x
    rts

is_within_box:
    jsr is_from_box_first
    bcc is_up_to_box_last.done
    ; falls through

is_up_to_box_last:
    lda box_last,x
    cmp point,x
    lda box_last + 1,x
    sbc point + 1,x
.done:
    rts

point_at_box_middle:
    ldx #2
.axis:
    lda box_first,x
    sec
    adc box_last,x
    sta point,x
    lda box_first + 1,x
    adc box_last + 1,x
    ror
    sta point + 1,x
    ror point,x
    dex
    dex
    bpl .axis
    rts

; Finds the smallest box round the live cells that are in the window. Returns as has_box_a_cell.
measure_window:
    lda field_page
    sec
    bcs measure                     ; always

; The same for all the live cells.
measure_field:
    lda field_page
    ; falls through

; The same for the field at page A.
measure_page:
    clc
measure:
    ror only_in_window
    jsr begin_walking
    jsr empty_box
.cell:
    jsr read_cell
    bcs .done
    lda #0                          ; of a byte's other cells only the last matters
    sec
    sbc walk_bits
    and walk_bits
    sta walk_bits
    bit only_in_window
    bpl .widen
    jsr find_in_window
    bcs .cell
.widen:
    jsr widen_box
    jmp .cell
.done:
    jmp has_box_a_cell
