; Tells whether all that still moves is ships that will never meet anything.
;
; The reference's cells are sorted into groups by speed: a cell is in the first group whose speed
; has taken it to a live cell. No cell may be left over, and each two groups must be well apart along
; an axis on which they are parting.

; A group is its box, and then its speed as a point.
GROUP_SIZE = 12
GROUP_COUNT = 9
GROUP_SPEED = 8
SAFE_DISTANCE = 12

; Cells in four generations, and 2 more: at rest, as gliders, and as the ships of half of light's speed.
SPEEDS_X:
    #d8 2, 1, 3, 1, 3, 0, 4, 2, 2
SPEEDS_Y:
    #d8 2, 1, 1, 3, 3, 2, 2, 0, 4

; Sets carry if so. The reference is used up.
has_only_ships_left:
    ldx #0
    ldy #0
.group:
    stx .number
    sty .first
    lda SPEEDS_Y,x
    sta GROUPS + GROUP_SPEED + 2,y
    pha
    lda SPEEDS_X,x
    sta GROUPS + GROUP_SPEED,y
    ldx #0
    jsr set_flight_offset
    pla
    ldx #2
    jsr set_flight_offset
    jsr take_group
    ldy .first
    ldx #0
.box:
    lda box_first,x
    sta GROUPS,y
    iny
    inx
    cpx #GROUP_SPEED
    bcc .box
    tya
    adc #GROUP_SIZE - GROUP_SPEED - 1   ; and the carry
    tay
    ldx .number
    inx
    cpx #GROUP_COUNT
    bcc .group
    lda reference_page
    jsr begin_walking
    jsr read_cell
    bcc .done
    lda populations + 2
    eor population
    clc
    bne .done
    lda #(GROUP_COUNT - 1) * GROUP_SIZE
.one:
    sta .first
.other:
    sec
    sbc #GROUP_SIZE
    sta .second
    tay
    ldx .first
    jsr are_parting
    bcs .parting
    ldx .second
    ldy .first
    jsr are_parting
    bcc .done
.parting:
    lda .second
    bne .other
    lda .first
    sbc #GROUP_SIZE                 ; carry is set
    bne .one
.done:
    rts
.number:
    #d8 0
.first:
    #d8 0
.second:
    #d8 0

; Sets axis X of `offset` to the way that the speed A has gone in the flight.
set_flight_offset:
    tay
    lda flight + 1
    lsr
    sta distance + 1
    lda flight
    ror
    sta distance
    lda #0
    sec
    sbc distance
    sta offset,x
    lda #0
    sbc distance + 1
    sta offset + 1,x
    lsr distance + 1
    ror distance
.quarter:
    dey
    bmi has_only_ships_left.done
    lda offset,x
    clc
    adc distance
    sta offset,x
    lda offset + 1,x
    adc distance + 1
    sta offset + 1,x
    jmp .quarter

; Takes out of the reference the cells that `offset` brings to live ones, and boxes those.
take_group:
    jsr empty_box
    jsr begin_reading_field
    lda reference_page
    jsr begin_walking
.cell:
    jsr read_cell
    bcs are_parting.done
    jsr add_offset
    jsr is_point_alive
    beq .cell
    jsr widen_box
    lda walk_at                     ; the cell's byte is the one before
    sta record_at
    ldx walk_at + 1
    dex
    stx record_at + 1
    ldy #$FF
    jsr use_all_ram
    lda (record_at),y
    eor walked_bit
    sta (record_at),y
    jsr use_kernal
    bne .cell                       ; always

; Sets carry if group Y is ahead of group X, and the faster, along either axis. An empty group is both
; ahead of any other and behind it.
are_parting:
    jsr .axis
    bcs .done
    inx
    inx
    iny
    iny
.axis:
    lda GROUPS + GROUP_SPEED,y
    clc
    sbc GROUPS + GROUP_SPEED,x
    bcc .done
    lda GROUPS,y
    sbc GROUPS + box_last - box_first,x
    sta scratch
    lda GROUPS + 1,y
    sbc GROUPS + box_last - box_first + 1,x
    bcc .done
    bne .done
    lda scratch
    cmp #SAFE_DISTANCE
.done:
    rts
