//! Finds the definition of a name.
//!
//! The user's code looks in the user's units and then in libc. libc looks only in itself, so a
//! program that has its own `remove` or `random` cannot break it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::{FunctionId, Global, GlobalId, Linkage, Module};
use crate::library;
use crate::source::{Diagnostic, Span};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Definition {
    pub unit: usize,
    pub item: Item,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Item {
    Function(FunctionId),
    Global(GlobalId),
}

pub struct Symbols {
    /// The user's, and then those of libc that have been needed.
    units: Vec<Rc<Module>>,
    user_unit_count: usize,
    user_exports: FxHashMap<String, Definition>,
}

/// What functions and globals have in common.
struct Symbol<'unit> {
    item: Item,
    name: &'unit str,
    linkage: Linkage,
    span: Span,
    global: Option<&'unit Global>,
}

impl Symbols {
    pub fn new(units: Vec<Rc<Module>>) -> Result<Symbols, Vec<Diagnostic>> {
        let mut user_exports = FxHashMap::default();
        let mut errors = Vec::new();
        for (unit, module) in units.iter().enumerate() {
            for new in exports(module) {
                let definition = Definition { unit, item: new.item };
                let chosen = user_exports.entry(new.name.to_owned()).or_insert(definition);
                if *chosen == definition {
                    continue;
                }
                // A variable with no initial value may be defined in many units, as in a header.
                match (symbol(&units[chosen.unit], chosen.item).global, new.global) {
                    (Some(old), Some(new)) if old.size == new.size && is_tentative(new) => {}
                    (Some(old), Some(new)) if old.size == new.size && is_tentative(old) => {
                        *chosen = definition;
                    }
                    _ => errors.push(duplicate(&new)),
                }
            }
        }
        let symbols = Symbols { user_unit_count: units.len(), units, user_exports };
        if errors.is_empty() { Ok(symbols) } else { Err(errors) }
    }

    pub fn unit(&self, index: usize) -> Rc<Module> {
        self.units[index].clone()
    }

    pub fn in_user_units(&self, name: &str) -> Option<Definition> {
        self.user_exports.get(name).copied()
    }

    pub fn in_library(&mut self, name: &str) -> Result<Option<Definition>, Diagnostic> {
        for module in library::units_that_may_define(name) {
            let module = module?;
            let Some(item) = exports(&module).find(|it| it.name == name).map(|it| it.item) else {
                continue;
            };
            let known = self.units.iter().position(|unit| Rc::ptr_eq(unit, &module));
            let unit = known.unwrap_or_else(|| {
                self.units.push(module);
                self.units.len() - 1
            });
            return Ok(Some(Definition { unit, item }));
        }
        Ok(None)
    }

    /// Follows an import, or a tentative definition, to the definition that counts.
    pub fn resolve(&mut self, reference: Definition) -> Result<Definition, Diagnostic> {
        let unit = self.unit(reference.unit);
        let import = symbol(&unit, reference.item);
        let (name, span) = (import.name, import.span);
        let own = self.in_user_units(name).filter(|_| reference.unit < self.user_unit_count);
        let definition = match (import.linkage, own) {
            (Linkage::Private, _) => return Ok(reference),
            (Linkage::Exported, _) => return Ok(own.unwrap_or(reference)),
            (Linkage::Imported, Some(definition)) => definition,
            (Linkage::Imported, None) => {
                self.in_library(name)?.ok_or_else(|| undefined(name, span))?
            }
        };
        let defined = symbol(&self.units[definition.unit], definition.item);
        let mismatch = match (import.global, defined.global) {
            (None, Some(_)) => "as a function, but defined as a variable",
            (Some(_), None) => "as a variable, but defined as a function",
            (Some(declared), Some(defined)) if declared.size > defined.size => {
                "with a larger type than it is defined with"
            }
            _ => return Ok(definition),
        };
        Err(Diagnostic::error(span, format!("`{name}` is declared here {mismatch}")))
    }

    /// Whether the linked module has this definition under its name.
    pub fn is_exported(&self, definition: Definition) -> bool {
        let symbol = symbol(&self.units[definition.unit], definition.item);
        symbol.linkage == Linkage::Exported
            && self.in_user_units(symbol.name).is_none_or(|chosen| chosen == definition)
    }
}

pub fn undefined(name: &str, span: Span) -> Diagnostic {
    let help = if name.starts_with("pthread_") {
        "Spanlab has no threads of this kind: use `cilk_spawn` to start work and `cilk_sync` to \
         wait for it"
    } else {
        "define it, or add the file that does"
    };
    Diagnostic::error(span, format!("`{name}` is declared, but defined nowhere")).with_help(help)
}

fn duplicate(symbol: &Symbol) -> Diagnostic {
    let help = if symbol.name == "main" {
        "the files are linked into one program, so give separate programs one at a time"
    } else {
        "keep one definition and declare the others `extern`, or make them `static`"
    };
    Diagnostic::error(symbol.span, format!("`{}` is defined in more than one file", symbol.name))
        .with_help(help)
}

fn is_tentative(global: &Global) -> bool {
    global.relocations.is_empty() && global.bytes.is_empty()
}

fn exports(module: &Module) -> impl Iterator<Item = Symbol<'_>> {
    let functions = (0..module.functions.len() as u32).map(FunctionId).map(Item::Function);
    let globals = (0..module.globals.len() as u32).map(GlobalId).map(Item::Global);
    let symbols = functions.chain(globals).map(|item| symbol(module, item));
    symbols.filter(|symbol| symbol.linkage == Linkage::Exported)
}

fn symbol(module: &Module, item: Item) -> Symbol<'_> {
    match item {
        Item::Function(id) => {
            let it = &module.functions[id.index()];
            Symbol { item, name: &it.name, linkage: it.linkage, span: it.span, global: None }
        }
        Item::Global(id) => {
            let it = &module.globals[id.index()];
            Symbol { item, name: &it.name, linkage: it.linkage, span: it.span, global: Some(it) }
        }
    }
}
