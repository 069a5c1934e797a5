//! The debugger's commands. Each starts with a colon, as no AMOS statement does.

use amos_runtime::debug::{Backwards, Motion};

/// What a line that starts with a colon asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    Go(Motion),
    GoBack(Backwards),
    /// Reads the program again, and sets it going so.
    Restart(Motion),
    Break {
        place: &'a str,
        condition: Option<&'a str>,
    },
    BreakWhen(&'a str),
    Watch(&'a str),
    Points,
    Delete(Option<usize>),
    Stack,
    Up(usize),
    Down(usize),
    List(Option<&'a str>),
    Variables,
    Help,
    Quit,
}

/// Why a line is no command.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistake {
    #[error("there is no command :{0}; :help lists them")]
    Unknown(String),
    #[error("write :{0} {1}")]
    Usage(&'static str, &'static str),
}

struct Entry {
    name: &'static str,
    usage: &'static str,
    help: &'static str,
    read: for<'a> fn(&'a str) -> Option<Command<'a>>,
}

macro_rules! commands {
    ($($name:literal $usage:literal $help:literal |$rest:ident| $read:expr;)*) => {
        /// The start of a name stands for the first that has it.
        static COMMANDS: &[Entry] = &[$(Entry { name: $name, usage: $usage, help: $help, read: |$rest| $read }),*];
    };
}

commands! {
    "continue" "" "go on until a breakpoint, Stop or an error"
        |rest| bare(rest, Command::Go(Motion::Continue));
    "step" "[N]" "run a statement, or N, and follow any call"
        |rest| Some(Command::Go(Motion::Steps(count(rest)?)));
    "next" "" "run a statement, and any call that it makes"
        |rest| bare(rest, Command::Go(Motion::Over));
    "out" "" "run to the end of this procedure or subroutine"
        |rest| bare(rest, Command::Go(Motion::Out));
    "frames" "[N]" "run for a frame, or N"
        |rest| Some(Command::Go(Motion::Frames(count(rest)?)));
    "skip" "" "leave this statement undone"
        |rest| bare(rest, Command::Go(Motion::Skip));
    "break" "PLACE [if TEST] | when VALUE" "stop at a line, a procedure or a label; or when a value changes"
        |rest| Some(breakpoint(rest));
    "back" "[N]" "go back a statement, or N"
        |rest| Some(Command::GoBack(Backwards::Steps(count(rest)?)));
    "previous" "" "go back a statement, and over any call that it made"
        |rest| bare(rest, Command::GoBack(Backwards::Over));
    "run" "" "read the program again, and run it"
        |rest| bare(rest, Command::Restart(Motion::Continue));
    "reverse" "" "go back to the last breakpoint or change"
        |rest| bare(rest, Command::GoBack(Backwards::Continue));
    "watch" "VALUE" "show a value at every stop"
        |rest| Some(if rest.is_empty() { Command::Points } else { Command::Watch(rest) });
    "delete" "[N]" "remove a breakpoint or a watch, or all"
        |rest| Some(Command::Delete(if rest.is_empty() { None } else { Some(rest.parse().ok()?) }));
    "stack" "" "show the calls that are under way"
        |rest| bare(rest, Command::Stack);
    "up" "[N]" "use the variables of the caller"
        |rest| Some(Command::Up(count(rest)?));
    "down" "[N]" "use those of the call that it has made"
        |rest| Some(Command::Down(count(rest)?));
    "variables" "" "show the variables"
        |rest| bare(rest, Command::Variables);
    "list" "[PLACE]" "show the lines around this one, or another"
        |rest| Some(Command::List(Some(rest).filter(|place| !place.is_empty())));
    "start" "" "read the program again, and stand before its first statement"
        |rest| bare(rest, Command::Restart(Motion::Steps(1)));
    "help" "" "show this list"
        |_rest| Some(Command::Help);
    "quit" "" "leave; so does Ctrl-D"
        |rest| bare(rest, Command::Quit);
}

fn bare<'a>(rest: &str, command: Command<'a>) -> Option<Command<'a>> {
    rest.is_empty().then_some(command)
}

fn count<T: std::str::FromStr + From<u8> + PartialOrd>(rest: &str) -> Option<T> {
    if rest.is_empty() {
        Some(1.into())
    } else {
        rest.parse().ok().filter(|count| *count > 0.into())
    }
}

/// The first word, and the rest.
fn split(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

pub(super) fn breakpoint(text: &str) -> Command<'_> {
    let condition = text.to_ascii_lowercase().find(" if ");
    match (split(text), condition) {
        (("", _), _) => Command::Points,
        ((word, value), _) if word.eq_ignore_ascii_case("when") && !value.is_empty() => {
            Command::BreakWhen(value)
        }
        (_, Some(at)) => {
            Command::Break { place: text[..at].trim(), condition: Some(split(&text[at + 1..]).1) }
        }
        (_, None) => Command::Break { place: text, condition: None },
    }
}

impl<'a> Command<'a> {
    /// `text` is what follows the colon.
    pub fn read(text: &'a str) -> Result<Self, Mistake> {
        let (word, rest) = split(text.trim());
        let start = word.to_ascii_lowercase();
        let entry = COMMANDS.iter().find(|it| !start.is_empty() && it.name.starts_with(&start));
        let entry = entry.ok_or_else(|| Mistake::Unknown(word.into()))?;
        (entry.read)(rest).ok_or(Mistake::Usage(entry.name, entry.usage))
    }
}

pub fn names() -> impl Iterator<Item = String> {
    COMMANDS.iter().map(|entry| format!(":{}", entry.name))
}

pub fn help() -> String {
    let line = |Entry { name, usage, help, .. }: &Entry| match format!(":{name} {usage}") {
        long if long.len() > 15 => format!("{long}\n{:16}{help}\n", ""),
        short => format!("{short:16}{help}\n"),
    };
    let list: String = COMMANDS.iter().map(line).collect();
    list + "A command may be cut short, as in :c. Any other line is AMOS, and runs at once."
}
