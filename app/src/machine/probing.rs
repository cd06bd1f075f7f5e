//! Measures this device, by running the probes on one worker and then on all.

use charts::number::counted;
use js_sys::{Uint8Array, WebAssembly};
use leptos::prelude::*;
use models::machine::{Findings, Probe, Profile};
use protocol::{Flavour, Program, SourceFile};

use super::use_machine;
use crate::engine::runner::{self, RunError};
use crate::timing::{Contender, HiddenWatch, Job, Tick, build, calibrate, ended_well};
use crate::widgets::{Glyph, Icon, notice};

const PROBES: [(Probe, &str, &str); 3] = [
    (Probe::Peaks, "Peaks", include_str!("probes/peaks.c")),
    (Probe::Bandwidth, "Bandwidth", include_str!("probes/bandwidth.c")),
    (Probe::Latency, "Latency", include_str!("probes/latency.c")),
];
const HEADERS: [(&str, &str); 2] =
    [("probe.h", include_str!("probes/probe.h")), ("sizes.h", include_str!("probes/sizes.h"))];

/// A module whose one function is `f32x4.relaxed_madd` of its three parameters.
#[rustfmt::skip]
const RELAXED_SIMD_MODULE: &[u8] = &[
    0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0,
    1, 8, 1, 0x60, 3, 0x7b, 0x7b, 0x7b, 1, 0x7b,
    3, 2, 1, 0,
    10, 13, 1, 11, 0, 0x20, 0, 0x20, 1, 0x20, 2, 0xfd, 0x85, 0x02, 0x0b,
];

/// The button, and in its place the progress and Stop. The result becomes the chosen profile.
pub fn measure_button() -> AnyView {
    let (machine, job) = (use_machine(), Job::new());
    let start = move |_| {
        if job.is_running() {
            return job.stop();
        }
        job.start(async move {
            let profile = measure(job).await?;
            machine.change(|shelf| shelf.keep_measured(profile));
            Ok(())
        });
    };
    let is_running = Memo::new(move |_| job.is_running());
    let is_first = move || !is_running.get() && machine.shelf.read().measured.is_none();
    let words = move || match is_running.get() {
        true => view! { <Icon glyph=Glyph::Stop />"Stop" }.into_any(),
        false => view! { <Icon glyph=Glyph::Bolt />"Measure this device" }.into_any(),
    };
    let progress = move || {
        let Tick { label, done, total } = job.tick()?;
        Some(view! {
            <progress class="job-progress" aria-label="Measuring" max=total.max(1) value=done />
            <span>{label}"…"</span>
        })
    };
    view! {
        <div class="measure-device">
            <button type="button" class="button" class:primary=is_first on:click=start>{words}</button>
            <div class="measure-progress" role="status">{progress}</div>
            {move || job.problem.get().map(|text| notice::failure(&text))}
        </div>
    }
    .into_any()
}

pub fn has_relaxed_simd() -> bool {
    WebAssembly::validate(&Uint8Array::from(RELAXED_SIMD_MODULE)).unwrap_or(false)
}

async fn measure(job: Job) -> Result<Profile, RunError> {
    let (cores, watch) = (runner::core_count(), HiddenWatch::start());
    let counts = if cores > 1 { vec![1, cores] } else { vec![1] };
    let (mut done, total) = (0, (counts.len() * PROBES.len()) as u32 + 1);
    let mut findings = vec![Findings::default(); counts.len()];
    for (probe, subject, source) in PROBES {
        for (&workers, findings) in counts.iter().zip(&mut findings) {
            let label = format!("{subject} on {}", counted(workers.into(), "core"));
            let contender = Contender::on(&label, program(source), workers);
            job.report(Tick { label, done, total });
            let (request, _) = build(job.asker, &contender, Flavour::Parallel).await?;
            let execution = runner::run(request).await?.execution;
            ended_well(&execution, &format!("The probe “{}”", contender.label))?;
            findings.add(probe, &execution.output);
            done += 1;
        }
    }
    job.report(Tick { label: "Spawns and steals".into(), done, total });
    let costs = calibrate(job.asker, &|_| {}).await?;

    let failure =
        |cause: &str| RunError::Failed(format!("Nothing was kept, because {cause}. Try again."));
    if watch.was_hidden() {
        return Err(failure("this tab was hidden for a while, which slows it down"));
    }
    let found = Profile::from_findings(&findings[0], &findings[counts.len() - 1], cores);
    let profile = Profile {
        spawn_nanoseconds: Some(costs.spawn_nanoseconds).filter(|&it| it >= 0.001),
        steal_nanoseconds: costs.steal_nanoseconds.filter(|&it| it >= 0.001),
        ..found.ok_or_else(|| failure("a probe gave no reading"))?
    };
    profile.check().map(|()| profile).map_err(|cause| failure(&cause))
}

fn program(source: &str) -> Program {
    let mut program = Program::new("probe.c", source);
    let file = |(name, text): (&str, &str)| SourceFile { name: name.into(), text: text.into() };
    program.files.extend(HEADERS.map(file));
    program.sliders.insert("FUSED".into(), has_relaxed_simd().into());
    program
}
