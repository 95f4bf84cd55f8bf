; Reads a rule: B36/S23, S23/B36, 23/36 or LIFE.

; A word of births and a word of survivals: bit n is for n neighbours.
pattern_rule:
    #res 4
conways_rule:
    #word 1 << 3, 1 << 2 | 1 << 3

; Sets pattern_rule from drive_text, which is Conway's if that is empty. Sets carry if it is no rule,
; or one by which cells are born of nothing.
read_rule:
    ldx #3
.conway:
    lda conways_rule,x
    sta pattern_rule,x
    dex
    bpl .conway
    ldx drive_text_length
    beq .good
    cpx #4
    bne .spelt_out
.name:
    lda drive_text - 1,x
    cmp .life - 1,x
    bne .spelt_out
    dex
    bne .name
.good:
    clc
    rts
.spelt_out:
    lda #0
    sta .slashes
    sta .is_parted
    tay
    ldx #3
.clear:
    sta pattern_rule,x
    dex
    bpl .clear
    ldx #2                          ; without letters the survivals come first
.character:
    lda drive_text,y
    cmp #"B"
    beq .births
    cmp #"S"
    beq .survivals
    cmp #"/"
    beq .slash
    eor #"0"
    cmp #8
    beq .eight
    bcs .done
    sty .index
    tay
    lda #0
    sec
.bit:
    rol
    dey
    bpl .bit
    ldy .index
    ora pattern_rule,x
    sta pattern_rule,x
    bne .next                       ; always
.eight:
    lda #1
    sta pattern_rule + 1,x
    bne .next                       ; always
.slash:
    lsr .slashes
    bcs .done
    inc .slashes
    txa
    bne .births
.survivals:
    ldx #2
    bne .parted                     ; always
.births:
    ldx #0
.parted:
    sta .is_parted
.next:
    iny
    cpy drive_text_length
    bcc .character
    lda .is_parted
    ora .slashes
    beq .done
    lda pattern_rule
    lsr
.done:
    rts
.life:
    #d "LIFE"
.slashes:
    #d8 0
.is_parted:
    #d8 0
.index:
    #d8 0
