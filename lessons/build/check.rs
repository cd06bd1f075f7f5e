//! Finds an author's mistakes, each with its file and line.

use std::ops::Range;

use models::MAX_WORKERS;
use models::simulate::Policy;

use crate::language::{ANSWER, CHANGED, Names, QUANTITIES, evaluate, fill};
use crate::schema::{Description, Example, Question, Text};

/// Each problem is one line, of the form `fib.toml:12: what is wrong`.
pub fn example(id: &str, source: &str, toml: &str) -> Result<Example, Vec<String>> {
    let mut checker = Checker { id, toml, sliders: slider_names(source), problems: Vec::new() };
    checker.source(source);
    let description = toml::from_str(toml)
        .inspect(|description| checker.description(description))
        .inspect_err(|error| checker.report(error.span().unwrap_or(0..0), error.message()));
    match description {
        Ok(description) if checker.problems.is_empty() => {
            Ok(Example { id: id.to_owned(), source: source.to_owned(), description })
        }
        _ => Err(checker.problems),
    }
}

/// The Lab's editor shows this much of a line on a small laptop.
const LONGEST_LINE: usize = 55;

struct Checker<'a> {
    id: &'a str,
    toml: &'a str,
    sliders: Vec<&'a str>,
    problems: Vec<String>,
}

impl Checker<'_> {
    fn source(&mut self, source: &str) {
        let id = self.id;
        if !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-')) {
            let advice = "the name goes into links, so keep to a-z, 0-9 and -";
            self.problems.push(format!("{id}.c:1: {advice}"));
        }
        for (line, text) in (1..).zip(source.lines()) {
            if text.chars().count() > LONGEST_LINE {
                let advice = format!("the editor has room for {LONGEST_LINE} columns");
                self.problems.push(format!("{id}.c:{line}: {advice}"));
            }
        }
    }

    fn description(&mut self, description: &Description) {
        if !(1..=MAX_WORKERS).contains(description.workers.get_ref()) {
            self.report(description.workers.span(), &format!("give 1 to {MAX_WORKERS} workers"));
        }
        for (index, question) in description.questions.iter().enumerate() {
            if description.questions[..index].iter().any(|earlier| earlier.id == question.id) {
                self.report(question.id.span(), "an earlier question has this id");
            }
            self.shape(question);
            self.expressions(question);
        }
    }

    fn shape(&mut self, question: &Question) {
        let Question { id, answer, tolerance, unit, mistakes, options, .. } = question;
        let is_numeric = tolerance.is_some() || unit.is_some() || !mistakes.is_empty();
        let can_be_right = options.iter().any(|option| option.right || option.right_when.is_some());
        let problem = match (answer, options.len()) {
            (Some(_), 0) => None,
            (Some(_), _) => Some("give an `answer` or options, but not both"),
            (None, 0 | 1) => Some("give an `answer`, or at least two options"),
            _ if is_numeric => Some("`tolerance`, `unit` and mistakes need an `answer`"),
            _ if !can_be_right => Some("no option has `right` or `right_when`"),
            _ => None,
        };
        if let Some(problem) = problem {
            self.report(id.span(), problem);
        }
        for option in options.iter().filter(|option| !option.right && option.reply.is_none()) {
            self.report(option.text.span(), "an option that can be wrong needs a `reply`");
        }
        if let Some(tolerance) = tolerance
            && !(0.0..1.0).contains(tolerance.get_ref())
        {
            self.report(tolerance.span(), "a tolerance is a share of the answer, such as 0.05");
        }
    }

    fn expressions(&mut self, question: &Question) {
        let sliders = self.sliders.clone();
        let on_screen =
            |name: &str| (QUANTITIES.contains(&name) || sliders.contains(&name)).then_some(1.0);
        let names = |name: &str| match name.strip_prefix(CHANGED) {
            Some(name) if !question.change.is_empty() => on_screen(name),
            _ => on_screen(name),
        };
        let with_answer = |name: &str| match question.answer {
            Some(_) if name == ANSWER => Some(1.0),
            _ => names(name),
        };
        for (name, value) in &question.change {
            self.change(name, value, &on_screen);
        }
        self.check(question.when.iter().chain(&question.answer), evaluate, &names);
        self.check([&question.prompt, &question.hint], fill, &names);
        self.check([&question.solution], fill, &with_answer);
        for mistake in &question.mistakes {
            self.check([&mistake.value], evaluate, &names);
            self.check([&mistake.reply], fill, &names);
        }
        for option in &question.options {
            self.check(&option.right_when, evaluate, &names);
            self.check(option.reply.iter().chain([&option.text]), fill, &names);
        }
    }

    fn change(&mut self, name: &str, value: &Text, names: Names) {
        if name == "policy" {
            if Policy::from_key(value.get_ref()).is_none() {
                let keys = Policy::ALL.map(Policy::key).join(", ");
                self.report(value.span(), &format!("the policies are {keys}"));
            }
        } else if name == "P" || self.sliders.contains(&name) {
            self.check([value], evaluate, names);
        } else {
            self.report(value.span(), &format!("`{name}` is not P, policy or a slider"));
        }
    }

    fn check<'t, T>(
        &mut self,
        texts: impl IntoIterator<Item = &'t Text>,
        read: fn(&str, Names) -> Result<T, String>,
        names: Names,
    ) {
        for text in texts {
            if let Err(problem) = read(text.get_ref(), names) {
                self.report(text.span(), &problem);
            }
        }
    }

    fn report(&mut self, span: Range<usize>, problem: &str) {
        let line = self.toml.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1;
        self.problems.push(format!("{}.toml:{line}: {}", self.id, problem.replace('\n', " ")));
    }
}

/// Only the names: asking the compiler would make every build of the page wait for it.
fn slider_names(source: &str) -> Vec<&str> {
    let lines = source.lines().filter(|line| line.contains("// slider "));
    lines.filter_map(|line| line.strip_prefix("#define")?.split_whitespace().next()).collect()
}
