//! The Roofline lab: a kernel whose intensity is a formula, on a machine that can be altered.

use super::{Bytes, Roofs};
use crate::knobs::{Kind, Knob, Settings};
use crate::laws::Roofline;
use crate::machine::{Arithmetic, PRESETS, Profile};
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "roofline",
    title: "Roofline",
    summary: "Which holds a kernel back, arithmetic or memory, and what would help.",
    chapter: "roofline",
    knobs: KNOBS,
    views: &["chart"],
};

const KNOBS: &[Knob] = &[
    Knob::new("machine", "Machine", "textbook", Kind::Choice(MACHINES)),
    Knob::new("precision", "Numbers", "f32", Kind::Choice(&[("f32", "f32"), ("f64", "f64")])),
    Knob::new(
        "cores",
        "Cores, at most",
        "64",
        Kind::Steps(&[1., 2., 3., 4., 6., 8., 16., 32., 64.]),
    )
    .help("More than the machine has counts as all of them."),
    Knob::new("memory", "Memory speed", "1", Kind::Steps(FACTORS))
        .unit("×")
        .help("Multiplies the bandwidth."),
    Knob::new("compute", "Arithmetic speed", "1", Kind::Steps(FACTORS))
        .unit("×")
        .help("Multiplies every ceiling."),
    Knob::new("kernel", "Kernel", "tile", Kind::Choice(KERNELS)),
    Knob::new("tile", "Tile size (b)", "8", Kind::Steps(TILES)).help("The tiles are b by b."),
    Knob::new("intensity", "Intensity", "1", Kind::Steps(INTENSITIES)).unit("FLOP/byte"),
    Knob::new("code", "Code", "fma", Kind::Choice(CODES)).help("Which ceiling the code can reach."),
];

const MACHINES: &[(&str, &str)] = &[
    ("textbook", "Textbook machine"),
    ("opteron-x2", "Opteron X2"),
    ("laptop", "Small laptop"),
    ("own", "Your chosen profile"),
];
const KERNELS: &[(&str, &str)] =
    &[("saxpy", "y = a x + y"), ("tile", "Product of two tiles"), ("any", "Any intensity")];
/// In the order of a machine's ceilings.
const CODES: &[(&str, &str)] = &[("scalar", "Scalar"), ("simd", "SIMD"), ("fma", "SIMD with FMA")];
const FACTORS: &[f64] = &[0.25, 0.5, 1., 2., 4., 8.];
const TILES: &[f64] = &[
    1., 2., 3., 4., 6., 8., 12., 16., 20., 24., 30., 36., 42., 48., 54., 60., 72., 84., 96., 120.,
    144., 192., 256.,
];
const INTENSITIES: &[f64] = &[0.0625, 0.125, 0.25, 0.5, 1., 2., 4., 8., 16., 32., 64.];

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub roofs: Roofs,
    pub kernel: String,
    pub intensity: f64,
    /// Under the ceiling that the code can reach.
    pub limit: Roofline,
}

impl Scenario {
    /// `None` for the machine `own`, unless that is given.
    pub fn new(settings: &Settings, own: Option<&Profile>) -> Option<Scenario> {
        let preset = PRESETS.iter().find(|preset| *preset.id == **settings.text("machine"));
        let profile = preset.map(|preset| (preset.profile)()).or_else(|| own.cloned())?;
        let (arithmetic, word) = match &**settings.text("precision") {
            "f32" => (Arithmetic::F32, 4.0),
            _ => (Arithmetic::F64, 8.0),
        };
        let cores = settings.whole("cores") as u32;
        let mut roofs = Roofs::new(&profile, arithmetic, Bytes::MEMORY, cores);
        roofs.gigabytes_per_second *= settings.number("memory");
        for (_, peak) in &mut roofs.ceilings {
            *peak *= settings.number("compute");
        }

        // Both kernels read two numbers and write one, for each number of their result.
        let tile = settings.number("tile");
        let (kernel, intensity) = match &**settings.text("kernel") {
            "saxpy" => ("y = a x + y".to_owned(), 2.0 / (3.0 * word)),
            "tile" => (format!("{tile} × {tile} tile"), 2.0 * tile / (3.0 * word)),
            _ => ("Kernel".to_owned(), settings.number("intensity")),
        };
        let code = CODES.iter().position(|(key, _)| **key == **settings.text("code"))?;
        let reachable = roofs.ceilings.iter().take(code + 1).map(|&(_, peak)| peak);
        let limit = roofs.under(reachable.fold(0.0, f64::max));
        Some(Scenario { roofs, kernel, intensity, limit })
    }
}

pub fn facts(settings: &Settings, name: &str) -> Result<Option<f64>, String> {
    let Scenario { intensity, limit, .. } = Scenario::new(settings, None)
        .ok_or("a chapter cannot know the reader's own machine; choose a preset")?;
    Ok(Some(match name {
        "peak" => limit.peak_gflops,
        "bandwidth" => limit.gigabytes_per_second,
        "ridge" => limit.ridge(),
        "flop_per_byte" => intensity,
        "attainable" => limit.attainable(intensity),
        "memory_bound" => u8::from(limit.is_memory_bound(intensity)).into(),
        _ => return Ok(None),
    }))
}
