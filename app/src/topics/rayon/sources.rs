//! The chosen kernel: its two sources side by side, and each of its runs.

use leptos::prelude::*;
use leptos::task::spawn_local;
use models::rayon::KERNELS;

use super::Races;
use super::harness::kernel_file;
use crate::timing::{caveat_list, sample_table};
use crate::topics::Panel;

/// A line with one of these is where the work is forked or joined.
const PARALLEL_WORDS: [&str; 6] =
    ["cilk_", "#pragma cilk", "rayon::join", "par_", "with_max_len", "with_min_len"];

pub fn chosen_kernel(panel: Panel, races: Races) -> AnyView {
    let kernel = panel.text("kernel");
    let index = Memo::new(move |_| {
        KERNELS.iter().position(|(name, _)| **kernel.read() == **name).unwrap_or(0)
    });
    let race = Memo::new(move |_| races.read().get(index.get()).cloned());
    let runs = move || {
        race.get().map(|race| view! { <div class="timing-panel">{sample_table(&*race)}{caveat_list(&*race)}</div> })
    };
    view! {
        <section class="topic-part rayon-kernel" class:card=panel.is_page() aria-label="The chosen kernel">
            <header class="part-heading">
                <h2>{move || KERNELS[index.get()].1}</h2>
                <span class="hint">"The same algorithm, input and cut-off. Choose another in the table."</span>
            </header>
            <div class="rayon-sources">
                {listing("Cilk C, on Spanlab", Signal::derive(move || format!("c/{}.c", kernel.get())))}
                {listing("Rust, on Rayon", Signal::derive(move || format!("src/{}.rs", kernel.get())))}
            </div>
            {runs}
        </section>
    }
    .into_any()
}

fn listing(title: &'static str, path: Signal<String>) -> AnyView {
    let text = RwSignal::new(String::new());
    Effect::new(move |_| {
        let wanted = path.get();
        spawn_local(async move {
            let file = kernel_file(&wanted).await;
            if path.try_get_untracked() == Some(wanted) {
                text.set(file.unwrap_or_else(|| "This source could not be downloaded.".into()));
            }
        });
    });
    let line = |line: &str| {
        let is_comment = line.trim_start().starts_with("//");
        let is_parallel = !is_comment && PARALLEL_WORDS.iter().any(|word| line.contains(word));
        view! { <span class:comment=is_comment class:parallel=is_parallel>{format!("{line}\n")}</span> }
    };
    view! {
        <div>
            <h3 class="eyebrow">{title}</h3>
            <pre tabindex="0" role="group" aria-label=title><code>{move || text.read().lines().map(line).collect_view()}</code></pre>
        </div>
    }
    .into_any()
}
