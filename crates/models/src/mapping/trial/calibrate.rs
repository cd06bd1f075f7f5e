//! Times every operator on every unit at a ladder of sizes, and describes the units by the results.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{COLUMN, Equipment, HASH, POLYNOMIAL, SAXPY, SCALAR, SIMD, WORKERS, operators};
use crate::mapping::experiment::Device;
use crate::mapping::runtime::Mapper;
use crate::mapping::stream::MOST_ITEMS;
use crate::mapping::text::read_units;
use crate::mapping::topic::DEVICE;
use crate::mapping::{Placement, Platform, Shape, Task, Unit, cost};
use crate::statistics::median;

/// As powers of two.
const SIZES: RangeInclusive<u32> = 6..=MOST_ITEMS.ilog2();
const SAMPLES: usize = 5;
/// A sample lasts at least this long, and at least this many ticks.
const SHORTEST_SAMPLE: f64 = 200e-6;
const LEAST_TICKS: f64 = 10.0;
/// It fits a core's own cache, so it has something to lose by moving.
const SWITCH_SHAPE: Shape = Shape { operator: SAXPY, items: 1 << 15 };
const SWITCH_SAMPLES: usize = 40;

pub struct Ladder {
    pub tasks: Vec<Task>,
    equipment: Equipment,
    /// The shapes that are still to be timed, the next one last.
    waiting: Vec<Shape>,
    /// By unit.
    times: BTreeMap<Shape, Vec<f64>>,
}

impl Ladder {
    pub fn new(equipment: Equipment) -> Ladder {
        let tasks: Vec<Task> = operators().into_iter().map(|named| named.task).collect();
        let of_size =
            |size: u32| (0..tasks.len()).map(move |operator| Shape { operator, items: 1 << size });
        let waiting = SIZES.rev().flat_map(of_size).collect();
        Ladder { tasks, equipment, waiting, times: BTreeMap::new() }
    }

    /// Times one shape. After the last it describes the units, taking from `described` what cannot
    /// be measured.
    pub fn advance(&mut self, device: &mut impl Device, described: &Platform) -> Option<Platform> {
        let Some(shape) = self.waiting.pop() else { return Some(self.describe(device, described)) };
        let alone: Vec<_> = (0..self.unit_count()).map(Placement::whole).collect();
        self.times.insert(shape, self.time(shape, &alone, device));
        None
    }

    pub fn progress(&self) -> f64 {
        self.times.len() as f64 / (self.times.len() + self.waiting.len()) as f64
    }

    /// Tells the mapper how wrong its model is at each rung. Splits are timed only now, because
    /// their shares follow from the descriptions.
    pub fn teach(&self, mapper: &mut Mapper, device: &mut impl Device) {
        for (&shape, alone) in &self.times {
            let placements = cost::placements(mapper.platform(), &shape.task(&self.tasks));
            let splits = self.time(shape, &placements[alone.len()..], device);
            for (placement, &seconds) in placements.iter().zip(alone.iter().chain(&splits)) {
                mapper.calibrate(shape, placement, seconds);
            }
        }
    }

    fn describe(&self, device: &mut impl Device, described: &Platform) -> Platform {
        let mut platform =
            read_units(DEVICE, Platform::default()).expect("the usual units are valid");
        platform.units.truncate(self.unit_count());
        for (index, unit) in platform.units.iter_mut().enumerate() {
            if let Some(given) = described.units.iter().find(|it| it.name == unit.name) {
                (unit.power, unit.contention) = (given.power, given.contention);
            }
            self.set_rates(index, unit);
            unit.switch = switch_cost(index, device);
        }
        if self.equipment.has_workers() {
            let contention = self.contention(&platform, device);
            (platform.units[SCALAR].contention, platform.units[SIMD].contention) =
                (contention, contention);
        } else {
            // Both are the one core, and so cannot run at once.
            (platform.units[SCALAR].inside, platform.units[SIMD].inside) = (None, Some(SCALAR));
        }
        platform
    }

