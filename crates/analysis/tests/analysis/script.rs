//! Writes events as a program would send them.

use analysis::{Analyser, Analysis};
use compiler::abi::{Event, Site, event};
use compiler::source::Location;
use models::graph::CostModel;

#[derive(Default)]
pub struct Script {
    pub events: Vec<Event>,
    operations: u64,
}

/// A site's number is also its scope.
pub fn sites() -> Vec<Site> {
    let (location, entry) = (Location::NONE, Location::NONE);
    let site = |scope| Site { name: "f".to_owned(), location, entry, scope, is_loop: scope == 3 };
    (0..4).map(site).collect()
}

pub fn event_of(kind: u8, site: u32, large: u64) -> Event {
    Event { tag: u32::from(kind) | site << 8, small: 0, large }
}

/// Also checks that the streamed totals are those of the graph.
#[track_caller]
pub fn analyse(events: &[Event]) -> Analysis {
    let sites = sites();
    let mut analyser = Analyser::new(&sites);
    analyser.events(events);
    let analysis = analyser.finish();
    for cost in [CostModel::Operations, CostModel::Unit] {
        let Ok(graph) = analysis.graph.as_ref().map(|graph| graph.with_cost(cost)) else { break };
        let streamed = analysis.totals.under(cost);
        assert_eq!((streamed.work, streamed.span), (graph.work(), graph.span()), "{cost:?}");
    }
    analysis
}

impl Script {
    pub fn work(&mut self, operations: u64) -> &mut Script {
        self.operations += operations;
        self
    }

    pub fn send(&mut self, kind: u8, site: u32) -> &mut Script {
        self.events.push(event_of(kind, site, self.operations));
        self
    }

    pub fn mark(&mut self) -> &mut Script {
        self.send(event::MARK, 0)
    }

    /// Spawns a child that does this much.
    pub fn child(&mut self, scope: u32, operations: u64) -> &mut Script {
        self.send(event::SPAWN, scope).work(operations).send(event::CHILD_END, scope)
    }

    pub fn sync(&mut self, scope: u32) -> &mut Script {
        self.send(event::SYNC, scope)
    }

    pub fn call_fib(&mut self, n: u32) -> &mut Script {
        self.send(event::CALL, 0).fib(n).send(event::RETURN, 0)
    }

    pub fn end(&mut self) -> Analysis {
        analyse(&self.send(event::END, 0).events)
    }

    fn fib(&mut self, n: u32) -> &mut Script {
        if n >= 2 {
            self.work(1).send(event::SPAWN, 1).fib(n - 1).send(event::CHILD_END, 1);
            self.work(1).call_fib(n - 2).sync(1);
        }
        self.work(1).sync(0)
    }
}
