//! Reading a user's file, up to a limit.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytes;

/// The largest file of one position, of players or of claims, in bytes. Parsing takes up to a hundred times as much.
pub const MAX_TEXT_BYTES: u64 = 1 << 20;
/// The largest list of moves, openings or positions.
pub const MAX_LIST_BYTES: u64 = 16 << 20;

/// All the bytes, or an error if they are more than the limit.
pub fn read_bytes(source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    let too_large = || io::Error::other(format!("it is larger than the limit of {} MB", limit >> 20));
    (bytes.len() as u64 <= limit).then_some(bytes).ok_or_else(too_large)
}

/// The same as text, in UTF-8 or in UTF-16 with a byte-order mark.
pub fn read_text(source: impl Read, limit: u64) -> io::Result<String> {
    String::from_utf8(read_bytes(DecodeReaderBytes::new(source), limit)?)
        .map_err(|_| io::Error::other("it is not text in UTF-8 or UTF-16"))
}
