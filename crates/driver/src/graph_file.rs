//! Reads, edits and exports task graphs as text.

use std::sync::Arc;

use formats::graph::{Sketch, to_dot};
use host::Machine;
use models::graph::{CostModel, Graph};
use models::trace::Trace;
use protocol::graph_file::{
    Edit, EditRequest, Edited, ExportFormat, ExportRequest, MeasuredGraphRequest,
};
use protocol::{Failure, Picture, Text};

use crate::cache::{Key, key_of, key_of_bytes};
use crate::study::{KeyedGraph, Study, speedup, study_graph};
use crate::{Driver, Watcher, refusal};

#[derive(Clone)]
pub struct Import {
    key: Key,
    graph: Arc<Graph>,
    /// What was read, and where its costs came from.
    account: String,
}

pub fn read_graph(text: &Text) -> Result<formats::graph::Imported, Failure> {
    formats::graph::read(&text.content).map_err(|error| refusal("This graph cannot be used", error))
}

impl<M: Machine> Driver<M> {
    pub(crate) fn study_file(&mut self, text: &Text, cost: CostModel) -> Result<Study, Failure> {
        let Import { key, graph, account } = self.import(text)?;
        Ok(Study { notices: vec![account], ..study_graph(KeyedGraph::new(key, graph, cost)) })
    }

    pub(crate) fn edit_graph(&mut self, request: &EditRequest) -> Result<Edited, Failure> {
        const CANNOT: &str = "Nothing was changed";
        let mut sketch = Sketch::of(&self.import(&request.text)?.graph);
        apply(&request.edit, &mut sketch).map_err(|reason| refusal(CANNOT, reason))?;
        let text = sketch.to_dot();
        // Reading it finds a cycle, or a limit that was passed.
        formats::graph::read(&text).map_err(|error| refusal(CANNOT, error.message))?;
        Ok(Edited { text: text.into(), last_task: sketch.names.len() as u32 - 1 })
    }

    pub(crate) fn measured_graph(
        &mut self,
        MeasuredGraphRequest { setup, run, view }: &MeasuredGraphRequest,
        watcher: &mut dyn Watcher,
    ) -> Result<Picture, Failure> {
        const CANNOT: &str = "This run cannot be replayed";
        let trace: Trace = postcard::from_bytes(&run.trace)
            .map_err(|_| refusal(CANNOT, "the recording is damaged"))?;
        let study = self.study(setup, watcher)?;
        let graph = study.graph.ok_or_else(|| refusal(CANNOT, "it has no graph"))?;
        let layout = self.layout(&graph, view);
        trace.validate(&layout.graph).map_err(|error| refusal(CANNOT, error))?;

        let mut drawing = self.draw(key_of(&(layout.key, &run.trace)), &layout, trace, view);
        // Against the time that the tasks were meant to take, so that every delay counts against it.
        let work = layout.graph.work() as f64 * run.nanoseconds_per_cost;
        drawing.speedup = speedup(work as u64, drawing.summary.makespan);
        drawing.validity = Some(Ok(()));
        Ok(Picture { totals: study.totals.ok(), drawing: Some(drawing), ..Picture::default() })
    }

    pub(crate) fn export(&mut self, request: ExportRequest) -> Result<String, Failure> {
        let player = self.player(request.picture)?;
        Ok(match request.format {
            ExportFormat::Dot => to_dot(player.graph()),
            ExportFormat::ChromeTrace => {
                formats::chrome_trace::write(player.graph(), player.trace())
            }
        })
    }

    fn import(&mut self, text: &Text) -> Result<Import, Failure> {
        let key = key_of_bytes(text.content.as_bytes());
        if let Some(import) = self.imports.get(key) {
            return Ok(import);
        }
        let imported = read_graph(text)?;
        let (account, tasks) = (imported.account(), imported.graph.strand_count());
        Ok(self.imports.insert(key, tasks, Import { key, graph: imported.graph.into(), account }))
    }
}

fn apply(edit: &Edit, sketch: &mut Sketch) -> Result<(), String> {
    let last_named = match *edit {
        Edit::AddTask(after) => after.unwrap_or(0),
        Edit::AddEdge(from, to) | Edit::RemoveEdge(from, to) => from.max(to),
        Edit::RemoveTask(task) | Edit::SetCost(task, _) | Edit::Rename(task, _) => task,
    };
    if last_named as usize >= sketch.names.len() {
        return Err("that task is gone".into());
    }
    match *edit {
        Edit::AddTask(after) => {
            let task = sketch.add_task();
            sketch.edges.extend(after.map(|after| (after, task)));
        }
        Edit::RemoveTask(_) if sketch.names.len() == 1 => {
            return Err("a graph needs at least one task".into());
        }
        Edit::RemoveTask(task) => sketch.remove_task(task),
        Edit::AddEdge(from, to) if sketch.edges.contains(&(from, to)) => {
            return Err("that edge is there already".into());
        }
        Edit::AddEdge(from, to) => sketch.edges.push((from, to)),
        Edit::RemoveEdge(from, to) => sketch.edges.retain(|&edge| edge != (from, to)),
        Edit::SetCost(task, ref cost) => sketch.set_cost(task, cost)?,
        Edit::Rename(_, ref name) if name.trim().is_empty() => {
            return Err("a task needs a name".into());
        }
        Edit::Rename(task, ref name) => name.trim().clone_into(&mut sketch.names[task as usize]),
    }
    Ok(())
}
