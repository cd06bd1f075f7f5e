//! The sets of locks under which accesses were made, each with a number.

use rustc_hash::FxHashMap;

pub struct Locks {
    /// Each is sorted by address.
    sets: Vec<Vec<u32>>,
    numbers: FxHashMap<Vec<u32>, u32>,
    held: u32,
    /// Kept between calls, so that locking allocates nothing.
    addresses: Vec<u32>,
}

impl Locks {
    pub const NONE: u32 = 0;

    pub fn new() -> Locks {
        let numbers = [(Vec::new(), Locks::NONE)].into_iter().collect();
        Locks { sets: vec![Vec::new()], numbers, held: Locks::NONE, addresses: Vec::new() }
    }

    #[inline]
    pub fn held(&self) -> u32 {
        self.held
    }

    pub fn is_holding(&self) -> bool {
        self.held != Locks::NONE
    }

    pub fn take(&mut self, lock: u32) {
        if let Err(position) = self.addresses.binary_search(&lock) {
            self.addresses.insert(position, lock);
        }
        self.renumber();
    }

    pub fn release(&mut self, lock: u32) {
        self.addresses.retain(|&held| held != lock);
        self.renumber();
    }

    pub fn overlap(&self, first: u32, second: u32) -> bool {
        let second = &self.sets[second as usize];
        self.sets[first as usize].iter().any(|lock| second.binary_search(lock).is_ok())
    }

    fn renumber(&mut self) {
        self.held = self.numbers.get(&self.addresses).copied().unwrap_or_else(|| {
            let number = self.sets.len() as u32;
            self.sets.push(self.addresses.clone());
            self.numbers.insert(self.addresses.clone(), number);
            number
        });
    }
}
