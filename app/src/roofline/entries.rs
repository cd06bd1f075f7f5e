//! A program's point on the chart, with the figures behind it.

use charts::Provenance;
use charts::gallery::Placed;
use models::machine::{Arithmetic, Profile};
use models::roofline::{Bytes, Roofs};
use models::statistics::Spread;
use protocol::roofline::Workload;

use crate::timing::Timed;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub placed: Placed,
    /// Such as "N = 720".
    pub size: String,
    /// The cores that its limit is for.
    pub cores: u32,
    /// How much of the run went through the cache model, if not all.
    pub simulated_share: Option<f64>,
    /// Whether it is of the program and the workers as they now stand.
    pub is_current: bool,
}

/// What all the points on a chart have in common.
pub struct Basis<'a> {
    pub profile: &'a Profile,
    pub arithmetic: Arithmetic,
    pub bytes: Bytes,
}

impl Basis<'_> {
    pub fn roofs(&self, workers: u32) -> Roofs {
        Roofs::new(self.profile, self.arithmetic, self.bytes, workers)
    }

    /// At its limit. A program cannot use more cores than its parallelism.
    pub fn modelled(&self, label: String, workload: &Workload, workers: u32) -> Entry {
        let traffic = &workload.traffic;
        let parallelism = models::laws::parallelism(traffic.operations as f64, traffic.span as f64);
        let level = self.bytes.level(self.profile);
        let bytes = if self.bytes == Bytes::Ideal { Bytes::Ideal } else { Bytes::From(level) };
        let is_counted = matches!(bytes, Bytes::Ideal | Bytes::From(0));
        let roofs = self.roofs(workers.min((parallelism - 0.05).ceil().max(1.0) as u32));
        let placed = Placed {
            label,
            intensity: workload.intensity(self.arithmetic, bytes),
            provenance: if is_counted { Provenance::Model } else { Provenance::Simulated },
            limit: roofs.roofline(),
            ceiling: None,
            measured: None,
        };
        let has_sizes = traffic.sliders.iter().any(|slider| slider.large.is_some());
        let sized = traffic.sliders.iter().filter(|slider| slider.large.is_some() == has_sizes);
        let size: Vec<_> = sized.map(|it| format!("{} = {}", it.name, it.value)).collect();
        let simulated_share = traffic.is_estimate().then_some(traffic.simulated_share);
        Entry {
            placed,
            size: size.join(", "),
            cores: roofs.cores,
            simulated_share,
            is_current: true,
        }
    }

    /// `workload` is of the size that was timed.
    pub fn measured(&self, label: String, workload: &Workload, timed: &Timed) -> Entry {
        let mut entry = self.modelled(label, workload, timed.workers());
        let operations = workload.operations(self.arithmetic);
        let speeds = timed.samples.iter().map(|sample| operations / sample.milliseconds / 1e6);
        entry.placed.measured = Spread::of(&speeds.collect::<Vec<_>>());
        if !timed.arguments.is_empty() {
            entry.size = timed.size();
        }
        entry
    }
}
