//! Places the globals, and gathers their initial values into segments.

use wasm_encoder::DataSection;

use crate::abi::STATIC_START;
use crate::ir::{FunctionId, Global, Operand};

/// Zeroes shorter than this are cheaper to store than to skip.
const SMALLEST_GAP: u32 = 256;

pub struct Data {
    pub addresses: Vec<u32>,
    /// Passive, since every worker instantiates the module on the same memory.
    pub segments: Vec<Segment>,
    /// Saturates, so that the host refuses a program whose globals cannot fit.
    pub end: u32,
}

pub struct Segment {
    pub address: u32,
    pub bytes: Vec<u8>,
}

impl Data {
    pub fn new(globals: &[Global], pointed_to: &[FunctionId]) -> Data {
        let mut data = Data { addresses: Vec::new(), segments: Vec::new(), end: STATIC_START };
        for global in globals {
            let address =
                data.end.checked_next_multiple_of(global.align.max(1)).unwrap_or(u32::MAX);
            data.addresses.push(address);
            data.end = address.saturating_add(global.size.max(1));
        }
        if data.end < u32::MAX {
            for (index, global) in globals.iter().enumerate() {
                let bytes = data.initial_bytes(global, pointed_to);
                data.add(data.addresses[index], bytes);
            }
        }
        data
    }

    /// The value of a global's or a function's address.
    pub fn address_of(&self, operand: Operand, pointed_to: &[FunctionId]) -> i32 {
        match operand {
            Operand::Global(global) => self.addresses[global.index()] as i32,
            Operand::Function(function) => {
                pointed_to.binary_search(&function).map_or(0, |at| at as i32 + 1)
            }
            other => unreachable!("{other:?} has no fixed address"),
        }
    }

    pub fn section(&self) -> DataSection {
        let mut section = DataSection::new();
        for segment in &self.segments {
            section.passive(segment.bytes.iter().copied());
        }
        section
    }

    fn initial_bytes(&self, global: &Global, pointed_to: &[FunctionId]) -> Vec<u8> {
        let mut bytes = global.bytes.clone();
        for relocation in &global.relocations {
            let pointer =
                self.address_of(relocation.target, pointed_to).wrapping_add(relocation.addend);
            let place = relocation.offset as usize..relocation.offset as usize + 8;
            bytes.resize(bytes.len().max(place.end), 0);
            bytes[place].copy_from_slice(&i64::from(pointer).to_le_bytes());
        }
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        bytes
    }

    fn add(&mut self, address: u32, bytes: Vec<u8>) {
        match self.segments.last_mut() {
            _ if bytes.is_empty() => {}
            Some(last) if address - last.address < last.bytes.len() as u32 + SMALLEST_GAP => {
                last.bytes.resize((address - last.address) as usize, 0);
                last.bytes.extend(bytes);
            }
            _ => self.segments.push(Segment { address, bytes }),
        }
    }
}
