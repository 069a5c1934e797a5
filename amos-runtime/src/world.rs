//! AMOS's parts and its extensions, as the host of a running program.

use std::rc::Rc;

use amiga::{Clock, FAST_RAM};
use amos_syntax::Width;
use amos_vm::{Entry, Host, Language, Mapped, Result, Situation};

use crate::extension::States;
use crate::options::Options;
use crate::parts::Amos;
use crate::sequences::{console, frame, machine_code};
use crate::variables::MappedVariables;

pub(crate) struct World {
    pub(crate) amos: Amos,
    pub(crate) extensions: States,
    variables: Rc<MappedVariables>,
}

impl World {
    /// The world as a program finds it.
    pub(crate) fn new(options: Options) -> Result<Self> {
        let speed = options.speed;
        let (mut amos, variables) = (Amos::new(options)?, Rc::new(MappedVariables::default()));
        amos.amiga.attach(variables.clone());
        amos.kickstart.boot(&mut amos.amiga);
        frame::reset(&mut amos)?;
        // Setting up is not on the program's time.
        amos.amiga.clock = Clock::new(speed);
        Ok(Self { amos, extensions: States::default(), variables })
    }

    /// `Default`.
    pub(crate) fn reset(&mut self) -> Result {
        frame::reset(&mut self.amos)?;
        self.extensions.iter_mut().for_each(|state| state.reset(&mut self.amos));
        Ok(())
    }

    /// `None` while something is under way that needs no input.
    pub(crate) fn situation(&self) -> Option<Situation> {
        let Amos { input, interface, menus, kickstart, .. } = &self.amos;
        let runs_code = kickstart.is_in_call() || kickstart.has_handlers();
        (!menus.is_open() && !input.keyboard.break_pressed && !runs_code).then(|| Situation {
            is_keyboard_quiet: input.keyboard.is_quiet(),
            are_dialogs_at_rest: interface.is_at_rest(),
            is_menu_on: menus.is_on,
            is_control: amiga::is_control,
        })
    }

    /// Draws what `Print` has left undrawn.
    #[inline]
    pub(crate) fn draw_text(&mut self) {
        self.amos.screens.draw_text(&mut self.amos.amiga);
    }

    /// Starts a frame.
    pub(crate) fn vertical_blank(&mut self, is_running: bool) {
        let (kickstart, mut reach) = self.amos.kickstart_in_reach();
        kickstart.look_for_handlers(&mut reach);
        if is_running && kickstart.holds_off_blank(reach.amiga) {
            return self.amos.input.drive(&mut self.amos.amiga.controls);
        }
        self.extensions.iter_mut().for_each(|state| state.vertical_blank(&mut self.amos));
        if is_running { frame::vertical_blank(&mut self.amos) } else { frame::idle(&mut self.amos) }
    }
}

impl Host for World {
    #[inline]
    fn time_left(&self) -> i64 {
        self.amos.amiga.clock.remaining()
    }

    #[inline]
    fn set_time_left(&mut self, micros: i64) {
        self.amos.amiga.clock.set_remaining(micros);
    }

    #[inline]
    fn is_asleep(&self) -> bool {
        self.amos.waits.asleep > 0
    }

    #[inline]
    fn catch_up(&mut self) {
        self.draw_text();
        if self.amos.kickstart.has_handlers() && !self.amos.program.language.is_glancing {
            machine_code::catch_up(&mut self.amos);
        }
        self.amos.amiga.catch_up_beam();
    }

    #[inline]
    fn catch_up_to_print(&mut self) {
        if self.amos.kickstart.has_handlers() || self.amos.amiga.clock.has_beam_moved() {
            self.catch_up();
        }
    }

    fn abandon_wait(&mut self) {
        self.amos.waits.wake_at = None;
        if self.amos.kickstart.is_in_call() {
            self.amos.kickstart.abandon_call();
        }
    }

    #[inline(always)]
    fn plain_memory(&mut self) -> (u32, &mut [u8]) {
        (FAST_RAM.start, self.amos.amiga.fast_ram_from(FAST_RAM.start).unwrap_or_default())
    }

    fn peek(&mut self, width: Width, address: u32) -> i32 {
        let mut bytes = [0; Width::Long as usize];
        self.amos.amiga.read_into(address, &mut bytes[..width as usize]);
        width.read(&bytes).unwrap_or_default()
    }

    fn poke(&mut self, width: Width, address: u32, value: i32) {
        let low_bytes = &value.to_be_bytes()[Width::Long as usize - width as usize..];
        self.amos.amiga.write(address, low_bytes);
    }

    fn address_of(&mut self, variable: &Rc<dyn Mapped>) -> Option<u32> {
        self.variables.address_of(variable)
    }

    fn call_code(&mut self, entry: Entry, values: &[i32]) -> Result<i32> {
        machine_code::call_code(&mut self.amos, entry, values)
    }

    fn print(&mut self, channel: Option<i32>, text: &[u8]) -> Result {
        match channel {
            Some(channel) => self.amos.files.print(channel, text),
            None => console::print_leniently(&mut self.amos, text),
        }
    }

    fn show(&mut self, text: &[u8]) {
        console::show(&mut self.amos, text);
    }

    fn read_line(&mut self) -> Result<Vec<u8>> {
        console::read_line(&mut self.amos)
    }

    fn read_field(&mut self, channel: i32, stops_at_comma: bool) -> Result<Vec<u8>> {
        self.amos.files.input(channel, stops_at_comma)
    }

    fn set_record_length(&mut self, channel: i32, length: Option<usize>) -> Result {
        self.amos.files.set_record_length(channel, length)
    }

    fn get_record(&mut self, channel: i32, number: i32) -> Result<Vec<u8>> {
        self.amos.files.get_record(channel, number)
    }

    fn put_record(&mut self, channel: i32, number: i32, record: &[u8]) -> Result {
        self.amos.files.put_record(channel, number, record)
    }

    fn take_break(&mut self) -> bool {
        std::mem::take(&mut self.amos.input.keyboard.break_pressed)
    }

    fn take_menu_choice(&mut self) -> Option<usize> {
        self.amos.menus.take_jump()
    }

    #[inline]
    fn language(&mut self) -> &mut Language {
        &mut self.amos.program.language
    }
}
