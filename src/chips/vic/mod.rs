//! The VIC-II video controller: the PAL 6569 and 8565, and the NTSC 6567R56A, 6567R8 and 8562.
//!
//! The chip is two halves that catch up separately. The *sequencer* counts lines, fetches from
//! memory, takes the bus and raises interrupts; it runs when the board asks, over spans of cycles
//! in which none of its registers changes. The *beam* turns what was fetched into pixels and
//! collisions; it runs once or twice a line, or when a collision is asked for, and takes register changes
//! from a queue in which each is stamped with the dot that it reaches.
//!
//! **Modelled:** all eight modes and the idle state, scrolling, both border flip-flops, bad lines
//! at any cycle, sprites with their DMA and crunching, collisions, the light pen, BA, IRQ, and the
//! byte left on the bus.
//!
//! **Left out:** the video signal, for a picture is colour numbers; the RAM that a late bad line
//! corrupts in some machines.
//!
//! **Sources:** Christian Bauer, "The MOS 6567/6569 video controller (VIC-II) and its application
//! in the Commodore 64" (1996), whose names the counters and flip-flops have; the test programs in
//! `VICII`, for what happens within a cycle.

mod access;
mod beam;
mod bits;
mod collision_forecast;
mod counters;
mod forecast;
mod graphics_fetch;
mod idle_sprites;
mod light_pen;
mod memory;
mod registers;
mod revision;
mod sequencer;
mod sprite_fetch;
mod standard;
mod state;

pub use access::RasterReading;
pub use forecast::Forecast;
pub use memory::{Video, VideoMemory};
pub use revision::VicRevision;
pub use standard::{PICTURE_WIDTH, Standard};
pub use state::Vic;
