//! The same program under each schedule that real workers have.

use leptos::prelude::*;
use models::simulate::Policy;

use crate::lab::session::Session;
use crate::timing::{Contender, TimingPanel, real_loops};

const POLICIES: [Policy; 4] =
    [Policy::StealContinuations, Policy::StaticLoops, Policy::CyclicLoops, Policy::ChunkedLoops];

pub fn view(session: Session) -> AnyView {
    let has_loops = Memo::new(move |_| session.simulation.suits(Policy::StaticLoops));
    let contenders = Signal::derive(move || {
        let own = session.plan.read().timed.clone();
        let under = |policy: Policy| Contender {
            label: policy.title().into(),
            loops: real_loops(policy),
            publishes_all: false,
            ..own.clone()
        };
        let policies = POLICIES.into_iter().filter(|it| has_loops.get() || !it.deals_chunks());
        let mut contenders: Vec<_> = policies.map(under).collect();
        let label = "Steal, with every spawn published".into();
        contenders.push(Contender { label, publishes_all: true, ..contenders[0].clone() });
        contenders
    });
    view! {
        <p class="hint">
            "Which will be fastest? Each runs the large size on all the cores. "
            <span hidden=has_loops>"This program has no cilk_for loop, so it can only steal. "</span>
            "A worker usually shows thieves only its oldest few continuations. Publishing every one is what a plain deque does, and shows what a fine grain then costs."
        </p>
        <TimingPanel contenders action="Time each schedule" />
    }
    .into_any()
}
