//! Carries out the script commands that look into the CPU and memory. It watches by itself and not
//! through the debugger, so that a replay plays the script just as it was played.

use std::sync::Arc;

use super::Line;
use super::probe::Probe;
use crate::debug::tracer::{Scene, Watcher};
use crate::debug::{Bank, Calls, Change, Checkpoint, Deed, Executed, Look, Operations, Register};
use crate::debug::{Registers, Space, Symbols};
use crate::machine::Machine;

const SPACE: Space = Space::Computer;
const STACK: u16 = 0x0100;
/// Of memory that is not as expected.
const BYTES_SHOWN: usize = 16;

/// What a routine has returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// As it has left them.
    pub registers: Registers,
    /// With its JSR and RTS. Interrupts, and cycles in which the VIC-II has the bus, do not count.
    pub cycles: u64,
}

#[derive(Clone, Default)]
pub struct Prober {
    forbidden: Arc<Vec<(Option<Line>, Checkpoint)>>,
    awaited: Option<Checkpoint>,
    /// While a routine is called, with its cycles once it has returned.
    calling: Option<(Calls, u64)>,
    /// What was awaited has come, or the routine is over.
    has_arrived: bool,
    trespass: Option<String>,
    /// Those of the program that a call has broken into.
    interrupted: Option<Registers>,
    last_call: Option<Call>,
}

fn registers_of(machine: &Machine) -> Registers {
    machine.registers(SPACE).unwrap_or_default()
}

fn set(machine: &mut Machine, settings: &[(Register, u16)]) {
    let mut registers = registers_of(machine);
    settings.iter().for_each(|&(register, value)| register.set(&mut registers, value));
    machine.set_registers(SPACE, registers);
}

fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().take(BYTES_SHOWN).map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}

impl Prober {
    pub fn forbid(&mut self, line: Option<Line>, checkpoint: &Checkpoint) {
        Arc::make_mut(&mut self.forbidden).push((line, checkpoint.clone()));
    }

    pub fn look_out_for(&mut self, checkpoint: &Checkpoint) {
        self.awaited = Some(checkpoint.clone());
    }

    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    pub fn overlook_arrival(&mut self) {
        self.has_arrived = false;
    }

    /// What the program has done that is forbidden, once.
    pub fn take_trespass(&mut self) -> Option<String> {
        self.trespass.take()
    }

    pub fn last_call(&self) -> Option<Call> {
        self.last_call
    }

    /// Before the program goes on, it gets back the registers that a call has taken from it.
    pub fn give_back_registers(&mut self, machine: &mut Machine) {
        if self.calling.is_none()
            && let Some(registers) = self.interrupted.take()
        {
            machine.set_registers(SPACE, registers);
        }
    }

    pub fn begin(&mut self, probe: &Probe, machine: &mut Machine) {
        match probe {
            Probe::RunTo(checkpoint) => self.look_out_for(checkpoint),
            Probe::Call(routine, settings) => {
                let Registers { pc, sp, .. } =
                    *self.interrupted.get_or_insert(registers_of(machine));
                let [low, high] = pc.wrapping_sub(1).to_le_bytes();
                machine.write_ram(STACK + u16::from(sp), &[high]);
                machine.write_ram(STACK + u16::from(sp.wrapping_sub(1)), &[low]);
                set(machine, settings);
                set(
                    machine,
                    &[(Register::Pc, *routine), (Register::Sp, sp.wrapping_sub(2).into())],
                );
                self.calling =
                    Some((Calls::within(pc.wrapping_sub(3), *routine, sp.wrapping_sub(2)), 0));
            }
            _ => {}
        }
    }

    pub fn is_waiting(&self) -> bool {
        (self.awaited.is_some() || self.calling.is_some()) && !self.has_arrived
    }

