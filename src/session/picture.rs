//! Palettes, and the picture as a PNG.

use anyhow::Result;

use crate::base::time::Cycle;
use crate::machine::{Machine, Picture};

/// The RGB values given to the VIC-II's sixteen colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(not(target_arch = "wasm32"), derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Palette {
    /// Philip Timmermann's model of 2017.
    #[default]
    Colodore,
    /// His darker palette of 2001, which many test pictures use.
    Pepto,
}

#[rustfmt::skip]
const COLODORE: [u32; 16] = [
    0x000000, 0xFFFFFF, 0x813338, 0x75CEC8, 0x8E3C97, 0x56AC4D, 0x2E2C9B, 0xEDF171,
    0x8E5029, 0x553800, 0xC46C71, 0x4A4A4A, 0x7B7B7B, 0xA9FF9F, 0x706DEB, 0xB2B2B2,
];

#[rustfmt::skip]
const PEPTO: [u32; 16] = [
    0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43, 0x352879, 0xB8C76F,
    0x6F4F25, 0x433900, 0x9A6759, 0x444444, 0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595,
];

impl Palette {
    /// Red, green and blue for each colour number.
    pub(crate) fn colours(self) -> [[u8; 3]; 16] {
        let packed = match self {
            Palette::Colodore => COLODORE,
            Palette::Pepto => PEPTO,
        };
        packed.map(|rgb| [(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }
}

pub fn png(picture: &Picture, palette: Palette) -> Result<Vec<u8>> {
    let colours = palette.colours();
    let rgb: Vec<u8> =
        (picture.pixels.iter()).flat_map(|&colour| colours[usize::from(colour & 15)]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb)?;
    writer.finish()?;
    Ok(file)
}

/// What VICE's `screenshot` writes unless told otherwise. Rows go upwards, and need no padding.
pub fn bmp(picture: &Picture, palette: Palette) -> Vec<u8> {
    const START: u32 = 14 + 40 + 4 * 16;
    const ONE_PLANE_OF_8_BITS: u32 = 1 | 8 << 16;
    let [width, height] = [picture.width, picture.height].map(|size| size as u32);
    let file = [START + width * height, 0, START];
    let image = [40, width, height, ONE_PLANE_OF_8_BITS, 0, width * height, 0, 0, 16, 0];
    let colours = palette.colours().map(|[r, g, b]| u32::from_be_bytes([0, r, g, b]));
    let header = file.into_iter().chain(image).chain(colours).flat_map(u32::to_le_bytes);
    let rows = picture.pixels.chunks(picture.width).rev().flatten().map(|colour| colour & 15);
    b"BM".iter().copied().chain(header).chain(rows).collect()
}

/// A copy of the machine that has drawn its next whole frame. That frame shows all that memory
/// holds now, which the last one may not, and the machine itself never has to draw.
pub fn with_next_frame(machine: &Machine) -> Machine {
    let mut copy = machine.clone();
    copy.set_drawing(true);
    let end = next_whole_frame_end(machine);
    while copy.cycle() < end {
        copy.run_until(end);
    }
    copy
}

/// The end of the first frame whose picture has not begun.
pub fn next_whole_frame_end(machine: &Machine) -> Cycle {
    /// A run to the end of a frame overshoots by an instruction, but not into the next picture.
    const BLANKING: Cycle = 500;
    let (end, frame) = (machine.next_frame_end(), machine.model().cycles_per_frame());
    if end + BLANKING >= machine.cycle() + frame { end } else { end + frame }
}
