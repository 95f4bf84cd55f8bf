//! Carries out what a shortcut, a menu, a panel or a file dialog asks for.

use std::path::Path;

use anyhow::{Result, ensure};

use super::App;
use super::gui::DEBUGGER_WIDTH;
use crate::debug::{Cause, Space};
use crate::host::{config, recent_files, rom_files, shown};
use crate::serial::Unit;
use crate::session::Halt;
use crate::ui::menus::{Choice, Panel, Question};
use crate::ui::shortcuts::{Action, DesktopAction};

impl App<'_> {
    pub(super) fn choose(&mut self, choice: Choice) {
        // The slider holds the machine still, and what follows may move it.
        let moves = matches!(
            choice,
            Choice::Do(Action::Machine(_) | Action::Desktop(DesktopAction::Stride(_)))
                | Choice::Open(_)
                | Choice::OpenLifeDisk
        );
        if moves && self.gui.panel() == Some(Panel::Rewind) {
            self.gui.set_panel(None, self.live_run);
        }
        let result = self.try_to(choice);
        self.live_run.report(result);
    }

    fn try_to(&mut self, choice: Choice) -> Result<()> {
        let run = &mut *self.live_run;
        match choice {
            Choice::Do(Action::Help) => {
                self.gui.set_panel(None, run);
                self.gui.toggle_keyboard();
            }
            Choice::Do(Action::Quit) => self.end(Ok(Halt::Quit)),
            Choice::Do(Action::Machine(action)) => run.act(action),
            Choice::Do(Action::Desktop(action)) => self.act_on_desktop(action),
            Choice::Change(settings) => run.change_settings(*settings),
            Choice::Resize(scale) => {
                (run.settings.scale, run.settings.full_screen) = (scale, false);
                self.display.resize(run.machine(), &run.settings);
            }
            Choice::Plug(port, device) => run.plug_into_port(port, device),
            Choice::Show(panel) => self.toggle_panel(panel),
            Choice::Ask(question) => self.ask(question),
            Choice::Open(file) => self.open(&file)?,
            Choice::OpenLifeDisk => run.start(|host| host.start_life_disk())?,
            Choice::InsertListed(index) => run.host.choose_disk(index)?,
            Choice::TakeOutCartridge => run.host.take_out_cartridge(),
            Choice::RecordSound => run.host.toggle_wav()?,
        }
        Ok(())
    }

    fn act_on_desktop(&mut self, action: DesktopAction) {
        let run = &mut *self.live_run;
        if let Some(switch) = action.switch(&mut run.settings) {
            *switch ^= true;
        }
        match action {
            DesktopAction::FullScreen => {
                run.settings.full_screen = self.display.toggle_full_screen()
            }
            DesktopAction::Menus if self.gui.has_open_menu() => self.gui.cursor().close(),
            DesktopAction::Menus => {
                let bar = self.menus();
                self.gui.cursor().open(&bar, 0);
            }
            DesktopAction::Directory => self.toggle_panel(Panel::Directory(Unit::Eight)),
            DesktopAction::Snapshots => self.toggle_panel(Panel::Snapshots),
            DesktopAction::Debugger => self.toggle_debugger(),
            DesktopAction::Stride(stride) => {
                self.strides.push_back(stride);
                if self.gui.debugged().is_none() {
                    self.toggle_debugger();
                }
            }
            DesktopAction::Open => self.ask(Question::Start),
            DesktopAction::InsertDisk => self.ask(Question::Insert),
            DesktopAction::Copy => self.desktop.copy(run),
            DesktopAction::Paste => self.desktop.paste(run),
            DesktopAction::ShiftLock => self.keyboard.held.toggle_shift_lock(),
            DesktopAction::PositionalKeys => run.hint(match run.settings.positional_keys {
                true => "keys are where a C64 has them",
                false => "keys type what is printed on them",
            }),
            DesktopAction::TrueAspect
            | DesktopAction::Crt
            | DesktopAction::JoystickKeys
            | DesktopAction::SwapJoysticks => {}
        }
    }

    fn toggle_panel(&mut self, panel: Panel) {
        self.gui.cursor().close();
        self.gui.set_panel(Some(panel).filter(|_| self.gui.panel() != Some(panel)), self.live_run);
    }

    fn toggle_debugger(&mut self) {
        self.gui.toggle_debugger(self.live_run);
        self.has_debugged = true;
        self.display.make_room(self.gui.debugged().map_or(0.0, |_| DEBUGGER_WIDTH));
    }

    pub(super) fn take_stride(&mut self) {
        if let Some(stride) = self.strides.pop_front() {
            let result =
                self.live_run.stride(stride, self.gui.debugged().unwrap_or(Space::Computer));
            self.live_run.report(result);
        }
    }

    /// Keeps the picture as far as the beam has come, and shows the debugger to one who has used it.
    pub(super) fn follow_debugger(&mut self) {
        let session = self.live_run.session();
        let Some(stopped) = session.stopped() else { return self.stop = None };
        let is_new = self.stop.is_none();
        if self.stop.as_ref().is_none_or(|(revision, _)| *revision != session.revision()) {
            self.stop = Some((session.revision(), session.picture_so_far()));
        }
        if is_new
            && stopped.cause == Cause::Checkpoint
            && self.has_debugged
            && self.gui.debugged().is_none()
        {
            self.toggle_debugger();
        }
    }

    fn ask(&mut self, question: Question) {
        self.desktop.ask(question, self.recent_files.first().map(|file| &**file));
    }

    fn open(&mut self, file: &Path) -> Result<()> {
        self.gui.set_panel(None, self.live_run);
        self.live_run.open(file)?;
        self.recent_files = recent_files::add(file);
        Ok(())
    }

    pub(super) fn open_chosen_files(&mut self) {
        // Of files dropped together the first is started, and the others wait as further disks.
        for (place, file) in std::mem::take(&mut self.dropped).iter().enumerate() {
            let result = if place == 0 { self.open(file) } else { self.live_run.host.shelve(file) };
            self.live_run.report(result);
        }
        if let Some((question, file)) = self.desktop.take_answer(self.live_run) {
            let result = self.use_answer(question, &file);
            self.live_run.report(result);
        }
    }

    fn use_answer(&mut self, question: Question, file: &Path) -> Result<()> {
        let host = &mut self.live_run.host;
        match question {
            Question::Start | Question::StartFolder => self.open(file),
            Question::Insert => host.insert_file(file),
            Question::InsertIntoNine => host.open_disk(Unit::Nine, file),
            Question::BlankDisk => host.insert_blank_disk(file),
            Question::BlankTape => {
                let file = file.with_extension("tap");
                ensure!(
                    !file.exists(),
                    "{} exists, and is left as it is; choose a new name",
                    shown(&file)
                );
                host.open_tape(&file)
            }
            Question::Cartridge => host.open_cartridge(file),
            Question::Roms => {
                rom_files::choose(Some(file))?;
                rom_files::choose_for_drives(Some(file))?;
                self.live_run.settings.roms = Some(std::path::absolute(file)?);
                Ok(())
            }
        }
    }

    /// A setting that cannot be saved still holds for this run.
    pub(super) fn save_settings(&mut self) {
        if self.saved != self.live_run.settings {
            let before = std::mem::replace(&mut self.saved, self.live_run.settings.clone());
            let save = |file| config::saving::save(file, &before, &self.saved);
            self.live_run.report(self.config_file.as_deref().map_or(Ok(()), save));
        }
    }
}
