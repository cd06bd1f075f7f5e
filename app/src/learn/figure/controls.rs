//! A figure's sliders and menus. Each acts on every pane.

use leptos::prelude::*;
use models::graph::CostModel;
use models::simulate::Policy;
use protocol::course::Control;
use protocol::{Program, Setup, Subject};

use super::run::Run;
use crate::widgets::{Glyph, Icon, Slider};

const MOST_SEEDS: i64 = 20;

pub fn view(controls: &[Control], run: Run) -> Option<AnyView> {
    let start = move || run.figure.get_value().panes.into_iter().zip(run.panes());
    let is_changed = Memo::new(move |_| start().any(|(it, pane)| *pane.setup.read() != it.setup));
    let reset = move || start().for_each(|(it, pane)| pane.setup.set(it.setup));
    control_row(controls.iter().map(|it| control(it.clone(), run)).collect(), is_changed, reset)
}

pub fn control_row(
    controls: Vec<AnyView>,
    is_changed: Memo<bool>,
    reset: impl Fn() + 'static,
) -> Option<AnyView> {
    if controls.is_empty() {
        return None;
    }
    let row = view! {
        <div class="figure-controls">
            {controls}
            <button
                type="button"
                class="button quiet square"
                aria-label="Reset the figure"
                title="Reset the figure"
                aria-disabled=move || (!is_changed.get()).to_string()
                on:click=move |_| reset()
            >
                <Icon glyph=Glyph::Undo />
            </button>
        </div>
    };
    Some(row.into_any())
}

fn control(control: Control, run: Run) -> AnyView {
    match control {
        Control::Workers { min, max } => setting_slider(
            run,
            "Workers (P)",
            (min.into(), max.into()),
            |setup| setup.schedule.workers.into(),
            |setup, count| setup.schedule.workers = count as u32,
        ),
        Control::Seed => setting_slider(
            run,
            "Seed",
            (1, MOST_SEEDS.max(run.first_pane().setup.read_untracked().schedule.seed as i64)),
            |setup| setup.schedule.seed as i64,
            |setup, seed| setup.schedule.seed = seed as u64,
        ),
        Control::SpawnCost { max } => setting_slider(
            run,
            "Spawn cost",
            (0, max.into()),
            |setup| setup.settings().spawn_cost.into(),
            |setup, cost| setup.schedule.spawn_cost = Some(cost as u32),
        ),
        Control::StealCost { max } => setting_slider(
            run,
            "Steal cost",
            (0, max.into()),
            |setup| setup.settings().steal_cost.into(),
            |setup, cost| setup.schedule.steal_cost = Some(cost as u32),
        ),
        Control::Grain { range } => grain_slider(run, range),
        Control::Slider { name, range } => program_slider(run, name, range),
        Control::Policy(policies) => menu(
            run,
            "Policy",
            policies.into_iter().map(|policy: Policy| (policy, policy.title())).collect(),
            |setup| setup.schedule.policy,
            |setup, policy| setup.schedule.policy = policy,
        ),
        Control::Cost => menu(
            run,
            "Cost of a strand",
            vec![(CostModel::Unit, "One unit"), (CostModel::Operations, "Its operations")],
            |setup| setup.cost,
            |setup, cost| setup.cost = cost,
        ),
    }
}

fn change_setups(run: Run, change: impl Fn(&mut Setup)) {
    run.panes().iter().for_each(|pane| pane.setup.update(&change));
}

fn change_programs(run: Run, change: impl Fn(&mut Program)) {
    change_setups(run, |setup| {
        if let Subject::Program(program) = &mut setup.subject {
            change(program);
        }
    });
}

fn setting_slider(
    run: Run,
    label: &'static str,
    (min, max): (i64, i64),
    read: fn(&Setup) -> i64,
    write: fn(&mut Setup, i64),
) -> AnyView {
    let value = Memo::new(move |_| read(&run.first_pane().setup.read()));
    let change = move |value: i64| change_setups(run, |setup| write(setup, value));
    view! { <Slider label min max value on_change=change /> }.into_any()
}

