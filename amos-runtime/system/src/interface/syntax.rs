//! Reads a program in the Interface language.
//!
//! Only capitals, digits and signs count, so `BUtton` and `BU` are the same word. Expressions are
//! in reverse Polish notation.

use std::collections::HashMap;

use amos_vm::ErrorCode;

use super::item::Item;

pub(super) type Word = [u8; 2];

const MOST_PARAMETERS: i32 = 9;

macro_rules! instructions {
    ($($word:literal $name:ident $count:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Instruction { $($name),* }

        impl Instruction {
            /// The instruction with this word, and how many arguments it takes.
            fn named(word: &Word) -> Option<(Self, usize)> {
                match word {
                    $($word => Some((Self::$name, $count)),)*
                    _ => None,
                }
            }
        }
    };
}

instructions! {
    b"EX" Exit 0, b"JP" Jump 1, b"JS" JumpSubroutine 1, b"RT" Return 0, b"IF" If 1,
    b"RU" RunUntil 2, b"SV" SetVariable 2, b"CA" Call 1,

    b"BA" Base 2, b"SI" Size 2, b"XY" Corners 4, b"SA" Save 1, b"BL" Block 1, b"SM" ScreenMove 0,
    b"PU" FirstImage 1, b"UN" Unpack 3, b"LI" Line 4, b"VL" VerticalLine 4, b"BO" Box 5,
    b"PR" Print 4, b"PO" PrintOutline 5, b"VT" VerticalText 4,
    b"IN" Ink 3, b"SF" SetFont 2, b"SW" SetWriting 1, b"SL" SetLine 1, b"SP" SetPattern 2,
    b"GB" GraphicBox 4, b"GS" GraphicSquare 4, b"GL" GraphicLine 4, b"GE" GraphicEllipse 4,
    b"GP" GraphicPlot 3,

    b"BU" Button 8, b"ED" Edit 8, b"DI" Digits 8, b"HS" HorizontalSlider 9,
    b"VS" VerticalSlider 9, b"AL" ActiveList 10, b"IL" InactiveList 10, b"HT" HyperText 10,
    b"KY" Key 2, b"SS" SetSlider 8, b"SZ" SetZoneVariable 1,
    b"BR" ButtonReturn 1, b"BQ" ButtonQuit 0, b"NW" NoWait 0, b"BC" ButtonChange 2,
    b"ZC" ZoneChange 2,
}

/// One element of an expression.
#[derive(Debug)]
pub(super) enum Term {
    Constant(Item),
    Operator(u8),
    Function(Word),
}

const OPERATORS: &[u8] = b"+-*/#!=\\<>&|";
const FUNCTIONS: &[&Word] = &[
    b"BX", b"BY", b"SX", b"SY", b"XA", b"YA", b"XB", b"YB", b"SW", b"SH", b"NE", b"MI", b"MA",
    b"VA", b"ME", b"MZ", b"TW", b"TH", b"TL", b"CX", b"BP", b"ZP", b"ZV", b"ZN", b"AR", b"AS",
];

#[derive(Debug)]
pub(super) enum Action {
    Builtin(Instruction),
    /// An instruction that the program defines with `UI`.
    User(Word),
    /// A `[`, and the statement after its `]`.
    Open {
        after: Option<usize>,
    },
    Close,
}

#[derive(Debug)]
pub(super) struct Statement {
    pub(super) action: Action,
    pub(super) arguments: Vec<Vec<Term>>,
    /// Where it ends in the source, for `Edialog`.
    pub(super) position: usize,
}

#[derive(Debug, Default)]
pub(super) struct Script {
    pub(super) statements: Vec<Statement>,
    pub(super) labels: HashMap<i32, usize>,
    /// The first statement and the number of parameters of each `UI`.
    pub(super) definitions: HashMap<Word, (usize, usize)>,
}

type Parsed<T = ()> = Result<T, ErrorCode>;
const SYNTAX: ErrorCode = ErrorCode::INTERFACE_BAD_SYNTAX;

impl Script {
    /// An error comes with its position.
    pub(super) fn parse(source: &[u8]) -> Result<Self, (ErrorCode, usize)> {
        let source = source.split(|&byte| byte == 0).next().unwrap_or_default();
        let mut parser = Parser { source, position: 0, script: Self::default(), open: Vec::new() };
        match parser.program() {
            Ok(()) => Ok(parser.script),
            Err(code) => Err((code, parser.position)),
        }
    }
}

/// The number that `text` starts with, in decimal, `$` hexadecimal or `%` binary, and its length.
pub(super) fn leading_number(text: &[u8]) -> Option<(i32, usize)> {
    let (radix, prefix) = match text.first()? {
        b'$' => (16, 1),
        b'%' => (2, 1),
        b'0'..=b'9' => (10, 0),
        _ => return None,
    };
    let digit = |&byte: &u8| char::from(byte).to_digit(radix).filter(|_| byte <= b'F');
    let (value, length) =
        text[prefix..].iter().map_while(digit).fold((0_u32, prefix), |(value, length), digit| {
            (value.wrapping_mul(radix).wrapping_add(digit), length + 1)
        });
    Some((value as i32, length))
}

fn is_separator(byte: u8) -> bool {
    b",:;`".contains(&byte)
}

struct Parser<'a> {
    source: &'a [u8],
    position: usize,
    script: Script,
    /// The `[` statements that await their `]`.
    open: Vec<usize>,
}

