//! Finds the statements that name a file.

use amos_syntax::ast::{Call, Expr, InputSource, Statement, Tree, Variable};
use amos_syntax::{Action, Kind, Line, Type};

use super::pattern::Pattern;
use super::texts::{Texts, scopes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Access {
    /// It fails without the file.
    Reads,
    /// It uses the file if there is one.
    Tries,
    Runs,
    Writes,
    /// Makes a folder the current one.
    Enters,
    /// Looks through `Fonts:`.
    SeeksFonts,
}

pub(super) struct Mention {
    /// The index of its line.
    pub(super) line: usize,
    pub(super) access: Access,
    /// What the name can be.
    pub(super) patterns: Vec<Pattern>,
}

pub(super) fn mentions(tree: &Tree) -> Vec<Mention> {
    let (texts, mut found) = (Texts::of(tree), Vec::new());
    for (scope, body) in scopes(tree) {
        for (position, statement) in &body.statements {
            for call in calls(statement) {
                let Some(access) = access(call) else {
                    continue;
                };
                let name = call.arguments.iter().find(|(ty, _)| *ty == Type::Text);
                let patterns = name.into_iter().flat_map(|(_, name)| texts.patterns(scope, name));
                found.push(Mention { line: position.line, access, patterns: patterns.collect() });
            }
        }
    }
    found
}

/// An unknown keyword may open any file that its line names.
pub(super) fn beside_unknown_keyword((index, line): (usize, Line)) -> Option<Mention> {
    let kinds = || line.kinds();
    kinds().find(|kind| matches!(kind, Kind::Foreign(_)))?;
    let text =
        |kind: &Kind| if let Kind::Text(it, _) = kind { Some(Pattern::exactly(it)) } else { None };
    Some(Mention {
        line: index,
        access: Access::Tries,
        patterns: kinds().filter_map(text).collect(),
    })
}

/// What a keyword does with its first text. Most say so by calling it `file$`.
fn access(call: &Call) -> Option<Access> {
    let (name, usage) = (call.term.keyword.name, call.form.usage);
    let says = |word| name.to_ascii_lowercase().contains(word);
    // The catalogue of extensions has the types of parameters, and not their names.
    let is_unnamed = matches!(call.form.action, Action::Unbuilt) && usage.contains("s$");
    Some(match name {
        "Get Fonts" | "Get Disc Fonts" | "Change Font" | "Ldisk Font" => Access::SeeksFonts,
        _ if !usage.contains('$') => return None,
        "Include" | "Dr File$" => return None,
        "Run" | "Prun" => Access::Runs,
        "Dir$" => Access::Enters,
        "Load Iff" | "Iff Anim" => Access::Reads,
        "Open Out" | "Pptodisk" => Access::Writes,
        "Exist" | "Append" | "Open Random" | "Lopen" | "Lsize" | "File Length" => Access::Tries,
        _ if says("save") => Access::Writes,
        _ if usage.contains("file$") => Access::Reads,
        _ if is_unnamed && ["load", "open", "read"].into_iter().any(says) => Access::Tries,
        _ => return None,
    })
}

/// The keywords that a statement calls, at any depth.
fn calls(statement: &Statement) -> Vec<&Call> {
    fn arguments(call: &Call) -> impl Iterator<Item = &Expr> {
        call.arguments.iter().map(|(_, value)| value).chain(&call.list)
    }
    let mut found = Vec::new();
    let mut pending: Vec<&Expr> = match statement {
        Statement::Instruction(call) => {
            found.push(call);
            arguments(call).collect()
        }
        Statement::Assign(to, value) => to.indices.iter().chain([value]).collect(),
        Statement::CallProcedure(_, values) | Statement::Data(values) => values.iter().collect(),
        Statement::If { condition: value, .. }
        | Statement::ElseIf(value)
        | Statement::While(value)
        | Statement::Until(value)
        | Statement::Leave(Some(value))
        | Statement::On(value, _) => vec![value],
        Statement::For(it) => vec![&it.from, &it.to, &it.step],
        Statement::Dim(arrays) => arrays.iter().flat_map(|it| &it.indices).collect(),
        Statement::DefFn(function) => vec![&function.body],
        Statement::Print { items, .. } => items.iter().map(|item| &item.value).collect(),
        Statement::Input(input) if let InputSource::Keyboard { prompt, .. } = &input.source => {
            prompt.iter().collect()
        }
        _ => Vec::new(),
    };
    while let Some(value) = pending.pop() {
        match value {
            Expr::Call(call) => {
                found.push(call);
                pending.extend(arguments(call));
            }
            Expr::Variable(Variable { indices: values, .. }) | Expr::Fn(_, values) => {
                pending.extend(values);
            }
            Expr::Bracketed(inner) | Expr::Negate(inner) | Expr::Not(inner) => pending.push(inner),
            Expr::Binary(_, left, right) => pending.extend([&**left, right]),
            _ => {}
        }
    }
    found
}
