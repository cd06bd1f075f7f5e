//! The simulated stream, a task at a time.

use std::sync::Arc;

use leptos::prelude::*;
use models::Provenance::Simulated;
use models::mapping::experiment::Experiment;

use super::lanes::lanes;
use super::{Lab, heading, words};
use crate::figures::StepperBar;
use crate::widgets::metric;

pub fn view(Lab { scenario, experiment, stepper, .. }: Lab) -> AnyView {
    let placed = Memo::new(move |_| stepper.position() as usize);
    let narration = Signal::derive(move || {
        let (experiment, scenario) = (experiment.get(), scenario.get());
        let index = placed.get().checked_sub(1).filter(|&index| index < experiment.steps.len());
        let Some(index) = index else {
            return "Tasks arrive one by one, and each is sent to a unit.".into();
        };
        let (step, record) = (&experiment.steps[index], &experiment.adaptive().records[index]);
        words::decision(
            &experiment.platform,
            &scenario.task_names[step.shape.operator],
            step,
            record,
        )
    });
    let still_to_come = move || {
        format!(
            "{}%",
            100.0 - 100.0 * placed.get() as f64 / f64::from(stepper.last_position().max(1))
        )
    };
    view! {
        <div class="topic-part">
            {heading("Where each task ran", Simulated.into(), ().into_any())}
            <div class="mapping-track">
                {move || lanes(&experiment.read())}
                <div class="mapping-future"><div style:width=still_to_come /></div>
            </div>
            <ul class="figure-legend square mapping-keys">
                <li><i />"ran here"</li>
                <li><i class="split" />"split with another unit"</li>
                <li><i class="faint" />"ranked first, but passed over"</li>
            </ul>
            <p class="hint">"Each operator keeps its own unit, and only leaving that one counts as a switch."</p>
        </div>
        <StepperBar stepper narration />
        {totals(experiment)}
    }
    .into_any()
}

fn totals(experiment: Memo<Arc<Experiment>>) -> AnyView {
    let cell = |name, value: fn(&Experiment) -> String| {
        metric(name, Simulated, Signal::derive(move || value(&experiment.read())))
    };
    let cells = vec![
        cell("Switches", |it| it.adaptive().switches.to_string()),
        cell("Switching", |it| words::time(it.adaptive().switching)),
        cell("Deciding", |it| words::time(it.adaptive().deciding)),
        cell("Whole stream", |it| words::time(it.adaptive().seconds())),
        cell("Best fixed", |it| words::time(it.best_fixed().seconds())),
    ];
    view! { <dl class="metrics">{cells}</dl> }.into_any()
}