impl Parser<'_> {
    /// Skips to the next character that counts.
    fn peek(&mut self) -> Option<u8> {
        let counts = |byte| matches!(byte, b'!'..=b'`' | b'|') && !b"().".contains(&byte);
        self.position +=
            self.source[self.position..].iter().take_while(|&&byte| !counts(byte)).count();
        self.source.get(self.position).copied()
    }

    fn next(&mut self) -> Parsed<u8> {
        let byte = self.peek().ok_or(SYNTAX)?;
        self.position += 1;
        Ok(byte)
    }

    fn separator(&mut self) -> Parsed {
        if is_separator(self.next()?) { Ok(()) } else { Err(SYNTAX) }
    }

    fn number(&mut self) -> Option<i32> {
        self.peek()?;
        let (value, length) = leading_number(&self.source[self.position..])?;
        self.position += length;
        Some(value)
    }

    fn push(&mut self, action: Action, arguments: Vec<Vec<Term>>) {
        self.script.statements.push(Statement { action, arguments, position: self.position });
    }

    fn program(&mut self) -> Parsed {
        while self.peek().is_some() {
            let index = self.script.statements.len();
            match self.next()? {
                b'[' => {
                    self.open.push(index);
                    self.push(Action::Open { after: None }, Vec::new());
                }
                b']' => {
                    if let Some(open) = self.open.pop() {
                        self.script.statements[open].action =
                            Action::Open { after: Some(index + 1) };
                    }
                    self.push(Action::Close, Vec::new());
                }
                first => match &[first, self.next()?] {
                    b"LA" => self.label(index)?,
                    b"UI" => self.definition(index)?,
                    word => self.statement(word)?,
                },
            }
        }
        Ok(())
    }

    fn label(&mut self, index: usize) -> Parsed {
        let number = self.number().filter(|&n| u16::try_from(n).is_ok()).ok_or(SYNTAX)?;
        if self.script.labels.insert(number, index).is_some() {
            return Err(ErrorCode::INTERFACE_LABEL_DEFINED_TWICE);
        }
        self.separator()
    }

    fn definition(&mut self, index: usize) -> Parsed {
        let word = [self.next()?, self.next()?];
        self.separator()?;
        let count = self.number().filter(|count| (0..=MOST_PARAMETERS).contains(count));
        self.separator()?;
        if Instruction::named(&word).is_some() || self.peek() != Some(b'[') {
            return Err(SYNTAX);
        }
        let definition = (index + 1, count.ok_or(SYNTAX)? as usize);
        match self.script.definitions.insert(word, definition) {
            Some(_) => Err(ErrorCode::INTERFACE_LABEL_DEFINED_TWICE),
            None => Ok(()),
        }
    }

    fn statement(&mut self, word: &Word) -> Parsed {
        let builtin = Instruction::named(word);
        let count = builtin.map(|(_, count)| count);
        let mut arguments = Vec::new();
        if count == Some(0) || count.is_none() && self.peek().is_some_and(is_separator) {
            self.separator()?;
        } else {
            loop {
                arguments.push(self.expression()?);
                match (self.next()?, count) {
                    (_, Some(count)) if arguments.len() == count => break,
                    (b',', _) => {}
                    (_, None) => break,
                    _ => return Err(ErrorCode::INTERFACE_ILLEGAL_NUMBER_OF_PARAMETERS),
                }
            }
        }
        let action = builtin.map_or(Action::User(*word), |(builtin, _)| Action::Builtin(builtin));
        self.push(action, arguments);
        Ok(())
    }

    fn expression(&mut self) -> Parsed<Vec<Term>> {
        let mut terms = Vec::new();
        while !is_separator(self.peek().ok_or(SYNTAX)?) {
            terms.push(match self.number() {
                Some(number) => Term::Constant(Item::Number(number)),
                None => self.term()?,
            });
        }
        Ok(terms)
    }

    fn term(&mut self) -> Parsed<Term> {
        match self.next()? {
            quote @ (b'"' | b'\'') => {
                let rest = &self.source[self.position..];
                let end = rest.iter().position(|&byte| byte == quote || byte < b' ');
                let end = end.filter(|&end| rest[end] == quote).ok_or(SYNTAX)?;
                self.position += end + 1;
                Ok(Term::Constant(Item::text(&rest[..end])))
            }
            sign if OPERATORS.contains(&sign) => Ok(Term::Operator(sign)),
            first => {
                let word = [first, self.next()?];
                let is_known = FUNCTIONS.contains(&&word) || matches!(word, [b'P', b'1'..=b'9']);
                if is_known { Ok(Term::Function(word)) } else { Err(SYNTAX) }
            }
        }
    }
}
