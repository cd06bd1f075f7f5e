//! Say what the deques hold after the next step of a simulated run, and then see.

use std::collections::BTreeSet;
use std::sync::Arc;

use models::graph::Graph;
use models::layout::layout;
use models::player::{Frame, Player};
use protocol::course::{Assessment, Attempt, FigureKind, FigureView, Input};

use super::{Key, Posed, Posing, right, wrong};
use crate::course::{Flaw, Scope, Text};

/// Steps are picked from the start of a run, so that a long one costs no more.
const STEPS_CONSIDERED: u32 = 200;
const REVEALED_VIEWS: [FigureView; 3] =
    [FigureView::Graph, FigureView::Workers, FigureView::Player];

/// For each worker, from head to tail.
type Deques<T> = Vec<Vec<T>>;

struct Expected {
    before: Deques<u32>,
    after: Deques<u32>,
}

struct Step {
    before: Frame,
    after: Frame,
}

pub(super) fn pose<'a>(posing: &mut Posing) -> Result<Posed<'a>, Flaw> {
    let examination = posing.scope.examine(&posing.scope.own_setup()?)?;
    if !examination.facts.settings.policy.has_deques() {
        return Err("this needs a policy with deques, such as `steal`".into());
    }
    let graph = &examination.graph;
    let player = Player::new(graph.clone(), Arc::new(examination.trace()?), &layout(graph, &[]));
    let step = choose_step(&player, posing)?;
    posing.scope.words.insert("narration", step.after.narration.clone());
    reveal_at(step.after.position, posing)?;

    // What is running is offered too, as that is what a wrong picture of stealing would push.
    let (before, after) = (labels(&step.before), labels(&step.after));
    let workers = step.before.workers.iter().chain(&step.after.workers);
    let running = workers.filter_map(|worker| Some(worker.running.as_ref()?.label.clone()));
    let entries: BTreeSet<_> = running.chain(before.concat()).chain(after.concat()).collect();
    let entries: Vec<_> = entries.into_iter().collect();
    let index = |label: &String| entries.partition_point(|entry| entry < label) as u32;
    let indices = |deques: &Deques<String>| -> Deques<u32> {
        deques.iter().map(|deque| deque.iter().map(index).collect()).collect()
    };
    let key = Expected { before: indices(&before), after: indices(&after) };
    let input = Input::Deques { event: step.describe(graph), before: step.before.into(), entries };
    Ok((input, Attempt::Deques(key.after.clone()), Box::new(key)))
}

impl Key for Expected {
    fn assess(&self, attempt: &Attempt, _: &mut Scope) -> Result<Option<Assessment>, Flaw> {
        let Attempt::Deques(given) = attempt else { return Ok(None) };
        if given.len() != self.after.len() {
            return Ok(None);
        }
        let Some(worker) = (0..given.len()).find(|&it| given[it] != self.after[it]) else {
            return Ok(Some(right("")));
        };
        let (given, before, after) = (&given[worker], &self.before[worker], &self.after[worker]);
        let advice = if before == after {
            "Nothing is pushed onto it or taken from it in this step."
        } else if given == before {
            "This step changes it."
        } else if given.len() == after.len() {
            "It has the right length. Which entry moves, and at which end?"
        } else {
            "It has the wrong number of entries."
        };
        Ok(Some(wrong(&format!("Look again at worker {worker}'s deque. {advice}"))))
    }
}

fn choose_step(player: &Player, posing: &mut Posing) -> Result<Step, Flaw> {
    let step_to = |end: u32| Step { before: player.frame(end - 1), after: player.frame(end) };
    let positions = match &posing.exercise.step {
        Some(step) => posing.scope.whole(step).map(|step: u32| step.max(1)..=step)?,
        None => 1..=player.last_position().min(STEPS_CONSIDERED),
    };
    let event = posing.exercise.event.clone().unwrap_or(Text::new("any", 0));
    let is_wanted =
        |step: &Step| step.event().is_some_and(|it| [it, "any"].contains(&&*event.text));
    let mut steps: Vec<Step> = positions.map(step_to).filter(is_wanted).collect();
    // With one entry, head and tail are the same place, and there is nothing to get wrong.
    if steps.iter().any(Step::tells_the_ends_apart) {
        steps.retain(Step::tells_the_ends_apart);
    }
    if steps.is_empty() {
        let advice = "no such step changes a deque; the events are push, pop, steal and any";
        return Err(posing.exercise.step.as_ref().unwrap_or(&event).flaw(advice));
    }
    Ok(steps.swap_remove(posing.random.below(steps.len())))
}

fn reveal_at(position: u32, posing: &mut Posing) -> Result<(), Flaw> {
    let Posing { exercise, scope, reveal, .. } = posing;
    let figure = match reveal {
        Some(figure) => figure,
        None => reveal.insert(scope.figure(&exercise.id.text, &exercise.tables()[..1])?),
    };
    if let FigureKind::Run(run) = &mut figure.kind {
        run.step = position;
        if exercise.reveal.as_ref().is_none_or(|source| source.views.is_empty()) {
            run.views = REVEALED_VIEWS.to_vec();
        }
    }
    Ok(())
}

impl Step {
    /// `None` unless it changes one deque that is short enough to be shown whole.
    fn event(&self) -> Option<&'static str> {
        let workers = self.before.workers.iter().chain(&self.after.workers);
        let is_shown = workers.filter_map(|it| it.deque.as_ref()).all(|it| it.tail.is_empty());
        let (before, after) = self.changed_lengths().filter(|_| is_shown)?;
        Some(match self.after.steal {
            Some(_) => "steal",
            None if after > before => "push",
            None => "pop",
        })
    }

    fn tells_the_ends_apart(&self) -> bool {
        self.changed_lengths().is_some_and(|(before, after)| before.max(after) > 1)
    }

    fn changed_lengths(&self) -> Option<(usize, usize)> {
        let pairs = labels(&self.before).into_iter().zip(labels(&self.after));
        pairs.map(|(before, after)| (before.len(), after.len())).find(|pair| pair.0 != pair.1)
    }

    fn describe(&self, graph: &Graph) -> String {
        if let Some(steal) = self.after.steal {
            return format!("Worker {} steals from worker {}.", steal.thief, steal.victim);
        }
        let actor = self.after.actor.unwrap_or(0);
        let worker = &self.before.workers[actor as usize];
        match (&worker.running, worker.stack.last()) {
            (None, _) => format!("Worker {actor} begins the run."),
            (Some(running), Some(frame)) if graph.successors(running.strand).len() > 1 => {
                format!("Worker {actor} reaches a spawn in {}.", frame.label)
            }
            (Some(running), _) => {
                format!("Worker {actor} finishes {}.", graph.name(running.strand))
            }
        }
    }
}

fn labels(frame: &Frame) -> Deques<String> {
    let deques = frame.workers.iter().map(|worker| worker.deque.iter().flat_map(|it| &it.head));
    deques.map(|deque| deque.map(|entry| entry.label.clone()).collect()).collect()
}
