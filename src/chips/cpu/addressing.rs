//! The addressing modes, each as the bus cycles that it spends before the operand's own.

use super::{Bus, Cpu};

/// Where an operand lies.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Immediate(u16),
    ZeroPage(u8),
    Anywhere(u16),
}

impl Place {
    #[inline(always)]
    pub fn read(self, bus: &mut impl Bus) -> u8 {
        let value = match self {
            Self::Immediate(address) => bus.read_code(address),
            Self::ZeroPage(address) => bus.read_low(address.into()),
            Self::Anywhere(address) => bus.read(address),
        };
        bus.note_loads(1);
        value
    }

    #[inline(always)]
    pub fn write(self, bus: &mut impl Bus, value: u8) {
        match self {
            Self::ZeroPage(address) => bus.write_low(address.into(), value),
            Self::Immediate(address) | Self::Anywhere(address) => bus.write(address, value),
        }
    }
}

/// An indexed mode first reads from the address without the carry into its high byte. That read is
/// the operand's own if there was no carry and the instruction only reads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
}

#[inline(always)]
pub(super) fn same_page(page_of: u16, offset_of: u16) -> u16 {
    page_of & 0xFF00 | offset_of & 0x00FF
}

#[inline(always)]
fn indexed(bus: &mut impl Bus, base: u16, index: u8, access: Access) -> Place {
    let address = base.wrapping_add(index.into());
    let uncarried = same_page(base, address);
    if access == Access::Write || uncarried != address {
        bus.read(uncarried);
    }
    Place::Anywhere(address)
}

#[inline(always)]
fn pointer_at(bus: &mut impl Bus, address: u8) -> u16 {
    let low = bus.read_low(address.into());
    let high = bus.read_low(address.wrapping_add(1).into());
    bus.note_loads(2);
    u16::from_le_bytes([low, high])
}

impl Cpu {
    #[inline(always)]
    pub(super) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let byte = bus.read_code(self.pc);
        self.pc = self.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        let low = self.fetch(bus);
        u16::from_le_bytes([low, self.fetch(bus)])
    }

    /// The address that a zero-page operand points at.
    #[inline(always)]
    pub(super) fn fetch_pointer(&mut self, bus: &mut impl Bus) -> u16 {
        let address = self.fetch(bus);
        pointer_at(bus, address)
    }

    /// A one-byte instruction reads the byte after it all the same.
    #[inline(always)]
    pub(super) fn idle(&self, bus: &mut impl Bus) {
        bus.idle(self.pc);
    }

    #[inline(always)]
    fn zero_page_indexed(&mut self, bus: &mut impl Bus, index: u8) -> u8 {
        let base = self.fetch(bus);
        bus.read_low(base.into());
        base.wrapping_add(index)
    }

    #[inline(always)]
    pub(super) fn imm(&mut self, _: &mut impl Bus, _: Access) -> Place {
        let address = self.pc;
        self.pc = address.wrapping_add(1);
        Place::Immediate(address)
    }

    #[inline(always)]
    pub(super) fn zp(&mut self, bus: &mut impl Bus, _: Access) -> Place {
        Place::ZeroPage(self.fetch(bus))
    }

    #[inline(always)]
    pub(super) fn zp_x(&mut self, bus: &mut impl Bus, _: Access) -> Place {
        Place::ZeroPage(self.zero_page_indexed(bus, self.x))
    }

    #[inline(always)]
    pub(super) fn zp_y(&mut self, bus: &mut impl Bus, _: Access) -> Place {
        Place::ZeroPage(self.zero_page_indexed(bus, self.y))
    }

    #[inline(always)]
    pub(super) fn abs(&mut self, bus: &mut impl Bus, _: Access) -> Place {
        Place::Anywhere(self.fetch_word(bus))
    }

    #[inline(always)]
    pub(super) fn abs_x(&mut self, bus: &mut impl Bus, access: Access) -> Place {
        let base = self.fetch_word(bus);
        indexed(bus, base, self.x, access)
    }

    #[inline(always)]
    pub(super) fn abs_y(&mut self, bus: &mut impl Bus, access: Access) -> Place {
        let base = self.fetch_word(bus);
        indexed(bus, base, self.y, access)
    }

    #[inline(always)]
    pub(super) fn ind_x(&mut self, bus: &mut impl Bus, _: Access) -> Place {
        let address = self.zero_page_indexed(bus, self.x);
        Place::Anywhere(pointer_at(bus, address))
    }

    #[inline(always)]
    pub(super) fn ind_y(&mut self, bus: &mut impl Bus, access: Access) -> Place {
        let base = self.fetch_pointer(bus);
        indexed(bus, base, self.y, access)
    }
}

/// The store of SHA, SHX, SHY and TAS. The value meets the address's high byte plus one on an
/// internal bus, unless RDY has let that fade; after a carry the mixture is the high byte too.
#[inline(always)]
pub(super) fn store_unstable(bus: &mut impl Bus, base: u16, index: u8, value: u8) {
    let [low, high] = base.to_le_bytes();
    let (low, carried) = low.overflowing_add(index);
    bus.read(u16::from_le_bytes([low, high]));
    let mixed = value & high.wrapping_add(1);
    let address = u16::from_le_bytes([low, if carried { mixed } else { high }]);
    bus.write(address, if bus.was_stalled() { value } else { mixed });
}
