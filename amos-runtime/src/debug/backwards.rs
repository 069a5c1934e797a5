//! Finds the statement to go back to.

use super::machine::{Aim, Event};
use super::{Debugger, Hit, Outcome, Refusal};

/// How far a program goes back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backwards {
    /// So many statements. Once the program is over, typed lines count too.
    Steps(u64),
    /// To the last statement that was in no deeper call.
    Over,
    /// To the last breakpoint, or the last statement that changed what one follows.
    Continue,
}

impl Debugger {
    /// Runs the program again from its start, unseen and unheard, as far as an earlier statement.
    pub fn go_back(&mut self, how_far: Backwards) -> Result<Outcome, Refusal> {
        let nesting = self.depth().0 - std::mem::take(&mut self.selected);
        let (step, hits) = match how_far {
            Backwards::Steps(mut count) => {
                let undone = if self.is_over() { self.timeline.undo_typing(count)? } else { 0 };
                count -= undone;
                if undone > 0 && (count == 0 || self.timeline.machine.now.steps == 0) {
                    return Ok(Outcome::Done);
                }
                (self.present_step()?.checked_sub(count).filter(|&step| step > 0), Vec::new())
            }
            Backwards::Over => self.last_stop(Some(nesting))?,
            Backwards::Continue => self.last_stop(None)?,
        };
        self.timeline.seek(step.unwrap_or(1))?;
        Ok(match step {
            None => Outcome::AtStart,
            Some(_) if hits.is_empty() => Outcome::Arrived,
            Some(_) => Outcome::Hit(hits),
        })
    }

    /// That of the statement which it stands at. The end counts as one.
    fn present_step(&self) -> Result<u64, Refusal> {
        match self.timeline.machine.now.steps {
            0 => Err(Refusal::NoPast),
            steps => Ok(steps + u64::from(self.is_over())),
        }
    }

    /// The last step before the present at which a point would stop it, or at which it was inside no
    /// more than `nesting` calls. A change counts at the statement that makes it.
    fn last_stop(&mut self, nesting: Option<usize>) -> Result<(Option<u64>, Vec<Hit>), Refusal> {
        let (present, reached) = (self.present_step()?, self.timeline.machine.now.steps);
        let (points, mut last) = (&mut self.points, (None, Vec::new()));
        self.timeline.unseen(|timeline| {
            timeline.rewind()?;
            points.settle(&mut timeline.machine);
            while timeline.machine.now.steps < reached && timeline.is_past() {
                let next = points.follow_changes().then_some(timeline.machine.now.steps + 1);
                let aim = Aim { step: next.or(Some(reached)), nesting, places: points.places() };
                let Event::Statement = timeline.advance(aim) else {
                    continue;
                };
                let machine = &mut timeline.machine;
                let (changes, breaks): (Vec<_>, Vec<_>) = points
                    .hits(machine)
                    .into_iter()
                    .partition(|hit| matches!(hit, Hit::Change { .. }));
                let is_shallow = nesting.is_some_and(|most| machine.process().nesting() <= most);
                if !changes.is_empty() {
                    last = (Some(machine.now.steps - 1), changes);
                }
                if machine.now.steps < present && (is_shallow || !breaks.is_empty()) {
                    last = (Some(machine.now.steps), breaks);
                }
            }
            Ok(last)
        })
    }
}
