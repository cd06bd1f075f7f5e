//! A course of one chapter, in a folder of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use authoring::{Driver, Library, Mistake, new_driver};
use protocol::course::{Assessment, Attempt, Block, Chapter, CheckRequest, PoseRequest, Problem};
use protocol::{Reply, Request};

const FRONT_MATTER: &str = "+++\ntitle = 'T'\npart = 'P'\nsummary = 'S'\nminutes = 10\n+++\n";
/// The keys that every exercise needs, on four lines.
pub const EXERCISE: &str = "```exercise\nid = 'e'\ntitle = 'T'\nhint = 'H'\n";

/// Renders and verifies a chapter whose body starts on line 7. Paths are from the lessons' root.
pub fn build(body: &str, files: &[(&str, &str)]) -> Result<Chapter, Vec<Mistake>> {
    let (root, chapter) = (new_folder(), format!("{FRONT_MATTER}{body}"));
    let glossary = "span = 'The longest path, $D$.'\n'critical path' = 'It.'";
    let own = [("chapters/01-draft/chapter.md", &chapter[..]), ("glossary/terms.toml", glossary)];
    for (name, text) in own.iter().chain(files) {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
    let mut driver = new_driver();
    let rendered = Library::open(&root).and_then(|library| library.render("draft", &mut driver));
    fs::remove_dir_all(&root).unwrap();
    rendered.and_then(|it| it.verify(24, None, &mut driver).map(|()| it.chapter))
}

pub fn new_folder() -> PathBuf {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let name = format!("draft-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// The markup of the chapter's prose.
#[track_caller]
pub fn prose(body: &str) -> String {
    let blocks = build(body, &[]).unwrap().blocks.into_iter();
    blocks
        .filter_map(|block| if let Block::Prose(html) = block { Some(html.0) } else { None })
        .collect()
}

/// One exercise, asked for and answered as the page would.
pub struct Sitting {
    driver: Driver,
    asked: PoseRequest,
}

impl Sitting {
    #[track_caller]
    pub fn new(keys: &str, files: &[(&str, &str)]) -> Sitting {
        let body = format!("{EXERCISE}prompt = 'Q'\nsolution = 'A'\n{keys}\n```\n");
        let definition =
            build(&body, files).unwrap().exercises().next().unwrap().definition.clone();
        Sitting { driver: new_driver(), asked: PoseRequest { definition, seed: 0 } }
    }

    pub fn pose(&mut self, seed: u64) -> Problem {
        self.asked.seed = seed;
        match self.driver.answer(Request::Pose(self.asked.clone()), &mut ()) {
            Reply::Pose(problem) => *problem,
            other => panic!("unexpected reply: {other:?}"),
        }
    }

    pub fn check(&mut self, attempt: Attempt) -> Assessment {
        let request = CheckRequest { asked: self.asked.clone(), attempt };
        match self.driver.answer(Request::Check(request), &mut ()) {
            Reply::Check(assessment) => assessment,
            other => panic!("unexpected reply: {other:?}"),
        }
    }
}
