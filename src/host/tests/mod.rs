mod fuzz;
#[cfg(feature = "window")]
mod menu_work;
mod opening;
mod saving;
mod writing;

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// `10 SYS2061` and an RTS.
const PROGRAM: &[u8] = b"\x01\x08\x0b\x08\x0a\x00\x9e2061\0\0\0\x60";

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zipped(method: CompressionMethod, members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A .t64 of programs, each with its name, its bytes, and the end address that is claimed for it.
fn tape(programs: &[(&str, &[u8], u16)]) -> Vec<u8> {
    let count = programs.len() as u8;
    let mut bytes =
        format!("{:\0<32}\0\x01{}\0\0\0\0\0{:24}", "C64S tape file", char::from(count), "TAPE")
            .into_bytes();
    let mut offset = bytes.len() + 32 * programs.len();
    for (name, program, end) in programs {
        bytes.extend([1, 0x82, program[0], program[1]]);
        bytes.extend(
            [u32::from(*end).to_le_bytes(), (offset as u32).to_le_bytes(), [0; 4]].concat(),
        );
        bytes.extend(format!("{name:16}").bytes());
        offset += program.len() - 2;
    }
    bytes.extend(programs.iter().flat_map(|(_, program, _)| &program[2..]));
    bytes
}
