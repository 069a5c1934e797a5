//! What each name in a program stands for, read from the tokens so that a faulty line counts too.

use std::collections::HashSet;

use amos_syntax::{Kind, Line, Name, Token, Type};

use super::{Place, Span, columns};

/// One name may be several of these at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "they are AMOS's words")]
pub enum NameKind {
    Procedure,
    Label,
    Variable,
    Array,
    /// Made with `Def Fn`.
    Function,
}

/// The main program is 0, and procedures count from 1.
type Scope = usize;

/// One place where a name is written.
pub(super) struct Mention {
    pub(super) name: Name,
    pub(super) kind: NameKind,
    pub(super) span: Span,
    pub(super) declares: bool,
    /// Where it is written.
    scope: Scope,
    /// Whose it is: a procedure's own, or the main program's.
    owner: Scope,
}

#[derive(Default)]
pub(super) struct Outline {
    mentions: Vec<Mention>,
    /// The scope of each line of each file.
    scopes: Vec<Vec<Scope>>,
    /// The name of each procedure.
    procedures: Vec<Option<Name>>,
    /// What `Global` and `Shared` name, after the scope that they stand in.
    shared: HashSet<(Scope, NameKind, Name)>,
}

pub(super) fn takes_labels(kind: &Kind) -> bool {
    ["Goto", "Gosub", "Restore", "Resume", "Resume Label"].iter().any(|name| kind.is(name))
}

pub(super) fn takes_procedures(kind: &Kind) -> bool {
    kind.is("Proc") || kind.is("On Break Proc")
}

