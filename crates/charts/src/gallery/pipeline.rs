//! A listing's cycles with and without the list scheduler: against unrolling if it has a loop, and
//! otherwise against the load delay.

use models::knobs::Settings;
use models::pipeline::{Machine, Plan, Study, listing_of};

use crate::{Axis, Chart, Marker, Point, Provenance, Scale, Series, Shape, Weight};

const LEAST_POINTS: u32 = 8;

/// `None` if the listing cannot be run. It awaits `pause` before each run, and gives up at a `None`.
pub async fn pipeline_cycles(
    settings: &Settings,
    mut pause: impl AsyncFnMut() -> Option<()>,
) -> Option<Chart> {
    let (listing, machine) = (listing_of(settings), Machine::of(settings));
    let plan = Plan { order: "", ..Plan::of(settings) };
    let lines = |unroll| {
        Some(Study::new(listing, Plan { unroll, ..Plan::NONE }, machine).ok()?.program.lines.len())
    };
    let unrolls = lines(2)? != lines(1)?;
    let (title, unit, current) = match unrolls {
        true => ("Unrolling", "copies", plan.unroll as u32),
        false => ("Load delay", "cycles", machine.load_delay),
    };
    let last = current.max(LEAST_POINTS);
    let (mut written, mut scheduled) = (Vec::new(), Vec::new());
    for (schedule, curve) in [(false, &mut written), (true, &mut scheduled)] {
        for x in 1..=last {
            pause().await?;
            let (unroll, load_delay) =
                if unrolls { (x as usize, machine.load_delay) } else { (plan.unroll, x) };
            let (plan, machine) =
                (Plan { unroll, schedule, ..plan }, Machine { load_delay, ..machine });
            let study = Study::new(listing, plan, machine).ok()?;
            curve.push(Point::new(x.into(), study.timing.cycles.len() as f64));
        }
    }
    let best = scheduled.iter().min_by(|a, b| a.y.total_cmp(&b.y))?;
    let place = current as usize - 1;
    let mut reading = format!(
        "Here it takes {} cycles without the list scheduler, and {} with it.",
        written[place].y, scheduled[place].y
    );
    if unrolls {
        reading += &format!(" With it, the fewest is {}, unrolled by {}.", best.y, best.x);
    }
    let name = title.to_lowercase();
    Some(Chart {
        title: format!("Cycles against {name}"),
        reading,
        x: Axis::new(title, Scale::Linear).unit(unit).whole().from(1.0).up_to(last.into()),
        y: Axis::new("Time", Scale::Linear).unit("cycles").from(0.0),
        series: vec![
            Series::new("Without the list scheduler", Provenance::Simulated, written)
                .shape(Shape::Area)
                .weight(Weight::Faint),
            Series::new("With the list scheduler", Provenance::Simulated, scheduled),
        ],
        markers: vec![Marker::Current { x: current.into(), label: current.to_string() }],
    })
}
