//! The pipeline: its language, its cores and its transformations.

mod language;
mod random;
mod replay;
mod timing;
mod transformations;

use models::knobs::Settings;
use models::pipeline::{Study, TOPIC};

/// Takes settings as in `example=saxpy unroll=4`.
fn settings(changes: &str) -> Settings {
    let changes: Vec<_> =
        changes.split_whitespace().map(|it| it.split_once('=').unwrap()).collect();
    Settings::new(TOPIC.knobs, &changes).unwrap()
}

fn study(changes: &str) -> Study {
    Study::of(&settings(changes)).unwrap()
}

fn with_text(changes: &str, name: &str, text: &str) -> Settings {
    let mut settings = settings(changes);
    settings.set(TOPIC.knob(name).unwrap(), text).unwrap();
    settings
}

fn study_of(listing: &str, changes: &str) -> Study {
    Study::of(&with_text(&format!("example=own {changes}"), "listing", listing)).unwrap()
}

fn cycles(changes: &str) -> usize {
    study(changes).timing.cycles.len()
}
