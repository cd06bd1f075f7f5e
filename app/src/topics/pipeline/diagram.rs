//! The stage diagram: a row for each executed instruction, and a column for each cycle.

use std::sync::Arc;

use leptos::prelude::*;
use models::pipeline::timing::{Cycle, Family, Hazard, Passage, Stage};
use models::pipeline::{Core, Study};

use super::Bench;
use super::pacing::staggered;
use crate::figures::cycle_grid::{CycleGrid, Grid, Row, Span};

pub fn view(Bench { panel, study, stepper, .. }: Bench) -> AnyView {
    let study = staggered(study);
    let grid = Memo::new(move |_| Arc::new(study.get().map(|it| grid(&it)).unwrap_or_default()));
    view! {
        <CycleGrid grid stepper has_player=panel.shows("player") follows_rows=true label="Stage diagram. A row for each instruction, and a column for each cycle." />
        <ul class="figure-legend cycle-legend">
            <li>"F fetch · D decode · X execute · M memory · W write back"</li>
            <li><i class="tone-data"></i>"data"</li>
            <li><i class="tone-structural"></i>"structural"</li>
            <li><i class="tone-control"></i>"control"</li>
            <li><i class="tone-queued"></i>"queued"</li>
        </ul>
    }
    .into_any()
}

fn grid(study: &Study) -> Grid {
    // Two threads drift apart, and their rows must still follow the clock.
    let mut passages: Vec<&Passage> = study.timing.passages.iter().collect();
    passages.sort_by_key(|passage| passage.fetch);
    let passages = passages.into_iter().map(|passage| row(study, passage));
    let rows = [issue_row(study)].into_iter().chain(passages).collect();
    Grid { cycles: study.timing.cycles.len() as u32, rows }
}

/// How many instructions issue in each cycle, or why none does.
fn issue_row(study: &Study) -> Row {
    let timing = &study.timing;
    let is_static = study.machine.core == Core::Static;
    let (mut spans, mut now) = (Vec::new(), 0);
    for alike in timing.cycles.chunk_by(|a, b| a.stall.is_some() && a == b) {
        let cycles = now..now + alike.len() as u32;
        now = cycles.end;
        spans.extend(match alike[0] {
            Cycle { stall: Some((passage, hazard)), .. } => {
                let tip = timing.explain(&study.program, &timing.passages[passage], hazard);
                Some(
                    Span::new(cycles, tone(hazard), if is_static { "nop" } else { "stall" })
                        .tip(tip),
                )
            }
            Cycle { issued: 0, .. } => None,
            Cycle { issued, .. } => Some(Span::new(cycles, "", &issued.to_string())),
        });
    }
    Row { label: if is_static { "In the bundle" } else { "Issued" }.to_owned(), class: "", spans }
}

fn row(study: &Study, passage: &Passage) -> Row {
    let span = |(cycles, stage)| match stage {
        Stage::Fetch => Span::new(cycles, "tone-plain", "F"),
        Stage::Decode => Span::new(cycles, "tone-plain", "D"),
        Stage::Execute => Span::new(cycles, "tone-work", "X"),
        Stage::Memory => Span::new(cycles, "tone-light", "M"),
        Stage::WriteBack => Span::new(cycles, "tone-light", "W"),
        Stage::Queued => Span::new(cycles, "tone-queued", ""),
        Stage::Waiting(hazard) => Span::new(cycles, tone(hazard), hazard.short_name())
            .tip(study.timing.explain(&study.program, passage, hazard)),
    };
    let instruction = &study.program.lines[passage.index].instruction;
    let (label, class) = match (study.machine.threads(), passage.thread) {
        (1, _) => (instruction.to_string(), "instruction"),
        (_, 0) => (format!("0 {instruction}"), "instruction thread worker-0"),
        _ => (format!("1 {instruction}"), "instruction thread worker-1"),
    };
    Row { label, class, spans: passage.stages().into_iter().map(span).collect() }
}

pub fn tone(hazard: Hazard) -> &'static str {
    match hazard.family() {
        Family::Data => "tone-data",
        Family::Structural => "tone-structural",
        Family::Control => "tone-control",
    }
}
