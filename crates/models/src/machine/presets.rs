//! Machines that are described, not measured.

use super::{ByCores, Cache, Peaks, Profile, Speed};

pub struct Preset {
    /// Stored, and named in chapters.
    pub id: &'static str,
    /// Where its figures come from.
    pub note: &'static str,
    pub profile: fn() -> Profile,
}

/// The first is in force until the reader measures or chooses another.
pub const PRESETS: [Preset; 3] = [
    Preset {
        id: "textbook",
        note: "The course’s machine, in round numbers: 1 TFLOP/s and 100 GB/s.",
        profile: textbook,
    },
    Preset {
        id: "opteron-x2",
        note: "The f64 peak of 17.6 GFLOP/s and the 15 GB/s are from the Roofline paper \
            (Williams, Waterman and Patterson, 2009). The other figures are estimates.",
        profile: opteron_x2,
    },
    Preset {
        id: "laptop",
        note: "An invented laptop with four cores and 128-bit vectors, in round numbers.",
        profile: laptop,
    },
];

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

pub fn textbook() -> Profile {
    const CORES: u32 = 8;
    Profile {
        name: "Textbook machine".to_owned(),
        is_measured: false,
        cores: CORES,
        f32: peaks(CORES, 125.0, 500.0, Some(1000.0)),
        f64: peaks(CORES, 125.0, 250.0, Some(500.0)),
        integer: peaks(CORES, 125.0, 500.0, None),
        caches: vec![
            Cache { bytes: 32 * KIB, speed: speed(250.0, 2000.0, 1.0) },
            Cache { bytes: 256 * KIB, speed: speed(100.0, 800.0, 4.0) },
            Cache { bytes: 8 * MIB, speed: speed(50.0, 300.0, 12.0) },
        ],
        memory: speed(25.0, 100.0, 80.0),
        spawn_nanoseconds: Some(2.0),
        steal_nanoseconds: Some(1000.0),
        curves: None,
    }
}

/// Two sockets of two cores, at 2.2 GHz. It splits a vector in two, so f64 gains nothing by one.
pub fn opteron_x2() -> Profile {
    const CORES: u32 = 4;
    Profile {
        name: "Opteron X2".to_owned(),
        is_measured: false,
        cores: CORES,
        f32: peaks(CORES, 17.6, 35.2, None),
        f64: peaks(CORES, 17.6, 17.6, None),
        integer: peaks(CORES, 26.4, 35.2, None),
        caches: vec![
            Cache { bytes: 64 * KIB, speed: speed(35.0, 140.0, 1.4) },
            Cache { bytes: MIB, speed: speed(10.0, 40.0, 6.0) },
        ],
        memory: speed(5.0, 15.0, 80.0),
        spawn_nanoseconds: None,
        steal_nanoseconds: None,
        curves: None,
    }
}

fn laptop() -> Profile {
    const CORES: u32 = 4;
    Profile {
        name: "Small laptop".to_owned(),
        is_measured: false,
        cores: CORES,
        f32: peaks(CORES, 24.0, 96.0, Some(192.0)),
        f64: peaks(CORES, 24.0, 48.0, Some(96.0)),
        integer: peaks(CORES, 48.0, 144.0, None),
        caches: vec![
            Cache { bytes: 32 * KIB, speed: speed(120.0, 480.0, 1.5) },
            Cache { bytes: 512 * KIB, speed: speed(60.0, 240.0, 4.5) },
            Cache { bytes: 6 * MIB, speed: speed(35.0, 120.0, 14.0) },
        ],
        memory: speed(15.0, 25.0, 95.0),
        spawn_nanoseconds: Some(3.0),
        steal_nanoseconds: Some(1500.0),
        curves: None,
    }
}

/// From the peaks of the whole machine, which its cores share equally.
fn peaks(cores: u32, scalar: f64, simd: f64, fma: Option<f64>) -> Peaks {
    let shared = |all_cores: f64| ByCores { one_core: all_cores / f64::from(cores), all_cores };
    Peaks { scalar: shared(scalar), simd: shared(simd), fma: fma.map(shared) }
}

fn speed(one_core: f64, all_cores: f64, latency: f64) -> Speed {
    Speed {
        gigabytes_per_second: ByCores { one_core, all_cores },
        latency_nanoseconds: ByCores { one_core: latency, all_cores: latency },
    }
}
