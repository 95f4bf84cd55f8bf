//! The labels and source lines of the program that is being debugged.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Bound;

use super::{Checkpoint, Operations, Space};
use crate::media::debug_info::{self, DebugInfo, Span};
use crate::media::text::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLine<'a> {
    /// As the assembler was given it, and safe to print.
    pub file: &'a str,
    pub line: u32,
}

impl fmt::Display for SourceLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file.rsplit(['/', '\\']).next().unwrap_or_default(), self.line)
    }
}

#[derive(Clone, Default)]
struct Labels {
    by_name: BTreeMap<String, u16>,
    /// Those that name a place, and whether a tool has made each up.
    by_address: BTreeSet<(u16, bool, String)>,
}

#[derive(Clone, Default)]
pub struct Symbols {
    labels: [Labels; 3],
    files: Vec<String>,
    spans: Vec<Span>,
    /// For each address that has one, the span that tells most about it.
    best_spans: BTreeMap<u16, usize>,
}

/// A compiler's `L002A`, a cheap local label or a linker's `__BSS_RUN__`.
fn is_made_up(name: &str) -> bool {
    let last = name.rsplit(':').next().unwrap_or(name);
    let is_numbered = |digits: &str| digits.len() == 4 && u16::from_str_radix(digits, 16).is_ok();
    last.strip_prefix('L').is_some_and(is_numbered) || last.contains('@') || last.starts_with("__")
}

/// From the map that the build makes of a ROM, by address.
pub(super) fn rom_labels(map: &'static str) -> impl Iterator<Item = (u16, &'static str)> {
    let rows = map
        .lines()
        .filter_map(|row| row.split_once(' '))
        .filter(|(_, name)| !name.starts_with(';'));
    rows.filter_map(|(address, name)| Some((u16::from_str_radix(address, 16).ok()?, name)))
}

impl Symbols {
    /// A dot in front is no part of a name.
    pub fn add(&mut self, space: Space, name: &str, address: u16) {
        let name = self.add_constant(space, name, address);
        self.labels[space.index()].by_address.insert((address, is_made_up(&name), name));
    }

    /// It is known by its name only.
    fn add_constant(&mut self, space: Space, name: &str, value: u16) -> String {
        let name = printable(name.strip_prefix('.').unwrap_or(name));
        self.remove(space, &name);
        self.labels[space.index()].by_name.insert(name.clone(), value);
        name
    }

    /// Says whether there was one.
    pub fn remove(&mut self, space: Space, name: &str) -> bool {
        let Labels { by_name, by_address } = &mut self.labels[space.index()];
        let removed = by_name.remove_entry(name.strip_prefix('.').unwrap_or(name));
        removed
            .map(|(name, address)| by_address.remove(&(address, is_made_up(&name), name)))
            .is_some()
    }

    pub fn clear(&mut self, space: Space) {
        self.labels[space.index()] = Labels::default();
    }

    /// By name.
    pub fn labels(&self, space: Space) -> impl Iterator<Item = (&str, u16)> {
        self.labels[space.index()].by_name.iter().map(|(name, &address)| (name.as_str(), address))
    }

    /// A name of C is also found without the underscore that the compiler has put before it.
    pub fn address_of(&self, space: Space, name: &str) -> Option<u16> {
        let labels = &self.labels[space.index()].by_name;
        labels.get(name).or_else(|| labels.get(&format!("_{name}"))).copied()
    }

    pub fn label_at(&self, space: Space, address: u16) -> Option<&str> {
        let mut from_here =
            self.labels[space.index()].by_address.range((address, false, String::new())..);
        from_here.next().filter(|label| label.0 == address).map(|label| label.2.as_str())
    }

