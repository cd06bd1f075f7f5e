//! Turns the events of the accesses flavour into a stream for the cache model: the loads and stores
//! of the region, each with its line and its array.

use std::ops::Range;

use compiler::abi::{Event, Image, event};
use compiler::source::Location;
use models::StrandId;
use models::cache::{Access, Array, Catalogue, Cause, Origin, within_line};
use rustc_hash::FxHashMap;

use crate::check::objects::{Found, Identity, Objects};
use crate::check::{Object, Storage};
use crate::{Analyser, Surroundings, place};

pub struct AccessReader<'image> {
    analyser: Analyser<'image>,
    objects: Objects<'image>,
    /// The region lasts while the count of marks is in this range.
    marks: Range<u64>,
    is_in_region: bool,
    /// What to take from a strand's number in the run, to get its number in the region's graph.
    strands_before: u64,
    line_size: u32,
    last_line: Location,
    /// For each load and store in the code, what it touched last. It seldom moves on to another.
    memos: Vec<Memo>,
    /// For each [`Storage`]. It rises when an object there ends, which voids the memos.
    epochs: [u64; 3],
    /// The reducers that were looked up last.
    views: [Range<u32>; 4],
    catalogue: Catalogue,
    /// Each array's object.
    described: Vec<Option<Object>>,
    arrays: FxHashMap<Option<Identity>, u32>,
    origins: FxHashMap<Origin, u32>,
}

/// An access, with what a parallel schedule needs to know of it.
#[derive(Clone, Copy)]
pub struct Touch {
    pub access: Access,
    /// Counts from the region's first.
    pub strand: StrandId,
    /// For a local variable the strand that made it, and for a reducer the running one.
    pub home: Option<StrandId>,
}

#[derive(Clone, Copy)]
struct Memo {
    start: u32,
    size: u32,
    line: u32,
    origin: u32,
    home: Option<StrandId>,
    storage: Storage,
    epoch: u64,
}

const NO_MEMO: Memo =
    Memo { start: 0, size: 0, line: 0, origin: 0, home: None, storage: Storage::Global, epoch: 0 };

