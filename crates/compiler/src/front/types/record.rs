//! Structs and unions, laid out as on x86-64 Linux.

use std::cell::{OnceCell, RefCell};
use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{SIZE_LIMIT, Type};
use crate::source::Span;

pub struct Record {
    pub is_union: bool,
    pub tag: Option<Rc<str>>,
    /// The first typedef of a record that has no tag, for messages.
    pub alias: OnceCell<Rc<str>>,
    layout: RefCell<Option<Rc<Layout>>>,
}

#[derive(Debug, Default)]
pub struct Layout {
    pub members: Vec<Member>,
    /// For each name, the member that has it or the anonymous member that holds it.
    pub by_name: FxHashMap<Rc<str>, usize>,
    pub size: u32,
    pub align: u32,
    /// How many records deep it is.
    pub depth: u32,
}

#[derive(Clone, Debug)]
pub struct Member {
    /// `None` for an anonymous struct or union.
    pub name: Option<Rc<str>>,
    pub ty: Type,
    pub offset: u32,
    pub bits: Option<BitField>,
}

/// `width` bits, `shift` bits up in an integer of `unit` bytes.
#[derive(Clone, Copy, Debug)]
pub struct BitField {
    pub shift: u8,
    pub width: u8,
    pub unit: u8,
}

/// A member as it was declared.
pub struct Field {
    pub name: Option<Rc<str>>,
    pub span: Span,
    pub ty: Type,
    pub width: Option<u8>,
    /// From `_Alignas` or an attribute; otherwise 0.
    pub align: u32,
    pub is_packed: bool,
}

impl Record {
    pub fn new(is_union: bool, tag: Option<Rc<str>>) -> Record {
        Record { is_union, tag, alias: OnceCell::new(), layout: RefCell::new(None) }
    }

    /// `None` until the closing brace.
    pub fn layout(&self) -> Option<Rc<Layout>> {
        self.layout.borrow().clone()
    }

    pub fn set_layout(&self, layout: Option<Layout>) {
        self.layout.replace(layout.map(Rc::new));
    }

    /// The members to go through to reach `name`, with their positions; empty if there is none.
    pub fn path_to(&self, name: &str) -> Vec<(usize, Member)> {
        let mut path = Vec::new();
        let mut holder = self.layout();
        while let Some(layout) = holder.take() {
            let Some(&index) = layout.by_name.get(name) else { break };
            let member = &layout.members[index];
            if member.name.is_none() {
                holder = member.ty.record().and_then(|record| record.layout());
            }
            path.push((index, member.clone()));
        }
        path
    }
}

/// A record may point to itself, so this does not show members.
impl fmt::Debug for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Record({:?})", self.tag)
    }
}

impl Layout {
    /// `None` if the record is too large, or a packed bit-field spans more than 8 bytes.
    pub fn new(fields: &[Field], is_union: bool, align: u32) -> Option<Layout> {
        let mut layout = Layout { align: align.max(1), depth: 1, ..Layout::default() };
        let mut end_bit = 0;
        for field in fields {
            let start_bit = field.first_bit(if is_union { 0 } else { end_bit });
            let bits = field.width.map_or(8 * u64::from(field.ty.size().unwrap_or(0)), u64::from);
            end_bit = end_bit.max(start_bit + bits);
            match field.width {
                Some(_) if field.name.is_none() => {}
                Some(width) => {
                    let (offset, bits) = BitField::narrowest(start_bit, width)?;
                    layout.push(field, offset, Some(bits));
                }
                None => layout.push(field, start_bit / 8, None),
            }
        }
        let size = end_bit.div_ceil(8).next_multiple_of(layout.align.into());
        layout.size = size as u32;
        (size <= SIZE_LIMIT).then_some(layout)
    }

    fn push(&mut self, field: &Field, offset: u64, bits: Option<BitField>) {
        let index = self.members.len();
        self.by_name.extend(field.names().into_iter().map(|name| (name, index)));
        if let Some(inner) = field.ty.innermost_element().record().and_then(|it| it.layout()) {
            self.depth = self.depth.max(inner.depth + 1);
        }
        self.align = self.align.max(field.alignment());
        let (name, ty) = (field.name.clone(), field.ty.clone());
        self.members.push(Member { name, ty, offset: offset as u32, bits });
    }
}

impl Field {
    /// Its own name, or those that an anonymous member brings in.
    pub fn names(&self) -> Vec<Rc<str>> {
        match (&self.name, self.ty.record().and_then(|record| record.layout())) {
            (Some(name), _) => vec![name.clone()],
            (None, Some(layout)) => layout.by_name.keys().cloned().collect(),
            (None, None) => Vec::new(),
        }
    }

    fn alignment(&self) -> u32 {
        self.align.max(if self.is_packed { 1 } else { self.ty.align() })
    }

    fn first_bit(&self, free_bit: u64) -> u64 {
        let unit = 8 * u64::from(self.ty.align());
        match self.width.map(u64::from) {
            None => free_bit.next_multiple_of(8 * u64::from(self.alignment())),
            Some(width @ 1..) if self.is_packed || free_bit % unit + width <= unit => free_bit,
            Some(_) => free_bit.next_multiple_of(unit),
        }
    }
}

impl BitField {
    /// The smallest unit, so that writing a bit-field does not race with the members beside it.
    fn narrowest(start_bit: u64, width: u8) -> Option<(u64, BitField)> {
        let byte = start_bit / 8;
        let aligned = [1, 2, 4, 8].map(|unit| (byte - byte % unit, unit));
        aligned.into_iter().chain([(byte, 8)]).find_map(|(offset, unit)| {
            let shift = (start_bit - 8 * offset) as u8;
            let unit = unit as u8;
            (shift + width <= 8 * unit).then_some((offset, BitField { shift, width, unit }))
        })
    }

    /// Ones in the field's bits, before shifting.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width)
    }
}
