; Reading, writing and verifying data blocks. A block is DATA_MARK, 256 bytes, their checksum and
; two of padding: 325 bytes of GCR, which pass at up to one every 26 cycles.

GAP_BYTE = $55
SYNC_BYTE = $FF
SYNC_BYTES = 5
HEADER_GAP = 9
PADDING_GCR = 3                     ; other writers cut the last bytes short

#block
; Does the job in JOB_KIND on the sector at (JOB_PLACE), and ends it.
#pin $F4CA                          ; GEOS
transfer_sector:
    lda JOB_KIND
    beq read_sector
    jmp write_or_verify

#pin $F4D1                          ; loaders for tracks beyond 35
read_sector:
    jsr find_data
    jsr read_block
    jsr decode_block
    lda DATA_MARK_READ
    cmp DATA_MARK
    bne no_data
    jsr sum_block
    cmp DATA_CHECKSUM
    jmp judge_checksum

#block
#pin $F4F6                          ; code that reads blocks itself
no_data:
    lda #JOB_NO_DATA
    jmp end_job

#block
#pin $F500                          ; Transwarp
judge_checksum:
    beq job_done
#pin $F502                          ; code that reads blocks itself
    lda #JOB_BAD_CHECKSUM
    skip2
#pin $F505                          ; ULoad
job_done:
    lda #JOB_OK
    jmp end_job

#block
; Takes Y = 0, after a sync mark.
read_block:
    bvc read_block
    lda HEAD_DATA
    clv
    sta (JOB_BUFFER),y
    iny
    bne read_block
    ldx #<READ_SPILL
.spill:
    bvc .spill
    lda HEAD_DATA
    clv
    sta CPU_STACK,x
    inx
    bne .spill
    rts

#block
; Returns the XOR of the page at (JOB_BUFFER) in A, and Y = 0. Preserves X.
#pin $F5E9                          ; loaders and savers
sum_block:
    ldy #0
    tya
.byte:
    eor (JOB_BUFFER),y
    iny
    bne .byte
    rts

#block
; A write is always verified.
write_or_verify:
    cmp #JOB_WRITE & KIND_BITS
    bne .only_verify
    jsr write_sector
    jmp .verify
.only_verify:
    jsr prepare_block
.verify:
    jsr find_data
    ldx #<WRITE_SPILL
.spill:
    lda CPU_STACK,x
    bvc $
    clv
    eor HEAD_DATA
    bne .differs
    inx
    bne .spill
.page:
    lda (JOB_BUFFER),y
    bvc $
    clv
    eor HEAD_DATA
    bne .differs
    iny
    cpy #256 - PADDING_GCR
    bne .page
    jmp job_done
.differs:
    lda #JOB_VERIFY_FAILED
    jmp end_job

#block
prepare_block:
    jsr sum_block
    sta DATA_CHECKSUM
    jmp encode_block

#block
; Writes the page at (JOB_BUFFER) to the sector at (JOB_PLACE), and leaves the page as GCR.
write_sector:
    jsr insist_on_writing
    jsr prepare_block
    jsr find_header
    ldx #HEADER_GAP
    jsr write_run                   ; the head still reads, so this only counts
    jsr start_writing
    lda #SYNC_BYTE
    ldx #SYNC_BYTES
    jsr write_run
    ldy #0
    ldx #<WRITE_SPILL
.spill:
    lda CPU_STACK,x
    bvc $
    sta HEAD_DATA
    clv
    inx
    bne .spill
.page:
    lda (JOB_BUFFER),y
    bvc $
    sta HEAD_DATA
    clv
    iny
    bne .page
    ; falls through

; Lets the byte in the port reach the disk, and goes back to reading.
finish_writing:
    lda #GAP_BYTE
    ldx #2
    jsr write_run
    jmp stop_writing
