//! Figures that need no program.

use protocol::course::{Law, SpeedupSeries};

use super::source::{FigureSource, SeriesSource};
use super::{Flaw, Scope, Text};

pub(super) fn law(name: &Text, source: &FigureSource, scope: &Scope) -> Result<Law, Flaw> {
    let has_run_keys = source.subject_count() + source.views.len() + source.controls.len() > 0;
    if has_run_keys || source.sides().next().is_some() {
        return Err(name.flaw("a law takes no program, graph, views or controls"));
    }
    let share = |key: &Option<Text>, default| match key {
        None => Ok(default),
        Some(text) => match scope.number(text)? {
            share @ 0.0..=1.0 => Ok(share),
            _ => Err(text.flaw("this is a share, from 0 to 1")),
        },
    };
    let serial_fraction = share(&source.serial, 0.1)?;
    let workers = source.workers.as_ref().map_or(Ok(8), |text| scope.whole(text))?;
    match name.text.as_str() {
        _ if workers == 0 => Err(name.flaw("a law needs at least one worker")),
        "amdahl" => {
            Ok(Law::Amdahl { serial_fraction, overhead: share(&source.overhead, 0.0)?, workers })
        }
        "gustafson" => Ok(Law::Gustafson { serial_fraction, workers }),
        "karp-flatt" if source.series.is_empty() => Err(name.flaw("this law needs `series`")),
        "karp-flatt" => {
            let all = source.series.iter().map(|source| series(source, scope));
            all.collect::<Result<_, _>>().map(Law::KarpFlatt)
        }
        _ => Err(name.flaw("the laws are amdahl, gustafson and karp-flatt")),
    }
}

fn series(source: &SeriesSource, scope: &Scope) -> Result<SpeedupSeries, Flaw> {
    if source.workers.len() != source.speedups.len() {
        return Err(source.label.flaw("give as many speedups as numbers of workers"));
    }
    let point = |(workers, speedup)| Ok((scope.whole(workers)?, scope.number(speedup)?));
    let points = source.workers.iter().zip(&source.speedups).map(point);
    let points = points.collect::<Result<_, Flaw>>()?;
    Ok(SpeedupSeries { label: scope.plain(&source.label)?, points })
}
