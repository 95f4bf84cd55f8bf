//! Kick Assembler's `.dbg`, which other assemblers write too. It looks like XML, but is a tag or a row
//! of values a line, and not every writer closes its tags or escapes its paths.

use std::collections::BTreeMap;

use super::{Break, DebugInfo, Error, Language, Span, each_line, number};

/// The macros that come with the assembler, such as `BasicUpstart`.
const OWN_SOURCES: &str = "KickAss.jar:";
const LONGEST_INSTRUCTION: u16 = 3;
const MOST_COLUMNS: usize = 32;

pub fn read(text: &str) -> Result<DebugInfo, Error> {
    let mut reader = Reader::default();
    each_line(text, "a tag or a row of a Kick Assembler debug file", |line| reader.line(line))?;
    if reader.is_closed { Ok(reader.info) } else { Err(Error::CutShort) }
}

#[derive(Default)]
struct Reader<'a> {
    info: DebugInfo,
    /// The last tag that named its columns, and those.
    table: &'a str,
    columns: Vec<&'a str>,
    /// From the file's own numbers to ours.
    files: BTreeMap<u64, usize>,
    is_open: bool,
    is_closed: bool,
}

impl<'a> Reader<'a> {
    fn line(&mut self, mut line: &'a str) -> Option<()> {
        while !line.is_empty() {
            let piece;
            if let Some(tag) = line.strip_prefix('<') {
                (piece, line) = tag.split_once('>')?;
                self.tag(piece)?;
            } else {
                (piece, line) = line.split_at(line.find("</").unwrap_or(line.len()));
                self.row(piece.trim())?;
            }
            line = line.trim_start();
        }
        Some(())
    }

    fn tag(&mut self, tag: &'a str) -> Option<()> {
        let name = tag.split_whitespace().next()?;
        self.is_closed |= self.is_open && name.trim_matches('/') == "C64debugger";
        self.is_open |= name == "C64debugger";
        if let Some((_, rest)) = tag.split_once("values=\"") {
            (self.table, self.columns) =
                (name, rest.split('"').next()?.split(',').take(MOST_COLUMNS).collect());
        }
        (self.is_open || name.starts_with(['?', '!'])).then_some(())
    }

    fn row(&mut self, row: &str) -> Option<()> {
        let text = |column: &str| {
            let place = self.columns.iter().position(|name| *name == column)?;
            row.splitn(self.columns.len(), ',').nth(place).map(str::trim)
        };
        let value = |column| number(text(column)?, 10);
        let address = |column| u16::try_from(value(column)?).ok();
        match self.table {
            "Sources" if text("FILE")?.starts_with(OWN_SOURCES) => {}
            "Sources" => {
                self.files.insert(value("INDEX")?, self.info.files.len());
                self.info.files.push(unescape(text("FILE")?));
            }
            "Segment" => {
                let (line, file) =
                    (value("LINE1")?.try_into().ok()?, self.files.get(&value("FILE_IDX")?));
                if let (Some(start), Some(end), Some(&file)) =
                    (address("START"), address("END"), file)
                    && start <= end
                {
                    // The columns are those of the first word: three for a mnemonic, five for `.byte`.
                    let width = value("COL2")
                        .zip(value("COL1"))
                        .map(|(last, first)| last.wrapping_sub(first));
                    let is_data = end - start >= LONGEST_INSTRUCTION || width == Some(4);
                    self.info.spans.push(Span {
                        start,
                        end,
                        file,
                        line,
                        language: Language::Assembly,
                        is_data,
                    });
                }
            }
            "Labels" => {
                let (name, value) = (text("NAME")?.split(',').next()?, value("ADDRESS")?);
                self.info.add_label(unescape(name), value);
            }
            "Breakpoints" => {
                let start = address("ADDRESS")?;
                self.info.breaks.push(Break { start, end: start, on_load: false, on_store: false });
            }
            "Watchpoints" => {
                let start = address("ADDRESS1").or(address("ADDRESS"))?;
                let (end, kind) =
                    (address("ADDRESS2").unwrap_or(start).max(start), text("ARGUMENT"));
                let [on_load, on_store] = ["store", "load"].map(|other| kind != Some(other));
                self.info.breaks.push(Break { start, end, on_load, on_store });
            }
            "" => return None,
            _ => {}
        }
        Some(())
    }
}

fn unescape(text: &str) -> String {
    let entities =
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
    entities
        .into_iter()
        .fold(text.into(), |text, (entity, character)| text.replace(entity, character))
}
