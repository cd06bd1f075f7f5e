//! The envelope: the version, a dot, and a zlib stream in base64url. zlib ends in a checksum.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::{LinkError, MOST_BYTES, MOST_CHARACTERS};

pub const VERSION: u32 = 1;
const COMPRESSION_LEVEL: u8 = 6;

pub fn pack(contents: &[u8]) -> Result<String, LinkError> {
    if contents.len() > MOST_BYTES {
        return Err(LinkError::TooLarge);
    }
    let packed = URL_SAFE_NO_PAD.encode(compress_to_vec_zlib(contents, COMPRESSION_LEVEL));
    if packed.len() > MOST_CHARACTERS {
        return Err(LinkError::TooLong);
    }
    Ok(format!("{VERSION}.{packed}"))
}

pub fn unpack(text: &str) -> Result<Vec<u8>, LinkError> {
    // A link in a sentence often takes the sentence's punctuation with it.
    let text = text.trim_end_matches(['.', ',', ';', ':', '!', ')', ']', '>']);
    let (version, packed) = text.split_once('.').unwrap_or((text, ""));
    match version.parse() {
        Ok(VERSION) => {}
        Ok(version) if version > VERSION => return Err(LinkError::Newer(version)),
        _ if text.is_empty() => return Err(LinkError::CutOff),
        _ => return Err(LinkError::Damaged),
    }
    // A cut can fall inside a group of four characters. The groups before it still show the cut.
    let whole_groups = &packed.as_bytes()[..packed.len() / 4 * 4];
    let stream = URL_SAFE_NO_PAD.decode(packed).or_else(|_| URL_SAFE_NO_PAD.decode(whole_groups));
    let stream = stream.map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_zlib_with_limit(&stream, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge,
        TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => LinkError::CutOff,
        _ => LinkError::Damaged,
    })
}
