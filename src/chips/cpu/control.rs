//! The stack, jumps, branches, interrupts and reset.

use super::addressing::same_page;
use super::{BREAK, Bus, Cpu, IRQ_MASK, Jump, Poll};

const NMI_VECTOR: u16 = 0xFFFA;
const RESET_VECTOR: u16 = 0xFFFC;
const IRQ_VECTOR: u16 = 0xFFFE;

impl Cpu {
    /// The seven cycles that answer an IRQ or an NMI.
    pub fn interrupt(&mut self, bus: &mut impl Bus) {
        self.idle(bus);
        self.idle(bus);
        self.enter_handler(bus, 0);
    }

    /// An interrupt sequence whose pushes are reads.
    pub fn reset(&mut self, bus: &mut impl Bus) {
        self.idle(bus);
        self.idle(bus);
        for _ in 0..3 {
            bus.read_low(self.stack_top());
            self.s = self.s.wrapping_sub(1);
        }
        self.set_mode(IRQ_MASK, true);
        self.jump_through(bus, RESET_VECTOR);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, bus: &mut impl Bus, value: u8) {
        bus.write_low(self.stack_top(), value);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.s = self.s.wrapping_add(1);
        let value = bus.read_low(self.stack_top());
        bus.note_loads(1);
        value
    }

    #[inline(always)]
    fn stack_top(&self) -> u16 {
        0x0100 | u16::from(self.s)
    }

    /// An instruction spends two cycles before it pulls its first byte.
    #[inline(always)]
    pub(super) fn first_pull(&mut self, bus: &mut impl Bus) -> u8 {
        self.idle(bus);
        bus.read_low(self.stack_top());
        self.pull(bus)
    }

    #[inline(always)]
    fn push_pc(&mut self, bus: &mut impl Bus) {
        let [low, high] = self.pc.to_le_bytes();
        self.push(bus, high);
        self.push(bus, low);
    }

    /// The second byte comes from the same page as the first.
    #[inline(always)]
    fn jump_through(&mut self, bus: &mut impl Bus, vector: u16) {
        let low = bus.read(vector);
        self.pc = u16::from_le_bytes([low, bus.read(same_page(vector, vector.wrapping_add(1)))]);
        bus.note_loads(2);
    }

    #[inline(always)]
    pub(super) fn branch(&mut self, bus: &mut impl Bus, taken: bool) -> Poll {
        let offset = self.fetch(bus) as i8;
        if !taken {
            return Poll::LastCycle;
        }
        self.idle(bus);
        let target = self.pc.wrapping_add_signed(offset.into());
        let uncarried = same_page(self.pc, target);
        let end = std::mem::replace(&mut self.pc, target);
        if uncarried == target {
            bus.note_branch(self, end);
            return Poll::BeforeLastCycle;
        }
        bus.read(uncarried);
        Poll::LastCycle
    }

    #[inline(always)]
    pub(super) fn branch_on_overflow(&mut self, bus: &mut impl Bus, is_set: bool) -> Poll {
        bus.note_overflow_use();
        self.branch(bus, self.has_overflow() == is_set)
    }

    #[inline(always)]
    pub(super) fn push_status(&mut self, bus: &mut impl Bus, break_flag: u8) {
        bus.note_overflow_use();
        self.push(bus, self.status() | break_flag);
    }

    #[inline(always)]
    pub(super) fn jsr(&mut self, bus: &mut impl Bus) {
        let low = self.fetch(bus);
        bus.read_low(self.stack_top());
        self.push_pc(bus);
        let from = self.pc;
        self.pc = u16::from_le_bytes([low, bus.read(from)]);
        bus.note_jump(Jump::Call, from, self.pc);
    }

    #[inline(always)]
    pub(super) fn jmp(&mut self, bus: &mut impl Bus, jump: Jump) {
        let from = self.pc;
        self.pc = self.fetch_word(bus);
        if jump == Jump::Indirect {
            self.jump_through(bus, self.pc);
        }
        bus.note_jump(jump, from, self.pc);
    }

    #[inline(always)]
    pub(super) fn rts(&mut self, bus: &mut impl Bus) {
        let low = self.first_pull(bus);
        self.pc = u16::from_le_bytes([low, self.pull(bus)]);
        bus.read(self.pc);
        self.pc = self.pc.wrapping_add(1);
    }

    #[inline(always)]
    pub(super) fn rti(&mut self, bus: &mut impl Bus) -> Poll {
        let status = self.first_pull(bus);
        self.set_status(status);
        let low = self.pull(bus);
        self.pc = u16::from_le_bytes([low, self.pull(bus)]);
        Poll::RestoredMask
    }

    #[inline(always)]
    pub(super) fn plp(&mut self, bus: &mut impl Bus) -> Poll {
        let masked = self.irq_masked();
        let status = self.first_pull(bus);
        self.set_status(status);
        Poll::OldMask { masked, sei: false }
    }

    /// CLI and SEI. A stalled last cycle repeats, and then polls with the flag already changed
    /// (`interrupts/irqdma`).
    #[inline(always)]
    pub(super) fn set_irq_mask(&mut self, bus: &mut impl Bus, sei: bool) -> Poll {
        self.idle(bus);
        let masked = self.irq_masked() && (sei || !bus.was_stalled());
        self.set_mode(IRQ_MASK, sei);
        Poll::OldMask { masked, sei }
    }

    #[inline(always)]
    pub(super) fn brk(&mut self, bus: &mut impl Bus) -> Poll {
        self.fetch(bus);
        self.enter_handler(bus, BREAK);
        Poll::Skipped
    }

    #[inline(always)]
    pub(super) fn jam(&mut self) -> Poll {
        self.pc = self.pc.wrapping_sub(1);
        Poll::Jammed
    }

    /// The vector is chosen late, so an NMI takes over a BRK or an IRQ that has begun.
    #[inline(always)]
    fn enter_handler(&mut self, bus: &mut impl Bus, break_flag: u8) {
        self.push_pc(bus);
        self.push_status(bus, break_flag);
        self.set_mode(IRQ_MASK, true);
        let vector = if bus.take_nmi() { NMI_VECTOR } else { IRQ_VECTOR };
        self.jump_through(bus, vector);
    }
}
