//! When a program has run often enough to be timed.
//!
//! A browser starts new code in a slow tier, and optimises a function once it has been hot, but
//! never in mid-call. So a program is run whole, unmeasured, until it stops getting faster. Its
//! own timers then see optimised code too, even around one long loop in `main`.

/// One pass this long has made everything that matters hot.
const LONG_PASS_MILLISECONDS: f64 = 400.0;
const MOST_PASSES: u32 = 5;
/// A pass that takes less than this share of the one before was still warming up.
const STILL_FASTER: f64 = 0.85;
/// Shorter times say more about the clock than about the code.
const SHORTEST_TELLING_MILLISECONDS: f64 = 0.2;

#[derive(Clone, Copy, Default)]
pub struct WarmUp {
    passes: u32,
    last_milliseconds: Option<f64>,
}

impl WarmUp {
    /// `None` once the program is warm.
    pub fn after_pass(self, milliseconds: f64) -> Option<WarmUp> {
        let passes = self.passes + 1;
        let has_settled =
            self.last_milliseconds.is_some_and(|last| milliseconds > STILL_FASTER * last);
        let is_telling =
            (SHORTEST_TELLING_MILLISECONDS..LONG_PASS_MILLISECONDS).contains(&milliseconds);
        let goes_on = is_telling && !has_settled && passes < MOST_PASSES;
        goes_on.then_some(WarmUp { passes, last_milliseconds: Some(milliseconds) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes_used(times: &[f64]) -> Option<usize> {
        let mut warm_up = Some(WarmUp::default());
        let is_last = |&time: &f64| {
            warm_up = warm_up.and_then(|it| it.after_pass(time));
            warm_up.is_none()
        };
        times.iter().position(is_last).map(|index| index + 1)
    }

    #[test]
    fn it_goes_on_while_the_program_gets_faster() {
        assert_eq!(passes_used(&[90.0, 30.0, 20.0, 19.5, 19.5]), Some(4));
        assert_eq!(passes_used(&[20.0, 21.0, 20.0]), Some(2));
        assert_eq!(passes_used(&[64.0, 32.0, 16.0, 8.0, 4.0, 2.0]), Some(5));
    }

    #[test]
    fn a_long_or_tiny_program_runs_once() {
        assert_eq!(passes_used(&[3000.0, 900.0]), Some(1));
        assert_eq!(passes_used(&[0.01, 0.01]), Some(1));
    }
}
