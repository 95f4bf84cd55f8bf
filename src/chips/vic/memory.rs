//! The 16 KB that the chip sees.

/// A view of the board's memory, lent for a catch-up.
pub struct VideoMemory<'a> {
    /// The RAM of the bank, and all that lies behind it in the board's array.
    pub bank: &'a [u8],
    /// For each 4 KB, what is added to an address: 0 for RAM, and more for a ROM.
    pub offsets: &'a [u32; 4],
    /// The same in the CPU's half of a cycle, which is all that some cartridges change.
    pub late_offsets: &'a [u32; 4],
    /// In bank 0 the first two bytes lie under the CPU's port, and are these.
    pub under_port: [u8; 2],
    pub has_port: bool,
    pub colours: &'a [u8; 0x400],
    /// What the CPU is reading; a fetch that comes before the CPU has let go of the bus gets it.
    pub cpu_data: u8,
}

/// Makes a view when one is needed. Most writes need none.
pub trait Video {
    fn view(&self) -> VideoMemory<'_>;
}

impl VideoMemory<'_> {
    /// For the fetches that take the CPU's half of a cycle.
    #[inline]
    pub fn late(&self) -> Self {
        VideoMemory { offsets: self.late_offsets, ..*self }
    }

    pub(super) fn is_rom(&self, address: u16) -> bool {
        self.offset(address) != 0
    }

    #[inline]
    fn offset(&self, address: u16) -> usize {
        self.offsets[usize::from(address >> 12 & 3)] as usize
    }

    #[inline]
    pub(super) fn is_same_in_both_halves(&self) -> bool {
        self.offsets == self.late_offsets
    }

    /// Whether the CPU's port hides nothing from an address on.
    #[inline(always)]
    pub(super) fn is_plain_from(&self, address: u16) -> bool {
        address > 1 || !self.has_port
    }

    /// The bytes from an address on, if it `is_plain_from`. They must lie within one 4 KB.
    #[inline(always)]
    pub(super) fn run<const N: usize>(&self, address: u16) -> &[u8; N] {
        &self.slice(address, N).as_chunks().0[0]
    }

    /// The same for a length that varies.
    #[inline(always)]
    pub(super) fn slice(&self, address: u16, length: usize) -> &[u8] {
        let start = usize::from(address) + self.offset(address);
        &self.bank[start..start + length]
    }

    #[inline]
    pub(super) fn fetch(&self, address: u16) -> u8 {
        match address {
            0 | 1 if self.has_port => self.under_port[usize::from(address)],
            _ => self.bank[usize::from(address & 0x3FFF) + self.offset(address)],
        }
    }
}
