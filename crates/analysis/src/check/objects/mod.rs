//! The variables and heap blocks that exist, and whether an access stays inside one.

mod wording;

use std::collections::BTreeMap;
use std::ops::Range;

use compiler::abi::{Image, Shape, Variable, support};
use compiler::source::Location;

use super::Touch;

/// What a report says of a variable or block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Object {
    pub storage: Storage,
    /// Empty if it has none, as a heap block or a VLA has not.
    pub name: String,
    /// Where it was declared or allocated; unknown for libc's own.
    pub location: Location,
    pub size: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Global,
    Stack,
    Heap,
}

/// The object at an address.
#[derive(Clone, Copy)]
pub struct Found {
    pub identity: Identity,
    pub storage: Storage,
    pub start: u32,
    pub size: u32,
    pub shape: Shape,
    /// The one that made it, if it is a local.
    pub strand: u32,
}

/// The same for every object that one declaration, or one line's allocation, makes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity {
    Variable(usize),
    /// The packed location.
    Allocation(u32),
}

pub enum Trouble {
    /// The memory is in order, but each worker would have its own.
    Exempt,
    Fault(String),
}

pub struct Objects<'image> {
    variables: &'image [Variable],
    /// Ascending.
    globals: Vec<Extent>,
    errno: Range<u32>,
    arguments: Range<u32>,
    stack: Range<u32>,
    /// Descending.
    locals: Vec<Extent>,
    /// For each open frame, how many locals there were before it.
    frames: Vec<usize>,
    /// By address. A freed block stays until its room is used again.
    heap: BTreeMap<u32, Block>,
    /// Live blocks that were used lately. Each line tends to stay with the same few.
    recent: [Range<u32>; RECENT],
    next_recent: usize,
}

const RECENT: usize = 4;

#[derive(Clone, Copy)]
struct Extent {
    start: u32,
    size: u32,
    variable: usize,
    strand: u32,
}

#[derive(Clone, Copy)]
struct Block {
    size: u32,
    allocated: Location,
    freed: Option<Location>,
}

