//! The clipboard and the file dialog.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use arboard::Clipboard;

use crate::frontend::LiveRun;
use crate::ui::menus::Question;

/// The dialog gives the same answer when it cannot open as when it is cancelled, only sooner.
const QUICKER_THAN_A_PERSON: Duration = Duration::from_millis(400);
const NO_DIALOG: &str = "no file dialog is available; install xdg-desktop-portal or zenity, \
                         or drop a file on the window";

struct Dialog {
    /// The machine runs on while the dialog is open.
    thread: JoinHandle<(Option<PathBuf>, Duration)>,
    question: Question,
}

#[derive(Default)]
pub struct Desktop {
    /// Kept, since on X11 what was copied lasts only as long as this does.
    clipboard: Option<Clipboard>,
    dialog: Option<Dialog>,
}

impl Desktop {
    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        Ok(self.clipboard.insert(clipboard.context("cannot reach the clipboard")?))
    }

    pub fn copy(&mut self, live_run: &mut LiveRun) {
        let copied = live_run.session().copy();
        let text = copied.text();
        match self.clipboard().and_then(|clipboard| clipboard.set_text(text).context("cannot copy"))
        {
            Ok(()) => live_run.hint(format!("{copied} is on the clipboard")),
            error => live_run.report(error),
        }
    }

    pub fn paste(&mut self, live_run: &mut LiveRun) {
        match self.clipboard().map(Clipboard::get_text) {
            Ok(Ok(text)) => live_run.paste(&text),
            Ok(Err(_)) => live_run.hint("the clipboard holds no text"),
            Err(error) => live_run.report(Err(error)),
        }
    }

    /// The dialog opens in the folder of `last_file`.
    pub fn ask(&mut self, question: Question, last_file: Option<&Path>) {
        self.dialog.get_or_insert_with(|| {
            let folder = last_file.and_then(|file| file.ancestors().skip(1).find(|up| up.is_dir()));
            let folder = folder.map(Path::to_owned);
            let thread = thread::spawn(move || {
                let began = Instant::now();
                (show_dialog(question, folder), began.elapsed())
            });
            Dialog { thread, question }
        });
    }

    pub fn take_answer(&mut self, live_run: &mut LiveRun) -> Option<(Question, PathBuf)> {
        let Dialog { thread, question } =
            self.dialog.take_if(|dialog| dialog.thread.is_finished())?;
        let (file, time) = thread.join().unwrap_or_default();
        if file.is_none() && time < QUICKER_THAN_A_PERSON {
            live_run.notify(NO_DIALOG);
        }
        Some((question, file?))
    }
}

fn show_dialog(question: Question, folder: Option<PathBuf>) -> Option<PathBuf> {
    let dialog =
        folder.iter().fold(rfd::FileDialog::new(), |dialog, folder| dialog.set_directory(folder));
    match question {
        Question::Start => dialog.set_title("Open and start").pick_file(),
        Question::StartFolder => dialog.set_title("Open a folder as a disk").pick_folder(),
        Question::Insert => dialog.set_title("Insert a disk or a tape").pick_file(),
        Question::InsertIntoNine => dialog.set_title("Insert a disk into drive 9").pick_file(),
        Question::BlankDisk => {
            dialog.set_title("New blank disk").set_file_name("blank.d64").save_file()
        }
        Question::BlankTape => {
            dialog.set_title("New blank tape").set_file_name("blank.tap").save_file()
        }
        Question::Cartridge => dialog.set_title("Plug in a cartridge").pick_file(),
        Question::Roms => {
            dialog.set_title("The folder with kernal, basic and chargen").pick_folder()
        }
    }
}
