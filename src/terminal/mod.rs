//! The player's shell in a terminal.

mod ink;
mod input;
#[cfg(unix)]
mod messages;
mod painter;
mod screen;
#[cfg(unix)]
mod signals;

use std::io::{self, IsTerminal};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{self, Event as Input, KeyCode, KeyEventKind, KeyModifiers};
use player::live::Event;

use crate::interrupt;
use crate::session::{Frontend, Session};
use ink::Depth;
use input::Keyboard;
use painter::Painter;
use screen::Screen;

/// Frames are left out to stay under this, and so spare the terminal and the network.
const MOST_BYTES_A_SECOND: f64 = 8e6;
/// The numbers of SIGHUP and SIGINT.
const HANG_UP: i32 = 1;
const INTERRUPT: i32 = 2;

/// What wakes the loop.
#[cfg_attr(not(unix), expect(dead_code))]
enum Message {
    Input(Input),
    /// The process must end, because of this signal.
    End(i32),
    Suspend,
    /// The process was stopped, and another may have used the terminal.
    Resume,
}

/// Whether standard output is a terminal that can show pictures.
pub fn is_present() -> bool {
    io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Plays until the user quits. After a signal or Ctrl-C, it ends the process.
pub fn run(mut session: Session) -> Result<()> {
    let (sender, messages) = mpsc::channel();
    #[cfg(unix)]
    signals::forward({
        let sender = sender.clone();
        move |message| _ = sender.send(message)
    })?;
    let screen = Some(Screen::enter().context("cannot use the terminal")?);
    // The first look begins the watch for resizes, which must come before the size is taken.
    let _ = event::poll(Duration::ZERO);
    // Apart from the loop, since a read never returns from half a sequence or a closed terminal.
    std::thread::spawn(move || {
        while let Ok(input) = event::read() {
            let _ = sender.send(Message::Input(input));
        }
        let _ = sender.send(Message::End(HANG_UP));
    });
    let mut shell = Shell {
        session: &mut session,
        screen,
        painter: Painter::new(Depth::of_terminal()),
        keyboard: Keyboard::default(),
        clock: Instant::now(),
        next_paint: Duration::ZERO,
    };
    let outcome = shell.event_loop(&messages);
    drop(shell);
    if let Some(signal) = session.finish(outcome)? {
        interrupt::end_by(signal);
    }
    Ok(())
}

struct Shell<'a> {
    session: &'a mut Session,
    /// `None` while the process is stopped.
    screen: Option<Screen>,
    painter: Painter,
    keyboard: Keyboard,
    clock: Instant,
    next_paint: Duration,
}

/// A terminal's title and size are the user's.
struct Untouched;

impl Frontend for Untouched {
    fn set_title(&mut self, _: &str) {}

    fn toggle_fullscreen(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Shell<'_> {
    /// Gives the signal that ended it, if one did.
    fn event_loop(&mut self, messages: &Receiver<Message>) -> Result<Option<i32>> {
        self.start_afresh();
        loop {
            self.session.player.tick(self.clock.elapsed())?;
            if self.session.serve(&mut Untouched).is_break() {
                return Ok(None);
            }
            if self.paint().is_err() {
                return Ok(Some(HANG_UP));
            }
            // Before new keys are read, so that a program sees each for a frame at least.
            let releases = self.keyboard.expire(self.clock.elapsed());
            self.pass_on(releases);
            std::thread::sleep(self.session.player.time_to_sleep(self.clock.elapsed()));
            for message in messages.try_iter() {
                if let Break(signal) = self.receive(message)? {
                    return Ok(Some(signal));
                }
            }
        }
    }

    fn paint(&mut self) -> io::Result<()> {
        let began = self.clock.elapsed();
        if let Some(screen) = self.screen.as_ref().filter(|_| began >= self.next_paint)
            && let Some(scene) = self.session.player.text_scene()
        {
            let bytes = self.painter.paint(&scene);
            screen.write(bytes)?;
            // A slow terminal gets fewer frames, and leaves the source half the time.
            let allowed = Duration::from_secs_f64(bytes.len() as f64 / MOST_BYTES_A_SECOND);
            self.next_paint = began + allowed.max(2 * (self.clock.elapsed() - began));
        }
        Ok(())
    }

    fn receive(&mut self, message: Message) -> io::Result<ControlFlow<i32>> {
        match message {
            Message::Input(input) => return self.take(input),
            Message::End(signal) => return Ok(Break(signal)),
            Message::Suspend => {
                self.screen = None;
                #[cfg(unix)]
                signals::stop()?;
                self.resume()?;
            }
            Message::Resume => self.resume()?,
        }
        Ok(Continue(()))
    }

    fn take(&mut self, input: Input) -> io::Result<ControlFlow<i32>> {
        let events = match input {
            Input::Key(key) => {
                let is_chord =
                    key.modifiers == KeyModifiers::CONTROL && key.kind == KeyEventKind::Press;
                match key.code {
                    KeyCode::Char('c') if is_chord => return Ok(Break(INTERRUPT)),
                    #[cfg(unix)]
                    KeyCode::Char('z') if is_chord && !self.session.player.is_editing() => {
                        self.screen = None;
                        return signals::suspend().map(Continue);
                    }
                    _ => self.keyboard.translate(key, self.clock.elapsed()),
                }
            }
            Input::Mouse(mouse) => input::mouse(mouse),
            // Pasted letters are not the player's keys.
            Input::Paste(text) if self.session.player.program_has_keys() => {
                text.chars().map(Event::Text).collect()
            }
            Input::FocusLost => self.keyboard.release_all(),
            Input::Resize(..) => {
                self.start_afresh();
                Vec::new()
            }
            Input::Paste(_) | Input::FocusGained => Vec::new(),
        };
        self.pass_on(events);
        Ok(Continue(()))
    }

    fn pass_on(&mut self, events: Vec<Event>) {
        events.into_iter().for_each(|event| self.session.player.handle(event));
    }

    fn resume(&mut self) -> io::Result<()> {
        self.screen = None;
        self.screen = Some(Screen::enter()?);
        let releases = self.keyboard.release_all();
        self.pass_on(releases);
        self.start_afresh();
        Ok(())
    }

    /// Forgets what the terminal shows, and takes its size.
    fn start_afresh(&mut self) {
        self.painter = Painter::new(Depth::of_terminal());
        if let Some([columns, rows]) = self.screen.as_ref().map(Screen::size) {
            self.session.player.handle(Event::TextResized { columns, rows });
        }
    }
}
