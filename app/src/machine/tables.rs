//! A profile's figures, to read or to edit.

use charts::number::{bytes, short};
use formats::table::Table;
use leptos::prelude::*;
use models::machine::{Arithmetic, Cores, Figure, MOST_CACHES, PRESETS, Profile};
use web_sys::HtmlInputElement;

use super::use_machine;
use crate::export::csv_button;
use crate::widgets::{Glyph, Icon, notice};

type PeakOf = fn(Arithmetic, Cores) -> Figure;

const BOTH: [(Cores, &str); 2] = [(Cores::One, "one core"), (Cores::All, "all cores")];
const CEILINGS: [(&str, PeakOf); 3] =
    [("Scalar", Figure::Scalar), ("SIMD", Figure::Simd), ("FMA", Figure::Fma)];

#[derive(Clone, Copy)]
struct Sheet {
    /// The profile as edited so far, while it is being edited.
    draft: RwSignal<Option<Profile>>,
    shown: Memo<Profile>,
}

pub fn figures() -> AnyView {
    let (machine, draft) = (use_machine(), RwSignal::new(None::<Profile>));
    let shown = Memo::new(move |_| draft.get().unwrap_or_else(|| (*machine.profile()).clone()));
    let sheet = Sheet { draft, shown };
    let problem = RwSignal::new(None::<String>);
    let is_editing = Memo::new(move |_| draft.read().is_some());
    let caches = Memo::new(move |_| shown.read().caches.len());
    let cancel = move || {
        draft.set(None);
        problem.set(None);
    };
    let edit_or_save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(edited) = draft.get_untracked() else {
            return draft.set(Some(editable_copy(shown.get_untracked())));
        };
        match edited.check() {
            Ok(()) => {
                machine.change(|shelf| shelf.keep_custom(edited));
                cancel();
            }
            Err(cause) => problem.set(Some(format!("Not saved, because {cause}."))),
        }
    };
    let origin = Memo::new(move |_| shown.read().provenance().name());
    let tables = move || {
        let (is_editing, caches) = (is_editing.get(), caches.get());
        view! {
            {sheet.peaks(is_editing)}
            {sheet.levels(is_editing, caches)}
            {sheet.scheduling(is_editing)}
        }
    };
    view! {
        <form class="card topic-part machine-figures" aria-labelledby="machine-figures" novalidate on:submit=edit_or_save>
            <header class="part-heading">
                <h2 id="machine-figures">"Figures"</h2>
                <span class=move || format!("provenance {}", origin.get()) data-testid="profile-origin">{origin}</span>
                <div>
                    {move || csv_button("the figures", as_csv(&machine.profile()))}
                    <button type="button" class="button quiet small" hidden=move || !is_editing.get() on:click=move |_| cancel()>"Cancel"</button>
                    <button type="submit" class="button small" class:primary=is_editing>
                        <Icon glyph=Glyph::Pencil />{move || if is_editing.get() { "Save" } else { "Edit" }}
                    </button>
                </div>
            </header>
            {move || problem.get().map(|text| notice::failure(&text))}
            <div class="machine-tables">{tables}</div>
        </form>
    }
    .into_any()
}

fn as_csv(profile: &Profile) -> Table {
    let origin = profile.provenance().name();
    let (one, all) = (format!("One core ({origin})"), format!("All cores ({origin})"));
    let mut table = Table::new(&["Figure", one.as_str(), all.as_str()]);
    let mut add = |name: String, figure: &dyn Fn(Cores) -> Figure| {
        let [one, all] = BOTH.map(|(cores, _)| profile.figure(figure(cores)));
        table.push(vec![name.into(), one.into(), all.into()]);
    };
    for kind in Arithmetic::ALL {
        for (ceiling, figure) in CEILINGS {
            add(format!("{} {ceiling} peak ({})", kind.name(), kind.rate_unit()), &|on| {
                figure(kind, on)
            });
        }
    }
    for level in 0..=profile.caches.len() {
        let name = profile.level_name(level);
        add(format!("{name} size (KiB)"), &|_| Figure::Kibibytes(level));
        add(format!("{name} bandwidth (GB/s)"), &|on| Figure::Bandwidth(level, on));
        add(format!("{name} latency (ns)"), &|on| Figure::Latency(level, on));
    }
    add("A spawn (ns)".into(), &|_| Figure::Spawn);
    add("A steal (ns)".into(), &|_| Figure::Steal);
    table
}

/// What was measured, and a preset, stay as they are.
fn editable_copy(profile: Profile) -> Profile {
    let is_original = profile.is_measured || is_preset(&profile);
    let name = if is_original { format!("{}, edited", profile.name) } else { profile.name.clone() };
    Profile { name, is_measured: false, curves: None, ..profile }
}

fn is_preset(profile: &Profile) -> bool {
    PRESETS.iter().any(|preset| (preset.profile)() == *profile)
}

