//! The chapter's pair of C programs, timed on the reader's own core.

use leptos::prelude::*;
use protocol::{Program, Size, SourceFile};

use crate::timing::{Contender, TimingPanel};

const PROGRAMS: [(&str, &str); 2] = [
    ("One accumulator", include_str!("../../../../lessons/chapters/14-inside-a-core/one-sum.c")),
    (
        "Four accumulators",
        include_str!("../../../../lessons/chapters/14-inside-a-core/four-sums.c"),
    ),
];

pub fn view() -> AnyView {
    let contender = |(label, text): (&str, &str)| {
        let files = vec![SourceFile { name: "sum.c".to_owned(), text: text.to_owned() }];
        Contender::on(label, Program { files, size: Size::Large, ..Program::default() }, 1)
    };
    let contenders = Signal::stored(Vec::from(PROGRAMS.map(contender)));
    let loops = PROGRAMS.map(|(_, text)| view! { <pre>{inner_loop(text)}</pre> });
    view! {
        <div class="pipeline-accumulators">
            <header class="pipeline-heading">
                <span class="eyebrow">"On your own core"</span>
                <span class="hint">"The two “Sum” examples, in Cilk C, on one worker"</span>
            </header>
            <div class="pipeline-loops">{Vec::from(loops)}</div>
            <TimingPanel contenders />
        </div>
    }
    .into_any()
}

/// The body of the program's first loop.
fn inner_loop(text: &str) -> String {
    let lines = text.lines().map(str::trim).skip_while(|line| !line.starts_with("for"));
    lines.skip(1).take_while(|line| *line != "}").collect::<Vec<_>>().join("\n")
}
