//! The answer to each kind of request.

use amos_runtime::Keyword;
use amos_runtime::editing::{self, NameKind, Offer, Subject};
use lsp_types::*;

use super::workspace::Workspace;

/// Editors offer at most this for the width of a tab.
const WIDEST_INDENT: u32 = 16;

pub fn completion(
    workspace: &mut Workspace,
    asked: CompletionParams,
) -> Option<CompletionResponse> {
    let TextDocumentPositionParams { text_document, position } = asked.text_document_position;
    let view = workspace.view(&text_document.uri)?;
    let (project, place) = view.place(position)?;
    let after_space = asked.context.is_some_and(|context| context.trigger_character.is_some());
    let editing::Completion { start, offers } = project.complete(place, after_space);
    let range = view.document.range(place.line, start..place.column);
    let typed = view.document.lines.get(place.line).and_then(|line| line.get(start..place.column));
    let typed = typed.unwrap_or_default();
    let item = |(rank, (offer, text)): (usize, (Offer, String))| {
        let item = match offer {
            Offer::Keyword(keyword) => CompletionItem {
                label: keyword.name.into(),
                kind: Some(CompletionItemKind::KEYWORD),
                detail: keyword.usages().pop(),
                documentation: Some(Documentation::MarkupContent(markdown(help(keyword)))),
                ..Default::default()
            },
            Offer::Name(kind) => {
                let kind = match kind {
                    NameKind::Procedure | NameKind::Function => CompletionItemKind::FUNCTION,
                    NameKind::Label => CompletionItemKind::REFERENCE,
                    NameKind::Variable | NameKind::Array => CompletionItemKind::VARIABLE,
                };
                CompletionItem { label: text.clone(), kind: Some(kind), ..Default::default() }
            }
        };
        CompletionItem {
            sort_text: Some(format!("{rank:05}")),
            // Some editors match letter case, which AMOS does not.
            filter_text: Some([typed, text.get(typed.len()..).unwrap_or_default()].concat()),
            text_edit: Some(TextEdit::new(range, text).into()),
            ..item
        }
    };
    let items = offers.into_iter().enumerate().map(item).collect();
    // After a space only keywords go on, but with the next letter names may fit too.
    Some(CompletionList { is_incomplete: true, items }.into())
}

pub fn signature(workspace: &mut Workspace, asked: SignatureHelpParams) -> Option<SignatureHelp> {
    let TextDocumentPositionParams { text_document, position } =
        asked.text_document_position_params;
    let (project, place) = workspace.view(&text_document.uri)?.place(position)?;
    let editing::Signatures { forms, likeliest, help } = project.signatures(place)?;
    let convert = |editing::Signature { usage, parameters, reached }| {
        let units = |end: usize| usage[..end].encode_utf16().count() as u32;
        let parameter = |at: &std::ops::Range<usize>| ParameterInformation {
            label: ParameterLabel::LabelOffsets([units(at.start), units(at.end)]),
            documentation: None,
        };
        SignatureInformation {
            documentation: Some(Documentation::String(help.clone())),
            active_parameter: Some(reached.unwrap_or(parameters.len()) as u32),
            parameters: Some(parameters.iter().map(parameter).collect()),
            label: usage,
        }
    };
    let signatures: Vec<_> = forms.into_iter().map(convert).collect();
    let active_parameter = signatures[likeliest].active_parameter;
    Some(SignatureHelp { signatures, active_signature: Some(likeliest as u32), active_parameter })
}

pub fn hover(workspace: &mut Workspace, asked: HoverParams) -> Option<Hover> {
    let TextDocumentPositionParams { text_document, position } =
        asked.text_document_position_params;
    let view = workspace.view(&text_document.uri)?;
    let (project, place) = view.place(position)?;
    let (subject, columns) = project.subject(place)?;
    let text = match subject {
        Subject::Keyword(keyword) => code(&keyword.usages().join("\n")) + &help(keyword),
        Subject::Name { heading, description } => code(&heading) + &plain(&description),
    };
    let range = Some(view.document.range(place.line, columns));
    Some(Hover { contents: HoverContents::Markup(markdown(text)), range })
}

pub fn definition(
    workspace: &mut Workspace,
    asked: GotoDefinitionParams,
) -> Option<GotoDefinitionResponse> {
    let TextDocumentPositionParams { text_document, position } =
        asked.text_document_position_params;
    let view = workspace.view(&text_document.uri)?;
    let (project, place) = view.place(position)?;
    Some(view.location(&project.definition(place)?)?.into())
}

pub fn references(workspace: &mut Workspace, asked: ReferenceParams) -> Option<Vec<Location>> {
    let TextDocumentPositionParams { text_document, position } = asked.text_document_position;
    let view = workspace.view(&text_document.uri)?;
    let (project, place) = view.place(position)?;
    let left_out = project.definition(place).filter(|_| !asked.context.include_declaration);
    let spans =
        project.references(place).into_iter().filter(|span| Some(span) != left_out.as_ref());
    Some(spans.filter_map(|span| view.location(&span)).collect())
}

pub fn symbols(
    workspace: &mut Workspace,
    asked: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let view = workspace.view(&asked.text_document.uri)?;
    let (project, file) = view.project.as_ref().ok()?;
    #[expect(deprecated, reason = "the protocol's struct still has the field")]
    let symbols = project.landmarks(*file).filter_map(|(name, kind, span)| {
        let kind = if kind == NameKind::Label { SymbolKind::KEY } else { SymbolKind::FUNCTION };
        let (location, container_name) = (view.location(&span)?, None);
        Some(SymbolInformation {
            name,
            kind,
            location,
            container_name,
            tags: None,
            deprecated: None,
        })
    });
    Some(symbols.collect::<Vec<_>>().into())
}

/// Each edit stays within its line, so line ends and a byte order mark are kept.
pub fn formatting(
    workspace: &mut Workspace,
    asked: DocumentFormattingParams,
) -> Option<Vec<TextEdit>> {
    let view = workspace.view(&asked.text_document.uri)?;
    let (project, file) = view.project.as_ref().ok()?;
    let FormattingOptions { insert_spaces, tab_size, .. } = asked.options;
    let indent =
        if insert_spaces { " ".repeat(tab_size.min(WIDEST_INDENT) as usize) } else { "\t".into() };
    let program =
        Some(&project.files()[*file].program).filter(|program| !program.is_tokenised())?;
    let lines = editing::formatted(program, &indent).into_iter().zip(&view.document.lines);
    let changed = lines.enumerate().filter(|(_, (new, old))| new != *old);
    let edit = |(line, (new, _))| TextEdit::new(view.document.range(line, 0..usize::MAX), new);
    Some(changed.map(edit).collect())
}

fn help(keyword: Keyword) -> String {
    let support = if keyword.is_supported() {
        ""
    } else {
        " Not supported: it stops a program that reaches it."
    };
    format!("{}{support}\n\n*{}*", keyword.help(), keyword.chapter())
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

/// No line of a listing begins with a backtick, so none can close the block.
fn code(text: &str) -> String {
    format!("```amos\n{text}\n```\n")
}

/// A program's own words, which must not become links or markup.
fn plain(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\n' => escaped.push_str("  "),
            _ if "\\`*_[]<>#&~|+=-".contains(character) => escaped.push('\\'),
            _ => {}
        }
        escaped.push(character);
    }
    escaped
}
