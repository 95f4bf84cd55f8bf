//! The table of commands, from which `help` and the manual's list come too.

use std::{env, fs};

use anyhow::{Context, Result, bail};

use super::call::Call;
use super::{
    checkpoints, code, disks, files, labels, memory, profiling, running, settings, source,
};
use crate::debug::{Back, Goal};
use crate::media::text::excerpt;

/// Its names, its arguments, what it does, and how.
struct Spec(&'static str, &'static str, &'static str, fn(&mut Call) -> Result<()>);

#[rustfmt::skip]
static GROUPS: [(&str, &[Spec]); 9] = [
    ("Running", &[
        Spec("exit x", "", "Let the machine run", running::exit),
        Spec("goto g", "[ADDRESS]", "The same, from this address", running::goto),
        Spec("step z", "[COUNT]", "Run an instruction, into calls and interrupts",
            |it| running::step(it, Goal::Step, "Stepping")),
        Spec("next n", "[COUNT]", "Run an instruction, over calls and interrupts",
            |it| running::step(it, Goal::Next, "Nexting")),
        Spec("return ret", "", "Run until this routine has returned", running::step_out),
        Spec("until un", "ADDRESS", "Run as far as this address", checkpoints::until),
        Spec("registers r", "[NAME = VALUE, ...]", "Show or set PC, A, X, Y, SP and FL",
            running::registers),
        Spec("backtrace bt", "", "Show the calls and interrupts under way", running::backtrace),
        Spec("cpuhistory chis", "[COUNT] [SPACE ...]", "Show the last instructions", running::history),
        Spec("stopwatch sw", "[reset]", "Show or zero the count of cycles", running::stopwatch),
        Spec("reset", "[0|1|8|9]", "Reset, switch off and on, or reset a drive", running::reset),
        Spec("warp", "[on|off|toggle]", "Run as fast as the host goes", settings::warp),
        Spec("quit q", "", "End life64", running::quit),
    ]),
    ("Going backwards", &[
        Spec("back bz", "[COUNT]", "Take an instruction back", running::step_back),
        Spec("rcontinue rc", "", "Run backwards to the last hit of a checkpoint",
            |it| running::go_back(it, Back::Checkpoint)),
        Spec("lastwrite lw", "ADDRESS", "Run backwards to the instruction that last wrote there",
            running::last_write),
    ]),
    ("Source code and BASIC", &[
        Spec("source src", "[ADDRESS]", "Show the lines of source code around an address",
            source::show),
        Spec("stepline sz", "", "Run a line of source code, into calls", |it| source::step(it, false)),
        Spec("nextline sn", "", "Run a line of source code, over calls", |it| source::step(it, true)),
        Spec("basic", "", "Show the line and the statement that BASIC is at", source::show_basic),
        Spec("basicbreak bb", "LINE [LINE] [if CONDITION]", "Stop at the start of these lines of BASIC",
            checkpoints::set_basic_break),
        Spec("basicstep bn", "[COUNT]", "Run a statement of BASIC", source::step_basic),
        Spec("basicback bp", "[COUNT]", "Take a statement of BASIC back", source::back_basic),
        Spec("variables vars", "[NAME]", "Show BASIC's variables, or one such as a$ or b(2,3)",
            source::show_variables),
        Spec("profile prof", "on|off|clear|flat [COUNT]|disass RANGE", "Count cycles, and show them by routine or instruction",
            profiling::profile),
        Spec("coverage", "\"FILE\"", "Write the lines that have run while profiling, as lcov",
            profiling::coverage),
    ]),
    ("Checkpoints", &[
        Spec("break bk", "[load|store|exec] [RANGE [if CONDITION]]", "Stop before an instruction; alone, list all",
            checkpoints::set_break),
        Spec("watch w", "[load|store|exec] [RANGE [if CONDITION]]", "Stop after a load or a store",
            checkpoints::set_watch),
        Spec("trace tr", "[load|store|exec] [RANGE [if CONDITION]]", "Report each access, and run on",
            checkpoints::set_trace),
        Spec("condition cond", "NUMBER if CONDITION", "Give one a condition",
            checkpoints::set_condition),
        Spec("command", "NUMBER \"COMMANDS\"", "Give one commands to run at each hit",
            checkpoints::set_command),
        Spec("ignore", "NUMBER [COUNT]", "Pass one so many times", checkpoints::ignore),
        Spec("enable en", "[NUMBER]", "Switch one on, or all",
            |it| checkpoints::set_enabled(it, true)),
        Spec("disable dis", "[NUMBER]", "Switch one off, or all",
            |it| checkpoints::set_enabled(it, false)),
        Spec("delete del", "[NUMBER]", "Delete one, or all", checkpoints::delete),
        Spec("dummy", "[on|off|toggle]", "Whether a read counts whose byte the CPU throws away",
            checkpoints::dummy_accesses),
    ]),
    ("Memory", &[
        Spec("mem m", "[H|D|O|B] [RANGE]", "Show memory as numbers", memory::show),
        Spec("i", "[RANGE]", "Show it as PETSCII", memory::show_petscii),
        Spec("ii", "[RANGE]", "Show it as screen codes", memory::show_screen_codes),
        Spec("memchar mc", "[RANGE]", "Show it as characters", memory::show_characters),
        Spec("memsprite ms", "[RANGE]", "Show it as sprites", memory::show_sprites),
        Spec("screen sc", "", "Show the text screen", memory::show_screen),
        Spec("io", "[ADDRESS]", "Show the registers of a chip, or of all, in words",
            memory::show_chips),
        Spec("disass d", "[RANGE]", "Disassemble", code::disassemble),
        Spec("a", "ADDRESS [INSTRUCTION [: ...]]", "Assemble, until an empty line unless there are several",
            code::assemble),
        Spec(">", "ADDRESS BYTES", "Write numbers, or texts in quotes", memory::store),
        Spec("fill f", "FIRST LAST BYTES", "Fill with these, over and over", memory::fill),
        Spec("hunt h", "FIRST LAST BYTES", "Find these; xx is any byte", memory::hunt),
        Spec("move t", "FIRST LAST ADDRESS", "Copy", memory::copy),
        Spec("compare c", "FIRST LAST ADDRESS", "Show the differences", memory::compare),
        Spec("bank", "[cpu|ram|rom|io|cart]", "Choose the view of memory", memory::bank),
        Spec("sidefx sfx", "[on|off|toggle]", "Whether the monitor's reads act on the chips",
            settings::side_effects),
        Spec("device dev", "[SPACE]", "Turn to the computer or to a drive", running::device),
        Spec("cpu", "[6502]", "Name the kind of CPU", settings::cpu),
    ]),
    ("Labels", &[
        Spec("load_labels ll", "[SPACE] \"FILE\"", "Read a file of labels, or a debug file",
            labels::load),
        Spec("save_labels sl", "[SPACE] \"FILE\"", "Write the labels", labels::save),
        Spec("add_label al", "ADDRESS .NAME", "Name an address", labels::add),
        Spec("delete_label dl", "[SPACE] .NAME", "Forget a label", labels::delete),
        Spec("show_labels shl", "[SPACE]", "List the labels", labels::show),
        Spec("clear_labels cl", "[SPACE]", "Forget all labels", labels::clear),
    ]),
    ("Files", &[
        Spec("load l", "\"FILE\" DEVICE [ADDRESS]", "Load a program; device 0 is the host",
            |it| files::load(it, true).map(drop)),
        Spec("loadbasic ldb", "\"FILE\" DEVICE [ADDRESS]", "The same, and set BASIC's pointers",
            files::load_basic),
        Spec("bload bl", "\"FILE\" DEVICE ADDRESS", "Load a file that has no load address",
            |it| files::load(it, false).map(drop)),
        Spec("save s", "\"FILE\" DEVICE FIRST LAST", "Save a program", |it| files::save(it, true)),
        Spec("bsave bs", "\"FILE\" DEVICE FIRST LAST", "Save without a load address",
            |it| files::save(it, false)),
        Spec("verify v", "\"FILE\" DEVICE [ADDRESS]", "Compare a program with memory",
            |it| files::verify(it, true)),
        Spec("bverify bv", "\"FILE\" DEVICE ADDRESS", "The same without a load address",
            |it| files::verify(it, false)),
        Spec("autostart", "\"FILE\" [NUMBER]", "Reset, and start a file or this file of a disk",
            |it| files::autostart(it, true)),
        Spec("autoload", "\"FILE\" [NUMBER]", "The same without RUN", |it| files::autostart(it, false)),
        Spec("dump", "\"FILE\"", "Save a snapshot", files::dump),
        Spec("undump", "\"FILE\"", "Go on from a snapshot", files::undump),
        Spec("screenshot scrsh", "\"FILE\" [0|2]", "Save the picture as far as the beam has drawn, as BMP or PNG",
            files::screenshot),
        Spec("playback pb", "\"FILE\"", "Run a file of commands", files::play),
        Spec("record rec", "\"FILE\"", "Write the commands that follow to a file", files::record),
        Spec("stop", "", "End the recording, or the file that is being run", files::stop),
        Spec("log", "[on|off|toggle]", "Add the answers to a file", files::log),
        Spec("logname", "\"FILE\"", "Name that file", files::name_log),
        Spec("dir ls", "[FOLDER]", "List a folder of the host", files::list_folder),
        Spec("pwd", "", "Show the current folder", files::show_folder),
        Spec("cd", "FOLDER", "Change it", |it| files::with_folder(it, env::set_current_dir)),
        Spec("mkdir", "FOLDER", "Make a folder", |it| files::with_folder(it, fs::create_dir)),
        Spec("rmdir", "FOLDER", "Remove an empty folder", |it| files::with_folder(it, fs::remove_dir)),
    ]),
    ("Devices", &[
        Spec("attach", "\"FILE\" 1|8|9|32", "Put in a tape, a disk or a cartridge", disks::attach),
        Spec("detach", "1|8|9|32", "Take it out", disks::detach),
        Spec("list", "[8|9]", "Show a disk's directory", disks::list),
        Spec("block_read br", "TRACK SECTOR [ADDRESS]", "Show or load a block of the disk in drive 8",
            disks::read_block),
        Spec("block_write bw", "TRACK SECTOR ADDRESS", "Write one", disks::write_block),
        Spec("@", "COMMAND", "Run a DOS command on that disk", disks::send_command),
        Spec("tapectrl", "0|1|3|4|5", "Stop, play, rewind, record, or stop and rewind",
            disks::work_tape),
        Spec("tapeoffs", "", "Show the tape's counter", disks::show_tape),
        Spec("cartfreeze", "", "Press the cartridge's freeze button", disks::freeze),
        Spec("export exp", "", "Show what is in the expansion port", disks::show_expansions),
        Spec("keybuf", "TEXT", "Type; \\n is RETURN, and \\x93 a PETSCII code", settings::feed_keys),
        Spec("jpdb", "0|1 [BYTE]", "Set the lines of a control port; a low bit is a closed switch",
            settings::joyport),
        Spec("updb", "[BYTE]", "Note the lines of the user port, which no program sees",
            settings::user_port),
    ]),
    ("The monitor", &[
        Spec("help ?", "[COMMAND]", "List the commands, or explain one", help),
        Spec("print p", "EXPRESSION", "Show a value in decimal", settings::print),
        Spec("~", "EXPRESSION", "Show it in each radix", settings::convert),
        Spec("radix rad", "[H|D|O|B]", "Choose the radix of plain numbers", settings::radix),
        Spec("resourceget resget", "\"NAME\"", "Show one of VICE's resources", settings::get_resource),
        Spec("resourceset resset", "\"NAME\" \"VALUE\"", "Set one", settings::set_resource),
        Spec("load_resources resload", "\"FILE\"", "Set those of a file", settings::load_resources),
        Spec("save_resources ressave", "\"FILE\"", "Write those that can be set",
            settings::save_resources),
    ]),
];

fn find(name: &str) -> Option<&'static Spec> {
    let has_name = |spec: &&Spec| spec.0.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    GROUPS.iter().flat_map(|group| group.1).find(has_name)
}

