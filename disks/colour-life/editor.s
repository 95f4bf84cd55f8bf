; COLOUR LIFE: the start of the program, and the editor that it always comes back to.

CURSOR_PHASE = %00010000            ; in the jiffy clock: a quarter of a second on, a quarter off

main:
    sta TURBO_ON
    jsr install_font
    lda #DARK_GREY                  ; shows where the field ends
    sta VIC_BORDER_COLOUR
    jsr sound_init
    jsr clear_cells
    jsr init_drawing
    jsr seed_random
    lda #0
    sta cursor_x
    sta cursor_y
    sta next_hue
    sta is_just_placed
    lda #NORMAL_PACE
    sta pace
    jsr reset_generation
    ; falls through

resume_editing:
    sta TURBO_OFF
    jsr show_bottom_row
    ; falls through

edit:
    jsr wait_for_key_at_cursor
    ldx STATUS_ROW + TITLE_COLUMN
    cpx #EMPTY
    bne .act
    jsr show_bottom_row             ; in place of SAVED
    lda scratch
.act:
    cmp #'T'
    beq .move
    lsr is_just_placed
.move:
    jsr move_cursor
    ldx #editor_keys_end - editor_keys - 3
.find:
    cmp editor_keys,x
    beq .found
    dex
    dex
    dex
    bpl .find
    bmi edit
.found:
    lda editor_keys + 2,x
    pha
    lda editor_keys + 1,x
    pha
    rts

; Each key, then its routine's address less one, as RTS wants it.
editor_keys:
    #d8 PET_RETURN, <toggle_blob - 1, >toggle_blob - 1
    #d8 '*', <toggle_blob - 1, >toggle_blob - 1
    #d8 'R', <fill_at_random - 1, >fill_at_random - 1
    #d8 'C', <clear_field - 1, >clear_field - 1
    #d8 'P', <place_pattern - 1, >place_pattern - 1
    #d8 'T', <hold_pattern - 1, >hold_pattern - 1
    #d8 'S', <save_pattern - 1, >save_pattern - 1
    #d8 'N', <step_generation - 1, >step_generation - 1
    #d8 ' ', <run_generations - 1, >run_generations - 1
    #d8 '+', <pace_key - 1, >pace_key - 1
    #d8 '-', <pace_key - 1, >pace_key - 1
    #d8 'H', <show_help - 1, >show_help - 1
    #d8 '?', <show_help - 1, >show_help - 1
    #d8 'M', <leave_to_menu - 1, >leave_to_menu - 1
    #d8 PET_STOP, <halt - 1, >halt - 1
editor_keys_end:

; Flashes the cursor and returns without it, with the key in A and in `scratch`.
wait_for_key_at_cursor:
    jsr point_at_cursor
    lda (screen_row),y
    sta bits
    cmp #BLOB
    beq .coloured
    lda #LIGHT_GREY
    sta (colour_row),y
.coloured:
    lda JIFFIES
    sta index
.flash:
    lda JIFFIES
    sec
    sbc index
    and #CURSOR_PHASE
    bne .show
    lda #REVERSED
.show:
    and #REVERSED
    ora bits
    ldy cursor_x
    sta (screen_row),y
    jsr poll_key
    beq .flash
    sta scratch
    lda bits
    ldy cursor_x
    sta (screen_row),y
    lda scratch
    rts

; Points the row pointers and Y at the cursor's cell.
point_at_cursor:
    ldy cursor_x
    lda cursor_y
    jmp point_at_row

; Moves the cursor within the field if the key A says so. Preserves A.
move_cursor:
    ldx cursor_x
    ldy cursor_y
    cmp #PET_LEFT
    bne .right
    dex
.right:
    cmp #PET_RIGHT
    bne .up
    inx
.up:
    cmp #PET_UP
    bne .down
    dey
.down:
    cmp #PET_DOWN
    bne .home
    iny
.home:
    cmp #PET_HOME
    bne .check
    ldx #0
    ldy #0
.check:
    cpx #FIELD_COLUMNS
    bcs .done
    cpy #FIELD_ROWS
    bcs .done
    stx cursor_x
    sty cursor_y
.done:
    rts

pace_key:
    lda scratch
    jsr change_pace
    jmp edit

; Each colour has its own note.
toggle_blob:
    jsr point_at_cursor
    lda (screen_row),y
    cmp #BLOB
    beq .erase
    jsr put_blob
    lda .notes,x
    bne .sound
.erase:
    lda #EMPTY
    sta (screen_row),y
    lda #BLIP_LOW
.sound:
    jsr blip
    jmp resume_editing
.notes:
    #d8 $1A, $1D, $23, $27, $2C, $34

fill_at_random:
    ldx #FIELD_BYTES - 1
.byte:
    jsr next_random
    sta cells,x
    dex
    bpl .byte
    jsr clear_partitions
    lda #BLIP_TOP
    bne start_afresh

clear_field:
    jsr clear_cells
    lda #BLIP_LOW
    ; falls through

; Shows `cells` as generation 0, to the note in A.
start_afresh:
    jsr blip
    lda #$FF
    ldx #FIELD_BYTES - 1
.byte:
    sta old_cells,x
    dex
    bpl .byte
    jsr draw_field
    jsr reset_generation
    jmp resume_editing

; From the noise in memory at power-on, and from the time.
seed_random:
    lda $C000
    eor JIFFIES
    sta random
    lda $C100
    eor CIA1_TIMER_A
    ora #1                          ; the generator would stay at 0 for ever
    sta random + 1
    rts

; A = the next byte of a 16-bit xorshift generator, with shifts of 7, 9 and 8. Preserves X.
next_random:
    lda random + 1
    lsr
    lda random
    ror
    eor random + 1
    sta random + 1
    ror
    eor random
    sta random
    eor random + 1
    sta random + 1
    rts
