//! Just enough of an Amiga to boot a disk: a 68000, the chipset, and two calls of exec.

use m68k::{AddressBus, CpuCore, CpuType, StepResult};
use ocs::{Area, Beam, Chipset, PixelFormat, Register, Scale, View};

const EXEC: u32 = 0x1000;
const ALLOC_MEM: u32 = EXEC - 198;
const DO_IO: u32 = EXEC - 456;
const REQUEST: u32 = 0x1100;
/// Where the boot code returns to, if it does.
const KICKSTART: u32 = 0x1200;
const BOOT_BLOCK: u32 = 0x1400;
const STACK: u32 = 0x2000;
/// Not a round address, and rows cross from one 64 KB into the next.
const FREE: u32 = 0x2_FF38;
const CHIP_END: u32 = 0x8_0000;
const RTS: u16 = 0x4E75;

struct Bus(Chipset);

impl AddressBus for Bus {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.read_word(address & !1).to_be_bytes()[address as usize & 1]
    }

    fn read_word(&mut self, address: u32) -> u16 {
        if address >= Register::BASE {
            return self.0.read(Register::at(address as u16));
        }
        assert!(address < CHIP_END);
        u16::from_be_bytes(*self.0.ram()[address as usize..].first_chunk().unwrap())
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from(self.read_word(address)) << 16 | u32::from(self.read_word(address + 2))
    }

    fn write_byte(&mut self, _: u32, _: u8) {
        panic!("the boot code writes no single bytes");
    }

    fn write_word(&mut self, address: u32, value: u16) {
        if address >= Register::BASE {
            let (register, line) = (Register::at(address as u16), self.0.beam().line);
            let is_display = register.offset() >= Register::bplpt(0).offset()
                && register.offset() <= Register::color(31).offset();
            assert!(!is_display || line < 25, "{register} is written in line {line}");
            return self.0.write(register, value);
        }
        assert!(address < CHIP_END && !(BOOT_BLOCK..BOOT_BLOCK + 1024).contains(&address));
        self.0.ram_mut()[address as usize..][..2].copy_from_slice(&value.to_be_bytes());
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.write_word(address, (value >> 16) as u16);
        self.write_word(address + 2, value as u16);
    }
}

pub struct Machine {
    cpu: CpuCore,
    bus: Bus,
    disk: Vec<u8>,
    /// The colour clocks that two of the processor's cycles take.
    pub slowness: u32,
    pub free_bytes: u32,
    pub motor_is_on: bool,
}

impl Machine {
    pub fn new(disk: &[u8]) -> Self {
        let mut bus = Bus(Chipset::new());
        bus.0.ram_mut().fill(0xA5);
        bus.0.ram_mut()[BOOT_BLOCK as usize..][..1024].copy_from_slice(&disk[..1024]);
        bus.0.set_view(Some(View::new(Area::RASTER, Scale::Doubled, PixelFormat::Rgb24).unwrap()));
        for (address, long) in [(0, STACK), (4, BOOT_BLOCK + 12), (STACK, KICKSTART)] {
            bus.write_long(address, long);
        }
        bus.write_word(ALLOC_MEM, RTS);
        bus.write_word(DO_IO, RTS);
        let mut cpu = CpuCore::new();
        cpu.set_cpu_type(CpuType::M68000);
        cpu.reset(&mut bus);
        cpu.set_a(1, REQUEST);
        cpu.set_a(6, EXEC);
        let free_bytes = CHIP_END - FREE;
        Self { cpu, bus, disk: disk.to_vec(), slowness: 1, free_bytes, motor_is_on: true }
    }

    /// The whole raster, doubled; or what the boot code returned.
    pub fn run_frame(&mut self) -> Result<&[u8], u32> {
        let mut clocks = 0;
        while clocks < Beam::CLOCKS_PER_FRAME {
            self.bus.0.run_to(Beam::from_clocks(clocks));
            match self.cpu.pc {
                ALLOC_MEM => self.allocate(),
                DO_IO => self.do_io(),
                KICKSTART => return Err(self.cpu.d(0)),
                _ => {}
            }
            let StepResult::Ok { cycles } = self.cpu.step(&mut self.bus) else {
                panic!("the processor trapped at {:X}", self.cpu.ppc);
            };
            clocks += cycles as u32 / 2 * self.slowness;
        }
        self.bus.0.finish_frame();
        Ok(self.bus.0.frame().unwrap().bytes())
    }

    fn allocate(&mut self) {
        assert_eq!(self.cpu.d(1), 2, "chip RAM");
        self.reply(if self.cpu.d(0) <= self.free_bytes { FREE } else { 0 });
    }

    fn do_io(&mut self) {
        assert_eq!(self.cpu.a(1), REQUEST);
        let [length, data, offset] =
            [36, 40, 44].map(|at| self.bus.read_long(REQUEST + at) as usize);
        match self.bus.read_word(REQUEST + 28) {
            2 => {
                assert_eq!((length % 512, offset % 512), (0, 0), "whole sectors");
                self.bus.0.ram_mut()[data..][..length]
                    .copy_from_slice(&self.disk[offset..][..length]);
            }
            9 => self.motor_is_on = length != 0,
            other => panic!("command {other}"),
        }
        self.reply(0);
    }

    /// A library may leave anything in these registers.
    fn reply(&mut self, result: u32) {
        self.cpu.set_d(0, result);
        self.cpu.set_d(1, 0xDEAD_BEEF);
        self.cpu.set_a(0, 0xDEAD_BEEF);
        self.cpu.set_a(1, 0xDEAD_BEEF);
    }
}
