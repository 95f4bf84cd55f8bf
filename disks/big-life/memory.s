; BIG LIFE's memory map.
;
;   $0801  the program
;   $4E90  tables and buffers, which are made afresh at each start
;   $5F00  what is known of the heap, and the undo list
;   $6100  the heap, under BASIC, the chips and the KERNAL: room for two of the largest fields
;   $DB00  the heap's end while there is a bitmap

; Values of CPU_PORT. Only a routine that goes through fields switches to ALL_RAM, and it switches back.
KERNAL_AND_CHIPS = $36
ALL_RAM = $34

HEAP = $6100
HEAP_END = $FF00                    ; a record that crosses the end spills into this page
FIELD_PAGES = $4F                   ; the largest field
BITMAP = $E000
BITMAP_COLOURS = $DC00
HEAP_END_WITH_BITMAP = BITMAP_COLOURS - $100
PATTERN_NAMES = $C000               ; the heap is cleared from here on for the picker

UNDO_LIST = $6000
PAGES_OF = $5F00                    ; indexed by the page at which a field starts: its length
TILE_INKS = PAGES_OF                ; these two lie where no field can start
ROW_IS_LIT = TILE_INKS + 42

; Indexed by a byte of eight cells.
SUM_LOW = $5E00                     ; for each bit, bit 0 of the sum of it and its two neighbours
SUM_HIGH = $5D00                    ; and bit 1
BITS_SET = $5C00
BORN_BESIDE = $5B00                 ; the cells to which it alone gives birth above or below
SEAM_CHANGES = $5A00                ; see rule.s

PAST_POPULATIONS = $5900
PAST_SURVIVORS = $5800
GROUPS = $5730
SHOWN = $5550
BAND = $5400
ROTATED = $5300                     ; see characters.s
ONE_COLUMN = $4F00                  ; see stamp.s
RULE_CODE = $4E90
FIRST_TABLE = RULE_CODE

; The zero page is exchanged with BASIC's at the start and the end, but for its pointers to memory.
FIRST_EXCHANGED = $02
BASIC_POINTERS = $2B
BASIC_POINTERS_END = $3B
EXCHANGED_END = $90

; A point is two words, x and then y. A routine for one axis takes X = 0 or 2.

; Writing a field
write_at = $02
write_index = $04
write_column = $05
write_y = $07                       ; three bytes: the last is not 0 off the plane
row_is_new = $0A
new_population = $0B
survivors = $0D
gathered_bits = $0E

; Two readers of fields: the first goes by bytes, and the second by cells.
read_at = $0F
read_column = $11
read_y = $13
read_bits = $15
walk_at = $16
walk_column = $18
walk_y = $1A
walk_bits = $1C

wanted_column = $1D
wanted_y = $1F
wanted_bit = $21
point = $22
record_at = $26
scratch = $28
distance = $29

; The view and the editor
window = $3B                        ; its top left corner, in dots
window_size = $3F                   ; in dots
zoom = $43
dot_shift = $44                     ; a dot is 2 to the power of this many cells wide
dots = $45                          ; a point's place in the window
view_middle = $49
cursor = $4D
anchor = $51                        ; the selection's other corner
handle = $55                        ; the point of the stamp that lies under the cursor
grabbed = $59                       ; the point that the mouse drags
box_first = $5D
box_last = $61
offset = $65

population = $69
kept_end = $6B
menu = $6C
is_stale = $6D                      ; not 0: the field has to be drawn
is_covered = $6E                    ; not 0: text lies over the field until the next key
key = $6F

; Making a generation. Each of three rows has a pointer, an index and a column, where the readers
; of fields are at other times.
above_at = $0F
above_index = $11
above_column = $12
middle_at = $14
middle_index = $16
middle_column = $17
below_at = $19
below_index = $1B
below_column = $1C
above = $70
middle = $71
below = $72
ones = $73
twos = $74
fours = $75
result = $76
spill = $77
held_result = $78
held_middle = $79
held_edge = $7A
rows_present = $7B
written_high = $84                  ; of the last column that was written
; What a rule other than Conway's is made of: cells by their count, and the dead ones.
are_odd = $7C
are_even = $7D
have_two = $7E
lack_two = $7F
are_under_four = $80
have_eight = $81
are_dead = $82
all_cells = $83

; Drawing, which never happens while a generation is being made
source_at = $70
source_window = $72
other_source = $76                  ; the same two for the stamp
band_at = $7C
shown_at = $7E
colours_at = $80
pixels_at = $82
band_top = $84
band_end = $85
band_row = $86
band_ink = $87
band_is_lit = $88
dot_bits = $89
further_bits = $8A
kept_index = $8B
first_column = $1D
column_count = $1F
wrapped_bits = $20

; The rule
is_conway = $8C                     ; bit 7
births_by_one = $8D                 ; each $FF or 0
births_by_two = $8E
births_by_three = $8F
