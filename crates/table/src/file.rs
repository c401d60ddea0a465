//! A table's file: three lines of text (format and version, game, rule flags), one byte for each entry, and the
//! CRC-32 of all that, low byte first.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use halma_rules::Game;

use crate::grid::Grid;
use crate::layout::{Extent, Layout};
use crate::retrograde::zeros;
use crate::{Table, TableError};

const FORMAT: &str = "halma-table ";
const VERSION: &str = "1";
const MAX_HEADER_BYTES: u64 = 256;
const CHECKSUM_BYTES: usize = 4;

impl Table {
    /// The contents of the table's file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = format!("{FORMAT}{VERSION}\n{}\n{}\n", self.game().name(), self.game().rules());
        [header.as_bytes(), &self.values, &checksum(header.as_bytes(), &self.values)].concat()
    }

    /// Reads a table's file, and checks that it is whole.
    pub fn open(path: &Path) -> Result<Table, TableError> {
        read(path).map_err(|cause| TableError::File { path: path.into(), cause })
    }
}

fn read(path: &Path) -> io::Result<Table> {
    let mut file = File::open(path)?;
    let mut header = Vec::new();
    file.by_ref().take(MAX_HEADER_BYTES).read_to_end(&mut header)?;
    let (grid, header_bytes) = parse_header(&header)?;
    header.truncate(header_bytes);

    // The length comes first, so that a damaged header cannot ask for memory.
    let entries = Extent::of(&grid).entries();
    let expected = entries + (header_bytes + CHECKSUM_BYTES) as u128;
    let found = u128::from(file.metadata()?.len());
    if found != expected {
        let fault = if found < expected { "truncated" } else { "too long" };
        return Err(io::Error::other(format!("it is {fault}: {found} bytes, where {} takes {expected}", grid.game)));
    }
    let (mut values, mut stored) = (zeros(entries).map_err(io::Error::other)?, [0; CHECKSUM_BYTES]);
    file.seek(SeekFrom::Start(header_bytes as u64))?;
    file.read_exact(&mut values)?;
    file.read_exact(&mut stored)?;
    if stored != checksum(&header, &values) {
        return Err(io::Error::other("it is damaged: its checksum does not match"));
    }
    Ok(Table { layout: Layout::new(grid), values })
}

/// The game, and the length of the header.
fn parse_header(start: &[u8]) -> io::Result<(Grid, usize)> {
    let Some(rest) = start.strip_prefix(FORMAT.as_bytes()) else {
        return Err(io::Error::other("it is not a table written by halma-solve table"));
    };
    let parts: Vec<&[u8]> = rest.splitn(4, |&byte| byte == b'\n').collect();
    let [version, name, flags, entries] = parts[..] else {
        return Err(io::Error::other("it is truncated or damaged within its header"));
    };
    let [version, name, flags] = [version, name, flags].map(String::from_utf8_lossy);
    if version != VERSION {
        return Err(io::Error::other(format!("format version {version:?} is unknown; this release reads {VERSION}")));
    }
    let game = flags.parse().and_then(|rules| Game::new(&name, rules)).map_err(io::Error::other)?;
    Ok((Grid::new(&game).map_err(io::Error::other)?, start.len() - entries.len()))
}

fn checksum(header: &[u8], values: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(values);
    hasher.finalize().to_le_bytes()
}
