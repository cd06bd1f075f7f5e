//! The address in its three fields, and the lines of each cache.

use charts::number::{counted, grouped};
use leptos::prelude::*;
use models::cache::{CacheView, Effect, Outcome, ShownLine};

use super::narration::line_name;
use super::steps::Shown;
use super::study::Report;
use crate::figures::worker_class;

/// One cache's part of a frame. Most stay the same from step to step, and are not drawn again.
#[derive(Clone, PartialEq)]
struct Table {
    report: Report,
    view: CacheView,
    worker: Option<usize>,
    /// What the last access met here, if it came here.
    outcome: Option<Outcome>,
}

/// A longer tag is shown by its low bits.
const TAG_BITS: usize = 12;

pub fn address(Shown { report, frame }: &Shown) -> AnyView {
    let level = report.hierarchy.levels[0];
    let address = frame.access.map(|access| access.address);
    let split = level.split(address.unwrap_or(0));
    let field = |name: &'static str, value: u64, width: usize, reading: String| {
        let digits = format!("{value:0width$b}");
        let bits = match digits.len().checked_sub(width) {
            _ if address.is_none() => "·".repeat(width),
            Some(extra @ 1..) if width > 0 => format!("…{}", &digits[extra + 1..]),
            _ => digits,
        };
        let reading = address.map(|_| reading);
        (width > 0).then(
            || view! { <div class=name><dt>{name}" "<b>{reading}</b></dt><dd>{bits}</dd></div> },
        )
    };
    let (set, offset) = (u64::from(split.set), u64::from(split.offset));
    view! {
        <dl data-testid="address">
            <div><dt>"address"</dt><dd>{address.map_or("–".into(), |it| format!("{it:#x}"))}</dd></div>
            {field("tag", split.tag, TAG_BITS, format!("{:#x}", split.tag))}
            {field("set", set, level.set_bits() as usize, set.to_string())}
            {field("offset", offset, level.offset_bits() as usize, offset.to_string())}
        </dl>
        <p class="hint">
            {format!("So far {} of {} missed", grouped(frame.counts.misses()), grouped(frame.step))}
        </p>
    }
    .into_any()
}

pub fn caches(shown: Memo<Option<Shown>>) -> AnyView {
    let count = Memo::new(move |_| shown.read().as_ref().map_or(0, |it| it.frame.caches.len()));
    let cache = move |index: usize| {
        let table = Memo::new(move |_| Table::new(shown.read().as_ref()?, index));
        (move || table.read().as_ref().map(Table::view)).into_any()
    };
    view! {
        <div class="cache-tables" tabindex="0" role="group" aria-label="The caches' lines">
            {move || (0..count.get()).map(cache).collect_view()}
        </div>
    }
    .into_any()
}

impl Table {
    fn new(Shown { report, frame }: &Shown, index: usize) -> Option<Table> {
        let mut view = frame.caches.get(index)?.clone();
        let worker = (view.level == 0 && report.summary.workers.len() > 1).then_some(index);
        let is_used =
            worker.is_none_or(|it| frame.access.is_some_and(|by| it == usize::from(by.worker)));
        let outcome = frame.effects.iter().filter(|_| is_used).find_map(|effect| match *effect {
            Effect::Looked { level, outcome } if level == view.level => Some(outcome),
            _ => None,
        });
        view.active = view.active.filter(|_| outcome.is_some());
        Some(Table { report: report.clone(), view, worker, outcome })
    }

    fn view(&self) -> AnyView {
        let CacheView { level, first_set, first_way, ways, ref lines, active } = self.view;
        let geometry = self.report.hierarchy.levels[usize::from(level)];
        let cell = |(line, at): (&Option<ShownLine>, u32)| {
            let class = match (self.outcome.filter(|_| active == Some(at)), line) {
                (Some(Outcome::Hit), _) => "cache-line hit",
                (Some(_), _) => "cache-line miss",
                (None, Some(_)) => "cache-line full",
                (None, None) => "cache-line",
            };
            let tag = line.map(|line| format!("{:x}", geometry.split(line.address).tag));
            let name = line.map(|line| line_name(&self.report.catalogue, line.address));
            let is_dirty = line.is_some_and(|line| line.is_dirty);
            view! { <span class=class class:dirty=is_dirty><b>{tag}</b><i>{name}</i></span> }
        };
        let row = |(lines, set): (&[Option<ShownLine>], u32)| {
            let cells = lines.iter().zip(set * ways..).map(cell).collect_view();
            view! { <li><span>{first_set + set}</span><div>{cells}</div></li> }
        };
        let sets = lines.len() as u32 / ways;
        let mut extent = format!(
            "{} of {}",
            counted(geometry.sets.into(), "set"),
            counted(geometry.ways.into(), "way")
        );
        if sets < geometry.sets || ways < geometry.ways {
            extent += &format!(", shown from set {first_set}, way {first_way}");
        }
        let badge = self.worker.map(|worker| {
            view! { <span class=format!("worker-badge {}", worker_class(worker))>{worker}</span> }
        });
        let verdict = self.outcome.map(|outcome| {
            let is_miss = outcome != Outcome::Hit;
            view! { <em class:miss=is_miss>{outcome.name()}</em> }
        });
        view! {
            <div class="cache-table" class:private=self.worker.is_some() style=format!("--ways:{}", ways.min(8))>
                <p>{badge}<b>{format!("L{}", level + 1)}</b><span>{extent}</span>{verdict}</p>
                <ol>{lines.chunks(ways as usize).zip(0..).map(row).collect_view()}</ol>
            </div>
        }
        .into_any()
    }
}
