//! The keys that the emulator keeps for itself. Both front ends, their help and the menus read
//! this table.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Machine(MachineAction),
    Help,
    Quit,
    Desktop(DesktopAction),
}

/// What the live run does for any front end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MachineAction {
    Turbo,
    MaxTurbo,
    Warp,
    Pause,
    FrameStep,
    Reset,
    Restart,
    NextDisk,
    TapeKey,
    RewindTape,
    Freeze,
    SaveState,
    LoadState,
    Rewind,
    Screenshot,
    Gif,
    Mute,
}

/// What needs a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DesktopAction {
    FullScreen,
    TrueAspect,
    Crt,
    Menus,
    Directory,
    Snapshots,
    Open,
    InsertDisk,
    Copy,
    Paste,
    PositionalKeys,
    JoystickKeys,
    SwapJoysticks,
    ShiftLock,
    Debugger,
    Stride(Stride),
}

/// How far the debugger lets the machine go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stride {
    Into,
    Over,
    Out,
    Back,
    BackToBreakpoint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Function(u8),
    /// A letter or a digit with Alt, or with Command on a Mac, where Alt types characters.
    Alt(char),
    /// Alt goes down and comes up, with no other key between.
    AltAlone,
}

impl std::fmt::Display for Trigger {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Trigger::Function(number) => write!(f, "F{number}"),
            Trigger::Alt(letter) => write!(f, "{ALT}+{}", letter.to_ascii_uppercase()),
            Trigger::AltAlone => write!(f, "Alt"),
        }
    }
}

pub const ALT: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Alt" };

/// With Alt, for keyboards that have neither Home nor Page Up.
pub const HOME_LETTER: char = 'h';
pub const RESTORE_LETTER: char = 'e';

use Action::{Desktop, Machine};
use Trigger::{Alt, Function};

pub const SHORTCUTS: [(Trigger, Action, &str); 39] = [
    (Function(12), Action::Help, "Help with the keyboard"),
    (Trigger::AltAlone, Desktop(DesktopAction::Menus), "Open the menus"),
    (Function(9), Machine(MachineAction::Turbo), "Turbo"),
    (Alt('t'), Machine(MachineAction::MaxTurbo), "Turbo for any program"),
    (Function(10), Machine(MachineAction::Warp), "Warp"),
    (Alt('p'), Machine(MachineAction::Pause), "Pause"),
    (Alt('f'), Machine(MachineAction::FrameStep), "One frame"),
    (Alt('z'), Machine(MachineAction::Rewind), "Rewind, while held"),
    (Alt('r'), Machine(MachineAction::Reset), "Reset"),
    (Alt('b'), Machine(MachineAction::Restart), "Reset and start again"),
    (Alt('o'), Desktop(DesktopAction::Open), "Open and start…"),
    (Alt('8'), Desktop(DesktopAction::Directory), "Directory…"),
    (Alt('d'), Desktop(DesktopAction::InsertDisk), "Insert a disk or a tape…"),
    (Alt('n'), Machine(MachineAction::NextDisk), "Next disk"),
    (Alt('y'), Machine(MachineAction::TapeKey), "PLAY on tape"),
    (Alt('w'), Machine(MachineAction::RewindTape), "Wind the tape back"),
    (Alt('1'), Machine(MachineAction::Freeze), "Press the freeze button"),
    (Alt('s'), Machine(MachineAction::SaveState), "Save a snapshot"),
    (Alt('l'), Machine(MachineAction::LoadState), "Resume the last snapshot"),
    (Alt('2'), Desktop(DesktopAction::Snapshots), "Snapshots…"),
    (Alt('v'), Desktop(DesktopAction::Paste), "Paste"),
    (Alt('c'), Desktop(DesktopAction::Copy), "Copy as text"),
    (Alt('i'), Machine(MachineAction::Screenshot), "Save a picture"),
    (Alt('g'), Machine(MachineAction::Gif), "Record a GIF"),
    (Function(11), Desktop(DesktopAction::FullScreen), "Full screen"),
    (Alt('a'), Desktop(DesktopAction::TrueAspect), "True pixel aspect"),
    (Alt('3'), Desktop(DesktopAction::Crt), "CRT look"),
    (Alt('m'), Machine(MachineAction::Mute), "Mute"),
    (Alt('j'), Desktop(DesktopAction::JoystickKeys), "Keys as joysticks"),
    (Alt('x'), Desktop(DesktopAction::SwapJoysticks), "Swap the joysticks"),
    (Alt('k'), Desktop(DesktopAction::PositionalKeys), "Positional keys"),
    (Alt('u'), Desktop(DesktopAction::ShiftLock), "SHIFT LOCK"),
    (Alt('0'), Desktop(DesktopAction::Debugger), "Debugger"),
    (Alt('5'), Desktop(DesktopAction::Stride(Stride::Into)), "One instruction"),
    (Alt('6'), Desktop(DesktopAction::Stride(Stride::Over)), "Step over a call"),
    (Alt('7'), Desktop(DesktopAction::Stride(Stride::Out)), "Finish the routine"),
    (Alt('4'), Desktop(DesktopAction::Stride(Stride::Back)), "One instruction back"),
    (Alt('9'), Desktop(DesktopAction::Stride(Stride::BackToBreakpoint)), "Back to a breakpoint"),
    (Alt('q'), Action::Quit, "Quit"),
];

pub fn action_for(trigger: Trigger) -> Option<Action> {
    SHORTCUTS.iter().find(|(known, ..)| *known == trigger).map(|&(_, action, _)| action)
}

pub fn trigger_for(action: Action) -> Option<Trigger> {
    SHORTCUTS.iter().find(|(_, known, _)| *known == action).map(|&(trigger, ..)| trigger)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for (trigger, action, _) in SHORTCUTS {
            assert_eq!(action_for(trigger), Some(action));
        }
        assert_eq!([HOME_LETTER, RESTORE_LETTER].map(|letter| action_for(Alt(letter))), [None; 2]);
    }

    #[test]
    fn the_manual_lists_every_shortcut() {
        let manual = include_str!("../../docs/window.md");
        for (trigger, ..) in SHORTCUTS {
            let name = trigger.to_string().replace(ALT, "Alt");
            assert!(manual.contains(&format!("| {name} |")), "{name}");
        }
    }
}
