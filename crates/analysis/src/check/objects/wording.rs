//! Puts a bad access into words.

use super::{Block, Extent, Object, Objects, Storage};
use crate::check::Touch;

/// An access this near to an object is blamed on it.
const NEAR: u32 = 1 << 16;

impl Objects<'_> {
    #[cold]
    pub(super) fn explain_variable(&self, touch: Touch, origin: Option<Extent>) -> String {
        let is_on_stack = touch.address >= self.stack.start;
        let candidates = if is_on_stack { &self.locals } else { &self.globals };
        let nearest =
            candidates.iter().copied().min_by_key(|it| touch.distance_to(it.start, it.size));
        let is_below_live_frames = |nearest: &Extent| {
            is_on_stack
                && self.extent_below(touch.address).is_none()
                && nearest.start - touch.address > 16
        };
        match origin.or(nearest.filter(|nearest| !is_below_live_frames(nearest))) {
            Some(extent) => touch.overrun(&self.object(extent), extent.start),
            None if is_on_stack => format!(
                "dead variable: this {} stack memory that is no longer in use; does the pointer lead to a \
                 local of a function that has returned?",
                touch.verb()
            ),
            None => touch.wild(),
        }
    }

    #[cold]
    pub(super) fn explain_heap(&self, touch: Touch) -> String {
        let above = self.heap.range(touch.address..).next().map(|(&start, &block)| (start, block));
        let distance = |&(start, block): &(u32, Block)| touch.distance_to(start, block.size);
        let nearest = self.block_below(touch.address).into_iter().chain(above).min_by_key(distance);
        match nearest.filter(|nearest| distance(nearest) < NEAR) {
            Some((_, block @ Block { freed: Some(freed), .. })) => {
                let what = block.object().phrase();
                format!(
                    "use after free: this {} {what}, which line {} has freed",
                    touch.verb(),
                    freed.line
                )
            }
            Some((start, block)) => touch.overrun(&block.object(), start),
            None => touch.wild(),
        }
    }
}

impl Object {
    /// Names it inside a sentence.
    pub fn phrase(&self) -> String {
        let (line, is_named) = (
            self.location.line,
            self.name.starts_with(|first: char| first.is_alphabetic() || first == '_'),
        );
        match self.storage {
            _ if is_named && self.name == "argv" => "the program's arguments".to_owned(),
            Storage::Heap => format!("the block allocated on line {line}"),
            _ if line == 0 => "memory inside the C library".to_owned(),
            _ if is_named => format!("`{}`", self.name),
            Storage::Global => format!("the literal on line {line}"),
            Storage::Stack => format!("the storage made on line {line}"),
        }
    }
}

impl Touch {
    fn distance_to(self, start: u32, size: u32) -> u32 {
        start
            .saturating_sub(self.address)
            .max(self.address.saturating_sub(start.saturating_add(size)))
    }

    fn verb(self) -> &'static str {
        if self.is_write { "writes" } else { "reads" }
    }

    fn overrun(self, object: &Object, start: u32) -> String {
        let kind = match object.storage {
            Storage::Global => "global",
            Storage::Stack => "stack",
            Storage::Heap => "heap",
        };
        let offset = self.address.wrapping_sub(start) as i32;
        let side = if offset < 0 { "before the start" } else { "past the end" };
        let width = self.size as i32;
        let is_element = matches!(width, 1 | 2 | 4 | 8)
            && offset % width == 0
            && object.size.is_multiple_of(self.size);
        let detail = if is_element {
            format!(
                "index {}, but it holds only {} elements",
                offset / width,
                object.size / self.size
            )
        } else {
            format!("{} bytes from offset {offset}, but its size is {}", self.size, object.size)
        };
        format!("{kind} overrun: this {} {side} of {} ({detail})", self.verb(), object.phrase())
    }

    fn wild(self) -> String {
        format!(
            "wild pointer: this {} address {:#x}, where nothing is allocated",
            self.verb(),
            self.address
        )
    }
}
