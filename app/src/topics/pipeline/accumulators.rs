//! The chapter's pair of C programs, timed on the reader's own core.

use leptos::prelude::*;
use models::Provenance::Measured;
use protocol::{Program, Size, SourceFile};

use crate::timing::{Contender, TimingPanel};
use crate::widgets::heading;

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
        <div class="topic-part">
            {heading("On this device", Measured.into(), ().into_any())}
            <p class="hint">"The two “Sum” examples, with one accumulator and with four, in Cilk C on one worker."</p>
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
