//! A figure's controls: reading them, and what they let a reader change.

use std::rc::Rc;

use models::MAX_WORKERS;
use protocol::course::Control;
use protocol::{Setup, Subject};

use super::scope::whole;
use super::setup::{GRAIN, policy};
use super::{Examination, Scope};

const DEFAULT_MOST_WORKERS: u32 = 16;
const DEFAULT_MOST_OVERHEAD: u32 = 200;

/// Reads `P 1..8`, `policy steal queue` and the like, and checks that it suits the panes.
pub(super) fn parse(
    text: &str,
    panes: &[Rc<Examination>],
    scope: &Scope,
) -> Result<Control, String> {
    let (name, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    let settings = &panes[0].facts.settings;
    let most_overhead = |now: u32| {
        range(rest, now, scope).map(|range| range.map_or(DEFAULT_MOST_OVERHEAD.max(now), |it| it.1))
    };
    Ok(match name {
        "P" => {
            let default = (1, DEFAULT_MOST_WORKERS.max(settings.workers));
            let (min, max) = range(rest, settings.workers, scope)?.unwrap_or(default);
            within((min, max), (1, MAX_WORKERS))?;
            Control::Workers { min, max }
        }
        "policy" => {
            let policies: Vec<_> = rest.split_whitespace().map(policy).collect::<Result<_, _>>()?;
            if policies.len() < 2 || !policies.contains(&settings.policy) {
                return Err("list two policies or more, the figure's own among them".to_owned());
            }
            let mut obstacles = policies.iter().filter_map(|it| it.obstacle(&panes[0].graph));
            obstacles.next().map_or(Ok(Control::Policy(policies.clone())), Err)?
        }
        "seed" => Control::Seed,
        "cost" => Control::Cost,
        "spawn_cost" => Control::SpawnCost { max: most_overhead(settings.spawn_cost)? },
        "steal_cost" => Control::StealCost { max: most_overhead(settings.steal_cost)? },
        GRAIN => {
            let grain = panes.iter().find_map(|pane| pane.report.grain);
            let grain = grain.ok_or("the program ignores GRAIN")?;
            let range = range(rest, grain.value, scope)?;
            range.map(|range| within(range, (grain.min, grain.max))).transpose()?;
            Control::Grain { range }
        }
        _ => {
            let slider = panes.iter().find_map(|pane| pane.slider(name));
            let slider = slider.ok_or_else(|| format!("there is no slider `{name}`"))?;
            let range = range(rest, slider.value, scope)?;
            range.map(|range| within(range, (slider.min, slider.max))).transpose()?;
            Control::Slider { name: name.to_owned(), range }
        }
    })
}

/// The opening setup, moved as near to the wanted one as these controls can take it.
pub(super) fn move_towards(opening: &Setup, wanted: &Setup, controls: &[Control]) -> Setup {
    let mut setup = opening.clone();
    let (schedule, asked) = (&mut setup.schedule, &wanted.schedule);
    for control in controls {
        match (control, &mut setup.subject, wanted.program()) {
            (&Control::Workers { min, max }, ..) => {
                schedule.workers = asked.workers.clamp(min, max)
            }
            (Control::Policy(offered), ..) if offered.contains(&asked.policy) => {
                schedule.policy = asked.policy;
            }
            (Control::Seed, ..) => schedule.seed = asked.seed,
            (Control::Cost, ..) => setup.cost = wanted.cost,
            (&Control::SpawnCost { max }, ..) => {
                schedule.spawn_cost = asked.spawn_cost.map(|cost| cost.min(max));
            }
            (&Control::StealCost { max }, ..) => {
                schedule.steal_cost = asked.steal_cost.map(|cost| cost.min(max));
            }
            (Control::Grain { range }, Subject::Program(program), Some(asked)) => {
                program.grain = asked.grain.map(|grain| clamp(grain, *range)).or(program.grain);
            }
            (Control::Slider { name, range }, Subject::Program(program), Some(asked)) => {
                let value = asked.sliders.get(name).map(|&value| clamp(value, *range));
                program.sliders.extend(value.map(|value| (name.clone(), value)));
            }
            _ => {}
        }
    }
    setup
}

fn range<T>(text: &str, now: T, scope: &Scope) -> Result<Option<(T, T)>, String>
where
    T: TryFrom<i64> + Copy + Ord + std::fmt::Display,
{
    if text.is_empty() {
        return Ok(None);
    }
    let (min, max) = text.split_once("..").ok_or("expected a range such as 1..8")?;
    let (min, max) = (whole(scope.evaluate(min)?)?, whole(scope.evaluate(max)?)?);
    if !(min..=max).contains(&now) {
        return Err(format!("the figure opens at {now}, which is outside this range"));
    }
    Ok(Some((min, max)))
}

fn within<T: Ord + std::fmt::Display>(range: (T, T), limits: (T, T)) -> Result<(), String> {
    let fits = limits.0 <= range.0 && range.1 <= limits.1;
    if fits { Ok(()) } else { Err(format!("this can go only from {} to {}", limits.0, limits.1)) }
}

fn clamp<T: Ord>(value: T, range: Option<(T, T)>) -> T {
    match range {
        Some((min, max)) => value.clamp(min, max),
        None => value,
    }
}
