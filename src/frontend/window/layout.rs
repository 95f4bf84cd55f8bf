//! What is where in the window.

use std::sync::Arc;

use egui::{ClippedPrimitive, Rect, Vec2, vec2};
use winit::dpi::PhysicalPosition;

use crate::machine::{Machine, Model, Picture};
use crate::ui::settings::Settings;

/// The heights of the bars, in points.
pub const MENU_BAR: f32 = 26.0;
pub const STATUS_BAR: f32 = 24.0;

#[derive(Clone, Default)]
pub struct Layout {
    /// Of the window, in its pixels.
    pub size: [u32; 2],
    pub pixels_per_point: f32,
    pub picture: PictureArea,
    /// The bars, menus and panels. They are replaced only when they look different.
    pub meshes: Arc<[ClippedPrimitive]>,
}

impl PartialEq for Layout {
    fn eq(&self, other: &Layout) -> bool {
        (self.size, self.picture) == (other.size, other.picture)
            && Arc::ptr_eq(&self.meshes, &other.meshes)
    }
}

/// The size of the C64's picture, in widths of its pixels.
pub fn shape(machine: &Machine, settings: &Settings) -> Vec2 {
    let aspect = match machine.model() {
        _ if !settings.true_aspect => 1.0,
        Model::Pal => 0.9365,
        Model::Ntsc | Model::NtscOld => 0.75,
    };
    let Picture { width, height, .. } = machine.picture();
    vec2(width as f32, height as f32 / aspect)
}

/// Where the C64's picture is, in whole pixels of the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PictureArea(pub Rect);

impl Default for PictureArea {
    fn default() -> PictureArea {
        PictureArea(Rect::ZERO)
    }
}

impl PictureArea {
    /// As large as fits into `room`, in its middle.
    pub fn within(room: Rect, shape: Vec2) -> PictureArea {
        let scale = (room.size() / shape).min_elem().max(0.0);
        // Bars end on whole pixels, which must not cost the picture its whole multiple.
        let is_nearly_whole = ((scale - scale.round()) * shape.y).abs() < 1.5;
        let size = (shape * if is_nearly_whole { scale.round() } else { scale }).round();
        PictureArea(Rect::from_min_size((room.center() - size / 2.0).round(), size))
    }

    /// The pixel of `picture` at a place of the window. It may lie outside.
    pub fn pixel_at(self, place: PhysicalPosition<f64>, picture: &Picture) -> [i32; 2] {
        let share = (egui::pos2(place.x as f32, place.y as f32) - self.0.min) / self.0.size();
        [share.x * picture.width as f32, share.y * picture.height as f32]
            .map(|at| at.floor() as i32)
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn the_picture_lies_on_whole_pixels_in_the_middle_and_the_pointer_finds_them() {
        let fit = |width, height| {
            let room = Rect::from_min_size(pos2(0.0, 26.0), vec2(width, height));
            PictureArea::within(room, vec2(384.0, 272.0))
        };
        assert_eq!(fit(1000.0, 544.0).0, Rect::from_min_max(pos2(116.0, 26.0), pos2(884.0, 570.0)));
        assert_eq!(fit(1152.0, 815.4).0.size(), vec2(1152.0, 816.0));
        assert_eq!(fit(500.0, 900.0).0.size(), vec2(500.0, 354.0));
        assert_eq!(fit(500.0, -20.0).0.size(), Vec2::ZERO);
        let picture = Picture { width: 384, height: 272, pixels: &[] };
        let at = |x: f64, y: f64| fit(1000.0, 544.0).pixel_at((x, y).into(), &picture);
        assert_eq!([at(181.0, 97.0), at(115.0, 569.0)], [[32, 35], [-1, 271]]);
    }
}
