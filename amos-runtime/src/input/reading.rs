//! Waiting for keys, which come from the console when the program has one.

use crate::error_code::ErrorCode;
use crate::latin1;
use crate::machine::Machine;
use crate::stop::{Result, Stop};

impl Machine {
    /// The console's next line; `None` if the keyboard is to be read instead.
    pub(crate) fn console_line(&mut self) -> Result<Option<Vec<u8>>> {
        let Some(console) = &mut self.console else {
            return Ok(None);
        };
        // The user may well quit instead of answering.
        self.files.flush()?;
        match console.read_line() {
            Some(line) => Ok(Some(latin1::encode(&line))),
            None if console.falls_back_to_keyboard() => Ok(None),
            None => {
                Err(ErrorCode::END_OF_FILE
                    .with("the program waits for input, and there is no more"))
            }
        }
    }

    /// Takes one key. At a console, a whole line counts as one.
    pub(crate) fn wait_key(&mut self) -> Result {
        if self.input.keyboard.take().is_none() {
            self.console_line()?.ok_or(Stop::Blocked)?;
        }
        Ok(())
    }

    /// Takes `count` printable characters, without echo.
    pub(crate) fn read_characters(&mut self, count: usize) -> Result<Vec<u8>> {
        while self.input.keyboard.gathered.len() < count {
            let typed = match self.input.keyboard.take() {
                Some(key) => vec![key.character],
                None => self.console_line()?.ok_or(Stop::Blocked)?,
            };
            self.input.keyboard.gathered.extend(typed.into_iter().filter(|&byte| byte >= b' '));
        }
        Ok(self.input.keyboard.gathered.drain(..count).collect())
    }
}
