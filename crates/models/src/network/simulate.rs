//! Runs the processors' programs, event by event.
//!
//! Switching is cut-through. A message's first byte goes on as soon as the next channel is free, and
//! the rest follow, so each channel is held for bytes / bandwidth. A channel serves messages in the
//! order in which they reach it. One that must wait does so in a buffer, and holds up nothing
//! behind it, so no routing can deadlock.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{
    Access, Channel, Costs, Doing, Leg, Means, Network, Operation, Pages, Programs, Run, Span,
    Transfer,
};

pub fn simulate(network: Network, costs: Costs, programs: &Programs) -> Run {
    let (count, homes) = (network.processors, programs.pages.homes.clone());
    let mut simulator = Simulator {
        costs,
        programs,
        now: 0,
        events: BinaryHeap::new(),
        events_booked: 0,
        processors: vec![Processor { inbox: vec![0; count], ..Processor::default() }; count],
        pages: homes
            .iter()
            .map(|&home| Page { home, is_moving: false, queue: Vec::new() })
            .collect(),
        free_at: vec![0; Channel::count(count)],
        run: Run { network, time: 0, transfers: Vec::new(), spans: vec![Vec::new(); count], homes },
    };
    (0..count).for_each(|processor| simulator.book(0, Event::Resume { processor }));
    while let Some(Reverse((time, _, event))) = simulator.events.pop() {
        simulator.now = time;
        match event {
            Event::Resume { processor } => simulator.resume(processor),
            Event::Reach { transfer, leg } => simulator.reach(transfer, leg),
            Event::Arrive { transfer } => simulator.arrive(transfer),
        }
    }
    debug_assert!(simulator.processors.iter().all(|it| it.waiting_since.is_none()), "deadlock");
    Run { time: simulator.now, ..simulator.run }
}

struct Simulator<'a> {
    costs: Costs,
    programs: &'a Programs,
    now: u64,
    /// Events at the same time happen in the order in which they were booked.
    events: BinaryHeap<Reverse<(u64, u64, Event)>>,
    events_booked: u64,
    processors: Vec<Processor>,
    pages: Vec<Page>,
    /// For each channel, when the last transfer in its queue will be through.
    free_at: Vec<u64>,
    run: Run,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event {
    Resume { processor: usize },
    Reach { transfer: usize, leg: usize },
    Arrive { transfer: usize },
}

#[derive(Clone, Default)]
struct Processor {
    next_operation: usize,
    /// Its own transfers that have not arrived.
    under_way: usize,
    /// Whether those must arrive before it does anything more.
    is_stalled: bool,
    /// The messages from each processor that have arrived, and not yet been received.
    inbox: Vec<u32>,
    /// Set only while no event is booked to resume it.
    waiting_since: Option<u64>,
}

struct Page {
    home: usize,
    is_moving: bool,
    /// The processors that want it next.
    queue: Vec<usize>,
}

/// What an operation leaves its processor to do.
enum Outcome {
    GoOn,
    Busy(u64, Doing),
    /// Try the same operation again when something arrives.
    NotYet,
}

