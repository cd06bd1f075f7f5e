//! The figures behind the chart's points, and what to bear in mind about them.

use charts::gallery::Placed;
use charts::number::{percent, short};
use formats::table::Table;
use leptos::prelude::*;
use models::machine::Arithmetic;

use super::entries::Entry;
use super::study::Study;
use crate::export::csv_button;

pub fn table(entries: &[Entry], arithmetic: Arithmetic) -> AnyView {
    let row = |entry: &Entry| {
        let Placed { label, intensity, limit, measured, .. } = &entry.placed;
        let most = limit.attainable(*intensity);
        let speed = measured.map(|speed| speed.median);
        let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".into());
        let about = if entry.simulated_share.is_some() { "≈ " } else { "" };
        view! {
            <tr>
                <th scope="row">{label.clone()}</th>
                <td>{entry.size.clone()}</td>
                <td>{entry.cores}</td>
                <td>{about}{short(*intensity)}</td>
                <td>{short(most)}</td>
                <td>{or_dash(speed.map(short))}</td>
                <td>{or_dash(speed.filter(|_| most > 0.0).map(|speed| percent(speed / most)))}</td>
            </tr>
        }
        .into_any()
    };
    let (unit, rate) = (arithmetic.unit(), arithmetic.rate_unit());
    let origin = entries.first().map_or("", |entry| entry.placed.provenance.name());
    let heading = |(name, origin): (String, &'static str)| {
        view! { <th scope="col">{name}<small>{origin}</small></th> }
    };
    let headings = [
        ("Size".to_owned(), ""),
        ("Cores".to_owned(), ""),
        (format!("{unit}/byte"), origin),
        (format!("Limit ({rate})"), "model"),
        (format!("Speed ({rate})"), "measured"),
        ("Of its limit".to_owned(), ""),
    ];
    let csv = csv_button("the points", as_csv(entries, &headings[..5]));
    view! {
        <div class="roofline-table" tabindex="0" role="group" aria-label="The points" data-testid="roofline-points">
            <table class="data-table">
                <thead><tr><td>{csv}</td>{headings.map(heading)}</tr></thead>
                <tbody>{entries.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn as_csv(entries: &[Entry], headings: &[(String, &str)]) -> Table {
    let heading = |(name, origin): &(String, &str)| format!("{name} {origin}").trim().to_owned();
    let mut names = vec!["Point".to_owned()];
    names.extend(headings.iter().map(heading));
    names.push("Share of the run simulated".to_owned());
    let mut table = Table::new(&names);
    for Entry { placed, size, cores, simulated_share, .. } in entries {
        table.push(vec![
            placed.label.as_str().into(),
            size.as_str().into(),
            (*cores).into(),
            placed.intensity.into(),
            placed.limit.attainable(placed.intensity).into(),
            placed.measured.map(|speed| speed.median).into(),
            simulated_share.unwrap_or(1.0).into(),
        ]);
    }
    table
}

/// For runs too long to go through the cache model whole.
pub fn estimate_notice(study: Study, entries: &[Entry]) -> Option<AnyView> {
    let least = entries.iter().filter_map(|entry| entry.simulated_share).reduce(f64::min)?;
    let simulate_all = move |_| {
        study.drawn.simulate_all();
        study.timed.simulate_all();
    };
    let notice = view! {
        <div class="roofline-offer">
            <p class="hint">
                "≈ marks a run too long to simulate quickly. Its operations are exact, and its bytes are estimated from its start: as little as "
                {percent(least)}" of it."
            </p>
            <button type="button" class="button small" on:click=simulate_all>"Simulate all of it"</button>
        </div>
    };
    Some(notice.into_any())
}

/// Why a real run can be above its roof, if one is.
pub fn above_the_roof(entries: &[Entry], arithmetic: Arithmetic) -> Option<&'static str> {
    let is_above = |Entry { placed, .. }: &Entry| {
        let most = placed.limit.attainable(placed.intensity);
        placed.measured.is_some_and(|speed| speed.median > 1.05 * most)
    };
    entries.iter().any(is_above).then_some(match arithmetic {
        Arithmetic::Integer => {
            "A run is above its roof. Operations are counted before optimisation, which removes \
             many of them, and real caches may keep more than the model’s."
        }
        _ => {
            "A run is above its roof, so fewer bytes moved than were counted. The model’s caches \
             start empty and serve one worker. Real ones may be warm, and each core brings its own."
        }
    })
}
