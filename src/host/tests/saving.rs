//! What the drive writes reaches the host whole, or the C64 and the user hear that it did not.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::gzipped;
use crate::host::life_disk::users_copy;
use crate::host::{HostDisk, open_disk};
use crate::media::disk::{BLOCK_DATA, Block, Disk, Entry, FileType, Format};
use crate::serial::tests::{Computer, OK, blank};

/// A running life64, as far as its disk goes.
struct Running {
    host: HostDisk,
    computer: Computer,
}

impl Running {
    fn with(host: HostDisk) -> Running {
        let mut computer = Computer::with(host.disk().clone());
        computer.drive().set_write_protected(host.label().protection.is_some());
        Running { host, computer }
    }

    /// Keeps a finished write at once, and returns why the host would not.
    fn serve(&mut self) -> String {
        let written = self.computer.drive().take_finished_write().cloned();
        match written.map(|disk| self.host.keep(disk)) {
            Some(Err(error)) => {
                self.computer.drive().fail_write(0, self.host.disk().clone());
                format!("{error:#}")
            }
            _ => self.host.label().protection.unwrap_or_default(),
        }
    }

    fn open(path: &Path) -> Running {
        Running::with(open_disk(path, false).unwrap())
    }

    /// Returns the status and what the user is told.
    fn save(&mut self, name: &str, contents: &str) -> (String, String) {
        self.computer.tell(0xF1, name.as_bytes());
        self.computer.write(1, contents.as_bytes());
        self.computer.close(1);
        let told = self.serve();
        (self.computer.status(), told)
    }

    #[track_caller]
    fn saves(&mut self, name: &str, contents: &str) {
        assert_eq!(self.save(name, contents), (OK.into(), String::new()));
    }

    #[track_caller]
    fn cannot_save(&mut self, error: &str, cause: &str) {
        let (status, told) = self.save("LOST", "LOST");
        assert!(status.starts_with(error) && told.contains(cause), "{status}; {told}");
        assert!(self.computer.load("LOST").is_err());
    }
}

fn disk_with(files: &[(&str, &str)]) -> Disk {
    let mut disk = blank(Format::D81);
    for (name, contents) in files {
        disk.add_file(name.as_bytes(), FileType::Prg, contents.as_bytes()).unwrap();
    }
    disk
}

/// `NAME=CONTENTS` for each file, in the directory's order.
fn files_of(disk: &Disk) -> String {
    let file = |entry: &Entry| [entry.name(), b"=", &disk.read_file(entry).unwrap()].concat();
    let entries = disk.directory().entries;
    String::from_utf8(entries.iter().map(file).collect::<Vec<_>>().join(&b' ')).unwrap()
}

fn files_at(path: &Path) -> String {
    files_of(open_disk(path, true).unwrap().disk())
}

fn image_in_folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("a.d81");
    fs::write(&path, blank(Format::D81).bytes()).unwrap();
    (folder, path)
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_link_the_permissions_and_the_error_bytes_and_leaves_no_draft() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, path) = image_in_folder();
    let errors = [vec![5], vec![1; 3199]].concat();
    fs::write(&path, [blank(Format::D81).bytes(), &errors].concat()).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
    fs::write(folder.path().join(".a.d81.life64-new"), "left by a kill").unwrap();
    let link = folder.path().join("link.d81");
    symlink("a.d81", &link).unwrap();

    Running::open(&link).saves("A", "AA");
    assert!(link.is_symlink());
    assert_eq!(files_at(&path), "A=AA");
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(fs::read(&path).unwrap().ends_with(&errors));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn an_image_is_not_rewritten_by_reading_by_an_idle_validate_or_by_an_unclosed_file() {
    let (_folder, path) = image_in_folder();
    let long_ago = std::time::UNIX_EPOCH;
    fs::File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
    let mut running = Running::open(&path);
    running.computer.load("$").unwrap();
    running.computer.command("V");
    running.serve();
    running.computer.open(2, "A,W");
    running.serve();
    assert_eq!(fs::metadata(&path).unwrap().modified().unwrap(), long_ago);
}

#[test]
fn an_image_stays_locked_across_saves_until_it_is_let_go() {
    let (_folder, path) = image_in_folder();
    let mut first = Running::open(&path);
    Running::open(&path).cannot_save("26", "another life64");
    first.saves("A", "AA");
    Running::open(&path).cannot_save("26", "another life64");
    drop(first);
    Running::open(&path).saves("B", "BB");
    assert_eq!(files_at(&path), "A=AA B=BB");
}

