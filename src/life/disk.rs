//! The Life disk, which drive 8 holds when no file is given. `disks/manifest.txt` says how it is made.

use crate::media::disk::Disk;

pub const DISK: &[u8] = include_bytes!("../../disks/life.d81");
/// The name, filled up with shifted spaces, and the ID. Every release has the same.
const LABEL: &[u8] = b"LIFE 64\xA0\xA0\xA0\xA0\xA0\xA0\xA0\xA0\xA0\xA0\xA0L1";
const PROGRAMS: [&[u8]; 4] = [b"LIF64RND", b"LIF64INP", b"COLOUR LIFE", b"BIG LIFE"];
pub(super) const PROGRAM_START: usize = 0x0801;
/// Where BASIC notes the end of the program.
const PROGRAM_END: usize = 0x2D;

/// Whether `disk` is a copy of the Life disk, of any release and whatever has been saved to it: it
/// has the label, and still holds one of the programs.
pub fn is_copy(disk: &Disk) -> bool {
    let holds = |name: &&[u8]| disk.find(name).is_ok_and(|found| found.is_some());
    disk.label().starts_with(LABEL) && PROGRAMS.iter().any(holds)
}

/// Whether the program in the C64's memory holds this text. Every release of a Life program can be
/// known by a text that it shows.
pub(super) fn program_holds(ram: &[u8; 65536], text: &[u8]) -> bool {
    program(ram).windows(text.len()).any(|bytes| bytes == text)
}

/// What BASIC takes for its program. A reset leaves none.
pub(super) fn program(ram: &[u8; 65536]) -> &[u8] {
    let end = u16::from_le_bytes([ram[PROGRAM_END], ram[PROGRAM_END + 1]]);
    ram.get(PROGRAM_START..end.into()).unwrap_or_default()
}

/// Whether that program is one that draws patterns, running or halted.
pub fn editor_is_loaded(ram: &[u8; 65536]) -> bool {
    super::big_life::is_loaded(ram) || small_life_is_loaded(ram)
}

/// Whether it is COLOUR LIFE or LIF64INP, whose keys draw on a field of 40 by 24.
fn small_life_is_loaded(ram: &[u8; 65536]) -> bool {
    [&b"PLACE OR REMOVE A BLOB"[..], b"*=ADD SPACE=DEL"].iter().any(|text| program_holds(ram, text))
}

pub fn shipped() -> Disk {
    Disk::parse(DISK.to_vec(), None).expect("the Life disk is an image")
}

/// A file that the bundled disk is known to hold.
pub(super) fn bundled_file(name: &[u8]) -> Vec<u8> {
    let disk = shipped();
    let read = || disk.read_file(&disk.find(name).ok()??).ok();
    read().expect("the Life disk holds its programs")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::disk::{FileType, Format};

    #[test]
    fn a_copy_is_known_after_saves_and_no_other_disk_passes_for_one() {
        let mut copy = Disk::parse(DISK.to_vec(), None).unwrap();
        assert!(is_copy(&copy));
        let random = copy.find(b"LIF64RND").unwrap().unwrap();
        copy.replace_file(&random, FileType::Prg, b"MINE").unwrap();
        copy.add_file(b"MINE.LIF", FileType::Seq, b"3o!").unwrap();
        copy.scratch(&[copy.find(b"MENU").unwrap().unwrap()]).unwrap();
        assert!(is_copy(&copy));

        copy.erase(b"LIFE 64", None).unwrap();
        assert!(!is_copy(&copy));
        let mut magazine = Disk::formatted(Format::D81, b"LOADSTAR 12", *b"L1");
        magazine.add_file(b"LIF64RND", FileType::Prg, b"THEIRS").unwrap();
        assert!(!is_copy(&magazine));
    }
}
