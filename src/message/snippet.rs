//! Shows a fault in a program with its file, line and source.

use amos_runtime::Diagnostic;
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::printable;

/// The AMOS editor's longest line. A listing's can be megabytes long.
const MAX_COLUMNS: usize = 255;

/// `name` is the program's file. The first line makes sense alone.
pub fn snippet(name: &str, fault: &Diagnostic) -> String {
    let file = printable(fault.file.as_deref().unwrap_or(name));
    let source = printable(&fault.text.chars().take(MAX_COLUMNS).collect::<String>());
    let source = source.trim_end();
    let indent = source.len() - source.trim_start().len();
    let title = printable(&fault.to_string());
    let code = Snippet::source(source).path(&file).line_start(fault.line);
    let code = code.annotation(AnnotationKind::Primary.span(indent..source.len()));
    Renderer::plain().render(&[Level::ERROR.primary_title(&title).element(code)])
}
