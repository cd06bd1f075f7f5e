//! The controls that most readers never need.

use leptos::prelude::*;
use models::graph::CostModel;
use models::simulate::Policy;
use protocol::Overheads;

use super::session::Session;
use super::state::LabState;

#[component]
pub fn More(
    session: Session,
    /// A side of a comparison shows its policy outside, and has no real runs.
    #[prop(optional)]
    is_compared: bool,
) -> impl IntoView {
    let slow_motion = session.select(|state| state.slow_motion);
    let stdin = session.select(|state| state.draft.stdin.clone());
    let defaults = session.select(|state| Overheads::default_for(state.cost));
    let ignores_costs = session.select(is_greedy);
    let reset = move |_| {
        session.state.write().reset_settings(&session.entry);
        session.publishes_all.set(false);
    };
    view! {
        <div class="more">
            <h2 class="eyebrow">"Simulator"</h2>
            {(!is_compared).then(|| view! { <PolicyField session /> })}
            <CostField session />
            {number_field(session, Number {
                label: "Seed",
                read: |state| Some(state.schedule.seed as u32),
                write: |state, seed| state.schedule.seed = seed.unwrap_or(1).into(),
                default: Signal::stored(1),
            })}
            {number_field(session, Number {
                label: "Spawn cost",
                read: |state| state.schedule.spawn_cost,
                write: |state, cost| state.schedule.spawn_cost = cost,
                default: Signal::derive(move || defaults.get().spawn),
            })}
            {number_field(session, Number {
                label: "Steal cost",
                read: |state| state.schedule.steal_cost,
                write: |state, cost| state.schedule.steal_cost = cost,
                default: Signal::derive(move || defaults.get().steal),
            })}
            <p class="hint" hidden=move || !ignores_costs.get()>
                "A greedy list has no randomness and pays nothing, so it ignores these three."
            </p>

            <h2 class="eyebrow">"Program"</h2>
            {text_field(session, "Arguments", |state| &state.draft.arguments, |state| &mut state.draft.arguments)}
            {text_field(
                session,
                "Arguments for timed runs",
                |state| &state.draft.large_arguments,
                |state| &mut state.draft.large_arguments,
            )}
            <label class="field wide">
                <span>"Standard input"</span>
                <textarea
                    rows="2"
                    spellcheck="false"
                    prop:value=stdin
                    on:input=move |event| session.state.write().draft.stdin = event_target_value(&event)
                />
            </label>

            <h2 class="eyebrow" hidden=is_compared>"Real runs"</h2>
            <label class="check wide" hidden=is_compared>
                <input
                    type="checkbox"
                    prop:checked=slow_motion
                    on:change=move |event| session.state.write().slow_motion = event_target_checked(&event)
                />
                "Slow motion"
            </label>
            <p class="hint" hidden=is_compared>
                "Stretches each strand of the recorded run, so that thieves have time to arrive. Timed runs are never slowed."
            </p>
            <label class="check wide" hidden=is_compared>
                <input
                    type="checkbox"
                    prop:checked=session.publishes_all
                    on:change=move |event| session.publishes_all.set(event_target_checked(&event))
                />
                "Publish every spawn in timed runs"
            </label>
            <button class="button wide" on:click=reset>
                "Reset sliders and settings"
            </button>
        </div>
    }
    .into_any()
}

#[component]
pub fn PolicyField(session: Session) -> impl IntoView {
    let pictures = session.simulation.pictures;
    let unsuitable = Memo::new(move |_| {
        pictures.with_drawing(|drawing| drawing.unsuitable_policies.clone()).unwrap_or_default()
    });
    let chosen = session.select(|state| state.schedule.policy);
    let option = move |policy: Policy| {
        let obstacle = move || unsuitable.get().into_iter().find(|(other, _)| *other == policy);
        let label = move || match obstacle() {
            Some((_, reason)) => format!("{} ({reason})", policy.title()),
            None => policy.title().to_string(),
        };
        view! {
            <option value=policy.key() disabled=move || obstacle().is_some() prop:selected=move || chosen.get() == policy>
                {label}
            </option>
        }
    };
    let choose = move |event| {
        session.state.write().schedule.policy =
            Policy::from_key(&event_target_value(&event)).unwrap_or_default();
    };
    view! {
        <label class="field half">
            <span>"Policy"</span>
            <select aria-label="Policy" on:change=choose>{Policy::ALL.map(option).collect_view()}</select>
        </label>
    }
    .into_any()
}

#[component]
fn CostField(session: Session) -> impl IntoView {
    let is_unit = session.select(|state| state.cost == CostModel::Unit);
    let choose = move |event| {
        let mut state = session.state.write();
        state.cost = if event_target_value(&event) == "unit" {
            CostModel::Unit
        } else {
            CostModel::Operations
        };
        // These were given in the other unit.
        (state.schedule.spawn_cost, state.schedule.steal_cost) = (None, None);
    };
    view! {
        <label class="field half">
            <span>"Cost of a strand"</span>
            <select aria-label="Cost of a strand" on:change=choose>
                <option value="operations" prop:selected=move || !is_unit.get()>"Its operations"</option>
                <option value="unit" prop:selected=is_unit>"One unit"</option>
            </select>
        </label>
    }
    .into_any()
}

/// A whole number in the state. An empty field stands for its default.
struct Number {
    label: &'static str,
    read: fn(&LabState) -> Option<u32>,
    write: fn(&mut LabState, Option<u32>),
    default: Signal<u32>,
}

const LARGEST_NUMBER: u32 = 1_000_000;

fn number_field(session: Session, Number { label, read, write, default }: Number) -> AnyView {
    let value = session.select(read);
    let is_ignored = session.select(is_greedy);
    let shown = move || value.get().unwrap_or(default.get()).to_string();
    let accept = move |event| {
        if let Ok(number) = event_target_value(&event).parse::<f64>() {
            write(&mut session.state.write(), Some((number as u32).min(LARGEST_NUMBER)));
        }
    };
    // Whatever was typed, the field ends up showing the number in use.
    let tidy = move |event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        if input.value().is_empty() {
            write(&mut session.state.write(), None);
        }
        input.set_value(&untrack(shown));
    };
    view! {
        <label class="field">
            <span>{label}</span>
            <input type="number" min="0" max=LARGEST_NUMBER disabled=is_ignored prop:value=shown on:input=accept on:change=tidy />
        </label>
    }
    .into_any()
}

fn text_field(
    session: Session,
    label: &'static str,
    read: fn(&LabState) -> &String,
    write: fn(&mut LabState) -> &mut String,
) -> AnyView {
    let value = session.select(move |state| read(state).clone());
    view! {
        <label class="field half">
            <span>{label}</span>
            <input
                type="text"
                spellcheck="false"
                autocapitalize="off"
                prop:value=value
                on:input=move |event| *write(&mut session.state.write()) = event_target_value(&event)
            />
        </label>
    }
    .into_any()
}

fn is_greedy(state: &LabState) -> bool {
    state.schedule.policy == Policy::List
}
