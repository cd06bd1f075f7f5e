//! What the page draws at one step: the lines near the access, and which parts of each array are
//! cached. Its size is bounded, however large the caches and arrays are.

use serde::{Deserialize, Serialize};

use super::one_cache::Cache;
use super::{Access, Array, Catalogue, Counts, Effect, Simulator};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// How many accesses have been made.
    pub step: u64,
    /// The last of them.
    pub access: Option<Access>,
    pub effects: Vec<Effect>,
    /// The first level's, so far.
    pub counts: Counts,
    /// Each worker's first level, and then the shared levels.
    pub caches: Vec<CacheView>,
    pub maps: Vec<ArrayMap>,
}

/// Some neighbouring sets and ways of one cache.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CacheView {
    pub level: u8,
    pub first_set: u32,
    pub first_way: u32,
    pub ways: u32,
    /// Set by set.
    pub lines: Vec<Option<ShownLine>>,
    /// The one that holds the last access's block.
    pub active: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShownLine {
    pub address: u64,
    pub is_dirty: bool,
    pub array: Option<u32>,
}

/// An array as a grid. A large one is sampled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArrayMap {
    pub array: u32,
    pub columns: u32,
    pub cells: Vec<Holder>,
    pub active: Option<u32>,
}

/// The nearest cache that holds a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    Memory,
    /// With several workers, `Level(0)` says that more than one of them holds it.
    Level(u8),
    Worker(u8),
}

const SHOWN_SETS: u32 = 16;
const SHOWN_WAYS: u32 = 8;
const SHOWN_WAYS_OF_ONE_SET: u32 = 64;
/// The most cells along a map's side.
const MAP_SIDE: u64 = 48;
/// For an array without rows.
const MAP_COLUMNS: u64 = 32;

impl Frame {
    /// Makes the access, and shows the caches after it. `mapped` indexes the catalogue's arrays.
    pub fn after(
        simulator: &mut Simulator,
        access: Option<Access>,
        catalogue: &Catalogue,
        mapped: &[u32],
    ) -> Frame {
        let mut effects = Vec::new();
        if let Some(access) = access {
            simulator.access_and_tell(access, &mut |effect| effects.push(effect));
        }
        let address = access.map(|access| access.address);
        let view =
            |(index, cache)| CacheView::new(cache, simulator.level_of(index), address, catalogue);
        let map = |&index: &u32| {
            ArrayMap::new(index, &catalogue.arrays[index as usize], simulator, address)
        };
        let counts = simulator.summary().levels[0].counts;
        Frame {
            step: counts.accesses(),
            access,
            effects,
            counts,
            caches: simulator.caches.iter().enumerate().map(view).collect(),
            maps: mapped.iter().map(map).collect(),
        }
    }
}

impl CacheView {
    fn new(cache: &Cache, level: u8, address: Option<u64>, catalogue: &Catalogue) -> CacheView {
        let (all_sets, all_ways) = (cache.level.sets, cache.level.ways);
        let sets = all_sets.min(SHOWN_SETS);
        let ways = all_ways.min(if sets == 1 { SHOWN_WAYS_OF_ONE_SET } else { SHOWN_WAYS });
        let slot = address.and_then(|address| cache.lines.find(cache.block_of(address)));
        let set = address.map_or(0, |address| cache.level.split(address).set);
        let way = slot.map(|slot| cache.lines.way_of(slot));
        let first_set = set / sets * sets;
        let first_way = (way.unwrap_or(0) / ways * ways).min(all_ways - ways);
        let shown = |index: u32| {
            let slot =
                cache.lines.slot((first_set + index / ways) as usize, first_way + index % ways);
            let line = cache.lines.line(slot)?;
            let address = cache.address_of(line.block);
            let last = address + u64::from(cache.level.line - 1);
            let array = catalogue.array_at(address).or_else(|| catalogue.array_at(last));
            Some(ShownLine { address, is_dirty: line.is_dirty, array })
        };
        let lines = (0..sets * ways).map(shown).collect();
        let active = way.map(|way| (set - first_set) * ways + way - first_way);
        CacheView { level, first_set, first_way, ways, lines, active }
    }
}

impl ArrayMap {
    fn new(index: u32, array: &Array, simulator: &Simulator, address: Option<u64>) -> ArrayMap {
        let element = u64::from(array.element);
        let count = array.size.div_ceil(element).max(1);
        // Without rows of its own, a long array is folded so that a row is as long as it must be.
        let across = match u64::from(array.row) / element {
            0 => count.min(MAP_COLUMNS * count.div_ceil(MAP_COLUMNS * MAP_COLUMNS)),
            across => across,
        };
        let down = count.div_ceil(across);
        let widest = if array.row == 0 { MAP_COLUMNS } else { MAP_SIDE };
        let (columns, rows) = (across.min(widest), down.min(MAP_SIDE));
        let scale = |at: u64, from: u64, to: u64| (at as f64 * to as f64 / from as f64) as u64;
        let element_at = |cell: u64| {
            let row = scale(cell / columns, rows, down);
            row.saturating_mul(across).saturating_add(scale(cell % columns, columns, across))
        };
        let cells = (0..rows * columns).map(element_at).take_while(|&at| at < count);
        let active = address.filter(|&address| array.contains(address)).map(|address| {
            let at = (address - array.start) / element;
            (scale(at / across, down, rows) * columns + scale(at % across, across, columns)) as u32
        });
        let cells = cells.map(|at| holder(simulator, array.start + at * element)).collect();
        ArrayMap { array: index, columns: columns as u32, cells, active }
    }
}

fn holder(simulator: &Simulator, address: u64) -> Holder {
    let holds = |cache: &Cache| cache.lines.find(cache.block_of(address)).is_some();
    let mut holders = (0..simulator.caches.len()).filter(|&at| holds(&simulator.caches[at]));
    let Some(first) = holders.next() else { return Holder::Memory };
    let is_private = |index: usize| simulator.workers > 1 && index < simulator.workers;
    if is_private(first) && !holders.next().is_some_and(is_private) {
        Holder::Worker(first as u8)
    } else {
        Holder::Level(simulator.level_of(first))
    }
}
