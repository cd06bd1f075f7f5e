//! The programs that the lab runs.

use super::{Access, Network, Operation, Pages, Programs};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Workload {
    Messages { pattern: Pattern, bytes: u64 },
    Batches(Batches),
    Memory(Memory),
    Matrices(Matrices),
    Chain(Chain),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// One message, between two processors that are as far apart as any.
    Single,
    /// Each to the next, and the last to the first.
    Shift,
    /// Each to the one half of the machine further on.
    Halves,
    Gather,
    /// Processor 0 sends to each of the others in turn.
    Scatter,
    /// Whoever has the message passes it on.
    Broadcast,
    AllToAll,
}

/// Every processor makes items, and sends them to the next one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Batches {
    pub items: u64,
    pub item_bytes: u64,
    pub item_time: u64,
    pub batch: u64,
    /// Whether a sender goes on computing while its message travels.
    pub overlaps: bool,
}

/// Every processor uses one page, again and again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Memory {
    pub placement: Placement,
    pub access: Access,
    pub accesses: u64,
    pub migrates: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Own,
    Next,
    /// As when processor 0 has set up all the data.
    First,
    /// Each pair uses one page, which starts with the first of the two.
    Pairs,
}

/// C = A B, in doubles, by blocks of rows. All three belong in processor 0's memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrices {
    pub order: u64,
    pub gflops: f64,
    pub sharing: Sharing,
}

/// How B gets to the processors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    SentToEach,
    Broadcast,
    ReadOnce,
    /// It does not fit in a cache.
    ReadForEachRow,
}

/// Frames of complex floats go through four stages. They start and end on processor 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chain {
    pub frames: u64,
    pub points: u64,
    pub gflops: f64,
    /// Whether processors take stages, and not whole frames.
    pub is_pipeline: bool,
}

impl Workload {
    pub fn programs(self, network: Network) -> Programs {
        let mut programs = Programs::new(network.processors);
        match self {
            Workload::Messages { pattern, bytes } => pattern.write(&mut programs, network, bytes),
            Workload::Batches(batches) => batches.write(&mut programs),
            Workload::Memory(memory) => memory.write(&mut programs),
            Workload::Matrices(matrices) => matrices.write(&mut programs),
            Workload::Chain(chain) if chain.is_pipeline => chain.write_pipeline(&mut programs),
            Workload::Chain(chain) => chain.write_split(&mut programs),
        }
        programs
    }
}

impl Pattern {
    fn write(self, programs: &mut Programs, network: Network, bytes: u64) {
        let count = network.processors;
        let shifted = |by: usize| (0..count).map(move |from| (from, (from + by) % count));
        let pairs: Vec<(usize, usize)> = match self {
            Pattern::Single => {
                let mut all =
                    (0..count).flat_map(|from| (0..count).rev().map(move |to| (from, to)));
                Vec::from_iter(all.find(|&(from, to)| network.hops(from, to) == network.diameter()))
            }
            Pattern::Shift => shifted(1).collect(),
            Pattern::Halves => shifted(count / 2).collect(),
            Pattern::Gather => (1..count).map(|from| (from, 0)).collect(),
            Pattern::Scatter => (1..count).map(|to| (0, to)).collect(),
            Pattern::Broadcast => return programs.broadcast(bytes, "a message"),
            Pattern::AllToAll => (1..count).flat_map(shifted).collect(),
        };
        pairs.iter().for_each(|&(from, to)| programs.send(from, to, bytes, "a message"));
        pairs.iter().for_each(|&(from, to)| programs.receive(to, from));
    }
}

impl Batches {
    pub fn messages(self) -> u64 {
        self.items.div_ceil(self.batch)
    }

    fn write(self, programs: &mut Programs) {
        let count = programs.operations.len();
        for from in 0..count {
            for done in (0..self.items).step_by(self.batch as usize) {
                let items = self.batch.min(self.items - done);
                programs.compute(from, items * self.item_time, "a batch");
                programs.send(from, (from + 1) % count, items * self.item_bytes, "a batch");
                if !self.overlaps {
                    programs.wait(from);
                }
            }
            (0..self.messages()).for_each(|_| programs.receive(from, (from + count - 1) % count));
        }
    }
}

