//! The compiler's view of a program.

use analysis::place;
use compiler::back::{Stage, explain};
use compiler::ir::PrintedLine;
use protocol::inspection::{IrLine, IrStage};
use protocol::{Failure, Program};

use crate::Driver;

impl<M> Driver<M> {
    pub(crate) fn ir(&mut self, program: &Program) -> Result<Vec<IrStage>, Failure> {
        let compiled = self.compile(program);
        let line = |PrintedLine { text, location, is_fork_join }| IrLine {
            text,
            place: location.is_known().then(|| place(location)),
            is_fork_join,
        };
        let stage = |Stage { title, description, lines }| IrStage {
            title: title.to_owned(),
            description: description.to_owned(),
            lines: lines.into_iter().map(line).collect(),
        };
        Ok(explain(&compiled.program()?.module, compiled.values.grain)
            .into_iter()
            .map(stage)
            .collect())
    }
}
