//! Types as C writes them, for messages.

use std::fmt;

use super::{Integer, Kind, Length, Real, Record, Signature, Type};

impl fmt::Display for Type {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut declarator = String::new();
        let mut ty = self;
        let base = loop {
            if declarator.starts_with('*') && (ty.element().is_some() || ty.signature().is_some()) {
                declarator = format!("({declarator})");
            }
            ty = match &ty.kind {
                Kind::Pointer(pointee) => {
                    declarator.insert_str(0, if ty.qualifiers.is_const { "*const" } else { "*" });
                    pointee
                }
                Kind::Array(element, length) => {
                    declarator += &brackets(*length);
                    element
                }
                Kind::Function(signature) => {
                    declarator += &parameter_list(signature);
                    &signature.result
                }
                Kind::Void => break "void".to_string(),
                Kind::Integer(integer) => break integer_name(*integer).to_string(),
                Kind::Real(Real::Float) => break "float".to_string(),
                Kind::Real(Real::Double) => break "double".to_string(),
                Kind::Real(Real::LongDouble) => break "long double".to_string(),
                Kind::Record(record) => break record_name(record),
                Kind::Vector { lane, .. } => break format!("__vector({}) {lane}", ty.lane_count()),
            };
        };
        let constant = if ty.qualifiers.is_const { "const " } else { "" };
        let atomic = if ty.qualifiers.is_atomic { "_Atomic " } else { "" };
        let gap = if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
        write!(formatter, "{constant}{atomic}{base}{gap}{declarator}")
    }
}

fn brackets(length: Length) -> String {
    match length {
        Length::Fixed(length) => format!("[{length}]"),
        Length::Unknown => "[]".to_string(),
        Length::Variable(_) => "[*]".to_string(),
    }
}

fn parameter_list(signature: &Signature) -> String {
    let mut parameters: Vec<_> = signature.parameters.iter().map(Type::to_string).collect();
    if signature.is_variadic {
        parameters.push("...".to_string());
    } else if parameters.is_empty() && signature.is_prototype {
        parameters.push("void".to_string());
    }
    format!("({})", parameters.join(", "))
}

fn record_name(record: &Record) -> String {
    let keyword = if record.is_union { "union" } else { "struct" };
    match (&record.tag, record.alias.get()) {
        (Some(tag), _) => format!("{keyword} {tag}"),
        (None, Some(alias)) => alias.to_string(),
        (None, None) => format!("{keyword} {{...}}"),
    }
}

fn integer_name(integer: Integer) -> &'static str {
    match integer {
        Integer::Bool => "bool",
        Integer::Char => "char",
        Integer::SignedChar => "signed char",
        Integer::UnsignedChar => "unsigned char",
        Integer::Short => "short",
        Integer::UnsignedShort => "unsigned short",
        Integer::Int => "int",
        Integer::UnsignedInt => "unsigned int",
        Integer::Long => "long",
        Integer::UnsignedLong => "unsigned long",
        Integer::LongLong => "long long",
        Integer::UnsignedLongLong => "unsigned long long",
    }
}
