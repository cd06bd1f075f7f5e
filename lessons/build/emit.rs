//! Writes checked examples as Rust. A string's `Debug` form is its literal.

use models::simulate::Policy;

use crate::schema::{Choice, Description, Example, Mistake, Question, Text};

pub fn catalogue(examples: &[Example]) -> String {
    format!(
        "use crate::Example;
         use crate::exercise::{{Change, Choice, Exercise, Kind, Mistake}};
         pub static EXAMPLES: &[Example] = {};
         pub static EXERCISES: &[(&str, &[Exercise])] = {};",
        slice(examples, example),
        slice(examples, exercises),
    )
}

fn example(Example { id, source, description }: &Example) -> String {
    let Description { title, summary, things_to_try, workers, cost, .. } = description;
    format!(
        "Example {{ id: {id:?}, file_name: \"{id}.c\", title: {title:?}, summary: {summary:?},
         things_to_try: &{things_to_try:?}, source: {source:?}, workers: {workers},
         cost: models::graph::CostModel::{cost:?} }}"
    )
}

fn exercises(example: &Example) -> String {
    format!("({:?}, {})", example.id, slice(&example.description.questions, exercise))
}

fn exercise(question: &Question) -> String {
    format!(
        "Exercise {{ id: {:?}, when: {:?}, changes: {}, prompt: {:?}, kind: {}, hint: {:?},
         solution: {:?} }}",
        question.id.get_ref(),
        text_or(&question.when, "true"),
        slice(&question.change, change),
        question.prompt.get_ref(),
        kind(question),
        question.hint.get_ref(),
        question.solution.get_ref(),
    )
}

fn change((name, value): (&String, &Text)) -> String {
    let value = value.get_ref();
    match name.as_str() {
        "policy" => {
            let policy = Policy::from_key(value).expect("the policy was checked");
            format!("Change::Policy(models::simulate::Policy::{policy:?})")
        }
        "P" => format!("Change::Workers({value:?})"),
        "GRAIN" => format!("Change::Grain({value:?})"),
        _ => format!("Change::Slider({name:?}, {value:?})"),
    }
}

fn kind(question: &Question) -> String {
    let Some(answer) = &question.answer else {
        return format!("Kind::Choice({})", slice(&question.options, choice));
    };
    format!(
        "Kind::Number {{ answer: {:?}, tolerance: {:?}, unit: {:?}, mistakes: {} }}",
        answer.get_ref(),
        question.tolerance.as_ref().map(|tolerance| tolerance.get_ref()),
        question.unit.as_deref().unwrap_or(""),
        slice(&question.mistakes, mistake),
    )
}

fn mistake(Mistake { value, reply }: &Mistake) -> String {
    format!("Mistake {{ value: {:?}, reply: {:?} }}", value.get_ref(), reply.get_ref())
}

fn choice(choice: &Choice) -> String {
    format!(
        "Choice {{ text: {:?}, right: {:?}, reply: {:?} }}",
        choice.text.get_ref(),
        if choice.right { "true" } else { text_or(&choice.right_when, "false") },
        text_or(&choice.reply, ""),
    )
}

fn text_or<'a>(text: &'a Option<Text>, default: &'a str) -> &'a str {
    text.as_ref().map_or(default, |text| text.get_ref())
}

fn slice<T>(items: impl IntoIterator<Item = T>, write: fn(T) -> String) -> String {
    format!("&[{}]", items.into_iter().map(write).collect::<Vec<_>>().join(",\n"))
}
