//! Before against after: simulated, and really timed.

use charts::number::{grouped, short};
use leptos::prelude::*;
use lessons::cache_lab::AFTER;
use models::Provenance::Measured;
use protocol::cache::{CacheSetup, Source};
use protocol::{Program, Size, Slider};

use super::Study;
use super::misses::{Row, table};
use super::study::{Report, report_on};
use crate::experiment::sweep_status;
use crate::timing::{Contender, TimingPanel};
use crate::widgets::heading;

/// It is empty unless the program is a pair.
pub fn comparison(study: Study) -> AnyView {
    let is_after = Memo::new(move |_| study.panel.settings.read().flag("after"));
    let other = report_on(move || {
        study.query.current().filter(|_| study.is_pair.get())?;
        let source = Source::Program(version(study.program.get()?, !is_after.get()));
        Some(CacheSetup { source, ..study.setup.get() })
    });
    // Both are for the same settings, so the old two stay until both new ones have come.
    let both = Memo::new(move |before: Option<&Option<[Report; 2]>>| {
        let fresh = study.query.current().zip(other.current()).map(|(shown, other)| {
            if is_after.get() { [other, shown] } else { [shown, other] }.map(Report)
        });
        fresh.or_else(|| before.cloned().flatten()).filter(|_| study.is_pair.get())
    });
    let content = move || {
        let [before, after] = both.get()?;
        let row =
            |name: &str, report: &Report| Row::new(name.into(), report.summary.levels[0].counts);
        let rows = vec![row("Before", &before), row("After", &after)];
        let times =
            [&before, &after].map(|it| short(it.summary.average_access_time(&it.hierarchy)));
        Some(view! {
            {table("Before and after", "In L1", "before-and-after", rows, before.kinds_of_miss(0))}
            <p class="reading">{format!("The average access takes {} cycles before, and {} after.", times[0], times[1])}</p>
            {sweep_status(other, "")}
        })
    };
    content.into_any()
}

/// It is empty for a trace.
pub fn timing(study: Study) -> AnyView {
    let contenders = Signal::derive(move || {
        let Some(program) = study.program.get() else { return Vec::new() };
        let program = Program { size: Size::Large, ..program };
        let workers = study.setup.read().workers();
        let cores = window().navigator().hardware_concurrency() as u32;
        let contender = |label: &str, program| match workers {
            1 => Contender::serial(label, program),
            _ => Contender::on(label, program, workers.min(cores.max(1))),
        };
        if study.is_pair.get() {
            let [before, after] = [false, true].map(|is_after| version(program.clone(), is_after));
            vec![contender("Before", before), contender("After", after)]
        } else if workers > 1 {
            vec![Contender::serial("Serial", program.clone()), contender("In parallel", program)]
        } else {
            vec![contender("Serial", program)]
        }
    });
    let content = move || {
        view! {
            {heading("On this device", Measured.into(), ().into_any())}
            <p class="hint">{move || study.report.get().map(|report| timed_sizes(&report.sliders))}</p>
            <TimingPanel contenders stopwatch=study.stopwatch />
        }
    };
    (move || (!study.is_trace.get()).then(content)).into_any()
}

/// Timing ignores the position of a slider that has a large value, so the reader is told that value.
fn timed_sizes(sliders: &[Slider]) -> String {
    let large = |slider: &Slider| {
        let value = slider.large?;
        let sign = if value < 0 { "-" } else { "" };
        Some(format!("{} = {sign}{}", slider.name, grouped(value.unsigned_abs())))
    };
    let sizes: Vec<_> = sliders.iter().filter_map(large).collect();
    if sizes.is_empty() {
        return "This times the program at its own size. Real caches are far larger than the toy one, \
                and may hold all of its data."
            .to_owned();
    }
    format!(
        "Real caches are far larger than the toy one, so the timed runs use {}.",
        sizes.join(", ")
    )
}

fn version(mut program: Program, is_after: bool) -> Program {
    program.sliders.insert(AFTER.to_owned(), is_after.into());
    program
}
