//! Which registers hold a value that may still be read.

use super::Graph;
use crate::ir::{BlockId, Function, Reg};

pub struct Liveness {
    live_in: Vec<Vec<Reg>>,
}

impl Liveness {
    /// Walks back from each use to the definitions, so the cost is the size of the answer.
    pub fn new(function: &Function, graph: &Graph) -> Liveness {
        let (mut reads, mut writes) = exposed_reads_and_writes(function, graph);
        reads.sort_unstable();
        writes.sort_unstable();

        let mut live_in = vec![Vec::new(); function.blocks.len()];
        let mut pending = Vec::new();
        // Stamped with the register in hand, if the block writes it.
        let mut written = vec![None; function.blocks.len()];
        for reads in reads.chunk_by(|first, second| first.0 == second.0) {
            let reg = reads[0].0;
            let first = writes.partition_point(|&(other, _)| other < reg);
            for (_, block) in writes[first..].iter().take_while(|&&(other, _)| other == reg) {
                written[block.index()] = Some(reg);
            }
            pending.extend(reads.iter().map(|&(_, block)| block));
            while let Some(block) = pending.pop() {
                if live_in[block.index()].last() == Some(&reg) {
                    continue;
                }
                live_in[block.index()].push(reg);
                let passes_through = |from: &&BlockId| written[from.index()] != Some(reg);
                pending.extend(graph.predecessors(block).iter().filter(passes_through));
            }
        }
        Liveness { live_in }
    }

    /// In ascending order.
    pub fn live_in(&self, block: BlockId) -> &[Reg] {
        &self.live_in[block.index()]
    }

    pub fn is_live_in(&self, block: BlockId, reg: Reg) -> bool {
        self.live_in(block).binary_search(&reg).is_ok()
    }
}

type Places = Vec<(Reg, BlockId)>;

/// The reads that no write in the same block comes before, and the writes of those registers.
fn exposed_reads_and_writes(function: &Function, graph: &Graph) -> (Places, Places) {
    let (mut reads, mut writes) = (Places::new(), Places::new());
    let mut written_in = vec![None; function.regs.len()];
    let mut is_exposed = vec![false; function.regs.len()];
    for &id in &graph.order {
        let block = &function.blocks[id.index()];
        let mut read = |reg: Reg, written_in: &[Option<BlockId>]| {
            if written_in[reg.index()] != Some(id) {
                reads.push((reg, id));
                is_exposed[reg.index()] = true;
            }
        };
        for instruction in &block.instructions {
            instruction.op.for_each_reg(|reg| read(reg, &written_in));
            if let Some(reg) = instruction.result {
                written_in[reg.index()] = Some(id);
                writes.push((reg, id));
            }
        }
        block.terminator.for_each_reg(|reg| read(reg, &written_in));
    }
    writes.retain(|(reg, _)| is_exposed[reg.index()]);
    (reads, writes)
}
