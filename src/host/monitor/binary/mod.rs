//! VICE's binary protocol: the answer to each request, and the events.

mod bodies;
mod frame;

use std::ops::RangeInclusive;

use super::controls::{Reset, Target};
use super::resources::{self, Value};
use crate::debug::{Bank, Checkpoint, Expression, Goal, Hit, Operations, Space};
use crate::serial::Unit;
use crate::session::{Command, Session};
use frame::{EVENT, Fields, Refusal, array, counted, response};
pub use frame::{Request, read_request};

const MEMORY_GET: u8 = 0x01;
const MEMORY_SET: u8 = 0x02;
const CHECKPOINT: u8 = 0x11;
const CHECKPOINT_SET: u8 = 0x12;
const CHECKPOINT_DELETE: u8 = 0x13;
const CHECKPOINT_LIST: u8 = 0x14;
const CHECKPOINT_TOGGLE: u8 = 0x15;
const CONDITION_SET: u8 = 0x22;
const REGISTERS: u8 = 0x31;
const REGISTERS_SET: u8 = 0x32;
const DUMP: u8 = 0x41;
const UNDUMP: u8 = 0x42;
const RESOURCE_GET: u8 = 0x51;
const RESOURCE_SET: u8 = 0x52;
const JAM: u8 = 0x61;
const STOPPED: u8 = 0x62;
const RESUMED: u8 = 0x63;
const ADVANCE: u8 = 0x71;
const KEYBOARD_FEED: u8 = 0x72;
const UNTIL_RETURN: u8 = 0x73;
const PING: u8 = 0x81;
const BANKS_AVAILABLE: u8 = 0x82;
const REGISTERS_AVAILABLE: u8 = 0x83;
const DISPLAY_GET: u8 = 0x84;
const INFO: u8 = 0x85;
const HISTORY_GET: u8 = 0x86;
const PALETTE_GET: u8 = 0x91;
const JOYPORT_SET: u8 = 0xA2;
const EXIT: u8 = 0xAA;
const USERPORT_SET: u8 = 0xB2;
const QUIT: u8 = 0xBB;
const RESET: u8 = 0xCC;
const AUTOSTART: u8 = 0xDD;

/// The release of VICE whose protocol this is. Clients choose their commands by it.
const VICE_RELEASE: [u8; 4] = [3, 10, 0, 0];

pub fn hit_event(hit: &Hit) -> Vec<u8> {
    // The protocol knows addresses, and no lines of BASIC.
    if hit.operation == Operations::BASIC {
        return Vec::new();
    }
    response(EVENT, Ok((CHECKPOINT, &bodies::checkpoint(hit.number, &hit.checkpoint, true))))
}

/// The manual gives it a body, which x64sc does not send.
pub fn jam_event() -> Vec<u8> {
    response(EVENT, Ok((JAM, &[])))
}

/// They tell of the C64, even when a drive has caused the stop.
pub fn stop_events(session: &Session) -> Vec<u8> {
    let registers = bodies::registers(session.look(), Space::Computer).unwrap_or_default();
    [(REGISTERS, registers), (STOPPED, program_counter(session))]
        .map(|(kind, body)| response(EVENT, Ok((kind, &body))))
        .concat()
}

pub fn resume_event(address: u16) -> Vec<u8> {
    response(EVENT, Ok((RESUMED, &address.to_le_bytes())))
}

fn program_counter(session: &Session) -> Vec<u8> {
    session.look().registers(Space::Computer).map_or(0, |it| it.pc).to_le_bytes().into()
}

/// The frames that answer a request to a stopped machine.
pub fn answer(target: Target, request: &Request) -> Vec<u8> {
    let fields = Fields(request.body.as_deref().unwrap_or_default());
    let mut exchange = Exchange { target, fields, id: request.id, frames: Vec::new() };
    let first_version = if matches!(request.command, DISPLAY_GET | KEYBOARD_FEED) { 2 } else { 1 };
    let body = match request.body {
        _ if !(first_version..=frame::VERSION).contains(&request.version) => Err(Refusal::Version),
        None => Err(Refusal::Length),
        Some(_) => exchange.perform(request.command),
    };
    let kind = match request.command {
        CHECKPOINT_SET => CHECKPOINT,
        REGISTERS_SET => REGISTERS,
        command => command,
    };
    let last = response(request.id, body.as_deref().map(|body| (kind, body)).map_err(|&it| it));
    [exchange.frames, last].concat()
}

type Answer<T = Vec<u8>> = Result<T, Refusal>;

struct Exchange<'a> {
    target: Target<'a>,
    fields: Fields<'a>,
    id: u32,
    /// Those before the last.
    frames: Vec<u8>,
}

/// The fields that a read and a write of memory start with.
struct Access {
    has_effects: bool,
    addresses: RangeInclusive<u16>,
    space: Space,
    bank: Bank,
}

