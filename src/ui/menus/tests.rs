use MenuKey::*;

use super::*;
use crate::host::{HostedSession, new_machine};
use crate::session::{Session, Turbo};
use crate::ui::live_run::LiveRun;
use crate::ui::shortcuts::{DesktopAction, MachineAction, SHORTCUTS};

fn menus() -> Vec<Item> {
    let settings = Settings { crt: true, ..Settings::default() };
    let session = Session::new(new_machine(&settings, 1, Some(0)).unwrap(), Turbo::Off);
    let run = LiveRun::new(HostedSession::new(session, false), settings, false);
    let recent_files = vec!["/games/\u{1b}[2J.d64".into()];
    bar(&run, &Surroundings { recent_files, ..Surroundings::default() })
}

/// Every item with the places that lead to it.
fn all(items: &[Item]) -> Vec<(Vec<usize>, &Item)> {
    let mut found = Vec::new();
    for (place, item) in items.iter().enumerate() {
        found.push((vec![place], item));
        let below = all(item.items()).into_iter();
        found.extend(below.map(|(path, item)| ([vec![place], path].concat(), item)));
    }
    found
}

fn after(keys: &[MenuKey]) -> (Cursor, Option<Choice>) {
    let (bar, mut cursor) = (menus(), Cursor::default());
    cursor.open(&bar, 0);
    let choice = keys.iter().filter_map(|&key| cursor.press(&bar, key)).last();
    (cursor, choice)
}

#[test]
fn every_shortcut_is_shown_beside_one_item() {
    let bar = menus();
    for (trigger, action, _) in SHORTCUTS {
        let shows = |item: &Item| item.note.trim_start_matches("hold ") == trigger.to_string();
        let count = all(&bar).iter().filter(|(_, item)| shows(item)).count();
        assert_eq!(
            count,
            usize::from(action != Action::Desktop(DesktopAction::Menus)),
            "{trigger}"
        );
    }
    let mark = |label| all(&bar).iter().find(|(_, item)| item.label == label).unwrap().1.mark;
    assert_eq!(
        ["CRT look", "Mute", "Colodore"].map(mark),
        [Mark::Tick(true), Mark::Tick(false), Mark::Dot(true)]
    );
    assert!(all(&bar).iter().all(|(_, item)| !item.label.contains(char::is_control)));
}

#[test]
fn the_arrows_and_enter_reach_every_choice() {
    let bar = menus();
    for (path, item) in all(&bar) {
        let Effect::Choice(choice) = &item.effect else { continue };
        let (mut cursor, mut chosen) = (Cursor::default(), None);
        cursor.open(&bar, path[0]);
        for (depth, &place) in path.iter().enumerate().skip(1) {
            for _ in 0..place {
                if cursor.lit(depth) != Some(place) {
                    cursor.press(&bar, Down);
                }
            }
            chosen = cursor.press(&bar, Enter);
        }
        assert_eq!((chosen.as_ref(), cursor.is_open()), (Some(choice), false), "{}", item.label);
    }
}

#[test]
fn keys_go_round_pass_what_is_disabled_and_back_out() {
    let (quit, pause) = (Action::Quit, Action::Machine(MachineAction::Pause));
    assert_eq!(after(&[Up, Enter]).1, Some(Choice::Do(quit)));
    assert_eq!(after(&[Letter('Q'), Letter('?'), Enter]).1, Some(Choice::Do(quit)));
    assert_eq!(after(&[Right, Right, Last, Down, Enter]).1, Some(Choice::Do(pause)));
    assert_eq!(after(&[Left, Last, Enter]).1, Some(Choice::Show(Panel::Shortcuts)));
    let (cursor, _) = after(&[Down, Right, Escape]);
    assert_eq!([0, 1, 2].map(|depth| cursor.lit(depth)), [Some(0), Some(1), None]);
    assert!(!after(&[Down, Right, Escape, Escape]).0.is_open());
}

#[test]
fn a_menu_that_has_shrunk_under_the_cursor_does_no_harm() {
    let (mut cursor, _) = after(&[Last]);
    let mut bar = menus();
    bar[0].effect = Effect::Menu(bar[0].items()[..1].to_vec());
    assert_eq!([Enter, Up, Down].map(|key| cursor.press(&bar, key)), [None, None, None]);
    assert_eq!(cursor.lit(1), Some(0));
}
