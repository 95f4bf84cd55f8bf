//! `M-R`, `M-W` and `M-E`: the drive's memory as programs see it.

use super::channel::Stream;
use super::names::{self, RETURN};
use super::status::{self, Result};
use super::{Dos, identity};

impl Dos {
    pub(super) fn memory_command(&mut self, line: &[u8]) -> Result<()> {
        let byte = |index: usize| line.get(index).copied().unwrap_or(0);
        let address = u16::from_le_bytes([byte(3), byte(4)]);
        match [byte(1), byte(2)] {
            [b'-', b'R'] => {
                let count = names::without_line_end(line).get(5).map_or(1, |&count| count);
                // The reply ends with the page, and a count of 0 stands for 256.
                let last = byte(3).saturating_add(count.wrapping_sub(1));
                let addresses = (byte(3)..=last).map(|low| u16::from_le_bytes([low, byte(4)]));
                let mut bytes: Vec<_> = addresses.map(|address| self.peek(address)).collect();
                bytes.push(RETURN);
                self.reply = Stream::new(bytes);
                self.is_incidental &= address < identity::ROM_START;
            }
            [b'-', b'W'] => {
                let bytes = line.get(6..).unwrap_or_default();
                self.memory.store(address.into(), &bytes[..bytes.len().min(byte(5).into())]);
                self.run_jobs();
            }
            [b'-', b'E'] => self.wants_cpu = true,
            _ => return Err(status::BAD_COMMAND.into()),
        }
        Ok(())
    }

    pub fn peek(&self, address: u16) -> u8 {
        let live = self.disk().ok().and_then(|disk| self.derived_variable(disk, address));
        let ram = self.memory.ram().get(usize::from(address)).copied();
        live.or(ram).unwrap_or_else(|| identity::byte_at(self.format, address))
    }
}
