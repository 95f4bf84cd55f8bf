//! Holds `src/` to the layers of docs/architecture.md. Test code is free.

use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A folder uses only those with lower numbers.
const LAYERS: [(&str, u32); 18] = [
    ("base", 1),
    ("chips", 2),
    ("media", 2),
    ("serial", 3),
    ("expansion", 3),
    ("peripherals", 3),
    ("machine", 4),
    ("debug", 5),
    ("life", 5),
    ("session", 6),
    ("sound", 7),
    ("ui", 7),
    ("host", 8),
    ("frontend", 9),
    ("web", 9),
    ("cli", 10),
    ("api", 10),
    ("tools", 11),
];
/// Up to here nothing touches a file, a thread, a clock or the environment.
const LAST_PURE_LAYER: u32 = 6;
const IMPURE_MODULES: [&str; 6] = ["fs", "thread", "env", "process", "net", "os"];
const IMPURE_NAMES: [&str; 15] = [
    "Instant",
    "SystemTime",
    "RandomState",
    "stdin",
    "stdout",
    "stderr",
    "println",
    "eprintln",
    "eprint",
    "dbg",
    "thread_local",
    "tempfile",
    "etcetera",
    "same_file",
    "signal_hook",
];

/// A path may pass through those layers, but is not looked up.
const PATH_METHODS: [&str; 7] =
    ["exists", "is_file", "is_dir", "metadata", "canonicalize", "read_dir", "read_link"];

/// What a source file says outside its tests.
#[derive(Default)]
struct Source {
    paths: Vec<Vec<String>>,
    names: Vec<String>,
    modules: Vec<String>,
}

impl Source {
    fn of(text: &str) -> Source {
        let mut source = Source::default();
        source.read(text.parse().unwrap());
        source
    }

