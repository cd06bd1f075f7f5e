//! The choice for one task: every candidate, with its times, its score and what became of it.

use charts::number::{percent, short};
use formats::table::{Cell, Table};
use leptos::prelude::*;
use models::Provenance::Model;
use models::mapping::choice::{Candidate, Choice};
use models::mapping::{Scenario, Task};

use super::{Lab, heading, words};
use crate::export::CsvButton;

/// A bar that is longer than this many of the winner's runs off the end.
const LONGEST_BAR: f64 = 4.0;

pub fn view(lab: Lab) -> AnyView {
    let menu = lab.panel.offers("task").then(|| task_menu(lab));
    let values = Callback::new(move |()| Some(values(&lab.scenario.read())));
    let actions = view! { {menu} <CsvButton name="candidates" table=values /> };
    view! {
        {heading("One task, on every unit", Model.into(), actions.into_any())}
        {move || table(&lab.scenario.read())}
    }
    .into_any()
}

fn task_menu(Lab { panel, scenario, .. }: Lab) -> AnyView {
    let names = Memo::new(move |_| scenario.read().task_names.clone());
    let option = move |(index, name): (usize, String)| {
        let is_chosen = move || scenario.read().shape.operator == index;
        view! { <option value=name.clone() prop:selected=is_chosen>{name.clone()}</option> }
    };
    view! {
        <label class="figure-menu">
            <span>"Task"</span>
            <select aria-label="Task" on:change=move |event| panel.set("task", &event_target_value(&event))>
                {move || names.get().into_iter().enumerate().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}

fn table(scenario: &Scenario) -> AnyView {
    let choice = scenario.choice();
    let (alone, splits) = choice.candidates.split_at(scenario.platform.units.len());
    let merit = |it: &Candidate| (it != choice.winner(), it.score);
    let split = splits.iter().reduce(|best, it| if merit(it) < merit(best) { it } else { best });
    let longest = alone.iter().map(|it| it.estimate.latency()).fold(0.0, f64::max);
    let full_bar = longest.min(LONGEST_BAR * choice.winner().estimate.latency());
    let rows: Vec<_> =
        alone.iter().chain(split).map(|it| row(scenario, &choice, it, full_bar)).collect();
    let task = scenario.shape.task(&scenario.tasks);
    let no_split = split.is_none().then(|| {
        let why = if task.can_be_split() { "None is worth starting" } else { "Too little parallelism" };
        view! { <tr class="dropped"><th scope="row">"A split"<small>{why}</small></th><td colspan="8" /></tr> }
    });
    let titles = ["Compute", "Transfer", "Start-up", "Latency", "Interval", "Energy", "Score"];
    view! {
        <p class="hint">{describe(&task)}</p>
        <div class="table-scroll" tabindex="0" role="group" aria-label="Candidates">
            <table class="data-table stacks mapping-table" data-testid="candidates">
                <thead>
                    <tr>
                        <th scope="col">"Unit"</th>
                        <td class="bar"><ul class="figure-legend square mapping-keys"><li><i class="overhead" />"start-up"</li><li><i />"compute or transfer"</li></ul></td>
                        {titles.into_iter().map(|title| view! { <th scope="col">{title}</th> }).collect_view()}
                    </tr>
                </thead>
                <tbody>{rows} {no_split}</tbody>
            </table>
        </div>
        <p class="reading" data-testid="reason">{explain(scenario, &choice)}</p>
    }
    .into_any()
}

/// Every candidate, with the splits that the page leaves out.
fn values(scenario: &Scenario) -> Table {
    let mut table = Table::new(&[
        "Unit",
        "Compute (s)",
        "Transfer (s)",
        "Start-up (s)",
        "Latency (s)",
        "Interval (s)",
        "Energy (J)",
        "Score",
    ]);
    for Candidate { placement, estimate, dominated_by, score, .. } in &scenario.choice().candidates
    {
        let start_up = estimate.fill + estimate.dispatch;
        let numbers = [
            estimate.compute,
            estimate.transfer,
            start_up,
            estimate.latency(),
            estimate.interval(),
            estimate.energy(),
        ];
        let mut row = vec![Cell::from(words::placement(&scenario.platform, placement))];
        row.extend(numbers.map(Cell::from));
        row.push(dominated_by.is_none().then_some(*score).into());
        table.push(row);
    }
    table
}

fn row(scenario: &Scenario, choice: &Choice, candidate: &Candidate, full_bar: f64) -> AnyView {
    let Candidate { estimate, dominated_by, .. } = candidate;
    let start_up = estimate.fill + estimate.dispatch;
    let times =
        [estimate.compute, estimate.transfer, start_up, estimate.latency(), estimate.interval()];
    let score =
        if dominated_by.is_some() { "–".into() } else { format!("{:.2}", candidate.score) };
    let cells = times.into_iter().map(words::time).chain([words::energy(estimate.energy()), score]);
    let width = |seconds: f64| format!("{:.2}%", 100.0 * seconds / full_bar);
    view! {
        <tr aria-current=(candidate == choice.winner()).then_some("true") class:dropped=dominated_by.is_some()>
            <th scope="row">
                {words::placement(&scenario.platform, &candidate.placement)}
                <small>{words::verdict(&scenario.platform, choice, candidate)}</small>
            </th>
            <td class="bar">
                <div class:cut={estimate.latency() > full_bar}>
                    <i class="overhead" style:width=width(start_up) />
                    <i style:width=width(estimate.busy()) />
                </div>
            </td>
            {cells.map(|text| view! { <td>{text}</td> }).collect_view()}
        </tr>
    }
    .into_any()
}

fn describe(task: &Task) -> String {
    let jumping = match task.jumping < 1.0 {
        true => format!(" in {} of accesses", percent(task.jumping)),
        false => String::new(),
    };
    let [operations, bytes, stride, parallelism] =
        [task.operations, task.bytes, task.stride, task.parallelism].map(short);
    format!(
        "{operations} operations, {bytes} bytes, stride {stride}{jumping}, parallelism {parallelism}."
    )
}

fn explain(scenario: &Scenario, choice: &Choice) -> String {
    let winner = choice.winner();
    let weighted = scenario.weights.shares().into_iter().zip(winner.normalised);
    let terms =
        weighted.zip(["latency", "interval", "energy"]).filter(|((weight, _), _)| *weight > 0.0);
    let terms: Vec<_> = terms
        .map(|((weight, value), aim)| format!("{} of {value:.2} for {aim}", percent(weight)))
        .collect();
    let sum = if terms.len() > 1 { format!(": {}", terms.join(" + ")) } else { String::new() };
    format!(
        "A score compares a unit with the best on offer, by your weights. The lowest wins, and {} \
         has {:.2}{sum}. A split shows the compute, transfer and start-up of only one of its units.",
        scenario.platform.name(winner.placement.units),
        winner.score,
    )
}