impl<'image> AccessReader<'image> {
    /// Only a whole run shows where its region is, so `surroundings` comes from an earlier one.
    /// An access is cut into a piece for each line of `line_size` bytes that it touches.
    pub fn new(
        image: &'image Image,
        stack: Range<u32>,
        surroundings: Surroundings,
        line_size: u32,
    ) -> AccessReader<'image> {
        let first = u64::from(surroundings.operations > 0);
        let last = if surroundings.marks > 1 { surroundings.marks } else { u64::MAX };
        AccessReader {
            analyser: Analyser::without_graph(&image.sites),
            objects: Objects::new(image, stack),
            marks: first..last,
            is_in_region: first == 0,
            strands_before: surroundings.opens_with_call.into(),
            line_size,
            last_line: Location::NONE,
            memos: Vec::new(),
            epochs: [0; 3],
            views: Default::default(),
            catalogue: Catalogue::default(),
            described: Vec::new(),
            arrays: FxHashMap::default(),
            origins: FxHashMap::default(),
        }
    }

    #[inline]
    pub fn events(&mut self, events: &[Event], take: &mut impl FnMut(Touch)) {
        for &event in events {
            match event.kind() {
                event::READ..=event::ATOMIC_WRITE if self.is_in_region => self.access(event, take),
                event::READ..=event::ATOMIC_WRITE => {}
                _ => self.other_event(event),
            }
        }
    }

    pub fn analyser(&self) -> &Analyser<'image> {
        &self.analyser
    }

    /// The rest of the run is then of no interest.
    pub fn is_past_region(&self) -> bool {
        self.analyser.mark_count() >= self.marks.end
    }

    /// `pointer_name` says what the source calls a heap block.
    pub fn finish(mut self, pointer_name: impl Fn(&Object) -> Option<String>) -> Catalogue {
        for (array, object) in self.catalogue.arrays.iter_mut().zip(self.described) {
            let Some(object) = object else { continue };
            // An array that stands for many objects has no one numbering.
            let is_single = array.size == u64::from(object.size);
            let pointer = pointer_name(&object);
            array.is_indexed = is_single && (array.is_indexed || pointer.is_some());
            array.name = pointer.unwrap_or_else(|| object.phrase().replace('`', ""));
        }
        self.catalogue
    }

    #[inline(always)]
    fn access(&mut self, event: Event, take: &mut impl FnMut(Touch)) {
        let (address, mut size) = (event.small, event.large as u32);
        let is_current = |memo: &&Memo| {
            address.wrapping_sub(memo.start) < memo.size
                && memo.line == (event.large >> 32) as u32
                && memo.epoch == self.epochs[memo.storage as usize]
        };
        let Memo { origin, home, .. } = match self.memos.get(event.site()).filter(is_current) {
            Some(&memo) => memo,
            None if size == 0 => return,
            None => self.look_up(event),
        };
        let strand = self.strand();
        let is_view = self.views.iter().any(|view| view.contains(&address));
        let home = if is_view { Some(strand) } else { home };
        let is_write = matches!(event.kind(), event::WRITE | event::ATOMIC_WRITE);
        let mut address = u64::from(address);
        while size > 0 {
            let piece = within_line(address, size, self.line_size);
            let access = Access { address, origin, size: piece, worker: 0, is_write };
            take(Touch { access, strand, home });
            (address, size) = (address + u64::from(piece), size - u32::from(piece));
        }
    }

    #[inline(never)]
    fn look_up(&mut self, event: Event) -> Memo {
        let (address, line) = (event.small, (event.large >> 32) as u32);
        let found = self.objects.find(address);
        let array = self.array(found, address, event.large as u32);
        let location = Location::unpack(line);
        let cause = if location.is_known() { Cause::Line(place(location)) } else { Cause::Unknown };
        let origin = *self.origins.entry(Origin { cause, array }).or_insert_with(|| {
            self.catalogue.origins.push(Origin { cause, array });
            self.catalogue.origins.len() as u32 - 1
        });
        let Some(Found { start, size, storage, strand, .. }) = found else {
            return Memo { origin, ..NO_MEMO };
        };
        let home = (storage == Storage::Stack).then_some(strand);
        let epoch = self.epochs[storage as usize];
        let memo = Memo { start, size, line, origin, home, storage, epoch };
        if self.memos.len() <= event.site() {
            self.memos.resize(event.site() + 1, NO_MEMO);
        }
        self.memos[event.site()] = memo;
        memo
    }

    fn array(&mut self, found: Option<Found>, address: u32, access_size: u32) -> u32 {
        let (start, size) = found.map_or((address, 1), |found| (found.start, found.size));
        let index = *self.arrays.entry(found.map(|found| found.identity)).or_insert_with(|| {
            let shape = found.map(|found| found.shape).unwrap_or_default();
            self.described.push(found.map(|_| self.objects.describe(address).0));
            self.catalogue.arrays.push(Array {
                name: "other memory".to_owned(),
                is_indexed: shape.element > 0,
                start: start.into(),
                size: 0,
                element: if shape.element > 0 { shape.element } else { access_size.clamp(1, 16) },
                row: shape.row,
            });
            self.catalogue.arrays.len() as u32 - 1
        });
        self.catalogue.arrays[index as usize].cover(start.into(), size.into());
        index
    }

    #[inline(never)]
    fn other_event(&mut self, event: Event) {
        let (address, size) = (event.small, event.large as u32);
        match event.kind() {
            event::ENTER => self.objects.enter(),
            event::LEAVE => {
                self.objects.leave();
                self.epochs[Storage::Stack as usize] += 1;
            }
            event::VARIABLE => {
                self.objects.declare(event.site(), address, size, self.strand());
                self.epochs[Storage::Stack as usize] += 1;
            }
            event::ALLOCATE => self.objects.allocate(event.large as u32, address, self.last_line),
            event::FREE => self.epochs[Storage::Heap as usize] += 1,
            event::VIEW => {
                let view = address..address.saturating_add(size);
                if !self.views.contains(&view) {
                    self.views.rotate_right(1);
                    self.views[0] = view;
                }
            }
            kind => {
                self.analyser.events(&[event]);
                if kind <= event::TICK {
                    self.last_line = Location::unpack(event.small);
                }
                let is_in_region = self.marks.contains(&self.analyser.mark_count());
                if is_in_region && !self.is_in_region {
                    self.strands_before += self.analyser.strand_count() - 1;
                }
                self.is_in_region = is_in_region;
            }
        }
    }

    /// Before the region, 0.
    #[inline(always)]
    fn strand(&self) -> StrandId {
        let strand = (self.analyser.strand_count() - 1).saturating_sub(self.strands_before);
        if self.is_in_region { strand as StrandId } else { 0 }
    }
}
