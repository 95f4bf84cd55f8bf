//! The config file: TOML, with a line for each setting.

#[cfg(feature = "window")]
pub mod saving;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use etcetera::BaseStrategy;
use toml::{Spanned, Value};

use super::reading::{read_file, shown};
use crate::media::limits;
use crate::media::text::{decode, printable};
use crate::ui::settings::{Kind, SCALE, SCALES, SETTINGS, Setting, Settings};

/// A message quotes no more of the file than this many characters.
const LONGEST_QUOTE: usize = 200;

/// The defaults as a file has changed them, and what the user should know about it.
#[derive(Debug, Default)]
pub struct Config {
    pub settings: Settings,
    pub notices: Vec<String>,
    /// Release 0.1 took any scale. This says what is wrong with one that the option refuses;
    /// `settings` has the nearest that it takes.
    pub bad_scale: Option<String>,
}

/// The place of the user's own config file, if there is a home.
pub fn usual_file() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join("life64").join("config.toml"))
}

pub fn read(file: &Path) -> Result<Config> {
    let config = parse_as_saved(&text_of(&read_file(file, limits::CONFIG)?));
    let mut config = config.with_context(|| shown(file))?;
    config.notices.iter_mut().for_each(|notice| *notice = format!("{}: {notice}", shown(file)));
    for setting in &SETTINGS {
        if let Kind::Folder(field) = setting.kind
            && let Some(folder) = field(&mut config.settings)
        {
            *folder = match (folder.strip_prefix("~"), etcetera::home_dir()) {
                (Ok(rest), Ok(home)) => home.join(rest),
                _ => file.with_file_name("").join(&folder),
            };
        }
    }
    Ok(config)
}

fn text_of(bytes: &[u8]) -> String {
    decode(bytes).replace('\u{2028}', "\n")
}

fn parse_as_saved(text: &str) -> Result<Config> {
    parse(text).or_else(|_| {
        let (mended, notices) = mend(text);
        let config = parse(&mended)?;
        Ok(Config { notices: [notices, config.notices].concat(), ..config })
    })
}

/// A line that TOML refuses gets a second try without a word processor's quotes and invisible
/// characters, such as the zeros of unmarked UTF-16. All others stay as they are, since a folder's
/// name may hold these. Returns the text, and a notice for each line that was changed.
fn mend(text: &str) -> (String, Vec<String>) {
    let mut notices = Vec::new();
    let mut mended = String::new();
    for (number, line) in (1..).zip(text.lines()) {
        let plain = line.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'");
        let plain = plain.replace(['–', '—'], "-").replace('\u{a0}', " ");
        let plain = plain.replace(['\0', '\u{feff}', '\u{200b}', '\u{ad}'], "");
        if plain != line && parse(line).is_err() && parse(&plain).is_ok() {
            notices.push(format!("line {number}: read as {}", quoted(plain.trim())));
            mended.extend([&plain, "\n"]);
        } else {
            mended.extend([line, "\n"]);
        }
    }
    (mended, notices)
}

fn parse(text: &str) -> Result<Config> {
    let line_at = |offset: usize| text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let fault = |index: usize, cause: &str| {
        let advice = text.lines().nth(index).and_then(how_to_write);
        let advice = advice.map(|line| format!("; write it as {}", quoted(&line)));
        anyhow!("line {}: {}{}", index + 1, quoted(cause), advice.unwrap_or_default())
    };
    let table: BTreeMap<Spanned<String>, Value> = toml::from_str(text).map_err(|error| {
        let index = line_at(error.span().map_or(0, |span| span.start));
        match text.lines().nth(index) {
            // The parser's guess at what was meant, such as a float, would only mislead.
            Some(line) if how_to_write(line).is_some() => fault(index, "this is not TOML"),
            _ if error.message().contains("duplicate") => fault(index, "this is set twice"),
            _ => fault(index, "this is not TOML; a line looks like model = \"ntsc\""),
        }
    })?;
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    let mut config = Config::default();
    for (key, value) in entries {
        let (name, index) = (key.get_ref(), line_at(key.span().start));
        let Some(setting) = SETTINGS.iter().find(|setting| setting.name == name) else {
            return Err(match text.lines().nth(index).and_then(how_to_write) {
                Some(_) => fault(index, &format!("there is no setting `{name}`")),
                None => anyhow!(
                    "line {}: there is no setting `{}`; there are {}",
                    index + 1,
                    quoted(name),
                    SETTINGS.each_ref().map(|setting| setting.name).join(", ")
                ),
            });
        };
        match (set(&mut config.settings, setting, value), value) {
            (Ok(()), _) => {}
            (Err(cause), &Value::Integer(scale @ 0..=0xFFFF_FFFF)) if name == SCALE.name => {
                config.settings.scale = Some((scale as u32).clamp(*SCALES.start(), *SCALES.end()));
                config.bad_scale = Some(format!("line {}: {cause}", index + 1));
            }
            (Err(cause), _) => return Err(fault(index, &cause)),
        }
    }
    Ok(config)
}

