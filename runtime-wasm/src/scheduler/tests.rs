//! The scheduler on native threads, under a stand-in for generated code.
//!
//! The program is a tree of loops of spawns. Each leaf appends its path to a list reducer, so the
//! merged list is in serial order only if every strand ran once and every join and merge was right.

use std::cell::{Cell, RefCell};
use std::sync::Mutex;

use super::*;
use compiler::abi::parallel::Popped;

#[derive(Clone, Copy)]
struct Frame {
    depth: u32,
    path: u32,
    next_child: u32,
}

struct Tree {
    scheduler: Scheduler,
    fan_out: u32,
    /// A leaf that stops the run.
    fatal_leaf: Option<u32>,
    records: Mutex<Vec<Frame>>,
    views: Mutex<Vec<Vec<u32>>>,
}

struct Thread<'run> {
    tree: &'run Tree,
    worker: Worker<'run>,
    view: RefCell<Vec<u32>>,
    robberies: Cell<u64>,
}

impl Thread<'_> {
    fn call(&self, depth: u32, path: u32) -> Result<(), Stopped> {
        if depth == 0 {
            return self.leaf(path);
        }
        let mut records = self.tree.records.lock().unwrap();
        records.push(Frame { depth, path, next_child: 0 });
        let record = records.len() as u32 - 1;
        drop(records);
        self.go_on(record)
    }

    fn leaf(&self, path: u32) -> Result<(), Stopped> {
        if self.tree.fatal_leaf == Some(path) {
            self.tree.scheduler.end();
            return Err(Stopped);
        }
        std::thread::yield_now();
        self.view.borrow_mut().push(path);
        Ok(())
    }

    fn go_on(&self, record: u32) -> Result<(), Stopped> {
        let frame = self.tree.records.lock().unwrap()[record as usize];
        for child in frame.next_child..self.tree.fan_out {
            self.tree.records.lock().unwrap()[record as usize].next_child = child + 1;
            self.worker.publish(record);
            self.call(frame.depth - 1, frame.path * self.tree.fan_out + child)?;
            match self.worker.pop(self, 0) {
                Popped::Kept => {}
                Popped::Stolen => break,
                Popped::Stopped => return Err(Stopped),
            }
        }
        Ok(())
    }
}

impl Program for Thread<'_> {
    fn resume(&self, theft: Theft, _stack: u32) -> Result<u32, Stopped> {
        let interrupted = self.view.take();
        self.go_on(theft.record)?;
        let mut views = self.tree.views.lock().unwrap();
        views.push(self.view.replace(interrupted));
        Ok(views.len() as u32)
    }

    fn merge(&self, views: u32, _stack: u32) -> Result<(), Stopped> {
        self.view.borrow_mut().append(&mut self.tree.views.lock().unwrap()[views as usize - 1]);
        Ok(())
    }

    fn robbed(&self, _segment: u32) {
        self.robberies.set(self.robberies.get() + 1);
    }

    fn now(&self) -> f64 {
        0.0
    }
}

struct Ran {
    leaves: Result<Vec<u32>, Stopped>,
    steals: u64,
    robberies: u64,
}

fn run(workers: u32, depth: u32, fan_out: u32, fatal_leaf: Option<u32>) -> Ran {
    let scheduler = Scheduler::new(workers, true);
    let tree =
        Tree { scheduler, fan_out, fatal_leaf, records: Mutex::default(), views: Mutex::default() };
    let thread = |index| Thread {
        tree: &tree,
        worker: Worker::new(&tree.scheduler, index),
        view: RefCell::default(),
        robberies: Cell::new(0),
    };
    let counts = |thread: &Thread| (thread.worker.tally(0.0).steals, thread.robberies.get());
    std::thread::scope(|scope| {
        let thief = |index| {
            scope.spawn(move || {
                let thread = thread(index);
                thread.worker.steal_until_over(&thread, 0);
                counts(&thread)
            })
        };
        let thieves: Vec<_> = (1..workers).map(thief).collect();
        let root = thread(0);
        let leaves = root.call(depth, 0).map(|()| root.view.take());
        tree.scheduler.end();
        let all = thieves.into_iter().map(|thief| thief.join().unwrap());
        let (steals, robberies) =
            all.fold(counts(&root), |sum, each| (sum.0 + each.0, sum.1 + each.1));
        Ran { leaves, steals, robberies }
    })
}

#[test]
fn leaves_merge_in_serial_order_whatever_is_stolen() {
    let mut steals = 0;
    for workers in [1, 2, 3, 8] {
        for (depth, fan_out) in [(1, 60), (3, 4), (6, 2), (70, 1)] {
            let ran = run(workers, depth, fan_out, None);
            assert_eq!(ran.leaves, Ok((0..fan_out.pow(depth)).collect()));
            assert_eq!(ran.steals, ran.robberies);
            steals += ran.steals;
        }
    }
    assert!(steals > 0);
}

#[test]
fn a_stop_anywhere_leaves_no_worker_waiting() {
    for fatal_leaf in 0..27 {
        assert_eq!(run(4, 3, 3, Some(fatal_leaf)).leaves, Err(Stopped));
    }
}
