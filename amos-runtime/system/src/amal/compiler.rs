//! Turns an AMAL string into instructions.

use amos_vm::ErrorCode;

use super::expression::{Expression, Register, Variable};
use crate::scanner::{Mistake, Parsed, Scanner};

const LABELS: usize = 26;

/// Numbers are indexes of other instructions.
#[derive(Debug)]
pub(super) enum Instruction {
    Let(Variable, Expression),
    /// Distance in x, distance in y and steps.
    Move([Expression; 3]),
    Play(Expression),
    /// How often, and each image with its delay.
    Anim(Expression, Vec<[Expression; 2]>),
    /// The first and the last value.
    For(Register, [Expression; 2]),
    Next {
        counter: Register,
        start: usize,
    },
    /// Skips the next instruction unless the expression is true.
    If(Expression),
    Jump(usize),
    /// Leaves the Autotest, and sends the main program elsewhere.
    Direct(usize),
    /// Installs the Autotest that follows, and goes on after it.
    Autotest {
        end: usize,
    },
    NoAutotest,
    Exit,
    Pause,
    Wait,
    End,
}

/// A place in the program. Control cannot pass into or out of an Autotest by a `Jump`.
#[derive(Clone, Copy)]
struct Place {
    index: usize,
    in_autotest: bool,
}

/// A `Jump` or `Direct` whose label may come later.
struct Reference {
    /// The instruction, and the side on which its label must be.
    from: Place,
    label: usize,
    if_undefined: Mistake,
}

struct Compiler<'a> {
    scanner: Scanner<'a>,
    has_bank: bool,
    code: Vec<Instruction>,
    labels: [Option<Place>; LABELS],
    references: Vec<Reference>,
    open_loops: Vec<(Register, usize)>,
    open_autotest: Option<usize>,
}

/// `Play` compiles only if the program `has_bank` of paths.
pub(super) fn compile(text: &[u8], has_bank: bool) -> Parsed<Vec<Instruction>> {
    let mut compiler = Compiler {
        scanner: Scanner::new(text),
        has_bank,
        code: Vec::new(),
        labels: [None; LABELS],
        references: Vec::new(),
        open_loops: Vec::new(),
        open_autotest: None,
    };
    while let Some(letter) = compiler.scanner.next() {
        compiler.statement(letter)?;
    }
    compiler.close_autotest();
    compiler.link()
}

