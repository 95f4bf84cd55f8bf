//! What is in each menu. An item with a shortcut has its words and its key from the table of those.

use std::path::Path;

use super::{Choice, Effect, Item, Mark, Panel, Question, Surroundings};
use crate::media::text::printable;
use crate::peripherals::PortDevice;
use crate::serial::Unit;
use crate::session::Turbo;
use crate::session::picture::Palette;
use crate::ui::live_run::{Host, LiveRun};
use crate::ui::settings::Settings;
use crate::ui::shortcuts::{
    Action, DesktopAction as Desktop, MachineAction as Machine, SHORTCUTS, Stride,
};

pub fn bar<H: Host>(run: &LiveRun<H>, surroundings: &Surroundings) -> Vec<Item> {
    let menus = Menus { run, surroundings };
    vec![
        menus.file(),
        menus.media(),
        menus.machine(),
        menus.input(),
        menus.view(),
        menus.sound(),
        menus.help(),
    ]
}

struct Menus<'a, H> {
    run: &'a LiveRun<H>,
    surroundings: &'a Surroundings,
}

impl<H: Host> Menus<'_, H> {
    fn file(&self) -> Item {
        let recent = self.surroundings.recent_files.iter().map(|file| {
            let name =
                |path: &Path| printable(&path.file_name().unwrap_or_default().to_string_lossy());
            let folder = file.parent().map(name).unwrap_or_default();
            Item { note: folder, ..item(&name(file), Choice::Open(file.clone())) }
        });
        let groups = [
            vec![
                self.desktop(Desktop::Open),
                menu("Open recent", [recent.collect()]),
                item("Open a folder as a disk…", Choice::Ask(Question::StartFolder))
                    .only_if(self.has(Unit::Eight)),
                item("Life disk", Choice::OpenLifeDisk).only_if(self.has(Unit::Eight)),
            ],
            vec![
                self.running(Machine::SaveState),
                self.running(Machine::LoadState),
                self.desktop(Desktop::Snapshots),
            ],
            vec![self.desktop(Desktop::Copy), self.desktop(Desktop::Paste)],
            vec![self.running(Machine::Screenshot), self.running(Machine::Gif)],
            vec![self.shortcut(Action::Quit)],
        ];
        menu("File", groups)
    }

    fn media(&self) -> Item {
        let (machine, disks) = (self.run.machine(), &self.surroundings.disks);
        let (has_tape, has_cartridge) =
            (machine.datasette().is_some(), machine.cartridge().is_some());
        let sides = disks.iter().enumerate().map(|(index, disk)| Item {
            mark: Mark::Dot(disk.is_inserted),
            ..item(&disk.title, Choice::InsertListed(index))
        });
        let next =
            self.running(Machine::NextDisk).only_if(disks.iter().any(|disk| !disk.is_inserted));
        let nine = match self.has(Unit::Nine) {
            true => vec![
                item("Directory…", Choice::Show(Panel::Directory(Unit::Nine))),
                item("Insert a disk…", Choice::Ask(Question::InsertIntoNine)),
            ],
            false => vec![item("Connect a second drive…", Choice::Show(Panel::Hardware))],
        };
        let tape = [
            vec![
                self.running(Machine::TapeKey).only_if(has_tape),
                self.running(Machine::RewindTape).only_if(has_tape),
            ],
            vec![
                item("Insert a tape…", Choice::Ask(Question::Insert)),
                item("New blank tape…", Choice::Ask(Question::BlankTape)),
            ],
        ];
        let cartridge = [
            vec![self.running(Machine::Freeze).only_if(has_cartridge)],
            vec![
                item("Plug in and reset…", Choice::Ask(Question::Cartridge)),
                item("Take out and reset", Choice::TakeOutCartridge).only_if(has_cartridge),
            ],
        ];
        let groups = [
            vec![
                self.desktop(Desktop::Directory).only_if(self.has(Unit::Eight)),
                self.desktop(Desktop::InsertDisk),
                item("New blank disk…", Choice::Ask(Question::BlankDisk))
                    .only_if(self.has(Unit::Eight)),
            ],
            vec![menu("Drive 9", [nine]), menu("Tape", tape), menu("Cartridge", cartridge)],
            [next].into_iter().chain(sides).collect(),
        ];
        menu("Media", groups)
    }

    fn machine(&self) -> Item {
        let rewind = self.running(Machine::Rewind);
        let turbos = [
            ("For the Life disk only", None),
            ("Off", Some(Turbo::Off)),
            ("When a program asks", Some(Turbo::Auto)),
            ("4 times as fast", Some(Turbo::Times(4))),
            ("20 times as fast", Some(Turbo::Times(20))),
            ("As fast as possible", Some(Turbo::Max)),
        ];
        let groups = [
            vec![
                self.running(Machine::Pause),
                self.running(Machine::FrameStep),
                Item {
                    note: format!("hold {}", rewind.note),
                    ..item("Rewind…", Choice::Show(Panel::Rewind))
                },
            ],
            vec![
                self.running(Machine::Warp),
                self.running(Machine::Turbo),
                self.running(Machine::MaxTurbo),
                self.one_of("Turbo at every start", turbos, |settings| &mut settings.turbo),
            ],
            vec![self.running(Machine::Reset), self.running(Machine::Restart)],
            vec![item("Hardware…", Choice::Show(Panel::Hardware)), self.debugging()],
        ];
        menu("Machine", groups)
    }

    fn debugging(&self) -> Item {
        use Stride::*;
        let strides = |strides: &[Stride]| {
            strides.iter().map(|&it| self.desktop(Desktop::Stride(it))).collect()
        };
        menu(
            "Debug",
            [
                vec![self.desktop(Desktop::Debugger)],
                strides(&[Into, Over, Out]),
                strides(&[Back, BackToBreakpoint]),
            ],
        )
    }

    fn input(&self) -> Item {
        let devices = [
            ("Joystick", PortDevice::Joystick),
            ("Mouse", PortDevice::Mouse),
            ("Paddles", PortDevice::Paddles),
            ("Light pen", PortDevice::LightPen),
        ];
        let port = |port: usize, devices: &[(&str, PortDevice)]| {
            let items = devices.iter().map(|&(label, device)| Item {
                mark: Mark::Dot(self.run.machine().ports().devices[port] == device),
                ..item(label, Choice::Plug(port, device))
            });
            menu(&format!("Control port {}", port + 1), [items.collect()])
        };
        let groups = [
            vec![
                self.desktop(Desktop::JoystickKeys),
                self.desktop(Desktop::SwapJoysticks),
                item("Choose the joysticks' keys…", Choice::Show(Panel::Joysticks)),
            ],
            vec![port(0, &devices), port(1, &devices[..3])],
            vec![self.desktop(Desktop::PositionalKeys), self.desktop(Desktop::ShiftLock)],
        ];
        menu("Input", groups)
    }

    fn view(&self) -> Item {
        let sizes = [None, Some(1), Some(2), Some(3), Some(4), Some(6)].map(|scale| {
            let label = scale.map_or("To suit the monitor".into(), |scale| format!("{scale} ×"));
            Item {
                mark: Mark::Dot(self.run.settings.scale == scale),
                ..item(&label, Choice::Resize(scale))
            }
        });
        let palettes = [("Colodore", Palette::Colodore), ("Pepto", Palette::Pepto)];
        let groups = [
            vec![self.desktop(Desktop::FullScreen), menu("Window size", [sizes.into()])],
            vec![
                self.desktop(Desktop::Crt),
                self.desktop(Desktop::TrueAspect),
                self.one_of("Colours", palettes, |settings| &mut settings.palette),
            ],
        ];
        menu("View", groups)
    }

    fn sound(&self) -> Item {
        let mark = Mark::Tick(self.surroundings.records_sound);
        let record = Item { mark, ..item("Record a WAV file", Choice::RecordSound) };
        let chip = item("Sound chip…", Choice::Show(Panel::Hardware));
        menu("Sound", [vec![self.running(Machine::Mute), record], vec![chip]])
    }

    fn help(&self) -> Item {
        let keys = vec![
            self.shortcut(Action::Help),
            item("All shortcuts…", Choice::Show(Panel::Shortcuts)),
        ];
        let version = concat!("life64 ", env!("CARGO_PKG_VERSION"));
        menu("Help", [keys, vec![plain(version, Effect::None)]])
    }

    fn has(&self, unit: Unit) -> bool {
        self.run.machine().drive(unit).is_some()
    }

    fn desktop(&self, action: Desktop) -> Item {
        self.shortcut(Action::Desktop(action))
    }

    fn running(&self, action: Machine) -> Item {
        self.shortcut(Action::Machine(action))
    }

    fn shortcut(&self, action: Action) -> Item {
        let row = SHORTCUTS.iter().find(|(_, known, _)| *known == action);
        let (note, label) =
            row.map(|(trigger, _, label)| (trigger.to_string(), *label)).unwrap_or_default();
        let mark = self.is_on(action).map_or(Mark::None, Mark::Tick);
        Item { note, mark, ..item(label, Choice::Do(action)) }
    }

    fn is_on(&self, action: Action) -> Option<bool> {
        match action {
            Action::Machine(action) => self.run.is_on(action),
            Action::Help | Action::Desktop(Desktop::ShiftLock | Desktop::Debugger) => {
                Some(self.surroundings.switched_on.contains(&action))
            }
            Action::Desktop(action) => action.switch(&mut self.run.settings.clone()).copied(),
            Action::Quit => None,
        }
    }

    fn one_of<T: PartialEq>(
        &self,
        title: &str,
        values: impl IntoIterator<Item = (&'static str, T)>,
        field: fn(&mut Settings) -> &mut T,
    ) -> Item {
        let items = values.into_iter().map(|(label, value)| {
            let mut settings = self.run.settings.clone();
            *field(&mut settings) = value;
            let mark = Mark::Dot(settings == self.run.settings);
            Item { mark, ..item(label, Choice::Change(settings.into())) }
        });
        menu(title, [items.collect()])
    }
}