impl Simulator<'_> {
    fn book(&mut self, time: u64, event: Event) {
        self.events.push(Reverse((time, self.events_booked, event)));
        self.events_booked += 1;
    }

    fn resume(&mut self, processor: usize) {
        loop {
            let state = &mut self.processors[processor];
            state.is_stalled &= state.under_way > 0;
            let outcome = match self.programs.operations[processor].get(state.next_operation) {
                _ if state.is_stalled => Outcome::NotYet,
                Some(&operation) => self.perform(processor, operation),
                None => return,
            };
            let state = &mut self.processors[processor];
            match outcome {
                Outcome::GoOn => state.next_operation += 1,
                Outcome::NotYet => return state.waiting_since = Some(self.now),
                Outcome::Busy(time, doing) => {
                    state.next_operation += 1;
                    self.record(processor, Span { start: self.now, end: self.now + time, doing });
                    return self.book(self.now + time, Event::Resume { processor });
                }
            }
        }
    }

    fn perform(&mut self, processor: usize, operation: Operation) -> Outcome {
        let state = &mut self.processors[processor];
        match operation {
            Operation::Compute { time, what } => {
                return Outcome::Busy(time, Doing::Computing(what));
            }
            Operation::Move { from, to, .. } if from == to => {}
            Operation::Move { from, to, bytes, means, what } => {
                self.start(processor, (from, to), bytes, means, what);
                if means == Means::Message {
                    return Outcome::Busy(self.costs.startup, Doing::StartingUp);
                }
            }
            Operation::Receive { from } if state.inbox[from] == 0 => return Outcome::NotYet,
            Operation::Receive { from } => state.inbox[from] -= 1,
            Operation::Wait => state.is_stalled = true,
            Operation::Touch { page } => return self.touch(processor, page),
        }
        Outcome::GoOn
    }

    fn touch(&mut self, processor: usize, page: usize) -> Outcome {
        let Pages { migrate, access, .. } = self.programs.pages;
        let Page { home, is_moving, queue } = &mut self.pages[page];
        let (home, at_once) = (*home, Outcome::Busy(self.costs.local, Doing::Computing("")));
        if *is_moving {
            if !queue.contains(&processor) {
                queue.push(processor);
            }
            return Outcome::NotYet;
        } else if home == processor {
            return at_once;
        } else if migrate {
            *is_moving = true;
            let ends = (home, processor);
            self.start(processor, ends, Pages::PAGE_BYTES, Means::Memory, "a page").page =
                Some(page);
        } else {
            let ends = if access == Access::Read { (home, processor) } else { (processor, home) };
            self.start(processor, ends, Pages::LINE_BYTES, Means::Memory, "a line");
            if access == Access::BufferedWrite {
                return at_once;
            }
        }
        self.processors[processor].is_stalled = true;
        Outcome::GoOn
    }

    fn start(
        &mut self,
        owner: usize,
        (from, to): (usize, usize),
        bytes: u64,
        means: Means,
        what: &'static str,
    ) -> &mut Transfer {
        let delay = if means == Means::Message { self.costs.startup } else { self.costs.remote };
        let (transfer, ready) = (self.run.transfers.len(), self.now + delay);
        let route = self.run.network.route(from, to).into_iter();
        self.processors[owner].under_way += 1;
        self.book(ready, Event::Reach { transfer, leg: 0 });
        self.run.transfers.push(Transfer {
            owner,
            from,
            to,
            bytes,
            means,
            what,
            page: None,
            begun: self.now,
            ready,
            duration: self.costs.duration(bytes),
            legs: route.map(|channel| Leg { channel, reached: 0, granted: 0 }).collect(),
            arrived: 0,
        });
        &mut self.run.transfers[transfer]
    }

    fn reach(&mut self, transfer: usize, leg: usize) {
        let Transfer { duration, ref mut legs, .. } = self.run.transfers[transfer];
        let channel = legs[leg].channel;
        let free_at = &mut self.free_at[channel.index(self.processors.len())];
        let granted = self.now.max(*free_at);
        *free_at = granted + duration;
        legs[leg] = Leg { channel, reached: self.now, granted };
        if leg + 1 == legs.len() {
            self.book(granted + duration, Event::Arrive { transfer });
        } else {
            let delay = if channel.is_hop() { self.costs.hop } else { 0 };
            self.book(granted + delay, Event::Reach { transfer, leg: leg + 1 });
        }
    }

    fn arrive(&mut self, transfer: usize) {
        self.run.transfers[transfer].arrived = self.now;
        let Transfer { owner, from, to, means, page, .. } = self.run.transfers[transfer];
        self.processors[owner].under_way -= 1;
        if let Some(page) = page {
            let landed = Page { home: to, is_moving: false, queue: Vec::new() };
            // They go before the page's new owner, who has had its turn.
            for processor in std::mem::replace(&mut self.pages[page], landed).queue {
                self.wake(processor);
            }
        }
        if means == Means::Message {
            self.processors[to].inbox[from] += 1;
            self.wake(to);
        }
        self.wake(owner);
    }

    fn wake(&mut self, processor: usize) {
        if let Some(start) = self.processors[processor].waiting_since.take() {
            self.record(processor, Span { start, end: self.now, doing: Doing::Waiting });
            self.book(self.now, Event::Resume { processor });
        }
    }

    fn record(&mut self, processor: usize, span: Span) {
        if span.start < span.end {
            self.run.spans[processor].push(span);
        }
    }
}
