//! The lab for task graphs that the reader brings or draws.

use crate::knobs::{Kind, Knob};
use crate::topics::Topic;

pub const TOPIC: Topic = Topic {
    id: "graphs",
    title: "Your task graph",
    summary: "Paste, drop or draw a task graph, then schedule it and run it on real workers.",
    chapter: "greedy-scheduling",
    knobs: KNOBS,
    views: &["schedule", "numbers", "charts"],
};

/// The policies that need no spawns or loops.
const POLICIES: &[(&str, &str)] =
    &[("steal", "Work stealing"), ("queue", "One shared queue"), ("list", "Greedy list")];

const KNOBS: &[Knob] = &[
    Knob::new("graph", "Graph", DINNER, Kind::Text),
    // Names a text that is too large for a link, and is kept on the device in place of `graph`.
    Knob::new("file", "File", "", Kind::Text),
    Knob::new("workers", "Workers (P)", "3", Kind::Whole(1, 64)),
    Knob::new("policy", "Policy", "steal", Kind::Choice(POLICIES))
        .help("The greedy list takes ready tasks in the order of their first mention."),
    Knob::new("seed", "Seed", "1", Kind::Whole(1, 20)).help("Seeds the thieves’ choices."),
    Knob::new("unit", "Each task costs 1", "0", Kind::Flag).help("Sets the graph’s costs aside."),
];

const DINNER: &str = "digraph dinner {
  shop  [label=\"Shop (20 min)\"]
  chop  [label=\"Chop (15 min)\"]
  dough [label=\"Knead (10 min)\"]
  cream [label=\"Whisk (10 min)\"]
  table [label=\"Lay table (5 min)\"]
  sauce [label=\"Simmer (25 min)\"]
  salad [label=\"Toss (5 min)\"]
  rise  [label=\"Rise (40 min)\"]
  chill [label=\"Chill (30 min)\"]
  bake  [label=\"Bake (15 min)\"]
  serve [label=\"Serve (5 min)\"]

  shop -> {chop dough cream}
  chop -> {sauce salad}
  dough -> rise
  cream -> chill
  {sauce rise} -> bake
  {bake salad chill table} -> serve
}
";
