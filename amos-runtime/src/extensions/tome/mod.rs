//! TOME, by Aaron Fothergill: maps of tiles, with animations and a list of changes to redraw.
//!
//! Tile 0 shows icon 1. Wherever a keyword takes a bank, an address will also do.

mod animations;
mod briks;
mod changes;
mod cost;
mod drawing;
mod map;
mod queries;
mod record;
mod settings;
mod tags;
mod tiles;
mod updates;
mod zones;

use amos_vm::Result;

use crate::extension::{Extension, State};
use crate::parts::Amos;
use record::Record;

pub(super) static EXTENSION: Extension = Extension {
    name: "TOME",
    slot: 7,
    is_stock: false,
    tables: &[
        settings::KEYWORDS,
        settings::FACTS,
        queries::KEYWORDS,
        drawing::KEYWORDS,
        changes::KEYWORDS,
        animations::KEYWORDS,
        briks::KEYWORDS,
        tags::KEYWORDS,
        zones::KEYWORDS,
    ],
    start: Some(|| Box::<Tome>::default()),
};

/// All else is in the Amiga's memory, where programs read and change it through `Map Base`.
#[derive(Default)]
struct Tome {
    address: Option<u32>,
}

impl Tome {
    /// The record is made when it is first needed.
    fn open<'a>(&mut self, amos: &'a mut Amos) -> Result<Record<'a>> {
        let record = match self.address {
            Some(address) => Record { amos, address },
            None => Record::new(amos)?,
        };
        self.address = Some(record.address);
        Ok(record)
    }
}

impl State for Tome {
    fn reset(&mut self, amos: &mut Amos) {
        if let Some(address) = self.address {
            Record { amos, address }.reset();
        }
    }

    fn vertical_blank(&mut self, _: &mut Amos) {}
}

/// A keyword's function, from one that takes the record and then these numbers.
macro_rules! on_record {
    (|$record:ident $(, $number:ident)*| $body:expr) => {
        |tome: &mut $crate::extensions::tome::Tome,
         amos: &mut $crate::parts::Amos
         $(, $number: i32)*| tome.open(amos).map(|mut record| {
            let $record = &mut record;
            $body
        })
    };
    ($function:ident($($number:ident),* $(; $($fixed:expr),*)?)) => {
        |tome: &mut $crate::extensions::tome::Tome,
         amos: &mut $crate::parts::Amos
         $(, $number: i32)*| $function(&mut tome.open(amos)? $(, $number)* $($(, $fixed)*)?)
    };
}

use on_record;
