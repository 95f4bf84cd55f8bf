//! The clipboard, the file dialog and dropped files.

use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use arboard::Clipboard;

use crate::frontend::LiveRun;

/// The dialog gives the same answer when it cannot open as when it is cancelled, only sooner.
const QUICKER_THAN_A_PERSON: Duration = Duration::from_millis(400);
const NO_DIALOG: &str = "no file dialog is available; install xdg-desktop-portal or zenity, \
                         or drop a file on the window";

struct Dialog {
    /// The machine runs on while the dialog is open.
    thread: JoinHandle<(Option<PathBuf>, Duration)>,
    start: bool,
}

#[derive(Default)]
pub struct Desktop {
    /// Kept, since on X11 what was copied lasts only as long as this does.
    clipboard: Option<Clipboard>,
    dialog: Option<Dialog>,
    dropped: Vec<PathBuf>,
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

    /// With `start` false, a disk or a tape is only inserted.
    pub fn choose_file(&mut self, start: bool) {
        self.dialog.get_or_insert_with(|| {
            let title = if start { "Open and start" } else { "Insert a disk or a tape" };
            let thread = thread::spawn(move || {
                let began = Instant::now();
                (rfd::FileDialog::new().set_title(title).pick_file(), began.elapsed())
            });
            Dialog { thread, start }
        });
    }

    pub fn dropped(&mut self, file: PathBuf) {
        self.dropped.push(file);
    }

    pub fn open_chosen_files(&mut self, live_run: &mut LiveRun) {
        // Of files dropped together the first is started, and the others wait as further disks.
        let mut dropped = self.dropped.drain(..);
        if let Some(first) = dropped.next() {
            let result = live_run.open(&first);
            live_run.report(result);
            for file in dropped {
                let result = live_run.host.shelve(&file);
                live_run.report(result);
            }
        }
        let Some(Dialog { thread, start }) =
            self.dialog.take_if(|dialog| dialog.thread.is_finished())
        else {
            return;
        };
        match thread.join().unwrap_or_default() {
            (Some(file), _) => {
                let result =
                    if start { live_run.open(&file) } else { live_run.host.insert_file(&file) };
                live_run.report(result);
            }
            (None, time) if time < QUICKER_THAN_A_PERSON => live_run.notify(NO_DIALOG),
            (None, _) => {}
        }
    }
}
