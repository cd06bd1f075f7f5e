//! What a column holds, going by its heading.

use super::numbers::Unit;

/// Where a table has several columns of a kind, the lowest rank is the likeliest.
pub type Rank = u8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Heading {
    Workers(Rank),
    Time(Rank),
    /// `Run 2`, or `time3`: one of several tries.
    Repeat,
    /// Cilkscale's `4c time`, or `4 threads`.
    TimeOn(u32),
    /// Tells one program or problem from another.
    Label,
    /// `N`: the size of the problem, unless nothing else counts the workers.
    Count,
    Parallelism,
    Other,
}

const WORKERS: &str = "worker thread core processor process proc cpu rank pe p np nt";
const COARSE_WORKERS: &str = "node task job gpu";
const TIME: &str = "time runtime walltime wallclock wall elapsed duration real makespan latency";
const AVERAGES: &str = "median mean average avg t tp";
const PARTIAL_TIME: &str = "user sys system cpu serial sequential min max best worst setup";
const REPEATS: &str = "run trial rep repeat try attempt sample test";
const LABELS: &str = "tag name program benchmark kernel algorithm version variant method \
                      implementation impl schedule policy mode size input problem grain chunk";
const DERIVED: &str = "speedup efficiency std stdev stddev sd dev deviation variance error err \
                       work span burdened stamp timestamp date start end id";

pub fn classify(heading: &str) -> Heading {
    let words = words(heading);
    let has = |list: &str| words.iter().any(|word| is_among(word, list));
    let number = words.iter().find_map(|word| word.parse::<u32>().ok());
    let counts_workers = words.iter().any(|word| {
        let stem = word.strip_prefix("num").or(word.strip_prefix('n')).unwrap_or(word);
        is_among(word, WORKERS) || is_among(stem, WORKERS)
    });
    let is_time = has(TIME) || has(AVERAGES) || unit(heading).is_some();
    let is_cilkscale = words.get(1).is_some_and(|word| word == "c");

    match number {
        _ if has(DERIVED) => Heading::Other,
        _ if words == ["parallelism"] => Heading::Parallelism,
        _ if words == ["n"] => Heading::Count,
        Some(workers @ 1..) if is_cilkscale || counts_workers => Heading::TimeOn(workers),
        Some(_) if is_time || has(REPEATS) => Heading::Repeat,
        _ if is_time && has(PARTIAL_TIME) => Heading::Time(2),
        _ if is_time => Heading::Time(if has(TIME) { 0 } else { 1 }),
        _ if counts_workers => Heading::Workers(if has("per") { 2 } else { 0 }),
        _ if has(COARSE_WORKERS) || has("ntask nnode") => Heading::Workers(1),
        _ if has(LABELS) => Heading::Label,
        _ => Heading::Other,
    }
}

/// The unit that ends a heading, as in `time (ms)` or `elapsed_seconds`.
pub fn unit(heading: &str) -> Option<Unit> {
    let word = words(heading).pop()?;
    // Outside brackets these are likelier a minimum, or the size of a matrix.
    let is_doubtful = matches!(word.as_str(), "min" | "m" | "h");
    let is_bracketed = heading.ends_with([')', ']']);
    let is_aside = word == "s" && heading.to_lowercase().ends_with("(s)") && {
        let before = words(heading).into_iter().rev().nth(1);
        before.is_some_and(|noun| noun.len() > 2 && is_among(&noun, WORKERS))
    };
    let is_rate = heading.contains('/') && !words(heading).iter().any(|it| is_among(it, TIME));
    Unit::named(&word).filter(|_| (is_bracketed || !is_doubtful) && !is_aside && !is_rate)
}

/// In lower case. A new word starts at a digit, after one, and at the hump of `numThreads`.
fn words(heading: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for letter in heading.chars() {
        if letter.is_alphanumeric() {
            let continues = last.is_alphanumeric()
                && last.is_numeric() == letter.is_numeric()
                && !(last.is_lowercase() && letter.is_uppercase());
            match words.last_mut() {
                Some(word) if continues => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
        }
        last = letter;
    }
    words
}

/// A plural counts too.
fn is_among(word: &str, list: &str) -> bool {
    let is_form_of = |known: &str| match word.strip_prefix(known) {
        Some("") => true,
        Some("s" | "es") => known.len() > 1,
        _ => false,
    };
    list.split_whitespace().any(is_form_of)
}
