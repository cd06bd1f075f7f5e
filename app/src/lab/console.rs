//! Under the editor: the compiler's messages, and what the program printed.

use charts::number;
use leptos::prelude::*;
use models::graph::Place;
use protocol::{Diagnostic, Ending, Execution, Severity};

use super::session::Session;
use super::state::{RunTab, ToolTab};
use super::tool_panels::{StageTab, real_run_warning, tool_problems};
use crate::tools::VerdictBadge;
use crate::widgets::with_code;

const LINES_PER_BLOCK: usize = 200;
/// A line that is longer still is broken there.
const BYTES_PER_BLOCK: usize = 16 << 10;

#[component]
pub fn Console(session: Session) -> impl IntoView {
    let simulation = session.simulation;
    let diagnostics =
        Memo::new(move |_| simulation.with_report(|it| it.diagnostics.clone()).unwrap_or_default());
    let notices = Memo::new(move |_| {
        let latest =
            simulation.pictures.latest().filter(|_| session.run_tab.get() == RunTab::Simulated);
        latest.map(|it| it.notices.clone()).unwrap_or_default()
    });
    let real_run =
        move || session.measurement.traced().filter(|_| session.run_tab.get() == RunTab::Measured);
    let execution = Memo::new(move |_| match real_run() {
        Some(run) => Some(run.execution.clone()),
        None => simulation.with_report(|report| report.execution.clone()).flatten(),
    });
    let origin = move || match real_run() {
        Some(run) => format!("real run on {}", number::counted(run.workers.into(), "worker")),
        None if simulation.has_errors() => {
            number::counted(diagnostics.read().len() as u64, "problem")
        }
        None => "serial run".to_string(),
    };
    let problems =
        move || diagnostics.get().into_iter().map(|it| diagnostic(session, it)).collect_view();
    let notice = |text| view! { <p class="console-notice">{text}</p> };
    let is_program = session.state.read_untracked().graph.is_none();
    let open_races = Callback::new(move |()| session.open_tab(StageTab::Tool(ToolTab::Races)));
    let distrust = move || {
        let text = real_run().and(real_run_warning(session))?;
        Some(problem(session, Severity::Warning, None, text.into(), None))
    };

    view! {
        <div class="console">
            <header class="console-header">
                <h2 class="eyebrow">{move || if simulation.has_errors() { "Problems" } else { "Output" }}</h2>
                <span class="hint">{origin}</span>
                {is_program.then(|| view! { <VerdictBadge tools=session.tools on_open=open_races /> })}
            </header>
            <div class="console-body" class:outdated=move || session.is_overdue() tabindex="0" role="group" aria-label="Output and problems">
                <div data-testid="problems" aria-live="polite">
                    {problems}
                    {distrust}
                    {move || tool_problems(session)}
                    {move || execution.read().as_ref().and_then(|it| ending(session, it))}
                </div>
                {move || notices.get().into_iter().map(notice).collect_view()}
                {move || execution.get().map(output)}
            </div>
        </div>
    }
    .into_any()
}

fn output(Execution { output, dropped_output, .. }: Execution) -> AnyView {
    let dropped = (dropped_output > 0).then(|| {
        let bytes = number::counted(dropped_output, "earlier byte");
        view! { <p class="console-notice">{format!("Only the last 1 MiB is shown, without {bytes}.")}</p> }
    });
    let blocks =
        blocks_of(&output).into_iter().map(|block| view! { <span>{block.to_owned()}</span> });
    view! {
        {dropped}
        <pre data-testid="output">{blocks.collect_view()}</pre>
    }
    .into_any()
}

/// The browser lays out only the blocks in view.
fn blocks_of(mut text: &str) -> Vec<&str> {
    let mut blocks = Vec::new();
    while !text.is_empty() {
        let most = &text[..text.floor_char_boundary(BYTES_PER_BLOCK)];
        let last_break = most.match_indices('\n').take(LINES_PER_BLOCK).last();
        let (block, rest) = text.split_at(last_break.map_or(most.len(), |(at, _)| at + 1));
        blocks.push(block);
        text = rest;
    }
    blocks
}

fn diagnostic(session: Session, diagnostic: Diagnostic) -> AnyView {
    let Diagnostic { severity, message, help, file, line, column, .. } = diagnostic;
    problem(session, severity, Some((file, line, column)), message, help)
}

fn ending(session: Session, execution: &Execution) -> Option<AnyView> {
    let (severity, place, message) = match &execution.ending {
        Ending::Exited(0) => return None,
        Ending::Exited(status) => {
            (Severity::Warning, None, format!("The program exited with status {status}."))
        }
        Ending::Stopped => {
            let place = execution.stopped_at.map(|place| (place.file, place.line, 1));
            let when = if place.is_some() { "while it ran this line" } else { "before it ended" };
            (Severity::Warning, place, format!("The program was stopped {when}."))
        }
        Ending::Fault { message, place } => {
            let place = place.map(|place| (place.file, place.line, 1));
            (Severity::Error, place, format!("The program crashed: {message}"))
        }
    };
    Some(problem(session, severity, place, message, None))
}

/// `place` is a file, a line and a column.
pub fn problem(
    session: Session,
    severity: Severity,
    place: Option<(u32, u32, u32)>,
    message: String,
    help: Option<String>,
) -> AnyView {
    let link = place.filter(|(_, line, _)| *line > 0).map(|(file, line, column)| {
        let name = untrack(|| session.tools.name_of(Place { file, line })).replacen("line ", "Line ", 1);
        view! { <button class="problem-place" on:click=move |_| session.go_to(file, line, column)>{name}</button> }
    });
    let (class, kind) = match severity {
        Severity::Error => ("problem error", "Error: "),
        Severity::Warning => ("problem warning", "Warning: "),
    };
    view! {
        <p class=class>
            {link}
            <span class="visually-hidden">{kind}</span>
            {with_code(&message)}
            {help.map(|help| view! { <span class="problem-help">{with_code(&help)}</span> })}
        </p>
    }
    .into_any()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_are_short_and_lose_nothing() {
        let text = "1\n".repeat(450) + &"→".repeat(20_000) + "\nend";
        let blocks = blocks_of(&text);
        assert_eq!(blocks.concat(), text);
        assert_eq!(blocks[0].lines().count(), LINES_PER_BLOCK);
        assert!(blocks.iter().all(|block| block.len() <= BYTES_PER_BLOCK));
    }
}
