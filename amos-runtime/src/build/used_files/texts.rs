//! Works out which texts an expression can give, from all that the program ever assigns.

use std::collections::{BTreeSet, HashMap, HashSet};

use amos_syntax::ast::{Call, Expr, Scope, Statement, Tree, Variable};
use amos_syntax::{Name, Operator, Type};

use super::pattern::{Pattern, Piece};

/// Past any of these, an expression counts as unknown.
const MOST_PATTERNS: usize = 2000;
const MOST_STEPS: usize = 20_000;
const DEEPEST: usize = 64;
const LONGEST: usize = 255;
const MAIN: usize = 0;

type Patterns = BTreeSet<Pattern>;

/// Where a text can be kept. A scope is the main program, or a procedure counted from 1.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder<'a> {
    Variable { scope: usize, name: &'a Name },
    Data { scope: usize },
    Param,
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Value { scope: usize, value: &'a Expr },
    Other(Holder<'a>),
    Outside,
}

pub(super) struct Texts<'a> {
    shared: HashSet<(usize, &'a Name)>,
    sources: HashMap<Holder<'a>, Vec<Source<'a>>>,
}

pub(super) fn scopes(tree: &Tree) -> impl Iterator<Item = (usize, &Scope)> {
    [&tree.main].into_iter().chain(tree.procedures.iter().map(|it| &it.body)).enumerate()
}

impl<'a> Texts<'a> {
    pub(super) fn of(tree: &'a Tree) -> Self {
        let statements = || {
            scopes(tree).flat_map(|(scope, it)| it.statements.iter().map(move |it| (scope, &it.1)))
        };
        let mut texts = Self { shared: HashSet::new(), sources: HashMap::new() };
        for (scope, statement) in statements() {
            if let Statement::Share(names) = statement {
                texts.shared.extend(names.iter().map(|it| (scope, &it.name)));
            }
        }
        let procedures: HashMap<_, _> = tree
            .procedures
            .iter()
            .zip(1..)
            .map(|(it, scope)| (&it.heading.name, (scope, &it.heading)))
            .collect();
        for (scope, statement) in statements() {
            let value = |value| Source::Value { scope, value };
            match statement {
                Statement::Assign(to, from) => texts.assign(scope, &to.name, value(from)),
                Statement::Read(variables) => {
                    texts.assign_all(scope, variables, Source::Other(Holder::Data { scope }));
                }
                Statement::Input(input) => {
                    texts.assign_all(scope, &input.variables, Source::Outside)
                }
                Statement::Field(_, fields) => {
                    texts.assign_all(scope, fields.iter().map(|(_, it)| it), Source::Outside);
                }
                Statement::Data(values) => {
                    let texts_only = values.iter().filter(|it| is_text(it));
                    texts_only.for_each(|it| texts.add(Holder::Data { scope }, value(it)));
                }
                Statement::Leave(Some(result)) if is_text(result) => {
                    texts.add(Holder::Param, value(result));
                }
                Statement::CallProcedure(name, values)
                    if let Some(&(inner, procedure)) = procedures.get(name) =>
                {
                    for (parameter, it) in procedure.parameters.iter().zip(values) {
                        texts.assign(inner, parameter, value(it));
                    }
                }
                _ => {}
            }
        }
        texts
    }

    fn variable(&self, scope: usize, name: &'a Name) -> Holder<'a> {
        let is_global = [MAIN, scope].iter().any(|&it| self.shared.contains(&(it, name)));
        Holder::Variable { scope: if is_global { MAIN } else { scope }, name }
    }

    fn add(&mut self, holder: Holder<'a>, source: Source<'a>) {
        self.sources.entry(holder).or_default().push(source);
    }

    fn assign(&mut self, scope: usize, name: &'a Name, source: Source<'a>) {
        if name.ty == Type::Text {
            self.add(self.variable(scope, name), source);
        }
    }

    fn assign_all(
        &mut self,
        scope: usize,
        variables: impl IntoIterator<Item = &'a Variable>,
        source: Source<'a>,
    ) {
        variables.into_iter().for_each(|it| self.assign(scope, &it.name, source));
    }

    pub(super) fn patterns(&self, scope: usize, value: &'a Expr) -> Patterns {
        Search { texts: self, following: Vec::new(), steps: 0 }.value(scope, value, 0)
    }
}

fn is_text(value: &Expr) -> bool {
    match value {
        Expr::Text(_) => true,
        Expr::Variable(Variable { name, .. }) | Expr::Fn(name, _) => name.ty == Type::Text,
        Expr::Bracketed(inner) | Expr::Binary(Operator::Add | Operator::Subtract, inner, _) => {
            is_text(inner)
        }
        Expr::Call(call) => call.result == Some(Type::Text),
        _ => false,
    }
}

struct Search<'a, 'b> {
    texts: &'b Texts<'a>,
    /// The assignments on the way here. Each counts once, so that `F$=F$+".iff"` ends.
    following: Vec<(Holder<'a>, usize)>,
    steps: usize,
}

fn just(pieces: &[Piece]) -> Patterns {
    [Pattern(pieces.into())].into()
}

fn unknown() -> Patterns {
    just(&[Piece::Unknown])
}

impl<'a> Search<'a, '_> {
    fn value(&mut self, scope: usize, value: &'a Expr, depth: usize) -> Patterns {
        self.steps += 1;
        if self.steps > MOST_STEPS || depth > DEEPEST {
            return unknown();
        }
        let depth = depth + 1;
        match value {
            Expr::Text(text) => [Pattern::exactly(&text[..text.len().min(LONGEST)])].into(),
            Expr::Bracketed(inner) => self.value(scope, inner, depth),
            Expr::Variable(it) => self.held(self.texts.variable(scope, &it.name), depth),
            Expr::Call(call) => self.call(scope, call, depth),
            Expr::Binary(operator, left, right) => {
                let (left, right) =
                    (self.value(scope, left, depth), self.value(scope, right, depth));
                self.steps += left.len() * right.len();
                if left.len() * right.len() > MOST_PATTERNS {
                    return unknown();
                }
                let pairs = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
                pairs.map(|(a, b)| combine(*operator, a, b)).collect()
            }
            _ => unknown(),
        }
    }

    fn held(&mut self, holder: Holder<'a>, depth: usize) -> Patterns {
        let Some(sources) = self.texts.sources.get(&holder) else {
            return just(&[]);
        };
        let mut found = Patterns::new();
        for (index, &source) in sources.iter().enumerate() {
            if self.steps > MOST_STEPS {
                found.extend(unknown());
                break;
            }
            if !self.following.contains(&(holder, index)) {
                self.following.push((holder, index));
                found.extend(match source {
                    Source::Value { scope, value } => self.value(scope, value, depth),
                    Source::Other(other) => self.held(other, depth),
                    Source::Outside => unknown(),
                });
                self.following.pop();
            }
        }
        found
    }

    fn call(&mut self, scope: usize, call: &'a Call, depth: usize) -> Patterns {
        let arguments: Vec<_> = call.arguments.iter().map(|(_, value)| value).collect();
        match (call.term.keyword.name, &arguments[..]) {
            ("Dir$", []) => just(&[]),
            ("Param$", []) => self.held(Holder::Param, depth),
            ("Upper$" | "Lower$", [text]) => self.value(scope, text, depth),
            ("Str$", [Expr::Int(n @ 0..)]) => [Pattern::exactly(format!(" {n}").as_bytes())].into(),
            ("Str$", _) => just(&[Piece::Byte(b' '), Piece::Digits]),
            ("Chr$", [Expr::Int(code)]) => just(&[Piece::Byte(*code as u8)]),
            ("Chr$", _) => just(&[Piece::Character]),
            (name @ ("Left$" | "Right$" | "Mid$"), [text, numbers @ ..]) => {
                let texts = self.value(scope, text, depth);
                texts.iter().map(|text| slice(name, text, numbers)).collect()
            }
            _ => unknown(),
        }
    }
}

fn combine(operator: Operator, left: &Pattern, right: &Pattern) -> Pattern {
    match (operator, &right.0[..]) {
        (Operator::Add, _) if left.0.len() + right.0.len() <= LONGEST => left.then(right),
        (Operator::Subtract, [Piece::Byte(_), ..]) if right.literal().is_some() => {
            let mut kept = Vec::new();
            for &piece in &left.0 {
                kept.push(piece);
                kept.truncate(kept.strip_suffix(&right.0[..]).map_or(kept.len(), <[_]>::len));
            }
            Pattern(kept)
        }
        _ => Pattern(vec![Piece::Unknown]),
    }
}

fn slice(name: &str, text: &Pattern, numbers: &[&Expr]) -> Pattern {
    let count = |n: &i32| usize::try_from(*n).unwrap_or(0).min(text.0.len());
    let from = |n: &i32| &text.0[count(&n.saturating_sub(1))..];
    let is_certain = text.literal().is_some();
    Pattern(match (name, numbers) {
        _ if text.is_numeral() => vec![Piece::Digits],
        ("Left$", [Expr::Int(n)]) if is_certain => text.0[..count(n)].into(),
        ("Right$", [Expr::Int(n)]) if is_certain => text.0[text.0.len() - count(n)..].into(),
        ("Mid$", [Expr::Int(at)]) if is_certain => from(at).into(),
        ("Mid$", [Expr::Int(at), Expr::Int(n)]) if is_certain => {
            from(at).iter().take(count(n)).copied().collect()
        }
        ("Mid$", [_, Expr::Int(1)]) if is_certain => vec![Piece::Character],
        _ => vec![Piece::Unknown],
    })
}
