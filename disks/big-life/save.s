; Saving the field.

save_pattern:
    jsr cover_field
    lda #<.naming_hint
    ldy #>.naming_hint
    jsr show_hint
    jsr ask_for_name
    bcs .failed
    jsr clear_hint
    jsr save_named_pattern
    bcs .failed
    jsr uncover_field
    lda #<.saved_remark
    ldy #>.saved_remark
    jsr make_remark
    jmp open_idle_menu
.failed:
    jmp show_failure
.naming_hint:
    #d "[RETURN] SAVES  [_] BACK", 0
.saved_remark:
    #d PEN_INK, LIGHT_GREEN, "SAVED", 0
