//! The C64's characters, from the built-in set whatever ROMs the machine has.

use egui::{
    Color32, ColorImage, Id, Mesh, Pos2, Rect, TextureHandle, TextureOptions, Ui,
    emath::GuiRounding, pos2, vec2,
};

use crate::machine::Roms;
use crate::media::petscii::{self, Charset};

/// The texture has the glyphs one below the other, in columns of this many.
const COLUMN: usize = 32;
const GLYPHS: usize = 512;
pub const REVERSE: u8 = 0x80;

/// As the editor prints it between quotes, where a control code is a reversed character.
pub fn screen_code(code: u8) -> u8 {
    petscii::to_screen_code(code).unwrap_or(if code < 0x80 { code | REVERSE } else { code | 0x40 })
}

/// The greatest width of a character, up to `most`, at which each of its dots is whole pixels.
pub fn sharp_size(ui: &Ui, most: f32) -> f32 {
    (most * ui.pixels_per_point() / 8.0).floor().max(1.0) * 8.0 / ui.pixels_per_point()
}

pub fn paint(
    ui: &Ui,
    corner: Pos2,
    size: f32,
    screen_codes: &[u8],
    charset: Charset,
    colour: Color32,
) {
    let mut mesh = Mesh::with_texture(texture(ui).id());
    let corner = corner.round_to_pixels(ui.pixels_per_point());
    let cell = vec2(COLUMN as f32 / GLYPHS as f32, 1.0 / COLUMN as f32);
    for (place, &code) in screen_codes.iter().enumerate() {
        let glyph =
            usize::from(code) + if matches!(charset, Charset::Lower) { GLYPHS / 2 } else { 0 };
        let source = pos2((glyph / COLUMN) as f32 * cell.x, (glyph % COLUMN) as f32 * cell.y);
        let target = Rect::from_min_size(corner + vec2(place as f32 * size, 0.0), vec2(size, size));
        mesh.add_rect_with_uv(target, Rect::from_min_size(source, cell), colour);
    }
    ui.painter().add(mesh);
}

fn texture(ui: &Ui) -> TextureHandle {
    let id = Id::new("glyphs");
    ui.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let (rows, [width, height]) = (Roms::built_in().chargen, [GLYPHS / COLUMN * 8, COLUMN * 8]);
        let dot = |at: usize| {
            let (x, y) = (at % width, at / width);
            let is_set = rows[x / 8 * height + y] << (x % 8) & 0x80 != 0;
            if is_set { Color32::WHITE } else { Color32::TRANSPARENT }
        };
        let image = ColorImage::new([width, height], (0..width * height).map(dot).collect());
        let texture = ui.ctx().load_texture("glyphs", image, TextureOptions::NEAREST);
        ui.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}
