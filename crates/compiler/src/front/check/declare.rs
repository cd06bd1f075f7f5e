//! Declarations of variables, functions and typedefs, and how they agree with earlier ones.

use std::rc::Rc;

use super::names::place;
use super::{Checked, Checker, Name, Reported, Symbol};
use crate::front::tree::{
    self, Action, ExprKind, Function, FunctionId, Global, GlobalId, Local, LocalId, Piece,
    RegionKind,
};
use crate::front::types::Type;
use crate::ir::{Hook, Intrinsic};
use crate::source::{FileId, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Automatic,
    Typedef,
    Extern,
    Static,
}

pub struct Declaration {
    pub name: Name,
    pub ty: Type,
    pub storage: Storage,
    pub align: u32,
    pub is_inline: bool,
    pub never_returns: bool,
    pub hook: Option<Hook>,
    pub has_initialiser: bool,
}

impl Checker {
    pub fn declare(&mut self, declaration: &Declaration) -> Checked<Symbol> {
        let Declaration { name, ty, storage, .. } = declaration;
        self.compute_pending_sizes(name.span)?;
        let is_object = *storage != Storage::Typedef && ty.signature().is_none();
        let may_stay_open = *storage == Storage::Extern && !declaration.has_initialiser
            || (ty.is_open_array() && declaration.has_initialiser);
        if is_object && !may_stay_open && ty.size().is_none() && ty.variable_size().is_none() {
            return Err(self.incomplete(ty, name.span));
        }
        let symbol = match storage {
            Storage::Typedef => {
                if let Some(record) = ty.record() {
                    record.alias.get_or_init(|| name.text.clone());
                }
                Symbol::Typedef(ty.clone())
            }
            _ if !is_object => Symbol::Function(self.declare_function(declaration)?),
            Storage::Automatic if self.is_in_function() => self.declare_local(declaration)?,
            _ => Symbol::Global(self.declare_global(declaration)?),
        };
        self.bind(name, symbol.clone())?;
        Ok(symbol)
    }

    pub fn new_local(&mut self, name: Rc<str>, ty: Type, span: Span) -> LocalId {
        let local = Local { name, span, ty, align: 1, task: self.region().task, constant: None };
        LocalId(tree::push(&mut self.unit.locals, local))
    }

    pub(super) fn new_global(&mut self, name: Rc<str>, ty: Type, span: Span) -> GlobalId {
        let global = Global {
            name,
            span,
            ty,
            align: 1,
            is_private: true,
            is_defined: true,
            is_string: false,
            data: None,
            constant: None,
        };
        GlobalId(tree::push(&mut self.unit.globals, global))
    }

