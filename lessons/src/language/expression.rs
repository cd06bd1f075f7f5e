//! Arithmetic as C writes it, but on real numbers. A comparison gives 1 or 0.

use super::functions::call;
use super::{Lookup, Names};

/// Every part is evaluated, so one evaluation finds any mistake whatever the values.
pub fn evaluate(text: &str, names: Names) -> Result<f64, String> {
    evaluate_with(text, &|name| names(name).ok_or_else(|| unknown_name(name)))
}

pub fn evaluate_with(text: &str, lookup: Lookup) -> Result<f64, String> {
    match evaluate_start(text, lookup)? {
        (value, "") => Ok(value),
        (_, rest) => Err(format!("expected an operator before `{rest}`")),
    }
}

/// The value of the expression that the text starts with, and what follows it.
pub fn evaluate_start<'a>(text: &'a str, lookup: Lookup) -> Result<(f64, &'a str), String> {
    let mut parser = Parser { rest: text.trim_start(), lookup };
    Ok((parser.expression()?, parser.rest))
}

pub fn unknown_name(name: &str) -> String {
    format!("nothing is called `{name}` here")
}

type Operator = (&'static str, fn(f64, f64) -> f64);

/// From the loosest to the tightest.
const LEVELS: [&[Operator]; 5] = [
    &[("||", |a, b| f64::from(a != 0.0 || b != 0.0))],
    &[("&&", |a, b| f64::from(a != 0.0 && b != 0.0))],
    &[
        ("==", |a, b| f64::from(a == b)),
        ("!=", |a, b| f64::from(a != b)),
        ("<=", |a, b| f64::from(a <= b)),
        (">=", |a, b| f64::from(a >= b)),
        ("<", |a, b| f64::from(a < b)),
        (">", |a, b| f64::from(a > b)),
    ],
    &[("+", |a, b| a + b), ("-", |a, b| a - b)],
    &[("*", |a, b| a * b), ("/", |a, b| a / b), ("%", |a, b| a % b)],
];

struct Parser<'a, 'names> {
    rest: &'a str,
    lookup: Lookup<'names>,
}

impl<'a> Parser<'a, '_> {
    /// expression = binary ("?" expression ":" expression)?
    fn expression(&mut self) -> Result<f64, String> {
        let condition = self.binary(0)?;
        if !self.eat("?") {
            return Ok(condition);
        }
        let first = self.expression()?;
        self.expect(":")?;
        let second = self.expression()?;
        Ok(if condition != 0.0 { first } else { second })
    }

    /// binary = unary (operator unary)*
    fn binary(&mut self, level: usize) -> Result<f64, String> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut value = self.binary(level + 1)?;
        while let Some((_, apply)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            value = apply(value, self.binary(level + 1)?);
        }
        Ok(value)
    }

    /// unary = ("-" | "!") unary | "(" expression ")" | number | name changes? | name "(" arguments
    fn unary(&mut self) -> Result<f64, String> {
        if self.eat("-") {
            return Ok(-self.unary()?);
        }
        if self.eat("!") {
            return Ok(f64::from(self.unary()? == 0.0));
        }
        if self.eat("(") {
            let value = self.expression()?;
            return self.expect(")").map(|()| value);
        }
        let word = self.word().ok_or_else(|| self.expected("a number or a name"))?;
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            word.parse().map_err(|_| format!("`{word}` is not a number"))
        } else if self.eat("(") {
            call(word, &self.arguments()?)
        } else if self.eat("[") {
            let changes = self.changes()?;
            (self.lookup)(&format!("{word}[{changes}]"))
        } else {
            match word {
                "true" => Ok(1.0),
                "false" => Ok(0.0),
                _ => (self.lookup)(word),
            }
        }
    }

    /// arguments = expression ("," expression)* ")"
    fn arguments(&mut self) -> Result<Vec<f64>, String> {
        let mut arguments = vec![self.expression()?];
        while self.eat(",") {
            arguments.push(self.expression()?);
        }
        self.expect(")").map(|()| arguments)
    }

    /// changes = name "=" (expression | quoted word) ("," changes | "]")
    ///
    /// Gives them with their values worked out, as in `P=8,policy=static`.
    fn changes(&mut self) -> Result<String, String> {
        let name = self.word().ok_or_else(|| self.expected("a setting's name"))?;
        self.expect("=")?;
        let value = match ["'", "\""].into_iter().find(|quote| self.eat(quote)) {
            Some(quote) => {
                let (word, rest) = self.rest.split_once(quote).ok_or("a quote is never closed")?;
                self.rest = rest.trim_start();
                word.to_owned()
            }
            None => self.expression()?.to_string(),
        };
        if self.eat(",") {
            return Ok(format!("{name}={value},{}", self.changes()?));
        }
        self.expect("]").map(|()| format!("{name}={value}"))
    }

    fn expect(&mut self, symbol: &str) -> Result<(), String> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    fn word(&mut self) -> Option<&'a str> {
        let is_part = |next: char| next.is_ascii_alphanumeric() || matches!(next, '_' | '.');
        let word = &self.rest[..self.rest.find(|next| !is_part(next)).unwrap_or(self.rest.len())];
        (!word.is_empty() && self.eat(word)).then_some(word)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expected(&self, what: &str) -> String {
        match self.rest {
            "" => format!("expected {what} at the end of the expression"),
            rest => format!("expected {what} before `{rest}`"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value_of(text: &str) -> Result<f64, String> {
        evaluate(text, &|name| (name == "new.work").then_some(17.0))
    }

    #[test]
    fn follows_the_precedence_of_c() {
        assert_eq!(value_of(" 1 + 2 * 3 - 8 / 4 / 2 "), Ok(6.0));
        assert_eq!(value_of("max(new.work / 4, -(1 - 9))"), Ok(8.0));
        assert_eq!(value_of("1 + 1 <= 2 && !(3 != 3) || false"), Ok(1.0));
        assert_eq!(value_of("ceil(log2(9)) % 3 + 0.5"), Ok(1.5));
    }

    #[test]
    fn chooses_and_changes_settings() {
        assert_eq!(value_of("0 ? 1 : 2 > 1 ? round(amdahl(0.1, 8), 3) : 4"), Ok(4.706));
        let names = |name: &str| (name == "T_P[P=8,policy=owner-waits]").then_some(5.0);
        assert_eq!(evaluate("T_P[P = 2 * 4, policy = 'owner-waits'] + 1", &names), Ok(6.0));
    }

    #[test]
    fn names_each_mistake() {
        assert_eq!(value_of("0 && wrok").unwrap_err(), "nothing is called `wrok` here");
        assert_eq!(value_of("(1").unwrap_err(), "expected `)` at the end of the expression");
        assert_eq!(value_of("2 × 3").unwrap_err(), "expected an operator before `× 3`");
        assert!(value_of("max(1)").unwrap_err().starts_with("this use of `max`"));
    }
}
