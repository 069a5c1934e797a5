//! Where on its line, and where in the program, AMOS's Test wants a statement to be.

use super::Parser;
use crate::error::{MAX_PROBLEMS, TestError};
use crate::lines::Line;
use crate::token::Kind;

const ALONE: &str = "This instruction must be alone on a line";
const SHARED_ALONE: &str = "Shared must be alone on a line";
const LIMITS_ALONE: &str = "Procedure's limits must be alone on a line";
const BUFFER_FIRST: &str = "Variable buffer can't be changed in the middle of a program!";
const SETTING_FIRST: &str = "This command must begin your program (but AFTER 'Set Buffer')";
const CONSTANT: &str = "Syntax error: the size must be a plain number";

/// What has been seen of the settings that must open a program.
#[derive(Default)]
pub(super) struct Prologue {
    settings: Vec<&'static str>,
    is_over: bool,
}

impl Prologue {
    /// Notes a statement, and says what is wrong with its coming now.
    #[inline]
    fn admit(
        &mut self,
        keyword: &'static str,
        is_constant: impl Fn() -> bool,
    ) -> Option<&'static str> {
        let (is_late, message) = match keyword {
            "Rem" | "'" | "Include" | "Set Accessory" => return None,
            "Set Buffer" => (self.settings.iter().any(|&other| other != keyword), BUFFER_FIRST),
            "Set Stack" | "Set Double Precision" => {
                (self.settings.contains(&keyword), SETTING_FIRST)
            }
            _ => {
                self.is_over = true;
                return None;
            }
        };
        if is_late || self.is_over {
            return Some(message);
        }
        if !self.settings.contains(&keyword) {
            self.settings.push(keyword);
        }
        (!is_constant()).then_some(CONSTANT)
    }
}

impl Parser<'_, '_> {
    /// Notes it if the statement that has been read is out of place. It begins with `keyword`, after
    /// which there are so many `later` tokens in `line`.
    #[inline]
    pub(super) fn check_place(
        &mut self,
        keyword: &'static str,
        line: Line,
        later: usize,
        is_in_pass: bool,
    ) {
        let (start, left) =
            (line.tokens.len() - later - 1, self.later.len() + usize::from(self.next.is_some()));
        let (is_first, is_alone) = (start == 0, start == 0 && left == 0);
        let kind = |index: usize| &line.entries[line.tokens[index].entry()].kind;
        let on_line = match keyword {
            "Data" if !is_first && !matches!(kind(start - 1), Kind::Label(_)) => Some(ALONE),
            "Def Fn" if !is_alone => Some(ALONE),
            "Global" | "Shared" if !is_alone => Some(SHARED_ALONE),
            "Procedure" if !is_alone => Some(LIMITS_ALONE),
            "End Proc" if !is_first => Some(LIMITS_ALONE),
            _ => None,
        };
        let is_constant = || match later - left {
            0 => true,
            count => count == 1 && matches!(kind(start + 1), Kind::Int(..)),
        };
        let misplaced = &mut self.findings.misplaced;
        if let Some(message) = on_line.or(self.prologue.admit(keyword, is_constant))
            && is_in_pass
            && misplaced.len() < MAX_PROBLEMS
        {
            misplaced.push((self.position.clone(), TestError::Structure(message)));
        }
    }
}
