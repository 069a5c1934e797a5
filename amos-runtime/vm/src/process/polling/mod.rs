//! Proves that a program does nothing but wait for input, given that no more will come.
//!
//! From where the program stands, this follows every path that it can take. Input keeps its present
//! value. Whatever else changes, such as a counter, `Timer` or `Rnd`, becomes unknown, and a test
//! of it goes both ways. The proof holds if no path ends the program or does lasting work, and all
//! lead back to the start. In any doubt it fails, and the program runs on.

mod keywords;
mod operations;
mod state;

use std::collections::{HashMap, HashSet, VecDeque};

use amos_syntax::Type;
use amos_syntax::ast::Position;

use state::{Node, State};

use super::Vm;
use super::word::Word;
use crate::code::{Code, Control, Op, Place, Reg};
use crate::host::Host;

/// A loop that takes more steps to understand is left alone.
const MOST_STEPS: usize = 50_000;

/// A wait that nothing but input can end.
pub struct Wait {
    /// A statement that asks for the input.
    pub position: Position,
    pub may_print: bool,
}

/// How things stand on the host.
#[derive(Clone, Copy)]
pub struct Situation {
    /// No key is waiting, and none will come by itself.
    pub is_keyboard_quiet: bool,
    /// No dialog has an answer to give, or will have one without input.
    pub are_dialogs_at_rest: bool,
    pub is_menu_on: bool,
    /// Whether an address shows the keyboard, the mouse or a joystick.
    pub is_control: fn(u32) -> bool,
}

/// What the paths do.
#[derive(Default)]
struct Findings {
    /// The first operation that asks for input.
    poll: Option<u32>,
    prints: bool,
    prints_news: bool,
    moves_cursor: bool,
    /// Moves the pointer, or the screens, zones and dialogs under it.
    rearranges: bool,
}

struct Proof<'a, W: Word, H> {
    vm: &'a Vm<W>,
    code: &'a Code,
    host: &'a mut H,
    situation: Situation,
    /// With `On Error`, an operation that fails may be the way out.
    handles_errors: bool,
    /// Strings that a `Poke` can change.
    exposed: HashSet<Reg>,
    /// Whether a `Poke` can change some array.
    exposes_cells: bool,
    /// Whether what depends on the layout is taken to keep its value.
    trusts_layout: bool,
    findings: Findings,
}

pub(super) fn endless_wait<W: Word, H: Host>(
    vm: &Vm<W>,
    code: &Code,
    host: &mut H,
    situation: Situation,
) -> Option<Wait> {
    let may_poll = situation.is_menu_on
        || code.callees.iter().any(|&callee| keywords::reads_input::<H>(callee))
        || code.ops.iter().any(|op| matches!(op, Op::Peek { .. }));
    if !may_poll || vm.reading.is_some() {
        return None;
    }
    let exposed = code.controls.iter().filter_map(|control| match control {
        Control::Varptr(_, Place::Register(text)) if text.ty == Type::Text => Some(text.reg),
        _ => None,
    });
    let mut proof = Proof {
        vm,
        code,
        host,
        situation,
        handles_errors: code
            .controls
            .iter()
            .any(|control| matches!(control, Control::OnError(Some(_)))),
        exposed: exposed.collect(),
        exposes_cells: code.controls.iter().any(|control| {
            matches!(control, Control::Varptr(_, Place::Cell { .. }) | Control::ArrayAddress { .. })
        }),
        trusts_layout: true,
        findings: Findings::default(),
    };
    proof.explore()?;
    if proof.findings.rearranges {
        proof.trusts_layout = false;
        proof.explore()?;
    }
    let Findings { poll, prints, prints_news, moves_cursor, .. } = proof.findings;
    let poll = poll.or((vm.events.allows_menu() && situation.is_menu_on).then_some(vm.pc))?;
    let position = code.position_at(poll);
    // New text that scrolls by is a result. In one place, it is a display.
    (!prints_news || moves_cursor).then_some(Wait { position, may_print: prints })
}

impl<W: Word, H: Host> Proof<'_, W, H> {
    /// `None` if some path may leave the loop.
    fn explore(&mut self) -> Option<()> {
        let start = Node::present(self.vm)?;
        let mut states = HashMap::from([(start.clone(), State::new(self.vm.events.every().1))]);
        let mut sources = HashMap::<Node, HashSet<Node>>::new();
        let (mut queue, mut steps) = (VecDeque::from([start.clone()]), 0..MOST_STEPS);
        while let Some(node) = queue.pop_front() {
            steps.next()?;
            for (next, state) in self.successors(&node, &states[&node])? {
                sources.entry(next.clone()).or_default().insert(node.clone());
                let has_grown = match states.get_mut(&next) {
                    Some(known) => known.join(&state, self.vm),
                    None => states.insert(next.clone(), state).is_none(),
                };
                if has_grown && !queue.contains(&next) {
                    queue.push_back(next);
                }
            }
        }
        // What does not lead back is still to come, and the program must be let to do it.
        let (mut leads_back, mut queue) = (HashSet::from([&start]), vec![&start]);
        while let Some(node) = queue.pop() {
            queue.extend(
                sources.get(node).into_iter().flatten().filter(|&from| leads_back.insert(from)),
            );
        }
        (leads_back.len() == states.len()).then_some(())
    }
}
