//! A hand on the pointer, which finds things by looking at the screen.

use super::desktop::{Desktop, HEIGHT, WIDTH};
use crate::waiting::until;

pub const MENU_BAR: usize = 26;
pub const BAR: u32 = 0x1A1A21;
pub const SHEET: u32 = 0x25252E;
pub const LIT: u32 = 0x4F4CC4;
const TITLES: [&str; 7] = ["File", "Media", "Machine", "Input", "View", "Sound", "Help"];

fn is_ink(pixel: u32) -> bool {
    pixel >> 16 > 0x60
}

/// The middle of each run of `places`, which ends at a gap wider than `gap`.
fn middles(places: impl Iterator<Item = usize>, gap: usize) -> Vec<usize> {
    let places: Vec<_> = places.collect();
    places.chunk_by(|a, b| b - a <= gap).map(|run| (run[0] + run[run.len() - 1]) / 2).collect()
}

impl Desktop {
    pub fn click(&self, (x, y): (usize, usize)) {
        self.xdotool(&format!("mousemove {x} {y} click 1"));
    }

    /// Waits for a pixel of this colour, and returns the first.
    #[track_caller]
    pub fn find(&self, colour: u32) -> (usize, usize) {
        let look = || self.pixels().iter().position(|&pixel| pixel == colour);
        let place = until(&format!("{colour:06x}"), look, Option::is_some).unwrap();
        (place % WIDTH, place / WIDTH)
    }

    /// Chooses an item of a menu. `place` counts from 0, or from -1 at the foot.
    #[track_caller]
    pub fn choose(&self, title: &str, place: isize) {
        let titles = || {
            let pixels = self.pixels();
            let has_ink = |x: &usize| (0..MENU_BAR).any(|y| is_ink(pixels[y * WIDTH + x]));
            middles((0..WIDTH).filter(has_ink), 10)
        };
        let titles = until("the menu bar", titles, |titles| titles.len() == TITLES.len());
        let x = titles[TITLES.iter().position(|&known| known == title).unwrap()];
        self.click((x, MENU_BAR / 2));
        self.wait_for_pixel(x, 3, LIT);

        let pixels = self.pixels();
        let left = (0..WIDTH).find(|x| pixels[MENU_BAR / 2 * WIDTH + x] == LIT).unwrap();
        let in_menu = (MENU_BAR + 6..HEIGHT).take_while(|y| pixels[y * WIDTH + left + 2] == SHEET);
        let has_ink = |y: &usize| pixels[y * WIDTH + left + 30..][..40].iter().any(|&p| is_ink(p));
        let items = middles(in_menu.filter(has_ink), 4);
        self.click((left + 60, items[place.rem_euclid(items.len() as isize) as usize]));
        until("the menu to close", || self.row(3)[x], |&pixel| pixel != LIT);
    }
}
