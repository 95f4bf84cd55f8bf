//! Files with a label a line: VICE's commands, the lists of ACME and 64tass, and Kick Assembler's `.sym`.

use super::{Break, DebugInfo, Error, each_line, number};

/// A name within more scopes than fit here is refused, so that a small file cannot fill the memory.
const LONGEST_SCOPE: usize = 250;

pub fn read(text: &str) -> Result<DebugInfo, Error> {
    let mut reader = Reader::default();
    let expected = "a label such as `al C:0810 .start` or `start = $810`";
    each_line(text, expected, |line| reader.line(line))?;
    Ok(reader.info)
}

#[derive(Default)]
struct Reader {
    info: DebugInfo,
    /// `outer.inner.`, and its length outside each of them.
    scope: String,
    outer_lengths: Vec<usize>,
}

impl Reader {
    fn line(&mut self, line: &str) -> Option<()> {
        let line = line.split(';').next()?.split("//").next()?.trim();
        let words: Vec<_> = line.split_whitespace().take(4).collect();
        let is_assignment = words.get(1).is_some_and(|word| word.starts_with(['=', ':']));
        let command =
            words.first().filter(|_| !is_assignment).map(|word| word.to_ascii_lowercase());
        match (command.as_deref(), &words[..]) {
            (_, []) => {}
            (_, [first, ..]) if first.starts_with('#') => {}
            (_, ["}"]) => self.scope.truncate(self.outer_lengths.pop()?),
            (_, ["{"]) => self.open("")?,
            (Some("al" | "add_label"), [_, address, name]) => {
                let (drive, address) = split_space(address);
                let label =
                    self.info.add_label(name.trim_start_matches('.').into(), number(address, 16)?);
                label.into_iter().for_each(|label| label.drive = drive);
            }
            (Some("break" | "bk"), [_, address]) if let Some(start) = self.address(address) => {
                self.info.breaks.push(Break { start, end: start, on_load: false, on_store: false })
            }
            // These are for a monitor to carry out, and name nothing.
            (Some("break" | "bk" | "watch" | "w" | "trace" | "tr"), _) => {}
            (Some(".namespace"), [_, name, ..]) => self.open(name.trim_end_matches('{'))?,
            (Some(".label" | ".const" | "!addr"), [first, ..]) => {
                self.assignment(&line[first.len()..])?
            }
            _ => self.assignment(line)?,
        }
        Some(())
    }

    fn address(&self, text: &str) -> Option<u16> {
        // A tool that names a label here has just defined it.
        let mut latest = self.info.labels.iter().rev().take(16);
        match text.strip_prefix('.') {
            Some(name) => latest.find(|label| label.name == name).map(|label| label.address),
            None => number(split_space(text).1, 16)?.try_into().ok(),
        }
    }

    /// One that gives a text, a list or a fraction names no address.
    fn assignment(&mut self, line: &str) -> Option<()> {
        let (name, value) = line.split_once('=')?;
        let name = name.trim_end_matches(':').trim();
        if name.is_empty() || name.contains(char::is_whitespace) {
            return None;
        }
        if let Some(value) = number(value.trim_end_matches('{').trim(), 10) {
            self.info.add_label(format!("{}{name}", self.scope), value);
        }
        if value.ends_with('{') { self.open(name) } else { Some(()) }
    }

    fn open(&mut self, name: &str) -> Option<()> {
        self.outer_lengths.push(self.scope.len());
        if !name.is_empty() {
            self.scope.extend([name, "."]);
        }
        (self.scope.len() <= LONGEST_SCOPE).then_some(())
    }
}

/// `8:0300` is in drive 8, and `C:0810` in the computer.
fn split_space(address: &str) -> (Option<u8>, &str) {
    address
        .split_once(':')
        .map_or((None, address), |(space, address)| (space.parse().ok(), address))
}
