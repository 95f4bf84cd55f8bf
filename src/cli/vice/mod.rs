//! VICE's command line, for the tools that start life64 in its place.
//!
//! Its options have one dash or a plus, so none can be taken for one of ours. They are taken out
//! before clap sees the rest.

mod options;

use std::collections::{BTreeMap, VecDeque};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};

use super::Arguments;
use super::options::RunOptions;
use crate::frontend::report;
use crate::host::{monitor, shown};

/// What VICE's options ask for beyond ours. With one, a run has VICE's defaults: an empty drive, real
/// speed and no time limit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vice {
    pub monitor: monitor::Options,
    /// For the keyboard buffer, after the start.
    pub keys: Vec<u8>,
    /// The file is loaded and not run.
    pub only_loads: bool,
    pub fails_at_limit: bool,
    /// `quit` ends the run well, although a verdict was awaited.
    pub may_quit_early: bool,
    start: Option<PathBuf>,
    drive_8: Option<PathBuf>,
    /// A program's folder is to be drive 8.
    serves_program_folder: bool,
    current_folder: Option<PathBuf>,
    warnings: Vec<String>,
}

#[derive(Default)]
struct Translation {
    vice: Vice,
    /// Our options without their dashes, each with its value if it takes one.
    ours: BTreeMap<&'static str, Option<OsString>>,
    /// What has not been read yet.
    rest: VecDeque<OsString>,
    parts: options::Parts,
}

/// Returns the arguments for clap, and what is VICE's if anything is.
pub fn translate(
    arguments: impl IntoIterator<Item = OsString>,
) -> Result<(Vec<OsString>, Option<Vice>), String> {
    let mut rest: VecDeque<_> = arguments.into_iter().collect();
    let command = Arguments::command();
    let mut head: Vec<_> = rest.pop_front().into_iter().collect();
    head.extend(rest.pop_front_if(|first| first == "run"));
    if head.len() == 1 && rest.front().is_some_and(|first| command.find_subcommand(first).is_some())
    {
        return Ok((head.into_iter().chain(rest).collect(), None));
    }
    let name = head.first().and_then(|program| Path::new(program).file_stem()).unwrap_or_default();
    let mut is_vice = ["x64sc", "x64"].iter().any(|known| name.eq_ignore_ascii_case(known));
    let (mut translation, mut own) = (Translation { rest, ..Translation::default() }, Vec::new());
    while let Some(word) = translation.rest.pop_front() {
        let text = word.to_str().unwrap_or_default();
        if is_vices(text, &command) {
            is_vice = true;
            translation.take(text)?;
            continue;
        }
        let followers = match text.strip_prefix("--") {
            Some("") => translation.rest.len(),
            Some(long) => {
                usize::from(option(&command, long).is_some_and(|it| it.get_action().takes_values()))
            }
            None => 0,
        };
        own.push(word);
        own.extend(translation.rest.drain(..followers.min(translation.rest.len())));
    }
    if !is_vice {
        return Ok(([head, own].concat(), None));
    }
    translation.join_parts();
    for (name, value) in translation.ours.into_iter().filter(|(name, _)| !is_overruled(name, &own))
    {
        let mut word = OsString::from(format!("--{name}"));
        word.extend(value.iter().flat_map(|value| [OsStr::new("="), value]));
        head.push(word);
    }
    Ok(([head, own].concat(), Some(translation.vice)))
}

fn option<'a>(command: &'a Command, long: &str) -> Option<&'a clap::Arg> {
    command.get_arguments().find(|argument| argument.get_long() == Some(long))
}

/// One of ours with a dash too few is a slip, and a file's name may start with a plus.
fn is_vices(word: &str, command: &Command) -> bool {
    const SHARED: [&str; 7] = ["config", "debugcart", "georam", "model", "reu", "seed", "help"];
    match word.split_at_checked(1) {
        Some(("-", "1" | "8" | "9" | "?")) => true,
        Some(("-", name)) if name.len() > 1 && !name.starts_with('-') => {
            option(command, name).is_none() || SHARED.contains(&name)
        }
        Some(("+", name)) => !name.is_empty() && !name.contains('.') && !Path::new(word).exists(),
        _ => false,
    }
}

/// What the user has said in our words goes first.
fn is_overruled(name: &str, own: &[OsString]) -> bool {
    let rivals: &[&str] = match name {
        "headless" => &["terminal"],
        "no-config" => &["config"],
        _ => &[],
    };
    let given = own.iter().filter_map(|word| word.to_str()?.strip_prefix("--")?.split('=').next());
    given.into_iter().any(|other| other == name || rivals.contains(&other))
}

