//! Writes changed settings into the config file, and leaves every other character as it is.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use toml_edit::{Document, Value};

use super::{mend, parse, text_of};
use crate::host::{atomic, read_file, shown};
use crate::media::{limits, text};
use crate::ui::settings::{Kind, SETTINGS, Setting, Settings};

/// Saves what differs between `before` and `now`. So an option of the command line, which is in
/// both, stays out of the file, and what another program has written there stays in.
pub fn save(file: &Path, before: &Settings, now: &Settings) -> Result<()> {
    let save = || -> Result<()> {
        let file = dunce::canonicalize(file).unwrap_or(file.into());
        ensure!(file.is_file() || !file.exists(), "it is not a file");
        let old = if file.exists() { read_file(&file, limits::CONFIG)? } else { Vec::new() };
        let new = with_changes(&old, before, now)?;
        if new != old {
            fs::create_dir_all(file.with_file_name(""))?;
            atomic::overwrite(&file, &new)?;
        }
        Ok(())
    };
    save().with_context(|| format!("this lasts for one run, as {} cannot take it", shown(file)))
}

/// The result is UTF-8, with the byte order mark and the line ends that the file had.
fn with_changes(old: &[u8], before: &Settings, now: &Settings) -> Result<Vec<u8>> {
    let mut lines = text_of(old);
    if parse(&lines).is_err() {
        lines = mend(&lines).0;
        parse(&lines)?;
    }
    for setting in &SETTINGS {
        let value = toml_for(setting, now)?;
        if value != toml_for(setting, before).unwrap_or_default() {
            put(&mut lines, setting.name, value)?;
        }
    }
    // The next start must be able to use the file.
    let Settings { chips, model, .. } = parse(&lines)?.settings;
    chips.check_for(model).map_err(|cause| anyhow!(cause))?;
    ensure!(lines.len() <= limits::CONFIG.0, "it would be larger than {}", limits::CONFIG);
    let mark = if text::has_byte_order_mark(old) { "\u{feff}" } else { "" };
    let line_end = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    Ok([mark, &lines.replace('\n', line_end)].concat().into())
}

/// `None` for what is said by having no line.
fn toml_for(setting: &Setting, settings: &Settings) -> Result<Option<String>> {
    let settings = &mut settings.clone();
    let value = match setting.kind {
        Kind::Switch(field) => Some(Value::from(*field(settings))),
        Kind::Folder(field) => match field(settings) {
            Some(folder) => {
                Some(folder.to_str().context("the folder's name is no Unicode")?.into())
            }
            None => None,
        },
        Kind::Value { get, .. } => get(settings).map(|word| match word.parse::<i64>() {
            Ok(number) => number.into(),
            Err(_) => word.into(),
        }),
    };
    Ok(value.map(|value| value.to_string()))
}

fn put(lines: &mut String, name: &str, value: Option<String>) -> Result<()> {
    let document = Document::parse(lines.as_str())?;
    let spans = document.get_key_value(name).and_then(|(key, item)| key.span().zip(item.span()));
    match (spans, value) {
        (Some((_, old)), Some(value)) => lines.replace_range(old, &value),
        // The line may have a comment too, so it becomes one.
        (Some((key, old)), None) => {
            let whole = key.start..old.end;
            let comment = format!("# {}", lines[whole.clone()].replace('\n', "\n# "));
            lines.replace_range(whole, &comment);
        }
        (None, Some(value)) => {
            let gap = if lines.is_empty() || lines.ends_with('\n') { "" } else { "\n" };
            *lines += &format!("{gap}{name} = {value}\n");
        }
        (None, None) => {}
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::config::read;
    use crate::machine::Model;

    fn changed(old: impl AsRef<[u8]>, change: fn(&mut Settings)) -> Result<String> {
        let config = super::super::parse_as_saved(&text_of(old.as_ref()));
        let before = config.map(|config| config.settings).unwrap_or_default();
        let mut now = before.clone();
        change(&mut now);
        Ok(String::from_utf8(with_changes(old.as_ref(), &before, &now)?)?)
    }

    #[test]
    fn comments_spacing_and_other_lines_stay() {
        let old =
            "# Mine\n\n  model='NTSC'   # for games\nroms = \"r\" # bought\nmute = true\n# End";
        let new = changed(old, |settings| {
            (settings.model, settings.roms, settings.crt) = (Model::Pal, None, true)
        });
        assert_eq!(
            new.unwrap(),
            "# Mine\n\n  model=\"pal\"   # for games\n# roms = \"r\" # bought\nmute = true\n# End\n\
             crt = true\n"
        );
    }

    #[test]
    fn a_file_as_windows_saves_it_keeps_its_words() {
        let with_crt = |old: &[u8]| changed(old, |settings| settings.crt = true).unwrap();
        let marked = "\u{feff}# Jörg\r\n";
        assert_eq!(with_crt(marked.as_bytes()), format!("{marked}crt = true\r\n"));
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(with_crt(&utf16), format!("{marked}crt = true\r\n"));
        assert_eq!(
            with_crt(b"# J\xf6rg\nsid = \x93new\x94"),
            "# Jörg\nsid = \"new\"\ncrt = true\n"
        );
    }

    #[test]
    fn no_file_is_written_that_would_stop_the_next_start() {
        assert!(changed("model = secam", |settings| settings.crt = true).is_err());
        assert!(changed("vic = 'new'", |settings| settings.model = Model::NtscOld).is_err());
        assert!(changed("", |settings| settings.roms = Some("a\nb".into())).is_err());
    }

    #[test]
    fn every_value_is_read_back_from_a_file_that_had_any_other() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new").join("config.toml");
        let mut settings = Settings::default();
        for setting in &SETTINGS {
            let words = if let Kind::Value { form, .. } = setting.kind { form } else { "" };
            for word in words.replace('N', "2").split('|').rev() {
                let before = settings.clone();
                match setting.kind {
                    Kind::Switch(field) => *field(&mut settings) = true,
                    Kind::Folder(field) => *field(&mut settings) = Some(folder.path().join("'\"")),
                    Kind::Value { set, .. } => set(&mut settings, word).unwrap(),
                }
                save(&file, &before, &settings).unwrap();
                assert_eq!(read(&file).unwrap().settings, settings, "{} {word}", setting.name);
            }
        }
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_the_command_line_stays_out() {
        let folder = tempfile::tempdir().unwrap();
        let (link, file) = (folder.path().join("link"), folder.path().join("file"));
        fs::write(&file, "").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        let before = Settings { mute: true, ..Settings::default() };
        save(&link, &before, &Settings { crt: true, ..before.clone() }).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(file).unwrap(), "crt = true\n");
    }
}
