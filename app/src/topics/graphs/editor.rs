//! Editing on the canvas: which task is selected, and what the next pick does.

use std::collections::VecDeque;

use leptos::prelude::*;
use leptos::task::spawn_local;
use models::StrandId;
use models::layout::{Node, NodeId};
use protocol::graph_file::{Edit, EditRequest};
use protocol::{Reply, Request};

use super::document::Document;
use super::runs::Runs;
use crate::engine::Asker;
use crate::experiment::ask_for;

#[derive(Clone, Copy)]
pub struct Editor {
    pub document: Document,
    /// The selected task's place in the scene, unless a fold hides it.
    pub selected: Memo<Option<(NodeId, Node)>>,
    pub tool: RwSignal<Tool>,
    /// Why the last edit was refused.
    pub refusal: RwSignal<Option<String>>,
    runs: Runs,
    selection: RwSignal<Option<StrandId>>,
    /// Each waits for the text that the one before gives. The first is with the engine.
    queue: StoredValue<VecDeque<Edit>>,
    asker: Asker,
}

/// What picking a task does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    AddEdge,
    RemoveEdge,
}

impl Editor {
    pub fn new(document: Document, runs: Runs) -> Editor {
        let selection = RwSignal::new(None);
        let selected = Memo::new(move |_| {
            let (task, scene) = (selection.get()?, runs.playback.scene().get()?);
            let is_task = |(_, node): &(NodeId, &Node)| node.strand == task && node.fold.is_none();
            (0..).zip(&scene.nodes).find(is_task).map(|(id, node)| (id, node.clone()))
        });
        let editor = Editor {
            document,
            selected,
            tool: RwSignal::new(Tool::Select),
            refusal: RwSignal::new(None),
            runs,
            selection,
            queue: StoredValue::default(),
            asker: Asker::new(),
        };
        Effect::watch(move || document.opened.track(), move |(), _, _| editor.select(None), false);
        Effect::watch(
            move || document.text.track(),
            move |(), _, _| editor.refusal.set(None),
            false,
        );
        editor
    }

    /// A click on a task, or Enter.
    pub fn pick(self, node: NodeId) {
        let Some(scene) = self.runs.playback.scene().get_untracked() else { return };
        let Some(picked) = scene.nodes.get(node as usize).map(|node| node.strand) else { return };
        let is_joined_from =
            |from: NodeId| scene.edges.iter().any(|it| (it.from, it.to) == (from, node));
        let Some((selected, Node { strand: task, .. })) = self.selected.get_untracked() else {
            return self.select(Some(picked));
        };
        match self.tool.try_update(|tool| std::mem::replace(tool, Tool::Select)) {
            _ if picked == task => self.select(None),
            Some(Tool::AddEdge) => self.apply(Edit::AddEdge(task, picked)),
            Some(Tool::RemoveEdge) if is_joined_from(selected) => {
                self.apply(Edit::RemoveEdge(task, picked))
            }
            Some(Tool::RemoveEdge) => self.apply(Edit::RemoveEdge(picked, task)),
            _ => self.select(Some(picked)),
        }
    }

    pub fn select(self, task: Option<StrandId>) {
        self.selection.set(task);
        self.tool.set(Tool::Select);
        self.refusal.set(None);
    }

    pub fn add_task(self) {
        self.apply(Edit::AddTask(self.task()));
    }

    pub fn remove_task(self) {
        if let Some(task) = self.task() {
            self.select(None);
            self.apply(Edit::RemoveTask(task));
        }
    }

    /// The tasks' numbers may change, so the selection is let go.
    pub fn undo(self) {
        self.select(None);
        self.document.undo();
    }

    pub fn redo(self) {
        self.select(None);
        self.document.redo();
    }

    pub fn task(self) -> Option<StrandId> {
        self.selected.read_untracked().as_ref().map(|(_, node)| node.strand)
    }

    pub fn apply(self, edit: Edit) {
        self.runs.playback.pause();
        self.queue.write_value().push_back(edit);
        if self.queue.read_value().len() > 1 {
            return;
        }
        spawn_local(async move {
            while let Some(edit) = self.queue.try_with_value(|it| it.front().cloned()).flatten() {
                self.send(edit).await;
                self.queue.try_update_value(VecDeque::pop_front);
            }
        });
    }

    async fn send(self, edit: Edit) {
        let Some(text) = self.document.text.get_untracked() else { return };
        let adds_task = matches!(edit, Edit::AddTask(_));
        let request = Request::EditGraph(EditRequest { text: text.clone(), edit });
        let answer = ask_for(self.asker, request, |reply| match reply {
            Reply::EditGraph(edited) => Some(edited),
            _ => None,
        });
        let answer = answer.await;
        // What the reader typed or opened meanwhile comes first.
        if self.document.text.try_get_untracked() != Some(Some(text)) {
            return;
        }
        match answer {
            Ok(edited) => {
                self.document.change(edited.text, false);
                if adds_task {
                    self.select(Some(edited.last_task));
                }
            }
            Err(failure) => self.refusal.set(Some(failure.reason())),
        }
    }
}