/// A sign or letters, which need no blank after them.
fn split_name(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    let letters = text.find(|c: char| !c.is_ascii_alphabetic() && c != '_').unwrap_or(text.len());
    text.split_at(letters.max(text.chars().next().map_or(0, char::len_utf8)))
}

pub fn is_known(text: &str) -> bool {
    find(split_name(text).0).is_some()
}

/// At the first semicolon outside quotes.
fn split_commands(text: &str) -> (&str, Option<&str>) {
    let (mut is_quoted, mut last) = (false, ' ');
    let ends = |c| {
        // A path of Windows may end in a backslash, but only `command` has quotes within quotes.
        is_quoted ^= c == '"' && (last != '\\' || !text.starts_with("command"));
        last = c;
        c == ';' && !is_quoted
    };
    text.split_once(ends).map_or((text, None), |(first, rest)| (first, Some(rest)))
}

/// Runs the first command of a line, and returns what follows its semicolon.
pub fn run_first<'l>(call: &mut Call<'_, '_, 'l>) -> Result<Option<&'l str>> {
    if let Some((space, address)) = call.shell.assembling {
        return code::go_on_assembling(call, space, address).map(|()| None);
    }
    let line = call.rest.trim_start();
    let (first, after) = match split_name(line).0 {
        "" | ";" => return Ok(None),
        name if name.eq_ignore_ascii_case("keybuf") => (line, None),
        _ => split_commands(line),
    };
    let is_label =
        |name: &str| name.trim().chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    if let Some((name, value)) =
        first.split_once('=').filter(|(name, _)| !name.is_empty() && is_label(name))
    {
        call.rest = value;
        return labels::assign(call, name.trim()).map(|()| None);
    }
    let name;
    (name, call.rest) = split_name(first);
    spec(name)?.3(call).map(|()| after)
}

