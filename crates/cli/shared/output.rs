//! Results on standard output, as text, JSON or CSV.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::Result;
pub use halma_document::{Table, with_interval};
use serde::Serialize;
use serde_json::Value;

/// The `--format` option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For people
    #[default]
    Text,
    /// For programs, with every field
    Json,
    /// One table, for spreadsheets
    Csv,
}

impl Format {
    /// Prints a result in this format. The text should end with a newline.
    pub fn print(self, json: &impl Serialize, table: &Table, text: impl Display) -> Result<()> {
        match self {
            Format::Text => print(text),
            Format::Json => print_json(json),
            Format::Csv => print(table.to_csv()),
        }
    }

    /// Prints a result that is one flat JSON object.
    pub fn print_record(self, record: Value, text: impl Display) -> Result<()> {
        self.print(&record, &Table::of_records(std::slice::from_ref(&record)), text)
    }
}

/// Standard output was closed, as by `| head`. The program ends quietly.
#[derive(Debug)]
pub(crate) struct ReaderGone;

impl Display for ReaderGone {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("standard output was closed")
    }
}

/// Writes to standard output. Unlike `print!`, it does not panic on a closed pipe.
pub fn print(text: impl Display) -> Result<()> {
    write_out(|out| write!(out, "{text}"))
}

/// The same for JSON, which is never held in memory as text.
pub fn print_json(json: &impl Serialize) -> Result<()> {
    write_out(|out| serde_json::to_writer_pretty(&mut *out, json).map_err(io::Error::from).and_then(|()| writeln!(out)))
}

fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => anyhow::Error::msg(ReaderGone),
        _ => anyhow::Error::new(error).context("cannot write the result"),
    })
}
