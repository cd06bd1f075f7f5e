//! Summaries of repeated measurements, which an outlier does not move.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub minimum: f64,
    pub lower_quartile: f64,
    pub median: f64,
    pub upper_quartile: f64,
    pub maximum: f64,
}

pub fn median(samples: &[f64]) -> Option<f64> {
    Spread::of(samples).map(|spread| spread.median)
}

/// How many times as fast the second set of times is, by the medians, and from the least to the
/// most that any two of their samples would give.
pub fn ratio(before: Spread, after: Spread) -> Ratio {
    Ratio {
        least: before.minimum / after.maximum,
        median: before.median / after.median,
        most: before.maximum / after.minimum,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ratio {
    pub least: f64,
    pub median: f64,
    pub most: f64,
}

impl Ratio {
    /// Whether every sample of one set beat every sample of the other.
    pub fn is_clear(self) -> bool {
        self.least > 1.0 || self.most < 1.0
    }
}

impl Spread {
    /// Whether even the middle half of the samples disagree by much, so that the median is shaky.
    pub fn is_noisy(self) -> bool {
        self.upper_quartile - self.lower_quartile > 0.15 * self.median
    }

    /// Tukey's rule: more than 1.5 interquartile ranges outside the quartiles. A few samples can
    /// agree very closely by chance, so an outlier must also be a tenth away from the median.
    pub fn is_outlier(self, sample: f64) -> bool {
        let reach = 1.5 * (self.upper_quartile - self.lower_quartile);
        let fences = self.lower_quartile - reach..=self.upper_quartile + reach;
        !fences.contains(&sample) && (sample - self.median).abs() > 0.1 * self.median
    }

    /// Every sample multiplied by a positive factor.
    pub fn times(self, factor: f64) -> Spread {
        Spread {
            minimum: self.minimum * factor,
            lower_quartile: self.lower_quartile * factor,
            median: self.median * factor,
            upper_quartile: self.upper_quartile * factor,
            maximum: self.maximum * factor,
        }
    }

    /// Interpolates between neighbouring samples, and leaves out any that is not finite.
    pub fn of(samples: &[f64]) -> Option<Spread> {
        let mut sorted: Vec<f64> = samples.iter().copied().filter(|x| x.is_finite()).collect();
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len().checked_sub(1)?;
        let quantile = |share: f64| {
            let rank = share * last as f64;
            let (below, above) = (sorted[rank.floor() as usize], sorted[rank.ceil() as usize]);
            below + (above - below) * rank.fract()
        };
        Some(Spread {
            minimum: quantile(0.0),
            lower_quartile: quantile(0.25),
            median: quantile(0.5),
            upper_quartile: quantile(0.75),
            maximum: quantile(1.0),
        })
    }
}
