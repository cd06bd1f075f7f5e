use crate::{ENDLESS, FIB, Folder};

fn figures(folder: &Folder, flags: &str) -> [u64; 5] {
    let report = folder.spanlab(&format!("schedule fib.c --json --cost unit {flags}")).json();
    ["tasks", "work", "span", "makespan", "steals"].map(|key| report[key].as_u64().unwrap())
}

#[test]
fn one_worker_takes_the_work_and_many_the_span() {
    let folder = Folder::with("fib.c", FIB);
    assert_eq!(figures(&folder, "-P 1"), [17, 17, 8, 17, 0]);
    assert_eq!(figures(&folder, "-P 64 --policy list"), [17, 17, 8, 8, 0]);
    assert!(folder.spanlab("schedule fib.c -P 2").text().contains("simulated on 2 workers"));
}

#[test]
fn the_seed_decides_the_steals() {
    let folder = Folder::with("fib.c", FIB);
    let with_seed = |seed| figures(&folder, &format!("-D N=12 -P 8 --seed {seed}"));
    assert_eq!(with_seed(1), with_seed(1));
    assert!((2..6).any(|seed| with_seed(seed) != with_seed(1)));
}

#[test]
fn what_cannot_be_simulated_is_refused() {
    let folder = Folder::with("fib.c", FIB);
    folder.spanlab("schedule fib.c -P 257").assert_says(2, "256");
    folder.spanlab("schedule fib.c -P 2 --policy best").assert_says(2, "list");
    folder.spanlab("schedule fib.c -P 2 --policy static").assert_says(2, "does not apply");
}

#[test]
fn an_endless_loop_is_a_fault() {
    let folder = Folder::with("a.c", ENDLESS);
    folder.spanlab("schedule a.c -P 2 --time-limit 0.2").assert_says(1, "time limit");
}
