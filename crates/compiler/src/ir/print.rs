//! The IR as text, for people to read.

use rustc_hash::FxHashMap;

use super::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintedLine {
    pub text: String,
    /// The source line that it came from, if there is one.
    pub location: Location,
    /// It starts, ends or waits for a task.
    pub is_fork_join: bool,
}

impl Function {
    pub fn print(&self, module: &Module) -> Vec<PrintedLine> {
        let mut printer = Printer { module, function: self, numbers: FxHashMap::default() };
        let plain = |text: String, location| PrintedLine { text, location, is_fork_join: false };

        let params: Vec<_> = self.params.iter().copied().map(Operand::Reg).collect();
        let mut lines = vec![plain(
            format!("function {}({})", self.name, printer.list(&params)),
            self.span.location(),
        )];
        for (number, block) in self.blocks.iter().enumerate() {
            lines.push(plain(format!("b{number}:"), Location::NONE));
            for instruction in &block.instructions {
                if !matches!(instruction.op, Op::Intrinsic(Intrinsic::Note, _)) {
                    lines.push(plain(
                        format!("  {}", printer.instruction(instruction)),
                        instruction.location,
                    ));
                }
            }
            let is_fork_join = matches!(
                block.terminator,
                Terminator::Detach { .. }
                    | Terminator::ParallelFor { .. }
                    | Terminator::Reattach(_)
                    | Terminator::Sync { .. }
            );
            let text = format!("  {}", printer.terminator(&block.terminator));
            lines.push(PrintedLine { text, location: block.location, is_fork_join });
        }
        lines.push(plain(String::new(), Location::NONE));
        lines
    }
}

struct Printer<'a> {
    module: &'a Module,
    function: &'a Function,
    /// Registers are numbered afresh, in the order in which they appear.
    numbers: FxHashMap<Reg, usize>,
}

