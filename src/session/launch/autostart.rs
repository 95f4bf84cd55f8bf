//! Chooses the program of a disk to start, and the command that loads it.

use anyhow::{Result, bail};

use crate::media::basic_text;
use crate::media::disk::{Disk, Entry, FileType};
use crate::media::petscii::{self, Charset};
use crate::serial::Unit;

/// The LOAD command, in PETSCII, for the program `name`. Without a name it is for the first
/// program, if there is one.
pub fn load_command(disk: &Disk, name: Option<&str>) -> Result<Option<Vec<u8>>> {
    let entries = disk.directory().entries;
    let mut programs =
        entries.iter().filter(|entry| entry.file_type() == FileType::Prg && entry.is_closed());
    let (entry, pattern) = match name {
        Some(name) => {
            let entry = find(disk, programs.collect(), name)?;
            (entry, typeable(entry.name()))
        }
        None => match programs.next() {
            Some(first) if first.same_slot(&entries[0]) => (first, b"*".to_vec()),
            Some(first) => (first, typeable(first.name())),
            None => return Ok(None),
        },
    };
    Ok(Some(command(disk, entry, &pattern, Unit::Eight)))
}

/// The LOAD command for `pattern`, which matches `entry`.
pub fn command(disk: &Disk, entry: &Entry, pattern: &[u8], unit: Unit) -> Vec<u8> {
    // Without a secondary address, LOAD moves a program to where RUN looks.
    let must_move = disk.read_file(entry).is_ok_and(|file| basic_text::is_saved_elsewhere(&file));
    let rest = format!("\",{}{}\r", unit.device(), if must_move { "" } else { ",1" });
    [b"LOAD\"", pattern, rest.as_bytes()].concat()
}

fn find<'a>(disk: &Disk, programs: Vec<&'a Entry>, name: &str) -> Result<&'a Entry> {
    let wanted = petscii::encode(name, Charset::Upper)?;
    let exact = programs.iter().find(|entry| entry.matches(&wanted, disk.format()));
    let unshifted = |name: &[u8]| -> Vec<u8> {
        let unshift = |code| {
            if (0xC1..=0xDA).contains(&code) { code & 0x7F } else { code }
        };
        name.iter().map(|&code| unshift(petscii::canonical(code))).collect()
    };
    if let Some(entry) =
        exact.or_else(|| programs.iter().find(|entry| unshifted(entry.name()) == wanted))
    {
        return Ok(entry);
    }
    if let Some(fault) = disk.directory().fault {
        bail!("the disk's directory breaks off before any program named {name:?}: {fault}");
    }
    bail!("the disk has no program named {name:?}; `life64 disk ls` lists its files")
}

/// A pattern for the name, with `?` for whatever cannot be typed or means something to the DOS.
pub fn typeable(name: &[u8]) -> Vec<u8> {
    let code = |(at, &code): (usize, &u8)| match code {
        b'"' | b',' | b':' | b'=' | b'*' | b'$' | b'#' | b'@' | b'/' if at == 0 => b'?',
        b'"' | b',' | b':' | b'=' | b'*' | 0xDE => b'?',
        0x20..=0x5F | 0xA1..=0xDF => code,
        _ => b'?',
    };
    name.iter().enumerate().map(code).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::media::disk::Format;

    fn command(files: &[(&[u8], FileType)], name: Option<&str>) -> Result<Option<String>> {
        let mut disk = Disk::formatted(Format::D81, b"TEST", *b"01");
        for (name, file_type) in files {
            disk.add_file(name, *file_type, &[1, 8, 0, 0]).unwrap();
        }
        Ok(load_command(&disk, name)?.map(|codes| petscii::escape(&codes, Charset::Lower)))
    }

    #[test]
    fn the_first_program_is_chosen_past_other_files() {
        let files: [(&[u8], _); 2] = [(b"NOTES", FileType::Seq), (b"GAME\x05", FileType::Prg)];
        assert_eq!(command(&files, None).unwrap().unwrap(), "load\"game?\",8,1{return}");
        assert_eq!(command(&files[1..], None).unwrap().unwrap(), "load\"*\",8,1{return}");
        assert_eq!(command(&files[..1], None).unwrap(), None);
    }

    #[test]
    fn a_name_is_found_in_either_case() {
        let files: [(&[u8], _); 1] = [(b"\xc7AME", FileType::Prg)];
        for name in ["game", "GAME", "Game"] {
            assert_eq!(command(&files, Some(name)).unwrap().unwrap(), "load\"Game\",8,1{return}");
        }
        assert!(command(&files, Some("gam")).is_err());
    }
}
