//! Chooses the grains that are worth timing.
//!
//! A grain far from the program's own can take minutes, or overflow the stack. So single runs scout
//! outwards from it, and turn back at the first sign of either wall of the valley.

use charts::number::grouped;
use protocol::{Program, Size, Slider};

use super::{Contender, Tick, Timed, time};
use crate::engine::Asker;
use crate::engine::runner::RunError;

/// From one grain to the next.
const STEP: u64 = 8;
const MOST_STEPS: usize = 4;
/// A grain that takes this many times as long as the program's own is the last on its side.
const WALL: f64 = 2.5;

pub struct Grains {
    /// By rising grain.
    pub contenders: Vec<Contender>,
    /// Why a grain was left out, as sentences.
    pub failures: Vec<String>,
}

/// `known` is the program as it was timed, with a grain of about `own`.
pub async fn scout_grains(
    asker: Asker,
    known: &Timed,
    own: u64,
    report: &dyn Fn(Tick),
) -> Result<Grains, RunError> {
    let mut found = Grains { contenders: vec![at_grain(known, own)], failures: Vec::new() };
    let finer: fn(&u64) -> Option<u64> = |&grain| (grain > 1).then(|| grain.div_ceil(STEP));
    let coarser: fn(&u64) -> Option<u64> = |grain| grain.checked_mul(STEP);
    for next in [finer, coarser] {
        let mut last = own;
        for _ in 0..MOST_STEPS {
            let Some(step) = next(&last) else { break };
            // A step does not pass over the problem's size, where the run may already be serial.
            let grain = Slider::largest_between(&known.sliders, last, step).unwrap_or(step);
            last = grain;
            let contender = at_grain(known, grain);
            report(Tick::step(&format!("Trying a grain of {}", grouped(grain))));
            let scout = match time(asker, std::slice::from_ref(&contender), 1, &|_| {}).await {
                Ok(mut results) => results.remove(0),
                Err(RunError::Stopped) => return Err(RunError::Stopped),
                Err(RunError::Failed(reason)) => {
                    found.failures.push(reason);
                    break;
                }
            };
            found.contenders.push(contender);
            if scout.median() > WALL * known.median() || (grain > own && is_serial(&scout)) {
                break;
            }
        }
    }
    found.contenders.sort_by_key(|contender| contender.program.grain);
    Ok(found)
}

fn at_grain(known: &Timed, grain: u64) -> Contender {
    let own = known.contender.program.clone();
    let program = Program { size: Size::LargeWithGrain, grain: Some(grain), ..own };
    Contender { label: format!("Grain {}", grouped(grain)), program, ..known.contender.clone() }
}

/// Nothing was left to share, so any coarser grain would give the same run.
fn is_serial(timed: &Timed) -> bool {
    timed.samples.iter().all(|sample| sample.steals() == 0)
}
