//! The banks lab's settings and facts.

use super::{Memory, Pattern, Run, Walk};
use crate::knobs::{Kind, Knob, Settings};
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "banks",
    title: "Memory banks",
    summary: "Watch a stride pile up on one bank, and cure it with a word of padding.",
    chapter: "memory-banks",
    knobs: KNOBS,
    views: &["timeline", "player", "memory", "source", "metrics", "chart"],
};

const PATTERNS: &[(&str, &str)] = &[
    ("stride", "Fixed stride"),
    ("columns", "Column walk"),
    ("block", "Sub-block"),
    ("fft", "FFT stage"),
];

const KNOBS: &[Knob] = &[
    Knob::new("pattern", "Pattern", "stride", Kind::Choice(PATTERNS)),
    Knob::new("banks", "Banks", "8", Kind::Whole(1, 32))
        .help("Word w lives in bank w modulo this."),
    Knob::new("busy", "Busy time", "4", Kind::Whole(1, 16))
        .unit("cycles")
        .help("The cycles for which one access occupies its bank."),
    Knob::new("lanes", "Lanes", "1", Kind::Steps(&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0]))
        .help("The accesses that are offered together. A GPU's warp has 32."),
    Knob::new("stride", "Stride", "4", Kind::Whole(1, 64))
        .unit("words")
        .help("The words from one access to the next, before padding."),
    Knob::new("count", "Accesses", "24", Kind::Whole(8, 128)),
    Knob::new("rows", "Rows", "8", Kind::Whole(2, 32)),
    Knob::new("columns", "Columns", "8", Kind::Whole(2, 32))
        .help("The words in a row of the matrix, before padding."),
    Knob::new("side", "Block side", "4", Kind::Whole(2, 16))
        .help("The block is cut down to the matrix's columns if it is wider."),
    Knob::new("gap", "Butterfly gap", "8", Kind::Steps(&[1.0, 2.0, 4.0, 8.0, 16.0, 32.0]))
        .help("The words between a butterfly's two inputs. It doubles with each stage."),
    Knob::new("padding", "Padding", "0", Kind::Whole(0, 8))
        .unit("words")
        .help("Unused words after each record or row. In the FFT, after each round of the banks."),
    Knob::new("interchange", "Interchange the loops", "0", Kind::Flag),
];

const FFT_POINTS: u32 = 64;

pub fn facts(settings: &Settings, name: &str) -> Result<Option<f64>, String> {
    let run = Run::of(settings);
    Ok(Some(match name {
        "cycles" => run.cycles().into(),
        "stalls" => run.stalls().into(),
        "conflicts" => run.conflicts().into(),
        "reached" => run.banks_reached().into(),
        "banks_busy" => run.banks_busy(),
        "ways" => run.ways().into(),
        "words" => run.accesses.len() as f64,
        "rate" => run.rate(),
        "rate_bound" => run.rate_bound(),
        _ => return Ok(None),
    }))
}

impl Run {
    pub fn of(settings: &Settings) -> Run {
        Memory::of(settings).run(&Walk::of(settings).words())
    }
}

impl Memory {
    pub fn of(settings: &Settings) -> Memory {
        let whole = |name| settings.whole(name) as u32;
        Memory { banks: whole("banks"), busy: whole("busy"), lanes: whole("lanes") }
    }
}

impl Walk {
    pub fn of(settings: &Settings) -> Walk {
        let whole = |name| settings.whole(name) as u32;
        let columns = whole("columns");
        let pattern = match &**settings.text("pattern") {
            "columns" => Pattern::Columns { rows: whole("rows"), columns },
            "block" => Pattern::Block { side: whole("side").min(columns), columns },
            "fft" => {
                let gap = whole("gap").next_power_of_two();
                Pattern::Fft { points: FFT_POINTS, gap, row: whole("banks") }
            }
            _ => Pattern::Stride { stride: whole("stride"), count: whole("count") },
        };
        Walk { pattern, padding: whole("padding"), interchange: settings.flag("interchange") }
    }
}
