//! What can be told of typed lines from their tokens.

use amos_syntax::{Action, Intrinsic, Keyword, Kind, Line, Lines, Syntax};
use amos_vm::{Native, Role};

use crate::world::World;

/// The functions that only read, besides those whose role says so. Others may change what the
/// program will see: `Rnd` does, `Bob Col` sets `Col`, and `Point` moves the graphics cursor.
const READERS: &[&str] = &[
    "Amalerr",
    "Amreg",
    "Areg",
    "Bin$",
    "Chanan",
    "Chanmv",
    "Chip Free",
    "Col",
    "Colour",
    "Dir$",
    "Dreg",
    "Err$",
    "Fast Free",
    "Flip$",
    "Hex$",
    "I Bob",
    "I Sprite",
    "Length",
    "Logbase",
    "Lower$",
    "Movon",
    "Phybase",
    "Pi#",
    "Rain",
    "Screen",
    "Screen Colour",
    "Screen Height",
    "Screen Width",
    "Space$",
    "Start",
    "Str$",
    "String$",
    "Timer",
    "Upper$",
    "Windon",
    "X Bob",
    "X Curs",
    "Xgr",
    "X Sprite",
    "Y Bob",
    "Y Curs",
    "Ygr",
    "Y Sprite",
];

/// The first keyword of an expression that may change something.
pub(super) fn meddler<'a>(kinds: impl IntoIterator<Item = &'a Kind>) -> Option<&'static str> {
    let mut keywords = kinds.into_iter().filter_map(Kind::keyword);
    keywords.find(|keyword| !only_reads(keyword)).map(|keyword| keyword.name)
}

fn only_reads(keyword: &Keyword) -> bool {
    let form = keyword.forms.iter().find(|form| form.usage.contains("->"));
    match form.or(keyword.forms.first()).map(|form| form.action) {
        Some(Action::Syntax(Syntax::Word)) => !matches!(keyword.name, ":" | "#"),
        Some(Action::Syntax(Syntax::Operator(_) | Syntax::Not)) => true,
        Some(Action::Intrinsic(Intrinsic::Varptr | Intrinsic::Array)) => false,
        Some(Action::Intrinsic(_)) => form.is_some(),
        Some(Action::Call(routine)) => {
            let role = Native::<World>::of(routine).map(|native| &native.role);
            matches!(role, Some(Role::Polls | Role::Points | Role::Measures | Role::Computes))
                || READERS.contains(&keyword.name)
        }
        _ => false,
    }
}

/// Whether they are one `Print` that changes nothing.
pub(super) fn is_a_look(lines: Lines) -> bool {
    let mut kinds = lines.clone().flat_map(Line::kinds);
    let is_one_line = lines.filter(|line| !line.is_empty()).count() == 1;
    is_one_line && kinds.next().is_some_and(|first| first.is("Print")) && meddler(kinds).is_none()
}

/// How many more blocks they open than they close.
pub(super) fn blocks_opened(lines: Lines) -> isize {
    let keywords = lines.flat_map(Line::kinds).filter_map(Kind::keyword);
    let change = |keyword: &Keyword| match keyword.name {
        "If" | "For" | "While" | "Repeat" | "Do" | "Procedure" => 1,
        "Then" | "End If" | "Next" | "Wend" | "Until" | "Loop" | "End Proc" => -1,
        _ => 0,
    };
    keywords.map(change).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_reader_is_a_keyword() {
        for name in super::READERS {
            assert_eq!(crate::Keyword::find(name).map(|keyword| keyword.name), Some(*name));
        }
    }
}
