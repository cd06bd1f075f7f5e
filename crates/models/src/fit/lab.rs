//! The timings lab's settings, and its examples.

use crate::Provenance;
use crate::knobs::{Kind, Knob};
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "timings",
    title: "Your timings",
    summary: "Paste times from any machine, and see what limits their scaling.",
    chapter: "amdahls-law",
    knobs: &[
        Knob::new("table", "Timings", EXAMPLES[0].1, Kind::Text),
        Knob::new("series", "Series", "", Kind::Text),
    ],
    views: &["results", "speedup", "efficiency", "karp-flatt", "residuals"],
};

/// Each with its name.
pub const EXAMPLES: [(&str, &str); 3] = [
    (
        "Serial code",
        "Made-up example: a tenth is serial\n\nthreads,run 1 (s),run 2 (s),run 3 (s)\n\
         1,40.2,39.8,41.5\n2,22.1,21.9,22.4\n4,13.2,12.9,13.0\n6,10.1,9.9,11.8\n\
         8,8.4,8.6,8.5\n12,7.1,7.0,6.9\n16,6.2,6.4,6.3\n",
    ),
    (
        "Overhead",
        "Made-up example: every worker adds a cost\n\nTime (ms);Cores\n\
         960,0;1\n492,5;2\n267,1;4\n162,8;8\n135,2;12\n129,6;16\n136,1;24\n152,4;32\n",
    ),
    (
        "Two sizes, and no one-worker run",
        "Made-up example: a small and a large problem\n\nsize\tranks\tseconds\n\
         1000\t4\t31.0\n1000\t8\t18.4\n1000\t16\t12.1\n1000\t32\t8.9\n\
         4000\t4\t408\n4000\t8\t209\n4000\t16\t111\n4000\t32\t61\n",
    ),
];

/// Nobody measured the examples, and their title says so.
pub fn provenance(table: &str) -> Provenance {
    if table.starts_with("Made-up example") { Provenance::Model } else { Provenance::Measured }
}
