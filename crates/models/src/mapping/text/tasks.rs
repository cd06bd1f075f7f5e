//! Task descriptions.

use super::TextError;
use super::blocks::{Block, Grammar};
use super::quantity::{COUNT, COUNT_OR_NONE, SHARE};
use crate::mapping::{MOST_TASKS, Task};

const GRAMMAR: Grammar = Grammar {
    heading: "task",
    properties: &["operations", "bytes", "stride", "jumping", "parallelism", "syncs"],
    most_blocks: MOST_TASKS,
};

#[derive(Clone, Debug, PartialEq)]
pub struct NamedTask {
    pub name: String,
    pub task: Task,
}

pub fn read_tasks(text: &str) -> Result<Vec<NamedTask>, TextError> {
    let blocks = GRAMMAR.read(text, &[])?;
    if blocks.is_empty() {
        let message = "describe at least one task, beginning with `task` and a name".into();
        return Err(TextError { line: 1, message });
    }
    blocks.iter().map(task).collect()
}

pub fn write_task(name: &str, task: &Task) -> String {
    let properties = [
        Some(("operations", COUNT.write(task.operations))),
        Some(("bytes", COUNT.write(task.bytes))),
        Some(("stride", COUNT.write(task.stride))),
        (task.jumping < 1.0).then(|| ("jumping", SHARE.write(task.jumping))),
        Some(("parallelism", COUNT.write(task.parallelism))),
        (task.syncs > 1.0).then(|| ("syncs", COUNT.write(task.syncs))),
    ];
    let lines = properties.into_iter().flatten().map(|(key, it)| format!("  {key} {it}\n"));
    format!("task {name}\n{}", lines.collect::<String>())
}

fn task(block: &Block) -> Result<NamedTask, TextError> {
    let task = Task {
        operations: block.required("operations", &COUNT)?,
        bytes: block.required("bytes", &COUNT_OR_NONE)?,
        stride: block.optional("stride", &COUNT)?.unwrap_or(1.0),
        jumping: block.optional("jumping", &SHARE)?.unwrap_or(1.0),
        parallelism: block.required("parallelism", &COUNT)?,
        syncs: block.optional("syncs", &COUNT)?.unwrap_or(1.0),
    };
    Ok(NamedTask { name: block.name.to_owned(), task })
}
