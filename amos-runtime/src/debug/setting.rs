//! Sets and removes breakpoints and watches.

use super::points::{self, Duty, Expression, Point};
use super::{Debugger, Place, Refusal};

impl Debugger {
    /// `None` stands for `Follow Off`.
    pub(super) fn follow(&mut self, expressions: Option<Vec<String>>) {
        self.points.retain(|point| expressions.is_some() || !matches!(point.duty, Duty::Follow(_)));
        for text in expressions.into_iter().flatten() {
            match Expression::bind(&text, &mut self.timeline.machine, 0) {
                Ok(expression) => _ = self.points.add(Duty::Follow(expression)),
                Err(refusal) => self.timeline.warnings.push(refusal.to_string()),
            }
        }
    }

    /// Stops before `12`, `Tools.asc:12`, a procedure or a label, if `condition` holds there.
    pub fn add_breakpoint(
        &mut self,
        place: &str,
        condition: Option<&str>,
    ) -> Result<Point, Refusal> {
        let found = self.find(place)?;
        let machine = &mut self.timeline.machine;
        let (whole, code) = (&machine.runtime.loaded.whole, machine.process().code());
        let start =
            found.statement(whole, code).and_then(|index| code.statements.pc(index as usize));
        if let Some((condition, scope)) = condition.zip(start.map(|pc| code.scope_id_at(pc))) {
            points::checked_names(condition, machine)?;
            machine.prepare(condition, scope)?;
        }
        Ok(self.points.add(Duty::Break(found, condition.map(String::from))))
    }

    /// The line that a breakpoint at `place` would be on.
    pub fn find(&self, place: &str) -> Result<Place, Refusal> {
        let (whole, code) = (&self.runtime().loaded.whole, self.timeline.machine.process().code());
        Place::find(place, whole, code).ok_or_else(|| Refusal::NoSuchPlace(place.into()))
    }

    /// Stops after any statement that changes the value of `expression`.
    pub fn add_change_point(&mut self, expression: &str) -> Result<Point, Refusal> {
        let expression = Expression::bind(expression, &mut self.timeline.machine, self.selected)?;
        Ok(self.points.add(Duty::Change(expression)))
    }

    /// Adds to the [`watches`](Self::watches).
    pub fn add_watch(&mut self, expression: &str) -> Result<Point, Refusal> {
        let expression = Expression::bind(expression, &mut self.timeline.machine, self.selected)?;
        Ok(self.points.add(Duty::Watch(expression)))
    }

    /// Removes the point with this number, or all.
    pub fn delete(&mut self, number: Option<usize>) -> Result<(), Refusal> {
        let has_any =
            self.points.retain(|point| number.is_some_and(|number| point.number != number));
        number.filter(|_| !has_any).map_or(Ok(()), |number| Err(Refusal::NoSuchPoint(number)))
    }
}
