//! An independent Life on an endless plane, with just enough RLE to talk to the real one.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// Live cells as (y, x), so that they sort in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plane(pub BTreeSet<(i64, i64)>);

impl Plane {
    pub fn from_rle(text: &str) -> Plane {
        let runs = text.lines().filter(|line| !line.starts_with(['#', 'x'])).flat_map(str::chars);
        let (mut plane, mut x, mut y, mut count) = (Plane::default(), 0, 0, 0);
        for character in runs.take_while(|&character| character != '!') {
            if let Some(digit) = character.to_digit(10) {
                count = count * 10 + i64::from(digit);
                continue;
            }
            let run = std::mem::take(&mut count).max(1);
            match character {
                '$' => (x, y) = (-run, y + run),
                'o' => plane.0.extend((x..x + run).map(|x| (y, x))),
                other => assert_eq!(other, 'b'),
            }
            x += run;
        }
        plane
    }

    pub fn from_library(name: &str) -> Plane {
        let path = format!("{}/disks/patterns/{name}.rle", env!("CARGO_MANIFEST_DIR"));
        Plane::from_rle(&std::fs::read_to_string(path).unwrap())
    }

    /// The balls on the field's 24 rows, which must show nothing else.
    pub fn from_screen(screen: &[&str]) -> Plane {
        assert!(screen[..24].concat().chars().all(|c| c == ' ' || c == '●'), "{screen:#?}");
        let rows = (0..24).zip(screen);
        let places =
            rows.flat_map(|(y, row)| (0..).zip(row.chars()).map(move |(x, c)| ((y, x), c)));
        Plane(places.filter(|(_, c)| *c == '●').map(|(place, _)| place).collect())
    }

    /// From the field's screen codes: balls, or blocks of four cells.
    pub fn from_codes(codes: &[u8]) -> Plane {
        const BALL: u8 = 81;
        // The upper left quarter is bit 0 and the lower right bit 3; from 128 they are reversed.
        const BLOCKS: [(u8, i64); 8] =
            [(32, 0), (126, 1), (124, 2), (123, 4), (97, 5), (108, 8), (127, 9), (98, 12)];
        let mut plane = Plane::default();
        for (place, &code) in (0..).zip(codes) {
            let (y, x) = (place / 40, place % 40);
            if code == BALL {
                plane.0.insert((y, x));
                continue;
            }
            let (_, quarters) = BLOCKS.iter().find(|block| block.0 == code % 128).expect("a block");
            let live = (0..4).filter(|quarter| (quarters >> quarter & 1 == 1) == (code < 128));
            plane.0.extend(live.map(|quarter| (2 * y + quarter / 2, 2 * x + quarter % 2)));
        }
        plane
    }

    /// About `percent` of a rectangle alive.
    pub fn random(width: i64, height: i64, percent: u64, seed: u64) -> Plane {
        let mut random = Random(seed);
        let all = (0..height).flat_map(|y| (0..width).map(move |x| (y, x)));
        Plane(all.filter(|_| random.below(100) < percent as i64).collect())
    }

    /// With a header, and each live cell written out.
    pub fn to_rle(&self) -> String {
        let plane = self.at_origin();
        let (width, height) = plane.size();
        let mut text = format!("x = {width}, y = {height}\n");
        let (mut pen_y, mut pen_x) = (0, 0);
        for &(y, x) in &plane.0 {
            if y > pen_y {
                writeln!(text, "{}$", y - pen_y).unwrap();
                pen_x = 0;
            }
            if x > pen_x {
                write!(text, "{}b", x - pen_x).unwrap();
            }
            text.push('o');
            (pen_y, pen_x) = (y, x + 1);
        }
        text + "!"
    }

    pub fn to_rle_for(&self, rule: &str) -> String {
        self.to_rle().replacen('\n', &format!(", rule = {rule}\n"), 1)
    }

    pub fn after(&self, generations: usize) -> Plane {
        self.under("B3/S23", generations)
    }

    pub fn under(&self, rule: &str, generations: usize) -> Plane {
        let (births, survivals) = rule.split_once('/').unwrap();
        (0..generations).fold(self.clone(), |plane, _| {
            let mut counts = BTreeMap::from_iter(plane.0.iter().map(|&cell| (cell, b'0')));
            for (y, x) in &plane.0 {
                for near in (0..9).filter(|&near| near != 4) {
                    *counts.entry((y + near / 3 - 1, x + near % 3 - 1)).or_insert(b'0') += 1;
                }
            }
            let lives = |(cell, count): &((i64, i64), u8)| {
                if plane.0.contains(cell) { survivals } else { births }.as_bytes().contains(count)
            };
            Plane(counts.into_iter().filter(lives).map(|(cell, _)| cell).collect())
        })
    }

    pub fn moved(&self, right: i64, down: i64) -> Plane {
        self.mapped(|x, y| (x + right, y + down))
    }

    pub fn mapped(&self, place: impl Fn(i64, i64) -> (i64, i64)) -> Plane {
        Plane(self.0.iter().map(|&(y, x)| place(x, y)).map(|(x, y)| (y, x)).collect())
    }

    pub fn with(mut self, other: Plane) -> Plane {
        self.0.extend(other.0);
        self
    }

    pub fn without(mut self, other: &Plane) -> Plane {
        self.0.retain(|cell| !other.0.contains(cell));
        self
    }

    pub fn within(&self, width: i64, height: i64) -> Plane {
        let inside = |(y, x): &(i64, i64)| (0..width).contains(x) && (0..height).contains(y);
        Plane(self.0.iter().copied().filter(inside).collect())
    }

    pub fn at_origin(&self) -> Plane {
        let left = self.0.iter().map(|cell| cell.1).min().unwrap_or(0);
        self.moved(-left, -self.0.first().map_or(0, |cell| cell.0))
    }

    pub fn size(&self) -> (i64, i64) {
        let cells = self.at_origin().0;
        let extent =
            |axis: fn(&(i64, i64)) -> i64| cells.iter().map(axis).max().map_or(0, |last| last + 1);
        (extent(|cell| cell.1), extent(|cell| cell.0))
    }

    /// How row 24 starts when this is that generation.
    pub fn status(&self, generation: usize) -> String {
        format!("GEN {generation} POP {} ", self.0.len())
    }
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: i64) -> i64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as i64 % limit
    }
}
