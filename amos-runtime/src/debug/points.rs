//! Breakpoints and watches.

use amos_syntax::Kind;
use amos_vm::Value;
use amos_vm::code::ScopeId;

use super::machine::Machine;
use super::places::Place;
use super::terms::{Hit, Refusal};
use super::typing;
use crate::diagnostic::Diagnostic;

/// A breakpoint or a watch.
#[derive(Clone, Debug)]
pub struct Point {
    /// No other has had it.
    pub number: usize,
    /// What it does.
    pub duty: Duty,
    /// Of a [`Duty::Change`], the value that it last had.
    last: Option<Value>,
}

/// What a point does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Duty {
    /// Stops before the first statement of a line, if the condition holds there.
    Break(Place, Option<String>),
    /// Stops when the value changes.
    Change(Expression),
    /// Shows the value at each stop.
    Watch(Expression),
    /// The same, until `Follow Off`.
    Follow(Expression),
}

/// An expression that changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    /// As the user wrote it.
    pub text: String,
    /// Whose variables it has. `None` for the main program.
    pub procedure: Option<String>,
}

#[derive(Clone, Default)]
pub(super) struct Points {
    all: Vec<Point>,
    /// Of the breakpoints.
    places: Vec<Place>,
    count: usize,
}

impl Points {
    pub(super) fn all(&self) -> &[Point] {
        &self.all
    }

    pub(super) fn places(&self) -> &[Place] {
        &self.places
    }

    /// Whether every statement has to be looked at.
    pub(super) fn follow_changes(&self) -> bool {
        self.all.iter().any(|point| matches!(point.duty, Duty::Change(_)))
    }

    /// One that is there already keeps its number.
    pub(super) fn add(&mut self, duty: Duty) -> Point {
        if let Some(same) = self.all.iter().find(|point| point.duty == duty) {
            return same.clone();
        }
        self.count += 1;
        let point = Point { number: self.count, duty, last: None };
        self.all.push(point.clone());
        self.retain(|_| true);
        point
    }

    /// Returns whether any has gone.
    pub(super) fn retain(&mut self, stays: impl Fn(&Point) -> bool) -> bool {
        let before = self.all.len();
        self.all.retain(stays);
        let places = self.all.iter().filter_map(|point| match &point.duty {
            Duty::Break(place, _) => Some(place.clone()),
            _ => None,
        });
        self.places = places.collect();
        self.all.len() < before
    }

    /// Takes the values as they are now, for changes to be measured from.
    pub(super) fn settle(&mut self, machine: &mut Machine) {
        for Point { duty, last, .. } in &mut self.all {
            if let Duty::Change(expression) = duty {
                *last = expression.current_value(machine);
            }
        }
    }

    /// For a machine that stands before a statement. A change counts before a breakpoint.
    pub(super) fn hits(&mut self, machine: &mut Machine) -> Vec<Hit> {
        let mut hits = Vec::new();
        for Point { number, duty, last } in &mut self.all {
            match duty {
                Duty::Break(place, condition) if machine.is_at(place) => {
                    let scope = machine.scope_of(0);
                    // A condition that fails is worth a look too.
                    let is_false =
                        |it: &String| machine.evaluate(it, scope).is_ok_and(|it| it.to_int() == 0);
                    if !condition.as_ref().is_some_and(is_false) {
                        hits.push(Hit::Break(*number));
                    }
                }
                Duty::Change(expression) if let Some(to) = expression.current_value(machine) => {
                    if let Some(from) = last.replace(to.clone()).filter(|from| differ(from, &to)) {
                        let expression = expression.text.clone();
                        hits.insert(0, Hit::Change { number: *number, expression, from, to });
                    }
                }
                _ => {}
            }
        }
        hits
    }
}

fn differ(a: &Value, b: &Value) -> bool {
    a != b && !matches!((a, b), (Value::Float(a), Value::Float(b)) if a.is_nan() && b.is_nan())
}

impl Expression {
    /// It belongs to the scope of `frame` if it names a variable of that, else to the main program,
    /// and else to the first procedure that has its variables.
    pub(super) fn bind(text: &str, machine: &mut Machine, frame: usize) -> Result<Self, Refusal> {
        let names = checked_names(text, machine)?;
        let scopes = &machine.process().code().scopes;
        let is_local = |&scope: &ScopeId| {
            scopes[scope as usize]
                .symbols
                .iter()
                .any(|symbol| names.contains(&Kind::Name(symbol.name.clone())))
        };
        let own = Some(machine.scope_of(frame)).filter(is_local);
        let others = (1..scopes.len() as ScopeId).filter(is_local);
        let candidates = Vec::from_iter(own.into_iter().chain([0]).chain(others));
        let scope = candidates.iter().find(|&&scope| machine.prepare(text, scope).is_ok());
        let scope = *scope.unwrap_or(&candidates[0]);
        machine.prepare(text, scope)?;
        let procedure = machine.process().code().scopes[scope as usize].name.as_ref();
        Ok(Self { text: text.into(), procedure: procedure.map(|name| name.word.to_string()) })
    }

    fn scope(&self, machine: &Machine) -> Option<ScopeId> {
        let procedures = &machine.process().code().procedures;
        self.procedure.as_deref().map_or(Some(0), |name| procedures.get(name).copied())
    }

    /// `None` unless its procedure is the one that is running.
    fn current_value(&self, machine: &mut Machine) -> Option<Value> {
        let scope = self.scope(machine).filter(|&it| it == 0 || it == machine.scope_of(0))?;
        machine.evaluate(&self.text, scope).ok()
    }

    /// `None` unless a call of its procedure is under way.
    pub(super) fn value(&self, machine: &mut Machine) -> Option<Result<Value, Diagnostic>> {
        let scope = self.scope(machine)?;
        let is_active = scope == 0
            || scope == machine.scope_of(0)
            || machine.process().callers().iter().any(|caller| caller.scope == scope);
        is_active.then(|| machine.evaluate(&self.text, scope))
    }
}

/// The names in an expression, unless it may change something.
pub(super) fn checked_names(text: &str, machine: &Machine) -> Result<Vec<Kind>, Refusal> {
    // In front, so that a number or a name with a colon is not taken for a label.
    let typed = machine.runtime.loaded.whole.read_typed(&format!("({text}"))?;
    let kinds = || typed.lines().flat_map(|line| line.kinds());
    match typing::meddler(kinds()) {
        Some(keyword) => Err(Refusal::Meddles(keyword)),
        None => Ok(kinds().filter(|kind| matches!(kind, Kind::Name(_))).cloned().collect()),
    }
}
