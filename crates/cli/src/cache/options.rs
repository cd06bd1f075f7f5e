//! The options of `spanlab cache`.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use models::cache::{Hierarchy, Level, MOST_WORKERS, Replacement, WritePolicy};

use crate::options::AnalysisOptions;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct CacheOptions {
    /// The number of sets, a power of two
    #[arg(long, value_name = "S")]
    sets: u32,
    /// The lines in each set
    #[arg(long, value_name = "W")]
    ways: u32,
    /// The bytes in a line, a power of two
    #[arg(long, value_name = "B")]
    line: u32,
    /// Add a second level, with LRU and write-back
    #[arg(long, value_name = "SETS,WAYS,LINE", value_parser = lower_level)]
    l2: Option<Level>,
    /// Add a third
    #[arg(long, value_name = "SETS,WAYS,LINE", value_parser = lower_level, requires = "l2")]
    l3: Option<Level>,
    /// Which line of the first level makes room
    #[arg(long, default_value = "lru", value_parser = replacement())]
    replacement: Replacement,
    /// Pass each store on from the first level at once, instead of writing lines back
    #[arg(long)]
    write_through: bool,
    /// Fetch no line into the first level for a store that misses
    #[arg(long)]
    no_write_allocate: bool,
    /// The cycles that L1, L2, L3 and memory each take
    #[arg(long, value_name = "L1,L2,L3,MEMORY", default_value = "1,10,30,100")]
    #[arg(value_parser = numbers::<4>)]
    latencies: [u32; 4],
    /// Give this many workers a first level each, under simulated work stealing
    #[arg(short = 'P', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MOST_WORKERS)))]
    pub workers: u32,
    /// Seeds the choice of victims
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    #[command(flatten)]
    pub analysis: AnalysisOptions,
}

impl CacheOptions {
    pub fn hierarchy(&self) -> Hierarchy {
        let first = Level {
            replacement: self.replacement,
            write: if self.write_through { WritePolicy::Through } else { WritePolicy::Back },
            allocates_on_write: !self.no_write_allocate,
            ..Level::new(self.sets, self.ways, self.line)
        };
        let levels = [Some(first), self.l2, self.l3].into_iter().flatten().zip(self.latencies);
        let levels = levels.map(|(level, latency)| Level { latency, ..level }).collect();
        Hierarchy { levels, memory_latency: self.latencies[3] }
    }
}

fn replacement() -> impl TypedValueParser<Value = Replacement> {
    PossibleValuesParser::new(Replacement::ALL.map(Replacement::key))
        .map(|key| Replacement::from_key(&key))
}

fn lower_level(text: &str) -> Result<Level, String> {
    numbers(text).map(|[sets, ways, line]| Level::new(sets, ways, line))
}

fn numbers<const COUNT: usize>(text: &str) -> Result<[u32; COUNT], String> {
    let numbers: Option<Vec<u32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    numbers
        .and_then(|numbers| numbers.try_into().ok())
        .ok_or_else(|| format!("expected {COUNT} whole numbers with commas between them"))
}
