//! `life64 completions` and `life64 man`, made from the definitions of the options.

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::Arguments;
use crate::frontend::print;

const MORE_SECTIONS: [(&str, &str); 4] = [
    (
        "KEYS",
        "Type what is printed on your keys. Esc is RUN/STOP, Tab is the Commodore key and Page Up is \
         RESTORE. F12 shows the whole keyboard and every shortcut.",
    ),
    (
        "VICE",
        "The options of x64sc, such as -binarymonitor, -moncommands and -autostart, are taken too, so \
         that editors can start life64 in its place. One that cannot be honoured is named in a warning.",
    ),
    (
        "EXIT STATUS",
        "0 when done; 1 for a bad file, a failed script, or the cycle limit reached while a script or \
         --debugcart was waiting; 2 for wrong usage. With --debugcart, the byte written to $D7FF.",
    ),
    (
        "FILES",
        "~/.config/life64/config.toml holds settings, named as the options are. \
         ~/.local/share/life64 holds your copy of the Life disk and your snapshots.",
    ),
];

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "life64", &mut script);
    print(&script)
}

/// One page for the program and all its commands.
pub fn man_page() -> Result<()> {
    let mut command = Arguments::command().disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    describe_commands(&mut command, &mut roff);
    for (heading, text) in MORE_SECTIONS {
        roff.control("SH", [heading]).text([roman(text)]);
    }
    roff.to_writer(&mut page)?;
    print(&page)
}

fn describe_commands(parent: &mut Command, roff: &mut Roff) {
    for command in parent.get_subcommands_mut() {
        if command.has_subcommands() {
            describe_commands(command, roff);
            continue;
        }
        let usage = command.render_usage().to_string();
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        roff.control("TP", [])
            .text([roman(usage.trim_start_matches("Usage: "))])
            .text([roman(about)]);
    }
}
