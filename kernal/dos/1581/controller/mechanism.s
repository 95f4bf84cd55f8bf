; The motor, the head and the disk-change line.

SPIN_UP_MS = 250                    ; twice
SETTLE_MS = 18
RUN_ON_TICKS = 250

#block
; Ends the job unless a disk is in and turning.
get_ready:
    jsr insist_on_disk
    ; falls through

spin_up:
    lda MECHANISM
    and #MOTOR_OFF
    beq .turning
    eor MECHANISM
    sta MECHANISM
    ldx #SPIN_UP_MS
    jsr wait_milliseconds
    ldx #SPIN_UP_MS
    jsr wait_milliseconds
.turning:
    lda #MOTOR_RUNNING
    sta MOTOR_STATE
    ; falls through

stop_motor_later:
    lda #RUN_ON_TICKS
    sta MOTOR_COUNTDOWN
    rts

#block
stop_motor:
    jsr write_cache_quietly
    lda MECHANISM
    ora #MOTOR_OFF
    sta MECHANISM
    lda #0
    sta MOTOR_STATE
    sta MOTOR_COUNTDOWN
    rts

#block
; Notes it, once, if the disk has left. Returns N set if it has not. Preserves Y.
watch_disk:
    lda MECHANISM
    bmi .done
    lda DISK_ABSENT
    bne .done
    jsr note_disk_gone
    lda #0
.done:
    rts

#block
; Preserves Y.
note_disk_gone:
    lda #1
    sta DISK_ABSENT
    sta DISK_CHANGED
    jmp forget_cache

#block
; Ends the job unless a disk is in. Only a step tells whether one has come since the last left.
insist_on_disk:
    jsr watch_disk
    bmi .present
    lda MECHANISM                   ; the stepper needs the motor's line
    pha
    and #!MOTOR_OFF & $FF
    sta MECHANISM
    jsr find_head
    lda HEAD_CYLINDER
    pha
    eor #1
    jsr seek
    pla
    jsr seek
    pla
    sta MECHANISM
    bit MECHANISM
    bpl no_disk
.present:
    lda #0
    sta DISK_ABSENT
    rts

no_disk:
    jsr stop_command
    jsr note_disk_gone
    lda #JOB_NO_DISK
    jmp end_job

#block
reach_wanted_side:
    jsr get_ready
    lda WANTED_SIDE
    ldx WANTED_CYLINDER
    ; falls through

; Goes to side A of cylinder X.
reach_side:
    eor MECHANISM
    and #SIDE_SELECT
    eor MECHANISM
    sta MECHANISM
    txa
    ; falls through

; Moves the head to cylinder A.
seek:
    pha
    jsr find_head
    pla
    ldx HEAD_CYLINDER
    stx WD_TRACK
    cmp HEAD_CYLINDER
    beq .there
    sta HEAD_CYLINDER
    sta WD_DATA
    lda #WD_SEEK
    bne move_head                   ; always
.there:
    rts

; Makes sure that HEAD_CYLINDER is known.
find_head:
    lda HEAD_CYLINDER
    cmp #NONE
    beq restore
    rts

restore:
    lda #0
    sta HEAD_CYLINDER
    lda #WD_RESTORE
move_head:
    jsr start_command
.moving:
    lda WD_STATUS
    lsr
    bcs .moving
    ldx #SETTLE_MS
    ; falls through

; Waits X milliseconds.
wait_milliseconds:
    ldy #500 * MEGAHERTZ / WAIT_ROUND
    jsr wait
    ldy #500 * MEGAHERTZ / WAIT_ROUND
    jsr wait
    dex
    bne wait_milliseconds
    rts