impl Outline {
    /// Takes each line after the index of its file and its own, in the order in which they are compiled.
    pub(super) fn of<'a>(lines: impl Iterator<Item = (usize, usize, Line<'a>)>) -> Self {
        let (mut outline, mut scope) = (Self::default(), 0);
        for (file, line, tokens) in lines {
            let tokens = tokens.to_vec();
            if let Some(at) = tokens.iter().position(|token| token.kind.is("Procedure")) {
                outline.procedures.push(tokens.get(at + 1).and_then(|it| it.kind.name()).cloned());
                scope = outline.procedures.len();
            }
            outline.scopes.resize(outline.scopes.len().max(file + 1), Vec::new());
            outline.scopes[file].push(scope);
            let mut after_branch = false;
            for statement in tokens.split_inclusive(|token| token.kind.leads_to_statement()) {
                outline.read(statement, after_branch, scope, |columns| Span {
                    file,
                    line,
                    columns,
                });
                after_branch =
                    statement.last().is_some_and(|it| it.kind.is("Then") || it.kind.is("Else"));
            }
            if tokens.iter().any(|token| token.kind.is("End Proc")) {
                scope = 0;
            }
        }
        for index in 0..outline.mentions.len() {
            let Mention { name, kind, scope, .. } = &outline.mentions[index];
            outline.mentions[index].owner = outline.owner(name, *kind, *scope);
        }
        outline
    }

    fn read(
        &mut self,
        statement: &[Token],
        after_branch: bool,
        scope: Scope,
        span: impl Fn(std::ops::Range<usize>) -> Span,
    ) {
        let opens = |name| statement[0].kind.is(name);
        let (mut depth, mut list) = (0, None);
        for (at, token) in statement.iter().enumerate() {
            let before = at.checked_sub(1).map(|at| statement[at].kind);
            let after = statement.get(at + 1).map(|token| token.kind);
            let (follows, precedes) = (
                |name| before.is_some_and(|it| it.is(name)),
                |name| after.is_some_and(|it| it.is(name)),
            );
            depth += i32::from(token.kind.is("(")) - i32::from(token.kind.is(")"));
            let stands_alone = after.is_none_or(|it| it.leads_to_statement() || it.is(","));
            let listed = list.filter(|_| {
                depth == 0
                    && stands_alone
                    && (follows(",")
                        || before.is_some_and(|it| takes_labels(it) || takes_procedures(it)))
            });
            let (name, kind, declares) = match token.kind {
                Kind::Label(name) => (name.clone(), NameKind::Label, true),
                Kind::Int(number, _) if listed == Some(NameKind::Label) => {
                    (Name::new(&number.to_string(), Type::Int), NameKind::Label, false)
                }
                Kind::Name(name) => {
                    let is_number = name.word.starts_with(|c: char| c.is_ascii_digit());
                    let (kind, declares) = match listed.filter(|_| name.ty == Type::Int) {
                        Some(kind) => (kind, false),
                        _ if at == 0 && after_branch && is_number => (NameKind::Label, false),
                        _ if follows("Procedure") => (NameKind::Procedure, true),
                        _ if follows("Fn") || follows("Def Fn") => {
                            (NameKind::Function, follows("Def Fn"))
                        }
                        _ if precedes("(") => (NameKind::Array, opens("Dim") && depth == 0),
                        _ if precedes("[") || at == 0 && stands_alone => {
                            (NameKind::Procedure, false)
                        }
                        _ => (NameKind::Variable, opens("Procedure")),
                    };
                    (name.clone(), kind, declares)
                }
                other => {
                    list = [
                        (takes_labels(other), NameKind::Label),
                        (takes_procedures(other), NameKind::Procedure),
                    ]
                    .into_iter()
                    .find_map(|(takes, kind)| takes.then_some(kind))
                    .or(list);
                    continue;
                }
            };
            if opens("Global") || opens("Shared") {
                self.shared.insert((scope, kind, name.clone()));
            }
            let span = span(columns(token));
            self.mentions.push(Mention { name, kind, span, declares, scope, owner: scope });
        }
    }

    fn is_shared(&self, name: &Name, kind: NameKind, scope: Scope) -> bool {
        self.shared.contains(&(scope, kind, name.clone()))
    }

    fn owner(&self, name: &Name, kind: NameKind, scope: Scope) -> Scope {
        let is_shared = self.is_shared(name, kind, 0) || self.is_shared(name, kind, scope);
        if kind == NameKind::Procedure || is_shared { 0 } else { scope }
    }

    /// The name that the cursor is in, or just after.
    pub(super) fn at(&self, Place { file, line, column }: Place) -> Option<&Mention> {
        self.mentions.iter().find(|Mention { span, .. }| {
            (span.file, span.line) == (file, line)
                && (span.columns.start..=span.columns.end).contains(&column)
        })
    }

    /// All the mentions of the same thing.
    pub(super) fn namesakes<'a>(&'a self, of: &'a Mention) -> impl Iterator<Item = &'a Mention> {
        self.mentions
            .iter()
            .filter(|it| (it.kind, it.owner, &it.name) == (of.kind, of.owner, &of.name))
    }

    /// A variable is defined where its owner first writes it.
    pub(super) fn definition<'a>(&'a self, of: &'a Mention) -> Option<&'a Mention> {
        let candidates =
            self.namesakes(of).filter(|it| it.declares || it.kind == NameKind::Variable);
        candidates.min_by_key(|it| it.kind == NameKind::Variable && it.scope != it.owner)
    }

    pub(super) fn declarations(&self) -> impl Iterator<Item = &Mention> {
        self.mentions.iter().filter(|mention| mention.declares)
    }

    /// One mention of each thing that can be named at a place, apart from what is being typed there.
    pub(super) fn visible(&self, place: Place) -> impl Iterator<Item = &Mention> {
        let scope =
            self.scopes.get(place.file).and_then(|lines| lines.get(place.line).or(lines.last()));
        let (scope, mut seen) = (scope.copied().unwrap_or(0), HashSet::new());
        let typed = self.at(place).map(|mention| &mention.span);
        self.mentions.iter().filter(move |it| {
            let is_defined = it.declares || matches!(it.kind, NameKind::Variable | NameKind::Array);
            is_defined
                && Some(&it.span) != typed
                && it.owner == self.owner(&it.name, it.kind, scope)
                && seen.insert((it.kind, &it.name))
        })
    }

    /// Such as "A string variable of procedure TITLE."
    pub(super) fn nature(&self, Mention { name, kind, owner, .. }: &Mention) -> String {
        let ty = match name.ty {
            Type::Text => "A string",
            Type::Float => "A float",
            _ => "An integer",
        };
        let what = match kind {
            NameKind::Procedure => return "No procedure has this name.".into(),
            NameKind::Label => "A label".into(),
            NameKind::Variable => format!("{ty} variable"),
            NameKind::Array => format!("{ty} array"),
            NameKind::Function => format!("{ty} function"),
        };
        match owner.checked_sub(1).map(|index| &self.procedures[index]) {
            Some(Some(procedure)) => format!("{what} of procedure {procedure}."),
            Some(None) => format!("{what} of this procedure."),
            None if self.is_shared(name, *kind, 0) => format!("{what}, which is global."),
            None => format!("{what} of the main program."),
        }
    }
}