impl Memory {
    fn write(self, programs: &mut Programs) {
        let count = programs.operations.len();
        let users_of_a_page = if self.placement == Placement::Pairs { 2 } else { 1 };
        let home = |first_user: usize| match self.placement {
            Placement::Own | Placement::Pairs => first_user,
            Placement::Next => (first_user + 1) % count,
            Placement::First => 0,
        };
        let homes = (0..count).step_by(users_of_a_page).map(home).collect();
        programs.pages = Pages { homes, migrate: self.migrates, access: self.access };
        for (processor, operations) in programs.operations.iter_mut().enumerate() {
            let page = processor / users_of_a_page;
            operations.extend((0..self.accesses).map(|_| Operation::Touch { page }));
            operations.push(Operation::Wait);
        }
    }
}

impl Matrices {
    fn write(self, programs: &mut Programs) {
        /// Shared memory moves a line at a time. A few large pieces load the links as much.
        const PIECES: u64 = 4;
        let count = programs.operations.len();
        let row_bytes = 8 * self.order;
        let matrix_bytes = self.order * row_bytes;
        let multiply = |rows: u64| flop_time((2 * rows * self.order.pow(2)) as f64, self.gflops);
        let blocks = (0..count).map(|at| (at, share(self.order, count as u64, at as u64)));
        let blocks: Vec<(usize, u64)> = blocks.filter(|&(_, rows)| rows > 0).collect();

        if matches!(self.sharing, Sharing::ReadOnce | Sharing::ReadForEachRow) {
            for (at, rows) in blocks {
                for piece in 0..PIECES.min(rows) {
                    let rows = share(rows, PIECES, piece);
                    let (copies, what) = match self.sharing {
                        Sharing::ReadForEachRow => (rows, "rows of A, and B for each"),
                        _ if piece == 0 => (1, "B and rows of A"),
                        _ => (0, "rows of A"),
                    };
                    programs.read(at, 0, rows * row_bytes + copies * matrix_bytes, what);
                    programs.compute(at, multiply(rows), "rows of C");
                    programs.write(at, 0, rows * row_bytes, "rows of C");
                }
                programs.wait(at);
            }
            return;
        }
        let (with_rows, what) = if self.sharing == Sharing::Broadcast {
            programs.broadcast(matrix_bytes, "B");
            (0, "rows of A")
        } else {
            (matrix_bytes, "B and rows of A")
        };
        for &(at, rows) in &blocks {
            programs.send(0, at, rows * row_bytes + with_rows, what);
            programs.receive(at, 0);
        }
        for &(at, rows) in &blocks {
            programs.compute(at, multiply(rows), "rows of C");
            programs.send(at, 0, rows * row_bytes, "rows of C");
            programs.receive(0, at);
        }
    }
}

impl Chain {
    /// Each stage's name, and its time for one frame.
    pub fn stages(self) -> [(&'static str, u64); 4] {
        let points = self.points as f64;
        let transform = 5.0 * points * points.log2();
        [
            ("window", 2.0 * points),
            ("FFT", transform),
            ("filter", 6.0 * points),
            ("inverse FFT", transform),
        ]
        .map(|(name, flops)| (name, flop_time(flops, self.gflops)))
    }

    fn frame_bytes(self) -> u64 {
        8 * self.points
    }

    /// Each processor takes neighbouring stages, as evenly as their number allows. There are only
    /// four stages, so a fifth processor has nothing to do.
    fn write_pipeline(self, programs: &mut Programs) {
        let used = programs.operations.len().min(4);
        for _ in 0..self.frames {
            let mut holder = 0;
            for (stage, (name, time)) in self.stages().into_iter().enumerate() {
                let at = stage * used / 4;
                programs.send(holder, at, self.frame_bytes(), "a frame");
                programs.receive(at, holder);
                programs.compute(at, time, name);
                holder = at;
            }
            programs.send(holder, 0, self.frame_bytes(), "a result");
        }
        (0..self.frames).for_each(|_| programs.receive(0, used - 1));
    }

    /// The frames are dealt in turn. Processor 0 comes last, since it also does the dealing.
    fn write_split(self, programs: &mut Programs) {
        let count = programs.operations.len();
        let takers = || (1..=self.frames as usize).map(|frame| frame % count);
        takers().for_each(|at| programs.send(0, at, self.frame_bytes(), "a frame"));
        for at in takers() {
            programs.receive(at, 0);
            self.stages().into_iter().for_each(|(name, time)| programs.compute(at, time, name));
            programs.send(at, 0, self.frame_bytes(), "a result");
        }
        takers().for_each(|at| programs.receive(0, at));
    }
}

/// One part of a total that is split as evenly as it can be, with the larger parts first.
fn share(total: u64, parts: u64, part: u64) -> u64 {
    total / parts + u64::from(part < total % parts)
}

fn flop_time(flops: f64, gflops: f64) -> u64 {
    (flops / gflops).round() as u64
}
