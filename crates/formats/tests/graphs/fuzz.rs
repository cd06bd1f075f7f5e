//! Damaged samples are read or refused, and whatever is read survives a trip through DOT.

use formats::graph::{read, to_dot};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::edge_lists::EDGES;
use crate::lists::{STG_ROWS, WORKFLOW};

const DOT: &str = "strict digraph g { node [cost=2]; /* c */ a:p -> {b \"c\\\"d\"} -> é [weight=1];\n\
    subgraph s { x [label=\"x\\n(3 ms)\"]; y [label=<<b>y</b> 2.5s>] } -> z // end\n}";
const MERMAID: &str = "```mermaid\nflowchart LR\n a([A 2 h]) & b{\"B (1 d)\"} -- t --> c:::k -.->|x| s\n\
    subgraph s [S]\n d@{ cost: 3 min } e1@==> é>#35; <br>]\n end\n style a fill:#fff\n```";
const SCRAPS: [&str; 36] = [
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    "\"",
    "“",
    "<",
    ">",
    "->",
    "-->",
    "--",
    "&",
    "|",
    "@",
    ":",
    ";",
    ",",
    "\\",
    "\n",
    "\r",
    " ",
    "é",
    "\0",
    "-",
    "0",
    "1e99",
    "1e-99",
    "18446744073709551615",
    "/*",
    "%%",
    "#",
    "end",
    "subgraph ",
    "```",
];

#[test]
fn no_damage_panics() {
    let stg = format!("2\n{STG_ROWS}");
    let mut random = Pcg32::seed_from_u64(1);
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    for sample in [DOT, MERMAID, &stg, WORKFLOW, EDGES] {
        assert!(read(sample).is_ok(), "{:?}", read(sample));
        let mut accepted = 0;
        for _ in 0..3000 {
            let mut text = sample.to_owned();
            for _ in 0..=below(4) {
                let start = text.floor_char_boundary(below(text.len() + 1));
                let end = text.floor_char_boundary(start + below(8));
                let doubled = text[start..end].repeat(2);
                let scrap = ["", &doubled, SCRAPS[below(SCRAPS.len())]][below(3)];
                text.replace_range(start..end, scrap);
            }
            let Ok(imported) = read(&text) else { continue };
            accepted += 1;
            let (graph, again) = (&imported.graph, read(&to_dot(&imported.graph)).expect(&text));
            assert_eq!(graph.strand_count(), again.graph.strand_count(), "{text}");
            assert!(graph.edges().eq(again.graph.edges()), "{text}");
        }
        assert!(accepted > 100, "only {accepted} damaged copies of this were read:\n{sample}");
    }
}
