//! One line on the listing: what is wrong with it, or whether its transformation keeps its values.

use charts::number::short;
use leptos::prelude::*;
use models::pipeline::Study;

use super::Bench;
use crate::widgets::with_code;

const RESULTS_SHOWN: usize = 3;

pub fn view(bench: Bench) -> AnyView {
    let verdict = Memo::new(move |_| match (bench.problem.get(), bench.study.get()) {
        (Some(problem), _) => ("danger", problem.to_string()),
        (None, Some(study)) => verdict(&study),
        (None, None) => ("", String::new()),
    });
    view! {
        <div class=move || format!("notice pipeline-verdict {}", verdict.read().0) role="status" data-testid="verdict">
            <p>{move || with_code(&verdict.read().1)}</p>
        </div>
    }
    .into_any()
}

/// A notice's class, and its text.
fn verdict(study: &Study) -> (&'static str, String) {
    if let Some(difference) = &study.difference {
        return ("danger", format!("This order breaks a dependence: {difference}."));
    }
    if !study.notes.is_empty() {
        return ("warning", study.notes.join(" "));
    }
    let results = results(study);
    if study.is_transformed {
        return ("success", format!("Same values as the listing, by the interpreter: {results}."));
    }
    ("", format!("It computes {results}."))
}

fn results(study: &Study) -> String {
    let results = study.execution.results();
    let shown = results.iter().take(RESULTS_SHOWN).map(|(place, value)| match value.is_finite() {
        true => format!("{place} = {}", short(*value)),
        false => format!("{place} = {value}"),
    });
    let shown = shown.collect::<Vec<_>>().join(", ");
    match results.len() {
        0 => "nothing that it keeps".to_owned(),
        count if count > RESULTS_SHOWN => format!("{shown} and {} more", count - RESULTS_SHOWN),
        _ => shown,
    }
}
