; What an emulator may read and write to copy and paste patterns and to work the pointer. These
; addresses never move: src/life/big_life.rs has the other side.

    #res $0820 - $
signature:
    #d "BIGLIFE2"
is_running:
    #d8 0
is_moving:                          ; not 0: field_page cannot be trusted just now
    #d8 0
would_stamp:                        ; not 0: a paste becomes the stamp, and does not replace the field
    #d8 0

; The host sets handover_pages and handed_rule, and asks. It writes the field at handover_page.
HANDOVER_ASKED = 1
HANDOVER_GRANTED = 2
HANDOVER_WRITTEN = 3
handover:
    #d8 0
handover_pages:
    #d8 0
handover_page:
    #d8 0
handed_rule:
    #res 4

pointer:                            ; in pixels of the text area
    #word 160, 100
pots_seen:
    #d8 0, 0

; All that undo brings back.
STATE_SIZE = 16
GENERATION_DIGITS = 10
state:
field_page:
    #d8 0
origin_page:                        ; generation 0 of this field, or 0
    #d8 0
rule:                               ; births, then survivals: bit n is for n neighbours
    #word 1 << 3, 1 << 2 | 1 << 3
generation:
    #d "0000000000"

wheel:                              ; signed steps, which the host adds to
    #d8 0
host_shows_pointer:
    #d8 0
    #assert $ == $084A
