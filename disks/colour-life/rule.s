; COLOUR LIFE: Conway's rule, on eight cells at a time, with the gates of an adder circuit.
;
; Each cell and its two sideways neighbours add up to a bit of ones and a bit of twos. Three rows
; of each are then counted, as "their number is odd" and "they are mixed, not all alike":
;
;   count    0  1  2  3
;   odd      0  1  0  1
;   mixed    0  1  1  0
;
; A cell lives if the nine add up to 3, or to 4 with the cell itself among them. That is so when
;   - the ones are odd or the cell lives, and
;   - the twos are odd just if the ones are mixed, and
;   - the twos are mixed just if the ones are not 3.

pair_differs = sums                 ; a cell and its left neighbour
last_ones = sums + 1                ; of the row that was added last,
last_twos = sums + 2
ones_changed = sums + 3             ; and where that differs from the row before it
twos_changed = sums + 4
ones_mixed = sums + 5
three_ones = sums + 6
may_live = sums + 7

; Clears `cells` and all that lies around them.
clear_cells:
    lda #0
    tax
.byte:
    sta cells & $FF00,x
    sta old_cells & $FF00,x
    inx
    bne .byte
    rts

; Turns `cells` into the next generation. It goes up each strip from the right one, and adds the
; row above the byte that it changes.
breed:
    lda #0
    sta last_ones
    sta last_twos
    sta ones_changed
    sta twos_changed
    ldx #FIELD_BYTES
.row:
    lda cells - 1 - STRIP,x
    lsr
    lda cells - 1,x
    sta old_cells - 1,x
    ror
    eor cells - 1,x
    sta pair_differs
    lda old_cells - 1 + STRIP,x
    asl
    lda cells - 1,x
    rol
    eor pair_differs

    tay                             ; the row's ones
    eor last_ones
    sty last_ones
    tay
    ora ones_changed
    sta ones_mixed
    ora last_ones
    eor ones_mixed
    sta three_ones
    lda last_ones
    eor ones_changed
    sty ones_changed
    ora cells,x
    sta may_live

    lda last_ones
    eor cells - 1,x
    ora pair_differs
    eor last_ones
    tay                             ; the row's twos
    eor last_twos
    sty last_twos
    tay
    ora twos_changed
    eor three_ones
    and may_live
    sta may_live
    lda last_twos
    eor twos_changed
    sty twos_changed
    eor ones_mixed
    eor #$FF
    and may_live
    sta cells,x
    dex
    bpl .row
    ; falls through

; Nothing lives between the strips.
clear_partitions:
    lda #0
    sta cells + STRIP - 1
    sta cells + 2 * STRIP - 1
    sta cells + 3 * STRIP - 1
    sta cells + 4 * STRIP - 1
    sta cells + 5 * STRIP - 1
    rts
