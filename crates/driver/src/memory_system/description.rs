//! Describes a program as a task for the mapping lab.

use analysis::Touch;
use host::Machine;
use models::cache::Hierarchy;
use models::graph::CostModel;
use models::mapping::{StrideMeter, Task, count_syncs};
use protocol::cache::{CacheSetup, Source};
use protocol::{Failure, Program, Setup, Subject};

use super::stream::Sink;
use crate::{Driver, Watcher};

impl<M: Machine> Driver<M> {
    pub(crate) fn describe(
        &mut self,
        program: &Program,
        watcher: &mut dyn Watcher,
    ) -> Result<Task, Failure> {
        let setup = CacheSetup::new(Source::Program(program.clone()), Hierarchy::of_one_line());
        let mut meter = StrideMeter::default();
        let (streamed, run) = self.stream_program(program, &setup, &mut meter, watcher)?;
        if let Some(sentence) = streamed.ending.fault_sentence() {
            return Err(Failure::Refused(sentence));
        }

        // A grain suits one machine, and the description must suit any.
        let finest = Subject::Program(Program { grain: Some(1), ..program.clone() });
        let (_, finest) =
            self.study_to_the_end(&Setup::new(finest, CostModel::Operations, 1), watcher)?;
        let (stride, jumping) = meter.stride_and_share();
        Ok(Task {
            operations: run.totals.operations.work.max(1) as f64,
            bytes: run.totals.bytes as f64,
            stride,
            jumping,
            parallelism: finest.parallelism().max(1.0),
            syncs: run.graph.as_deref().map_or(1, count_syncs).into(),
        })
    }
}

impl Sink for StrideMeter {
    #[inline]
    fn take(&mut self, Touch { access, .. }: Touch) {
        self.access(access.address as u32, access.size.into());
    }
}
