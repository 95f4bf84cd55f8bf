; The menus. A menu is the hint that row 24 shows, and a list of keys with their routines.

IDLE_MENU = 0
FILE_MENU = 1
RUN_MENU = 2
EDIT_MENU = 3                       ; the two after it are its submenus
SELECTING_MENU = 4
PLACING_MENU = 5

KEY_F1 = $85
ALL_KEYS_REPEAT = $80

; Events that come as keys, with codes that the keyboard does not give.
KEY_CLICK = $E1
KEY_GRAB = $E2
KEY_WHEEL = $E3
KEY_PASTE = $E4
KEY_NOTHING = $E5

HINTS:
    #word idle_hint, file_hint, run_hint, edit_hint, selecting_hint, placing_hint
KEY_LISTS:
    #word idle_keys, file_keys, run_keys, edit_keys, selecting_keys, placing_keys

idle_hint:
    #d "[F]ILE [R]UN [E]DIT [M]ENU [?]", 0
idle_keys:
    #d8 "M", <go_to_disk_menu, >go_to_disk_menu
    #d8 0

file_hint:
    #d "[F]ETCH [S]AVE [B]ACK [?]", 0
file_keys:
    #d8 "F", <fetch_pattern, >fetch_pattern
    #d8 "S", <save_pattern, >save_pattern
    #d8 0

run_hint:
    #d "[S]TEP [G]O [W]ATCH [B]ACK [?]", 0
run_keys:
    #d8 "S", <step, >step
    #d8 "G", <go, >go
    #d8 "W", <watch, >watch
    #d8 "N", <go_to_generation, >go_to_generation
    #d8 "0", <return_to_origin, >return_to_origin
    #d8 0

edit_hint:
    #d "[T]OGGLE [C]LEAR [B]ACK [?]", 0
edit_keys:
    #d8 "T", <toggle_at_cursor, >toggle_at_cursor
    #d8 "0", <toggle_at_cursor, >toggle_at_cursor
    #d8 "5", <toggle_at_cursor, >toggle_at_cursor
    #d8 " ", <toggle_at_cursor, >toggle_at_cursor
    #d8 PET_RETURN, <toggle_at_cursor, >toggle_at_cursor
    #d8 "C", <clear_field, >clear_field
    #d8 "P", <stamp_from_disk, >stamp_from_disk
    #d8 "V", <float_stamp, >float_stamp
    #d8 "S", <begin_selection, >begin_selection
    #d8 0

selecting_hint:
    #d "[M]OVE [C]OPY [E]RASE [F]ILL", 0
selecting_keys:
    #d8 "M", <move_selection, >move_selection
    #d8 "C", <duplicate_selection, >duplicate_selection
    #d8 "E", <erase_selection, >erase_selection
    #d8 PET_DELETE, <erase_selection, >erase_selection
    #d8 "F", <fill_selection, >fill_selection
    #d8 "S", <begin_selection, >begin_selection
    #d8 0

placing_hint:
    #d "[T]URN [F]LIP [P]UT [B]ACK [?]", 0
placing_keys:
    #d8 "T", <turn_stamp, >turn_stamp
    #d8 "F", <flip_stamp, >flip_stamp
    #d8 "S", <step_stamp, >step_stamp
    #d8 "P", <put_stamp, >put_stamp
    #d8 " ", <put_stamp, >put_stamp
    #d8 PET_RETURN, <put_stamp, >put_stamp
    #d8 0

; For every menu that has no other use for them.
common_keys:
    #d8 "F", <open_file_menu, >open_file_menu
    #d8 "R", <open_run_menu, >open_run_menu
    #d8 "E", <open_edit_menu, >open_edit_menu
    #d8 "B", <go_back, >go_back
    #d8 KEY_LEFT_ARROW, <go_back, >go_back
    #d8 "U", <undo, >undo
    #d8 "/", <change_rule, >change_rule
    #d8 "?", <show_help, >show_help
    #d8 "H", <show_help, >show_help
    #d8 KEY_F1, <show_help, >show_help
    #d8 KEY_PASTE, <take_paste, >take_paste
    #d8 0

; These and the directions also work while generations run.
view_keys:
    #d8 "Z", <switch_zoom, >switch_zoom
    #d8 "I", <zoom_in, >zoom_in
    #d8 "O", <zoom_out, >zoom_out
    #d8 "A", <fit_pattern, >fit_pattern
    #d8 "L", <switch_following, >switch_following
    #d8 PET_HOME, <centre_on_pattern, >centre_on_pattern
    #d8 "*", <centre_on_pattern, >centre_on_pattern
    #d8 "+", <quicken, >quicken
    #d8 "-", <slow_down, >slow_down
    #d8 PET_STOP, <stop_program, >stop_program
    #d8 KEY_CLICK, <click, >click
    #d8 KEY_GRAB, <grab_view, >grab_view
    #d8 KEY_WHEEL, <turn_wheel, >turn_wheel
    #d8 0

