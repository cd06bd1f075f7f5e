//! The figures and exercises in a chapter's fences: their prose rendered, their programs gathered.

use lessons::course::source::{Definition, ExerciseSource, FigureSource, Files};
use lessons::course::{Flaw, Text};
use protocol::course::Exercise;

use crate::document::{is_id, parse_toml};
use crate::markdown::Markdown;

pub fn figure(toml: &str, markdown: &mut Markdown) -> Result<(String, FigureSource), Flaw> {
    let mut source: FigureSource = parse_toml(toml)?;
    let (Some(id), Some(caption), false) =
        (&source.id, &mut source.caption, source.title.is_empty())
    else {
        return Err("a figure needs an `id`, a `title` and a `caption`".into());
    };
    *caption = markdown.inline(caption)?;
    Ok((checked_id(id)?, source))
}

pub fn exercise(toml: &str, markdown: &mut Markdown, files: &Files) -> Result<Exercise, Flaw> {
    let mut source: ExerciseSource = parse_toml(toml)?;
    for text in [&mut source.prompt, &mut source.hint, &mut source.solution] {
        if text.text.trim().is_empty() {
            return Err(text.flaw("an exercise needs a prompt, a hint and a solution"));
        }
        *text = markdown.blocks(text)?;
    }
    for text in inline_texts(&mut source) {
        *text = markdown.inline(text)?;
    }
    let definition = Definition { files: files_used(&source, files), exercise: source };
    let source = &definition.exercise;
    Ok(Exercise {
        id: checked_id(&source.id)?,
        title: source.title.clone(),
        kind: source.exercise_kind(),
        is_seeded: source.is_seeded(),
        definition: postcard::to_allocvec(&definition).map_err(|error| error.to_string())?,
    })
}

fn inline_texts(source: &mut ExerciseSource) -> Vec<&mut Text> {
    let figures = [&mut source.figure, &mut source.reveal].into_iter().flatten();
    let mut texts: Vec<_> = figures.filter_map(|figure| figure.caption.as_mut()).collect();
    texts.extend(source.mistakes.iter_mut().map(|mistake| &mut mistake.reply));
    texts.extend(source.goals.iter_mut().map(|goal| &mut goal.text));
    for option in &mut source.options {
        texts.push(&mut option.text);
        texts.extend(&mut option.reply);
    }
    texts
}

fn files_used(source: &ExerciseSource, files: &Files) -> Files {
    let tables = source.tables().into_iter().flat_map(|table| table.sides().chain([table]));
    let names = tables.filter_map(|table| table.program.as_ref()).chain(&source.reference);
    names.filter_map(|name| Some((name.text.clone(), files.get(&name.text)?.clone()))).collect()
}

fn checked_id(id: &Text) -> Result<String, Flaw> {
    let advice = "an id starts with a letter, and keeps to a-z, 0-9 and -";
    if is_id(&id.text) { Ok(id.text.clone()) } else { Err(id.flaw(advice)) }
}
