mod choice;
mod runtime;
mod text;
mod trial;

use models::knobs::Settings;
use models::mapping::{MECHANISMS, Scenario, TOPIC};

fn scenario(changes: &[(&str, &str)]) -> Scenario {
    Scenario::new(&Settings::new(TOPIC.knobs, changes).unwrap()).unwrap()
}

/// With every mechanism off but those named.
fn scenario_with_only(mechanisms: &[&str], changes: &[(&str, &str)]) -> Scenario {
    let flags = MECHANISMS.map(|name| (name, if mechanisms.contains(&name) { "1" } else { "0" }));
    scenario(&[&flags, changes].concat())
}

fn assert_near(value: f64, expected: f64) {
    assert!((value - expected).abs() <= 1e-9 * expected.abs(), "{value} is not {expected}");
}
