//! Takes the terminal over, and gives it back as it was.

use std::io::{self, Write};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, DisableMouseCapture, EnableBracketedPaste,
    EnableFocusChange, EnableMouseCapture, KeyboardEnhancementFlags, PopKeyboardEnhancementFlags,
    PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, style};

#[cfg(unix)]
use super::messages::HeldMessages;

/// For a terminal that does not know its own size, as on a serial line.
const USUAL_SIZE: [usize; 2] = [80, 24];

/// Dropping it restores the terminal, so an error or a panic does too.
pub struct Screen {
    /// Dropped after the screen is left, so that they stay in sight.
    #[cfg(unix)]
    _messages: Option<HeldMessages>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let screen = Self {
            #[cfg(unix)]
            _messages: HeldMessages::begin(),
        };
        let mut out = io::stdout();
        execute!(out, EnterAlternateScreen, cursor::Hide, DisableLineWrap)?;
        execute!(out, EnableMouseCapture, EnableFocusChange)?;
        // A Windows console has neither, and reports releases anyway.
        let all_keys = PushKeyboardEnhancementFlags(KeyboardEnhancementFlags::all());
        let _ = execute!(out, EnableBracketedPaste, all_keys);
        Ok(screen)
    }

    /// In columns and rows.
    pub fn size(&self) -> [usize; 2] {
        let size = terminal::size().ok().map(|size| <[u16; 2]>::from(size).map(usize::from));
        size.filter(|size| !size.contains(&0)).unwrap_or(USUAL_SIZE)
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    }
}

impl Drop for Screen {
    /// A terminal that has gone needs nothing restored, so failures do not count.
    fn drop(&mut self) {
        let mut out = io::stdout();
        let _ = execute!(out, PopKeyboardEnhancementFlags, DisableBracketedPaste);
        let _ = execute!(out, DisableFocusChange, DisableMouseCapture, style::ResetColor);
        let _ = execute!(out, EnableLineWrap, cursor::Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