    /// Each operator is limited by one thing, which its largest size measures.
    fn set_rates(&self, index: usize, unit: &mut Unit) {
        let smallest = &self.times[&Shape { operator: SAXPY, items: 1 << SIZES.start() }];
        let dispatch =
            if index == WORKERS { (smallest[WORKERS] - smallest[SIMD]).max(0.0) } else { 0.0 };
        let largest = |operator| {
            let shape = Shape { operator, items: MOST_ITEMS };
            (shape.task(&self.tasks), without(dispatch, self.times[&shape][index]))
        };
        let operation_rate = |(task, seconds): (Task, f64)| task.operations / seconds;
        let (streaming, streaming_time) = largest(SAXPY);
        let (jumping, jumping_time) = largest(COLUMN);

        unit.dispatch = dispatch;
        unit.compute = operation_rate(largest(POLYNOMIAL));
        unit.chain = operation_rate(largest(HASH));
        unit.bandwidth = streaming.bytes / streaming_time;
        // The cost model's time for a byte, solved for the strided rate.
        let in_order = 1.0 / unit.bandwidth;
        let extra = (jumping_time / jumping.bytes - in_order).max(0.0);
        unit.strided = 1.0 / (in_order + extra / jumping.scatter());
    }

    /// What two cores lose when they stream at the same time.
    fn contention(&self, platform: &Platform, device: &mut impl Device) -> f64 {
        let [scalar, simd] = [SCALAR, SIMD].map(|unit| platform.units[unit].bandwidth);
        let both = scalar + simd;
        let placement = Placement::split([(SCALAR, scalar / both), (SIMD, simd / both)]);
        let shape = Shape { operator: SAXPY, items: MOST_ITEMS };
        let seconds = self.time(shape, &[placement], device)[0];
        let busy = without(platform.units[WORKERS].dispatch, seconds);
        (1.0 - shape.task(&self.tasks).bytes / busy / both).clamp(0.0, 0.9)
    }

    /// The median time of one task. The placements take turns, so a slow spell hits them alike.
    fn time(&self, shape: Shape, placements: &[Placement], device: &mut impl Device) -> Vec<f64> {
        let shortest = SHORTEST_SAMPLE.max(LEAST_TICKS * self.equipment.tick);
        let mut samples = vec![Vec::new(); placements.len()];
        for _ in 0..SAMPLES {
            for (placement, samples) in placements.iter().zip(&mut samples) {
                samples.push(sample(shape, placement, shortest, device));
            }
        }
        samples.iter().map(|samples| median(samples).unwrap_or(shortest)).collect()
    }

    fn unit_count(&self) -> usize {
        if self.equipment.has_workers() { 3 } else { 2 }
    }
}

/// Runs in batches that double, so that the clock is read only a few times.
fn sample(shape: Shape, placement: &Placement, shortest: f64, device: &mut impl Device) -> f64 {
    device.run(shape, placement);
    let start = device.now();
    let mut count = 0u32;
    loop {
        let batch = count.max(1);
        (0..batch).for_each(|_| device.run(shape, placement));
        count += batch;
        let elapsed = device.now() - start;
        if elapsed >= shortest {
            return elapsed / f64::from(count);
        }
    }
}

/// How much longer a task takes just after a move than the one that follows it.
fn switch_cost(unit: usize, device: &mut impl Device) -> f64 {
    let here = Placement::whole(unit);
    let elsewhere = Placement::whole(if unit == SIMD { SCALAR } else { SIMD });
    let difference = |_| {
        device.run(SWITCH_SHAPE, &elsewhere);
        let start = device.now();
        device.run(SWITCH_SHAPE, &here);
        let middle = device.now();
        device.run(SWITCH_SHAPE, &here);
        (middle - start) - (device.now() - middle)
    };
    let mut differences: Vec<f64> = (0..SWITCH_SAMPLES).map(difference).collect();
    // A median would be a whole number of ticks, and a mean would follow one interruption.
    differences.sort_by(f64::total_cmp);
    let middle = &differences[SWITCH_SAMPLES / 4..SWITCH_SAMPLES * 3 / 4];
    (middle.iter().sum::<f64>() / middle.len() as f64).max(0.0)
}

/// On a busy device the dispatch can seem longer than a whole large task.
fn without(dispatch: f64, seconds: f64) -> f64 {
    (seconds - dispatch).max(seconds / 2.0)
}
