//! Asks the engine for some programs' operations and traffic, in a machine's caches.

use leptos::prelude::*;
use models::cache::Hierarchy;
use models::machine::Profile;
use protocol::roofline::{Workload, WorkloadRequest};
use protocol::{Channel, Program, Reply, Request};

use crate::experiment::Query;

#[derive(Clone, Copy)]
pub struct Workloads {
    pub query: Query<Vec<Workload>>,
    /// The programs for which the reader has asked that every access be simulated.
    thorough: RwSignal<Vec<Program>>,
}

impl Workloads {
    /// It rests while `wanted` gives `None`, or no programs.
    pub fn new(
        wanted: impl Fn() -> Option<(Vec<Program>, Profile)> + Send + Sync + 'static,
    ) -> Workloads {
        let thorough = RwSignal::new(Vec::new());
        let request = move || {
            let (programs, profile) = wanted().filter(|(programs, _)| !programs.is_empty())?;
            let (is_thorough, hierarchy) = (*thorough.read() == programs, Hierarchy::of(&profile));
            Some(Request::Workloads(WorkloadRequest { programs, hierarchy, is_thorough }))
        };
        let query = Query::new(Channel::Workloads, request, |reply| match reply {
            Reply::Workloads(workloads) => Some(workloads),
            _ => None,
        });
        Workloads { query, thorough }
    }

    /// The newest answer, even if the programs have moved on, so that points stay during a drag.
    pub fn latest(self) -> Vec<(Program, Workload)> {
        let (Some(Request::Workloads(asked)), Some(workloads)) =
            (self.query.latest_request(), self.query.latest())
        else {
            return Vec::new();
        };
        asked.programs.into_iter().zip(workloads.iter().cloned()).collect()
    }

    pub fn simulate_all(self) {
        let latest = self.latest();
        if latest.iter().any(|(_, workload)| workload.traffic.is_estimate()) {
            self.thorough.set(latest.into_iter().map(|(program, _)| program).collect());
        }
    }
}
