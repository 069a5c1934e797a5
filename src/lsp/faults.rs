//! A document's faults, as the protocol's diagnostics.

use amos_runtime::editing::Span;
use amos_runtime::{Problem, Program};
use lsp_types::{Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Range};

use super::workspace::View;

/// Those of an included file also show at its `Include`.
pub fn of(view: &View) -> Vec<Diagnostic> {
    let (project, own) = match &view.project {
        Ok((project, own)) => (project, *own),
        Err(why) => return vec![error(Range::default(), why.to_string())],
    };
    let files = project.files();
    let convert = |fault: amos_runtime::Diagnostic| {
        let mut names = files.iter().map(|file| file.included_as.as_ref().map(|(name, _)| name));
        let file = names.position(|name| name == fault.file.as_ref())?;
        let span = Span { file, line: fault.line - 1, columns: fault.columns.clone() };
        let hint = fault.context.hint.iter().map(|hint| format!("; {hint}"));
        let message = fault.problem.to_string() + &String::from_iter(hint);
        let mut diagnostic = match &files[file].included_as {
            _ if file == own => error(view.document.range(span.line, span.columns), message),
            Some((name, line)) if own == 0 => {
                let summary = format!("{name}, line {}: {message}", fault.line);
                let related = |location| vec![DiagnosticRelatedInformation { location, message }];
                let related_information = view.location(&span).map(related);
                let whole_line = view.document.range(*line, 0..usize::MAX);
                Diagnostic { related_information, ..error(whole_line, summary) }
            }
            _ => return None,
        };
        // A real Amiga runs it, and here it stops only a program that reaches it.
        if let Problem::Unsupported(_) = fault.problem {
            diagnostic.severity = Some(DiagnosticSeverity::WARNING);
        }
        Some(diagnostic)
    };
    project.faults(Program::check).into_iter().filter_map(convert).collect()
}

fn error(range: Range, message: String) -> Diagnostic {
    let (severity, source) = (Some(DiagnosticSeverity::ERROR), Some("copperfall".into()));
    Diagnostic { range, severity, source, message, ..Diagnostic::default() }
}
