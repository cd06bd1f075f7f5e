//! What libc asks of the host, by number. C sees the same numbers in `<spanlab/services.h>`, which
//! is generated from these tables.

use std::fmt::Write;

use crate::abi::{LoopSchedule, event, service};

macro_rules! numbered {
    ($(#[$doc:meta])* $table:ident from $first:expr; $($(#[$item_doc:meta])* $name:ident,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $table {
            $($(#[$item_doc])* $name,)*
        }

        impl $table {
            const ALL: &[$table] = &[$($table::$name,)*];

            pub fn from_number(number: i32) -> Option<$table> {
                let index = usize::try_from(number.checked_sub($first)?).ok()?;
                $table::ALL.get(index).copied()
            }

            fn define_all(header: &mut String) {
                for (number, item) in ($first..).zip($table::ALL) {
                    define(header, &format!("{}_{item:?}", stringify!($table)), number);
                }
            }
        }
    };
}

numbered! {
    /// The first argument of `env.call`. Those on files answer -1 when they fail.
    Service from service::FIRST_LIBRARY;
    /// (status)
    Exit,
    /// (message, packed location or 0): ends the run with a fault.
    Fail,
    /// (size) -> the address of that many zeroed bytes, or 0 at the memory limit
    GrowHeap,
    /// () -> nanoseconds since the run began
    Clock,
    /// () -> nanoseconds from 1970 to the start of the run
    StartTime,
    /// (nanoseconds)
    Sleep,
    /// (address of a `wsp_t` to fill)
    WorkSpan,
    /// (address of a `wsp_t`, tag)
    DumpWorkSpan,
    /// (path, mode) -> file
    Open,
    /// (file)
    Close,
    /// (path)
    Remove,
    /// (file, offset, whence) -> position
    Seek,
    /// (file) -> position
    Tell,
    /// (file) -> whether a read has met the end
    AtEnd,
    /// (file, address, size) -> bytes read
    Read,
    /// (file, address, most bytes, delimiter) -> bytes read, the delimiter included
    ReadUntil,
    /// (file) -> byte
    ReadByte,
    /// (file, byte)
    UnreadByte,
    /// (file, address, size) -> size
    Write,
    /// (file, byte) -> 1
    WriteByte,
    /// (file, string, whether to add a newline) -> bytes written
    WriteString,
    /// (file, format, arguments) -> bytes written
    Print,
    /// (buffer, its size, format, arguments) -> the length of the whole text
    PrintToString,
    /// (file, format, arguments) -> items assigned
    Scan,
    /// (string, format, arguments) -> items assigned
    ScanString,
    /// (string, whether to round to `float`, address) -> bytes taken. Stores the `double`, and a
    /// `long` that says whether it was out of range.
    ParseFloat,
    /// (x, y, z, address): stores x * y + z, rounded once; all as the bits of doubles
    FusedMultiplyAdd,
}

numbered! {
    /// The first argument of `env.math`.
    Math from 0;
    Sin, Cos, Tan, Asin, Acos, Atan, Atan2, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
    Exp, Exp2, Expm1, Log, Log2, Log10, Log1p, Pow, Cbrt, Hypot, Fmod, Remainder, Round,
    Erf, Erfc, Tgamma, Lgamma, Ldexp, Ilogb, Nextafter, Copysign,
}

pub(crate) fn header() -> String {
    let mut header = String::from("#pragma once\n");
    Service::define_all(&mut header);
    Math::define_all(&mut header);
    define(&mut header, "Service_Workers", service::WORKERS);
    define(&mut header, "Schedule_Static", LoopSchedule::Static as i32);
    define(&mut header, "Schedule_Chunked", LoopSchedule::Chunked as i32);
    define(&mut header, "Note_Allocate", event::ALLOCATE.into());
    define(&mut header, "Note_Free", event::FREE.into());
    define(&mut header, "Note_Lock", event::LOCK.into());
    define(&mut header, "Note_Unlock", event::UNLOCK.into());
    header
}

fn define(header: &mut String, name: &str, number: i32) {
    let _ = writeln!(header, "#define {name} {number}");
}
