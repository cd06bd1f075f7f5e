//! The dependence graph, in the task graph's figure and on the diagram's clock.

use std::sync::Arc;

use charts::number::short;
use leptos::prelude::*;
use models::graph::Graph;
use models::layout::{Node, Scene, layout};
use models::pipeline::{Study, dependences};
use models::player::{Frame, NodeState, NodeView};
use models::{Provenance, StrandId};

use super::Bench;
use super::pacing::staggered;
use crate::figures::TaskGraph;
use crate::widgets::heading;

const FIRST_STEPS: usize = 24;

pub fn view(Bench { panel, study, elapsed, .. }: Bench) -> AnyView {
    let study = staggered(study);
    // A whole loop is too dense to read, so the page begins with its first iterations.
    let is_whole = RwSignal::new(!panel.is_page());
    let is_long = move || study.get().is_some_and(|it| it.execution.steps.len() > FIRST_STEPS);
    let graph = Memo::new(move |_| {
        let Study { program, execution, machine, .. } = &*study.get()?;
        let count =
            execution.steps.len().min(if is_whole.get() { usize::MAX } else { FIRST_STEPS });
        Some(Arc::new(dependences::graph(program, &execution.steps[..count], machine)))
    });
    let scene = Memo::new(move |_| graph.get().map(|graph| Arc::new(layout(&graph, &[]))));
    let has_clock = panel.shows("player");
    let frame = Memo::new(move |_| {
        let (study, graph, scene) =
            (study.get().filter(|_| has_clock)?, graph.get()?, scene.get()?);
        Some(Arc::new(frame(&study, &graph, &scene, elapsed.get())))
    });
    let totals = move || {
        let graph = graph.get()?;
        let (work, span, parallelism) = (graph.work(), graph.span(), short(graph.parallelism()));
        let part = if is_long() && !is_whole.get() {
            format!("First {FIRST_STEPS}: work")
        } else {
            "Work".into()
        };
        Some(format!("{part} {work}, span {span}, parallelism {parallelism}"))
    };
    let actions = view! {
        <span class="hint" data-testid="dependences">{totals}</span>
        <Show when=is_long>
            <label class="check"><input type="checkbox" prop:checked=is_whole on:change=move |event| is_whole.set(event_target_checked(&event)) />"Whole run"</label>
        </Show>
    };
    view! {
        {heading("Dependence graph", Provenance::Model.into(), actions.into_any())}
        <div class="pipeline-scene" class:still=!has_clock><TaskGraph scene frame /></div>
    }
    .into_any()
}

/// The first thread's instructions, in the last of the `elapsed` cycles.
fn frame(study: &Study, graph: &Graph, scene: &Scene, elapsed: u32) -> Frame {
    let issue =
        |step: StrandId| study.timing.passages[step as usize * study.machine.threads()].issue;
    let is_done = |step: StrandId| u64::from(issue(step)) + graph.cost(step) < elapsed.into();
    let node = |node: &Node| {
        let state = match node.strand {
            step if is_done(step) => NodeState::Done,
            step if issue(step) < elapsed => NodeState::Running,
            step if graph.predecessors(step).iter().all(|&it| is_done(it)) => NodeState::Ready,
            _ => NodeState::Waiting,
        };
        let worker = (issue(node.strand) < elapsed).then_some(0);
        NodeView { state, worker, progress: u8::from(state == NodeState::Done).into() }
    };
    Frame {
        position: elapsed,
        last_position: study.timing.cycles.len() as u32,
        time: elapsed.into(),
        provenance: Provenance::Simulated,
        nodes: scene.nodes.iter().map(node).collect(),
        previous_steal: None,
        next_steal: None,
        narration: String::new(),
        actor: None,
        workers: Vec::new(),
        shared_queue: None,
        steals_so_far: 0,
        recent_steals: Vec::new(),
        steal: None,
    }
}