impl<'image> Objects<'image> {
    pub fn new(image: &'image Image, stack: Range<u32>) -> Objects<'image> {
        let extent = |(variable, each): (usize, &Variable)| {
            each.place.map(|(start, size)| Extent { start, size, variable, strand: 0 })
        };
        let errno = image.variables.iter().find(|variable| variable.name == support::ERRNO);
        Objects {
            variables: &image.variables,
            globals: image.variables.iter().enumerate().filter_map(extent).collect(),
            errno: errno
                .and_then(|errno| errno.place)
                .map_or(0..0, |(start, size)| start..start + size),
            arguments: image.static_end..stack.start,
            stack,
            locals: Vec::new(),
            frames: Vec::new(),
            heap: BTreeMap::new(),
            recent: Default::default(),
            next_recent: 0,
        }
    }

    pub fn enter(&mut self) {
        self.frames.push(self.locals.len());
    }

    pub fn leave(&mut self) {
        self.locals.truncate(self.frames.pop().unwrap_or(0));
    }

    /// False for an event that makes no sense.
    pub fn declare(&mut self, variable: usize, start: u32, size: u32, strand: u32) -> bool {
        let is_sound = variable < self.variables.len()
            && self.stack.contains(&start)
            && size <= self.stack.end - start;
        if is_sound {
            // A VLA's life ends without notice, at the latest when another takes its place.
            while self.locals.pop_if(|local| local.start < start + size.max(1)).is_some() {}
            self.locals.push(Extent { start, size, variable, strand });
        }
        is_sound
    }

    pub fn allocate(&mut self, start: u32, size: u32, location: Location) {
        let end = start.saturating_add(size.max(1));
        while let Some((&old, block)) = self.heap.range(..end).next_back()
            && old.saturating_add(block.size.max(1)) > start
        {
            self.heap.remove(&old);
        }
        self.heap.insert(start, Block { size, allocated: location, freed: None });
    }

    pub fn free(&mut self, start: u32, location: Location) {
        if let Some(block) = self.heap.get_mut(&start) {
            block.freed = Some(location);
        }
        self.recent = Default::default();
    }

    /// `origin` is the variable from whose address the compiler saw this one being computed.
    #[inline]
    pub(super) fn check(&mut self, touch: Touch, origin: Option<usize>) -> Result<(), Trouble> {
        let extent = match origin {
            Some(variable) => self.extent_of(variable),
            None if touch.address >= self.stack.end => return self.check_heap(touch),
            None if self.arguments.contains(&touch.address) => return Ok(()),
            None if self.errno.contains(&touch.address) => return Err(Trouble::Exempt),
            None => self.extent_below(touch.address),
        };
        match extent {
            Some(extent) if touch.is_inside(extent.start, extent.size) => Ok(()),
            _ => Err(Trouble::Fault(self.explain_variable(touch, origin.and(extent)))),
        }
    }

    pub fn find(&self, address: u32) -> Option<Found> {
        let found = if let Some((start, Block { size, allocated, .. })) = self.block_below(address)
        {
            let (identity, shape) = (Identity::Allocation(allocated.pack()), Shape::default());
            Found { identity, storage: Storage::Heap, start, size, shape, strand: 0 }
        } else {
            let Extent { start, size, variable, strand } = self.extent_below(address)?;
            let Variable { place, shape, .. } = self.variables[variable];
            let storage = if place.is_some() { Storage::Global } else { Storage::Stack };
            Found { identity: Identity::Variable(variable), storage, start, size, shape, strand }
        };
        (address - found.start < found.size).then_some(found)
    }

    /// The object that a sound access begins in, and how far in.
    pub fn describe(&self, address: u32) -> (Object, u32) {
        let found = match self.block_below(address) {
            Some((start, block)) => Some((block.object(), start)),
            None if self.arguments.contains(&address) => None,
            None => self.extent_below(address).map(|extent| (self.object(extent), extent.start)),
        };
        let arguments = || Object {
            storage: Storage::Global,
            name: "argv".to_owned(),
            location: Location::NONE,
            size: 0,
        };
        found.map_or_else(|| (arguments(), 0), |(object, start)| (object, address - start))
    }

    #[inline]
    fn check_heap(&mut self, touch: Touch) -> Result<(), Trouble> {
        if self.recent.iter().any(|block| touch.is_inside(block.start, block.end - block.start)) {
            return Ok(());
        }
        match self.block_below(touch.address) {
            Some((start, Block { size, freed: None, .. })) if touch.is_inside(start, size) => {
                self.next_recent = (self.next_recent + 1) % RECENT;
                self.recent[self.next_recent] = start..start.saturating_add(size);
                Ok(())
            }
            _ => Err(Trouble::Fault(self.explain_heap(touch))),
        }
    }

    #[inline]
    fn extent_of(&self, variable: usize) -> Option<Extent> {
        let local = || self.locals.iter().rev().find(|local| local.variable == variable);
        self.globals.get(variable).or_else(local).copied()
    }

    /// The variable that starts at the address or nearest below it.
    #[inline]
    fn extent_below(&self, address: u32) -> Option<Extent> {
        if address >= self.stack.start {
            return self
                .locals
                .get(self.locals.partition_point(|local| local.start > address))
                .copied();
        }
        let after = self.globals.partition_point(|global| global.start <= address);
        Some(self.globals[after.checked_sub(1)?])
    }

    fn block_below(&self, address: u32) -> Option<(u32, Block)> {
        self.heap.range(..=address).next_back().map(|(&start, &block)| (start, block))
    }

    fn object(&self, extent: Extent) -> Object {
        let Variable { name, location, place, .. } = self.variables[extent.variable].clone();
        let storage = if place.is_some() { Storage::Global } else { Storage::Stack };
        Object { storage, name, location, size: extent.size }
    }
}

impl Block {
    fn object(self) -> Object {
        Object {
            storage: Storage::Heap,
            name: String::new(),
            location: self.allocated,
            size: self.size,
        }
    }
}

impl Touch {
    #[inline]
    fn is_inside(self, start: u32, size: u32) -> bool {
        let offset = self.address.wrapping_sub(start);
        offset < size && self.size <= size - offset
    }
}
