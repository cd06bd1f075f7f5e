//! Warnings for `printf` and `scanf` calls whose arguments do not fit their format.

use super::Checker;
use crate::front::tree::ExprId;
use crate::front::types::Type;

/// One `%...` of a format, or a `*` within one.
struct Directive {
    text: String,
    /// What it prints or reads.
    ty: Type,
}

impl Checker {
    /// The format is the last of the `fixed` arguments.
    pub(super) fn check_format(&mut self, function: &str, arguments: &[ExprId], fixed: usize) {
        let reads = function.ends_with("scanf");
        let Some((&format, _)) = arguments[..fixed].split_last() else { return };
        let text = self.string_text(format).filter(|_| reads || function.ends_with("printf"));
        let Some(directives) = text.and_then(|text| directives(text, reads)) else { return };
        let values = &arguments[fixed..];
        for (directive, &value) in directives.iter().zip(values) {
            self.check_directive(directive, value, reads);
        }
        if let Some(missing) = directives.get(values.len()) {
            self.warn(self.span(format), format!("`{}` has no argument", missing.text), None);
        } else if let Some(&extra) = values.get(directives.len()) {
            self.warn(self.span(extra), "the format has no `%` for this argument", None);
        }
    }

    fn check_directive(&mut self, directive: &Directive, value: ExprId, reads: bool) {
        let (wanted, given) = (&directive.ty, self.ty(value));
        let is_alike = |ty: &Type| ty.is_real() == wanted.is_real() && ty.size() == wanted.size();
        let fits = match given.pointee() {
            Some(pointee) if reads => wanted.is_pointer() || pointee.is_void() || is_alike(pointee),
            Some(_) => wanted.is_pointer(),
            None => !reads && !wanted.is_pointer() && is_alike(&given),
        };
        if fits {
            return;
        }
        let needed = if reads && !wanted.is_pointer() { wanted.pointer() } else { wanted.clone() };
        let message = format!("`{}` needs `{needed}`, but this is `{given}`", directive.text);
        let help = match given.pointee() {
            None if reads => Some("put `&` before it to take its address".to_string()),
            Some(pointee) if reads => directive_for(pointee, true),
            _ => directive_for(&given, false),
        };
        self.warn(self.span(value), message, help);
    }
}

/// `None` if the format has something that this does not understand.
fn directives(format: &[u8], reads: bool) -> Option<Vec<Directive>> {
    let mut directives = Vec::new();
    let mut rest = format;
    while let Some(start) = rest.iter().position(|&byte| byte == b'%') {
        rest = &rest[start..];
        let end =
            1 + rest[1..].iter().position(|byte| !b"-+ #'0123456789.*hlLzjt".contains(byte))?;
        let (text, conversion) = (String::from_utf8_lossy(&rest[..=end]), rest[end]);
        rest = &rest[end + 1..];
        let ty = match conversion {
            b'%' => continue,
            b's' => Type::CHAR.pointer(),
            b'p' => Type::VOID.pointer(),
            b'c' if reads => Type::CHAR,
            _ if text.contains('h') && reads => return None,
            b'd' | b'i' | b'u' | b'x' | b'X' | b'o' | b'c' => {
                if text.contains(['l', 'z', 'j', 't']) { Type::LONG } else { Type::INT }
            }
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' => {
                if reads && !text.contains(['l', 'L']) { Type::FLOAT } else { Type::DOUBLE }
            }
            _ => return None,
        };
        if !reads {
            let stars = text.matches('*');
            directives.extend(stars.map(|_| Directive { text: "*".to_string(), ty: Type::INT }));
        }
        if !(reads && text.contains('*')) {
            directives.push(Directive { text: text.into_owned(), ty });
        }
    }
    Some(directives)
}

fn directive_for(ty: &Type, reads: bool) -> Option<String> {
    let length = if ty.size() == Some(8) && (reads || ty.is_integer()) { "l" } else { "" };
    let conversion = match ty.pointee() {
        Some(pointee) if pointee.matches(&Type::CHAR) => 's',
        Some(_) => 'p',
        None if ty.size()? < 4 || !ty.is_arithmetic() => return None,
        None if ty.is_real() => 'f',
        None if ty.is_unsigned() => 'u',
        None => 'd',
    };
    Some(format!("write `%{length}{conversion}`"))
}
