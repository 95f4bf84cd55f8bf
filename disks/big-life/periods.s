; Notices that the pattern has died, or repeats, or has settled but for ships.
;
; A verdict comes only from comparing cells. Each generation is compared with the one from which the
; run started, if their populations agree, and with a later reference. To know when to take that,
; two counts are kept of each of the last 256 steps: the population before it, and the cells that
; lived through it. Neither changes as a ship flies off. Once they repeat after some `lag`, they
; also tell since when.

LONGEST_LAG = 120
SHORT_LAG = 4                       ; longer ones are looked for only at every fourth generation
SHORTEST_FLIGHT = 32                ; generations in which any small ship has left its place

is_looking:
    #d8 0
last_step:                          ; its index in the two tables
    #d8 0
steps_known:
    #d8 0
lag:
    #d8 0
; Each for the start of the run, and for the reference.
populations:
    #word 0, 0
ages:
    #word 0, 0
flight:                             ; the age at which the reference is searched for ships
    #word 0

start_looking:
    ldx #0
    stx steps_known
    stx lag
    jsr is_field_empty
    sta is_looking
    ; falls through

; Notes the present field as the start of the run if X is 0, or as the reference if it is 2.
note_landmark:
    lda population
    sta populations,x
    lda population + 1
    sta populations + 1,x
    lda #0
    sta ages,x
    sta ages + 1,x
    rts

; After each generation. Takes Y = the low byte of the population before it.
look_at_generation:
    lda is_looking
    beq .done
    inc last_step
    ldx last_step
    tya
    sta PAST_POPULATIONS,x
    lda survivors
    sta PAST_SURVIVORS,x
    inc steps_known
    bne .counted
    dec steps_known
.counted:
    jsr is_field_empty
    beq .died
    ldx #0
    lda NEWEST_UNDO
    jsr has_returned
    bcs .since_start
    lda lag
    beq .search
    jsr step_back_from_last
    jsr compare_steps
    bne .lag_is_wrong
    ldx #2
    lda reference_page
    jsr has_returned
    bcs .repeats
    lda ages + 2
    cmp flight
    lda ages + 3
    sbc flight + 1
    bcc .done
    jsr has_only_ships_left
    bcc take_reference
    jmp say_settled
.done:
    rts
.died:
    jmp say_died
.since_start:
    jsr since_start_of_run
    ldx #0
    skip2
.repeats:
    ldx #2
    jmp say_period
.search:
    ldx #SHORT_LAG
    lda last_step
    and #3
    bne .find
.lag_is_wrong:
    ldx #LONGEST_LAG
.find:
    jsr find_lag
    lda #0
    sta reference_page
    sta flight
    sta flight + 1
    lda lag
    beq .done
    lda find_lag.longest
    jsr since_steps_back
    ; falls through

; The flight gets longer each time. It is a multiple of the lag, and of 4 for the ships' sake.
take_reference:
    ldx #4
.lengthen:
    lda flight
    clc
    adc lag
    sta flight
    bcc .added
    inc flight + 1
.added:
    dex
    bne .lengthen
    ldx flight + 1
    bne .long_enough
    cmp #SHORTEST_FLIGHT
    bcc take_reference
.long_enough:
    lda field_page
    sta reference_page
    jsr keep_page
    ldx #2
    jmp note_landmark

; Returns X at the last step, and Y at the one A before it.
step_back_from_last:
    eor #$FF
    sec
    adc last_step
    tay
    ldx last_step
    rts

; Returns Z set if the steps X and Y have the same counts.
compare_steps:
    lda PAST_SURVIVORS,x
    cmp PAST_SURVIVORS,y
    bne .done
    lda PAST_POPULATIONS,x
    cmp PAST_POPULATIONS,y
.done:
    rts

; Of the lags up to X that have held for two whole rounds, takes the one that has held for longest.
find_lag:
    stx .greatest
    lda #0
    sta lag
    sta .longest
.resume:
    pha
    jsr step_back_from_last
    pla
    tax
    lda survivors
.next:
    cpx .greatest
    bcs .done
    inx
    dey
    cmp PAST_SURVIVORS,y
    bne .next
    stx .tried
    stx scratch                     ; counts the steps that repeat, and the first round of them
    ldx last_step
.step:
    lda scratch
    cmp steps_known
    bcs .measured
    jsr compare_steps
    bne .measured
    dex
    dey
    inc scratch
    bne .step                       ; always
.measured:
    lda scratch
    lsr
    cmp .tried
    lda .tried
    bcc .resume
    ldx .longest
    cpx scratch
    bcs .resume
    sta lag
    ldx scratch
    stx .longest
    bcc .resume                     ; always
.done:
    rts
.greatest:
    #d8 0
.tried:
    #d8 0
.longest:
    #d8 0

; Counts a generation for landmark X, whose field is at page A. Sets carry if the present field is
; that one moved by `offset`.
has_returned:
    inc ages,x
    bne .aged
    inc ages + 1,x
    bne .aged
    lda #$FF                        ; too old to be counted: see that it never matches
    sta populations + 1,x
.aged:
    tay
    beq .no
    lda populations,x
    cmp population
    bne .no
    lda populations + 1,x
    cmp population + 1
    bne .no
    tya
    pha
    jsr begin_walking_field
    jsr read_cell
    ldy #offset
    jsr keep_point
    pla
    jsr begin_walking
    jsr read_cell
    jsr subtract_point_from_offset
    jsr begin_reading_field
.cell:
    jsr add_offset
    jsr is_point_alive
    beq .no
    jsr read_cell
    bcc .cell
    rts
.no:
    clc
    rts