fn set(settings: &mut Settings, setting: &Setting, value: &Value) -> Result<(), String> {
    let name = setting.name;
    match (&setting.kind, value) {
        (Kind::Switch(field), Value::Boolean(on)) => *field(settings) = *on,
        (Kind::Switch(_), _) => return Err(format!("{name} is true or false")),
        (Kind::Folder(_), Value::String(folder)) if folder.contains(char::is_control) => {
            return Err("between double quotes a backslash changes the next character".into());
        }
        (Kind::Folder(field), Value::String(folder)) => *field(settings) = Some(folder.into()),
        (Kind::Folder(_), _) => return Err(format!("{name} is a folder's name in quotes")),
        (Kind::Value { set, .. }, Value::String(text)) => set(settings, text)?,
        (Kind::Value { set, .. }, Value::Integer(number)) => set(settings, &number.to_string())?,
        (Kind::Value { set, .. }, _) => set(settings, "")?,
    }
    Ok(())
}

/// The TOML for a line that names a setting in some other way: `model = ntsc`, `Model: NTSC`,
/// `--mute`. `None` if it names none, or is as it should be.
fn how_to_write(line: &str) -> Option<String> {
    let words = line.split(" #").next()?.trim().trim_start_matches('-');
    let (name, value) = words.split_once(['=', ':', ' ', '\t']).unwrap_or((words, ""));
    let letters = |name: &str| name.replace(['-', '_'], "").to_lowercase();
    let setting = SETTINGS.iter().find(|setting| letters(setting.name) == letters(name))?;
    let value = value.trim_start_matches(['=', ':', ' ', '\t']).trim_end_matches([';', ',']);
    let value = value.trim_matches(['"', '\'', '“', '”', '„', '‘', '’', '`']);
    let is_toml = toml::from_str::<toml::Table>(line).map(|table| table.get(setting.name).cloned());
    let value = match (&setting.kind, is_toml) {
        (_, Ok(Some(given))) if set(&mut Settings::default(), setting, &given).is_ok() => {
            return None;
        }
        (Kind::Switch(_), _) => {
            (!["false", "no", "off", "0"].contains(&value.to_lowercase().as_str())).to_string()
        }
        (Kind::Folder(_), _) if value.contains('\\') && !value.contains('\'') => {
            format!("'{value}'")
        }
        (Kind::Folder(_), _) => format!("{value:?}"),
        (Kind::Value { set, .. }, _) if set(&mut Settings::default(), value).is_ok() => {
            value.parse::<u32>().map_or(format!("{value:?}"), |number| number.to_string())
        }
        // The setting's own message says what it takes.
        (Kind::Value { .. }, Ok(_)) => return None,
        (Kind::Value { form: "N", .. }, _) => "2".into(),
        (Kind::Value { form, .. }, _) => {
            format!("\"{}\"", form.replace('|', "\" or \"").replace("\"N\"", "2"))
        }
    };
    Some(format!("{} = {value}", setting.name))
}

fn quoted(text: &str) -> String {
    printable(&text.chars().take(LONGEST_QUOTE).collect::<String>())
}

#[cfg(test)]
mod tests;
