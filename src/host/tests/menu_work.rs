//! Choosing among disks, and changing the hardware under them.

use std::fs;

use tempfile::TempDir;

use super::PROGRAM;
use crate::host::{HostedSession, new_machine, read_disk, read_subject};
use crate::machine::Model;
use crate::media::basic_text::tokenise;
use crate::media::disk::{FileType, Format};
use crate::serial::Unit;
use crate::serial::tests::blank;
use crate::session::{Session, Turbo};
use crate::ui::settings::Settings;

fn with_drives(drives: usize) -> (HostedSession, TempDir) {
    let machine = new_machine(&Settings::default(), drives, Some(0)).unwrap();
    (HostedSession::new(Session::new(machine, Turbo::Off), false), TempDir::new().unwrap())
}

#[track_caller]
fn run_until_shown(host: &mut HostedSession, text: &str) {
    for _ in 0..100 {
        host.run_until(host.session().machine().cycle() + 300_000).unwrap();
        if host.session().screen_text().contains(text) {
            return;
        }
    }
    panic!("{}", host.session().screen_text());
}

#[test]
fn disks_keep_their_places_in_the_list_and_their_turns() {
    let (mut host, folder) = with_drives(1);
    for name in ["d1.d64", "d2.d64", "D10.d64", "a.d64"] {
        host.insert_blank_disk(&folder.path().join(name)).unwrap();
    }
    assert!(host.insert_blank_disk(&folder.path().join("a")).is_err());
    let list = |host: &HostedSession| -> String {
        let marked = |title, is_inserted| format!("{}{title} ", if is_inserted { "*" } else { "" });
        host.listed_disks().into_iter().map(|disk| marked(disk.title, disk.is_inserted)).collect()
    };
    assert_eq!(list(&host), "*a.d64 d1.d64 d2.d64 D10.d64 ");
    host.choose_disk(2).unwrap();
    assert_eq!(list(&host), "a.d64 d1.d64 *d2.d64 D10.d64 ");
    for next in ["D10.d64", "a.d64", "d1.d64"] {
        host.next_disk().unwrap();
        assert_eq!(host.session().disk_title(Unit::Eight), Some(next));
    }
}

#[test]
fn a_file_of_drive_9_starts_and_its_snapshots_go_by_its_disk() {
    let (mut host, folder) = with_drives(2);
    let mut disk = blank(Format::D64);
    disk.add_file(b"FIRST", FileType::Prg, PROGRAM).unwrap();
    let program = tokenise(b"10 print \"from\";peek(186)").unwrap();
    let entry = disk.add_file(b"$A,B", FileType::Prg, &program).unwrap();
    let path = folder.path().join("nine.d64");
    fs::write(&path, disk.bytes()).unwrap();
    host.open_disk(Unit::Nine, &path).unwrap();
    host.start_file(Unit::Nine, &entry).unwrap();
    run_until_shown(&mut host, "FROM 9");
    assert_eq!(host.snapshot_folder().title(), "nine.d64");
}

#[test]
fn other_hardware_starts_the_program_again_and_each_disk_keeps_its_file() {
    let (mut host, folder) = with_drives(2);
    let [eight, nine, listing] = ["8.d64", "9.d64", "a.bas"].map(|name| folder.path().join(name));
    for (unit, path) in [(Unit::Eight, &eight), (Unit::Nine, &nine)] {
        fs::write(path, blank(Format::D64).bytes()).unwrap();
        host.open_disk(unit, path).unwrap();
    }
    host.open_tape(&folder.path().join("new.tap")).unwrap();
    fs::write(
        &listing,
        "10 open2,8,2,\"pal\"+str$(peek(678))+\",s,w\":print#2,1:print \"open\"peek(678)",
    )
    .unwrap();
    host.start(read_subject(&listing).unwrap(), Some(&listing)).unwrap();
    run_until_shown(&mut host, "OPEN 1");

    let missing = Settings { roms: Some(folder.path().join("none")), ..Settings::default() };
    assert!(host.switch_on(&missing, 1).is_err());
    host.switch_on(&Settings { model: Model::Ntsc, ..Settings::default() }, 1).unwrap();
    run_until_shown(&mut host, "OPEN 0");
    assert!(host.session().machine().datasette().is_some());
    assert_eq!(host.listed_disks().len(), 2);
    assert!(host.finish().is_empty());
    let files = |path| read_disk(path).unwrap().content.directory().entries.len();
    assert_eq!([files(&eight), files(&nine)], [2, 0]);
}
