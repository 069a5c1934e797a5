//! A keyword as data: its spelling, its help, and each way to write it.

use std::any::Any;
use std::fmt;

use crate::builtin::{Intrinsic, Syntax};

/// One AMOS keyword, with all its forms.
#[derive(Debug)]
pub struct Keyword {
    /// The spelling that the AMOS editor shows.
    pub name: &'static str,
    pub help: &'static str,
    /// There is at least one.
    pub forms: &'static [Form],
}

/// One way to write a keyword.
pub struct Form {
    /// Its number in a tokenised file, within AMOS or its extension. Forms may share one.
    pub token: u16,
    /// Both its help and its grammar: see [`Usage`](crate::Usage).
    pub usage: &'static str,
    pub action: Action,
}

/// A keyword's function. Only the host that made it knows its type.
pub type Routine = &'static (dyn Any + Sync);

/// What a form does when the program reaches it.
#[derive(Clone, Copy)]
pub enum Action {
    Call(Routine),
    Syntax(Syntax),
    Intrinsic(Intrinsic),
    /// It is listed and checked, and stops the program.
    Unbuilt,
}

impl PartialEq for Keyword {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Keyword {
    /// What the keyword does, in a line.
    pub fn help(&self) -> &'static str {
        self.help.trim()
    }

    /// Each way to write it. A function ends in the type of its result.
    pub fn usages(&self) -> Vec<String> {
        let mut usages: Vec<_> = self.forms.iter().map(|form| self.usage(form)).collect();
        usages.dedup();
        usages
    }

    /// Itself, after the token of each of its forms.
    pub fn by_token(&'static self) -> impl Iterator<Item = (u16, &'static Self)> {
        self.forms.iter().map(move |form| (form.token, self))
    }

    /// Whether a program can use it. If not, it stops a program that reaches it.
    pub fn is_supported(&self) -> bool {
        self.forms.iter().any(Form::is_built)
    }

    #[inline]
    pub(crate) fn syntax(&self) -> Option<Syntax> {
        match self.forms.first()?.action {
            Action::Syntax(syntax) => Some(syntax),
            _ => None,
        }
    }

    pub(crate) fn is_function(&self) -> bool {
        self.forms.iter().any(Form::is_function)
    }

    fn usage(&self, form: &Form) -> String {
        let is_operator = matches!(form.action, Action::Syntax(Syntax::Operator(_)));
        let joined = form.usage.starts_with(['(', '=', '[']) || self.name.ends_with(" #");
        match (is_operator, joined) {
            (true, _) => format!("a {} b", self.name),
            (_, true) => format!("{}{}", self.name, form.usage),
            _ => format!("{} {}", self.name, form.usage).trim_end().into(),
        }
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${:04X} {:?}", self.token, self.usage)
    }
}

impl Form {
    /// The names of its single parameters, and then that of its list.
    pub fn parameter_names(&self) -> Vec<&'static str> {
        let usage = self.usage.split("->").next().unwrap_or_default();
        let names = |part: &'static str| {
            part.split([' ', ',', '(', ')', '=']).filter(|it| it.starts_with(char::is_lowercase))
        };
        let Some((before, after)) = usage.split_once("...") else {
            return names(usage).collect();
        };
        let mut all: Vec<_> = names(before).collect();
        let repeated = all.pop();
        let listed =
            if before.ends_with("To ") { all.pop().and(Some("a point")) } else { repeated };
        all.extend(names(after).chain(listed));
        all
    }

    pub(crate) fn is_function(&self) -> bool {
        self.usage.contains("->")
    }

    fn is_built(&self) -> bool {
        !matches!(self.action, Action::Unbuilt | Action::Syntax(Syntax::Variadic))
    }
}
