//! Machine profiles, and finding caches in a curve.

use models::machine::{
    Arithmetic, ByCores, CUSTOM, Cores, Figure, Findings, PRESETS, Probe, Profile, Sample, Shelf,
    find_levels, opteron_x2, reaches_memory, textbook,
};
use proptest::prelude::*;

use crate::generators::seeded;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// What the latency probe printed on a virtual machine with caches of 48 KiB and 1 MiB, and a share
/// of one of 32 MiB. Past that, walking the page tables keeps it climbing.
const RECORDED: [f64; 32] = [
    1.369, 1.39, 1.392, 1.359, 1.361, 1.354, 1.422, 1.548, 4.276, 4.232, 4.307, 4.217, 4.21, 4.229,
    4.634, 5.912, 8.606, 12.86, 14.38, 13.97, 14.62, 15.43, 18.81, 21.82, 48.93, 103.9, 124.9,
    139.4, 151.9, 163.3, 173.0, 192.7,
];

#[test]
fn the_caches_of_a_real_processor_are_found() {
    let curve = curve(|index, _| RECORDED[index]);
    assert_eq!(capacities(&curve), [48 * KIB, 768 * KIB, 12 * MIB]);
    assert!(reaches_memory(&curve));
}

#[test]
fn a_cache_that_holds_everything_is_not_taken_for_memory() {
    let curve =
        curve(|_, bytes| latency(&[(32 * KIB, 1.0), (MIB, 4.0), (1024 * MIB, 20.0)], bytes));
    assert_eq!(capacities(&curve).len(), 2);
    assert!(!reaches_memory(&curve));
}

#[test]
fn a_curve_with_no_step_has_no_cache() {
    assert_eq!(capacities(&curve(|_, _| 90.0)), []);
    assert_eq!(find_levels(&[]), []);
}

proptest! {
    #![proptest_config(seeded(256))]

    /// Each cache is at least eight times the one before.
    #[test]
    fn known_caches_are_found_through_noise(
        sizes in (4..7u32, 9..12u32, 14..16u32),
        has_third in any::<bool>(),
        jitter in prop::collection::vec(1.0..1.1, 32),
        spike in 0..31usize,
    ) {
        let caches = [(KIB << sizes.0, 1.2), (KIB << sizes.1, 4.5), (KIB << sizes.2, 16.0)];
        let caches = &caches[..if has_third { 3 } else { 2 }];
        let noise = |index: usize| jitter[index] * if index == spike { 3.0 } else { 1.0 };
        let found = capacities(&curve(|index, bytes| latency(caches, bytes) * noise(index)));
        prop_assert_eq!(found.len(), caches.len());
        for (found, (bytes, _)) in found.into_iter().zip(caches) {
            prop_assert!((bytes / 2..=bytes * 3 / 2).contains(&found), "{found} for {bytes}");
        }
    }
}

#[test]
fn what_the_probes_print_becomes_a_profile() {
    let profile = Profile::from_findings(&findings(1.0), &findings(2.0), 2).unwrap();
    assert_eq!(profile.check(), Ok(()));
    assert_eq!(profile.f32.simd, ByCores { one_core: 25.0, all_cores: 50.0 });
    assert_eq!(profile.f32.fma, None);
    assert_eq!(profile.caches.len(), 3);
    assert_eq!(profile.speed(1).gigabytes_per_second, ByCores { one_core: 80.0, all_cores: 160.0 });
    assert_eq!(profile.memory.gigabytes_per_second, ByCores { one_core: 16.0, all_cores: 32.0 });
    assert_eq!(Profile::from_findings(&findings(1.0), &Findings::default(), 2), None);
}

#[test]
fn the_presets_have_their_published_roofs() {
    assert!(PRESETS.iter().all(|preset| (preset.profile)().check().is_ok()));
    let opteron = opteron_x2().roofline(Arithmetic::F64);
    assert!((opteron.ridge() - 1.173).abs() < 0.001);
    assert_eq!([0.25, 1.0, 16.0].map(|at| opteron.attainable(at)), [3.75, 15.0, 17.6]);
    let course = textbook().roofline(Arithmetic::F32);
    assert_eq!((course.peak_gflops, course.gigabytes_per_second), (1000.0, 100.0));
}

