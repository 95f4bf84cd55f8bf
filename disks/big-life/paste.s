; Taking a field from the host, as host.s describes.

HANDOVER_PATIENCE = 120             ; jiffies

take_paste:
    jsr leave_submenu
    lda handover_pages
    jsr make_room
    cmp handover_pages
    bcc .no_room
    lda room_page
    sta handover_page
    inc handover
    ldx JIFFIES
    stx scratch
    sta TURBO_OFF
.wait:
    lda JIFFIES
    sec
    sbc scratch
    cmp #HANDOVER_PATIENCE
    bcs .done
    lda handover
    cmp #HANDOVER_WRITTEN
    bne .wait
    sta TURBO_ON
    ldx #3
.rule:
    lda handed_rule,x
    sta pattern_rule,x
    dex
    bpl .rule
    lda room_page
    jsr survey_field
    jsr .done
    lda would_stamp
    bne .stamp
    jmp accept_pattern
.stamp:
    jmp take_foreign_stamp
.no_room:
    jsr remark_on_fault.memory
.done:
    lda #0
    sta handover
    rts
