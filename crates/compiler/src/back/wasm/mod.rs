//! Encodes a fully lowered module.

mod body;
mod data;
mod locals;
mod opcodes;
mod reducible;
mod structure;

use rustc_hash::FxHashMap;
use wasm_encoder::*;

use super::flow::CallGraph;
use super::support::{Export, Support};
use crate::abi::Flavour;
use crate::ir::{self, FunctionId, Import, State, Type};
use data::Data;

/// A shared memory must state a maximum. This is the most that a program may be given: 2 GiB.
const MOST_PAGES: u64 = 32_768;

/// The numbers that code refers to things by.
struct Symbols {
    /// For each function of the IR that is reached.
    function_indices: Vec<u32>,
    /// Entry `n` of this list has the address `n + 1`, since 0 is the null pointer.
    pointed_to: Vec<FunctionId>,
    data: Data,
    types: Types,
    flavour: Flavour,
}

#[derive(Default)]
struct Types {
    section: TypeSection,
    indices: FxHashMap<(Vec<Type>, Option<Type>), u32>,
}

pub struct Encoded {
    pub wasm: Vec<u8>,
    pub global_addresses: Vec<u32>,
    pub static_end: u32,
}

pub fn encode(module: &mut ir::Module, support: &Support) -> Encoded {
    let flavour = support.flavour;
    let CallGraph { bottom_up: reached, pointed_to, .. } = CallGraph::new(module, &support.roots());
    let imported = imports_of(flavour);
    let mut function_indices = vec![u32::MAX; module.functions.len()];
    for (id, index) in reached.iter().zip(imported.len() as u32..) {
        function_indices[id.index()] = index;
    }
    let data = Data::new(&module.globals, &pointed_to);

    let types = Types::default();
    let mut symbols = Symbols { function_indices, pointed_to, data, types, flavour };
    let imports = symbols.import_section(imported);

    let (mut functions, mut code) = (FunctionSection::new(), CodeSection::new());
    let (mut hints, mut names) = (BranchHints::new(), NameMap::new());
    for id in reached {
        let function = &mut module.functions[id.index()];
        let index = symbols.function_indices[id.index()];
        let params = function.params.iter().map(|param| function.regs[param.index()]).collect();
        functions.function(symbols.types.index(params, function.result));
        let body = body::encode(function, &mut symbols);
        code.function(&body.code);
        hints.function_hints(index, body.hints);
        names.append(index, &function.name);
    }

    let mut name_section = NameSection::new();
    name_section.functions(&names);
    let mut wasm = Module::new();
    wasm.section(&symbols.types.section).section(&imports).section(&functions);
    wasm.section(&symbols.table_section()).section(&global_section());
    wasm.section(&symbols.export_section(&support.exports)).section(&symbols.element_section());
    wasm.section(&DataCountSection { count: symbols.data.segments.len() as u32 });
    wasm.section(&hints).section(&code).section(&symbols.data.section()).section(&name_section);
    Encoded {
        wasm: wasm.finish(),
        global_addresses: symbols.data.addresses,
        static_end: symbols.data.end,
    }
}

fn imports_of(flavour: Flavour) -> &'static [Import] {
    let last = match flavour {
        Flavour::Parallel => Import::Pop,
        Flavour::Traced => Import::Event,
        _ => Import::Math,
    };
    &Import::ALL[..=last as usize]
}

fn global_section() -> GlobalSection {
    let mut globals = GlobalSection::new();
    for state in State::ALL {
        let zero =
            if state.ty() == Type::I64 { ConstExpr::i64_const(0) } else { ConstExpr::i32_const(0) };
        globals.global(
            GlobalType { val_type: value_type(state.ty()), mutable: true, shared: false },
            &zero,
        );
    }
    globals
}

fn value_type(ty: Type) -> ValType {
    match ty {
        Type::I32 => ValType::I32,
        Type::I64 => ValType::I64,
        Type::F32 => ValType::F32,
        Type::F64 => ValType::F64,
        Type::Vector => ValType::V128,
    }
}

impl Symbols {
    /// Whether a multiply-add may use relaxed SIMD. An analysis must run in every browser.
    fn may_fuse(&self) -> bool {
        matches!(self.flavour, Flavour::Serial | Flavour::SharedSerial | Flavour::Parallel)
    }

    fn import_section(&mut self, imported: &[Import]) -> ImportSection {
        let mut imports = ImportSection::new();
        for import in imported {
            let (params, result) = import.signature();
            let ty = self.types.index(params.to_vec(), result);
            imports.import("env", import.name(), EntityType::Function(ty));
        }
        let shared = self.flavour.has_shared_memory();
        let maximum = shared.then_some(MOST_PAGES);
        let memory =
            MemoryType { minimum: 1, maximum, memory64: false, shared, page_size_log2: None };
        imports.import("env", "memory", memory);
        imports
    }

    fn table_section(&self) -> TableSection {
        let size = self.pointed_to.len() as u64 + 1;
        let mut tables = TableSection::new();
        tables.table(TableType {
            element_type: RefType::FUNCREF,
            minimum: size,
            maximum: Some(size),
            table64: false,
            shared: false,
        });
        tables
    }

    fn element_section(&self) -> ElementSection {
        let indices = self.pointed_to.iter().map(|id| self.function_indices[id.index()]).collect();
        let mut elements = ElementSection::new();
        elements.active(None, &ConstExpr::i32_const(1), Elements::Functions(indices));
        elements
    }

    fn export_section(&self, exports: &[Export]) -> ExportSection {
        let mut section = ExportSection::new();
        for export in exports {
            section.export(
                &export.name,
                ExportKind::Func,
                self.function_indices[export.function.index()],
            );
        }
        section
    }
}

impl Types {
    fn index(&mut self, params: Vec<Type>, result: Option<Type>) -> u32 {
        *self.indices.entry((params, result)).or_insert_with_key(|(params, _)| {
            self.section
                .ty()
                .function(params.iter().copied().map(value_type), result.map(value_type));
            self.section.len() - 1
        })
    }
}
