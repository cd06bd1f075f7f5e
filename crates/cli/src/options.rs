//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, value_parser};
use models::MAX_WORKERS;
use models::graph::CostModel;
use models::simulate::Policy;

/// Runs, checks and schedules Cilk C programs.
#[derive(Parser)]
#[command(name = "spanlab", version)]
pub enum Command {
    /// Run a program serially, with its own output and exit status
    Run(RunOptions),
    /// Find a program's races and memory faults, and its work and span
    Check(CheckOptions),
    /// Simulate a cache on a program's accesses, or on a valgrind lackey trace
    Cache(crate::cache::CacheOptions),
    /// Simulate a scheduler on a program's task graph, or on a file of DOT, Mermaid, STG, WfCommons JSON or edges
    Schedule(ScheduleOptions),
    /// Fit Amdahl's law to a table of timings, and say what limits scaling
    Fit(FitOptions),
}

#[derive(Args)]
pub struct RunOptions {
    #[command(flatten)]
    pub program: ProgramOptions,
    /// Stop the program after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Save the files that the program writes in the current folder
    #[arg(long)]
    pub write_files: bool,
}

#[derive(Args)]
pub struct CheckOptions {
    #[command(flatten)]
    pub analysis: AnalysisOptions,
    /// What a strand costs
    #[arg(long, default_value = "operations", value_parser = cost())]
    pub cost: CostModel,
    /// Print Cilkscale's table
    #[arg(long, conflicts_with_all = ["json", "cost"])]
    pub csv: bool,
}

#[derive(Args)]
pub struct ScheduleOptions {
    #[command(flatten)]
    pub analysis: AnalysisOptions,
    /// What a task costs
    #[arg(long, default_value = "operations", value_parser = cost())]
    pub cost: CostModel,
    /// The number of workers
    #[arg(short = 'P', long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_WORKERS)))]
    pub workers: u32,
    /// The scheduler
    #[arg(long, default_value = Policy::default().key(), value_parser = policy())]
    pub policy: Policy,
    /// Seeds the choice of victims
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// What a spawn costs [default: 20 operations, or 0 under unit cost]
    #[arg(long, value_name = "N")]
    pub spawn_cost: Option<u32>,
    /// What an attempt to steal costs [default: 50 operations, or 0 under unit cost]
    #[arg(long, value_name = "N")]
    pub steal_cost: Option<u32>,
}

#[derive(Args)]
pub struct FitOptions {
    /// A table of workers and times, or Cilkscale's CSV
    #[arg(value_name = "FILE.csv")]
    pub file: PathBuf,
    /// Which program, region or size, in a table that has several
    #[arg(long, value_name = "NAME")]
    pub series: Option<String>,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct AnalysisOptions {
    #[command(flatten)]
    pub program: ProgramOptions,
    /// The grain of each cilk_for that has no pragma, and the macro GRAIN
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub grain: Option<u64>,
    /// Stop each run of the program after this long, and report a fault
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub time_limit: Duration,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ProgramOptions {
    /// The program's files. Headers beside them are found without being named
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Define a macro, in place of the program's own definition
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = define)]
    pub defines: Vec<(String, String)>,
    /// Look for headers in this folder too
    #[arg(short = 'I', value_name = "FOLDER")]
    pub include_folders: Vec<PathBuf>,
    /// Do not print the compiler's warnings
    #[arg(short = 'w')]
    pub hides_warnings: bool,
    /// The program's memory [default: what its `#pragma spanlab memory` says, or else 256]
    #[arg(long, value_name = "MiB")]
    #[arg(value_parser = value_parser!(u32).range(16..=i64::from(host::LARGEST_MEMORY_LIMIT >> 20)))]
    pub memory: Option<u32>,
    /// The program's arguments
    #[arg(value_name = "ARGS", last = true)]
    pub arguments: Vec<String>,
}

impl Command {
    pub fn wants_json(&self) -> bool {
        match self {
            Command::Run(_) => false,
            Command::Fit(options) => options.json,
            Command::Cache(options) => options.analysis.json,
            Command::Check(options) => options.analysis.json,
            Command::Schedule(options) => options.analysis.json,
        }
    }
}

pub fn cost_name(cost: CostModel) -> &'static str {
    match cost {
        CostModel::Operations => "operations",
        CostModel::Unit => "unit",
    }
}

fn cost() -> impl TypedValueParser<Value = CostModel> {
    PossibleValuesParser::new([CostModel::Operations, CostModel::Unit].map(cost_name))
        .map(|name| if name == "unit" { CostModel::Unit } else { CostModel::Operations })
}

fn policy() -> impl TypedValueParser<Value = Policy> {
    let describe = |policy: Policy| PossibleValue::new(policy.key()).help(policy.title());
    PossibleValuesParser::new(Policy::ALL.map(describe))
        .map(|key| Policy::from_key(&key).unwrap_or_default())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds above zero")
}

fn define(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    let word = name.split_once('(').map_or(name, |(word, _parameters)| word);
    let is_name = word.starts_with(|first: char| !first.is_ascii_digit())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
    is_name.then(|| (name.to_owned(), value.to_owned())).ok_or("expected a macro's name, as in N=8")
}
