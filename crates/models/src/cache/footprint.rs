//! The least traffic that a program could have: that of an endless cache with one-byte lines.

use super::Access;

#[derive(Default)]
pub struct Footprint {
    /// By address. A page is empty until it is touched.
    pages: Vec<Vec<Bytes>>,
}

/// A bit for each of 64 bytes.
#[derive(Clone, Copy, Default)]
struct Bytes {
    read_first: u64,
    written: u64,
}

const PAGE: usize = 1 << 16;

impl Footprint {
    /// Takes only the low 32 bits of the address, which are all that a program has.
    #[inline]
    pub fn access(&mut self, access: Access) {
        let (mut address, mut size) = (access.address as u32, u32::from(access.size));
        while size > 0 {
            let taken = size.min(64 - address % 64);
            let bits = (u64::MAX >> (64 - taken)) << (address % 64);
            let bytes = self.bytes_at(address as usize);
            if access.is_write {
                bytes.written |= bits;
            } else {
                bytes.read_first |= bits & !bytes.written;
            }
            (address, size) = (address.wrapping_add(taken), size - taken);
        }
    }

    /// Each byte that is read before it is written comes in once. Each that is written goes out once.
    pub fn ideal_traffic(&self) -> u64 {
        self.sum(|bytes| bytes.read_first.count_ones() + bytes.written.count_ones())
    }

    pub fn distinct_bytes(&self) -> u64 {
        self.sum(|bytes| (bytes.read_first | bytes.written).count_ones())
    }

    fn sum(&self, count: fn(&Bytes) -> u32) -> u64 {
        self.pages.iter().flatten().map(|bytes| u64::from(count(bytes))).sum()
    }

    #[inline]
    fn bytes_at(&mut self, address: usize) -> &mut Bytes {
        let page = address / PAGE;
        if self.pages.get(page).is_none_or(Vec::is_empty) {
            self.pages.resize(self.pages.len().max(page + 1), Vec::new());
            self.pages[page] = vec![Bytes::default(); PAGE / 64];
        }
        &mut self.pages[page][address % PAGE / 64]
    }
}
