//! What a task description takes from a program's graph.

use crate::graph::Graph;

/// How often the program fans out and comes back to a single strand. At least 1, for its end.
pub fn count_syncs(graph: &Graph) -> u32 {
    let (mut open_edges, mut is_single, mut syncs) = (0, true, 0);
    for &strand in graph.order() {
        open_edges -= graph.predecessors(strand).len();
        // No edge passes this strand by, so nothing runs beside it.
        let is_alone = open_edges == 0;
        syncs += u32::from(is_single && !is_alone);
        is_single = is_alone;
        open_edges += graph.successors(strand).len();
    }
    syncs.max(1)
}
