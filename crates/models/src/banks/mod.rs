//! Word-interleaved memory banks, and the conflicts that a pattern of accesses meets in them.

mod lab;
mod narration;
mod pattern;

pub use lab::{TOPIC, facts};
pub use pattern::{Pattern, Walk};

/// Word `w` lives in bank `w % banks`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Memory {
    pub banks: u32,
    /// The cycles for which one access occupies its bank.
    pub busy: u32,
    /// The accesses that the processor offers together. It offers no more until all have begun.
    pub lanes: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub memory: Memory,
    /// In program order.
    pub accesses: Vec<Access>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub word: u32,
    pub bank: u32,
    /// The cycle, from 0, in which the processor offers it.
    pub offered: u32,
    /// The cycle in which its bank takes it.
    pub start: u32,
    /// An earlier lane asks for the same word, and one read serves both.
    pub is_broadcast: bool,
}

impl Memory {
    pub fn run(self, words: &[u32]) -> Run {
        let mut free_from = vec![0; self.banks as usize];
        let mut accesses: Vec<Access> = Vec::with_capacity(words.len());
        let mut offered = 0;
        for group in words.chunks(self.lanes as usize) {
            let first = accesses.len();
            for &word in group {
                let access = match accesses[first..].iter().find(|other| other.word == word) {
                    Some(&twin) => Access { is_broadcast: true, ..twin },
                    None => {
                        let bank = word % self.banks;
                        let start = offered.max(free_from[bank as usize]);
                        free_from[bank as usize] = start + self.busy;
                        Access { word, bank, offered, start, is_broadcast: false }
                    }
                };
                accesses.push(access);
            }
            offered = accesses[first..].iter().map(|access| access.start + 1).max().unwrap_or(0);
        }
        Run { memory: self, accesses }
    }
}

impl Run {
    /// Until the last bank is free again.
    pub fn cycles(&self) -> u32 {
        self.accesses.iter().map(|access| access.start + self.memory.busy).max().unwrap_or(0)
    }

    /// The accesses that are offered together.
    pub fn groups(&self) -> impl Iterator<Item = &[Access]> {
        self.accesses.chunks(self.memory.lanes as usize)
    }

    /// The cycles that the processor loses to busy banks.
    pub fn stalls(&self) -> u32 {
        self.groups().map(longest_wait).sum()
    }

    /// The accesses that find their bank busy.
    pub fn conflicts(&self) -> u32 {
        self.accesses.iter().filter(|access| access.wait() > 0).count() as u32
    }

    pub fn banks_reached(&self) -> u32 {
        reads_by_bank(&self.accesses, self.memory).iter().filter(|&&reads| reads > 0).count() as u32
    }

    /// How many banks are at work in the average cycle. A loop can reach them all, one at a time.
    pub fn banks_busy(&self) -> f64 {
        self.reads() as f64 * f64::from(self.memory.busy) / f64::from(self.cycles().max(1))
    }

    /// The most different words that one group asks of one bank: the n of an n-way conflict.
    pub fn ways(&self) -> u32 {
        self.groups().flat_map(|group| reads_by_bank(group, self.memory)).max().unwrap_or(0)
    }

    /// Words a cycle, over the whole run.
    pub fn rate(&self) -> f64 {
        self.accesses.len() as f64 / f64::from(self.cycles().max(1))
    }

    /// The words a cycle that neither the processor nor the banks in use can pass.
    pub fn rate_bound(&self) -> f64 {
        let words_a_read = self.accesses.len() as f64 / self.reads().max(1) as f64;
        let reads_a_cycle = f64::from(self.banks_reached()) / f64::from(self.memory.busy);
        (reads_a_cycle * words_a_read).min(self.memory.lanes.into())
    }

    fn reads(&self) -> usize {
        self.accesses.iter().filter(|access| !access.is_broadcast).count()
    }
}

impl Access {
    pub fn wait(&self) -> u32 {
        self.start - self.offered
    }
}

/// For how long a group holds the processor up.
pub fn longest_wait(group: &[Access]) -> u32 {
    group.iter().map(Access::wait).max().unwrap_or(0)
}

fn reads_by_bank(accesses: &[Access], memory: Memory) -> Vec<u32> {
    let mut reads = vec![0; memory.banks as usize];
    for access in accesses.iter().filter(|access| !access.is_broadcast) {
        reads[access.bank as usize] += 1;
    }
    reads
}
