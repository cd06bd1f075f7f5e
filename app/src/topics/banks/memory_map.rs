//! Memory with a column for each bank, so that a conflict shows as a vertical line.

use leptos::prelude::*;
use models::banks::{Access, Run, Walk};

/// The rows of memory that are shown at once. Rows that the loop never reads are left out.
const ROWS: usize = 10;

pub fn view(run: Memo<Run>, walk: Memo<Walk>, elapsed: Memo<u32>) -> AnyView {
    let banks = Memo::new(move |_| run.read().memory.banks);
    let rows = Memo::new(move |_| rows_near(&run.read(), elapsed.get()));
    let heads = move || (0..banks.get()).map(|bank| view! { <b>{bank}</b> }).collect_view();
    let words = move || {
        let (run, walk, banks) = (run.read(), walk.get(), banks.get());
        let cycles = run.cycles();
        let word = |word: u32| {
            let access = run.accesses.iter().find(|access| access.word == word).copied();
            let (busy, unread) =
                (run.memory.busy, if walk.is_padding(word) { "padding" } else { "" });
            let class =
                move || access.map_or(unread, |access| tone(access, busy, elapsed.get(), cycles));
            view! { <span class=class>{word}</span> }
        };
        rows.get()
            .into_iter()
            .flat_map(|row| row * banks..(row + 1) * banks)
            .map(word)
            .collect_view()
    };
    let label = move || {
        format!(
            "Memory by bank. The loop reaches {} of {} banks.",
            run.read().banks_reached(),
            banks.get()
        )
    };
    view! {
        <div class="banks-memory">
            <span class="eyebrow">"Words by bank"</span>
            <div class="banks-words" class:crowded=move || { banks.get() > 12 } style=move || format!("--columns:{}", banks.get()) role="img" aria-label=label>
                {heads}
                {words}
            </div>
            <ul class="figure-legend">
                <li><i class="tone-wanted"></i>"to read"</li>
                <li><i class="tone-data"></i>"waiting"</li>
                <li><i class="tone-work"></i>"reading"</li>
                <li><i class="tone-light"></i>"done"</li>
                <li><i class="tone-none padding"></i>"padding"</li>
            </ul>
        </div>
    }
    .into_any()
}

/// The page of rows that holds the latest access. At the end, the first page.
fn rows_near(run: &Run, elapsed: u32) -> Vec<u32> {
    let row_of = |access: &Access| access.word / run.memory.banks;
    let mut rows: Vec<u32> = run.accesses.iter().map(row_of).collect();
    rows.sort_unstable();
    rows.dedup();
    let latest =
        run.accesses.iter().rfind(|access| access.offered < elapsed && elapsed < run.cycles());
    let place = latest.and_then(|access| rows.binary_search(&row_of(access)).ok()).unwrap_or(0);
    let first = (place / ROWS * ROWS).min(rows.len().saturating_sub(ROWS));
    rows.into_iter().skip(first).take(ROWS).collect()
}

fn tone(access: Access, busy: u32, elapsed: u32, run_cycles: u32) -> &'static str {
    match elapsed {
        _ if elapsed <= access.offered => "tone-wanted",
        _ if elapsed <= access.start => "tone-data",
        _ if elapsed <= access.start + busy && elapsed < run_cycles => "tone-work",
        _ => "tone-light",
    }
}
