//! `env.math`. One implementation on every engine, so that a program's output never depends on it.

use compiler::services::Math;

pub fn math(function: i32, x: f64, y: f64) -> f64 {
    let Some(function) = Math::from_number(function) else { return f64::NAN };
    match function {
        Math::Sin => libm::sin(x),
        Math::Cos => libm::cos(x),
        Math::Tan => libm::tan(x),
        Math::Asin => libm::asin(x),
        Math::Acos => libm::acos(x),
        Math::Atan => libm::atan(x),
        Math::Sinh => libm::sinh(x),
        Math::Cosh => libm::cosh(x),
        Math::Tanh => libm::tanh(x),
        Math::Asinh => libm::asinh(x),
        Math::Acosh => libm::acosh(x),
        Math::Atanh => libm::atanh(x),
        Math::Exp => libm::exp(x),
        Math::Exp2 => libm::exp2(x),
        Math::Expm1 => libm::expm1(x),
        Math::Log => libm::log(x),
        Math::Log2 => libm::log2(x),
        Math::Log10 => libm::log10(x),
        Math::Log1p => libm::log1p(x),
        Math::Cbrt => libm::cbrt(x),
        Math::Round => libm::round(x),
        Math::Erf => libm::erf(x),
        Math::Erfc => libm::erfc(x),
        Math::Tgamma => libm::tgamma(x),
        Math::Lgamma => libm::lgamma(x),
        Math::Atan2 => libm::atan2(x, y),
        Math::Pow => libm::pow(x, y),
        Math::Hypot => libm::hypot(x, y),
        Math::Fmod => libm::fmod(x, y),
        Math::Remainder => libm::remainder(x, y),
        Math::Nextafter => libm::nextafter(x, y),
        Math::Copysign => libm::copysign(x, y),
        Math::Ldexp => libm::ldexp(x, y as i32),
        Math::Ilogb => libm::ilogb(x).into(),
    }
}