impl Desktop {
    /// The setting that it turns on and off, if that is what it does.
    pub fn switch(self, settings: &mut Settings) -> Option<&mut bool> {
        Some(match self {
            Desktop::FullScreen => &mut settings.full_screen,
            Desktop::TrueAspect => &mut settings.true_aspect,
            Desktop::Crt => &mut settings.crt,
            Desktop::PositionalKeys => &mut settings.positional_keys,
            Desktop::JoystickKeys => &mut settings.joystick_keys,
            Desktop::SwapJoysticks => &mut settings.swap_joysticks,
            _ => return None,
        })
    }
}

fn plain(label: &str, effect: Effect) -> Item {
    Item { label: label.into(), note: String::new(), mark: Mark::None, effect, starts_group: false }
}

fn item(label: &str, choice: Choice) -> Item {
    plain(label, Effect::Choice(choice))
}

fn menu<const N: usize>(title: &str, groups: [Vec<Item>; N]) -> Item {
    let mut items = Vec::new();
    for group in groups {
        let start = items.len();
        items.extend(group);
        items.iter_mut().skip(start).take(1).for_each(|first| first.starts_group = start > 0);
    }
    plain(title, if items.is_empty() { Effect::None } else { Effect::Menu(items) })
}

impl Item {
    fn only_if(self, is_possible: bool) -> Item {
        if is_possible { self } else { Item { effect: Effect::None, ..self } }
    }
}
