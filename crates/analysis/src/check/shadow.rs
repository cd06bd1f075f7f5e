//! The earlier accesses to each byte that a later one could race with.
//!
//! For each byte and each class of access (line, kind and locks), one access is enough. If the kept
//! one comes before a new one, the new one replaces it. If they are parallel, the old one stays: in
//! serial order, whatever is later and parallel to the new one is parallel to the old one too.

use super::order::Order;

const WORD: u32 = 8;
const WORDS_PER_PAGE: u32 = 512;
const PAGE: u32 = WORD * WORDS_PER_PAGE;
const END: u32 = 0;

/// At 24 bytes each.
const MOST_ENTRIES: usize = 12_000_000;
/// Only a word that is used under hundreds of different locks gets near this.
const LONGEST_LIST: u32 = 256;

#[derive(Clone, Copy, Default)]
pub struct Stamp {
    pub line: u32,
    pub locks: u32,
    pub strand: u32,
    pub is_write: bool,
    pub is_atomic: bool,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    stamp: Stamp,
    next: u32,
    /// A bit for each byte of the word.
    bytes: u8,
}

pub struct Shadow {
    /// For each word of the program's memory, the first of its entries.
    pages: Vec<Option<Box<[u32; WORDS_PER_PAGE as usize]>>>,
    lists: Lists,
}

struct Lists {
    /// Entry 0 is never used, so that it can end a list.
    entries: Vec<Entry>,
    first_free: u32,
    is_complete: bool,
}

impl Shadow {
    pub fn new() -> Shadow {
        let lists = Lists { entries: vec![Entry::default()], first_free: END, is_complete: true };
        Shadow { pages: Vec::new(), lists }
    }

    pub fn is_complete(&self) -> bool {
        self.lists.is_complete
    }

    /// Calls `conflict` for the parallel accesses that this one races with, locks aside.
    #[inline]
    pub fn access(
        &mut self,
        mut address: u32,
        size: u32,
        stamp: Stamp,
        is_kept: bool,
        order: &Order,
        mut conflict: impl FnMut(Stamp),
    ) {
        let end = address.saturating_add(size);
        while address < end {
            let page = (address / PAGE) as usize;
            if !matches!(self.pages.get(page), Some(Some(_))) {
                if !is_kept {
                    address = (address / PAGE * PAGE).saturating_add(PAGE);
                    continue;
                }
                self.add_page(page);
            }
            let length = (WORD - address % WORD).min(end - address);
            let bytes = (((1u32 << length) - 1) << (address % WORD)) as u8;
            if let Some(page) = &mut self.pages[page] {
                let head = &mut page[(address % PAGE / WORD) as usize];
                self.lists.access(head, bytes, stamp, is_kept, order, &mut conflict);
            }
            address += length;
        }
    }

    /// Forgets whole words. No two objects share one.
    pub fn clear(&mut self, mut address: u32, size: u32) {
        let end = address.saturating_add(size);
        while address < end
            && let Some(page) = self.pages.get_mut((address / PAGE) as usize)
        {
            let length = (PAGE - address % PAGE).min(end - address);
            if let Some(page) = page {
                let words = address % PAGE / WORD..(address % PAGE + length).div_ceil(WORD);
                words.for_each(|word| self.lists.release_all(&mut page[word as usize]));
            }
            address += length;
        }
    }

    #[cold]
    fn add_page(&mut self, page: usize) {
        self.pages.resize_with(self.pages.len().max(page + 1), || None);
        self.pages[page] = Some(Box::new([END; WORDS_PER_PAGE as usize]));
    }
}

impl Lists {
    #[inline(always)]
    fn access(
        &mut self,
        head: &mut u32,
        bytes: u8,
        stamp: Stamp,
        is_kept: bool,
        order: &Order,
        conflict: &mut impl FnMut(Stamp),
    ) {
        let mut uncovered = bytes;
        let (mut previous, mut index, mut length) = (END, *head, 0);
        while index != END {
            let entry = &mut self.entries[index as usize];
            let (earlier, next) = (entry.stamp, entry.next);
            let is_same_class = earlier.is_in_class_of(stamp);
            if order.is_settled(earlier.strand) {
                entry.bytes = 0;
            } else if is_same_class && earlier.strand == stamp.strand {
                entry.bytes |= std::mem::take(&mut uncovered);
            } else if entry.bytes & bytes != 0 && (is_same_class || earlier.clashes_with(stamp)) {
                let is_parallel = order.is_parallel(earlier.strand);
                if is_parallel && earlier.clashes_with(stamp) {
                    conflict(earlier);
                }
                match (is_same_class, is_parallel) {
                    (true, true) => uncovered &= !entry.bytes,
                    (true, false) => entry.bytes &= !bytes,
                    (false, _) => {}
                }
            }

            if entry.bytes == 0 {
                entry.next = std::mem::replace(&mut self.first_free, index);
                *(if previous == END {
                    &mut *head
                } else {
                    &mut self.entries[previous as usize].next
                }) = next;
            } else {
                (previous, length) = (index, length + 1);
            }
            index = next;
        }
        if is_kept && uncovered != 0 {
            self.add(head, Entry { stamp, next: *head, bytes: uncovered }, length);
        }
    }

    #[inline]
    fn add(&mut self, head: &mut u32, entry: Entry, list_length: u32) {
        if list_length >= LONGEST_LIST {
            self.is_complete = false;
        } else if self.first_free != END {
            *head = self.first_free;
            self.first_free = std::mem::replace(&mut self.entries[*head as usize], entry).next;
        } else if self.entries.len() < MOST_ENTRIES {
            *head = self.entries.len() as u32;
            self.entries.push(entry);
        } else {
            self.is_complete = false;
        }
    }

    fn release_all(&mut self, head: &mut u32) {
        let mut index = std::mem::replace(head, END);
        while index != END {
            let first_free = std::mem::replace(&mut self.first_free, index);
            index = std::mem::replace(&mut self.entries[index as usize].next, first_free);
        }
    }
}

impl Stamp {
    #[inline]
    fn is_in_class_of(self, other: Stamp) -> bool {
        let class = |stamp: Stamp| (stamp.line, stamp.locks, stamp.is_write, stamp.is_atomic);
        class(self) == class(other)
    }

    #[inline]
    fn clashes_with(self, other: Stamp) -> bool {
        (self.is_write || other.is_write) && !(self.is_atomic && other.is_atomic)
    }
}
