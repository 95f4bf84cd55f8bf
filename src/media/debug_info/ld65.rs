//! What ld65 writes with `--dbgfile`: rows of `kind<tab>key=value,…` that refer to each other by id.

use std::collections::{BTreeMap, BTreeSet};

use super::{DebugInfo, Error, Language, Span, each_line, number};

const KINDS: [&str; 7] = ["info", "file", "line", "span", "seg", "scope", "sym"];
/// A name is given no more of the scopes around it than this, nor any that is longer.
const MOST_SCOPES: usize = 4;
const LONGEST_SCOPE: usize = 64;

/// The fields that are used. Each is read once, however many rows refer to this one.
#[derive(Default)]
struct Row<'a> {
    name: &'a str,
    kind: Option<&'a str>,
    /// Ids joined by `+`.
    spans: &'a str,
    modules: &'a str,
    numbers: Vec<(&'a str, u64)>,
}

impl<'a> Row<'a> {
    fn parse(mut fields: &'a str) -> Option<Row<'a>> {
        let mut row = Row::default();
        while !fields.is_empty() && row.numbers.len() < 16 {
            let (key, rest) = fields.split_once('=')?;
            let (value, rest) = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"')?,
                None => rest.split_at(rest.find(',').unwrap_or(rest.len())),
            };
            match key {
                "name" => row.name = value,
                "type" => row.kind = Some(value),
                "span" => row.spans = value,
                "mod" => row.modules = value,
                _ => {}
            }
            row.numbers.extend(number(value, 10).map(|number| (key, number)));
            fields = rest.trim_start_matches(',');
        }
        Some(row)
    }

    fn get(&self, key: &str) -> Option<u64> {
        self.numbers.iter().find(|field| field.0 == key).map(|field| field.1)
    }
}

fn ids(list: &str) -> impl Iterator<Item = u64> {
    list.split('+').filter_map(|id| id.parse().ok())
}

struct Tables<'a>(BTreeMap<(&'a str, u64), Row<'a>>);

pub fn read(text: &str) -> Result<DebugInfo, Error> {
    let mut tables = Tables(BTreeMap::new());
    each_line(text, "a row of an ld65 debug file", |line| {
        let (kind, fields) = line.split_once(char::is_whitespace)?;
        let row = Row::parse(fields.trim_start())?;
        if KINDS.contains(&kind) {
            tables.0.insert((kind, if kind == "info" { 0 } else { row.get("id")? }), row);
        }
        Some(())
    })?;
    // The symbols come last of what is used.
    let promised = tables.0.get(&("info", 0)).and_then(|info| info.get("sym"));
    if promised > Some(tables.all("sym").count() as u64) {
        return Err(Error::CutShort);
    }
    let mut info = DebugInfo::default();
    tables.add_labels(&mut info);
    tables.add_spans(&mut info);
    Ok(info)
}

impl<'a> Tables<'a> {
    fn all(&self, kind: &'a str) -> impl Iterator<Item = (u64, &Row<'a>)> {
        self.0.range((kind, 0)..=(kind, u64::MAX)).map(|(key, row)| (key.1, row))
    }

    /// The row of that kind whose id is the field `key` of `row`.
    fn follow(&self, row: &Row, key: &str, kind: &'a str) -> Option<&Row<'a>> {
        self.0.get(&(kind, row.get(key)?))
    }

    /// Names are `outer::inner::name`, and `label@local` for a cheap local label.
    fn add_labels(&self, info: &mut DebugInfo) {
        for (_, symbol) in self.all("sym") {
            let owner = self
                .follow(symbol, "parent", "sym")
                .filter(|owner| owner.name.len() <= LONGEST_SCOPE);
            let scope = self.follow(owner.unwrap_or(symbol), "scope", "scope");
            let scopes =
                std::iter::successors(scope, |scope| self.follow(scope, "parent", "scope"));
            let scopes = scopes
                .take(MOST_SCOPES)
                .filter(|scope| (1..=LONGEST_SCOPE).contains(&scope.name.len()));
            let own = format!("{}{}", owner.map_or("", |owner| owner.name), symbol.name);
            let name = scopes.fold(own, |name, scope| format!("{}::{name}", scope.name));
            if let Some(label) = symbol.get("val").and_then(|value| info.add_label(name, value)) {
                label.is_constant = symbol.kind == Some("equ");
            }
        }
    }

    fn add_spans(&self, info: &mut DebugInfo) {
        let is_c = |line: &Row| line.kind == Some("1");
        let c_files: BTreeSet<_> =
            self.all("line").filter(|it| is_c(it.1)).filter_map(|it| it.1.get("file")).collect();
        let c_modules: BTreeSet<_> = self
            .all("file")
            .filter(|file| c_files.contains(&file.0))
            .flat_map(|file| ids(file.1.modules))
            .collect();
        // The assembly that a compiler has made is usually gone.
        let mut places = BTreeMap::new();
        for (id, file) in self.all("file") {
            let is_compiled =
                !file.modules.is_empty() && ids(file.modules).all(|it| c_modules.contains(&it));
            if c_files.contains(&id) || !is_compiled {
                places.insert(id, info.files.len());
                info.files.push(file.name.into());
            }
        }
        for (_, row) in self.all("line") {
            let language = match row.kind {
                Some("1") => Language::C,
                Some("2") => Language::Macro,
                _ => Language::Assembly,
            };
            let place = row.get("file").and_then(|file| places.get(&file));
            let Some((&file, line)) =
                place.zip(row.get("line").and_then(|line| line.try_into().ok()))
            else {
                continue;
            };
            let spans = ids(row.spans).collect::<BTreeSet<_>>().into_iter().filter_map(|id| {
                let span = self.0.get(&("span", id))?;
                let segment = self.follow(span, "seg", "seg")?;
                let start =
                    u16::try_from(segment.get("start")?.checked_add(span.get("start")?)?).ok()?;
                let end = start.checked_add(span.get("size")?.checked_sub(1)?.try_into().ok()?)?;
                // Data has a type, or lies in a segment that is in no file.
                let is_data = span.kind.is_some() || segment.get("ooffs").is_none();
                Some(Span { start, end, file, line, language, is_data })
            });
            info.spans.extend(spans);
        }
    }
}
