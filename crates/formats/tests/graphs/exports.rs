use formats::chrome_trace;
use formats::graph::{Paints, to_dot, to_svg};
use models::graph::{CostUnit, Graph, Measure, Task};
use models::layout::layout;
use models::simulate::{Policy, Settings, simulate};
use serde_json::Value;

use crate::imported;

const AWKWARD: [&str; 9] =
    ["<script>", "=1+1", "say \"hi\"", "node", "a -> b", "Cook (3)", "größe", "007", "R&amp;D"];

/// The first task comes before all the others.
fn fan(names: &[&str], unit: CostUnit) -> Graph {
    let tasks = (1..).zip(names).map(|(cost, &name)| Task { name: name.into(), cost });
    let edges: Vec<_> = (1..names.len() as u32).map(|task| (0, task)).collect();
    Graph::from_tasks(tasks.collect(), &edges).unwrap().with_unit(unit)
}

#[test]
fn dot_reads_back_as_it_was() {
    let units = [(0, Measure::Plain), (-3, Measure::Seconds), (0, Measure::Microseconds)];
    for (exponent, measure) in units {
        for names in [&AWKWARD[..], &["twin", "twin", "C:\\new\\", "\\N", "\\\""]] {
            let graph = fan(names, CostUnit { exponent, measure });
            assert_eq!(imported(&to_dot(&graph)).graph, graph);
        }
    }
}

#[test]
fn names_stay_text_in_svg() {
    let paints = Paints {
        font_family: "\"Inter\", sans-serif".into(),
        background: "white".into(),
        text: "black".into(),
        line: "grey".into(),
        critical: "blue".into(),
        group: "grey".into(),
        workers: Vec::new(),
        steals: Vec::new(),
    };
    let svg = to_svg(&layout(&fan(&AWKWARD, CostUnit::default()), &[]), &paints);
    assert!(svg.contains(">&lt;script&gt; · 1<") && svg.contains("R&amp;amp;D"));
    assert!(!svg.contains("<script") && !svg.contains("\"Inter"));
    assert_eq!(svg.matches("marker-end").count(), AWKWARD.len() - 1);
}

#[test]
fn a_chrome_trace_has_a_slice_for_each_task_and_an_arrow_for_each_steal() {
    let graph = fan(&AWKWARD, CostUnit { exponent: -1, measure: Measure::Milliseconds });
    let (outcome, trace) = simulate(&graph, &Settings::new(Policy::default(), 3)).unwrap();
    let json: Value = serde_json::from_str(&chrome_trace::write(&graph, &trace)).unwrap();
    let events = json["traceEvents"].as_array().unwrap();
    let number = |event: &Value, key: &str| event[key].as_f64().unwrap();

    let mut slices: Vec<&Value> = events.iter().filter(|it| it["cat"] == "strand").collect();
    slices.sort_by(|a, b| number(a, "dur").total_cmp(&number(b, "dur")));
    assert!(slices.iter().map(|slice| slice["name"].as_str().unwrap()).eq(AWKWARD));
    assert_eq!(number(slices[0], "dur"), 100.0);
    let end = slices.iter().map(|it| number(it, "ts") + number(it, "dur")).fold(0.0, f64::max);
    assert_eq!(end, outcome.makespan as f64 * 100.0);
    assert!(outcome.steals > 0);
    for phase in ["s", "f"] {
        assert_eq!(events.iter().filter(|it| it["ph"] == phase).count(), outcome.steals as usize);
    }
}