/// What a program says of one of its sliders, once it has been compiled.
#[derive(Clone, PartialEq)]
struct Reported {
    range: (i64, i64),
    value: i64,
    description: String,
}

fn grain_slider(run: Run, range: Option<(u64, u64)>) -> AnyView {
    let reported = Memo::new(move |_| {
        let grain = run.panes().iter().find_map(|pane| pane.reported(|report| report.grain))?;
        Some(Reported {
            range: (grain.min as i64, grain.max as i64),
            value: grain.value as i64,
            description: String::new(),
        })
    });
    let chosen = Memo::new(move |_| Some(run.first_pane().setup.read().program()?.grain? as i64));
    let change = move |grain: i64| change_programs(run, |it| it.grain = Some(grain as u64));
    let range = range.map(|(min, max)| (min as i64, max as i64));
    macro_slider("Grain".into(), range, reported, chosen, change.into())
}

fn program_slider(run: Run, name: String, range: Option<(i64, i64)>) -> AnyView {
    let name = StoredValue::new(name);
    let reported = Memo::new(move |_| {
        let sliders =
            run.panes().into_iter().filter_map(|it| it.reported(|it| Some(it.sliders.clone())));
        let slider = sliders.flatten().find(|slider| slider.name == *name.read_value())?;
        Some(Reported {
            range: (slider.min, slider.max),
            value: slider.default,
            description: slider.description,
        })
    });
    let chosen = Memo::new(move |_| {
        run.first_pane().setup.read().program()?.sliders.get(&*name.read_value()).copied()
    });
    let change =
        move |value: i64| change_programs(run, |it| _ = it.sliders.insert(name.get_value(), value));
    macro_slider(name.get_value(), range, reported, chosen, change.into())
}

fn macro_slider(
    label: String,
    range: Option<(i64, i64)>,
    reported: Memo<Option<Reported>>,
    chosen: Memo<Option<i64>>,
    on_change: Callback<(i64,)>,
) -> AnyView {
    let known = Memo::new(move |_| chosen.get().or_else(|| Some(reported.get()?.value)));
    let range = Memo::new(move |_| range.or_else(|| Some(reported.get()?.range)));
    let value = Signal::derive(move || known.get().or(range.get().map(|it| it.0)).unwrap_or(0));
    let min = Signal::derive(move || range.get().map_or_else(|| value.get(), |it| it.0));
    let max = Signal::derive(move || range.get().map_or_else(|| value.get(), |it| it.1));
    let value_text = Signal::derive(move || known.get().is_none().then(|| "…".to_string()));
    let description =
        Signal::derive(move || reported.get().map(|it| it.description).unwrap_or_default());
    view! { <Slider label description min max value value_text on_change /> }.into_any()
}

fn menu<T: Copy + PartialEq + Send + Sync + 'static>(
    run: Run,
    label: &'static str,
    options: Vec<(T, &'static str)>,
    read: fn(&Setup) -> T,
    write: fn(&mut Setup, T),
) -> AnyView {
    let option = |(index, &(value, name)): (usize, &(T, &'static str))| {
        let is_chosen = move || read(&run.first_pane().setup.read()) == value;
        view! { <option value=index prop:selected=is_chosen>{name}</option> }
    };
    let listed = options.iter().enumerate().map(option).collect_view();
    let choose = move |event| {
        let index = event_target_value(&event).parse::<usize>().ok();
        if let Some(&(value, _)) = index.and_then(|index| options.get(index)) {
            change_setups(run, |setup| write(setup, value));
        }
    };
    view! {
        <label class="figure-menu">
            <span>{label}</span>
            <select aria-label=label on:change=choose>{listed}</select>
        </label>
    }
    .into_any()
}