fn spec(name: &str) -> Result<&'static Spec> {
    if name.starts_with("memmap") || ["mmsh", "mmzap", "mmsave"].contains(&name) {
        bail!("life64 keeps no map of accesses; see `profile`, `trace` and `lastwrite`");
    }
    find(name).with_context(|| format!("there is no command `{}`; try `help`", excerpt(name)))
}

impl Spec {
    /// `step (z)`
    fn names(&self) -> String {
        self.0.split_once(' ').map_or(self.0.into(), |(long, short)| format!("{long} ({short})"))
    }
}

fn help(call: &mut Call) -> Result<()> {
    if let Some(spec @ Spec(_, arguments, purpose, _)) = call.optional(|call| spec(call.all()))? {
        call.say(format!("{} {arguments}", spec.names()).trim_end());
        call.say(format!("{purpose}."));
        return Ok(());
    }
    for (heading, specs) in GROUPS {
        call.say(format!("{heading}:"));
        for row in specs.chunks(3) {
            call.say(
                row.iter().map(|it| format!("  {:24}", it.names())).collect::<String>().trim_end(),
            );
        }
    }
    call.say("`help COMMAND` explains one. Numbers are hexadecimal; +10 is ten.");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_is_given_twice() {
        for spec in GROUPS.iter().flat_map(|group| group.1) {
            for name in spec.0.split(' ') {
                assert_eq!(find(name).unwrap().0, spec.0);
                assert_eq!(split_name(name), (name, ""));
            }
        }
    }

    #[test]
    fn the_manual_has_every_command_as_help_explains_it() {
        let manual = include_str!("../../../../docs/debugger.md");
        for Spec(names, arguments, purpose, _) in GROUPS.iter().flat_map(|group| group.1) {
            let (long, short) = names.split_once(' ').unwrap_or((names, ""));
            let usage = format!("{long} {arguments}").replace('|', "\\|");
            let row = format!("| `{}` | {short} | {purpose} |", usage.trim_end());
            assert!(manual.contains(&row), "{row}");
        }
    }
}
