//! What takes a program away from its next statement: errors, `Every`, menus and Ctrl-C.

use amos_syntax::Event;

use super::Vm;
use super::word::Word;
use crate::code::{Code, ERRTRAP, Jump, LabelId, Reg, Resume, ScopeId, Span, Target};
use crate::cost;
use crate::error_code::ErrorCode;
use crate::host::Host;
use crate::stop::{Result, Stop, require, within};

/// One procedure call's arrangements for errors.
#[derive(Clone, Copy, Default)]
pub(super) struct ErrorState {
    handler: Handler,
    /// The error being handled, or 0.
    number: u16,
    /// Whether this call is the `On Error Proc` that handles it.
    in_error_procedure: bool,
    /// The statement that raised it.
    statement: u32,
}

#[derive(Clone, Copy, Default)]
enum Handler {
    #[default]
    None,
    Label(LabelId),
    /// With what `Resume Label` has set, or [`NO_LABEL`].
    Procedure(ScopeId, LabelId),
}

const NO_LABEL: LabelId = LabelId::MAX;

impl ErrorState {
    pub(super) fn number(&self) -> i32 {
        self.number.into()
    }

    #[inline]
    pub(super) fn check_resumed(&self) -> std::result::Result<(), ErrorCode> {
        if self.number == 0 { Ok(()) } else { Err(ErrorCode::ERROR_PROCEDURE_MUST_RESUME) }
    }
}

/// An event fires once, and must then be allowed again.
#[derive(Default)]
struct Interrupt {
    jumps: Vec<Jump>,
    allowed: bool,
}

#[derive(Default)]
pub(super) struct Events {
    every: Interrupt,
    period: u16,
    countdown: u16,
    menu: Interrupt,
    on_break: Option<Jump>,
    break_off: bool,
}

impl Events {
    pub(super) fn vertical_blank(&mut self) {
        self.countdown = self.countdown.saturating_sub(1);
    }

    pub(super) fn allow(&mut self, event: Event, allowed: bool) {
        match event {
            Event::Every => self.every.allowed = allowed,
            Event::Menu => self.menu.allowed = allowed,
            Event::Break => self.break_off = !allowed,
        }
    }

    /// The call that `Every` makes, and whether it is allowed.
    pub(super) fn every(&self) -> (Option<Jump>, bool) {
        (self.every.jumps.first().copied(), self.every.allowed)
    }

    pub(super) fn allows_menu(&self) -> bool {
        self.menu.allowed
    }

    /// Where the program is to be sent now, if anywhere.
    pub(super) fn take(&mut self, host: &mut impl Host) -> Result<Option<Jump>> {
        if host.take_break() {
            return if self.break_off { Ok(self.on_break) } else { Err(Stop::Break) };
        }
        if self.menu.allowed
            && let Some(title) = host.take_menu_choice()
            && let Some(&jump) = self.menu.jumps.get(title.wrapping_sub(1))
        {
            self.menu.allowed = false;
            return Ok(Some(jump));
        }
        if self.every.allowed && self.countdown == 0 {
            (self.every.allowed, self.countdown) = (false, self.period);
            return Ok(self.every.jumps.first().copied());
        }
        Ok(None)
    }
}

impl<W: Word> Vm<W> {
    pub(super) fn handle(
        &mut self,
        event: Event,
        jumps: &[Jump],
        period: Option<Reg>,
        code: &Code,
    ) -> Result {
        let resolve = |&jump: &Jump| match jump.target {
            Target::Procedure(_) => Ok(jump),
            target => {
                let target = Target::Label(self.label(target, code)?);
                Ok(Jump { target, loops: Span::default(), ..jump })
            }
        };
        let jumps: Vec<_> = jumps.iter().map(resolve).collect::<Result<_>>()?;
        let period = period.map_or(0, |period| self.int(period));
        let events = &mut self.events;
        match event {
            Event::Every => {
                events.every.allowed = false;
                events.period = within(period, 1..0x7FFF)?;
                events.countdown = events.period;
                events.every = Interrupt { jumps, allowed: true };
            }
            Event::Menu => events.menu = Interrupt { jumps, allowed: false },
            Event::Break => (events.on_break, events.break_off) = (jumps.first().copied(), true),
        }
        Ok(())
    }