#[test]
fn workers_add_bandwidth_until_memory_has_no_more() {
    let profile = textbook();
    let on = |workers| profile.rate_on(profile.memory.gigabytes_per_second, workers);
    assert_eq!([1, 2, 4, 6, 64].map(on), [25.0, 50.0, 100.0, 100.0, 100.0]);
}

#[test]
fn a_wrong_figure_is_named() {
    let refusal = |change: fn(&mut Profile)| {
        let mut profile = textbook();
        change(&mut profile);
        profile.check().unwrap_err()
    };
    assert_eq!(refusal(|it| it.caches[1].bytes = KIB), "L2 must be larger than L1");
    assert_eq!(
        refusal(|it| it.f64.simd.one_core = -3.0),
        "the f64 SIMD peak on one core must be from 0.001 to 10,000,000, not -3"
    );
}

#[test]
fn an_edited_figure_reads_back_and_a_blank_one_is_named() {
    let mut profile = opteron_x2();
    profile.add_cache();
    profile.set_figure(Figure::Kibibytes(2), Some(6144.0));
    profile.set_figure(Figure::Bandwidth(3, Cores::All), Some(30.0));
    assert_eq!(profile.caches[2].bytes, 6 * MIB);
    assert_eq!(profile.roofline(Arithmetic::F64).gigabytes_per_second, 30.0);

    let fma = Figure::Fma(Arithmetic::F64, Cores::One);
    profile.set_figure(fma, Some(9.0));
    assert_eq!(profile.figure(fma), Some(9.0));
    assert_eq!(profile.check().unwrap_err(), "the f64 FMA peak on all cores is missing");
    profile.set_figure(fma, None);
    assert_eq!((profile.f64.fma, profile.check()), (None, Ok(())));
}

#[test]
fn choosing_a_preset_keeps_the_readers_own() {
    let mut shelf = Shelf::default();
    assert_eq!(shelf.current().1, textbook());
    shelf.keep_custom(Profile { name: "Mine".into(), ..opteron_x2() });
    shelf.chosen = "opteron-x2".into();
    assert_eq!(shelf.current().1, opteron_x2());
    shelf.chosen = CUSTOM.into();
    assert_eq!(shelf.current().1.name, "Mine");
}

/// At the probes' sizes: 4, 6, 8, 12 KiB and so on.
fn curve(latency: impl Fn(usize, u64) -> f64) -> Vec<Sample> {
    let sample = |index: usize| {
        let bytes = ([4, 6][index % 2] * KIB) << (index / 2);
        Sample { bytes, gigabytes_per_second: 1.0, latency_nanoseconds: latency(index, bytes) }
    };
    (0..32).map(sample).collect()
}

/// Under random loads, each cache serves the share of the working set that it has room for.
fn latency(caches: &[(u64, f64)], bytes: u64) -> f64 {
    let (mut served, mut total) = (0.0, 0.0);
    for &(capacity, nanoseconds) in caches.iter().chain(&[(u64::MAX, 100.0)]) {
        let share = (capacity as f64 / bytes as f64).min(1.0);
        total += (share - std::mem::replace(&mut served, share)) * nanoseconds;
    }
    total
}

fn capacities(curve: &[Sample]) -> Vec<u64> {
    find_levels(curve).iter().filter_map(|level| level.capacity).collect()
}

fn findings(cores: f64) -> Findings {
    let mut findings = Findings::default();
    for arithmetic in Arithmetic::ALL.map(Arithmetic::name) {
        let simd = 25.0 * cores;
        findings.add(Probe::Peaks, &format!("{arithmetic}-scalar 6\n{arithmetic}-simd 3 {simd}\n"));
    }
    for Sample { bytes, latency_nanoseconds, .. } in curve(|index, _| RECORDED[index]) {
        let bandwidth = if bytes <= MIB { 80.0 } else { 16.0 };
        findings.add(Probe::Bandwidth, &format!("{bytes} {}", bandwidth * cores));
        findings.add(Probe::Latency, &format!("{bytes} {latency_nanoseconds}"));
    }
    findings
}
