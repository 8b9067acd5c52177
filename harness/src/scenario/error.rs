//! A bad scenario, fixture or catalogue file, shown with the line at fault.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::yaml::Mistake;

/// Why a suite can't be loaded. It names the file, the line and the cause.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{0}")]
pub struct LoadError(pub(super) String);

impl LoadError {
    pub(super) fn in_file(file: &str, text: &str, mistake: &Mistake) -> Self {
        let line = text.lines().nth(mistake.line.saturating_sub(1)).unwrap_or_default();
        let start = line.char_indices().nth(mistake.column).map_or(line.len(), |(index, _)| index);
        let length = line[start..].find([' ', ':', ',', ']', '}']).unwrap_or(line.len() - start);
        let snippet = Snippet::source(line)
            .line_start(mistake.line)
            .path(file)
            .annotation(AnnotationKind::Primary.span(start..start + length));
        let report = [Level::ERROR.no_name().primary_title(&mistake.message).element(snippet)];
        Self(Renderer::plain().render(&report))
    }
}