    /// The last at or before the address that a person has chosen. Code with no source, such as a
    /// library's, is not named after code that has one.
    pub fn label_before(&self, space: Space, address: u16) -> Option<(u16, &str)> {
        let end = Bound::Excluded((address, true, String::new()));
        let mut before = self.labels[space.index()].by_address.range((Bound::Unbounded, end));
        let at = before.rfind(|label| !label.1)?.0;
        let is_foreign = space == Space::Computer
            && self.span_at(at).is_some()
            && self.span_at(address).is_none();
        Some((at, self.label_at(space, at).filter(|_| !is_foreign)?))
    }

    /// Adds the labels of a file of any kind, and takes its source lines in place of earlier ones.
    /// Returns the checkpoints that it asks for.
    pub fn load(&mut self, space: Space, file: &[u8]) -> Result<Vec<Checkpoint>, String> {
        let DebugInfo { labels, breaks, files, spans } =
            debug_info::read(file).map_err(|error| error.to_string())?;
        for label in labels {
            let drive = |space: &Space| matches!(space, Space::Drive(unit) if Some(unit.device()) == label.drive);
            let space = Space::ALL.into_iter().find(drive).unwrap_or(space);
            match label.is_constant {
                true => drop(self.add_constant(space, &label.name, label.address)),
                false => self.add(space, &label.name, label.address),
            }
        }
        if !spans.is_empty() && space == Space::Computer {
            self.set_source(files, spans);
        }
        let checkpoint = |wish: debug_info::Break| {
            let kinds = [(wish.on_load, Operations::LOAD), (wish.on_store, Operations::STORE)];
            let accesses = kinds.into_iter().filter(|kind| kind.0).map(|kind| kind.1);
            Checkpoint::new(
                space,
                wish.start..=wish.end,
                accesses.reduce(|a, b| a | b).unwrap_or(Operations::EXEC),
            )
        };
        Ok(breaks.into_iter().map(checkpoint).collect())
    }

    fn set_source(&mut self, files: Vec<String>, mut spans: Vec<Span>) {
        spans.sort_by_key(|span| (span.language, span.end - span.start));
        let mut free: BTreeSet<u16> = (0..=u16::MAX).collect();
        self.best_spans.clear();
        for (index, span) in spans.iter().enumerate() {
            let taken = free.extract_if(span.start..=span.end, |_| true);
            self.best_spans.extend(taken.map(|address| (address, index)));
        }
        (self.files, self.spans) = (files.iter().map(|file| printable(file)).collect(), spans);
    }

    pub fn has_source(&self) -> bool {
        !self.spans.is_empty()
    }

    fn span_at(&self, address: u16) -> Option<&Span> {
        self.best_spans.get(&address).map(|&index| &self.spans[index])
    }

    fn line_of(&self, span: &Span) -> SourceLine<'_> {
        SourceLine { file: &self.files[span.file], line: span.line }
    }

    /// In the computer's memory. C goes before assembly, and the use of a macro before its text.
    pub fn source_at(&self, address: u16) -> Option<SourceLine<'_>> {
        self.span_at(address).map(|span| self.line_of(span))
    }

    pub fn starts_line(&self, address: u16) -> bool {
        self.span_at(address).is_some_and(|span| span.start == address)
    }

    /// Where each piece of code of a line starts. `file` may be the end of its path.
    pub fn addresses_of_line(&self, file: &str, line: u32) -> Vec<u16> {
        let is_named = |path: &str| {
            path.strip_suffix(file)
                .is_some_and(|folder| folder.is_empty() || folder.ends_with(['/', '\\']))
        };
        let spans =
            self.spans.iter().filter(|span| span.line == line && is_named(&self.files[span.file]));
        spans.map(|span| span.start).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Each address that holds code, with its line.
    pub fn code_lines(&self) -> impl Iterator<Item = (u16, SourceLine<'_>)> {
        let spans = self.best_spans.iter().map(|(&address, &index)| (address, &self.spans[index]));
        spans.filter(|(_, span)| !span.is_data).map(|(address, span)| (address, self.line_of(span)))
    }
}
