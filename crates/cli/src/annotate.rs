//! Messages set beside the source that they are about.

use std::io::{self, IsTerminal};
use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use models::graph::Place;
use protocol::inspection::{Access, Race};
use protocol::{Diagnostic, Severity, SourceFile};

/// Each message that it makes ends with a line break.
pub struct Annotator(Renderer);

pub fn to_stdout() -> Annotator {
    Annotator::new(io::stdout().is_terminal())
}

pub fn to_stderr() -> Annotator {
    Annotator::new(io::stderr().is_terminal())
}

/// For standard error.
pub fn error(message: &str) -> String {
    to_stderr().render(Group::with_title(Level::ERROR.primary_title(message)))
}

/// For standard error.
pub fn note(message: &str) -> String {
    to_stderr().render(Group::with_title(Level::NOTE.primary_title(message)))
}

impl Annotator {
    pub fn diagnostic(&self, files: &[SourceFile], diagnostic: &Diagnostic) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let file = &files[diagnostic.file as usize];
        let [from, to] = [diagnostic.from, diagnostic.to].map(|it| byte_offset(&file.text, it));
        let source = snippet(file).annotation(AnnotationKind::Primary.span(from..to));
        let help = diagnostic.help.iter().map(|help| Level::HELP.message(help));
        self.render(level.primary_title(&diagnostic.message).element(source).elements(help))
    }

    pub fn fault(&self, files: &[SourceFile], message: &str, place: Option<Place>) -> String {
        let title = Level::ERROR.with_name("fault").primary_title(message);
        let marks = place.map(|place| (place, AnnotationKind::Primary, String::new()));
        self.render(title.elements(snippets(files, marks.into_iter().collect())))
    }

    pub fn race(&self, files: &[SourceFile], race: &Race) -> String {
        let Race { first, second, .. } = *race;
        let describe = |access: Access| {
            let lock = if access.holds_lock { " under a lock" } else { "" };
            format!("{}{lock}", access.kind())
        };
        let mark = |access: Access, label: String| (access.place, AnnotationKind::Primary, label);
        let (earlier, later) = (describe(first), describe(second));
        let mut marks = if first.place == second.place {
            vec![mark(first, format!("a {earlier} and a {later}, from parallel strands"))]
        } else {
            vec![
                mark(first, format!("this {earlier}")),
                mark(second, format!("is parallel with this {later}")),
            ]
        };
        let origin = race.declared.filter(|&place| place != first.place && place != second.place);
        marks.extend(origin.map(|place| (place, AnnotationKind::Context, "made here".to_owned())));

        let part = (race.size < race.variable_size).then(|| {
            let Race { offset, size, variable_size, .. } = race;
            Level::NOTE.message(format!("at offset {offset}, {size} of its {variable_size} bytes"))
        });
        let title = Level::ERROR.with_name("race").primary_title(format!("on {}", race.variable));
        self.render(title.elements(snippets(files, marks)).elements(part))
    }

    fn new(is_terminal: bool) -> Annotator {
        let has_colour = is_terminal && std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty());
        Annotator(if has_colour { Renderer::styled() } else { Renderer::plain() })
    }

    fn render(&self, group: Group) -> String {
        self.0.render(&[group]) + "\n"
    }
}

/// The text of a line, without the space around it.
pub fn line_text(files: &[SourceFile], place: Place) -> &str {
    let text = &files[place.file as usize].text;
    &text[line_range(text, place.line)]
}

type Source<'a> = Snippet<'a, Annotation<'a>>;

fn snippet(file: &SourceFile) -> Source<'_> {
    Snippet::source(&file.text).path(&file.name)
}

/// One for each file, with whole lines marked.
fn snippets(files: &[SourceFile], marks: Vec<(Place, AnnotationKind, String)>) -> Vec<Source<'_>> {
    let mut by_file: Vec<(u32, Vec<Annotation>)> = Vec::new();
    for (place, kind, label) in marks {
        let range = line_range(&files[place.file as usize].text, place.line);
        let annotation = kind.span(range).label((!label.is_empty()).then_some(label));
        match by_file.iter_mut().find(|(file, _)| *file == place.file) {
            Some((_, annotations)) => annotations.push(annotation),
            None => by_file.push((place.file, vec![annotation])),
        }
    }
    let annotate = |(file, marks): (u32, _)| snippet(&files[file as usize]).annotations(marks);
    by_file.into_iter().map(annotate).collect()
}

fn line_range(text: &str, line: u32) -> Range<usize> {
    let mut lines = text.split_inclusive('\n');
    let start: usize = lines.by_ref().take(line.saturating_sub(1) as usize).map(str::len).sum();
    let line = lines.next().unwrap_or_default();
    let start = start + line.len() - line.trim_start().len();
    start..start + line.trim().len()
}

fn byte_offset(text: &str, utf16_offset: u32) -> usize {
    let mut units = 0;
    let is_past = |letter: char| {
        units += letter.len_utf16();
        units > utf16_offset as usize
    };
    text.find(is_past).unwrap_or(text.len())
}
