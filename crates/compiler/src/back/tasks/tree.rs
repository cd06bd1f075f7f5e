//! Which task each block belongs to, and how the tasks nest.

use rustc_hash::FxHashMap;

use crate::ir::{BlockId, Function, TaskId, Terminator};

pub struct TaskTree {
    /// `None` for a block that cannot be reached.
    task_of: Vec<Option<TaskId>>,
    starts: FxHashMap<TaskId, Start>,
}

#[derive(Clone, Copy)]
pub struct Start {
    pub parent: TaskId,
    /// Where the parent goes on.
    pub next: BlockId,
    pub is_loop: bool,
}

impl TaskTree {
    pub const ROOT: TaskId = TaskId(0);

    pub fn new(function: &Function) -> TaskTree {
        let mut tree =
            TaskTree { task_of: vec![None; function.blocks.len()], starts: FxHashMap::default() };
        let mut pending = vec![(BlockId(0), TaskTree::ROOT)];
        while let Some((block, parent)) = pending.pop() {
            if tree.task_of[block.index()].replace(parent).is_some() {
                continue;
            }
            let terminator = &function.blocks[block.index()].terminator;
            match *terminator {
                Terminator::Detach { task, child: first, continuation: next, .. }
                | Terminator::ParallelFor { task, body: first, next, .. } => {
                    let is_loop = matches!(terminator, Terminator::ParallelFor { .. });
                    tree.starts.insert(task, Start { parent, next, is_loop });
                    pending.extend([(first, task), (next, parent)]);
                }
                Terminator::Reattach(_) => {}
                _ => terminator.for_each_successor(|&next| pending.push((next, parent))),
            }
        }
        tree
    }

    pub fn task_of(&self, block: BlockId) -> Option<TaskId> {
        self.task_of[block.index()]
    }

    /// Whether the block is one in which that task ends.
    pub fn ends(&self, function: &Function, block: BlockId, task: TaskId) -> bool {
        let reattaches =
            matches!(function.blocks[block.index()].terminator, Terminator::Reattach(_));
        reattaches && self.task_of(block) == Some(task)
    }

    /// `None` for the root.
    pub fn start(&self, task: TaskId) -> Option<Start> {
        self.starts.get(&task).copied()
    }

    /// The task itself, its parent, and so on to the root.
    pub fn ancestors(&self, task: TaskId) -> impl Iterator<Item = TaskId> {
        std::iter::successors(Some(task), |&task| Some(self.start(task)?.parent))
    }
}
