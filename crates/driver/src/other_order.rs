//! Draws a schedule in which a race's second access comes before its first.

use std::rc::Rc;
use std::sync::Arc;

use analysis::check::Race;
use host::Machine;
use models::StrandId;
use models::graph::{CostModel, Graph};
use models::layout::{FoldId, NodeId, Scene, layout};
use models::simulate::other_order;
use protocol::inspection::{Moment, OtherOrderRequest, Reversal};
use protocol::{Drawing, Ending, Failure, Picture, Program, Totals, View};

use crate::cache::{Key, key_of};
use crate::study::KeyedGraph;
use crate::{Driver, Watcher, refusal};

pub struct RacyRun {
    key: Key,
    races: Vec<Race>,
    /// Of the whole program at grain 1. Only the order matters, so it is under unit cost.
    graph: Arc<Graph>,
}

/// Each takes a layout, and a scene has no room for many more.
const MOST_OPENINGS: usize = 64;

impl<M: Machine> Driver<M> {
    pub(crate) fn other_order(
        &mut self,
        OtherOrderRequest { program, race, view }: &OtherOrderRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Picture, Failure> {
        let run = self.racy_run(program, watcher)?;
        let no_race = || Failure::Refused("The program has no such race.".to_owned());
        let race = run.races.get(*race as usize).ok_or_else(no_race)?;
        let (graph, first, second) = (&run.graph, race.first.strand, race.second.strand);
        let trace = other_order(graph, first, second).ok_or_else(no_race)?;

        let opened = folds_around(graph, [first, second], &view.opened);
        let view = View { opened, ..view.clone() };
        let keyed = KeyedGraph::new(run.key, graph.clone(), CostModel::Operations);
        let layout = self.layout(&keyed, &view);
        let drawing = self.draw(key_of(&(layout.key, first, second)), &layout, trace, &view);

        let player = self.player(drawing.id)?;
        let moment = |strand| {
            Some(Moment { node: node_of(&layout.scene, strand)?, step: player.start_of(strand)? })
        };
        let reversal = moment(first).zip(moment(second));
        let reversal = reversal.map(|(first, second)| Reversal { first, second });
        let (work, span) = (graph.work(), graph.span());
        Ok(Picture {
            totals: Some(Totals { cost: CostModel::Unit, work, span, ..Totals::default() }),
            drawing: Some(Drawing { reversal, ..drawing }),
            ..Picture::default()
        })
    }

    fn racy_run(
        &mut self,
        program: &Program,
        watcher: &mut dyn Watcher,
    ) -> Result<Rc<RacyRun>, Failure> {
        let key = key_of(program);
        if let Some(run) = self.racy_runs.get(key) {
            return Ok(run);
        }
        let (check, execution) = self.check_memory(program, watcher)?;
        if execution.ending == Ending::Stopped {
            return Err(Failure::Stopped);
        }
        let graph =
            check.graph.map_err(|error| refusal("The other order cannot be drawn", error))?;
        let graph = Arc::new(graph.with_cost(CostModel::Unit));
        let strands = graph.strand_count();
        Ok(self.racy_runs.insert(key, strands, Rc::new(RacyRun { key, races: check.races, graph })))
    }
}

/// The reader's folds, and those that hide either strand.
fn folds_around(graph: &Graph, strands: [StrandId; 2], chosen: &[FoldId]) -> Vec<FoldId> {
    let mut opened = chosen.to_vec();
    for _ in 0..MOST_OPENINGS {
        let scene = layout(graph, &opened);
        let fold_of = |strand| scene.nodes[node_of(&scene, strand)? as usize].fold;
        let folds = strands.into_iter().filter_map(fold_of);
        let closed: Vec<_> = folds.filter(|fold| !opened.contains(fold)).collect();
        if closed.is_empty() {
            break;
        }
        opened.extend(closed);
    }
    opened
}

fn node_of(scene: &Scene, strand: StrandId) -> Option<NodeId> {
    let holds = |first: StrandId, count: u32| (first..first + count).contains(&strand);
    scene.nodes.iter().position(|node| holds(node.strand, node.strand_count)).map(|it| it as NodeId)
}
