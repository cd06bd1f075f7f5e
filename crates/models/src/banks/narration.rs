//! A sentence for each step of a run.

use super::{Access, Run};

impl Run {
    /// Says what happened in the last of the `elapsed` cycles.
    pub fn narrate(&self, elapsed: u32) -> String {
        let Some(cycle) = elapsed.checked_sub(1) else {
            return format!("{} words to read, and every bank is free.", self.accesses.len());
        };
        if elapsed >= self.cycles() {
            let (words, reached) = (self.accesses.len(), self.banks_reached());
            let (banks, stalls) = (self.memory.banks, self.stalls());
            return format!(
                "Done: {words} words from {reached} of {banks} banks. Cycles: {elapsed}, \
                 of which stalled: {stalls}."
            );
        }
        let on_offer = |access: &&Access| (access.offered..=access.start).contains(&cycle);
        let (begun, waiting): (Vec<&Access>, Vec<&Access>) =
            self.accesses.iter().filter(on_offer).partition(|access| access.start == cycle);
        let news = match (&begun[..], &waiting[..]) {
            ([], []) => "the banks are finishing the last reads".to_owned(),
            ([Access { word, bank, .. }], []) => format!("bank {bank} starts to read word {word}"),
            (_, []) => format!("{} lanes are served at once", begun.len()),
            ([], [Access { word, bank, start, .. }]) => {
                format!("a conflict. Word {word} waits for bank {bank} until cycle {}", start + 1)
            }
            (_, [first, ..]) => format!(
                "a conflict. Lanes served: {}. Lanes waiting: {}, the first for bank {}",
                begun.len(),
                waiting.len(),
                first.bank
            ),
        };
        format!("Cycle {elapsed}: {news}.")
    }
}
