//! Where on its line, and where in the program, AMOS's Test wants a statement to be.

use std::ops::Range;

use super::Parser;
use crate::error::TestError;
use crate::token::{Kind, Token};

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
    fn admit(&mut self, keyword: &'static str, arguments: &[Token]) -> Option<&'static str> {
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
        self.settings.push(keyword);
        (!matches!(arguments, [] | [Token { kind: Kind::Int(..), .. }])).then_some(CONSTANT)
    }
}

impl Parser<'_> {
    /// Notes it if the statement that takes up `span` of the line's tokens is out of place.
    pub(super) fn check_place(&mut self, line: &[Token], span: Range<usize>) {
        let Some((first, arguments)) = line[span.clone()].split_first() else {
            return;
        };
        let keyword = first.kind.keyword().map_or("", |keyword| keyword.name);
        let is_first = span.start == 0;
        let is_alone = is_first && span.end == line.len();
        let follows_label = || matches!(line[span.start - 1].kind, Kind::Label(_));
        let on_line = match keyword {
            "Data" if !is_first && !follows_label() => Some(ALONE),
            "Def Fn" if !is_alone => Some(ALONE),
            "Global" | "Shared" if !is_alone => Some(SHARED_ALONE),
            "Procedure" if !is_alone => Some(LIMITS_ALONE),
            "End Proc" if !is_first => Some(LIMITS_ALONE),
            _ => None,
        };
        if let Some(message) = on_line.or(self.prologue.admit(keyword, arguments)) {
            self.tree.misplaced.push((self.position.clone(), TestError::Structure(message)));
        }
    }
}
