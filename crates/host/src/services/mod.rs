//! The services that libc asks for. [`Service`] describes their arguments and answers.

mod files;
mod float_text;
mod format_string;
mod guest;
mod print;
mod scan;

use compiler::services::Service;
use compiler::source::Location;

pub use self::files::Files;
use self::files::Reader;
use self::format_string::is_space;
pub use self::guest::Guest;
use self::guest::{Arguments, words};
use crate::host::Host;
use crate::observer::WorkSpan;
use crate::outcome::{Fault, Outcome};

/// An `Err` ends the run.
pub fn serve(
    host: &Host,
    guest: &mut Guest,
    service: Service,
    [a, b, c, d]: [i64; 4],
) -> Result<i64, Outcome> {
    let file = size(a);
    let answer = match service {
        Service::Exit => return Err(Outcome::Exited(a as i32)),
        Service::Fail => {
            let message = String::from_utf8_lossy(&guest.string(a)?).into_owned();
            return Err(Fault { message, location: Location::unpack(b as u32) }.into());
        }
        Service::GrowHeap => Some(host.reserve(guest.memory, a as u32).unwrap_or(0) as usize),
        Service::Clock => return Ok(host.time().elapsed()),
        Service::StartTime => return Ok(host.time().start_time()),
        Service::Sleep => {
            host.time().sleep(a, || host.outcome().is_some() || guest.observer.should_halt());
            Some(0)
        }
        Service::WorkSpan => {
            let WorkSpan { work, span, burdened_span } = guest.observer.work_span();
            write_words(guest, a, &[work, span, burdened_span])?
        }
        Service::DumpWorkSpan => dump_work_span(guest, a, b)?,

        Service::Open => host.files().open(&guest.string(a)?, &guest.string(b)?),
        Service::Close => host.files().close(file),
        Service::Remove => host.files().remove(&guest.string(a)?),
        Service::Seek => host.files().seek(file, b, c),
        Service::Tell => host.files().tell(file),
        Service::AtEnd => host.files().reader(file).map(|reader| reader.has_met_end().into()),
        Service::Read => read_until(guest, host.files().reader(file), b, size(c), None)?,
        Service::ReadUntil => {
            read_until(guest, host.files().reader(file), b, size(c), Some(d as u8))?
        }
        Service::ReadByte => {
            host.files().reader(file).and_then(|mut it| it.next()).map(usize::from)
        }
        Service::UnreadByte => host.files().reader(file).map(|mut reader| {
            reader.push_back(b as u8);
            usize::from(b as u8)
        }),
        Service::Write => host.files().write(file, &guest.read(b, size(c))?),
        Service::WriteByte => host.files().write(file, &[b as u8]),
        Service::WriteString => {
            let mut text = guest.string(b)?;
            text.extend((c != 0).then_some(b'\n'));
            host.files().write(file, &text)
        }

        Service::Print => {
            let text = print::format(guest, b, Arguments(c))?;
            host.files().write(file, &text)
        }
        Service::PrintToString => {
            let text = print::format(guest, c, Arguments(d))?;
            if let Some(room) = size(b).checked_sub(1) {
                guest.write(a, &[&text[..room.min(text.len())], &[0]].concat())?;
            }
            Some(text.len())
        }
        Service::Scan => match host.files().reader(file) {
            Some(mut reader) => return Ok(scan::scan(guest, &mut reader, b, Arguments(c))?),
            None => None,
        },
        Service::ScanString => {
            let text = guest.string(a)?;
            return Ok(Reader::with_text(text, |it| scan::scan(guest, it, b, Arguments(c)))?);
        }
        Service::ParseFloat => Some(parse_float(guest, a, b != 0, c)?),
        Service::FusedMultiplyAdd => {
            let [x, y, z] = [a, b, c].map(|bits| f64::from_bits(bits as u64));
            write_words(guest, d, &[libm::fma(x, y, z).to_bits() as i64])?
        }
    };
    Ok(answer.map_or(-1, |answer| answer as i64))
}

/// A `size_t`, which is wider than a browser's `usize`.
fn size(argument: i64) -> usize {
    usize::try_from(argument as u64).unwrap_or(usize::MAX)
}

fn write_words(guest: &mut Guest, address: i64, words: &[i64]) -> Result<Option<usize>, Fault> {
    let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    guest.write(address, &bytes).map(|()| Some(0))
}

fn dump_work_span(guest: &mut Guest, measure: i64, tag: i64) -> Result<Option<usize>, Fault> {
    let tag = if tag == 0 { Vec::new() } else { guest.string(tag)? };
    if let [work, span, burdened_span] = words(&guest.read(measure, 24)?).collect::<Vec<_>>()[..] {
        guest.observer.dump(&String::from_utf8_lossy(&tag), WorkSpan { work, span, burdened_span });
    }
    Ok(Some(0))
}

fn read_until(
    guest: &mut Guest,
    reader: Option<Reader>,
    address: i64,
    limit: usize,
    delimiter: Option<u8>,
) -> Result<Option<usize>, Fault> {
    let Some(reader) = reader else { return Ok(None) };
    let mut bytes = Vec::new();
    for byte in reader.take(limit) {
        bytes.push(byte);
        if Some(byte) == delimiter {
            break;
        }
    }
    guest.write(address, &bytes).map(|()| Some(bytes.len()))
}

/// Reads only the first word, so that walking through a long text number by number stays linear.
fn parse_float(guest: &mut Guest, text: i64, is_float: bool, result: i64) -> Result<usize, Fault> {
    let space = guest.read_while(text, usize::MAX, is_space)?.len();
    let may_belong = |byte: u8| byte.is_ascii_alphanumeric() || b"+-.".contains(&byte);
    let word = guest.read_while(text.wrapping_add(space as i64), usize::MAX, may_belong)?;
    let parsed = float_text::parse(|index| word.get(index).copied().unwrap_or(0), is_float);
    write_words(guest, result, &[parsed.value.to_bits() as i64, parsed.is_out_of_range.into()])?;
    Ok(if parsed.length == 0 { 0 } else { space + parsed.length })
}
