//! The events that shape the graph. They are kept until the run is over, because only then is it
//! known which mark was the last.

use compiler::abi::{Event, Site, event};
use compiler::source::Location;
use models::MAX_STRANDS;
use models::graph::{Entry, Graph, GraphError, Place, ProgramBuilder};

use crate::region::Region;

#[derive(Default)]
pub struct Log {
    events: Vec<Event>,
    /// Once an event has been refused, so are all later ones.
    is_full: bool,
}

/// A strand takes at most a call with three arguments, a chunk, a return and two ticks. The strands
/// before the first mark may be as many again.
const MOST_EVENTS: usize = 2 * 8 * MAX_STRANDS;

impl Log {
    pub fn length(&self) -> usize {
        self.events.len()
    }

    pub fn is_full(&self) -> bool {
        self.is_full
    }

    pub fn close(&mut self) {
        self.is_full = true;
    }

    /// Ticks in a row are merged, so that a strand takes a bounded room however long it runs.
    pub fn push(&mut self, event: Event) {
        let is_tick = |event: &Event| event.kind() == event::TICK;
        match self.events.as_mut_slice() {
            [.., before, last] if is_tick(&event) && is_tick(before) && is_tick(last) => {
                *last = event;
            }
            events if events.len() == MOST_EVENTS => self.close(),
            _ => self.events.push(event),
        }
    }

    pub fn graph(&self, region: &Region, sites: &[Site]) -> Result<Graph, GraphError> {
        let is_cut_short = self.is_full && region.end.log_length == self.events.len();
        if is_cut_short || region.totals().strands() > MAX_STRANDS as u64 {
            return Err(GraphError::TooLarge);
        }
        let root = region.start.frame_site.and_then(|site| sites.get(site));
        let root = root.map_or("main", |site| &site.name);
        let mut builder = ProgramBuilder::new(root, place(region.start.location));
        let mut entries = vec![None; sites.len()];
        let mut entry_of = |builder: &mut ProgramBuilder, index: usize| {
            *entries[index].get_or_insert_with(|| entry(builder, &sites[index]))
        };
        let mut is_opening = region.opens_with_call;
        let (mut counted, most) =
            (region.start.totals.operations.work, region.end.totals.operations.work);
        let mut count = |builder: &mut ProgramBuilder, operations: u64, last: Location| {
            let added = operations.min(most).saturating_sub(counted);
            counted += added;
            builder.work(added, place(last));
        };

        for event in &self.events[region.start.log_length..region.end.log_length] {
            if event.kind() <= event::TICK {
                count(&mut builder, event.large, Location::unpack(event.small));
            }
            let site = event.site();
            match event.kind() {
                event::SPAWN => {
                    let entry = entry_of(&mut builder, site);
                    builder.spawn(entry, sites[site].scope);
                }
                event::CALL => {
                    let entry = entry_of(&mut builder, site);
                    if std::mem::take(&mut is_opening) {
                        builder.opening_call(entry);
                    } else {
                        builder.call(entry);
                    }
                }
                event::CHILD_END => builder.end_child(),
                event::RETURN => builder.end_call(),
                event::SYNC => builder.sync(sites[site].scope, place(sites[site].location)),
                event::ARGUMENT => builder.argument(event.large as i64),
                event::CHUNK => builder.chunk(event.large, event.small.into()),
                _ => {}
            }
        }
        count(&mut builder, most, Location::NONE);
        builder.finish()
    }
}

fn entry(builder: &mut ProgramBuilder, site: &Site) -> Entry {
    Entry {
        name: builder.intern(&site.name),
        is_loop: site.is_loop,
        site: place(site.location),
        entry: place(site.entry),
    }
}

/// A line of source, as the models name it.
pub fn place(location: Location) -> Place {
    Place { file: location.file.0.into(), line: location.line }
}

/// `None` for code that has no line in the user's files.
pub fn known_place(location: Location) -> Option<Place> {
    location.is_known().then(|| place(location))
}
