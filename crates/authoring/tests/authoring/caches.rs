//! The worked numbers of the chapter on caches, and the before-and-after pairs.

use crate::worked_numbers::values;

fn lab(settings: &str) -> String {
    format!("lab = 'cache'\nsettings = {{ {settings} }}")
}

#[test]
fn blocking_fetches_the_textbooks_words() {
    let keys = lab("subject = 'blocking', sets = 1, ways = 32, line = 8, sliders = 'B=4 N=24'");
    let (n, b) = (24.0, 4.0);
    let expected = [2.0 * n * n * n + n * n, 2.0 * n * n * n / b + n * n];
    assert_eq!(values(&keys, ["f.misses", "f.misses[after = 1]"]), expected);
}

#[test]
fn nine_hits_in_ten_average_two_cycles() {
    let trace = "L 0,4\\n".repeat(10);
    let keys = lab(&format!("subject = 'trace', memory_latency = 10, trace = \"{trace}\""));
    assert_eq!(values(&keys, ["f.miss_rate", "f.access_time"]), [0.1, 2.0]);
}

#[test]
fn each_change_removes_its_own_kind_of_miss() {
    for (pair, workers, kind) in [
        ("interchange", 1, "capacity"),
        ("merging", 1, "capacity"),
        ("fusion", 1, "capacity"),
        ("blocking", 1, "capacity"),
        ("padding", 1, "conflict"),
        ("sharing", 4, "false_sharing"),
    ] {
        let keys = lab(&format!("subject = '{pair}', workers = {workers}"));
        let (before, after) = (format!("f.{kind}"), format!("f.{kind}[after = 1]"));
        let [before, after, all, all_after] =
            values(&keys, [&before, &after, "f.misses", "f.misses[after = 1]"]);
        assert!(before > all / 2.0 && after < before / 1.8, "{pair}: {before} to {after}");
        assert!(all_after < all / 1.8, "{pair}: {all} to {all_after}");
    }
}
