//! Results on standard output, as text, JSON or CSV.

use std::fmt::{self, Display};
use std::io::{self, Write};

use anyhow::Result;
use comfy_table::{CellAlignment, presets};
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
            Format::Json => print(serde_json::to_string_pretty(json)? + "\n"),
            Format::Csv => print(table.to_csv()?),
        }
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
    let mut out = io::BufWriter::new(io::stdout().lock());
    write!(out, "{text}").and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => anyhow::Error::msg(ReaderGone),
        _ => anyhow::Error::new(error).context("cannot write the result"),
    })
}

/// Rows of text under a header. It prints with aligned columns.
#[derive(Clone, Debug)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these column names and no rows.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Table {
        Table { header: header.into_iter().map(|name| name.to_string()).collect(), rows: Vec::new() }
    }

    /// A table of flat JSON objects that all have the same fields. Null is an empty cell.
    pub fn of_records(records: &[Value]) -> Table {
        let objects = || records.iter().filter_map(Value::as_object);
        let mut table = Table::new(objects().take(1).flat_map(|first| first.keys()));
        for object in objects() {
            table.push(object.values().map(|value| match value {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            }));
        }
        table
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(row.into_iter().map(|cell| cell.to_string()).collect());
    }

    /// The table as CSV.
    pub fn to_csv(&self) -> Result<String> {
        csv_lines(std::iter::once(&self.header).chain(&self.rows))
    }
}

/// Rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front.
pub fn csv_lines(rows: impl IntoIterator<Item = impl AsRef<[String]>>) -> Result<String> {
    let as_text = |cell: &String| match cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number(cell) {
        true => format!("'{cell}"),
        false => cell.clone(),
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer.write_record(row.as_ref().iter().map(as_text))?;
    }
    Ok(String::from_utf8(writer.into_inner()?)?)
}

fn is_number(cell: &str) -> bool {
    cell.trim_end_matches('%').parse::<f64>().is_ok_and(f64::is_finite)
}

impl Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING).set_header(&self.header).add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.rows.iter().filter_map(|row| row.get(index)).all(|cell| cell.is_empty() || is_number(cell)) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(formatter, "{}", table.trim_fmt())
    }
}
