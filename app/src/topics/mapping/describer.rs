//! Adds a task description, from the analysis of any program that the Lab has.

use leptos::prelude::*;
use models::mapping::text::write_task;
use protocol::{Program, Reply, Request};

use super::Lab;
use super::trial::run_error;
use crate::experiment::ask_for;
use crate::lab::Entry;
use crate::timing::{Job, Tick};
use crate::widgets::{Glyph, Icon};

pub fn view(lab: Lab) -> AnyView {
    let job = Job::new();
    let chosen = RwSignal::new("matmul".to_owned());
    let option = move |Entry { id, title, .. }| {
        view! { <option value=id prop:selected=move || *chosen.read() == id>{title}</option> }
    };
    let add = move |_| {
        if let Some(entry) = Entry::find(&chosen.read_untracked()) {
            describe(lab, job, entry.id, entry.program());
        }
    };
    view! {
        <select aria-label="Program" hidden=move || job.is_running() on:change=move |event| chosen.set(event_target_value(&event))>
            {Entry::all().map(option).collect_view()}
        </select>
        <button type="button" class="button small" title="As it now stands in the Lab" hidden=move || job.is_running() on:click=add>
            <Icon glyph=Glyph::Plus />"Analyse and add"
        </button>
        {job.status()}
    }
    .into_any()
}

fn describe(Lab { panel, scenario, .. }: Lab, job: Job, stem: &'static str, program: Program) {
    job.start(async move {
        let pick = |reply| if let Reply::Description(task) = reply { Some(task) } else { None };
        let task =
            ask_for(job.asker, Request::Description(program), pick).await.map_err(run_error)?;
        let taken = scenario.read_untracked().task_names.clone();
        let numbered = (2..=taken.len() + 1).map(|number| format!("{stem} {number}"));
        let name = [stem.to_owned()].into_iter().chain(numbered).find(|name| !taken.contains(name));
        let name = name.unwrap_or_default();
        // At the top, where it can be seen at once.
        let text = format!(
            "{}\n{}",
            write_task(&name, &task),
            panel.settings.read_untracked().text("tasks")
        );
        panel.set("tasks", &text);
        panel.set("task", &name);
        Ok(())
    });
    job.report(Tick::step("Analysing"));
}
