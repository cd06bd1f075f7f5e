//! A row for the processor and one for each bank.

use std::sync::Arc;

use leptos::prelude::*;
use models::banks::{Access, Run, longest_wait};

use crate::figures::Stepper;
use crate::figures::cycle_grid::{CycleGrid, Grid, Row, Span};

pub fn view(run: Memo<Run>, stepper: Stepper, has_player: bool) -> AnyView {
    let grid = Memo::new(move |_| Arc::new(grid(&run.read())));
    view! {
        <div class="banks-grid" class:crowded=move || { run.read().memory.banks > 16 }>
            <CycleGrid grid stepper has_player label="Timeline of the banks. A row for each bank, and a column for each cycle." />
        </div>
        <ul class="figure-legend cycle-legend">
            <li><i class="tone-light"></i>"a read, with its word"</li>
            <li><i class="tone-light late"></i>"a read that had to wait"</li>
            <li><i class="tone-data"></i>"stalled by a busy bank"</li>
        </ul>
    }
    .into_any()
}

fn grid(run: &Run) -> Grid {
    let processor = run.groups().flat_map(offer).collect();
    let mut rows = vec![Row { label: "Processor".to_owned(), class: "", spans: processor }];
    let bank = |bank| Row { label: format!("Bank {bank}"), class: "bank", spans: Vec::new() };
    rows.extend((0..run.memory.banks).map(bank));
    for access in run.accesses.iter().filter(|access| !access.is_broadcast) {
        let Access { word, bank, start, .. } = *access;
        let class = if access.wait() > 0 { "tone-light late" } else { "tone-light" };
        let read = Span::new(start..start + run.memory.busy, class, &word.to_string());
        let tip = format!(
            "Word {word}: offered in cycle {}, begun in cycle {}",
            access.offered + 1,
            start + 1
        );
        rows[1 + bank as usize].spans.push(read.tip(tip));
    }
    Grid { cycles: run.cycles(), rows }
}

/// The processor's part in one group: the stall, if there is one, and the cycle in which it goes on.
fn offer(group: &[Access]) -> Vec<Span> {
    let (offered, wait) = (group[0].offered, longest_wait(group));
    let last = group.iter().find(|access| access.wait() == wait).unwrap_or(&group[0]);
    let text = if wait > 1 { "wait" } else { "" };
    let stall = Span::new(offered..last.start, "tone-data", text);
    let stall = stall.tip(format!("Word {} waits for bank {}", last.word, last.bank));
    let issue = Span::new(last.start..last.start + 1, "tone-plain", "");
    (wait > 0).then_some(stall).into_iter().chain([issue]).collect()
}
