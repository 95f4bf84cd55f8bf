//! The raster of each television standard, and where the sprites' fetches lie in it.
//!
//! Cycles within a line count from 0 here, one less than in most articles. A dot is the time of one
//! pixel; dot 0 of a line is the first that its cycle 0 puts out.

/// The dot at which sprite coordinate 0 is put out.
const DOT_OF_X_0: u32 = 112;
/// A line of 65 cycles has more dots than the X counter has values, so $180 to $187 come twice.
const X_REPEATS_BEFORE: u32 = 0x188;
/// The dot of the picture's left edge, 32 pixels before the first character.
pub(super) const FIRST_VISIBLE_DOT: usize = 104;
pub const PICTURE_WIDTH: usize = 384;
pub(super) const COLUMNS: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standard {
    cycles_per_line: u8,
    lines: u16,
    first_visible_line: u16,
    picture_height: u16,
    first_sprite_cycle: u8,
    /// The X counter goes back to 0 instead of reaching this.
    x_values: u16,
    /// A write of BMM always misses the low byte of the next fetch's address (`videomode2` in
    /// `VICII/videomode`, and the capture of a 6567R8 beside it).
    pub(super) row_lags_mode: bool,
}

impl Default for Standard {
    fn default() -> Self {
        Self::PAL
    }
}

impl Standard {
    /// The 6569 and the 8565.
    pub const PAL: Self = Self {
        cycles_per_line: 63,
        lines: 312,
        first_visible_line: 16,
        picture_height: 272,
        first_sprite_cycle: 57,
        x_values: 0x1F8,
        row_lags_mode: false,
    };
    /// The 6567R8 and the 8562.
    pub const NTSC: Self = Self {
        cycles_per_line: 65,
        lines: 263,
        first_visible_line: 28,
        picture_height: 247,
        first_sprite_cycle: 58,
        x_values: 0x200,
        row_lags_mode: true,
    };
    /// The 6567R56A.
    pub const NTSC_OLD: Self = Self { cycles_per_line: 64, lines: 262, ..Self::NTSC };

    pub fn cycles_per_line(self) -> u32 {
        self.cycles_per_line.into()
    }

    pub fn lines(self) -> u32 {
        self.lines.into()
    }

    /// Whole lines, and the cycles that are left.
    #[inline(always)]
    pub(super) fn in_lines(self, cycles: u16) -> (u32, u32) {
        let (cycles, line) = (u32::from(cycles), self.cycles_per_line());
        if cycles < line { (0, cycles) } else { (cycles / line, cycles % line) }
    }

    pub fn picture_height(self) -> u32 {
        self.picture_height.into()
    }

    /// The pixel of the picture at which a text screen of 40 by 25 starts.
    pub fn text_corner(self) -> [i32; 2] {
        [32, 51 - i32::from(self.first_visible_line)]
    }

    /// The pixel of the picture at which a cycle of a line starts. It may lie outside.
    #[cfg(feature = "window")]
    pub fn place_in_picture(self, line: u16, cycle: u16) -> [i32; 2] {
        let row = (line + self.lines - self.first_visible_line) % self.lines;
        [8 * i32::from(cycle) - FIRST_VISIBLE_DOT as i32, row.into()]
    }

    pub fn first_visible_line(self) -> u32 {
        self.first_visible_line.into()
    }

    /// The cycle of sprite 0's pointer fetch; each further sprite comes two later.
    pub(super) fn first_sprite_cycle(self) -> u32 {
        self.first_sprite_cycle.into()
    }

    fn x_at_dot_0(self) -> u32 {
        u32::from(self.x_values) - DOT_OF_X_0
    }

    fn repeated_dots(self) -> u32 {
        8 * self.cycles_per_line() - u32::from(self.x_values)
    }

    /// The first dot at which the X counter equals `x`, if it ever does.
    pub(super) fn dot_of(self, x: u16) -> Option<u32> {
        let reached = x < self.x_values;
        let x = u32::from(x);
        reached.then(|| match x.checked_sub(self.x_at_dot_0()) {
            Some(dot) => dot,
            None if x < X_REPEATS_BEFORE => x + DOT_OF_X_0,
            None => x + DOT_OF_X_0 + self.repeated_dots(),
        })
    }

    /// The X counter during a dot.
    pub(super) fn x_at(self, dot: u32) -> u32 {
        match dot.checked_sub(DOT_OF_X_0) {
            None => dot + self.x_at_dot_0(),
            Some(x @ X_REPEATS_BEFORE..) => x - self.repeated_dots(),
            Some(x) => x,
        }
    }
}
