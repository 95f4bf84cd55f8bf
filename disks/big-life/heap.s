; Fields lie in the heap, each on whole pages, and are known by their first page. A field never
; changes, so keeping one for undo costs no copy.
;
; Every field that is kept lies below the page kept_end. Above that is only the present one, and the
; next is written in the larger space beside it. When that is too small, the heap is compacted, and
; then what matters least is forgotten.

; The undo list has records of a state, whose first two bytes name fields. Its first and last
; records hold the other fields, so that one loop finds them all.
NEWEST_UNDO = UNDO_LIST + STATE_SIZE
UNDO_SIZE = 14 * STATE_SIZE
stamp_page = NEWEST_UNDO + UNDO_SIZE
reference_page = stamp_page + 1

heap_end:
    #d8 >HEAP_END
room_page:
    #d8 0
room_pages:
    #d8 0

; Forgets every field but the present one.
forget_history:
    lda #>HEAP
    sta kept_end
    ldx #0
    txa
    sta origin_page
.clear:
    sta UNDO_LIST,x
    inx
    bne .clear
    rts

; Returns in A the page after the field at page A.
end_of_field:
    tax
    clc
    adc PAGES_OF,x
    rts

; Keeps the present field from being overwritten.
keep_field:
    lda field_page
    ; falls through

; The same for the field at page A.
keep_page:
    jsr end_of_field
    cmp kept_end
    bcc .done
    sta kept_end
.done:
    rts

; Sets room_page and room_pages to the place for a new field. Returns room_pages in A.
find_room:
    lda field_page
    jsr end_of_field
    cmp kept_end
    bcs .above
    lda kept_end
.above:
    sta room_page
    lda heap_end
    sec
    sbc room_page
    sta room_pages
    lda field_page
    clc                             ; less a page to spill into
    sbc kept_end
    bcc .chosen
    cmp room_pages
    bcc .chosen
    sta room_pages
    lda kept_end
    sta room_page
.chosen:
    lda #FIELD_PAGES
    cmp room_pages
    bcs .done
    sta room_pages
.done:
    lda room_pages
    rts

; Finds room, and does what it can to make that A pages or more. Returns room_pages in A.
make_room:
    cmp #FIELD_PAGES
    bcc .possible
    lda #FIELD_PAGES
.possible:
    sta .pages
    jsr find_room
    cmp .pages
    bcs .done
    lda heap_end
    sec
    sbc .pages
    jsr clear_heap_from
    bcc .cleared
    jsr give_up_bitmap
.cleared:
    jmp find_room
.done:
    rts
.pages:
    #d8 0

; Compacts the heap, and forgets fields until none reaches page A. Sets carry if that cannot be.
clear_heap_from:
    sta .page
.again:
    jsr compact_heap
    lda .page
    cmp kept_end
    bcs .cleared
    jsr forget_a_field
    bcc .again
    rts
.cleared:
    clc
    rts
.page:
    #d8 0

; Sets carry if there is none that can be spared.
forget_a_field:
    ldy #0
    ldx #UNDO_SIZE
.older:
    lda NEWEST_UNDO - STATE_SIZE,x
    bne .undo
    txa
    sec
    sbc #STATE_SIZE
    tax
    bne .older
    clc
    lda reference_page
    bne .reference
    lda stamp_page
    beq .origin
    lda menu
    eor #PLACING_MENU
    bne .stamp
.origin:
    lda origin_page
    sty origin_page
    bne .done
    sec
.done:
    rts
.undo:
    tya
    sta NEWEST_UNDO - STATE_SIZE,x
    sta NEWEST_UNDO - STATE_SIZE + 1,x
    clc
    rts
.reference:
    sty reference_page
    sty is_looking
    rts
.stamp:
    sty stamp_page
    rts

; Moves all the fields, in order, to the start of the heap.
compact_heap:
    inc is_moving
    lda field_page
    sta UNDO_LIST
    lda origin_page
    sta UNDO_LIST + 1
    lda #>HEAP
    sta kept_end
.next:
    ldy #$FF
    ldx #0
.lowest:
    tya
    cmp UNDO_LIST,x
    bcc .passed
    lda UNDO_LIST,x
    cmp kept_end
    bcc .passed
    tay
.passed:
    jsr .next_name
    bne .lowest
    cpy #$FF
    beq .done
.rename:
    tya
    cmp UNDO_LIST,x
    bne .renamed
    lda kept_end
    sta UNDO_LIST,x
.renamed:
    jsr .next_name
    bne .rename
    ldx kept_end
    lda PAGES_OF,y
    sta PAGES_OF,x
    jsr copy_pages
    lda kept_end
    jsr keep_page
    jmp .next
.done:
    lda UNDO_LIST
    sta field_page
    lda UNDO_LIST + 1
    sta origin_page
    dec is_moving
    rts
.next_name:                         ; X goes 0, 1, 16, 17 and so on, and at last to 0 with Z set
    inx
    txa
    and #1
    bne .named
    txa
    clc
    adc #STATE_SIZE - 2
    tax
.named:
    rts

; Copies A pages from the start of page Y to page X.
copy_pages:
    sty read_at + 1
    cpx read_at + 1
    beq use_kernal
    ldy #0
    sty read_at
    ; falls through

; The same from read_at.
copy_pages_at:
    stx write_at + 1
    tax
    jsr use_all_ram
    ldy #0
    sty write_at
.byte:
    lda (read_at),y
    sta (write_at),y
    iny
    bne .byte
    inc read_at + 1
    inc write_at + 1
    dex
    bne .byte
    ; falls through

; Preserves X, Y and carry.
use_kernal:
    lda #KERNAL_AND_CHIPS
    sta CPU_PORT
    rts

use_all_ram:
    lda #ALL_RAM
    sta CPU_PORT
    rts
