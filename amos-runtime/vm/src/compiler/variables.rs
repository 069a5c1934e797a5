//! Gives each variable its register or array, by the rules of `Global` and `Shared`.

use amos_syntax::ast::{Declared, Expr, Variable};
use amos_syntax::{Name, TestError, Type};
use foldhash::{HashMap, HashSet};

use super::outline::{Declarations, Outline};
use super::{Compiler, Result};
use crate::code::{
    ArrayId, Control, Home, Op, Operand, Place, Reg, Scope, Span, Subject, Symbol, TextOp,
    VARIABLES,
};
use crate::cost;

/// More than a line of the AMOS editor has room for.
const MAX_DIMENSIONS: usize = 64;

/// How many of each kind have been given out. A scope's own are consecutive.
#[derive(Clone, Copy, Default)]
struct Counts {
    numbers: u16,
    texts: u16,
    arrays: u16,
}

/// What the scope that is being compiled has to itself.
#[derive(Clone, Default)]
pub(super) struct Own {
    is_procedure: bool,
    local: HashMap<Declared, Home>,
    shared: HashSet<Declared>,
    /// `Fn` overwrites these in the middle of an expression.
    pub(super) function_parameters: HashSet<Name>,
}

#[derive(Clone, Default)]
pub(super) struct Variables {
    main: HashMap<Declared, Home>,
    pub(super) own: Own,
    global: HashSet<Declared>,
    /// The arrays whose `Dim` has been passed, or its lack remarked on.
    dimensioned: HashSet<ArrayId>,
    counts: Counts,
    at_entry: Counts,
    parameters: Counts,
    /// The first register of the numbers that typed lines have made.
    first_typed: Option<Reg>,
    /// Whether a typed line has moved a number to a cell.
    pub(super) has_moved: bool,
    /// Whether a name that has no variable is an error.
    pub(super) is_closed: bool,
}

impl Variables {
    fn is_local(&self, key: &Declared) -> bool {
        self.own.is_procedure && !self.global.contains(key) && !self.own.shared.contains(key)
    }

    fn table(&mut self, key: &Declared) -> &mut HashMap<Declared, Home> {
        if self.is_local(key) { &mut self.own.local } else { &mut self.main }
    }

    fn home(&mut self, key: &Declared) -> Result<Home> {
        if let Some(&home) = self.table(key).get(key) {
            return Ok(home);
        }
        if self.is_closed {
            return Err(TestError::Syntax(format!("there is no variable {} here", key.name)));
        }
        let home = if key.is_array {
            Home::Array(take(&mut self.counts.arrays)?, None)
        } else {
            Home::Register(self.register(key.name.ty)?)
        };
        self.table(key).insert(key.clone(), home);
        Ok(home)
    }

    /// A register of the current scope, with no name.
    pub(super) fn register(&mut self, ty: Type) -> Result<Operand> {
        let count =
            if ty == Type::Text { &mut self.counts.texts } else { &mut self.counts.numbers };
        Ok(Operand { reg: VARIABLES.start + take(count)?, ty })
    }

    /// Of the arrays, and of the strings.
    pub(super) fn counts(&self) -> (ArrayId, u16) {
        (self.counts.arrays, self.counts.texts)
    }

    pub(super) fn of_scope(&self, is_main: bool) -> &HashMap<Declared, Home> {
        if is_main { &self.main } else { &self.own.local }
    }

    pub(super) fn begin_scope(&mut self, is_procedure: bool) {
        (self.at_entry, self.parameters) = (self.counts, Counts::default());
        self.own = Own { is_procedure, ..Own::default() };
    }

    /// Where the scope's locals are; the rest of the `Scope` is left empty.
    pub(super) fn spans(&self) -> Scope {
        let (first, end) = (self.at_entry, self.counts);
        Scope {
            numbers: Span::between(VARIABLES.start + first.numbers, VARIABLES.start + end.numbers),
            texts: Span::between(VARIABLES.start + first.texts, VARIABLES.start + end.texts),
            arrays: Span::between(first.arrays, end.arrays),
            number_parameters: self.parameters.numbers,
            text_parameters: self.parameters.texts,
            ..Scope::default()
        }
    }

    /// Goes back to the names of `earlier`. What has been given out stays so.
    pub(super) fn revert_to(&mut self, earlier: Self) {
        *self = Self { counts: self.counts, has_moved: true, ..earlier };
    }

    pub(super) fn end_program(&mut self) {
        self.first_typed = Some(VARIABLES.start + self.counts.numbers);
    }
}

pub(super) fn symbols(homes: &HashMap<Declared, Home>) -> Vec<Symbol> {
    let mut named: Vec<_> = homes.iter().collect();
    named.sort_unstable_by_key(|(key, _)| (&key.name.word, key.name.ty as u8, key.is_array));
    named.into_iter().map(|(key, &home)| Symbol { name: key.name.clone(), home }).collect()
}

fn take(count: &mut u16) -> Result<u16> {
    if usize::from(*count) == VARIABLES.len() {
        return Err(TestError::Limit("it has more than 49,000 variables"));
    }
    *count += 1;
    Ok(*count - 1)
}

