//! Arithmetic as C writes it, but on real numbers. A comparison gives 1 or 0.

use super::Names;

/// Every part is evaluated, so one evaluation finds any mistake whatever the values.
pub fn evaluate(text: &str, names: Names) -> Result<f64, String> {
    let mut parser = Parser { rest: text.trim_start(), names };
    let value = parser.binary(0)?;
    if parser.rest.is_empty() { Ok(value) } else { Err(parser.expected("an operator")) }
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

struct Parser<'a> {
    rest: &'a str,
    names: Names<'a>,
}

impl<'a> Parser<'a> {
    /// binary = unary (operator unary)*
    fn binary(&mut self, level: usize) -> Result<f64, String> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut value = self.binary(level + 1)?;
        while let Some((_, apply)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            value = apply(value, self.binary(level + 1)?);
        }
        Ok(value)
    }

    /// unary = ("-" | "!") unary | "(" binary ")" | number | name | name "(" arguments
    fn unary(&mut self) -> Result<f64, String> {
        if self.eat("-") {
            return Ok(-self.unary()?);
        }
        if self.eat("!") {
            return Ok(f64::from(self.unary()? == 0.0));
        }
        if self.eat("(") {
            let value = self.binary(0)?;
            return self.close().map(|()| value);
        }
        let word = self.word().ok_or_else(|| self.expected("a number or a name"))?;
        if word.starts_with(|first: char| first.is_ascii_digit()) {
            word.parse().map_err(|_| format!("`{word}` is not a number"))
        } else if self.eat("(") {
            call(word, &self.arguments()?)
        } else {
            match word {
                "true" => Ok(1.0),
                "false" => Ok(0.0),
                _ => (self.names)(word).ok_or_else(|| format!("nothing is called `{word}` here")),
            }
        }
    }

    /// arguments = binary ("," binary)* ")"
    fn arguments(&mut self) -> Result<Vec<f64>, String> {
        let mut arguments = vec![self.binary(0)?];
        while self.eat(",") {
            arguments.push(self.binary(0)?);
        }
        self.close().map(|()| arguments)
    }

    fn close(&mut self) -> Result<(), String> {
        if self.eat(")") { Ok(()) } else { Err(self.expected("`)`")) }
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

fn call(function: &str, arguments: &[f64]) -> Result<f64, String> {
    Ok(match (function, arguments) {
        ("min", &[a, b]) => a.min(b),
        ("max", &[a, b]) => a.max(b),
        ("pow", &[a, b]) => a.powf(b),
        ("abs", &[x]) => x.abs(),
        ("floor", &[x]) => x.floor(),
        ("ceil", &[x]) => x.ceil(),
        ("round", &[x]) => x.round(),
        ("log2", &[x]) => x.log2(),
        _ => {
            return Err(format!(
                "this use of `{function}` is none of min(a, b), max(a, b), pow(a, b), abs(x), \
                 floor(x), ceil(x), round(x) and log2(x)"
            ));
        }
    })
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
    fn names_each_mistake() {
        assert_eq!(value_of("0 && wrok").unwrap_err(), "nothing is called `wrok` here");
        assert_eq!(value_of("(1").unwrap_err(), "expected `)` at the end of the expression");
        assert_eq!(value_of("2 × 3").unwrap_err(), "expected an operator before `× 3`");
        assert!(value_of("max(1)").unwrap_err().starts_with("this use of `max`"));
    }
}