; The digits lie as on a numeric keypad.
DIRECTION_KEYS:
    #d8 PET_LEFT, PET_RIGHT, PET_UP, PET_DOWN, "4", "6", "8", "2", "7", "9", "1", "3"
DIRECTIONS_X:
    #d8 -1, 1, 0, 0, -1, 1, 0, 0, -1, 1, -1, 1
DIRECTIONS_Y:
    #d8 0, 0, -1, 1, 0, 0, -1, 1, -1, -1, 1, 1

; Any key takes text off the field. The first is_covered of these then do nothing more.
UNCOVERING_KEYS:
    #d8 " ", PET_RETURN, KEY_CLICK
HELP_KEYS:
    #d8 "?", "H", KEY_F1
UNCOVERING_KEYS_END:

run_menus:
    jsr show_menu
.wait:
    sta TURBO_OFF
    jsr take_turns
    jsr poll_input
    beq .wait
    ldx #0
    stx turn
    ldx is_covered
    beq .act
    txa
    pha
    jsr uncover_field
    pla
    tax
    lda key
.only_uncovers:
    cmp UNCOVERING_KEYS - 1,x
    beq run_menus
    dex
    bne .only_uncovers
    jsr show_view
.act:
    lda menu
    asl
    tax
    lda KEY_LISTS,x
    ldy KEY_LISTS + 1,x
    jsr try_keys
    bcc run_menus
    jsr try_view_keys
    bcc run_menus
    lda #<common_keys
    ldy #>common_keys
    jsr try_keys
    jmp run_menus

; Takes a key or an event into `key`, which ends a remark. Returns Z set if there is none.
poll_input:
    lda #KEY_PASTE
    ldx handover
    cpx #HANDOVER_ASKED
    beq .taken
    jsr poll_mouse
    bne .taken
    jsr poll_key
    beq .done
.taken:
    sta TURBO_ON
    ldx #0
    stx remark + 1
    sta key
    tax
.done:
    rts

show_menu:
    ldx #0
    jsr is_editing
    bcc .told
    jsr is_field_empty
    ora is_lifted
    tax
.told:
    stx would_stamp
    jsr show_view
    jmp show_turn

; Returns the hint that names the keys, at A (low) and Y (high).
find_keys_hint:
    lda going_hint
    ldy is_going
    bne .done
    lda menu
    asl
    tax
    lda HINTS,x
    ldy HINTS + 1,x
.done:
    rts

; Runs the routine that the list at A (low) and Y (high) has for `key`. Sets carry if it has none.
try_keys:
    sta text_at
    sty text_at + 1
    ldy #0
    sty RPTFLG
.entry:
    lda (text_at),y
    beq .none
    iny
    cmp key
    beq .found
    iny
    iny
    bne .entry
.found:
    lda (text_at),y
    sta .call + 1
    iny
    lda (text_at),y
    sta .call + 2
.call:
    jsr $FFFF
    clc
    rts
.none:
    sec
    rts

try_view_keys:
    ldx #DIRECTIONS_X - DIRECTION_KEYS - 1
    lda key
.which:
    cmp DIRECTION_KEYS,x
    beq .direction
    dex
    bpl .which
    lda #<view_keys
    ldy #>view_keys
    jmp try_keys
.direction:
    jsr let_key_repeat
    lda DIRECTIONS_X,x
    sta direction
    lda DIRECTIONS_Y,x
    sta direction + 2
    jsr is_editing
    bcs .cursor
    jsr pan
    clc
    rts
.cursor:
    jsr move_cursor
    clc
    rts

; Until another key is taken. If every key repeated, G would stop itself.
let_key_repeat:
    lda #ALL_KEYS_REPEAT
    sta RPTFLG
    rts

; Sets carry in the edit menu and its submenus.
is_editing:
    lda menu
    cmp #EDIT_MENU
    rts

leave_submenu:
    lda menu
    cmp #SELECTING_MENU
    bcs open_edit_menu
    rts

go_back:
    lda menu
    cmp #SELECTING_MENU
    bcs open_edit_menu
    ; falls through

open_idle_menu:
    lda #IDLE_MENU
    skip2
open_file_menu:
    lda #FILE_MENU
    skip2
open_run_menu:
    lda #RUN_MENU
    skip2
open_edit_menu:
    lda #EDIT_MENU
    ; falls through

; An area that was being moved goes back to where it was.
open_menu:
    ldx menu
    sta menu
    cpx #PLACING_MENU
    bne .done
    stx is_stale
    lsr is_lifted
    bcc .done
    jmp undo_change
.done:
    rts
