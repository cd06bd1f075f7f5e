//! Races in plain words. Names are in backticks.

use models::graph::Place;
use protocol::inspection::{Access, Race};

use super::Tools;

impl Tools {
    /// The fault, or else the first race, without backticks.
    pub fn first_finding(self) -> Option<String> {
        let report = self.race_report()?;
        let race = || report.races.first().map(|race| self.describe_race(race));
        Some(report.ending.fault_sentence().or_else(race)?.replace('`', ""))
    }

    /// One sentence that stands alone.
    pub fn describe_race(self, race: &Race) -> String {
        describe(race, |place| self.name_of(place))
    }
}

pub fn verb(access: Access) -> &'static str {
    if access.is_write { "writes" } else { "reads" }
}

/// What changes if the second access comes first.
pub fn consequence(race: &Race, name: impl Fn(Place) -> String) -> String {
    let variable = &race.variable;
    let same_line = race.first.place == race.second.place;
    let [first, second] = match same_line {
        true => ["A", "B"].map(String::from),
        false => [race.first.place, race.second.place].map(name),
    };
    match (race.first.is_write, race.second.is_write) {
        (true, false) if same_line => format!(
            "Here B reads {variable} before A has written it. If both had read it before either \
             wrote, one update would be lost."
        ),
        (true, false) => format!(
            "Here {second} reads {variable} before {first} has written it, and gets an older value."
        ),
        (false, _) => format!(
            "Here {second} changes {variable} before {first} has read it, so {first} gets the new value."
        ),
        (true, true) => format!(
            "Here {second} writes {variable} before {first} does, so its value is overwritten."
        ),
    }
}

/// Which part of the variable, and what is wrong with any locks.
pub fn details(race: &Race) -> Vec<String> {
    let part = (race.size < race.variable_size).then(|| match race.size {
        1 => format!("At byte {} of {}.", race.offset, race.variable_size),
        size => {
            let last = race.offset.saturating_add(size - 1);
            format!("At bytes {} to {last} of {}.", race.offset, race.variable_size)
        }
    });
    let locks = match (race.first.holds_lock, race.second.holds_lock) {
        (false, false) => None,
        (true, true) => Some("Both hold a lock, but not the same one."),
        _ => Some("Only one of the two holds a lock."),
    };
    part.into_iter().chain(locks.map(String::from)).collect()
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn describe(race: &Race, name: impl Fn(Place) -> String) -> String {
    let Race { first, second, variable, .. } = race;
    if first.place == second.place {
        let place = name(first.place);
        return format!(
            "Race on {variable}: parallel strands use it on {place}, and at least one writes."
        );
    }
    format!(
        "Race on {variable}: {} {} it while {} {} it.",
        name(first.place),
        verb(*first),
        name(second.place),
        verb(*second),
    )
}
