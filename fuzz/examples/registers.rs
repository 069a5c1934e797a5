//! The chipset takes any write at any moment, and any bytes as a copper list, sprites and samples.

#![no_main]

use ocs::{Area, Beam, Chipset, Dma, PixelFormat, Register, Scale, View};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut chipset = Chipset::new();
    chipset.ram_mut().iter_mut().zip(bytes).for_each(|(cell, &byte)| *cell = byte);
    let scale = if bytes.len().is_multiple_of(2) { Scale::Lores } else { Scale::Doubled };
    chipset.set_view(View::new(Area::PAL, scale, PixelFormat::Rgb24).ok());
    chipset.set_sound(true);
    chipset
        .write(Register::DMACON, (Dma::SET | Dma::MASTER | Dma::BITPLANES | Dma::BLITTER).bits());
    let mut clocks = 0;
    for &[register, high, low, pause] in bytes.as_chunks().0 {
        let register = Register::at(2 * u16::from(register));
        chipset.write(register, u16::from_be_bytes([high, low]));
        chipset.read(register);
        clocks += u32::from(pause).pow(2) / 16;
        chipset.run_to(Beam::from_clocks(clocks));
    }
    chipset.finish_frame();
    chipset.finish_frame();
    chipset.copper_listing().to_string();
});
