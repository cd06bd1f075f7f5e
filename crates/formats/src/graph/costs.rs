//! Brings the tasks' costs to one unit and to whole numbers, and says where they came from.

use std::fmt;

use models::graph::{CostUnit, Measure};

use super::amount::{Amount, Flaw};

/// Where a task has several, the first of these counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CostSource {
    Cost,
    Weight,
    Time,
    Size,
    Label,
    SecondColumn,
    Runtime,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CostOrigin {
    /// Empty if no task has a cost, so that each costs 1.
    pub sources: Vec<CostSource>,
    /// How many tasks have none, and so cost 0, while others have one.
    pub missing: usize,
    pub unit: CostUnit,
    /// Whether they came in several units of time.
    pub is_converted: bool,
    pub is_rounded: bool,
    /// Whether labels such as `fib(4)` were taken for names.
    pub has_calls: bool,
}

/// A cost that a file gives. Its flaw matters only if no better source takes its place.
#[derive(Clone, Copy)]
pub(super) struct Stated<'text> {
    pub source: CostSource,
    pub amount: Result<Amount, Flaw>,
    pub written: &'text str,
}

/// Work up to this is exact in floating point too, where charts and JSON readers hold it.
const MOST_WORK: f64 = (1u64 << 53) as f64;
const MOST_DECIMALS: i32 = 100;

impl<'text> Stated<'text> {
    /// `None` unless the attribute is one that holds a cost. Graphviz leaves unset ones empty.
    pub fn in_attribute(name: &str, value: &'text str) -> Option<Stated<'text>> {
        let attributes = [CostSource::Cost, CostSource::Weight, CostSource::Time, CostSource::Size];
        let source = attributes.into_iter().find(|it| name.eq_ignore_ascii_case(it.key()))?;
        (!value.is_empty()).then(|| Stated { source, amount: Amount::parse(value), written: value })
    }

    pub fn offer_to(self, held: &mut Option<Stated<'text>>) {
        if held.is_none_or(|held| self.source <= held.source) {
            *held = Some(self);
        }
    }
}

impl CostSource {
    /// The stable name, for the command line's JSON.
    pub fn key(self) -> &'static str {
        match self {
            CostSource::Cost => "cost",
            CostSource::Weight => "weight",
            CostSource::Time => "time",
            CostSource::Size => "size",
            CostSource::Label => "label",
            CostSource::SecondColumn => "column",
            CostSource::Runtime => "runtime",
        }
    }

    fn phrase(self) -> String {
        match self {
            CostSource::Label => "the numbers that end the labels".into(),
            CostSource::SecondColumn => "the second column".into(),
            CostSource::Runtime => "the tasks’ run times".into(),
            attribute => format!("the “{}” attribute", attribute.key()),
        }
    }
}

/// Takes the shortest unit of time that is used, and as few decimals as keep every cost exact.
pub(super) fn to_whole_numbers(amounts: &[Option<Amount>], origin: &mut CostOrigin) -> Vec<u64> {
    origin.unit.measure = Measure::Plain;
    if origin.sources.is_empty() {
        return vec![1; amounts.len()];
    }
    let times = || amounts.iter().flatten().map(|it| it.measure).filter(|&it| it > Measure::Plain);
    let measure = times().min().unwrap_or(Measure::Plain);
    let values: Vec<f64> =
        amounts.iter().map(|amount| amount.map_or(0.0, |it| it.value_in(measure))).collect();

    let room = MOST_WORK / values.iter().sum::<f64>();
    let most_decimals = (room.log10().floor() as i32).min(MOST_DECIMALS);
    let mut decimals = most_decimals.min(0);
    for &value in &values {
        while decimals < most_decimals && !is_whole(shifted(value, decimals)) {
            decimals += 1;
        }
    }
    origin.unit = CostUnit { exponent: -decimals as i16, measure };
    origin.missing = amounts.iter().filter(|amount| amount.is_none()).count();
    origin.is_converted = times().any(|other| other != measure);
    origin.is_rounded = !values.iter().all(|&value| is_whole(shifted(value, decimals)));
    values.iter().map(|&value| shifted(value, decimals).round() as u64).collect()
}

fn shifted(value: f64, decimals: i32) -> f64 {
    let power = 10f64.powi(decimals.abs());
    if decimals < 0 { value / power } else { value * power }
}

/// But for the error of binary fractions, which makes 1.1 h come to 66.00000000000001 min.
fn is_whole(value: f64) -> bool {
    (value - value.round()).abs() <= (value * 2.0 * f64::EPSILON).min(0.01)
}

impl fmt::Display for CostOrigin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let phrases: Vec<String> = self.sources.iter().map(|source| source.phrase()).collect();
        match self.unit.measure.symbol() {
            _ if phrases.is_empty() => write!(out, "It has no costs, so each task costs 1.")?,
            "" => write!(out, "Costs come from {}.", phrases.join(" and "))?,
            unit => {
                let how = if self.is_converted { "converted to" } else { "in" };
                write!(out, "Costs come from {}, {how} {unit}.", phrases.join(" and "))?;
            }
        }
        match self.missing {
            0 => {}
            1 => write!(out, " One task has none, and costs 0.")?,
            count => write!(out, " {count} tasks have none, and cost 0.")?,
        }
        if self.is_rounded {
            write!(out, " They are rounded to multiples of 1e{}.", self.unit.exponent)?;
        }
        if self.has_calls {
            write!(out, " Labels such as f(1) and f(2) are names; write f (1) for a cost.")?;
        }
        Ok(())
    }
}
