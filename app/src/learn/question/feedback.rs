//! What a question says back: goals, verdicts, hints and solutions.

use leptos::prelude::*;
use protocol::course::{Assessment, Condition, Html, Mark, Score};

pub fn goals(goals: Vec<Html>) -> Option<AnyView> {
    let heading = if goals.len() == 1 { "Goal" } else { "Goals" };
    let items: Vec<_> = goals.into_iter().map(|goal| view! { <li inner_html=goal.0 /> }).collect();
    (!items.is_empty()).then(|| {
        view! { <div class="goals"><p class="eyebrow">{heading}</p><ul>{items}</ul></div> }
            .into_any()
    })
}

pub fn verdict(Assessment { mark, reply, conditions, score }: Assessment) -> AnyView {
    let could_be_better = score.as_ref().is_some_and(|score| score.time > score.best_time);
    let (class, heading) = match mark {
        Mark::Right if could_be_better => ("verdict unclear", "Accepted, but you can do better. "),
        Mark::Right => ("verdict right", "Right. "),
        Mark::Wrong => ("verdict wrong", "Not yet. "),
        Mark::Unclear => ("verdict unclear", ""),
    };
    let list = (!conditions.is_empty()).then(|| {
        view! { <ul class="conditions">{conditions.into_iter().map(condition).collect_view()}</ul> }
    });
    view! {
        <div class=class>
            <p><b>{heading}</b><span inner_html=reply.0 /></p>
            {list}
            {score.map(comparison)}
        </div>
    }
    .into_any()
}

pub fn help(heading: &'static str, markup: String, picture: Option<AnyView>) -> AnyView {
    view! {
        <div class="question-help">
            <p class="eyebrow">{heading}</p>
            <div class="prose" inner_html=markup />
            {picture}
        </div>
    }
    .into_any()
}

fn condition(Condition { text, is_met }: Condition) -> AnyView {
    view! {
        <li class:met=is_met>
            <span class="visually-hidden">{if is_met { "Met: " } else { "Not met: " }}</span>
            <span inner_html=text.0 />
        </li>
    }
    .into_any()
}

fn comparison(Score { time, best_time }: Score) -> AnyView {
    let bar = |name: &'static str, length: u64| {
        let width = format!("{}%", 100.0 * length as f64 / time.max(1) as f64);
        view! { <dt>{name}</dt><dd><span style:width=width>{length}</span></dd> }
    };
    view! { <dl class="score">{bar("Your time", time)}{bar("Best time", best_time)}</dl> }
        .into_any()
}
