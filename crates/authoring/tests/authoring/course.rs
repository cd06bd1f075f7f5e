//! Every chapter in `lessons/`, found by itself.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use authoring::{Library, Mistake, Rendered, new_driver, publish};
use protocol::course::{CONTENTS_FILE, Chapter, Contents, GLOSSARY_FILE, Glossary, chapter_file};

use crate::drafts::new_folder;

const SEEDS: u64 = 100;

fn render_all() -> (Library, Vec<Rendered>) {
    let library =
        expect(Library::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../lessons")));
    let mut driver = new_driver();
    let chapters =
        library.chapter_ids().map(|id| expect(library.render(id, &mut driver))).collect();
    (library, chapters)
}

#[track_caller]
fn expect<T>(result: Result<T, Vec<Mistake>>) -> T {
    result.unwrap_or_else(|mistakes| {
        panic!("{}", mistakes.iter().map(|it| format!("\n{it}")).collect::<String>())
    })
}

#[test]
fn every_figure_draws_and_every_exercise_tells_right_from_wrong() {
    let (_, chapters) = render_all();
    assert!(!chapters.is_empty());
    std::thread::scope(|threads| {
        for rendered in &chapters {
            threads.spawn(|| {
                expect(rendered.verify(SEEDS, None, &mut new_driver()));
                expect(rendered.verify_complete());
            });
        }
    });
}

#[test]
fn the_course_has_every_kind_of_exercise() {
    let (_, chapters) = render_all();
    let exercises = chapters.iter().flat_map(|rendered| rendered.chapter.exercises());
    assert_eq!(exercises.map(|exercise| exercise.kind).collect::<HashSet<_>>().len(), 7);
}

#[test]
fn the_page_can_read_what_is_published() {
    let ((library, chapters), assets) = (render_all(), new_folder());
    publish(&library, &chapters, &assets).unwrap();
    let read = |name: &str| fs::read(assets.join(name)).unwrap();
    let contents: Contents = postcard::from_bytes(&read(CONTENTS_FILE)).unwrap();
    let glossary: Glossary = postcard::from_bytes(&read(GLOSSARY_FILE)).unwrap();
    assert_eq!(contents.chapters().count(), chapters.len());
    for summary in contents.chapters() {
        let chapter: Chapter = postcard::from_bytes(&read(&chapter_file(&summary.id))).unwrap();
        assert_eq!(&chapter.summary, summary);
        assert!(chapter.terms.iter().all(|it| it.chapter.is_some() && glossary.terms.contains(it)));
    }
    fs::remove_dir_all(assets).unwrap();
}
