//! Seeded streams of changing shapes.

use std::ops::RangeInclusive;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::Shape;
use super::runtime::Mapper;

/// No stream has a larger shape.
pub const MOST_ITEMS: u32 = 1 << 20;
/// As powers of two.
const MIXED_SIZES: RangeInclusive<u32> = 8..=20;
const TINY_SIZES: RangeInclusive<u32> = 6..=9;
/// A shape lasts for this many tasks.
const PHASE_LENGTHS: RangeInclusive<u32> = 2..=6;
/// Near a crossover, sizes lie up to this many rungs from it, which is about 13%.
const JITTER_RUNGS: u32 = 3;
const RUNGS_PER_OCTAVE: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StreamKind {
    /// Every operator, from small to large, each shape for a few tasks.
    Mixed,
    /// One operator, at sizes that waver round the one where the best unit changes.
    Crossover { operator: usize },
    /// Like the mixed one, but all too small to be worth a decision.
    Tiny,
}

pub fn stream(kind: StreamKind, length: usize, seed: u64, mapper: &Mapper) -> Vec<Shape> {
    let mut random = Pcg32::seed_from_u64(seed);
    let operators = mapper.tasks().len();
    match kind {
        StreamKind::Mixed => phases(MIXED_SIZES, operators, length, &mut random),
        StreamKind::Tiny => phases(TINY_SIZES, operators, length, &mut random),
        StreamKind::Crossover { operator } => {
            let middle = crossover_rung(operator, mapper).unwrap_or(15 * RUNGS_PER_OCTAVE);
            let around = middle - JITTER_RUNGS..=middle + JITTER_RUNGS - 1;
            let shape = |_| Shape { operator, items: items(draw(&around, &mut random)) };
            (0..length).map(shape).collect()
        }
    }
}

/// The smallest size of a mixed stream at which the operator's best placement changes.
pub fn crossover(operator: usize, mapper: &Mapper) -> Option<u32> {
    crossover_rung(operator, mapper).map(items)
}

fn crossover_rung(operator: usize, mapper: &Mapper) -> Option<u32> {
    let best = |rung| mapper.rank(Shape { operator, items: items(rung) }).winner().placement.units;
    // Near ties between units that start at once are no crossover, so wait for a lasting change.
    let lasts = |rung: u32| best(rung + RUNGS_PER_OCTAVE) != best(rung - RUNGS_PER_OCTAVE);
    let mut rungs = rungs(&MIXED_SIZES);
    let first = best(rungs.next()?);
    rungs.find(|&rung| best(rung) != first && lasts(rung))
}

/// Operators and octaves are dealt like cards, so that even a short stream has some of each.
fn phases(
    sizes: RangeInclusive<u32>,
    operators: usize,
    length: usize,
    random: &mut Pcg32,
) -> Vec<Shape> {
    let (mut shapes, mut deck) = (Vec::new(), Vec::new());
    while shapes.len() < length {
        if deck.is_empty() {
            let octaves = *sizes.start()..*sizes.end();
            deck.extend(octaves.flat_map(|octave| (0..operators).map(move |it| (it, octave))));
        }
        let card = draw(&(0..=deck.len() as u32 - 1), random);
        let (operator, octave) = deck.swap_remove(card as usize);
        let rung = octave * RUNGS_PER_OCTAVE + draw(&(0..=RUNGS_PER_OCTAVE - 1), random);
        let shape = Shape { operator, items: items(rung) };
        shapes.extend((0..draw(&PHASE_LENGTHS, random)).map(|_| shape));
    }
    shapes.truncate(length);
    shapes
}

fn rungs(sizes: &RangeInclusive<u32>) -> RangeInclusive<u32> {
    sizes.start() * RUNGS_PER_OCTAVE..=sizes.end() * RUNGS_PER_OCTAVE
}

/// Sizes come from a ladder, as real ones come from a few buffer sizes, so shapes recur.
fn items(rung: u32) -> u32 {
    let exact = (f64::from(rung) / f64::from(RUNGS_PER_OCTAVE)).exp2();
    ((exact / 4.0).round() as u32 * 4).min(MOST_ITEMS)
}

fn draw(range: &RangeInclusive<u32>, random: &mut Pcg32) -> u32 {
    range.start() + random.next_u32() % (range.end() - range.start() + 1)
}
