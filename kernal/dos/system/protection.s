; What both controllers do before they write.

#block
; Ends the job if the disk is protected.
insist_on_writing:
    jsr is_write_protected
    bcs .protected
    rts
.protected:
    lda #JOB_PROTECTED
    jmp end_job
