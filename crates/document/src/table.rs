//! The one table of results: in a report, as CSV, and on a terminal.

use std::fmt::{self, Display};

use comfy_table::{CellAlignment, presets};
use halma_stats::Estimate;
use serde_json::{Value, json};

use crate::{Span, Text};

/// Rows of text under a header. It prints with aligned columns.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Table {
    /// The column names.
    pub header: Vec<String>,
    /// The rows, each as long as the header.
    pub rows: Vec<Vec<Text>>,
}

impl Table {
    /// A table with these column names and no rows.
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Table {
        Table { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// A table of flat JSON objects that all have the same fields. Null is an empty cell.
    pub fn of_records(records: &[Value]) -> Table {
        let objects = || records.iter().filter_map(Value::as_object);
        let mut table = Table::new(objects().take(1).flat_map(|first| first.keys()));
        for object in objects() {
            table.push_plain(object.values().map(|value| match value {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            }));
        }
        table
    }

    /// Adds a row of values, each exactly as it prints.
    pub fn push_plain(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        self.push(row.into_iter().map(|cell| Span::Plain(cell.to_string())));
    }

    /// Adds a row of [`Text`], in which backticks enclose code.
    pub fn push(&mut self, row: impl IntoIterator<Item = impl Into<Text>>) {
        self.rows.push(row.into_iter().map(Into::into).collect());
    }

    /// Whether a column holds figures, which read best aligned to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_figure = |cell: &Text| {
            let text = cell.to_string().replace(" to ", "");
            !text.contains(char::is_alphabetic)
        };
        self.rows.iter().filter_map(|row| row.get(column)).all(is_figure)
    }

    /// The table as CSV. Text that a spreadsheet would run as a formula gets an apostrophe in front.
    pub fn to_csv(&self) -> String {
        csv_lines([self.header.clone()]) + &self.rows_as_csv()
    }

    /// The same without the header, to go on with a table whose start has been written.
    pub fn rows_as_csv(&self) -> String {
        csv_lines(self.plain_rows())
    }

    fn plain_rows(&self) -> impl Iterator<Item = Vec<String>> {
        self.rows.iter().map(|row| row.iter().map(Text::to_string).collect())
    }
}

fn csv_lines(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let as_text = |cell: String| match cell.starts_with(['=', '+', '-', '@', '\t', '\r']) && !is_number(&cell) {
        true => format!("'{cell}"),
        false => cell,
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let written = rows.into_iter().try_for_each(|row| writer.write_record(row.into_iter().map(as_text)));
    let bytes = written.ok().and_then(|()| writer.into_inner().ok()).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("it was made of text")
}

fn is_number(cell: &str) -> bool {
    cell.trim_end_matches('%').parse::<f64>().is_ok_and(f64::is_finite)
}

impl Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut table, rows) = (comfy_table::Table::new(), self.plain_rows().collect::<Vec<_>>());
        table.load_preset(presets::NOTHING).set_header(&self.header).add_rows(&rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if rows.iter().filter_map(|row| row.get(index)).all(|cell| cell.is_empty() || is_number(cell)) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(formatter, "{}", table.trim_fmt())
    }
}

/// Adds the fields `NAME`, `NAME_low` and `NAME_high` to an object.
pub fn with_interval(mut object: Value, name: &str, estimate: Option<Estimate>) -> Value {
    object[name] = json!(estimate.map(|estimate| estimate.value));
    object[format!("{name}_low")] = json!(estimate.map(|estimate| estimate.low));
    object[format!("{name}_high")] = json!(estimate.map(|estimate| estimate.high));
    object
}