impl Sheet {
    fn peaks(self, is_editing: bool) -> AnyView {
        let row = |arithmetic: Arithmetic| {
            let name = arithmetic.name();
            let pair = |(ceiling, figure): (&str, fn(Arithmetic, Cores) -> Figure)| {
                let subject = format!("{name} {ceiling} peak");
                self.pair(is_editing, &subject, &|cores| figure(arithmetic, cores))
            };
            view! { <tr><th scope="row">{name}</th>{CEILINGS.map(pair)}</tr> }
        };
        let groups = CEILINGS.map(|(ceiling, _)| ceiling);
        let rows = Arithmetic::ALL.map(row).into_any();
        table("Peaks, in GFLOP/s or Gop/s", None, &groups, rows)
    }

    fn levels(self, is_editing: bool, caches: usize) -> AnyView {
        let row = |level: usize| {
            let name = self.shown.read_untracked().level_name(level);
            let size = match level < caches {
                true => {
                    self.cell(is_editing, format!("{name} size in KiB"), Figure::Kibibytes(level))
                }
                false => view! { <td /> }.into_any(),
            };
            let (bandwidth, latency) = (format!("{name} bandwidth"), format!("{name} latency"));
            let bandwidth = self.pair(is_editing, &bandwidth, &|it| Figure::Bandwidth(level, it));
            let latency = self.pair(is_editing, &latency, &|it| Figure::Latency(level, it));
            view! { <tr><th scope="row">{name}</th>{size}{bandwidth}{latency}</tr> }
        };
        let rows = (0..=caches).map(row).collect_view().into_any();
        let size = if is_editing { "Size (KiB)" } else { "Size" };
        let groups = ["Bandwidth (GB/s)", "Latency (ns)"];
        view! {
            <div>
                {table("Caches and memory", Some(size), &groups, rows)}
                <p class="machine-levels" hidden=!is_editing>
                    <button type="button" class="button quiet small" disabled=caches == MOST_CACHES on:click=move |_| self.edit(Profile::add_cache)>"Add a cache"</button>
                    <button type="button" class="button quiet small" disabled=caches == 0 on:click=move |_| self.edit(|it| _ = it.caches.pop())>"Remove the last cache"</button>
                </p>
            </div>
        }
        .into_any()
    }

    fn scheduling(self, is_editing: bool) -> AnyView {
        let row = |(label, figure): (&'static str, Figure)| {
            view! { <tr><th scope="row">{label}</th>{self.cell(is_editing, label.into(), figure)}</tr> }
        };
        let rows = [
            ("Cores", Figure::Cores),
            ("A spawn (ns)", Figure::Spawn),
            ("A steal (ns)", Figure::Steal),
        ];
        let rename = move |event| self.edit(|profile| profile.name = event_target_value(&event));
        let name = is_editing.then(|| {
            let name = self.shown.read_untracked().name.clone();
            view! { <label class="field"><span>"Name"</span><input type="text" value=name on:input=rename /></label> }
        });
        view! {
            <div>
                <table class="data-table"><caption>"Scheduling"</caption><tbody>{rows.map(row)}</tbody></table>
                {name}
            </div>
        }
        .into_any()
    }

    fn pair(self, is_editing: bool, subject: &str, figure: &dyn Fn(Cores) -> Figure) -> AnyView {
        let cell = |(cores, on)| self.cell(is_editing, format!("{subject} on {on}"), figure(cores));
        BOTH.map(cell).into_any()
    }

    fn cell(self, is_editing: bool, label: String, figure: Figure) -> AnyView {
        if !is_editing {
            let text = move || match (self.shown.read().figure(figure), figure) {
                (None, _) => "–".to_owned(),
                (Some(size), Figure::Kibibytes(_)) => bytes((size * 1024.0) as u64),
                (Some(value), _) => short(value),
            };
            return view! { <td data-figure=label>{text}</td> }.into_any();
        }
        let value = self.shown.read_untracked().figure(figure);
        let value = value.map(|value| ((value * 1000.0).round() / 1000.0).to_string());
        let change = move |event| {
            let typed = event_target::<HtmlInputElement>(&event).value_as_number();
            self.edit(|profile| profile.set_figure(figure, (!typed.is_nan()).then_some(typed)));
        };
        view! { <td><input type="number" step="any" min="0" aria-label=label value=value on:input=change /></td> }
            .into_any()
    }

    fn edit(self, change: impl FnOnce(&mut Profile)) {
        self.draft.write().as_mut().map(change);
    }
}

/// Each group has a column for one core and one for all. `single` heads a lone column before them.
fn table(
    caption: &'static str,
    single: Option<&'static str>,
    groups: &[&'static str],
    rows: AnyView,
) -> AnyView {
    let group = |&name: &&'static str| view! { <th scope="colgroup" colspan="2">{name}</th> };
    let pair = |_| view! { <th scope="col">"1 core"</th><th scope="col">"All"</th> };
    view! {
        <div class="table-scroll" tabindex="0" role="group" aria-label=caption>
            <table class="data-table">
                <caption>{caption}</caption>
                <thead>
                    <tr>
                        <td rowspan="2" />
                        {single.map(|name| view! { <th scope="col" rowspan="2">{name}</th> })}
                        {groups.iter().map(group).collect_view()}
                    </tr>
                    <tr>{groups.iter().map(pair).collect_view()}</tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
    }
    .into_any()
}