impl Exchange<'_> {
    /// Returns the body of the response.
    fn perform(&mut self, command: u8) -> Answer {
        Ok(match command {
            MEMORY_GET => {
                let Access { has_effects, addresses, space, bank } = self.access()?;
                let bytes = self.target.read(space, bank, addresses, has_effects);
                [&(bytes.len() as u16).to_le_bytes()[..], &bytes].concat()
            }
            CHECKPOINT => {
                let number = self.fields.long()?;
                self.checkpoint(number)?
            }
            CHECKPOINT_SET => self.set_checkpoint()?,
            CHECKPOINT_LIST => self.list_checkpoints()?,
            REGISTERS => {
                let space = self.space_with_cpu()?;
                self.registers(space)?
            }
            REGISTERS_SET => self.set_registers()?,
            REGISTERS_AVAILABLE => bodies::register_names(self.space()?),
            BANKS_AVAILABLE => bodies::bank_names(),
            HISTORY_GET => {
                let (space, count) = (self.space_with_cpu()?, self.fields.long()?);
                let count = (count as usize).min(super::LONGEST_HISTORY);
                bodies::history(self.target.session(), space, count)
            }
            UNDUMP => {
                let path = self.fields.path()?;
                self.attempt(|target| target.undump(&path))?;
                program_counter(self.target.session())
            }
            RESOURCE_GET => match resources::get(&self.target, &self.fields.text()?) {
                Some(Value::Text(text)) => [vec![0], counted(text.as_bytes())].concat(),
                Some(Value::Number(number)) => [vec![1], counted(&number.to_le_bytes())].concat(),
                None => return Err(Refusal::Missing),
            },
            DISPLAY_GET => match self.fields.bytes(2)? {
                [_, 0] => bodies::display(self.target.session()),
                _ => return Err(Refusal::Parameter),
            },
            PALETTE_GET => {
                self.fields.byte()?;
                array(self.target.session().palette.colours().map(Vec::from))
            }
            INFO => [counted(&VICE_RELEASE), counted(&[0; 4])].concat(),
            _ => self.perform_silently(command).map(|()| Vec::new())?,
        })
    }

    /// The commands whose response has no body.
    fn perform_silently(&mut self, command: u8) -> Answer<()> {
        match command {
            PING => {}
            MEMORY_SET => {
                let Access { addresses, space, bank, .. } = self.access()?;
                let bytes = self.fields.bytes(addresses.len())?;
                self.target.write(space, bank, *addresses.start(), bytes);
            }
            CHECKPOINT_DELETE => {
                let number = self.fields.long()?;
                self.target.remove_checkpoint(number).ok_or(Refusal::Missing)?;
            }
            CHECKPOINT_TOGGLE => {
                let (number, enabled) = (self.fields.long()?, self.fields.flag()?);
                let found = self.target.change_checkpoint(number, |it| it.enabled = enabled);
                found.map_err(|_| Refusal::Missing)?;
            }
            CONDITION_SET => {
                let (number, text) = (self.fields.long()?, self.fields.text()?);
                let session = self.target.session();
                let space = session.debugger().checkpoint(number).ok_or(Refusal::Missing)?.space;
                let condition = Expression::parse(&text, space, &session.look());
                self.attempt(|target| {
                    let condition = Some(condition.map_err(anyhow::Error::msg)?);
                    target.change_checkpoint(number, |it| it.condition = condition)
                })?;
            }
            DUMP => {
                // A snapshot always holds the ROMs and the disks.
                let (_, path) = (self.fields.bytes(2)?, self.fields.path()?);
                self.attempt(|target| target.host.save_state(&path))?;
            }
            RESOURCE_SET => self.set_resource()?,
            ADVANCE => {
                let goal = if self.fields.flag()? { Goal::Next } else { Goal::Step };
                let count = self.fields.word()?.max(1);
                self.target.go(goal(Space::Computer, count.into()));
            }
            UNTIL_RETURN => self.target.go(Goal::Return(Space::Computer)),
            EXIT => self.target.go(Goal::Run),
            KEYBOARD_FEED => self.target.host.perform(Command::Feed(self.fields.counted()?.into())),
            JOYPORT_SET => {
                let (port, levels) = (self.fields.word()?, self.fields.word()?);
                self.target.set_joyport(port.into(), levels as u8).map_err(|_| Refusal::Missing)?;
            }
            USERPORT_SET => {
                let levels = self.fields.word()?;
                self.target.set_user_port(levels as u8);
            }
            QUIT => self.target.controls.has_quit = true,
            RESET => {
                let reset = Reset::numbered(self.fields.byte()?).ok_or(Refusal::Parameter)?;
                self.attempt(|target| target.reset(reset))?;
            }
            AUTOSTART => {
                let (run, index) = (self.fields.flag()?, self.fields.word()?);
                let path = self.fields.path()?;
                self.attempt(|target| target.autostart(&path, index.into(), run))?;
            }
            _ => return Err(Refusal::Command),
        }
        Ok(())
    }

    /// An error code has no room for the cause, so the user is told that.
    fn attempt(&mut self, job: impl FnOnce(&mut Target) -> anyhow::Result<()>) -> Answer<()> {
        job(&mut self.target).map_err(|error| {
            self.target.host.notify(format!("a debugger's command has failed: {error:#}"));
            Refusal::Failed
        })
    }

    fn space(&mut self) -> Answer<Space> {
        match usize::from(self.fields.byte()?).checked_sub(1) {
            None => Ok(Space::Computer),
            Some(index) => {
                (Unit::ALL.get(index).map(|&unit| Space::Drive(unit))).ok_or(Refusal::Memspace)
            }
        }
    }

    fn space_with_cpu(&mut self) -> Answer<Space> {
        let space = self.space()?;
        self.attempt(|target| target.registers(space).map(drop)).map_err(|_| Refusal::Memspace)?;
        Ok(space)
    }

    fn access(&mut self) -> Answer<Access> {
        let has_effects = self.fields.flag()?;
        let addresses = self.fields.word()?..=self.fields.word()?;
        let (space, bank) = (self.space_with_cpu(), self.fields.word()?);
        let bank = match space? {
            Space::Computer => *Bank::ALL.get(usize::from(bank)).ok_or(Refusal::Parameter)?,
            Space::Drive(_) => Bank::Cpu,
        };
        if addresses.is_empty() {
            return Err(Refusal::Parameter);
        }
        Ok(Access { has_effects, addresses, space: space?, bank })
    }

    fn checkpoint(&self, number: u32) -> Answer {
        let checkpoint = self.target.session().debugger().checkpoint(number);
        let checkpoint = checkpoint.ok_or(Refusal::Missing)?.clone();
        let stops = self.target.controls.stops(number, &checkpoint);
        Ok(bodies::checkpoint(number, &Checkpoint { stops, ..checkpoint }, false))
    }

    fn set_checkpoint(&mut self) -> Answer {
        let addresses = self.fields.word()?..=self.fields.word()?;
        let (stops, enabled) = (self.fields.flag()?, self.fields.flag()?);
        let known = Operations::LOAD | Operations::STORE | Operations::EXEC;
        let (operations, temporary) = (self.fields.byte()? & known.0, self.fields.flag()?);
        let space = if self.fields.0.is_empty() { Space::Computer } else { self.space()? };
        let plain = Checkpoint::new(space, addresses, Operations(operations));
        let number = self.target.add_checkpoint(Checkpoint { stops, enabled, temporary, ..plain });
        let number = number.map_err(|_| Refusal::Failed)?;
        // The manual says otherwise, but the cc65 debugger steps this way.
        if temporary {
            self.target.go(Goal::Run);
        }
        self.checkpoint(number)
    }

    fn list_checkpoints(&mut self) -> Answer {
        let mut count = 0u32;
        for (number, checkpoint) in self.target.session().debugger().checkpoints() {
            if checkpoint.operations != Operations::BASIC {
                let body = self.checkpoint(number)?;
                self.frames.extend(response(self.id, Ok((CHECKPOINT, &body))));
                count += 1;
            }
        }
        Ok(count.to_le_bytes().into())
    }

    fn registers(&self, space: Space) -> Answer {
        bodies::registers(self.target.session().look(), space).ok_or(Refusal::Memspace)
    }

    /// The port and the beam are only shown.
    fn set_registers(&mut self) -> Answer {
        let space = self.space_with_cpu()?;
        let mut registers = self.target.registers(space).map_err(|_| Refusal::Memspace)?;
        for _ in 0..self.fields.word()? {
            let mut item = Fields(self.fields.counted()?);
            match (item.byte()?, item.word()?) {
                (bodies::PC, value) => registers.pc = value,
                (bodies::A, value) => registers.a = value as u8,
                (bodies::X, value) => registers.x = value as u8,
                (bodies::Y, value) => registers.y = value as u8,
                (bodies::SP, value) => registers.sp = value as u8,
                (bodies::FLAGS, value) => registers.flags = value as u8,
                (id, _) if bodies::has_register(space, id) => {}
                _ => return Err(Refusal::Missing),
            }
        }
        self.target.set_registers(space, registers);
        self.registers(space)
    }

    fn set_resource(&mut self) -> Answer<()> {
        let (kind, name) = (self.fields.byte()?, self.fields.text()?);
        let value = match kind {
            0 => self.fields.text()?,
            1 => match *self.fields.counted()? {
                [byte] => byte.to_string(),
                [low, high] => u16::from_le_bytes([low, high]).to_string(),
                [a, b, c, d] => i32::from_le_bytes([a, b, c, d]).to_string(),
                _ => return Err(Refusal::Length),
            },
            _ => return Err(Refusal::Parameter),
        };
        resources::get(&self.target, &name).ok_or(Refusal::Missing)?;
        self.attempt(|target| resources::set(target, &name, &value))
    }
}