fn plain(name: &Name) -> Declared {
    Declared { name: name.clone(), is_array: false }
}

impl Compiler<'_> {
    /// Whatever a procedure shares gets its place now, outside every procedure's locals.
    pub(super) fn enter_main(&mut self, outline: &Outline) -> Result {
        self.variables.global.extend(outline.main.shared.iter().cloned());
        outline.main.address_taken.iter().try_for_each(|name| self.keep_in_cell(name))?;
        for procedure in outline.of_procedures().filter(|it| !it.address_taken.is_empty()) {
            let shared: HashSet<_> = procedure.shared.iter().collect();
            for name in &procedure.address_taken {
                if shared.contains(&plain(name)) || self.variables.global.contains(&plain(name)) {
                    self.keep_in_cell(name)?;
                }
            }
        }
        let scopes = [&outline.main].into_iter().chain(outline.of_procedures());
        scopes.flat_map(|it| &it.shared).try_for_each(|key| self.variables.home(key).map(drop))
    }

    pub(super) fn enter_procedure(&mut self, parameters: &[Name], own: &Declarations) -> Result {
        let registers = parameters.iter().map(|name| self.variables.register(name.ty));
        let registers: Vec<_> = registers.collect::<Result<_>>()?;
        let texts = registers.iter().filter(|register| register.ty == Type::Text).count() as u16;
        self.variables.parameters =
            Counts { numbers: registers.len() as u16 - texts, texts, ..Counts::default() };
        self.reenter_procedure(own)?;
        // A parameter that is named like a global overwrites it.
        for (name, register) in parameters.iter().zip(registers) {
            let key = plain(name);
            self.variables.table(&key).entry(key).or_insert(Home::Register(register));
            let place = self.place_of_name(name)?;
            self.store(place, register)?;
        }
        Ok(())
    }

    /// For a line that is typed in a procedure.
    pub(super) fn reenter_procedure(&mut self, own: &Declarations) -> Result {
        self.variables.own.shared.extend(own.shared.iter().cloned());
        own.address_taken.iter().try_for_each(|name| self.keep_in_cell(name))
    }

    /// A number can move out of its register only if no code that will run again has used that.
    fn keep_in_cell(&mut self, name: &Name) -> Result {
        let key = plain(name);
        let is_typed = |reg| self.variables.first_typed.is_some_and(|first| reg >= first);
        let is_private = !self.variables.global.contains(&key);
        let table = self.variables.of_scope(!self.variables.is_local(&key));
        let former = match table.get(&key) {
            None => None,
            Some(&Home::Register(former)) if is_typed(former.reg) && is_private => Some(former),
            Some(_) => return Ok(()),
        };
        let array = take(&mut self.variables.counts.arrays)?;
        self.variables.table(&key).insert(key, Home::Boxed(array));
        self.out.control(Control::Dim { array, ty: name.ty, bounds: [].into() });
        former.map_or(Ok(()), |former| {
            self.variables.has_moved = true;
            let place = self.place_of_name(name)?;
            self.store(place, former)
        })
    }

    pub(super) fn declare_array(&mut self, name: Name, count: usize) -> Result {
        if count > MAX_DIMENSIONS {
            return Err(TestError::Limit("an array has more than 64 dimensions"));
        }
        let key = Declared { name: name.clone(), is_array: true };
        let twice = || TestError::AlreadyDimensioned(name.to_string());
        match self.variables.home(&key)? {
            Home::Array(array, None) => {
                self.variables.table(&key).insert(key, Home::Array(array, Some(count)));
            }
            Home::Array(_, Some(dimensions)) if dimensions == count => self.remark(twice()),
            _ => return Err(twice()),
        }
        Ok(())
    }

    /// The array that `variable` is a cell of, and the number of its dimensions.
    pub(super) fn array(&mut self, variable: &Variable) -> Result<(ArrayId, usize)> {
        let (array, dimensions) =
            self.blaming(&variable.position, |compiler| compiler.declared_array(variable))?;
        self.expect_dimensioned(array, &variable.name);
        Ok((array, dimensions))
    }

    fn declared_array(&mut self, variable: &Variable) -> Result<(ArrayId, usize)> {
        let key = Declared { name: variable.name.clone(), is_array: !variable.indices.is_empty() };
        match self.variables.home(&key)? {
            Home::Array(array, Some(dimensions)) => Ok((array, dimensions)),
            _ => Err(TestError::NotDimensioned(variable.name.to_string())),
        }
    }

    /// Test reads from the top, and wants to have seen an array's `Dim` before its name.
    fn expect_dimensioned(&mut self, array: ArrayId, name: &Name) {
        if self.variables.dimensioned.insert(array) {
            self.remark(TestError::NotDimensioned(name.to_string()));
        }
    }

    pub(super) fn share(&mut self, names: &[Declared]) -> Result {
        for key in names {
            if let Home::Array(array, _) = self.variables.home(key)? {
                self.expect_dimensioned(array, &key.name);
            }
        }
        Ok(())
    }

    pub(super) fn dim(&mut self, variable: &Variable) -> Result {
        let (array, _) = self.declared_array(variable)?;
        self.variables.dimensioned.insert(array);
        self.part(&variable.position, |compiler| {
            let bounds = variable.indices.iter().map(|bound| compiler.int(bound));
            let bounds = bounds.collect::<Result<_>>()?;
            compiler.out.control(Control::Dim { array, ty: variable.name.ty, bounds });
            Ok(())
        })
    }

    /// Works out the indices, if there are any.
    pub(super) fn place(&mut self, variable: &Variable) -> Result<Place> {
        self.blaming(&variable.position, |compiler| match variable.indices.split_first() {
            None => compiler.place_of_name(&variable.name),
            Some((first, rest)) => compiler.cell(variable, first, rest),
        })
    }

    fn place_of_name(&mut self, name: &Name) -> Result<Place> {
        Ok(match self.variables.home(&plain(name))? {
            Home::Register(register) => Place::Register(register),
            Home::Boxed(array) | Home::Array(array, _) => {
                Place::Cell { array, index: self.out.int(0)?.reg, ty: name.ty }
            }
        })
    }

    /// Each index keeps its register, so that an error can say which is out of bounds.
    fn cell(&mut self, variable: &Variable, first: &Expr, rest: &[Expr]) -> Result<Place> {
        let (array, dimensions) = self.array(variable)?;
        if dimensions != variable.indices.len() {
            return Err(TestError::ParameterCount(variable.name.to_string()));
        }
        self.out.spend(cost::INDEX * dimensions as i32);
        let start = self.out.here();
        let mut flat = self.int(first)?;
        let (outermost, mut inner_indices) = (flat, Vec::new());
        for (dimension, inner) in (1..).zip(rest) {
            let (a, b) = (flat, self.int(inner)?);
            flat = self.out.temporary(Type::Int)?.reg;
            self.out.op(Op::Flatten { dimension, d: flat, array, a, b });
            inner_indices.push(b);
        }
        self.site(start, &variable.position, || {
            let indices = [outermost].into_iter().chain(inner_indices).collect();
            Subject::Cell { name: variable.name.clone(), array, indices, flat }
        });
        Ok(Place::Cell { array, index: flat, ty: variable.name.ty })
    }

    /// The place of an argument that has to be a variable.
    pub(super) fn place_of(&mut self, argument: &Expr) -> Result<Place> {
        self.place(as_variable(argument)?)
    }

    /// The variable's own register, or a temporary with the cell's value.
    pub(super) fn load(&mut self, place: Place) -> Result<Operand> {
        if let Place::Register(register) = place {
            return Ok(register);
        }
        let d = self.out.temporary(place.ty())?;
        self.load_into(d, place).map(|()| d)
    }

    /// `d` has the type of the place.
    pub(super) fn load_into(&mut self, d: Operand, place: Place) -> Result {
        match place {
            Place::Register(register) => self.copy(d, register)?,
            Place::Cell { array, index, ty: Type::Text } => {
                self.out.op(Op::Text(TextOp::Load { d: d.reg, array, index }));
            }
            Place::Cell { array, index, .. } => self.out.op(Op::Load { d: d.reg, array, index }),
        }
        Ok(())
    }

    pub(super) fn store(&mut self, place: Place, value: Operand) -> Result {
        match place {
            Place::Register(register) => self.copy(register, value)?,
            Place::Cell { array, index, ty } => {
                let a = self.convert(value, ty)?.reg;
                self.out.op(match ty {
                    Type::Text => Op::Text(TextOp::Store { array, index, a }),
                    _ => Op::Store { array, index, a },
                });
            }
        }
        Ok(())
    }

    /// Has `write` put a new value straight into the variable, or into a temporary for its cell.
    pub(super) fn write(
        &mut self,
        place: Place,
        write: impl FnOnce(&mut Self, Operand) -> Result,
    ) -> Result {
        let d = match place {
            Place::Register(register) => register,
            Place::Cell { ty, .. } => self.out.temporary(ty)?,
        };
        write(self, d)?;
        self.store(place, d)
    }

    /// Has `change` alter the variable's value where it stands.
    pub(super) fn modify(
        &mut self,
        place: Place,
        change: impl FnOnce(&mut Self, Operand) -> Result,
    ) -> Result {
        self.write(place, |compiler, d| {
            compiler.load_into(d, place)?;
            change(compiler, d)
        })
    }

    pub(super) fn assign(&mut self, place: Place, value: &Expr) -> Result {
        self.out.spend(cost::ASSIGNMENT);
        let wish = if let Place::Register(register) = place { Some(register) } else { None };
        let value = self.value_for(value, wish)?;
        self.store(place, value)
    }
}

pub(super) fn as_variable(argument: &Expr) -> Result<&Variable> {
    match argument {
        Expr::Variable(variable) => Ok(variable),
        _ => Err(TestError::Syntax("expected a variable".into())),
    }
}