impl Vice {
    /// Completes what clap has made of the other arguments.
    pub fn apply(mut self, options: &mut RunOptions) -> Result<()> {
        self.warnings.iter().for_each(|warning| report(warning));
        if let Some(folder) = &self.current_folder {
            std::env::set_current_dir(folder)
                .with_context(|| format!("-chdir {}", shown(folder)))?;
        }
        if let Some(start) = self.start.take() {
            let (file, name) = split_off_program(start);
            options.files.insert(0, file);
            options.load = options.load.take().or(name);
        }
        let program = options.files.first().filter(|file| {
            self.serves_program_folder
                && file.extension().is_some_and(|it| it.eq_ignore_ascii_case("prg"))
        });
        let folder = program.map(|file| Path::new(".").join(file).with_file_name(""));
        if let Some(disk) = self.drive_8.take().or(folder).filter(|_| !options.no_drive) {
            options.no_autostart |= options.files.is_empty();
            options.files.push(disk);
        }
        if !options.headless && !options.terminal && !has_display() {
            report("there is no display, so this run is headless");
            options.headless = true;
        }
        options.vice = Some(self);
        Ok(())
    }
}

/// `IMAGE:NAME` is a program of a disk.
fn split_off_program(start: PathBuf) -> (PathBuf, Option<String>) {
    match start.to_str().and_then(|text| text.rsplit_once(':')) {
        Some((image, name)) if !start.exists() && Path::new(image).is_file() => {
            (image.into(), Some(name.into()))
        }
        _ => (start, None),
    }
}

fn has_display() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let always_has = cfg!(any(windows, target_os = "macos"));
    cfg!(feature = "window")
        && (always_has || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn translated(line: &str) -> (String, Option<Vice>) {
        let (words, vice) = translate(line.split(' ').map(OsString::from)).unwrap();
        (words.join(" ".as_ref()).into_string().unwrap(), vice)
    }

    #[test]
    fn a_line_without_vices_options_stays_as_it_is() {
        for line in [
            "life64",
            "life64 run --script - --load -warp +game.prg -h",
            "life64 -headless -- -warp",
            "life64 disk rm a.d64 +warp",
        ] {
            assert_eq!(translated(line), (line.into(), None));
        }
    }

    #[test]
    fn options_become_ours_unless_ours_are_given() {
        for (line, ours) in [
            ("/bin/x64sc a.prg", "/bin/x64sc a.prg"),
            ("x64.exe -pal -ntsc +sound -console", "x64.exe --headless --model=ntsc --mute"),
            (
                "life64 run --model pal -ntsc --terminal -console",
                "life64 run --model pal --terminal",
            ),
            (
                "x64 -reusize 1024 -reu -seed 3 -exitscreenshot a",
                "x64 --reu=1024k --screenshot=a.png --seed=3",
            ),
            ("x64 -drive8truedrive -drive8type 1581 -default", "x64 --drive=1581 --no-config"),
            (
                "x64 -model c64c -config /dev/null",
                "x64 --cia=new --model=pal --no-config --sid=new --vic=new",
            ),
            ("x64 -sounddev wav -soundarg a.wav", "x64 --mute --wav=a.wav"),
        ] {
            let (words, vice) = translated(line);
            assert_eq!((words.as_str(), vice.unwrap().warnings), (ours, Vec::new()));
        }
    }

    #[test]
    fn what_cannot_be_honoured_is_named_with_its_value() {
        let (words, vice) =
            translated("x64 -VICIIgamma -1 -model drean +sidfilters -minimized a.prg");
        assert_eq!(words, "x64 a.prg");
        let warnings = vice.unwrap().warnings;
        let named: Vec<_> = warnings.iter().map(|it| it.split('`').nth(1).unwrap()).collect();
        assert_eq!(named, ["-VICIIgamma -1", "-model drean", "+sidfilters", "-minimized"]);
    }

    #[test]
    fn a_bad_value_is_wrong_usage() {
        for line in
            ["x64 -jamaction 6", "x64 -initbreak 65536", "x64 -limitcycles x", "x64 -keybuf"]
        {
            let error = translate(line.split(' ').map(OsString::from)).unwrap_err();
            assert!(error.contains(line.split(' ').nth(1).unwrap()), "{error}");
        }
    }
}
