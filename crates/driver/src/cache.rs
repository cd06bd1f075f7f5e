//! Keeps recent results, within a bound on their number and on their size.

use std::hash::{DefaultHasher, Hasher};

use models::MAX_STRANDS;
use serde::Serialize;

/// A fingerprint of all that a result depends on. It is the same in every worker.
pub type Key = u64;

pub fn key_of(inputs: &impl Serialize) -> Key {
    key_of_bytes(&postcard::to_allocvec(inputs).expect("requests can be serialised"))
}

/// Unlike [`key_of`], it makes no copy.
pub fn key_of_bytes(bytes: &[u8]) -> Key {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

pub struct Cache<T> {
    /// The most recently used comes last.
    entries: Vec<Entry<T>>,
    capacity: usize,
}

struct Entry<T> {
    key: Key,
    strands: usize,
    value: T,
}

/// One of the largest graphs, and many small ones beside it.
const MOST_STRANDS: usize = MAX_STRANDS + MAX_STRANDS / 4;

impl<T: Clone> Cache<T> {
    pub fn new(capacity: usize) -> Cache<T> {
        Cache { entries: Vec::new(), capacity }
    }

    pub fn get(&mut self, key: Key) -> Option<T> {
        let index = self.entries.iter().position(|entry| entry.key == key)?;
        self.entries[index..].rotate_left(1);
        self.entries.last().map(|entry| entry.value.clone())
    }

    /// `strands` is the size of the graph that the value holds, or 0.
    pub fn insert(&mut self, key: Key, strands: usize, value: T) -> T {
        self.entries.retain(|entry| entry.key != key);
        if self.entries.len() == self.capacity {
            self.entries.remove(0);
        }
        // The largest go first, or one big graph would sweep every small figure out.
        while self.strands() + strands > MOST_STRANDS
            && let Some(largest) =
                (0..self.entries.len()).max_by_key(|&at| self.entries[at].strands)
        {
            self.entries.remove(largest);
        }
        self.entries.push(Entry { key, strands, value: value.clone() });
        value
    }

    pub fn newest_first(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().rev().map(|entry| &entry.value)
    }

    fn strands(&self) -> usize {
        self.entries.iter().map(|entry| entry.strands).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgets_the_least_recently_used() {
        let mut cache = Cache::new(2);
        cache.insert(1, 0, 'a');
        cache.insert(2, 0, 'b');
        cache.get(1);
        cache.insert(3, 0, 'c');
        assert_eq!([1, 2, 3].map(|key| cache.get(key)), [Some('a'), None, Some('c')]);
    }

    #[test]
    fn a_large_graph_pushes_out_only_other_large_ones() {
        let mut cache = Cache::new(8);
        cache.insert(1, 100, 'a');
        cache.insert(2, MAX_STRANDS, 'b');
        cache.insert(3, MAX_STRANDS, 'c');
        assert_eq!([1, 2, 3].map(|key| cache.get(key)), [Some('a'), None, Some('c')]);
    }
}