    fn read(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut at = 0;
        while let Some(token) = tokens.get(at) {
            match token {
                TokenTree::Group(group) if is_for_tests(group) => {
                    at += tokens[at..].iter().position(ends_item).unwrap_or(tokens.len());
                }
                TokenTree::Group(group) => self.read(group.stream()),
                TokenTree::Ident(name) => {
                    let follows_path =
                        at > 1 && is(&tokens[at - 1], ":") && is(&tokens[at - 2], ":");
                    if !follows_path {
                        self.paths.extend(paths_at(&tokens[at..]));
                    }
                    if name == "mod" && tokens.get(at + 2).is_some_and(|end| is(end, ";")) {
                        self.modules.push(tokens[at + 1].to_string());
                    }
                    self.names.push(name.to_string());
                }
                _ => {}
            }
            at += 1;
        }
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn is_for_tests(group: &proc_macro2::Group) -> bool {
    group.delimiter() == Delimiter::Bracket
        && group.stream().to_string().replace(' ', "") == "cfg(test)"
}

fn ends_item(token: &TokenTree) -> bool {
    is(token, ";")
        || is(token, ",")
        || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// The path that starts here, or all of them if it branches as in `use a::{b, c::d}`.
fn paths_at(tokens: &[TokenTree]) -> Vec<Vec<String>> {
    match tokens {
        [TokenTree::Ident(name), one, two, rest @ ..] if is(one, ":") && is(two, ":") => {
            let with_name = |rest| [vec![name.to_string()], rest].concat();
            paths_at(rest).into_iter().map(with_name).collect()
        }
        [TokenTree::Ident(name), ..] => vec![vec![name.to_string()]],
        [TokenTree::Group(branches), ..] => {
            let tokens: Vec<TokenTree> = branches.stream().into_iter().collect();
            tokens
                .split(|token| is(token, ","))
                .filter(|b| !b.is_empty())
                .flat_map(paths_at)
                .collect()
        }
        _ => vec![vec!["*".into()]],
    }
}

/// The path from the root of the crate, if it starts with `crate` or `super`.
fn resolved<'a>(module: &[&'a str], path: &'a [String]) -> Option<Vec<&'a str>> {
    let ups = path.iter().take_while(|name| *name == "super").count();
    let (start, rest) = match path {
        [first, rest @ ..] if first == "crate" || first == "life64" => (&[][..], rest),
        _ if ups > 0 => (&module[..module.len().saturating_sub(ups)], &path[ups..]),
        _ => return None,
    };
    let whole = start.iter().copied().chain(rest.iter().map(String::as_str));
    (!rest.is_empty()).then(|| whole.collect())
}

fn layer_of(folder: &str) -> Option<u32> {
    LAYERS.iter().find(|(name, _)| *name == folder).map(|&(_, layer)| layer)
}

fn faults(module: &[&str], source: &Source) -> Vec<String> {
    let Some(layer) = layer_of(module[0]) else {
        return vec!["belongs to no layer".into()];
    };
    let mut faults = Vec::new();
    for path in &source.paths {
        let is_allowed = match (module, resolved(module, path).as_deref()) {
            (["chips", own, ..], Some(["chips", other, ..])) => own == other,
            (_, Some([folder, ..])) => {
                *folder == module[0] || layer_of(folder).is_some_and(|other| other < layer)
            }
            _ => {
                let is_impure = |name: &String| IMPURE_MODULES.contains(&&**name);
                layer > LAST_PURE_LAYER || path[0] != "std" || !path.get(1).is_some_and(is_impure)
            }
        };
        faults.extend((!is_allowed).then(|| format!("uses {}", path.join("::"))));
    }
    if layer <= LAST_PURE_LAYER {
        let has_paths = source.names.iter().any(|name| name.starts_with("Path"));
        let impure = source.names.iter().map(String::as_str);
        let impure = impure
            .filter(|name| IMPURE_NAMES.contains(name) || has_paths && PATH_METHODS.contains(name));
        faults.extend(impure.map(|name| format!("uses {name}")));
    }
    faults
}

/// Checks the modules that `source` declares, and theirs. Returns how many there are.
fn check_below(module: &[&str], source: &Source, found: &mut Vec<String>) -> usize {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut count = 0;
    for name in &source.modules {
        let module = [module, &[name]].concat();
        let files = [".rs", "/mod.rs"].map(|end| module.join("/") + end);
        // The assembler lies in build/, and knows nothing of the emulator.
        let Some(file) = files.iter().find(|file| src.join(file).exists()) else {
            assert_eq!(module, ["tools", "toolchain"]);
            continue;
        };
        let source = Source::of(&fs::read_to_string(src.join(file)).unwrap());
        found.extend(faults(&module, &source).iter().map(|fault| format!("src/{file} {fault}")));
        count += 1 + check_below(&module, &source, found);
    }
    count
}

#[test]
fn each_folder_uses_only_lower_layers_and_the_low_ones_nothing_of_the_host() {
    let mut found = Vec::new();
    let count = check_below(&[], &Source::of(include_str!("../../src/lib.rs")), &mut found);
    assert!(found.is_empty(), "{}", found.join("\n"));
    assert!(count > 100, "only {count} modules were read");
}

#[test]
fn a_breach_is_found_however_it_is_spelled() {
    for (module, text) in [
        ("machine/board", "use crate::session::Session;"),
        ("machine/board", "use crate::{base::time, host::{self as h}};"),
        ("machine/board", "use super::super::ui::pacer;"),
        ("machine/board", "use crate::*;"),
        ("machine/board", "fn f() { g!(crate::C64::boot()) }"),
        ("machine/board", "#[cfg(test)] mod tests {} use crate::host;"),
        ("chips/vic/beam", "use super::super::sid::Sid;"),
        ("chips/cpu", "use crate::media::text;"),
        ("ui/status", "use crate::sound::speaker;"),
        ("session", "fn f() { std::fs::read(p); }"),
        ("session", "use std::{sync::Arc, thread};"),
        ("media", "use std::time::{Duration, Instant};"),
        ("life", "fn f(p: &Path) -> bool { p.exists() }"),
        ("novel", ""),
    ] {
        let module: Vec<&str> = module.split('/').collect();
        assert!(!faults(&module, &Source::of(text)).is_empty(), "{text}");
    }
    let allowed = "use crate::{base, machine::Model}; use super::x; pub(super) fn f() {}
                   // use crate::host;
                   #[cfg(test)] mod tests { use crate::host; use std::fs; }";
    assert_eq!(faults(&["session", "a"], &Source::of(allowed)), [""; 0]);
}

#[test]
fn the_manual_has_the_same_table() {
    let manual = include_str!("../../docs/architecture.md");
    for (folder, layer) in LAYERS {
        assert!(manual.contains(&format!("| {layer} | `{folder}` |")), "{folder}");
    }
}
