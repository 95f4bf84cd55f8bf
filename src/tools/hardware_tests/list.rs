//! The list of the VICE test programs, and the results that are recorded beside it.
//! `testbench/readme.txt` in their folder gives the list's format.

use std::collections::HashMap;
use std::fmt;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};

/// The hardware that an entry may ask for and life64 has, each with the options that choose it.
const OUR_HARDWARE: &[(&str, &[&str])] = &[
    ("vicii-pal", &[]),
    ("vicii-ntsc", &[NTSC]),
    ("vicii-ntscold", &[NTSC_OLD]),
    ("vicii-old", &[]),
    ("vicii-new", &[NEW_VIC]),
    ("cia-old", &[]),
    ("cia-new", &["--cia=new"]),
    ("sid-old", &[]),
    ("sid-new", &["--sid=new"]),
    ("mountd64", &[TRUE_DRIVE]),
    ("mountg64", &[TRUE_DRIVE]),
    ("mountcrt", &[]),
    ("geo512k", &["--georam=512k"]),
    ("reu128k", &["--reu=128k"]),
    ("reu256k", &["--reu=256k"]),
    ("reu512k", &["--reu=512k"]),
    ("reu1m", &["--reu=1m"]),
    ("reu2m", &["--reu=2m"]),
    ("reu4m", &["--reu=4m"]),
    ("reu8m", &["--reu=8m"]),
    ("reu16m", &["--reu=16m"]),
];
const NTSC: &str = "--model=ntsc";
const NTSC_OLD: &str = "--model=ntsc-old";
const NEW_VIC: &str = "--vic=new";
const TRUE_DRIVE: &str = "--drive=1541";

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With 0 in `$D7FF`, or with the reference picture.
    Ok,
    Error,
    Timeout,
}

impl Ending {
    fn named(word: &str) -> Option<Ending> {
        [("ok", Ending::Ok), ("error", Ending::Error), ("timeout", Ending::Timeout)]
            .into_iter()
            .find_map(|(name, ending)| (name == word).then_some(ending))
    }
}

/// What tells one entry from another, in the list and in recorded results alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Identity {
    /// From the top of the test programs.
    pub folder: String,
    pub program: String,
    /// A disk or a cartridge.
    pub medium: String,
    pub by_picture: bool,
    /// The options that choose other chips than those of the first PAL machines.
    chips: Vec<&'static str>,
}

impl Identity {
    fn new(folder: &str, program: &str, kind: &str) -> Identity {
        Identity {
            folder: folder.trim_start_matches("../").trim_end_matches('/').to_owned(),
            program: program.to_owned(),
            by_picture: kind == "screenshot",
            ..Identity::default()
        }
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.folder, self.program)?;
        let details = [self.medium.as_str()].into_iter().chain(self.chips.iter().copied());
        details.filter(|detail| !detail.is_empty()).try_for_each(|detail| write!(out, " {detail}"))
    }
}

/// Each with its field in a recorded result, and the value there.
const OTHER_CHIPS: [(&str, usize, &str); 4] = [
    ("cia-new", 7, "1"),
    ("sid-new", 8, "1"),
    ("vicii-ntsc", 9, "NTSC"),
    ("vicii-ntscold", 9, "NTSCOLD"),
];

#[derive(Debug)]
pub struct Test {
    pub identity: Identity,
    pub cycles: u64,
    pub expected: Ending,
    /// The options of life64 that give it the hardware.
    pub options: Vec<&'static str>,
    pub needs_other_hardware: bool,
}

impl Test {
    /// The same picture as the 8565 or the 8562 draws it.
    pub fn on_new_vic(mut self) -> Option<Test> {
        self.options.push(NEW_VIC);
        (self.identity.by_picture && !self.options.contains(&NTSC_OLD)).then_some(self)
    }

    /// What the name of the reference picture may end in, best first.
    pub fn reference_endings(&self) -> &'static [&'static str] {
        match [NEW_VIC, NTSC, NTSC_OLD].map(|option| self.options.contains(&option)) {
            [true, true, _] => &["-8562"],
            [true, ..] => &["-8565"],
            [_, true, _] => &["-ntsc", ""],
            [.., true] => &["-ntscold", ""],
            _ => &["-6569", ""],
        }
    }
}

/// The entries that judge themselves. Others need a person, or test the bench.
pub fn read_list(top: &Path) -> Result<Vec<Test>> {
    let path = top.join("testbench/x64sc-testlist.txt");
    let mut tests = Vec::new();
    for (number, line) in (1..).zip(read(&path)?.lines()) {
        if line.starts_with("../") {
            tests.extend(parse_entry(line).with_context(|| format!("{path:?}, line {number}"))?);
        }
    }
    Ok(tests)
}

fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {path:?}"))
}

fn parse_entry(line: &str) -> Result<Option<Test>> {
    let fields: Vec<&str> = line.split(',').map(str::trim).collect();
    let [folder, program, kind, cycles, options @ ..] = &fields[..] else {
        bail!("an entry is folder,program,type,cycles,options");
    };
    match *kind {
        "exitcode" | "screenshot" => {}
        "interactive" | "analyzer" => return Ok(None),
        other => bail!("{other:?} is no type of test"),
    }
    let mut test = Test {
        identity: Identity::new(folder, program, kind),
        cycles: cycles.parse().context("the cycle limit")?,
        expected: Ending::Ok,
        options: Vec::new(),
        needs_other_hardware: false,
    };
    for option in options {
        match option.split_once(':').unwrap_or((option, "")) {
            // The list has no option for this batch.
            ("comment", text) if text.ends_with("4485 only") => test.options.push("--cia=4485"),
            ("" | "comment" | "warn", _) => {}
            ("expect", word) => {
                test.expected = Ending::named(word).with_context(|| format!("{option:?}"))?;
            }
            (name, value) => {
                match OUR_HARDWARE.iter().find(|(ours, _)| *ours == name) {
                    Some((_, options)) => test.options.extend(*options),
                    None => test.needs_other_hardware = true,
                }
                if name.starts_with("mount") {
                    test.identity.medium += value;
                }
            }
        }
    }
    if folder.contains("drive/") && !test.options.contains(&TRUE_DRIVE) {
        test.options.push(TRUE_DRIVE);
    }
    let chips = OTHER_CHIPS.iter().map(|(name, ..)| *name);
    test.identity.chips = chips.filter(|name| options.contains(name)).collect();
    Ok(Some(test))
}

/// How each entry ended on another emulator: `folder,program,result,type,d64,g64,crt,cia,sid,video`.
pub fn read_recorded(top: &Path, name: &str) -> Result<HashMap<Identity, Ending>> {
    let text = read(&top.join(format!("testbench/results/{name}-result.txt")))?;
    Ok(text.lines().filter_map(parse_result).collect())
}

/// Nothing for a comment, or for an entry that had no reference picture.
fn parse_result(line: &str) -> Option<(Identity, Ending)> {
    let fields: Vec<&str> = line.split(',').collect();
    let [folder, program, result, kind, d64, g64, crt, ..] = fields[..] else { return None };
    let chosen = OTHER_CHIPS.iter().filter(|(_, field, value)| fields.get(*field) == Some(value));
    let identity = Identity {
        medium: [d64, g64, crt].concat(),
        chips: chosen.map(|(name, ..)| *name).collect(),
        ..Identity::new(folder, program, kind)
    };
    Some((identity, Ending::named(result)?))
}