impl Printer<'_> {
    fn instruction(&mut self, instruction: &Instruction) -> String {
        let op = match &instruction.op {
            Op::Copy(value) => self.operand(*value),
            Op::Unary(UnaryOp::Convert { to, .. }, value) => {
                format!("{} as {}", self.operand(*value), words(to))
            }
            Op::Unary(op, value) => format!("{} {}", words(op), self.operand(*value)),
            Op::Binary(op, left, right) => {
                format!("{} {} {}", self.operand(*left), symbol(*op), self.operand(*right))
            }
            Op::Load(scalar, address) => {
                format!("load {} [{}]", words(scalar), self.address(*address))
            }
            Op::Store(scalar, address, value) => {
                format!(
                    "store {} [{}], {}",
                    words(scalar),
                    self.address(*address),
                    self.operand(*value)
                )
            }
            Op::Call { callee, args, .. } => {
                format!("call {}({})", self.operand(*callee), self.list(args))
            }
            Op::Intrinsic(Intrinsic::Vector(op), args) => self.vector(*op, args),
            Op::Intrinsic(intrinsic, args) => format!("{}({})", words(intrinsic), self.list(args)),
        };
        match instruction.result {
            Some(reg) => format!("{} = {op}", self.operand(Operand::Reg(reg))),
            None => op,
        }
    }

    fn vector(&mut self, op: VectorOp, args: &[Operand]) -> String {
        let (name, lane) = match op {
            VectorOp::Splat(lane) => ("splat".to_owned(), lane),
            VectorOp::Build(lane) => ("build".to_owned(), lane),
            VectorOp::Extract(lane, index) => (format!("lane_{index}"), lane),
            VectorOp::Replace(lane, index) => (format!("with_lane_{index}"), lane),
            VectorOp::Unary(op, lane) => (words(op), lane),
            VectorOp::Binary(op, lane) => (words(op), lane),
            VectorOp::MultiplyAdd(lane) => ("multiply_add".to_owned(), lane),
            VectorOp::Shuffle(bytes) => (format!("shuffle{bytes:?}"), Scalar::I8),
        };
        format!("{}x{}.{name}({})", words(lane), lane.lanes(), self.list(args))
    }

    fn terminator(&mut self, terminator: &Terminator) -> String {
        match *terminator {
            Terminator::Jump(next) => format!("jump b{}", next.0),
            Terminator::Branch { condition, then, otherwise } => {
                format!("if {} then b{} else b{}", self.operand(condition), then.0, otherwise.0)
            }
            Terminator::Switch { value, ref cases, default } => {
                let cases: String =
                    cases.iter().map(|(case, to)| format!("{case}: b{}, ", to.0)).collect();
                format!("switch {} {{ {cases}default: b{} }}", self.operand(value), default.0)
            }
            Terminator::Return(Some(value)) => format!("return {}", self.operand(value)),
            Terminator::Return(None) => "return".to_owned(),
            Terminator::Unreachable => "unreachable".to_owned(),
            Terminator::Detach { child, continuation, .. } => {
                format!("detach b{}, continue b{}", child.0, continuation.0)
            }
            Terminator::ParallelFor { index, count, body, next, .. } => {
                let (index, count) = (self.operand(Operand::Reg(index)), self.operand(count));
                format!("for {index} < {count} detach b{}, then b{}", body.0, next.0)
            }
            Terminator::Reattach(next) => format!("reattach b{}", next.0),
            Terminator::Sync { next, .. } => format!("sync, then b{}", next.0),
        }
    }

    fn address(&mut self, address: Address) -> String {
        match address.offset {
            0 => self.operand(address.base),
            offset => format!("{} + {offset}", self.operand(address.base)),
        }
    }

    fn list(&mut self, operands: &[Operand]) -> String {
        operands.iter().map(|&operand| self.operand(operand)).collect::<Vec<_>>().join(", ")
    }

    fn operand(&mut self, operand: Operand) -> String {
        let address = |name: &str, fallback: &str, number: u32| match name {
            "" => format!("&{fallback}{number}"),
            name => format!("&{name}"),
        };
        match operand {
            Operand::Reg(reg) => {
                let next = self.numbers.len();
                format!("%{}", self.numbers.entry(reg).or_insert(next))
            }
            Operand::I32(value) => value.to_string(),
            Operand::I64(value) => value.to_string(),
            Operand::F32(bits) => format!("{:?}f", f32::from_bits(bits)),
            Operand::F64(bits) => format!("{:?}", f64::from_bits(bits)),
            Operand::ZeroVector => "{0}".to_owned(),
            Operand::Slot(slot) => {
                address(&self.function.slots[slot.index()].name, "temporary", slot.0)
            }
            Operand::Global(global) => {
                address(&self.module.globals[global.index()].name, "literal", global.0)
            }
            Operand::Function(function) => self.module.functions[function.index()].name.clone(),
        }
    }
}

/// `MemoryCopy` as `memory_copy`.
fn words(variant: impl std::fmt::Debug) -> String {
    let mut text = String::new();
    for letter in format!("{variant:?}").chars() {
        if letter.is_ascii_uppercase() && text.ends_with(|last: char| last.is_ascii_lowercase()) {
            text.push('_');
        }
        text.push(letter.to_ascii_lowercase());
    }
    text
}

/// C's own operator, with a `u` where the operands are unsigned.
fn symbol(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Sub => "-",
        BinaryOp::Mul => "*",
        BinaryOp::Div => "/",
        BinaryOp::DivUnsigned => "/u",
        BinaryOp::Rem => "%",
        BinaryOp::RemUnsigned => "%u",
        BinaryOp::And => "&",
        BinaryOp::Or => "|",
        BinaryOp::Xor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
        BinaryOp::ShiftRightUnsigned => ">>u",
        BinaryOp::Equal => "==",
        BinaryOp::NotEqual => "!=",
        BinaryOp::Less => "<",
        BinaryOp::LessUnsigned => "<u",
        BinaryOp::LessEqual => "<=",
        BinaryOp::LessEqualUnsigned => "<=u",
        BinaryOp::Greater => ">",
        BinaryOp::GreaterUnsigned => ">u",
        BinaryOp::GreaterEqual => ">=",
        BinaryOp::GreaterEqualUnsigned => ">=u",
    }
}
