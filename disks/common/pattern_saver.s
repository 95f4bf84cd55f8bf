; Saves a pattern under a name. A file is replaced by writing a new one and renaming it, so the old
; one is still there if the disk turns out to be full.
; The program defines write_rle, which writes the pattern to the current output.

FILE_EXISTS = 63

name_length:
    #d8 0

name_prompt:
    #d "SAVE AS: ", 0
saving_text:
    #d "SAVING ", 0
replace_prompt:
    #d "REPLACE ", 0
yes_or_no_text:
    #d ".LIF? [Y]/[N]", 0
for_writing_text:
    #d ",S,W", 0
spare_file:
    #d "0:BIG LIFE.NEW,S,W", 0
scratch_spare_file:
    #d "S0:BIG LIFE.NEW", 0
validate_disk:
    #d "V0", 0
scratch_prefix:
    #d "S0:", 0
rename_prefix:
    #d "R0:", 0
rename_suffix:
    #d "=0:BIG LIFE.NEW", 0

; Saves as pattern_name. Failure sets carry and `message`, which is empty if they cancelled.
save_named_pattern:
    jsr announce_saving
    lda #<drive_prefix
    ldy #>drive_prefix
    jsr start_drive_text
    jsr add_pattern_name
    lda #<for_writing_text
    ldy #>for_writing_text
    jsr add_drive_text
    ldy #DATA_CHANNEL
    jsr open_drive_file
    bcs .not_opened
    jsr write_and_close
    bcc .done
    jsr name_for_scratching
    jmp send_command_quietly
.not_opened:
    jsr close_drive
    lda message
    cmp #"0" + FILE_EXISTS / 10
    bne .failed
    lda message+1
    cmp #"0" + FILE_EXISTS % 10
    bne .failed
    jsr ask_to_replace
    bcc replace_file
.failed:
    sec
.done:
    rts

; Writes the text at A (low) and Y (high) and then pattern_name on row 23.
announce_name:
    pha
    tya
    pha
    lda #CYAN
    jsr open_message_row
    pla
    tay
    pla
    jsr pen_text
    ldx #0
.character:
    lda pattern_name,x
    beq .done
    jsr pen_character
    inx
    bne .character
.done:
    rts

announce_saving:
    lda #<saving_text
    ldy #>saving_text
    jmp announce_name

replace_file:
    jsr announce_saving
    jsr remove_spare_file
    lda #<spare_file
    ldy #>spare_file
    jsr start_drive_text
    ldy #DATA_CHANNEL
    jsr open_drive_file
    bcc .opened
    jmp close_drive
.opened:
    jsr write_and_close
    bcs remove_spare_file
    jsr name_for_scratching
    jsr send_command_quietly
    lda #<rename_prefix
    ldy #>rename_prefix
    jsr start_drive_text
    jsr add_pattern_name
    lda #<rename_suffix
    ldy #>rename_suffix
    jsr add_drive_text
    jsr open_with_command
    jsr read_drive_status           ; a locked file is still there, and makes this fail
    jsr close_drive
    bcs remove_spare_file
    rts

; Sets carry.
remove_spare_file:
    lda #<scratch_spare_file
    ldy #>scratch_spare_file
    jsr start_drive_text
    ; falls through

; Sends drive_text and leaves `message` as it is. Sets carry.
send_command_quietly:
    jsr open_with_command
    sec
    jmp close_drive

open_with_command:
    lda drive_text_length
    ldx #COMMAND_FILE
    ldy #COMMAND_FILE
    jmp open_channel

name_for_scratching:
    lda #<scratch_prefix
    ldy #>scratch_prefix
    jsr start_drive_text
    jmp add_pattern_name

; The last block is written when the file is closed, so the status is read before and after.
write_and_close:
    ldx #DATA_FILE
    jsr CHKOUT
    bcs .written
    jsr write_rle
.written:
    jsr read_drive_status
    bcs .close
    lda #DATA_FILE
    jsr CLOSE
    jsr read_drive_status
.close:
    jsr close_drive
    bcs free_abandoned_blocks
    rts

; A file that failed stays unclosed, and scratching that frees none of its blocks. Sets carry.
free_abandoned_blocks:
    lda #<validate_disk
    ldy #>validate_disk
    jsr start_drive_text
    jmp send_command_quietly

ask_to_replace:
    lda #<replace_prompt
    ldy #>replace_prompt
    jsr announce_name
    lda #<yes_or_no_text
    ldy #>yes_or_no_text
    jsr pen_text
.key:
    jsr await_key
    beq .no
    cmp #"N"
    beq .no
    cmp #"Y"
    bne .key
    clc
    rts
.no:
    jmp cancel

; Reads pattern_name, or sets carry. A full stop ends the name: .LIF is added in any case.
ask_for_name:
    ldx #0
    stx .is_complete
.changed:
    stx name_length
    lda #0
    sta pattern_name,x
    lda #<name_prompt
    ldy #>name_prompt
    jsr announce_name
    ldy pen_column
    lda #REVERSED + " "
    sta (pen_row_at),y
.key:
    jsr await_key
    beq .cancel
    ldx name_length
    cmp #PET_RETURN
    beq .entered
    cmp #PET_DELETE
    beq .delete
    ldy .is_complete
    bne .key
    cmp #"."
    beq .complete
    cpx #PATTERN_NAME_LENGTH
    bcs .key
    jsr is_name_character
    bcs .key
    sta pattern_name,x
    inx
    bne .changed
.complete:
    stx .is_complete
    beq .key                        ; always
.delete:
    lda #0
    sta .is_complete
    dex
    bpl .changed
    bmi .key
.entered:
    txa
    beq .cancel
    clc
    rts
.cancel:
    jmp cancel
.is_complete:
    #d8 0

; Clears carry for a character that means nothing to the drive. Keeps A and X.
is_name_character:
    cmp #"Z" + 1
    bcs .done
    cmp #" "
    bcc .no
    ldy #.reserved_end - .reserved
.compare:
    cmp .reserved-1,y
    beq .done
    dey
    bne .compare
    clc
    rts
.no:
    sec
.done:
    rts
.reserved:
    #d "\"#$*,:=?@"
.reserved_end:
