; The tables and the code that generation.s needs for the present rule.

OPCODE_LDA = $A5                    ; these take an address in the zero page
OPCODE_AND = $25
OPCODE_ORA = $05
OPCODE_STA = $85
OPCODE_RTS = $60
MOST_COUNTED = 9                    ; a count includes the cell itself

; The rule that the tables are for. No rule has $FF here.
prepared_rule:
    #d8 0, 0, 0, $FF
rule_text:
    #d "RULE "
rule_name:                          ; such as B36/S23
    #res 21
; By count: bit 0 if a dead cell comes alive, and bit 1 if a live one stays so.
fates:
    #res MOST_COUNTED + 1

; Fills the tables that are the same for every rule.
make_cell_tables:
    ldx #0
.byte:
    stx middle
    txa
    lsr
    sta above
    txa
    asl
    eor above
    sta scratch
    eor middle
    sta SUM_LOW,x
    txa
    eor above
    and scratch
    eor above
    sta SUM_HIGH,x
    lda #0
    ldy above
    beq .count
    lda BITS_SET,y
.count:
    lsr middle
    adc #0
    sta BITS_SET,x
    inx
    bne .byte
    dex
    stx prepared_rule + 3
    ; falls through

; Brings everything here up to date with `rule`.
prepare_rule:
    ldx #3
    ldy #0
.compare:
    lda rule,x
    cmp prepared_rule,x
    beq .same
    sta prepared_rule,x
    iny
.same:
    dex
    bpl .compare
    tya
    bne .prepare
    rts
.prepare:
    ldy #conways_rule - pattern_rule
    jsr compare_with_rule
    ror is_conway
    jsr list_fates
    jsr make_rule_code
    ldx #2
.births:
    lda fates + 1,x
    and #1
    eor #$FF
    clc
    adc #1
    sta births_by_one,x
    dex
    bpl .births
    inx
.byte:
    ldy #0
    sty middle
    sty twos
    stx ones
    jsr apply_any_rule
    sta BORN_BESIDE,x
    jsr find_seam_changes
    ldx ones
    sta SEAM_CHANGES,x
    inx
    bne .byte
    rts

; Sets carry if `rule` is the same as the one at pattern_rule + Y.
compare_with_rule:
    ldx #0
.byte:
    lda rule,x
    eor pattern_rule,y
    clc
    bne .done
    iny
    inx
    cpx #4
    bcc .byte
.done:
    rts

; Fills `fates`, and spells rule_name on the way.
list_fates:
    ldx #MOST_COUNTED
    lda #0
.clear:
    sta fates,x
    dex
    bpl .clear
    tay
    lda #"B"
    jsr .half
    lda #"/"
    jsr .spell
    inx                             ; a live cell counts itself
    lda #"S"
    jsr .half
    lda #0
    beq .spell                      ; always
.half:                              ; X is -1 for the births and 0 for the survivals
    jsr .spell
    inx
    stx middle
    txa
    asl
    tax
    lda rule,x
    sta distance
    lda rule + 1,x
    sta distance + 1
    ldx middle
.count:
    lsr distance + 1
    ror distance
    bcc .next
    lda fates,x
    adc middle                      ; and the carry
    sta fates,x
    txa
    sec
    sbc middle
    ora #"0"
    jsr .spell
.next:
    inx
    cpx #MOST_COUNTED + 1
    bcc .count
    ldx #-1
    rts
.spell:
    sta rule_name,y
    iny
    rts

; RULE_CODE has a term for each count at which a cell can be alive.
make_rule_code:
    ldy #0
    ldx #MOST_COUNTED
.count:
    lda fates,x
    beq .next
    stx middle
    tax
    lda .by_fate - 1,x
    ldx #OPCODE_LDA
    jsr .add
    ldx middle
    lda .by_ones,x
    jsr .add_and
    lda .by_twos,x
    jsr .add_and
    lda .by_fours,x
    jsr .add_and
    ldx #OPCODE_ORA
    jsr .add_result
    ldx #OPCODE_STA
    jsr .add_result
.next:
    dex
    bne .count
    ldx #OPCODE_RTS
.add_result:
    lda #result
    skip2
.add_and:
    ldx #OPCODE_AND
.add:
    sta RULE_CODE + 1,y
    txa
    sta RULE_CODE,y
    iny
    iny
    ldx middle
    rts
.by_fate:
    #d8 are_dead, middle, all_cells
.by_ones:
    #d8 are_even, are_odd, are_even, are_odd, are_even, are_odd, are_even, are_odd, are_even, are_odd
.by_twos:
    #d8 lack_two, lack_two, have_two, have_two, lack_two, lack_two, have_two, have_two, lack_two, lack_two
.by_fours:
    #d8 are_under_four, are_under_four, are_under_four, are_under_four, fours, fours, fours, fours
    #d8 have_eight, have_eight

; Takes X and `ones`, Y and `twos`, and `middle`. Returns the next cells in A, and `spill`.
; Preserves X.
apply_any_rule:
    txa
    and births_by_three
    and twos
    sta spill
    txa
    eor twos
    and births_by_two
    and twos
    ora spill
    sta spill
    txa
    eor twos
    and births_by_one
    and ones
    ora spill
    sta spill
    lda SUM_LOW,x
    sta are_odd
    eor #$FF
    sta are_even
    lda SUM_HIGH,x
    eor SUM_LOW,y
    sta have_two
    eor #$FF
    sta lack_two
    and SUM_HIGH,x                  ; the carry into the fours
    eor SUM_HIGH,y
    sta fours
    eor #$FF
    and SUM_HIGH,y
    sta have_eight
    ora fours
    eor #$FF
    sta are_under_four
    lda #$FF
    sta all_cells
    eor middle
    sta are_dead
    lda #0
    sta result
    jmp RULE_CODE

; Where two bytes meet, `ones` has the sums of the two columns on either side: from bit 7 the
; right byte's ones, its twos, the left byte's twos and its ones. Returns in A how the cells at
; the seam differ from what they would be if the other byte were empty: bit 7 the right one if it is
; dead and bit 6 if it is alive, bit 0 the left one if it is dead and bit 1 if it is alive.
find_seam_changes:
    ldx #7
.bit:
    lda CELL_BITS,x
    and ones
    beq .weighed
    lda .weights,x
.weighed:
    sta .sums,x
    dex
    bpl .bit
    lda .sums + 7
    clc
    adc .sums + 5
    sta above                       ; the left byte's last column
    adc .sums + 6
    adc .sums + 4
    tax
    lda .sums + 0
    adc .sums + 2
    sta below                       ; the right byte's first
    jsr .change
    sta result
    lda below
    adc .sums + 1
    adc .sums + 3
    tax
    lda above
    jsr .change
    tax
    lda .mirrored,x
    ora result
    rts
.change:                            ; between the counts X and X + A
    stx scratch
    adc scratch
    tay
    lda fates,x
    eor fates,y
    rts
.weights:
    #d8 1, 1, 2, 2, 2, 2, 1, 1
.sums:
    #res 8
.mirrored:
    #d8 %00000000, %10000000, %01000000, %11000000
