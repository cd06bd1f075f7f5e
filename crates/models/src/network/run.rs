//! All that happened in a simulation.

use super::{Channel, Means, Network};

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub network: Network,
    /// When the last processor has finished and the last transfer has arrived.
    pub time: u64,
    pub transfers: Vec<Transfer>,
    /// For each processor, in order of time. It is idle between them.
    pub spans: Vec<Vec<Span>>,
    /// Where each page started.
    pub homes: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Transfer {
    /// The processor that asked for it. For a read that is the receiver.
    pub owner: usize,
    pub from: usize,
    pub to: usize,
    pub bytes: u64,
    pub means: Means,
    pub what: &'static str,
    /// The page that it moves, if it is a migration.
    pub page: Option<usize>,
    pub begun: u64,
    /// When the start-up, or the latency of the memory, is over.
    pub ready: u64,
    /// How long it holds each channel.
    pub duration: u64,
    pub legs: Vec<Leg>,
    pub arrived: u64,
}

/// A transfer's use of one channel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    pub channel: Channel,
    /// When its first byte got there.
    pub reached: u64,
    /// When the channel became its own.
    pub granted: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: u64,
    pub end: u64,
    pub doing: Doing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Computing(&'static str),
    StartingUp,
    Waiting,
}

/// A moment at which something changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub time: u64,
    /// The most telling thing that happens then.
    pub happening: Happening,
    /// How many more of its kind happen at the same time.
    pub others: usize,
}

/// The most telling come first. A `transfer` indexes the run's, and a `leg` that transfer's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Happening {
    Finished,
    Arrived { transfer: usize },
    Blocked { transfer: usize, leg: usize },
    Granted { transfer: usize, leg: usize },
    Left { transfer: usize },
    Begun { transfer: usize },
    Computes { processor: usize, what: &'static str },
}

impl Run {
    /// The first is at time 0, and the last is the finish.
    pub fn steps(&self) -> Vec<Step> {
        let mut all = vec![(self.time, Happening::Finished)];
        for (transfer, it) in self.transfers.iter().enumerate() {
            all.push((it.begun, Happening::Begun { transfer }));
            all.push((it.ready, Happening::Left { transfer }));
            all.push((it.arrived, Happening::Arrived { transfer }));
            for (leg, at) in it.legs.iter().enumerate().filter(|(_, at)| at.granted > at.reached) {
                all.push((at.reached, Happening::Blocked { transfer, leg }));
                all.push((at.granted, Happening::Granted { transfer, leg }));
            }
        }
        for (processor, spans) in self.spans.iter().enumerate() {
            for span in spans {
                if let Doing::Computing(what) = span.doing {
                    all.push((span.start, Happening::Computes { processor, what }));
                }
            }
        }
        all.sort_unstable();
        let step = |moment: &[(u64, Happening)]| {
            let (time, happening) = moment[0];
            let kind = std::mem::discriminant(&happening);
            let others =
                moment[1..].iter().filter(|it| std::mem::discriminant(&it.1) == kind).count();
            Step { time, happening, others }
        };
        all.chunk_by(|one, next| one.0 == next.0).map(step).collect()
    }

    pub fn doing(&self, processor: usize, time: u64) -> Option<Span> {
        let spans = &self.spans[processor];
        let span = spans.get(spans.partition_point(|span| span.end <= time))?;
        (span.start <= time).then_some(*span)
    }

    /// Where each page is. One on its way still counts as where it came from.
    pub fn pages(&self, time: u64) -> Vec<usize> {
        let mut homes = self.homes.clone();
        for transfer in self.transfers.iter().filter(|transfer| transfer.arrived <= time) {
            if let Some(page) = transfer.page {
                homes[page] = transfer.to;
            }
        }
        homes
    }

    pub fn bytes(&self) -> u64 {
        self.transfers.iter().map(|transfer| transfer.bytes).sum()
    }

    /// The mean over the transfers.
    pub fn blocking(&self) -> u64 {
        let total: u64 = self.transfers.iter().map(Transfer::blocking).sum();
        total / self.transfers.len().max(1) as u64
    }

    /// All the processors' computing, which is how long one would take with all the data at hand.
    pub fn work(&self) -> u64 {
        let computing =
            self.spans.iter().flatten().filter(|it| matches!(it.doing, Doing::Computing(_)));
        computing.map(|span| span.end - span.start).sum()
    }

    pub fn speedup(&self) -> f64 {
        self.work() as f64 / self.time.max(1) as f64
    }
}

impl Transfer {
    /// The time that it spent waiting for channels.
    pub fn blocking(&self) -> u64 {
        self.legs.iter().map(|leg| leg.granted - leg.reached).sum()
    }

    /// The delay of its links.
    pub fn hop_time(&self) -> u64 {
        self.arrived - self.ready - self.blocking() - self.duration
    }
}
