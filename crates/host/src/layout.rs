//! Where things lie in a program's memory: static data, arguments, stacks, heap.

use crate::outcome::Fault;

pub const PAGE_SIZE: u32 = 64 * 1024;
pub const DEFAULT_MEMORY_LIMIT: u32 = 256 * MEBIBYTE;
pub const LARGEST_MEMORY_LIMIT: u32 = *compiler::abi::MEMORY_MEBIBYTES.end() * MEBIBYTE;

const MEBIBYTE: u32 = 1024 * 1024;
const FIRST_STACK_SIZE: u32 = 8 * MEBIBYTE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// `argv`, followed by its strings.
    pub arguments: u32,
    /// A whole number of pages, and the least memory that the program can start with.
    pub heap_start: u32,
    pub limit: u32,
    stacks: u32,
    other_stack_size: u32,
}

/// A stack grows down from `top` to `limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stack {
    pub top: u32,
    pub limit: u32,
}

impl Layout {
    pub fn stack(&self, worker: u32) -> Stack {
        let top = self.stacks + FIRST_STACK_SIZE + worker * self.other_stack_size;
        let size = if worker == 0 { FIRST_STACK_SIZE } else { self.other_stack_size };
        Stack { top, limit: top - size }
    }

    pub(crate) fn new(
        static_end: u32,
        argument_bytes: usize,
        workers: u32,
        limit: u32,
    ) -> Result<Layout, Fault> {
        let limit = limit.min(LARGEST_MEMORY_LIMIT) / PAGE_SIZE * PAGE_SIZE;
        // The other workers share an eighth of the memory, so that the heap keeps most of it.
        let others = workers - 1;
        let share = limit / 8 / others.max(1) / PAGE_SIZE * PAGE_SIZE;
        let other_stack_size = share.clamp(4 * PAGE_SIZE, FIRST_STACK_SIZE);

        let arguments = u64::from(static_end).next_multiple_of(16);
        let stacks = (arguments + argument_bytes as u64).next_multiple_of(PAGE_SIZE.into());
        let heap_start = stacks + u64::from(FIRST_STACK_SIZE + others * other_stack_size);
        if heap_start > limit.into() {
            return Err(Fault::new(format!(
                "the program's global variables and stacks need {} MiB, but {}",
                heap_start.div_ceil(MEBIBYTE.into()),
                describe_limit(limit),
            )));
        }
        Ok(Layout {
            arguments: arguments as u32,
            heap_start: heap_start as u32,
            limit,
            stacks: stacks as u32,
            other_stack_size,
        })
    }
}

pub(crate) fn describe_limit(limit: u32) -> String {
    let remedy = match limit {
        LARGEST_MEMORY_LIMIT => "the most that there can be".to_owned(),
        _ => {
            let more = limit.saturating_mul(2).min(LARGEST_MEMORY_LIMIT) / MEBIBYTE;
            format!("`#pragma spanlab memory {more}` asks for more")
        }
    };
    format!("its memory is limited to {} MiB ({remedy})", limit / MEBIBYTE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stacks_tile_the_space_below_the_heap() {
        for workers in [1, 2, 3, 8, 31, 32] {
            let layout = Layout::new(200_001, 100, workers, DEFAULT_MEMORY_LIMIT).unwrap();
            assert!(layout.arguments >= 200_001 && layout.arguments + 100 <= layout.stack(0).limit);
            for worker in 1..workers {
                assert_eq!(layout.stack(worker).limit, layout.stack(worker - 1).top);
                assert!(layout.stack(worker).top - layout.stack(worker).limit >= MEBIBYTE);
            }
            assert_eq!(layout.stack(workers - 1).top, layout.heap_start);
        }
    }

    #[test]
    fn huge_globals_are_refused_by_naming_the_limit() {
        let fault = Layout::new(u32::MAX, 0, 1, DEFAULT_MEMORY_LIMIT).unwrap_err();
        assert!(fault.message.contains("limited to 256 MiB"));
    }
}
