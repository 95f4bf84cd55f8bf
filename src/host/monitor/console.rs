//! The text monitor on standard input and output. A thread reads one line whenever it is asked to,
//! so lines from a pipe wait for the machine's next stop.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Sender, SyncSender};
use std::thread;

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};

use super::{Message, Party, text};
use crate::host::{data_folder, signals};

const HISTORY_LINES: usize = 1000;

pub struct Console {
    prompts: Sender<String>,
    /// A line has been asked for and has not come yet.
    pub is_reading: bool,
    /// It has been shown where the machine stands.
    pub knows_stop: bool,
    /// Prints above the line that is being edited.
    printer: Option<Box<dyn ExternalPrinter + Send>>,
    _modes: TerminalModes,
}

impl Console {
    pub fn open(sender: SyncSender<Message>) -> Console {
        let modes = TerminalModes::now();
        let config = Config::builder().auto_add_history(true).bracketed_paste(false);
        let config = config.max_history_size(HISTORY_LINES).map(|config| config.build());
        let mut editor = (io::stdin().is_terminal() && io::stdout().is_terminal())
            .then(|| DefaultEditor::with_config(config.ok()?).ok())
            .flatten();
        let printer = editor.as_mut().and_then(|editor| editor.create_external_printer().ok());
        if editor.is_some() {
            signals::keep_interrupts();
        }
        let (prompts, asked) = mpsc::channel::<String>();
        thread::spawn(move || {
            let history = data_folder().map(|folder| folder.join("monitor-history"));
            // A history that cannot be read or written is not worth a message.
            if let Some((editor, file)) = editor.as_mut().zip(history.as_ref()) {
                let _ = file.parent().map(std::fs::create_dir_all);
                let _ = editor.load_history(file);
            }
            for prompt in asked {
                let line = match &mut editor {
                    Some(editor) => edit_line(editor, &prompt),
                    None => take_line(&prompt),
                };
                if let Some((editor, file)) = editor.as_mut().zip(history.as_ref()) {
                    let _ = editor.append_history(file);
                }
                let end = Message::HungUp(Party::Console);
                let _ = sender.send(line.map_or(end, |line| Message::Line(Party::Console, line)));
            }
        });
        let printer = printer.map(|printer| Box::new(printer) as _);
        Console { prompts, is_reading: false, knows_stop: false, printer, _modes: modes }
    }

    pub fn ask(&mut self, prompt: String) {
        if !std::mem::replace(&mut self.is_reading, true) {
            let _ = self.prompts.send(prompt);
        }
    }

    pub fn print(&mut self, text: &str) {
        match self.printer.as_mut().filter(|_| self.is_reading && !text.is_empty()) {
            Some(printer) => drop(printer.print(text.into())),
            None => print(text),
        }
    }
}

/// Standard output may be closed, which does not concern the other clients.
pub fn print(text: &str) {
    let mut out = io::stdout().lock();
    let _ = out.write_all(text.as_bytes()).and_then(|()| out.flush());
}

fn edit_line(editor: &mut DefaultEditor, prompt: &str) -> Option<text::Line> {
    loop {
        match editor.readline(prompt) {
            Err(ReadlineError::Interrupted) => {}
            line => return line.ok().map(Ok),
        }
    }
}

/// The line is shown as a terminal would have shown it, so that the output reads as a dialogue.
fn take_line(prompt: &str) -> Option<text::Line> {
    print(prompt);
    let line = text::read_line(&mut io::stdin().lock()).ok();
    let shown = line.as_ref().and_then(|line| line.as_deref().ok()).unwrap_or_default();
    print(&(crate::media::text::printable(shown) + "\n"));
    line
}

/// Puts the terminal back as it was, should the run end while a line is being edited.
struct TerminalModes(#[cfg(unix)] Option<rustix::termios::Termios>);

impl TerminalModes {
    fn now() -> TerminalModes {
        TerminalModes(
            #[cfg(unix)]
            rustix::termios::tcgetattr(io::stdin()).ok(),
        )
    }
}

impl Drop for TerminalModes {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(modes) = &self.0 {
            use rustix::termios::{OptionalActions, tcsetattr};
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, modes);
        }
    }
}
