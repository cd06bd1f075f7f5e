//! The `timing` view: a figure's programs at their large size, on this device.

use leptos::prelude::*;
use protocol::{Program, Size};

use super::{LivePane, Run};
use crate::engine::runner;
use crate::timing::{Contender, TimingPanel, real_loops};

pub fn view(run: Run) -> AnyView {
    let contenders = Signal::derive(move || {
        let sides: Vec<Contender> = run.panes().into_iter().filter_map(contender).collect();
        match &sides[..] {
            [alone] => from_serial_up(alone),
            _ => sides,
        }
    });
    view! { <div class="view-timing"><TimingPanel contenders /></div> }.into_any()
}

fn contender(pane: LivePane) -> Option<Contender> {
    let setup = pane.setup.read();
    let program = Program { size: Size::Large, ..setup.program()?.clone() };
    let workers = setup.schedule.workers.min(runner::core_count());
    let loops = real_loops(setup.schedule.policy);
    Some(Contender { loops, ..Contender::on(&pane.label.read_value(), program, workers) })
}

fn from_serial_up(parallel: &Contender) -> Vec<Contender> {
    let on = |workers| parallel.with_workers(workers);
    let mut contenders = vec![Contender::serial("Serial", parallel.program.clone()), on(1)];
    contenders.extend(parallel.workers.filter(|&workers| workers > 1).map(on));
    contenders
}
