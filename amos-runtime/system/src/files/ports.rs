//! The printer and the ports. Nothing comes in, and what goes out is added to a file among the saves.

use amos_vm::Result;

use super::name::{self, Name};
use super::{Files, Place};

/// A program cannot print more than this between two flushes without one being made.
const SPOOL_BYTES: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Port {
    /// The printer is on the parallel port.
    Printer,
    Serial,
}

/// What has been sent to each port and is not saved yet.
#[derive(Default)]
pub(super) struct Spools([Vec<u8>; 2]);

impl Port {
    /// The port that a path such as `PRT:` stands for.
    pub fn named(path: &[u8]) -> Option<Self> {
        let device = &path[..path.iter().position(|&byte| byte == b':')?];
        match &device.to_ascii_uppercase()[..] {
            b"PRT" | b"PAR" => Some(Self::Printer),
            b"SER" => Some(Self::Serial),
            _ => None,
        }
    }

    fn file(self) -> &'static str {
        match self {
            Self::Printer => "Printer.txt",
            Self::Serial => "Serial.txt",
        }
    }
}

impl Files {
    pub fn send(&mut self, port: Port, bytes: &[u8]) -> Result {
        let spool = &mut self.spools.0[port as usize];
        self.volumes[self.places.own.volume].check_room((spool.len() + bytes.len()) as u64)?;
        spool.extend(bytes);
        if spool.len() >= SPOOL_BYTES { self.save_spools() } else { Ok(()) }
    }

    /// Saves a picture that is printed, under the first number that no other has.
    pub fn print_picture(&mut self, iff: &[u8]) -> Result {
        let places = (1..).map(|number| self.beside_program(&format!("Printer-{number}.iff")));
        let place = { places }.find(|place| !self.is_taken(place)).unwrap_or_default();
        self.volumes[place.volume].write(&place.path, iff)
    }

    pub(super) fn port_place(&self, port: Port) -> Place {
        self.beside_program(port.file())
    }

    pub(super) fn save_spools(&mut self) -> Result {
        [Port::Printer, Port::Serial].into_iter().try_for_each(|port| {
            let bytes = std::mem::take(&mut self.spools.0[port as usize]);
            if bytes.is_empty() {
                return Ok(());
            }
            let place = self.port_place(port);
            self.volumes[place.volume].append(&place.path, &bytes)
        })
    }

    fn beside_program(&self, name: &str) -> Place {
        let own = &self.places.own;
        Place { volume: own.volume, path: name::child(&own.path, &Name::new(name)) }
    }
}
