//! Runs a program under one of the analyses, and keeps the watcher informed.

use analysis::Measure;
use compiler::abi::{Event, Image};
use host::{Access, Host, Machine, Observer, Outcome, WorkSpan};
use protocol::Progress;

use crate::{Driver, Watcher};

/// An analysis that reads a run's events as they come.
pub trait Tool {
    fn read(&mut self, events: &[Event]);

    fn so_far(&self) -> Measure;

    /// The run is then halted.
    fn has_seen_enough(&self) -> bool {
        false
    }

    /// The program called `wsp_dump`.
    fn dump(&mut self, _tag: &str, _measure: WorkSpan) {}

    /// A service of the host read or wrote the program's memory.
    fn access(&mut self, _access: Access) {}
}

impl<M: Machine> Driver<M> {
    pub(crate) fn follow(
        &mut self,
        image: &Image,
        host: &Host,
        tool: &mut dyn Tool,
        watcher: &mut dyn Watcher,
    ) -> Outcome {
        self.machine.run(image, host, &mut Follower { tool, watcher })
    }
}

struct Follower<'a> {
    tool: &'a mut dyn Tool,
    watcher: &'a mut dyn Watcher,
}

impl Observer for Follower<'_> {
    fn events(&mut self, events: &[Event]) {
        self.tool.read(events);
        self.watcher.progress(Progress::Analysing { operations: self.tool.so_far().work });
    }

    fn should_halt(&mut self) -> bool {
        self.tool.has_seen_enough() || self.watcher.should_stop()
    }

    fn work_span(&mut self) -> WorkSpan {
        let Measure { work, span, burdened_span } = self.tool.so_far();
        WorkSpan { work: work as i64, span: span as i64, burdened_span: burdened_span as i64 }
    }

    fn dump(&mut self, tag: &str, measure: WorkSpan) {
        self.tool.dump(tag, measure);
    }

    fn access(&mut self, access: Access) {
        self.tool.access(access);
    }
}
