//! An axis laid along some pixels: its range, its ticks, and the mapping both ways.
//!
//! The ticks are chosen here because plotters crowds a logarithmic axis, and hangs on an empty range.

use crate::{Axis, Scale};

#[derive(Clone, Debug, PartialEq)]
pub struct Ruler {
    pub scale: Scale,
    /// Finite, and `min < max`, whatever the data was.
    pub min: f64,
    pub max: f64,
    pub ticks: Vec<f64>,
    /// The pixels of `min` and `max`.
    pub start: f64,
    pub end: f64,
}

/// Values beyond this, or nearer zero than its inverse, would overflow in the arithmetic below.
const LARGEST: f64 = 1e100;

impl Ruler {
    /// Covers `values` from pixel `start` to pixel `end`, with ticks at least `spacing` apart.
    pub fn new(
        axis: &Axis,
        values: impl IntoIterator<Item = f64>,
        (start, end): (f64, f64),
        spacing: f64,
    ) -> Self {
        let intervals = ((end - start).abs() / spacing).floor().clamp(1.0, 50.0);
        let (low, high) = extent(axis, values);
        let (min, max, ticks) = match axis.scale {
            Scale::Linear => linear(axis, low, high, intervals),
            Scale::Log2 => logarithmic(axis, 2.0, low, high, intervals),
            Scale::Log10 => logarithmic(axis, 10.0, low, high, intervals),
        };
        Self { scale: axis.scale, min, max, ticks, start, end }
    }

    pub fn pixel(&self, value: f64) -> f64 {
        let (min, max) = (self.straighten(self.min), self.straighten(self.max));
        self.start + (self.straighten(value) - min) / (max - min) * (self.end - self.start)
    }

    pub fn value(&self, pixel: f64) -> f64 {
        let (min, max) = (self.straighten(self.min), self.straighten(self.max));
        let straight = min + (pixel - self.start) / (self.end - self.start) * (max - min);
        if self.scale == Scale::Linear { straight } else { straight.exp() }
    }

    pub fn contains(&self, value: f64) -> bool {
        (self.min..=self.max).contains(&value)
    }

    fn straighten(&self, value: f64) -> f64 {
        match self.scale {
            Scale::Linear => value.clamp(-LARGEST, LARGEST),
            Scale::Log2 | Scale::Log10 => value.max(f64::MIN_POSITIVE).ln(),
        }
    }
}

/// The range to cover, widened when it would be empty. A linear axis takes in zero unless told not to.
fn extent(axis: &Axis, values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let is_linear = axis.scale == Scale::Linear;
    let usable = |value: &f64| {
        axis.scale.can_show(*value)
            && (*value == 0.0 || (1.0 / LARGEST..LARGEST).contains(&value.abs()))
    };
    let (min, max) = (axis.min.filter(usable), axis.max.filter(usable));
    let values = values.into_iter().filter(usable).chain(is_linear.then_some(0.0));
    let bounds = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = bounds.unwrap_or((1.0, 1.0));
    let (low, high) = (min.unwrap_or(low), max.unwrap_or(high));
    if high - low > low.abs() * 1e-6 {
        (low, high)
    } else if is_linear {
        (low, low + low.abs().max(1.0))
    } else {
        (low, low * 2.0)
    }
}

fn linear(axis: &Axis, low: f64, high: f64, intervals: f64) -> (f64, f64, Vec<f64>) {
    let least_step = ((high - low) / intervals).max(if axis.whole { 1.0 } else { 0.0 });
    let decade = 10f64.powf(least_step.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|multiple| multiple * decade);
    let step = steps.into_iter().find(|&step| step >= least_step).unwrap_or(10.0 * decade);
    let min = if axis.min.is_some() { low } else { low.min((low / step).floor() * step) };
    let max = if axis.max.is_some() { high } else { high.max((high / step).ceil() * step) };
    let ticks = whole_numbers_between(min / step, max / step).map(|index| index as f64 * step);
    (min, max, ticks.collect())
}

fn logarithmic(
    axis: &Axis,
    base: f64,
    low: f64,
    high: f64,
    intervals: f64,
) -> (f64, f64, Vec<f64>) {
    let power = |exponent: f64| base.powi(exponent as i32);
    let min = if axis.min.is_some() { low } else { low.min(power((low.log(base) + 1e-9).floor())) };
    let max =
        if axis.max.is_some() { high } else { high.max(power((high.log(base) - 1e-9).ceil())) };
    let stride = ((max / min).log(base) / intervals - 1e-9).ceil().max(1.0) as i64;
    let exponents = whole_numbers_between(min.log(base), max.log(base));
    let ticks = exponents.filter(|exponent| exponent % stride == 0);
    (min, max, ticks.map(|exponent| power(exponent as f64)).collect())
}

/// Counts an end that rounding has put just outside.
fn whole_numbers_between(low: f64, high: f64) -> impl Iterator<Item = i64> {
    (low - 1e-9).ceil() as i64..=(high + 1e-9).floor() as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn ticks(axis: Axis, values: &[f64], pixels: f64) -> Vec<f64> {
        Ruler::new(&axis, values.iter().copied(), (0.0, pixels), 50.0).ticks
    }

    #[test]
    fn ticks_are_round_and_thin_out_with_less_room() {
        let axis = |scale| Axis::new("", scale);
        assert_eq!(ticks(axis(Scale::Linear), &[3.0, 17.0], 200.0), [0.0, 5.0, 10.0, 15.0, 20.0]);
        assert_eq!(ticks(axis(Scale::Linear).whole(), &[2.0], 900.0), [0.0, 1.0, 2.0]);
        assert_eq!(ticks(axis(Scale::Log2), &[1.0, 64.0], 200.0), [1.0, 4.0, 16.0, 64.0]);
        assert_eq!(ticks(axis(Scale::Log10), &[0.2, 30.0], 200.0), [0.1, 1.0, 10.0, 100.0]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_data_gives_a_usable_range(
            values in prop::collection::vec(prop::num::f64::ANY, 0..4),
            min in prop::option::of(prop::num::f64::ANY),
            max in prop::option::of(prop::num::f64::ANY),
            scale in prop::sample::select(vec![Scale::Linear, Scale::Log2, Scale::Log10]),
        ) {
            let axis = Axis { min, max, ..Axis::new("", scale) };
            let ruler = Ruler::new(&axis, values, (0.0, 500.0), 50.0);
            prop_assert!(ruler.min.is_finite() && ruler.max.is_finite() && ruler.min < ruler.max);
            prop_assert!(ruler.ticks.len() <= 14);
        }

        #[test]
        fn a_pixel_maps_back_to_its_value(value in 0.01..1e6f64, is_log: bool) {
            let axis = Axis::new("", if is_log { Scale::Log10 } else { Scale::Linear });
            let ruler = Ruler::new(&axis, [0.5, value], (300.0, 10.0), 30.0);
            prop_assert!(ruler.contains(value));
            prop_assert!((ruler.value(ruler.pixel(value)) / value - 1.0).abs() < 1e-9);
        }
    }
}
