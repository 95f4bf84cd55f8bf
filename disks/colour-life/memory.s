; COLOUR LIFE: the shape of the field, and where everything lives.

FONT = $3000
FONT_IN_ROM = ROM_FONT_UPPER
BLOB = $51                          ; in place of the filled circle, which shows after a halt
EMPTY = ' '

FIELD_COLUMNS = 40
FIELD_ROWS = 24

; While it is edited the field is the screen itself. For breeding it is packed eight cells to a
; byte, leftmost in bit 7, as five strips that run from top to bottom. A zero byte parts the strips
; and a strip of zeros lies on either side, so cells at the edges need no code of their own.
STRIP = FIELD_ROWS + 1
STRIPS = FIELD_COLUMNS / 8
FIELD_BYTES = STRIPS * STRIP - 1

; Within a page each, as crossing one costs a cycle.
cells = $3820
old_cells = $3920

DRAWING_ORDER = $3A00
PAINTER_TABLE = $3B00               ; 256 addresses
RAINBOW = $3D00                     ; its colours round and round, for a page and eight more

SAVED_SCREEN = $4000
SAVED_COLOURS = $4400
HELD_CELLS = $4800                  ; the picked pattern, a byte a cell, laid out as the screen is
PATTERN_NAMES = $5000
PAINTERS = $6000                    ; 12 KB

; Zero page: only what BASIC treats as scratch.
screen_row = $22
colour_row = $24
index = $26
bits = $27
source_at = $28
scratch = $2A
screen_pointers = $43               ; while drawing, eight of each
colour_pointers = $57
sums = $57                          ; eight bytes, while breeding
cursor_x = $69
cursor_y = $6A
next_hue = $6B                      ; the next blob's place in RAINBOW, from 0 to 5
population = $6C
pace = $6E
frames_waited = $6F
random = $70