impl Compiler<'_> {
    fn statement(&mut self, letter: u8) -> Parsed {
        if self.scanner.eat(b':') {
            return self.define_label(letter);
        }
        if b"FMNW".contains(&letter) {
            self.scanner.require(!self.in_autotest(), ErrorCode::AMAL_ILLEGAL_IN_AUTOTEST)?;
        }
        let instruction = match letter {
            b'A' if self.scanner.eat(b'U') => self.autotest()?,
            b'A' => self.anim()?,
            b'D' | b'J' | b'X' => self.branch(letter)?,
            b'E' => Instruction::End,
            b'F' => self.open_loop()?,
            b'I' => {
                self.code.push(Instruction::If(self.scanner.expression()?));
                let letter = self.scanner.next().unwrap_or_default();
                self.branch(letter)?
            }
            b'L' => Instruction::Let(self.scanner.variable()?, self.after(b'=')?),
            b'M' => Instruction::Move([
                self.scanner.expression()?,
                self.after(b',')?,
                self.after(b',')?,
            ]),
            b'N' => self.close_loop()?,
            b'P' if self.scanner.eat(b'L') => {
                self.scanner.require(self.has_bank, ErrorCode::AMAL_BANK_NOT_RESERVED)?;
                Instruction::Play(self.scanner.expression()?)
            }
            b'P' => Instruction::Pause,
            b'W' => Instruction::Wait,
            b')' => {
                self.require_autotest()?;
                self.close_autotest();
                return Ok(());
            }
            // Separators, and whatever else begins no instruction.
            _ => return Ok(()),
        };
        self.code.push(instruction);
        Ok(())
    }

    fn after(&mut self, symbol: u8) -> Parsed<Expression> {
        self.scanner.expect(symbol)?;
        self.scanner.expression()
    }

    fn anim(&mut self) -> Parsed<Instruction> {
        let times = self.scanner.expression()?;
        self.scanner.expect(b',')?;
        let mut steps = Vec::new();
        while steps.is_empty() || self.scanner.peek() == Some(b'(') {
            steps.push([self.after(b'(')?, self.after(b',')?]);
            self.scanner.expect(b')')?;
        }
        Ok(Instruction::Anim(times, steps))
    }

    fn counter(&mut self) -> Parsed<Register> {
        match self.scanner.variable()? {
            Variable::Register(register) => Ok(register),
            Variable::Field(_) => Err(self.scanner.syntax_error()),
        }
    }

    fn open_loop(&mut self) -> Parsed<Instruction> {
        let counter = self.counter()?;
        self.open_loops.push((counter, self.code.len()));
        Ok(Instruction::For(counter, [self.after(b'=')?, self.after(b'T')?]))
    }

    fn close_loop(&mut self) -> Parsed<Instruction> {
        let counter = self.counter()?;
        match self.open_loops.pop() {
            Some((opened, start)) if opened == counter => Ok(Instruction::Next { counter, start }),
            _ => Err(self.scanner.mistake(ErrorCode::AMAL_NEXT_WITHOUT_FOR)),
        }
    }

    fn in_autotest(&self) -> bool {
        self.open_autotest.is_some()
    }

    fn require_autotest(&self) -> Parsed {
        self.scanner.require(self.in_autotest(), ErrorCode::AMAL_ONLY_IN_AUTOTEST)
    }

    fn autotest(&mut self) -> Parsed<Instruction> {
        self.scanner.require(!self.in_autotest(), ErrorCode::AMAL_AUTOTEST_ALREADY_OPEN)?;
        self.scanner.expect(b'(')?;
        if self.scanner.eat(b')') {
            return Ok(Instruction::NoAutotest);
        }
        self.open_autotest = Some(self.code.len());
        Ok(Instruction::Autotest { end: 0 })
    }

    fn close_autotest(&mut self) {
        if let Some(start) = self.open_autotest.take() {
            self.code.push(Instruction::Exit);
            self.code[start] = Instruction::Autotest { end: self.code.len() };
        }
    }

    fn branch(&mut self, letter: u8) -> Parsed<Instruction> {
        let (instruction, in_autotest) = match letter {
            b'J' => (Instruction::Jump(0), self.in_autotest()),
            b'D' => self.require_autotest().map(|()| (Instruction::Direct(0), false))?,
            b'X' => return self.require_autotest().map(|()| Instruction::Exit),
            _ => return Err(self.scanner.syntax_error()),
        };
        let name = self.scanner.next().unwrap_or_default();
        self.references.push(Reference {
            from: Place { index: self.code.len(), in_autotest },
            label: self.label(name)?,
            if_undefined: self.scanner.mistake(ErrorCode::AMAL_LABEL_NOT_DEFINED),
        });
        Ok(instruction)
    }

    fn label(&self, name: u8) -> Parsed<usize> {
        self.scanner.require(name.is_ascii_uppercase(), ErrorCode::AMAL_SYNTAX)?;
        Ok(usize::from(name - b'A'))
    }

    fn define_label(&mut self, name: u8) -> Parsed {
        let label = self.label(name)?;
        let place = Place { index: self.code.len(), in_autotest: self.in_autotest() };
        let earlier = self.labels[label].replace(place);
        self.scanner.require(earlier.is_none(), ErrorCode::AMAL_LABEL_DEFINED_TWICE)
    }

    fn link(mut self) -> Parsed<Vec<Instruction>> {
        for Reference { from, label, if_undefined } in self.references {
            let to = self.labels[label].ok_or(if_undefined)?;
            if to.in_autotest != from.in_autotest {
                return Err(Mistake { code: ErrorCode::AMAL_JUMP_IN_AUTOTEST, ..if_undefined });
            }
            if let Instruction::Jump(index) | Instruction::Direct(index) =
                &mut self.code[from.index]
            {
                *index = to.index;
            }
        }
        Ok(self.code)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mistakes_have_the_numbers_of_amos() {
        let nested = format!("Let X={}1", "Z(".repeat(10_000));
        for (text, number) in [
            ("Move 1,2", 107),
            ("If X=1 Move 1,1,1", 107),
            ("For X=1 To 2", 107),
            ("For R0=1 To 2; Next R1", 108),
            ("Jump Q", 109),
            ("A: AUtotest(Jump A)", 110),
            ("AUtotest(A: Direct A)", 110),
            ("AUtotest(AUtotest(", 111),
            ("A: Direct A", 112),
            ("eXit", 112),
            (&nested, 113),
            ("A: A:", 114),
            ("AUtotest(Move 1,1,1)", 115),
            ("PLay 1", 116),
        ] {
            assert_eq!(compile(text.as_bytes(), false).unwrap_err().code.0, number, "{text}");
        }
    }
}