    pub(super) fn on_error(&mut self, jump: Option<Jump>, code: &Code) -> Result {
        require(self.context().errors.number == 0, ErrorCode::ERROR_NOT_RESUMED)?;
        self.context().errors.handler = match jump.map(|jump| jump.target) {
            None => Handler::None,
            Some(Target::Procedure(scope)) => Handler::Procedure(scope, NO_LABEL),
            Some(target) => Handler::Label(self.label(target, code)?),
        };
        Ok(())
    }

    pub(super) fn set_resume_label(&mut self, target: Target, code: &Code) -> Result {
        let Handler::Procedure(scope, _) = self.context().errors.handler else {
            return Err(ErrorCode::NO_ON_ERROR_PROC.into());
        };
        self.context().errors.handler = Handler::Procedure(scope, self.label(target, code)?);
        Ok(())
    }

    /// Hands an error that the operation at `pc` has raised to `Trap` or `On Error`. Returns
    /// whether either took it.
    pub(super) fn catch(&mut self, error: ErrorCode, code: &Code, host: &mut impl Host) -> bool {
        let is_fatal = error.0 < 19 && error != ErrorCode::OUT_OF_VARIABLE_SPACE;
        let statement = code.statement_at(self.pc);
        // The program's handler is not for the user's typing.
        let is_typed =
            self.trace.aside.as_ref().is_some_and(|it| it.call_depth == self.call_depth());
        let is_for_user = is_typed && !code.statements.is_trapped(statement);
        if is_fatal || is_for_user || self.context().errors.number != 0 {
            return false;
        }
        host.spend(cost::ERROR);
        if code.statements.is_trapped(statement) {
            self.set_int(ERRTRAP, error.0.into());
            self.go_to_statement(statement + 1, code);
            return true;
        }
        match self.context().errors.handler {
            Handler::None => return false,
            Handler::Label(label) => self.go_to_label(label, code, host),
            Handler::Procedure(scope, _) => {
                let Ok(entry) = self.call(code, scope, self.pc) else {
                    return false;
                };
                self.pc = entry;
                self.context().errors.in_error_procedure = true;
            }
        }
        self.set_int(ERRTRAP, 0);
        let errors = &mut self.context().errors;
        (errors.number, errors.statement) = (error.0, statement as u32);
        true
    }

    pub(super) fn resume(&mut self, resume: Resume, code: &Code, host: &mut impl Host) -> Result {
        let errors = self.context().errors;
        require(errors.number != 0, ErrorCode::RESUME_WITHOUT_ERROR)?;
        if errors.in_error_procedure {
            require(!matches!(resume, Resume::At(_)), ErrorCode::CANNOT_RESUME_TO_LABEL)?;
            self.context().errors.number = 0;
            self.leave(code.scope_at(self.pc))?;
        }
        match (resume, self.context().errors.handler) {
            (Resume::Again, _) => self.go_to_statement(errors.statement as usize, code),
            (Resume::Next, _) => self.go_to_statement(errors.statement as usize + 1, code),
            (Resume::At(target), _) => self.go_to_label(self.label(target, code)?, code, host),
            (Resume::Label, Handler::Procedure(_, label)) => {
                require(label != NO_LABEL, ErrorCode::RESUME_LABEL_NOT_DEFINED)?;
                self.go_to_label(label, code, host);
            }
            (Resume::Label, _) => return Err(ErrorCode::NO_ON_ERROR_PROC.into()),
        }
        self.context().errors.number = 0;
        Ok(())
    }

    /// Each scope ends with a statement that cannot fail, so one that can has a successor.
    pub(super) fn go_to_statement(&mut self, index: usize, code: &Code) {
        self.pc = code.statements.pc(index).unwrap_or(self.pc);
    }
}