    /// `ty` is the declared type, with the length that the initialiser gave it.
    pub fn initialise(&mut self, symbol: &Symbol, ty: Type, pieces: Vec<Piece>) -> Checked<()> {
        let is_fixed = ty.qualifiers.is_const && !ty.qualifiers.is_volatile && ty.is_arithmetic();
        let constant = pieces.first().map(|piece| piece.value);
        let constant = constant.filter(|&value| is_fixed && self.unit[value].is_constant());
        match *symbol {
            Symbol::Global(id) => {
                let data = self.static_data(&pieces)?;
                let global = &mut self.unit[id];
                (global.ty, global.data, global.constant) = (ty, Some(data), constant);
            }
            Symbol::Local(id) => {
                let span = self.unit[id].span;
                (self.unit[id].ty, self.unit[id].constant) = (ty.clone(), constant);
                if !self.spawn_initialiser(id, &pieces)? {
                    let pieces = self.copy_if_constant(&ty, pieces, span);
                    self.emit(Action::Initialise(id, pieces), span);
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Emits the size computations of the variable-length array types just read.
    pub fn compute_pending_sizes(&mut self, span: Span) -> Checked<()> {
        let sizes = std::mem::take(&mut self.pending_sizes);
        if !sizes.is_empty() && !self.is_in_function() {
            return Err(self.needs_constant_length(span));
        }
        sizes.into_iter().for_each(|size| self.emit(Action::Evaluate(size), span));
        Ok(())
    }

    fn needs_constant_length(&mut self, span: Span) -> Reported {
        let message = "the length of a global or static array must be a constant";
        self.error_with_help(
            span,
            message,
            "use `#define` for the length, or a pointer and `malloc`",
        )
    }

    fn declare_local(&mut self, declaration: &Declaration) -> Checked<Symbol> {
        let Declaration { name, ty, .. } = declaration;
        if ty.variable_size().is_some() {
            return self.declare_variable_array(declaration);
        }
        let id = self.new_local(name.text.clone(), ty.clone(), name.span);
        self.unit[id].align = declaration.align;
        Ok(Symbol::Local(id))
    }

    fn declare_variable_array(&mut self, declaration: &Declaration) -> Checked<Symbol> {
        let Declaration { name, ty, .. } = declaration;
        let span = name.span;
        if declaration.has_initialiser {
            let message = "an array whose length is a variable cannot have an initialiser";
            let help =
                format!("fill it afterwards, as in `memset({0}, 0, sizeof {0});`", name.text);
            return Err(self.error_with_help(span, message, help));
        }
        let mut effects = Vec::new();
        let mark = self.intrinsic(Intrinsic::StackSave, Vec::new(), Type::VOID.pointer(), span);
        let mark = self.share(mark, &mut effects);
        let size = self.size_in_bytes(ty, span)?;
        let address = self.intrinsic(Intrinsic::Alloca, vec![size], ty.pointer(), span);
        let value = self.add(ExprKind::Sequence(effects, address), ty.pointer(), span);
        let id = self.new_local(name.text.clone(), ty.pointer(), span);
        self.emit(Action::Initialise(id, vec![Piece { offset: 0, bits: None, value }]), span);
        let end = self.intrinsic(Intrinsic::StackRestore, vec![mark], Type::VOID, span);
        self.enter_region(RegionKind::Array(end), span)?;
        Ok(Symbol::VariableArray(id))
    }

    fn declare_global(&mut self, declaration: &Declaration) -> Checked<GlobalId> {
        let Declaration { name, ty, storage, has_initialiser, .. } = declaration;
        if ty.variable_size().is_some() {
            return Err(self.needs_constant_length(name.span));
        }
        let defines = *storage != Storage::Extern || *has_initialiser;
        let has_linkage = *storage == Storage::Extern || !self.is_in_function();
        let earlier = if has_linkage { self.earlier_declaration(declaration)? } else { None };
        let id = match earlier {
            Some(Symbol::Global(id)) => id,
            _ => {
                let id = self.new_global(name.text.clone(), ty.clone(), name.span);
                (self.unit[id].is_private, self.unit[id].is_defined) = (false, false);
                self.linked.extend(has_linkage.then(|| (name.text.clone(), Symbol::Global(id))));
                id
            }
        };
        let global = &mut self.unit[id];
        if *has_initialiser && global.data.is_some() {
            let earlier = global.span;
            return Err(self.defined_twice(name, earlier));
        }
        if !ty.is_open_array() {
            global.ty = ty.clone();
        }
        if defines && global.data.is_none() {
            (global.is_defined, global.span) = (true, name.span);
        }
        global.is_private |= *storage == Storage::Static;
        global.align = global.align.max(declaration.align);
        Ok(id)
    }

    fn declare_function(&mut self, declaration: &Declaration) -> Checked<FunctionId> {
        let Declaration { name, ty, storage, .. } = declaration;
        let id = match self.earlier_declaration(declaration)? {
            Some(Symbol::Function(id)) => id,
            _ => {
                let id = self.new_function(name.text.clone(), ty.clone(), name.span);
                self.unit[id].is_inline = true;
                id
            }
        };
        let function = &mut self.unit[id];
        if function.body.is_none() && ty.signature().is_some_and(|it| it.is_prototype) {
            function.ty = ty.clone();
        }
        function.is_static |= *storage == Storage::Static;
        function.is_inline &= declaration.is_inline && *storage != Storage::Extern;
        function.never_returns |= declaration.never_returns;
        function.hook = declaration.hook.or(function.hook);
        Ok(id)
    }

    pub(super) fn new_function(&mut self, name: Rc<str>, ty: Type, span: Span) -> FunctionId {
        let function = Function {
            name: name.clone(),
            span,
            ty,
            is_static: false,
            is_inline: false,
            never_returns: false,
            hook: None,
            body: None,
        };
        let id = FunctionId(tree::push(&mut self.unit.functions, function));
        self.linked.insert(name, Symbol::Function(id));
        id
    }

    /// The function or global that a declaration repeats. One of our headers' may be replaced.
    fn earlier_declaration(&mut self, declaration: &Declaration) -> Checked<Option<Symbol>> {
        let Declaration { name, ty, .. } = declaration;
        let earlier = self.linked.get(&name.text).cloned();
        let (earlier_ty, span) = match earlier {
            Some(Symbol::Global(id)) => (&self.unit[id].ty, self.unit[id].span),
            Some(Symbol::Function(id)) => (&self.unit[id].ty, self.unit[id].span),
            _ => return Ok(None),
        };
        if earlier_ty.matches(ty) {
            return Ok(earlier);
        }
        if span.file == FileId::LIBRARY && super::advice::header_of(&name.text).is_none() {
            return Ok(None);
        }
        let message = format!(
            "`{}` is `{ty}` here, but was declared as `{earlier_ty}` {}",
            name.text,
            place(span, name.span)
        );
        Err(self.error_with_help(name.span, message, "make the two agree, or rename one"))
    }

    pub(super) fn defined_twice(&mut self, name: &Name, earlier: Span) -> Reported {
        let message = format!("`{}` is already defined {}", name.text, place(earlier, name.span));
        self.error(name.span, message)
    }
}
