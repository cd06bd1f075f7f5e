//! A row for each contender, with every one of its samples on a common scale.

use charts::number::short;
use formats::table::Table;
use leptos::prelude::*;
use models::statistics::ratio;

use super::{Contender, Sample, Timed};
use crate::export::csv_button;

/// The last column sets each row against the first.
pub fn sample_table(results: &[Timed]) -> AnyView {
    let Some(first) = results.first() else { return ().into_any() };
    let longest = results.iter().map(|it| it.spread().maximum).fold(f64::MIN_POSITIVE, f64::max);
    let row = |timed: &Timed| {
        let spread = timed.spread();
        let place = |time: f64| format!("{:.2}%", 100.0 * time / longest);
        let mark = |sample: &Sample| {
            let is_odd = spread.is_outlier(sample.milliseconds);
            view! { <i class:outlier=is_odd style:left=place(sample.milliseconds) title=describe(timed, sample) /> }
        };
        view! {
            <tr>
                <th scope="row">{timed.contender.label.clone()}</th>
                <td class="sample-cell">
                    <div class="sample-strip" aria-hidden="true">
                        <b style:width=place(spread.median) />
                        {timed.samples.iter().map(mark).collect_view()}
                    </div>
                </td>
                <td>{short(spread.median)}</td>
                <td class="sample-range">{timed.range()}</td>
                <td>{format!("{}×", short(ratio(first.spread(), spread).median))}</td>
            </tr>
        }
        .into_any()
    };
    view! {
        <table class="data-table timing-table" data-testid="samples">
            {headings(view! { <span class="provenance measured">"measured"</span> }.into_any())}
            <tbody>{results.iter().map(row).collect_view()}</tbody>
        </table>
        {samples_button(results)}
        <details class="timing-details">
            <summary>"Every sample, and what was printed"</summary>
            <dl>{results.iter().map(record).collect_view()}</dl>
        </details>
    }
    .into_any()
}

/// It holds the table's space, so that the page does not jump when the first round ends.
pub fn empty_table(contenders: &[Contender]) -> AnyView {
    let row = |contender: &Contender| {
        view! {
            <tr>
                <th scope="row">{contender.label.clone()}</th>
                <td class="sample-cell"><div class="sample-strip" /></td>
                <td>"–"</td>
                <td class="sample-range">"–"</td>
                <td>"–"</td>
            </tr>
        }
    };
    view! {
        <table class="data-table timing-table">
            {headings("Not yet run".into_any())}
            <tbody>{contenders.iter().map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn headings(corner: AnyView) -> AnyView {
    view! {
        <thead>
            <tr>
                <th scope="col">{corner}</th>
                <th scope="col" class="sample-cell">"Each run, from 0 ms"</th>
                <th scope="col">"Median (ms)"</th>
                <th scope="col" class="sample-range">"Range"</th>
                <th scope="col">"Speed"</th>
            </tr>
        </thead>
    }
    .into_any()
}

/// Saves every sample, in a form that the timings lab reads.
pub fn samples_button(results: &[Timed]) -> AnyView {
    let mut table = Table::new(&["Variant", "Workers", "Measured time (ms)", "Tab hidden"]);
    for timed in results {
        let Contender { label, workers, .. } = &timed.contender;
        for sample in &timed.samples {
            table.push(vec![
                label.as_str().into(),
                workers.map_or("serial".into(), Into::into),
                sample.milliseconds.into(),
                if sample.was_hidden { "yes" } else { "no" }.into(),
            ]);
        }
    }
    csv_button("the samples", table)
}

fn record(timed: &Timed) -> AnyView {
    let samples: Vec<_> = timed.samples.iter().map(|sample| describe(timed, sample)).collect();
    let outputs = [Some(&timed.output), timed.other_output.as_ref()].into_iter().flatten();
    view! {
        <dt>{timed.contender.label.clone()}" "<span class="hint">{timed.size()}</span></dt>
        <dd>
            {samples.join(", ")}
            {outputs.map(|output| view! { <pre tabindex="0">{output.clone()}</pre> }).collect_view()}
        </dd>
    }
    .into_any()
}

fn describe(timed: &Timed, sample: &Sample) -> String {
    let note = match (timed.spread().is_outlier(sample.milliseconds), sample.was_hidden) {
        (true, true) => " (outlier, tab hidden)",
        (true, false) => " (outlier)",
        (false, true) => " (tab hidden)",
        (false, false) => "",
    };
    format!("{} ms{note}", short(sample.milliseconds))
}
