//! The state behind a program's Roofline: what is counted, what was timed, and the points.

use std::sync::Arc;

use leptos::prelude::*;
use models::machine::{Arithmetic, Profile};
use models::roofline::Bytes;
use protocol::Program;
use protocol::roofline::{Variant, suggested_bytes};

use super::entries::{Basis, Entry};
use super::{Workloads, trials};
use crate::engine::runner;
use crate::machine::{Machine, use_machine};
use crate::timing::{Contender, Stopwatch, Timed};

#[derive(Clone, Copy)]
pub struct Subject {
    /// At its drawn size, if it runs to its end.
    pub program: Signal<Option<Program>>,
    /// What "Time it" runs, on the workers that there are cores for.
    pub timed_program: Signal<Program>,
    pub workers: Signal<u32>,
    /// A run of `timed_program` that something else has made.
    pub known: Signal<Option<Timed>>,
    /// While it holds, the engine is asked for nothing.
    pub is_resting: Signal<bool>,
}

#[derive(Clone, Copy)]
pub struct Study {
    pub subject: Subject,
    pub machine: Machine,
    pub stopwatch: Stopwatch,
    pub drawn: Workloads,
    pub timed: Workloads,
    pub variants: Memo<Vec<Variant>>,
    pub bytes: Memo<Bytes>,
    pub arithmetic: Memo<Arithmetic>,
    /// The reader's choices, which win over the program's.
    pub chosen_bytes: RwSignal<Option<Bytes>>,
    pub chosen_arithmetic: RwSignal<Option<Arithmetic>>,
    /// The real runs that belong on the chart.
    pub runs: Memo<Vec<Timed>>,
    kept: RwSignal<Vec<Timed>>,
    contenders: Memo<Vec<Contender>>,
}

impl Study {
    pub fn new(subject: Subject) -> Study {
        let (machine, stopwatch) = (use_machine(), Stopwatch::new());
        let variants = Memo::new(move |before: Option<&Vec<Variant>>| {
            let now = subject.program.read().as_ref().map(Variant::all_of);
            now.or(before.cloned()).unwrap_or_default()
        });
        let contenders = Memo::new(move |_| contenders(subject, &variants.read()));
        // Only tracking it would leave it to be computed by the first timing, which would then stop.
        Effect::watch(move || contenders.with(|_| ()), move |(), _, _| stopwatch.stop(), false);
        let kept = RwSignal::new(Vec::new());
        let runs = Memo::new(move |_| {
            let mut runs: Vec<Timed> = kept.get();
            if !variants.read().is_empty() {
                runs.retain(|run| is_current(run, &contenders.read()));
            }
            runs
        });

        // Simulating would take a core from the timed runs.
        let rests = move || subject.is_resting.get() || stopwatch.is_running();
        let wanted = move |programs| (!rests()).then(|| (programs, (*machine.profile()).clone()));
        let drawn =
            Workloads::new(move || wanted(each_way(subject.program.get()?, &variants.read())));
        let timed = Workloads::new(move || {
            wanted(runs.read().iter().map(|run| run.contender.program.clone()).collect())
        });

        let (chosen_bytes, chosen_arithmetic) = (RwSignal::new(None), RwSignal::new(None));
        let bytes = Memo::new(move |_| {
            let suggested = || suggested_bytes(&subject.timed_program.read());
            chosen_bytes.get().or_else(suggested).unwrap_or(Bytes::MEMORY)
        });
        let arithmetic = Memo::new(move |_| {
            let found = || Some(drawn.query.latest()?.first()?.arithmetic);
            chosen_arithmetic.get().or_else(found).unwrap_or(Arithmetic::F32)
        });
        let study = Study {
            subject,
            machine,
            stopwatch,
            drawn,
            timed,
            variants,
            bytes,
            arithmetic,
            chosen_bytes,
            chosen_arithmetic,
            runs,
            kept,
            contenders,
        };
        study.collect_runs();
        study
    }

    pub fn time(self) {
        self.stopwatch.start(self.contenders.get_untracked());
    }

    pub fn clear(self) {
        self.kept.set(Vec::new());
    }

    pub fn basis(self, profile: &Profile) -> Basis<'_> {
        Basis { profile, arithmetic: self.arithmetic.get(), bytes: self.bytes.get() }
    }

    /// Variants are shown at one size only, since two points for each would crowd the chart.
    pub fn entries(self) -> Vec<Entry> {
        let profile = self.machine.profile();
        let (basis, variants) = (self.basis(&profile), self.variants.get());
        let measured = self.measured_entries(&basis);
        if !variants.is_empty() && !measured.is_empty() {
            return measured;
        }
        let mut labels = variants.into_iter().map(|variant| variant.label);
        let alone = if measured.is_empty() { "This program" } else { "Drawn size" };
        let modelled = self.drawn.latest().into_iter().map(|(_, workload)| {
            let label = labels.next().unwrap_or_else(|| alone.to_owned());
            basis.modelled(label, &workload, self.subject.workers.get())
        });
        modelled.chain(measured).collect()
    }

    /// The entry that the chart's reading is about.
    pub fn foremost(self, entries: &[Entry]) -> Option<usize> {
        let program = self.subject.timed_program.read();
        let is_set = |it: &Variant| program.sliders.get(&it.slider) == Some(&it.value);
        let set = self.variants.read().iter().position(is_set);
        set.or_else(|| entries.iter().rposition(|entry| entry.is_current))
    }

    fn measured_entries(self, basis: &Basis) -> Vec<Entry> {
        let (runs, workloads) = (self.runs.read(), self.timed.latest());
        let labels = match self.variants.read().is_empty() {
            true => trials::labels(&runs),
            false => runs.iter().map(|run| run.contender.label.clone()).collect(),
        };
        let entry = |(run, label): (&Timed, String)| {
            let (_, workload) = workloads.iter().find(|(of, _)| *of == run.contender.program)?;
            let is_current = is_current(run, &self.contenders.read());
            Some(Entry { is_current, ..basis.measured(label, workload, run) })
        };
        runs.iter().zip(labels).filter_map(entry).collect()
    }

    fn collect_runs(self) {
        let is_alone = move || self.variants.read_untracked().is_empty();
        let finished =
            Memo::new(move |_| self.stopwatch.results().filter(|_| !self.stopwatch.is_running()));
        Effect::new(move || match finished.get().map(Arc::unwrap_or_clone) {
            Some(mut runs) if is_alone() => self.keep(runs.pop()),
            Some(runs) => self.kept.set(runs),
            None => {}
        });
        Effect::new(move || self.keep(self.subject.known.get().filter(|_| is_alone())));
    }

    fn keep(self, run: Option<Timed>) {
        if let Some(run) = run {
            trials::keep(&mut self.kept.write(), run);
        }
    }
}

fn each_way(program: Program, variants: &[Variant]) -> Vec<Program> {
    match variants {
        [] => vec![program],
        _ => variants.iter().map(|variant| variant.of(&program)).collect(),
    }
}

fn contenders(subject: Subject, variants: &[Variant]) -> Vec<Contender> {
    let workers = subject.workers.get().min(runner::core_count());
    let mut labels = variants.iter().map(|variant| variant.label.as_str());
    let contender =
        |program| Contender::on(labels.next().unwrap_or("This program"), program, workers);
    each_way(subject.timed_program.get(), variants).into_iter().map(contender).collect()
}

fn is_current(run: &Timed, contenders: &[Contender]) -> bool {
    contenders.iter().any(|it| it.workers == run.contender.workers && run.is_of(&it.program))
}
