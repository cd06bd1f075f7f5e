//! The names that a chapter or an exercise can use, and their values.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use models::game::Rules;
use protocol::course::Html;
use protocol::{Setup, TopicState};

use super::placeholder::{compute, group_digits, replace_placeholders};
use super::setup::{change, check_against};
use super::source::Files;
use super::{Bench, Examination, Flaw, Text};
use crate::language::{evaluate_with, unknown_name};

/// Authors' programs are small, so one that runs longer than this never ends.
pub(super) const MOST_OPERATIONS: u64 = 500_000_000;

pub struct Scope<'a> {
    pub(super) files: &'a Files,
    /// The `let` expressions. Each is worked out when it is first needed, and then kept.
    pub(super) formulas: BTreeMap<String, Text>,
    /// Placeholders that stand for words, such as `path`.
    pub(super) words: BTreeMap<&'static str, String>,
    pub(super) rules: Rules,
    pub(super) graph_seed: u64,
    numbers: RefCell<BTreeMap<String, f64>>,
    /// By what comes before a fact's name: `fib4.`, `left.`, or nothing.
    setups: BTreeMap<String, Setup>,
    topics: BTreeMap<String, TopicState>,
    pub(super) bench: RefCell<&'a mut dyn Bench>,
    examined: RefCell<Vec<(Setup, Rc<Examination>)>>,
    open_formulas: Cell<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(bench: &'a mut dyn Bench, files: &'a Files) -> Scope<'a> {
        Scope {
            files,
            formulas: BTreeMap::new(),
            words: BTreeMap::new(),
            rules: Rules::Assign,
            graph_seed: 0,
            numbers: RefCell::default(),
            setups: BTreeMap::new(),
            topics: BTreeMap::new(),
            bench: RefCell::new(bench),
            examined: RefCell::default(),
            open_formulas: Cell::new(0),
        }
    }

    /// Fills in the placeholders of text that is already markup.
    pub fn markup(&self, template: &Text) -> Result<Html, Flaw> {
        self.fill(template, |plain, contents| {
            let plain = if contents.ends_with(":0") { plain } else { group_digits(plain) };
            Html::from_text(&plain).0
        })
        .map(Html)
    }

    pub(super) fn plain(&self, template: &Text) -> Result<String, Flaw> {
        self.fill(template, |plain, _| plain)
    }

    pub(super) fn number(&self, expression: &Text) -> Result<f64, Flaw> {
        match self.evaluate(&expression.text).map_err(|message| expression.flaw(message))? {
            value if value.is_finite() => Ok(value),
            value => Err(expression.flaw(format!("`{}` comes to {value}", expression.text))),
        }
    }

    pub(super) fn whole<T: TryFrom<i64>>(&self, expression: &Text) -> Result<T, Flaw> {
        whole(self.number(expression)?).map_err(|message| expression.flaw(message))
    }

    pub(super) fn holds(&self, condition: &Text) -> Result<bool, Flaw> {
        Ok(self.number(condition)? != 0.0)
    }

    pub(super) fn evaluate(&self, expression: &str) -> Result<f64, String> {
        evaluate_with(expression, &|name| self.look_up(name))
    }

    pub(super) fn define(&mut self, name: &str, value: f64) {
        self.numbers.get_mut().insert(name.to_owned(), value);
    }

    pub(super) fn name_setup(&mut self, prefix: &str, setup: Setup) {
        self.setups.insert(prefix.to_owned(), setup);
    }

    pub(super) fn name_topic(&mut self, prefix: &str, state: TopicState) {
        self.topics.insert(prefix.to_owned(), state);
    }

    pub(super) fn own_topic(&self) -> Option<TopicState> {
        self.topics.get("").cloned()
    }

    /// The one whose facts need no prefix.
    pub(super) fn own_setup(&self) -> Result<Setup, Flaw> {
        let missing = "this kind of exercise needs a `[setup]` with a program or a graph";
        self.setups.get("").cloned().ok_or_else(|| missing.into())
    }

    /// Ready for another draw.
    pub(super) fn forget(&mut self) {
        self.numbers.get_mut().clear();
        self.setups.clear();
        self.topics.clear();
        self.examined.get_mut().clear();
    }

    /// For an author's setup, in which every setting must take effect.
    pub(super) fn examine(&self, setup: &Setup) -> Result<Rc<Examination>, String> {
        let examination = self.try_out(setup, MOST_OPERATIONS)?;
        check_against(setup, &examination).map(|()| examination)
    }

    pub(super) fn try_out(&self, setup: &Setup, budget: u64) -> Result<Rc<Examination>, String> {
        if let Some((_, known)) = self.examined.borrow().iter().find(|(other, _)| other == setup) {
            return Ok(known.clone());
        }
        let examination = Rc::new(self.bench.borrow_mut().examine(setup, budget)?);
        self.examined.borrow_mut().push((setup.clone(), examination.clone()));
        Ok(examination)
    }

    fn fill(&self, template: &Text, write: fn(String, &str) -> String) -> Result<String, Flaw> {
        let filled = replace_placeholders(&template.text, |contents| {
            let words = self.words.get(contents.trim()).cloned();
            words
                .map_or_else(|| compute(contents, &|name| self.look_up(name)), Ok)
                .map(|plain| write(plain, contents))
        });
        filled.map_err(|flaw| Flaw { offset: template.offset, ..flaw })
    }

    fn look_up(&self, name: &str) -> Result<f64, String> {
        if let Some(&value) = self.numbers.borrow().get(name) {
            return Ok(value);
        }
        let Some(formula) = self.formulas.get(name) else { return self.fact(name) };
        if self.open_formulas.get() > self.formulas.len() {
            return Err(format!("`{name}` depends on itself"));
        }
        self.open_formulas.update(|open| open + 1);
        let value = self.evaluate(&formula.text);
        self.open_formulas.update(|open| open - 1);
        self.numbers.borrow_mut().insert(name.to_owned(), value.clone()?);
        value
    }

    /// Reads a name such as `left.T_P[P=8,policy=static]`.
    fn fact(&self, name: &str) -> Result<f64, String> {
        let (path, changes) = name.trim_end_matches(']').split_once('[').unwrap_or((name, ""));
        let (prefix, fact) = path.split_at(path.rfind('.').map_or(0, |dot| dot + 1));
        let changes: Vec<_> = changes.split(',').filter_map(|it| it.split_once('=')).collect();
        if let Some(state) = self.topics.get(prefix)
            && let Some(value) = self.topic_fact(state.clone(), &changes, fact)?
        {
            return Ok(value);
        }
        let mut setup = self.setups.get(prefix).ok_or_else(|| unknown_name(path))?.clone();
        for (setting, value) in &changes {
            change(&mut setup, setting, value, self)?;
        }
        if let Some(value) = self.inspected_fact(fact, &setup)? {
            return Ok(value);
        }
        let examination = if changes.is_empty() {
            self.try_out(&setup, MOST_OPERATIONS)?
        } else {
            self.examine(&setup)?
        };
        examination.fact(fact, self.rules)
    }
}

pub(super) fn whole<T: TryFrom<i64>>(value: f64) -> Result<T, String> {
    if !value.is_finite() || (value - value.round()).abs() > 1e-9 {
        return Err(format!("this needs a whole number, and comes to {value}"));
    }
    T::try_from(value.round() as i64).map_err(|_| format!("{value} is out of range here"))
}
