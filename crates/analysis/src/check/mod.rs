//! Finds determinacy races and memory faults in one serial run of the checked flavour.
//!
//! Two accesses race if they share a byte, one writes, they are logically parallel, they hold no
//! lock in common, and they are not both atomic. Every pair of lines that races for this input is
//! found.

mod locks;
pub(crate) mod objects;
mod order;
mod shadow;

use std::ops::Range;

use compiler::abi::{Event, Image, event};
use compiler::source::Location;
use models::graph::{Graph, GraphError};
use rustc_hash::FxHashSet;

use crate::Analyser;
use locks::Locks;
pub use objects::{Object, Storage};
use objects::{Objects, Trouble};
use order::Order;
use shadow::{Shadow, Stamp};

/// Nobody reads more reports than this.
const MOST_RACES: usize = 1000;

pub struct Checker<'image> {
    /// Sees no marks, so its graph is the whole program's.
    analyser: Analyser<'image>,
    order: Order,
    locks: Locks,
    objects: Objects<'image>,
    shadow: Shadow,
    last_line: Location,
    racing_lines: FxHashSet<(u32, u32)>,
    races: Vec<Race>,
    fault: Option<MemoryFault>,
    accesses: u64,
}

pub struct Check {
    /// One for each pair of lines, in the order found.
    pub races: Vec<Race>,
    /// Checking ends at the first.
    pub fault: Option<MemoryFault>,
    /// False if a limit was reached, so that there may be more races.
    pub is_complete: bool,
    pub accesses: u64,
    /// Of the whole program, at grain 1. A race's strands index it.
    pub graph: Result<Graph, GraphError>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Race {
    /// In serial order.
    pub first: Access,
    pub second: Access,
    pub object: Object,
    /// Where in the object the second access begins.
    pub offset: u32,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub is_write: bool,
    pub location: Location,
    pub strand: u32,
    pub holds_lock: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MemoryFault {
    /// In plain words, starting in lower case.
    pub message: String,
    pub location: Location,
    pub strand: u32,
}

#[derive(Clone, Copy)]
struct Touch {
    address: u32,
    size: u32,
    is_write: bool,
    is_atomic: bool,
    location: Location,
}

impl<'image> Checker<'image> {
    /// `stack` is where the host put it. The arguments lie just below, and the heap above.
    pub fn new(image: &'image Image, stack: Range<u32>) -> Checker<'image> {
        Checker {
            analyser: Analyser::new(&image.sites),
            order: Order::default(),
            locks: Locks::new(),
            objects: Objects::new(image, stack),
            shadow: Shadow::new(),
            last_line: Location::NONE,
            racing_lines: FxHashSet::default(),
            races: Vec::new(),
            fault: None,
            accesses: 0,
        }
    }

    /// For a caller that will not draw the races. It saves time and memory.
    pub fn without_graph(self) -> Checker<'image> {
        Checker { analyser: Analyser::without_graph(self.analyser.sites()), ..self }
    }

    pub fn events(&mut self, events: &[Event]) {
        for &event in events {
            if self.fault.is_some() {
                return;
            }
            self.event(event);
        }
    }

    /// What a service of the host read or wrote, for the line that called it.
    pub fn service_access(&mut self, address: u32, size: u32, is_write: bool) {
        if self.fault.is_none() {
            self.access(
                Touch { address, size, is_write, is_atomic: false, location: self.last_line },
                None,
            );
        }
    }

    /// The run should then be halted.
    pub fn has_fault(&self) -> bool {
        self.fault.is_some()
    }

    pub fn analyser(&self) -> &Analyser<'image> {
        &self.analyser
    }

    pub fn finish(self) -> Check {
        Check {
            is_complete: self.shadow.is_complete() && self.races.len() < MOST_RACES,
            races: self.races,
            fault: self.fault,
            accesses: self.accesses,
            graph: self.analyser.finish().graph,
        }
    }

    #[inline(always)]
    fn event(&mut self, event: Event) {
        let (address, size) = (event.small, event.large as u32);
        match event.kind() {
            kind @ event::READ..=event::ATOMIC_WRITE => {
                let touch = Touch {
                    address,
                    size,
                    is_write: matches!(kind, event::WRITE | event::ATOMIC_WRITE),
                    is_atomic: kind >= event::ATOMIC_READ,
                    location: Location::unpack((event.large >> 32) as u32),
                };
                self.access(touch, event.site().checked_sub(1));
            }
            event::ENTER => self.objects.enter(),
            event::LEAVE => self.objects.leave(),
            event::VARIABLE => {
                if self.objects.declare(event.site(), address, size, self.strand()) {
                    self.shadow.clear(address, size);
                }
            }
            event::FRESH => self.shadow.clear(address, size),
            event::ALLOCATE => {
                let (address, size) = (event.large as u32, event.small);
                self.objects.allocate(address, size, self.last_line);
                self.shadow.clear(address, size);
            }
            event::FREE => self.free(event.large as u32, event.small),
            event::LOCK => self.locks.take(event.large as u32),
            event::UNLOCK => self.locks.release(event.large as u32),
            event::MARK => {}
            _ => self.strand_event(event),
        }
    }

    fn strand_event(&mut self, event: Event) {
        let ended_strand = self.strand();
        self.analyser.events(&[event]);
        if event.kind() <= event::TICK {
            self.last_line = Location::unpack(event.small);
        }
        let open_scopes = self.analyser.open_scopes();
        match event.kind() {
            event::SPAWN => self.order.spawn(self.strand()),
            event::CHILD_END => self.order.end_child(self.strand(), open_scopes),
            event::SYNC if self.strand() != ended_strand => {
                self.order.sync(self.strand(), open_scopes)
            }
            _ => return,
        }
        if self.locks.is_holding() {
            let message = "a lock is held across a spawn or sync; another worker may go on from there, and \
                only the worker that locked a mutex may unlock it";
            let site = self.analyser.sites().get(event.site());
            self.fail(message.to_owned(), site.map_or(self.last_line, |site| site.location));
        }
    }

    #[inline(always)]
    fn access(&mut self, touch: Touch, origin: Option<usize>) {
        if touch.size == 0 {
            return;
        }
        self.accesses += 1;
        match self.objects.check(touch, origin) {
            Ok(()) if self.order.is_serial() => {}
            Ok(()) => self.find_races(touch, true),
            Err(Trouble::Exempt) => {}
            Err(Trouble::Fault(message)) => self.fail(message, touch.location),
        }
    }

    /// Freeing writes the whole block. Any later access is a fault, so the write is not kept.
    fn free(&mut self, address: u32, size: u32) {
        let touch =
            Touch { address, size, is_write: true, is_atomic: false, location: self.last_line };
        if !self.order.is_serial() {
            self.find_races(touch, false);
        }
        self.shadow.clear(address, size);
        self.objects.free(address, self.last_line);
    }

    #[inline]
    fn find_races(&mut self, touch: Touch, is_kept: bool) {
        let stamp = Stamp {
            line: touch.location.pack(),
            locks: self.locks.held(),
            strand: self.strand(),
            is_write: touch.is_write,
            is_atomic: touch.is_atomic,
        };
        let Checker { shadow, order, locks, objects, racing_lines, races, .. } = self;
        shadow.access(touch.address, touch.size, stamp, is_kept, order, |earlier| {
            let lines = (earlier.line.min(stamp.line), earlier.line.max(stamp.line));
            let is_race = !locks.overlap(earlier.locks, stamp.locks);
            if is_race && races.len() < MOST_RACES && racing_lines.insert(lines) {
                let (object, offset) = objects.describe(touch.address);
                let (first, second) = (earlier.access(), stamp.access());
                races.push(Race { first, second, object, offset, size: touch.size });
            }
        });
    }

    #[cold]
    fn fail(&mut self, message: String, location: Location) {
        self.fault = Some(MemoryFault { message, location, strand: self.strand() });
    }

    /// In serial order, from 0.
    #[inline]
    fn strand(&self) -> u32 {
        (self.analyser.strand_count() - 1).min(u32::MAX.into()) as u32
    }
}

impl Stamp {
    fn access(self) -> Access {
        let Stamp { is_write, strand, .. } = self;
        Access {
            is_write,
            location: Location::unpack(self.line),
            strand,
            holds_lock: self.locks != Locks::NONE,
        }
    }
}
