//! Damaged programs must give diagnostics or well-typed IR, and never a panic.
//!
//! `FUZZ_ROUNDS` sets how many are tried.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::tokens;
use crate::ir::{Function, Op, Terminator, Type};
use crate::token::{Token, TokenKind};

const SEED_PROGRAM: &str = include_str!("seed.c");

#[test]
fn mutated_programs_never_panic() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(2000, |rounds| rounds.parse().unwrap());
    let original = tokens(SEED_PROGRAM);
    assert_eq!(crate::front::translate(&original).1, []);
    let mut accepted = 0;
    for seed in 0..rounds {
        let mutant = mutate(&original, &mut Pcg32::new(seed, 1));
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let (module, diagnostics) = crate::front::translate(&mutant);
            assert!(module.is_some() || !diagnostics.is_empty());
            module.inspect(|module| module.functions.iter().for_each(check_types)).is_some()
        }));
        let text = || mutant.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}: {}", text())));
    }
    assert!(accepted > rounds / 50, "only {accepted} mutants reached lowering");
}

fn mutate(original: &[Token], random: &mut Pcg32) -> Vec<Token> {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (end, original) = original.split_last().unwrap();
    let mut tokens = original.to_vec();
    for _ in 0..1 + below(4) / 2 {
        let (at, from) = (below(tokens.len()), below(original.len()));
        match below(8) {
            0 => drop(tokens.drain(at..(at + 1 + below(6)).min(tokens.len()))),
            1 => drop(tokens.splice(at..at, original[from..].iter().take(1 + below(12)).cloned())),
            2 => tokens.truncate(at + 8),
            _ => {
                // A token of the same kind more often gives a program that is still nearly right.
                let kind = tokens[at].kind;
                let alike = original[from..].iter().find(|token| token.kind == kind);
                tokens[at] = alike.unwrap_or(&original[from]).clone();
            }
        }
    }
    assert_eq!(end.kind, TokenKind::End);
    tokens.push(end.clone());
    tokens
}

fn check_types(function: &Function) {
    let type_of = |operand| function.type_of(operand);
    for block in &function.blocks {
        for instruction in &block.instructions {
            let result = instruction.result.map(|reg| function.regs[reg.index()]);
            match instruction.op {
                Op::Copy(value) => assert_eq!(result, Some(type_of(value))),
                Op::Binary(_, left, right) => assert_eq!(type_of(left), type_of(right)),
                Op::Load(_, address) => assert_eq!(type_of(address.base), Type::I32),
                Op::Store(scalar, address, value) => {
                    assert_eq!((type_of(address.base), type_of(value)), (Type::I32, scalar.ty()));
                }
                _ => {}
            }
        }
        match block.terminator {
            Terminator::Branch { condition, .. } => assert_eq!(type_of(condition), Type::I32),
            Terminator::Return(value) => assert_eq!(value.map(type_of), function.result),
            Terminator::ParallelFor { count, .. } => assert_eq!(type_of(count), Type::I64),
            _ => {}
        }
    }
}
