//! A model of the Amiga's original chipset (PAL): Agnus, Denise and Paula.
//!
//! A [`Chipset`] holds chip RAM and the custom registers. Its host moves the [`Beam`] forward,
//! writes [`Register`]s and memory where the beam stands, and takes a [`Frame`] and its sound at the
//! end of each frame. It knows nothing of processors, files or wall time.
//!
//! ```
//! use ocs::{Area, Chipset, Dma, Instruction, PixelFormat, Register, Scale, View};
//!
//! let mut chipset = Chipset::new();
//! let list = [
//!     Instruction::Move(Register::color(0), 0x000),
//!     Instruction::wait(170, 0),
//!     Instruction::Move(Register::color(0), 0x0F3),
//!     Instruction::END,
//! ];
//! let bytes = list.map(Instruction::to_bytes).concat();
//! chipset.ram_mut()[0x1000..][..bytes.len()].copy_from_slice(&bytes);
//! chipset.write_pointer(Register::COP1LCH, 0x1000);
//! chipset.write(Register::COPJMP1, 0);
//! chipset.write(Register::DMACON, (Dma::SET | Dma::MASTER | Dma::COPPER).bits());
//!
//! chipset.set_view(Some(View::new(Area::PAL, Scale::Lores, PixelFormat::Rgb24)?));
//! chipset.finish_frame();
//! let pixels = chipset.frame().expect("a view is set").bytes();
//! assert!(pixels.starts_with(&[0x00, 0x00, 0x00]));
//! assert!(pixels.ends_with(&[0x00, 0xFF, 0x33]));
//! # Ok::<(), ocs::ViewError>(())
//! ```
//!
//! The blitter's logic also works without its registers: [`RectBlit`] for rectangles of pixels,
//! [`Blit`] and [`Line`] for exactly what the hardware does.
//!
//! Not modelled: NTSC, ECS and AGA, disk and serial ports, the input ports, audio modulation, and
//! writes to `BPLxDAT` and `AUDxDAT`. A blit's result appears at once, though the blitter then
//! reports busy for as long as the blit would take.

mod agnus;
mod beam;
mod chipset;
mod denise;
mod frame;
mod paula;
mod ram;
mod registers;

pub use agnus::blitter::{
    Blit, BlitOutcome, Channel, Channels, Corner, Course, Fill, FillMode, Line, Minterm, Pixels,
    RectBlit, Source,
};
pub use agnus::instruction::{BeamTest, Instruction, Listing};
pub use beam::Beam;
pub use chipset::Chipset;
pub use denise::shown::Shown;
pub use frame::{Area, Frame, Scale, View, ViewError};
pub use paula::{PAULA_HZ, SAMPLE_RATE, SAMPLES_PER_FRAME, StereoSample};
pub use planar::{PixelFormat, Rgb12};
pub use ram::CHIP_RAM_BYTES;
pub use registers::{Bplcon0, Dma, Interrupts, Register};
