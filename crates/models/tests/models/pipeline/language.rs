//! Reading listings, and what they compute.

use models::pipeline::interpreter::{Reference, execute};
use models::pipeline::{examples, parse};
use proptest::prelude::*;

fn problem(listing: &str) -> String {
    parse(listing, 8).and_then(|program| execute(&program, 0)).unwrap_err().to_string()
}

#[test]
fn a_loop_computes_what_it_says() {
    let listing = "mov r0, 1\nmov r1, 1\nagain: fmul r1, r1, r0\nadd r0, r0, 1\nble r0, 5, again\n\
        store r1, x[r0-2]\nfdiv r2, r1, 16";
    let results = execute(&parse(listing, 8).unwrap(), 0).unwrap().results();
    assert_eq!(results, [("x[4]".to_owned(), 120.0), ("r2".to_owned(), 7.5)]);
}

#[test]
fn a_bad_listing_is_named_by_its_line() {
    for (listing, start) in [
        ("mov r1, 0\n\nlaod r1, x", "Line 3: `laod` is not an instruction"),
        ("# note\nadd r1, r2", "Line 2: `add` is written as in `add r1, r2, r3`"),
        ("load r8, x", "Line 1: there is no `r8`: the core has 8 registers, r0 to r7"),
        ("load r1, x[r2*2]", "Line 1: expected an address"),
        ("store x, r1", "Line 1: expected a register such as r1, but found `x`"),
        ("fadd r1, r1, inf", "Line 1: expected a register or a number"),
        ("mov r1, 0\njump away", "Line 2: no line has the label `away:`"),
        ("a: mov r1, 0\na: mov r1, 0", "Line 2: the label `a` is already in use"),
        ("# nothing", "Line 1: there is nothing to run"),
        (&"mov r1, 0\n".repeat(301), "Line 301: a listing may hold up to 300 instructions"),
        (&" ".repeat(70_000), "Line 1: a listing may take up to 64 KiB"),
        (
            "mov r1, 0\nloop: add r1, r1, 2\nbne r1, 7, loop",
            "Line 3: this loop is still going after 1000",
        ),
    ] {
        assert!(problem(listing).starts_with(start), "{}", problem(listing));
    }
}

#[test]
fn a_listing_as_people_save_it_reads_like_a_clean_one() {
    let clean = parse("top:\nload r1, x[r2-1]\nblt r1, 0, top", 8);
    assert!(clean.is_ok());
    let saved =
        "\u{feff}top: ; start\r\n\tLOAD\u{a0}R1 ,x[ R2 − 1 ] // note: this\r\nblt r1,0,top\r\n\r\n";
    assert_eq!(parse(saved, 8), clean);
    assert_eq!(parse("top:\rload r1, x[r2-1]\rblt r1, 0, top", 8), clean);
}

#[test]
fn every_example_prints_as_a_listing_that_reads_back() {
    for listing in examples::NAMES.iter().filter_map(|(key, _)| examples::listing(key)) {
        let printed = parse(listing, 32).unwrap().to_string();
        assert_eq!(parse(&printed, 32).unwrap().to_string(), printed);
    }
}

#[test]
fn the_software_pipeline_computes_what_the_plain_loop_does() {
    let program = |key| parse(examples::listing(key).unwrap(), 32).unwrap();
    let plain = Reference::new(&program("saxpy")).unwrap();
    assert_eq!(plain.difference(&program("software-pipeline")), None);
    assert!(plain.difference(&program("reciprocal")).is_some());
}

proptest! {
    #[test]
    fn a_mistyped_listing_runs_or_names_a_line_that_exists(place in 0..150usize, typo in "[ -~é\n]{0,3}") {
        let mut listing = examples::listing("saxpy").unwrap().to_owned();
        listing.replace_range(place..place + 1, &typo);
        if let Err(problem) = parse(&listing, 32).and_then(|program| execute(&program, 0)) {
            prop_assert!((1..=listing.lines().count()).contains(&(problem.line as usize)));
        }
    }
}
