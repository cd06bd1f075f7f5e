mod naive;

use models::cache::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use naive::Naive;

fn load(address: u64) -> Access {
    Access { address, size: 1, ..Access::default() }
}

fn summary(hierarchy: &Hierarchy, workers: u32, accesses: &[Access]) -> Summary {
    let mut simulator = Simulator::new(hierarchy, workers).unwrap();
    accesses.iter().for_each(|&access| simulator.access(access));
    simulator.summary()
}

fn alone(level: Level, accesses: &[Access]) -> Counts {
    summary(&Hierarchy::new(vec![level]), 1, accesses).levels[0].counts
}

/// Lines are at most 64 bytes in the first level, where sharing is exact to the byte.
fn random_case(seed: u64, workers: u32) -> (Hierarchy, Vec<Access>) {
    let mut random = Pcg32::seed_from_u64(seed);
    let mut below = |limit: u32| random.next_u32() % limit;
    let (mut line, mut levels) = (1 << below(6), Vec::new());
    for _ in 0..=below(3) {
        line <<= below(2);
        levels.push(Level {
            replacement: Replacement::ALL[below(2) as usize],
            write: if below(3) == 0 { WritePolicy::Through } else { WritePolicy::Back },
            allocates_on_write: below(3) > 0,
            ..Level::new(1 << below(4), [1, 1, 2, 3, 4, 21][below(6) as usize], line)
        });
    }
    let (line, reach) = (levels[0].line, 4 << below(11));
    let access = |_| {
        let address = [0, 0, 1 << 40, u64::MAX << 20][below(4) as usize] + u64::from(below(reach));
        let size = within_line(address, 1 << below(4), line);
        Access {
            address,
            size,
            origin: below(3),
            worker: below(workers) as u8,
            is_write: below(3) == 0,
        }
    };
    (Hierarchy::new(levels), (0..600).map(access).collect())
}

#[test]
fn agrees_with_a_naive_cache_on_random_traces() {
    for seed in 0..400 {
        let workers = [1, 1, 2, 5][seed as usize % 4];
        let (hierarchy, accesses) = random_case(seed, workers);
        let mut naive = Naive::new(&hierarchy, workers as usize);
        accesses.iter().for_each(|&access| naive.access(access));
        assert_eq!(summary(&hierarchy, workers, &accesses), naive.summary(), "seed {seed}");
    }
}

/// Large caches keep their lines in another way. Here all but a few of their sets stay empty.
#[test]
fn a_large_cache_agrees_with_a_naive_one_and_picks_a_small_ones_random_victims() {
    const SPREAD: u32 = 2048;
    let enlarged = |level: Level| Level { sets: level.sets * SPREAD, ..level };
    for seed in 0..48 {
        let workers = [1, 1, 3][seed as usize % 3];
        let (mut small, mut accesses) = random_case(seed, workers);
        for level in &mut small.levels {
            (level.sets, level.ways) = (level.sets.min(2), level.ways.min(16));
        }
        accesses.iter_mut().for_each(|access| access.address %= 1 << 48);
        let line = u64::from(small.levels[0].line);
        let spread_out = |&access: &Access| {
            let (block, offset) = (access.address / line, access.address % line);
            Access { address: block * u64::from(SPREAD) * line + offset, ..access }
        };
        let spread: Vec<_> = accesses.iter().map(spread_out).collect();

        let large = Hierarchy::new(small.levels.iter().copied().map(enlarged).collect());
        let mut naive = Naive::new(&large, workers as usize);
        spread.iter().for_each(|&access| naive.access(access));
        assert_eq!(summary(&large, workers, &spread), naive.summary(), "seed {seed}");

        let random = Level { replacement: Replacement::Random, ..small.levels[0] };
        let misses = |level, accesses| {
            summary(&Hierarchy::new(vec![level]), workers, accesses).levels[0].counts.misses()
        };
        assert_eq!(misses(enlarged(random), &spread), misses(random, &accesses), "seed {seed}");
    }
}

#[test]
fn each_point_of_the_curve_is_what_that_cache_would_give() {
    for seed in 0..12 {
        let (hierarchy, accesses) = random_case(seed, 1);
        let level = hierarchy.levels[0];
        let mut curve = MissCurve::new(level);
        accesses.iter().for_each(|&access| curve.access(access));
        for point in curve.points(level.bytes()) {
            let lines = (point.bytes / u64::from(level.line)) as u32;
            let alike = Level { sets: lines / level.ways, ..level };
            let replacement = Replacement::LeastRecentlyUsed;
            let associative = Level { sets: 1, ways: lines, replacement, ..level };
            let misses = [alike, associative].map(|level| alone(level, &accesses).misses());
            assert_eq!([point.misses, point.associative_misses], misses, "seed {seed}");
        }
    }
}

/// The misses are Patterson and Hennessy's.
#[test]
fn blocks_0_8_0_6_8_in_four_lines() {
    let accesses = [0, 8, 0, 6, 8].map(load);
    let kinds = |ways: u32| {
        let counts = alone(Level::new(4 / ways, ways, 1), &accesses);
        [Outcome::Compulsory, Outcome::Capacity, Outcome::Conflict].map(|kind| counts[kind])
    };
    assert_eq!([1, 2, 4].map(kinds), [[3, 0, 2], [3, 0, 1], [3, 0, 0]]);
}

#[test]
fn block_12_in_eight_lines() {
    let set = |ways: u32| Level::new(8 / ways, ways, 64).split(12 * 64 + 5);
    assert_eq!([1, 2, 8].map(|ways| set(ways).set), [4, 0, 0]);
    assert_eq!(set(1), Split { tag: 1, set: 4, offset: 5 });
}

#[test]
fn nine_hits_in_ten_and_a_penalty_of_ten_average_two_cycles() {
    let hierarchy = Hierarchy { levels: vec![Level::new(1, 1, 1)], memory_latency: 10 };
    let summary = summary(&hierarchy, 1, &[load(0); 10]);
    assert_eq!(summary.average_access_time(&hierarchy), 2.0);
}

#[test]
fn random_replacement_fills_empty_lines_first_and_survives_a_loop_that_defeats_lru() {
    let lru = Level::new(1, 8, 1);
    let random = Level { replacement: Replacement::Random, ..lru };
    let looping = |blocks: u64| (0..900).map(|at| load(at % blocks)).collect::<Vec<_>>();
    assert_eq!(alone(random, &looping(8)).misses(), 8);
    assert_eq!(alone(lru, &looping(9)).misses(), 900);
    assert!(alone(random, &looping(9)).misses() < 300);
}

#[test]
fn an_impossible_geometry_is_named() {
    let flaw = |levels: &[Level]| Hierarchy::new(levels.to_vec()).check(1).unwrap_err().0;
    let sound = Level::new(4, 2, 64);
    assert!(flaw(&[Level::new(0, 1, 8)]).starts_with("L1 cannot have 0 sets"));
    assert!(flaw(&[sound, Level::new(4, 1, 32)]).starts_with("L2 cannot have a line of 32"));
    assert!(flaw(&[Level::new(1 << 31, u32::MAX, 8)]).contains("the limit is"));
    assert!(flaw(&[sound; 4]).contains("not 4"));
}

#[test]
fn a_measured_size_becomes_a_level_of_nearly_that_size() {
    assert_eq!(Level::of_size(48 << 10, 8, 64), Level::new(64, 12, 64));
    assert_eq!(Level::of_size(1280 << 10, 16, 64).bytes(), 1280 << 10);
    assert_eq!(Level::of_size(0, 8, 64), Level::new(1, 1, 64));
}
