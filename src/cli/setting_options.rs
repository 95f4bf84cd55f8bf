//! The options that the config file can hold too, made from the table of settings.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches, ValueHint};

use crate::ui::settings::{Kind, SETTINGS, Setting, Settings};

pub struct SettingOptions(ArgMatches);

impl SettingOptions {
    /// Changes what the command line names, and leaves the rest.
    pub fn apply(&self, settings: &mut Settings) {
        for setting @ Setting { name, kind, .. } in &SETTINGS {
            let turned_off = || self.0.get_flag(&negation(setting));
            match *kind {
                Kind::Switch(field) => {
                    let on = field(settings);
                    *on = self.0.get_flag(name) || *on && !turned_off();
                }
                Kind::Folder(field) => {
                    let earlier = field(settings).take().filter(|_| !turned_off());
                    *field(settings) = self.0.get_one(name).cloned().or(earlier);
                }
                Kind::Value { set, .. } => {
                    if let Some(text) = self.0.get_one::<String>(name) {
                        set(settings, text).expect("the parser has tried this value");
                    }
                }
            }
        }
    }

    /// Whether the command line itself gives a value for this.
    pub fn gives(&self, setting: &Setting) -> bool {
        self.0.contains_id(setting.name)
    }

    /// The same, with a value other than `off`.
    pub fn asks_for(&self, setting: &Setting) -> bool {
        self.0.get_one::<String>(setting.name).is_some_and(|word| !word.eq_ignore_ascii_case("off"))
    }
}

fn negation(setting: &Setting) -> String {
    format!("no-{}", setting.name)
}

fn arguments(setting: &Setting) -> Vec<Arg> {
    let on = Arg::new(setting.name).long(setting.name).help(setting.help);
    let on = on.help_heading(setting.heading);
    // Of the two, the later wins, so that a flag can also undo a shell's alias.
    let off = Arg::new(negation(setting)).long(negation(setting)).overrides_with(setting.name);
    let off = off.action(ArgAction::SetTrue).hide(true);
    match setting.kind {
        Kind::Switch(_) => vec![on.action(ArgAction::SetTrue), off],
        Kind::Folder(_) => {
            let on = on.value_name("DIR").value_hint(ValueHint::DirPath);
            vec![on.value_parser(clap::value_parser!(PathBuf)), off]
        }
        Kind::Value { form, set, .. } => {
            vec![on.value_name(form).hide_possible_values(true).value_parser(Checked { form, set })]
        }
    }
}

/// Takes what the setting takes, and offers its words to a shell's completion.
#[derive(Clone)]
struct Checked {
    form: &'static str,
    set: fn(&mut Settings, &str) -> Result<(), String>,
}

impl TypedValueParser for Checked {
    type Value = String;

    fn parse_ref(&self, cmd: &Command, arg: Option<&Arg>, text: &OsStr) -> Result<String, Error> {
        let set = self.set;
        let check = move |text: String| set(&mut Settings::default(), &text).map(|()| text);
        StringValueParser::new().try_map(check).parse_ref(cmd, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue>>> {
        let words = self.form.split('|').filter(|&word| word != "N");
        words.clone().next().map(|_| Box::new(words.map(PossibleValue::new)) as _)
    }
}

impl Args for SettingOptions {
    fn augment_args(command: Command) -> Command {
        command.args(SETTINGS.iter().flat_map(arguments))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        Ok(SettingOptions(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_flag_sets_any_switch_whatever_the_config_file_said() {
        for setting in &SETTINGS {
            let Kind::Switch(field) = setting.kind else { continue };
            let (on, off) = (&format!("--{}", setting.name), &format!("--no-{}", setting.name));
            for before in [false, true] {
                for (flags, after) in [
                    (vec![], before),
                    (vec![on], true),
                    (vec![off], false),
                    (vec![on, off], false),
                    (vec![off, on], true),
                ] {
                    let (mut settings, mut expected) = (Settings::default(), Settings::default());
                    (*field(&mut settings), *field(&mut expected)) = (before, after);
                    let command = SettingOptions::augment_args(Command::new("life64"));
                    let matches = command.no_binary_name(true).get_matches_from(&flags);
                    SettingOptions(matches).apply(&mut settings);
                    assert_eq!(settings, expected, "{flags:?}");
                }
            }
        }
    }
}