    /// Returns what is to be printed, or why the command has failed.
    pub fn end(
        &mut self,
        probe: &Probe,
        line: &Option<Line>,
        machine: &mut Machine,
        symbols: &Symbols,
    ) -> Result<Option<String>, String> {
        let (look, registers) = (Look { machine, symbols }, registers_of(machine));
        match probe {
            Probe::RunTo(_) => (self.awaited, self.has_arrived) = (None, false),
            Probe::Forbid(checkpoint) => self.forbid(line.clone(), checkpoint),
            Probe::Poke(start, bytes) => machine.poke(SPACE, Bank::Cpu, *start, bytes),
            Probe::Set(settings) => {
                self.interrupted
                    .take_if(|_| settings.iter().any(|setting| setting.0 == Register::Pc));
                set(machine, settings);
            }
            Probe::Call(routine, _) => {
                let cycles = self.calling.take().map_or(0, |(_, cycles)| cycles);
                self.has_arrived = false;
                if self.interrupted.take_if(|caller| caller.pc != registers.pc).is_some() {
                    return Err(format!(
                        "the routine has not returned, but left for {}",
                        look.place(SPACE, registers.pc)
                    ));
                }
                self.last_call = Some(Call { registers, cycles });
                let name = look.name(SPACE, *routine).unwrap_or_else(|| format!("${routine:04x}"));
                return Ok(line.as_ref().map(|_| format!("{name}: {cycles} cycles\n")));
            }
            Probe::ExpectMemory(start, expected) => {
                let peek = |offset| machine.peek(start.wrapping_add(offset as u16));
                let held: Vec<u8> = (0..expected.len()).map(peek).collect();
                if let Some(first) = held.iter().zip(expected).position(|(one, other)| one != other)
                {
                    let place = look.place(SPACE, start.wrapping_add(first as u16));
                    let [held, expected] =
                        [&held, expected].map(|bytes| hexadecimal(&bytes[first..]));
                    return Err(format!("{place} holds {held}, not {expected}"));
                }
            }
            Probe::ExpectCycles(most) => match self.last_call {
                None => return Err("no routine has been called".into()),
                Some(Call { cycles, .. }) if cycles > *most => {
                    return Err(format!("the call took {cycles} cycles"));
                }
                Some(_) => {}
            },
            Probe::Assert(condition) if condition.value(&look) == 0 => {
                return Err(match condition.operands(&look) {
                    Some([left, right]) => {
                        format!("that is not so: its sides are ${left:02x} and ${right:02x}")
                    }
                    None => "that is zero".into(),
                });
            }
            Probe::Assert(_) => {}
            Probe::Registers => {
                return Ok(Some(format!("{registers} PC:{}\n", look.place(SPACE, registers.pc))));
            }
        }
        Ok(None)
    }
}

impl Watcher for Prober {
    fn watches(&self, space: Space) -> bool {
        space == SPACE && (self.is_waiting() || !self.forbidden.is_empty())
    }

    fn note(&mut self, _: Space, done: &Executed, scene: &mut Scene) {
        let deeds = Deed::around(SPACE, done, scene, false);
        for (line, checkpoint) in self.forbidden.iter() {
            let Some(Deed { operation, address }) = checkpoint.meets(deeds.clone(), scene) else {
                continue;
            };
            let look = scene.look();
            let (culprit, place) =
                (look.place(SPACE, done.registers.pc), look.place(SPACE, address));
            let deed = match operation {
                Operations::LOAD => format!("{culprit} has loaded from {place}"),
                Operations::STORE => format!("{culprit} has stored to {place}"),
                Operations::BASIC => format!("BASIC has reached line {address}"),
                _ => format!("{culprit} has led to {place}"),
            };
            self.trespass =
                Some(line.as_ref().map(|line| format!("{line}: ")).unwrap_or_default() + &deed);
        }
        if let Some(checkpoint) = &self.awaited {
            self.has_arrived |= checkpoint.meets(deeds, scene).is_some();
        }
        if let Some((calls, total)) = &mut self.calling {
            calls.follow(done, registers_of(scene.look().machine).pc, |change| {
                if let Change::Left { cycles, is_outermost: true, .. } = change
                    && *total == 0
                {
                    *total = cycles;
                }
            });
            self.has_arrived = calls.depth() == 0;
        }
    }

    fn has_stopped(&self) -> bool {
        self.has_arrived || self.trespass.is_some()
    }
}
