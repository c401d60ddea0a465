//! Rows of a CSV file as people save it: with any usual separator, title lines and empty rows.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Take};
use std::path::{Path, PathBuf};

use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytes;
use halma_store::at;

use crate::ArenaError;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// How far down the header may stand, in lines and in bytes a line.
const HEADER_SEARCH: (u64, u64) = (50, 1 << 16);
/// Eight times the row of the longest game.
pub(crate) const MAX_ROW_BYTES: u64 = 4 << 20;

pub(crate) type Text = BufReader<DecodeReaderBytes<File, Vec<u8>>>;

pub(crate) fn open_text(path: &Path) -> Result<Text, ArenaError> {
    Ok(BufReader::new(DecodeReaderBytes::new(File::open(path).map_err(at(path))?)))
}

/// A column's name without the differences that people do not mean.
pub(crate) fn plain_name(name: &str) -> String {
    name.trim().replace(' ', "_").to_lowercase()
}

pub(crate) struct Sheet {
    pub(crate) path: PathBuf,
    /// As [`plain_name`] gives them.
    pub(crate) names: Vec<String>,
    rows: csv::Reader<Take<Text>>,
    row: StringRecord,
    header_line: u64,
    /// The parser then counts a line's end only after it has begun the next row.
    has_crlf: bool,
}

impl Sheet {
    /// The sheet under the first line that has all these columns, or else those that the likeliest line lacks.
    pub(crate) fn open<'a>(path: &Path, wanted: &[&'a str]) -> Result<Result<Sheet, Vec<&'a str>>, ArenaError> {
        let mut text = open_text(path)?;
        let mut fewest_missing = wanted.to_vec();
        for header_line in 1..=HEADER_SEARCH.0 {
            let line = next_line(&mut text).map_err(at(path))?;
            for separator in SEPARATORS {
                let header = csv_reader(&line[..], separator).byte_records().next().and_then(Result::ok);
                let header = StringRecord::from_byte_record_lossy(header.unwrap_or_default());
                let names: Vec<String> = header.iter().map(plain_name).collect();
                let missing: Vec<&str> =
                    wanted.iter().copied().filter(|&it| !names.iter().any(|name| name == it)).collect();
                if missing.is_empty() {
                    let rows = csv_reader(text.take(MAX_ROW_BYTES), separator);
                    let has_crlf = line.ends_with(b"\r\n");
                    return Ok(Ok(Sheet {
                        path: path.into(),
                        names,
                        rows,
                        row: StringRecord::new(),
                        header_line,
                        has_crlf,
                    }));
                }
                fewest_missing = std::cmp::min_by_key(fewest_missing, missing, Vec::len);
            }
        }
        Ok(Err(fewest_missing))
    }

    pub(crate) fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|known| known == name)
    }

    /// The line on which the last row began.
    pub(crate) fn line(&self) -> u64 {
        let line = |start: &csv::Position| start.line() + u64::from(self.has_crlf && start.byte() > 0);
        self.header_line + self.row.position().map_or(1, line)
    }

    pub(crate) fn fault(&self, cause: impl ToString) -> ArenaError {
        ArenaError::Line { path: self.path.clone(), line: self.line(), cause: cause.to_string() }
    }

    /// The next row that is not empty. After an [`ArenaError::Line`] the others can still be read.
    pub(crate) fn next_row(&mut self) -> Option<Result<&StringRecord, ArenaError>> {
        while !self.has_overrun() {
            self.rows.get_mut().set_limit(MAX_ROW_BYTES);
            let read = self.rows.read_record(&mut self.row);
            let fault = match read.map_err(csv::Error::into_kind) {
                _ if self.has_overrun() => {
                    let (line, limit) = (self.line(), MAX_ROW_BYTES >> 20);
                    ArenaError::about(
                        &self.path,
                        format!("line {line}: the row is longer than the limit of {limit} MB"),
                    )
                }
                Ok(false) => return None,
                Ok(true) if self.row.iter().all(|field| field.trim().is_empty()) => continue,
                Ok(true) => return Some(Ok(&self.row)),
                Err(csv::ErrorKind::Io(cause)) => at(&self.path)(cause),
                Err(_) => self.fault("it is not UTF-8 text; save the file as CSV UTF-8"),
            };
            return Some(Err(fault));
        }
        None
    }

    fn has_overrun(&self) -> bool {
        self.rows.get_ref().limit() == 0
    }
}

/// One line, ended by any of the three line ends that the CSV parser knows.
fn next_line(text: &mut impl BufRead) -> std::io::Result<Vec<u8>> {
    let mut line = Vec::new();
    for byte in text.by_ref().take(HEADER_SEARCH.1).bytes() {
        line.push(byte?);
        if matches!(line.last(), Some(b'\n' | b'\r')) {
            break;
        }
    }
    if line.ends_with(b"\r") && text.fill_buf()?.starts_with(b"\n") {
        text.consume(1);
        line.push(b'\n');
    }
    Ok(line)
}

pub(crate) fn csv_reader<R: Read>(text: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_are_on_the_same_lines_with_either_line_end() {
        for end in ["\n", "\r\n"] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, ["A title", "moves,result", "a,1", "b,2", "c,3", ""].join(end)).unwrap();
            let mut sheet = Sheet::open(file.path(), &["moves"]).unwrap().unwrap();
            let lines: Vec<_> = std::iter::from_fn(|| sheet.next_row().is_some().then(|| sheet.line())).collect();
            assert_eq!(lines, [3, 4, 5]);
        }
    }
}
