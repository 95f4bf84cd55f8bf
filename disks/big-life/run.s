; The run menu's ways to make generations.

JIFFIES_OVER_A_FRAME = 3            ; the first may come at once
JIFFIES_UNSEEN = 20                 ; between two looks on the way to a generation

; Jiffies a generation when watching.
PACES:
    #d8 1, 2, 3, 4, 6, 10, 15, 30, 60
PACES_END:
pace:
    #d8 3
is_watching:                        ; bit 7
    #d8 0
jiffy_drawn:
    #d8 0
jiffies_to_draw:
    #d8 0
going_hint:
    #d8 0
is_going:                           ; the hint's high byte, or 0
    #d8 0
; The generation to stop at. With no digit at its start it is never reached.
goal:
    #res GENERATION_DIGITS

going_text:
    #d "ANY KEY STOPS", 0
watching_text:
    #d "[+][-] PACE  A KEY STOPS", 0

; However quickly the keys come, each generation stays on the screen for a whole frame.
step:
    jsr let_key_repeat
    jsr advance
    sta TURBO_OFF
.wait:
    lda JIFFIES
    sec
    sbc jiffy_drawn
    cmp #JIFFIES_OVER_A_FRAME
    bcc .wait
    sta TURBO_ON
    jsr show_view
    lda JIFFIES
    sta jiffy_drawn
    ; falls through

give_verdict_first_turn:
    lda verdict
    beq .done
    lda #2
    sta turn
.done:
    rts

; Makes and counts a generation, or sets carry and says why not.
advance:
    lda has_run
    bne .running
    inc has_run
    jsr remember_state
    jsr start_looking
    jsr is_generation_zero
    bne .running
    lda field_page
    sta origin_page
.running:
    ldx #<write_next_generation
    ldy #>write_next_generation
    jsr rewrite_field
    bcs .done
    ldy population
    jsr use_new_field
    jsr count_generation
    jsr look_at_generation
    jsr follow_pattern
    clc
.done:
    rts

; To an earlier generation by way of generation 0.
go_to_generation:
    jsr clear_hint
    lda #<.prompt
    ldy #>.prompt
    ldx #GENERATION_DIGITS
    jsr ask_for_text
    jsr uncover_field
    bcs advance.done
    ldx #GENERATION_DIGITS - 1
    ldy drive_text_length
.digit:
    lda #"0"
    dey
    bmi .padded
    lda drive_text,y
.padded:
    sta goal,x
    dex
    bpl .digit
    jsr compare_with_goal
    beq advance.done
    bcc .ahead
    jsr return_to_origin
    bcs advance.done
    jsr compare_with_goal
    beq advance.done
.ahead:
    ldx #JIFFIES_UNSEEN
    jsr go.until_goal
    jmp give_verdict_first_turn
.prompt:
    #d "RUN TO GENERATION: ", 0

; Sets the flags as CMP does, for the generation and the goal.
compare_with_goal:
    ldx #-GENERATION_DIGITS
.digit:
    lda generation + GENERATION_DIGITS - $100,x
    cmp goal + GENERATION_DIGITS - $100,x
    bne .done
    inx
    bne .digit
.done:
    rts

watch:
    lda #<watching_text
    ldy #>watching_text
    ldx #0
    stx goal
    sec
    bcs run_generations             ; always

go:
    ldx #1
    stx goal
.until_goal:
    lda #<going_text
    ldy #>going_text
    clc
    ; falls through

; Draws after X jiffies or more: under turbo many generations fit in one.
run_generations:
    ror is_watching
    stx jiffies_to_draw
    sta going_hint
    sty is_going
    jsr show_menu
    lda JIFFIES
    sta jiffy_drawn
.generation:
    jsr advance
    bcs .stop
    jsr compare_with_goal
    beq .stop
    lda JIFFIES
    sec
    sbc jiffy_drawn
    cmp jiffies_to_draw
    bcc .generation
    lda JIFFIES
    sta jiffy_drawn
    lda remark + 1
    cmp .remark_shown
    sta .remark_shown
    beq .draw
.afresh:
    jsr show_turn
.draw:
    jsr show_view
.keys:
    jsr take_turns
    jsr poll_input
    beq .no_key
    jsr try_view_keys
    bcc .afresh
.stop:
    lda #0
    sta is_going
    sta turn
    rts
.no_key:
    bit is_watching
    bpl .generation
    sta TURBO_OFF
    lda JIFFIES
    sec
    sbc jiffy_drawn
    ldx pace
    cmp PACES,x
    bcc .keys
    sta TURBO_ON
    bcs .generation                 ; always
.remark_shown:
    #d8 0

quicken:
    lda pace
    beq .done
    dec pace
.done:
    rts

slow_down:
    lda pace
    cmp #PACES_END - PACES - 1
    bcs .done
    inc pace
.done:
    rts
