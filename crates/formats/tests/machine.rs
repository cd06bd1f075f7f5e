//! The machine profile's file, and the form that the browser stores.

use formats::machine::{read, write};
use models::machine::{PRESETS, Shelf};

/// As the first version exported a measurement. It must go on opening, so do not edit it.
const VERSION_1: &str = include_str!("machine-version-1.json");

#[test]
fn the_first_version_still_opens() {
    let profile = read(VERSION_1).unwrap();
    assert!(
        profile.is_measured && profile.f32.fma.is_some() && profile.steal_nanoseconds.is_some()
    );
    assert_eq!((profile.cores, profile.caches[0].bytes), (2, 48 << 10));
    assert_eq!(profile.curves.unwrap().one_core.len(), 32);
}

#[test]
fn the_first_versions_stored_shelf_still_opens() {
    let file: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    let stored = format!(r#"{{"chosen":"measured","measured":{},"custom":null}}"#, file["profile"]);
    let shelf: Shelf = serde_json::from_str(&stored).unwrap();
    assert_eq!(shelf.current().1, read(VERSION_1).unwrap());
}

#[test]
fn a_profile_comes_back_as_it_went_even_through_windows() {
    for profile in PRESETS.map(|preset| (preset.profile)()) {
        let resaved = format!("\u{feff}{}", write(&profile).replace('\n', "\r\n"));
        assert_eq!(read(&resaved), Ok(profile));
    }
}

#[test]
fn a_refusal_names_the_cause() {
    let refusal = |from: &str, to: &str| read(&VERSION_1.replacen(from, to, 1)).unwrap_err();
    assert_eq!(read("cores,time\n1,2\n").unwrap_err(), "it is not a Spanlab machine profile");
    assert!(refusal("\"version\": 1", "\"version\": 7").contains("newer Spanlab (format 7"));
    assert!(refusal("\"cores\": 2", "\"cores\": \"two\"").contains("at line 7"));
    assert!(refusal("\"memory\"", "\"ram\"").contains("missing field `memory`"));
    assert_eq!(refusal("\"cores\": 2", "\"cores\": 0"), "there must be from 1 to 256 cores, not 0");
    assert!(read(&VERSION_1[..900]).unwrap_err().starts_with("it is damaged"));
    assert!(read(&" ".repeat(2 << 20)).unwrap_err().contains("over 1 MiB"));
}
