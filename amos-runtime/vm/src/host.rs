//! All that a running program needs of the machine around it, apart from its keywords.

use std::collections::VecDeque;
use std::rc::Rc;

use amos_syntax::Width;

use crate::numbers::format::NumberFormat;
use crate::stop::Result;
use crate::value::Value;

/// The machine that a program runs on.
pub trait Host: 'static {
    /// The microseconds of CPU time until the next vertical blank.
    fn time_left(&self) -> i64;
    fn set_time_left(&mut self, micros: i64);
    /// Whether a keyword has left the program waiting for a vertical blank.
    fn is_asleep(&self) -> bool;
    /// Brings the hardware up to the present, before a keyword or an address reaches it.
    fn catch_up(&mut self);
    /// The same before `Print`, for a host that can then do with less.
    fn catch_up_to_print(&mut self) {
        self.catch_up();
    }
    /// Forgets the wait of a statement that is given up.
    fn abandon_wait(&mut self);

    /// The memory that can be used without [`catch_up`](Self::catch_up), after its address.
    fn plain_memory(&mut self) -> (u32, &mut [u8]);
    fn peek(&mut self, width: Width, address: u32) -> i32;
    fn poke(&mut self, width: Width, address: u32, value: i32);
    /// An address for `variable`, which stays the same for as long as it lives.
    fn address_of(&mut self, variable: &Rc<dyn Mapped>) -> Option<u32>;
    /// Runs machine code with these values, and gives its `D0`. This may be blocked.
    fn call_code(&mut self, entry: Entry, values: &[i32]) -> Result<i32>;

    /// Prints to a file's channel or, without one, at the cursor. There, a NUL or a bad control
    /// code ends the text with no error.
    fn print(&mut self, channel: Option<i32>, text: &[u8]) -> Result;
    /// Prints for the user of a debugger, and leaves the screen alone.
    fn show(&mut self, _text: &[u8]) {}
    /// The line that the user types.
    fn read_line(&mut self) -> Result<Vec<u8>>;
    /// The next line of a file, which a comma may also end.
    fn read_field(&mut self, channel: i32, stops_at_comma: bool) -> Result<Vec<u8>>;
    /// `None` stands for widths that `Field` refuses, and is an error.
    fn set_record_length(&mut self, channel: i32, length: Option<usize>) -> Result;
    fn get_record(&mut self, channel: i32, number: i32) -> Result<Vec<u8>>;
    fn put_record(&mut self, channel: i32, number: i32, record: &[u8]) -> Result;

    /// Whether Ctrl-C has been pressed since this was last asked.
    fn take_break(&mut self) -> bool;
    /// The title, from 1, of a choice from the menu since this was last asked.
    fn take_menu_choice(&mut self) -> Option<usize>;

    fn language(&mut self) -> &mut Language;

    /// Charges what some work takes on an Amiga 500.
    #[inline]
    fn spend(&mut self, micros: i64) {
        self.set_time_left(self.time_left() - micros);
    }
}

/// Where machine code starts.
#[derive(Clone, Copy, Debug)]
pub enum Entry {
    /// An address, or the number of a bank.
    Address(i32),
    /// One of a program's [procedures in machine code](crate::code::Code::machine_code).
    Procedure(usize),
}

/// The settings that a program shares with its keywords.
#[derive(Debug, Default)]
pub struct Language {
    pub format: NumberFormat,
    /// Whether angles count in degrees.
    pub degrees: bool,
    /// Whether the program is held to the limits of AMOS on an Amiga 500.
    pub is_strict: bool,
    /// Whether a debugger is reading a value, in which no time may pass.
    pub is_glancing: bool,
    /// What `Input` has read but not yet assigned.
    pub(crate) answers: VecDeque<Value>,
}

/// A string or an array, seen as the bytes that it has on an Amiga.
pub trait Mapped {
    fn size(&self) -> usize;
    fn read(&self, offset: usize) -> u8;
    fn write(&self, offset: usize, byte: u8);

    /// In an array of strings, the string that the pointer holding this byte leads to, and which
    /// byte of the pointer it is.
    fn pointer_at(&self, _offset: usize) -> Option<(Rc<dyn Mapped>, usize)> {
        None
    }
}