/// Windows would let nobody read a locked image, nor replace an open one.
#[test]
fn the_lock_is_on_a_side_file_that_goes_with_it_and_that_a_kill_may_leave() {
    let (folder, path) = image_in_folder();
    let side_file = folder.path().join(".a.d81.life64-lock");
    fs::write(&side_file, "").unwrap();
    let mut running = Running::open(&path);
    running.saves("A", "AA");
    fs::File::open(&path).unwrap().try_lock().unwrap();
    assert!(fs::File::open(&side_file).unwrap().try_lock().is_err());
    drop(running);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn read_only_and_packed_images_are_write_protected() {
    let (folder, path) = image_in_folder();
    Running::with(open_disk(&path, true).unwrap()).cannot_save("26", "--read-only");
    make_read_only(&path);
    Running::open(&path).cannot_save("26", "read-only");
    let packed = folder.path().join("a.d81.gz");
    fs::write(&packed, gzipped(blank(Format::D81).bytes())).unwrap();
    Running::open(&packed).cannot_save("26", "archive");
}

#[test]
fn a_write_that_the_host_refuses_is_a_drive_error_and_a_message() {
    let (folder, path) = image_in_folder();
    let mut running = Running::open(&path);
    running.saves("A", "AA");
    make_read_only(&path);
    running.cannot_save("25, WRITE ERROR", "permission denied");
    assert_eq!(files_at(&path), "A=AA");
    // Windows lets nobody remove the folder while the lock in it is open.
    if cfg!(unix) {
        folder.close().unwrap();
        running.cannot_save("25, WRITE ERROR", "cannot be written");
    }
    assert_eq!(running.computer.load("A"), Ok(b"AA".to_vec()));
}

#[test]
fn what_another_program_wrote_meanwhile_is_not_overwritten() {
    let (_folder, path) = image_in_folder();
    let mut running = Running::open(&path);
    fs::write(&path, disk_with(&[("THEIRS", "TT")]).bytes()).unwrap();
    running.cannot_save("25", "another program");
    running.saves("A", "AA");
    assert_eq!(files_at(&path), "THEIRS=TT A=AA");
}

#[test]
fn the_users_files_outlast_an_upgrade_of_the_bundled_disk() {
    let folder = TempDir::new().unwrap();
    let start = |shipped: &Disk| Running::with(users_copy(shipped, folder.path(), false).unwrap());
    let old = disk_with(&[("MENU", "M1"), ("LIFE", "L1"), ("GONE", "G1"), ("EDITED", "E1")]);
    let mut running = start(&old);
    running.computer.command("S:MENU");
    running.saves("MINE", "AA");
    running.saves("@:EDITED", "BB");
    running.computer.command("B-A 0 1 1");
    running.serve();
    drop(running);
    assert_eq!(files_of(start(&old).host.disk()), "MENU=M1 LIFE=L1 GONE=G1 EDITED=BB MINE=AA");

    let new = disk_with(&[("MENU", "M2"), ("NEW", "N2"), ("LIFE", "L1"), ("EDITED", "E2")]);
    let running = start(&new);
    let expected = "MENU=M2 NEW=N2 LIFE=L1 EDITED=BB MINE=AA";
    assert_eq!(files_at(&folder.path().join("life.d81")), expected);
    assert!(!running.host.disk().is_free(Block::new(1, 1)));
    let mut second = start(&new);
    assert_eq!(files_of(second.host.disk()), expected);
    second.cannot_save("26", "another life64");
}

#[test]
fn an_upgrade_that_does_not_fit_leaves_the_users_disk_alone_and_says_so() {
    let folder = TempDir::new().unwrap();
    let mut host = users_copy(&disk_with(&[("MENU", "M1")]), folder.path(), false).unwrap();
    host.edit(|disk| Ok(disk.create_partition(b"P", Block::new(41, 0), 1600)?)).unwrap();
    let before = host.disk().clone();
    drop(host);
    let large = disk_with(&[("MENU", &"M".repeat(500_000))]);
    let mut host = users_copy(&large, folder.path(), false).unwrap();
    assert_eq!(host.disk(), &before);
    assert!(host.take_messages()[0].contains("the disk is full"));
}

#[test]
fn a_disk_full_of_the_users_patterns_keeps_them_all_and_gets_the_new_programs() {
    let folder = TempDir::new().unwrap();
    let mut host = users_copy(&disk_with(&[("MENU", "M1")]), folder.path(), false).unwrap();
    let add =
        |disk: &mut Disk, n| disk.add_file(format!("{n}.LIF").as_bytes(), FileType::Seq, b"o!");
    host.edit(|disk| (0..295).try_for_each(|n| Ok(add(disk, n).map(drop)?))).unwrap();
    let before = files_of(host.disk());
    drop(host);
    let new = disk_with(&[("MENU", "M2"), ("NEW.LIF", "3o!"), ("7.LIF", "2o!")]);
    let host = users_copy(&new, folder.path(), false).unwrap();
    let sorted = |files: String| BTreeSet::from_iter(files.split(' ').map(String::from));
    assert_eq!(sorted(files_of(host.disk())), sorted(before.replace("M1", "M2")));
}

#[test]
fn a_full_directory_on_a_full_disk_reads_back() {
    for (format, files) in Format::ALL.into_iter().zip([144, 144, 296]) {
        let mut computer = Computer::with(blank(format));
        let blocks = usize::from(computer.disk().blocks_free());
        let contents = |number: usize| {
            let size = if number == files { blocks - files + 1 } else { 1 };
            let length = size * BLOCK_DATA - 1 - number % 200;
            (0..length).map(|at| (at + number) as u8).collect::<Vec<_>>()
        };
        for number in 1..=files {
            assert_eq!(computer.save(&format!("F{number}"), &contents(number)), OK);
        }
        assert!(computer.save("MORE", b"MORE").starts_with("72"));
        let disk = Disk::parse(computer.disk().bytes().to_vec(), None).unwrap();
        assert_eq!((disk.blocks_free(), disk.check()), (0, vec![]));
        let entries = disk.directory().entries;
        assert!(entries.iter().map(|e| disk.read_file(e).unwrap()).eq((1..=files).map(contents)));

        #[cfg(unix)]
        assert!(read_by_cbmconvert(&disk, files).into_iter().eq((1..=files).map(contents)));
    }
}

/// The programs `F1` onwards, as somebody else's reader finds them.
#[cfg(unix)]
fn read_by_cbmconvert(disk: &Disk, files: usize) -> Vec<Vec<u8>> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("image"), disk.bytes()).unwrap();
    let mut reader = std::process::Command::new("cbmconvert");
    let output = reader.args(["-N", "-d", "image"]).current_dir(&folder).output();
    let output = output.expect("this test needs cbmconvert");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let extracted = |number| fs::read(folder.path().join(format!("f{number}.prg"))).unwrap();
    (1..=files).map(extracted).collect()
}
