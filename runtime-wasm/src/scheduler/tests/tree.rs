//! A stand-in for generated code, with its private deque and its two flags.
//!
//! The program is a tree of loops of spawns. Each leaf appends its path to a list reducer, so the
//! merged list is in serial order only if every strand ran once and every join and merge was right.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use compiler::abi::parallel::Popped;
use shuttle::sync::Barrier;

use crate::scheduler::sync::{AtomicBool, SeqCst};
use crate::scheduler::{Program, Scheduler, Stopped, Theft, Worker};

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub workers: u32,
    pub depth: u32,
    pub fan_out: u32,
    /// How many continuations each worker publishes.
    pub shown: usize,
    /// A leaf that stops the run.
    pub fatal_leaf: Option<u32>,
    /// Two leaves that wait for each other, so that the run hangs unless a thief comes.
    pub meeting: Option<[u32; 2]>,
}

pub struct Ran {
    pub leaves: Result<Vec<u32>, Stopped>,
    pub steals: u64,
    pub robberies: u64,
}

pub fn run(shape: Shape) -> Ran {
    let tree = Arc::new(Tree {
        shape,
        scheduler: Scheduler { shown: shape.shown, ..Scheduler::new(shape.workers, false) },
        asked: (0..shape.workers).map(|_| AtomicBool::new(false)).collect(),
        meeting: Barrier::new(2),
        memory: std::sync::Mutex::default(),
    });
    let thief = |index| {
        let tree = tree.clone();
        shuttle::thread::spawn(move || {
            let thread = Thread::new(&tree, index);
            thread.worker.steal_until_over(&thread, 0);
        })
    };
    let thieves: Vec<_> = (1..shape.workers).map(thief).collect();
    let root = Thread::new(&tree, 0);
    let leaves = root.call(shape.depth, 0).map(|()| root.view.take());
    tree.scheduler.end();
    thieves.into_iter().for_each(|thief| thief.join().unwrap());

    let steals = tree.scheduler.tallies(0.0).iter().map(|tally| tally.steals).sum();
    Ran { leaves, steals, robberies: tree.with_memory(|memory| memory.robberies) }
}

struct Tree {
    shape: Shape,
    scheduler: Scheduler,
    asked: Vec<AtomicBool>,
    meeting: Barrier,
    /// The checker does not see this lock, so it orders nothing for the protocols.
    memory: std::sync::Mutex<Memory>,
}

#[derive(Default)]
struct Memory {
    records: Vec<Frame>,
    views: Vec<Vec<u32>>,
    robberies: u64,
}

#[derive(Clone, Copy)]
struct Frame {
    depth: u32,
    path: u32,
    next_child: u32,
}

struct Thread<'run> {
    tree: &'run Tree,
    index: usize,
    worker: Worker<'run>,
    view: RefCell<Vec<u32>>,
    /// Those before `split` have been published.
    entries: RefCell<Vec<u32>>,
    split: Cell<usize>,
    is_eager: Cell<bool>,
}

impl Tree {
    fn with_memory<T>(&self, access: impl FnOnce(&mut Memory) -> T) -> T {
        access(&mut self.memory.lock().unwrap())
    }
}

impl<'run> Thread<'run> {
    fn new(tree: &'run Tree, index: u32) -> Thread<'run> {
        Thread {
            tree,
            index: index as usize,
            worker: Worker::new(&tree.scheduler, index),
            view: RefCell::default(),
            entries: RefCell::default(),
            split: Cell::new(0),
            is_eager: Cell::new(true),
        }
    }

    fn call(&self, depth: u32, path: u32) -> Result<(), Stopped> {
        if depth == 0 {
            return self.leaf(path);
        }
        self.go_on(self.tree.with_memory(|memory| {
            memory.records.push(Frame { depth, path, next_child: 0 });
            memory.records.len() as u32 - 1
        }))
    }

    fn leaf(&self, path: u32) -> Result<(), Stopped> {
        let Tree { shape, scheduler, meeting, .. } = self.tree;
        if shape.fatal_leaf == Some(path) {
            scheduler.end();
            return Err(Stopped);
        }
        if shape.meeting.is_some_and(|leaves| leaves.contains(&path)) {
            meeting.wait();
        }
        self.view.borrow_mut().push(path);
        Ok(())
    }

    fn go_on(&self, record: u32) -> Result<(), Stopped> {
        let fan_out = self.tree.shape.fan_out;
        let frame = self.tree.with_memory(|memory| memory.records[record as usize]);
        for child in frame.next_child..fan_out {
            self.tree.with_memory(|memory| memory.records[record as usize].next_child = child + 1);
            self.push(record);
            self.call(frame.depth - 1, frame.path * fan_out + child)?;
            match self.pop() {
                Popped::Kept => {}
                Popped::Stolen => break,
                Popped::Stopped => return Err(Stopped),
            }
        }
        Ok(())
    }

    /// As `answer_flags` in the compiler's `back/parallel/deque.rs`.
    fn push(&self, record: u32) {
        self.entries.borrow_mut().push(record);
        if !self.tree.asked[self.index].swap(false, SeqCst) && !self.is_eager.get() {
            return;
        }
        loop {
            self.is_eager.set(self.worker.wants_more());
            let oldest = self.entries.borrow().get(self.split.get()).copied();
            let Some(oldest) = oldest.filter(|_| self.is_eager.get()) else { return };
            self.split.update(|split| split + 1);
            self.worker.publish(oldest);
        }
    }

    fn pop(&self) -> Popped {
        self.entries.borrow_mut().pop();
        let tail = self.entries.borrow().len();
        if tail >= self.split.get() {
            return Popped::Kept;
        }
        self.split.set(tail);
        self.is_eager.set(true);
        self.worker.pop(self, 0)
    }
}

impl Program for Thread<'_> {
    fn resume(&self, theft: Theft, _stack: u32) -> Result<u32, Stopped> {
        self.tree.asked[theft.victim as usize].store(true, SeqCst);
        let interrupted = self.view.take();
        self.go_on(theft.record)?;
        Ok(self.tree.with_memory(|memory| {
            memory.views.push(self.view.replace(interrupted));
            memory.views.len() as u32
        }))
    }

    fn merge(&self, views: u32, _stack: u32) -> Result<(), Stopped> {
        let mut own = self.view.borrow_mut();
        self.tree.with_memory(|memory| own.append(&mut memory.views[views as usize - 1]));
        Ok(())
    }

    fn robbed(&self, _segment: u32) {
        self.tree.with_memory(|memory| memory.robberies += 1);
    }

    fn now(&self) -> f64 {
        0.0
    }
}
