//! What the processors are told to do, and what each thing costs.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Costs {
    /// The sender's own time for each message.
    pub startup: u64,
    /// The delay that each link adds.
    pub hop: u64,
    /// Of every channel, in decimal MB/s: bytes in a microsecond.
    pub bandwidth: f64,
    /// A read or write of a processor's own memory.
    pub local: u64,
    /// The latency of another's memory, before any data moves.
    pub remote: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Programs {
    /// One list for each processor.
    pub operations: Vec<Vec<Operation>>,
    pub pages: Pages,
}

/// The memory that [`Operation::Touch`] uses.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pages {
    /// Where each page starts.
    pub homes: Vec<usize>,
    /// Whether a page moves to whoever touches it.
    pub migrate: bool,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Access {
    #[default]
    Read,
    /// Each write must land before the next begins.
    Write,
    /// Weak consistency: writes need only have landed by the next [`Operation::Wait`].
    BufferedWrite,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Compute {
        time: u64,
        what: &'static str,
    },
    /// Starts a transfer, and goes on without waiting for it. Within one processor it is free.
    Move {
        from: usize,
        to: usize,
        bytes: u64,
        means: Means,
        what: &'static str,
    },
    /// Waits for the next message from a processor.
    Receive {
        from: usize,
    },
    /// Waits until every transfer that this processor started has arrived.
    Wait,
    /// Uses one line of a page, wherever that is by then.
    Touch {
        page: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Means {
    /// The sender pays the start-up, and the receiver must ask for it.
    Message,
    /// The hardware does it, after the remote latency.
    Memory,
}

impl Costs {
    /// How long the bytes keep a channel busy.
    pub fn duration(self, bytes: u64) -> u64 {
        ((bytes as f64 * 1000.0 / self.bandwidth).round() as u64).max(1)
    }

    /// The time of a message that nothing blocks.
    pub fn message_time(self, bytes: u64, hops: usize) -> u64 {
        self.startup + hops as u64 * self.hop + self.duration(bytes)
    }
}

impl Pages {
    pub const LINE_BYTES: u64 = 64;
    pub const PAGE_BYTES: u64 = 4096;
}

impl Programs {
    pub fn new(processors: usize) -> Programs {
        Programs { operations: vec![Vec::new(); processors], pages: Pages::default() }
    }

    pub fn compute(&mut self, at: usize, time: u64, what: &'static str) {
        self.operations[at].push(Operation::Compute { time, what });
    }

    pub fn send(&mut self, from: usize, to: usize, bytes: u64, what: &'static str) {
        self.operations[from].push(Operation::Move {
            from,
            to,
            bytes,
            means: Means::Message,
            what,
        });
    }

    pub fn receive(&mut self, at: usize, from: usize) {
        if at != from {
            self.operations[at].push(Operation::Receive { from });
        }
    }

    pub fn wait(&mut self, at: usize) {
        self.operations[at].push(Operation::Wait);
    }

    /// Stalls until the bytes have come from another's memory.
    pub fn read(&mut self, at: usize, from: usize, bytes: u64, what: &'static str) {
        self.operations[at].push(Operation::Move {
            from,
            to: at,
            bytes,
            means: Means::Memory,
            what,
        });
        self.wait(at);
    }

    pub fn write(&mut self, at: usize, to: usize, bytes: u64, what: &'static str) {
        self.operations[at].push(Operation::Move {
            from: at,
            to,
            bytes,
            means: Means::Memory,
            what,
        });
    }

    /// Gets the bytes from processor 0 to all, in rounds that each double the number who have them.
    pub fn broadcast(&mut self, bytes: u64, what: &'static str) {
        let processors = self.operations.len();
        for stride in (0..processors.next_power_of_two().ilog2()).rev().map(|round| 1 << round) {
            for from in (0..processors - stride).step_by(2 * stride) {
                self.send(from, from + stride, bytes, what);
                self.receive(from + stride, from);
            }
        }
    }
}
