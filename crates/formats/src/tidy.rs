//! Rewriting the many ways to lay out a board as one: a line for each row, with a mark for every cell.

use halma_rules::Board;
use halma_rules::content_lines;

/// Words for an empty cell in JSON and Python.
const NOTHING: [&str; 4] = ["none", "null", "nan", "na"];

/// The lines of a file, with their numbers, once mail quotes, boxes, lists and quotation marks are undone.
pub(crate) fn lines(board: &Board, text: &str) -> Vec<(usize, String)> {
    let unquoted = content_lines(text).map(|(line, text)| (line, text.trim_start_matches(['>', ' ', '\t'])));
    let lines: Vec<(usize, &str)> = unquoted.filter(|(_, text)| !text.is_empty()).collect();
    let lines =
        listed_rows(board, &lines).unwrap_or_else(|| lines.iter().map(|&(line, text)| (line, text.into())).collect());
    lines.into_iter().filter(|(_, text)| !is_rule(text)).map(|(line, text)| (line, with_marks(board, &text))).collect()
}

/// If the rows are lists or strings within a list, a line for each, and one for all that stands outside them.
fn listed_rows(board: &Board, lines: &[(usize, &str)]) -> Option<Vec<(usize, String)>> {
    let innermost = |opening: &[char], closing: &[char]| {
        let (mut rows, mut outside, mut open) = (Vec::new(), String::new(), None::<(usize, String)>);
        for (line, symbol) in
            lines.iter().flat_map(|&(line, text)| text.chars().chain([' ']).map(move |symbol| (line, symbol)))
        {
            match &mut open {
                Some(_) if closing.contains(&symbol) => rows.extend(open.take()),
                _ if opening.contains(&symbol) => {
                    outside.extend(open.replace((line, String::new())).map(|(_, text)| text))
                }
                Some((_, text)) => text.push(symbol),
                None => outside.push(symbol),
            }
        }
        let outside = outside.contains(char::is_alphabetic).then(|| (lines[0].0, outside));
        let is_table = rows.len() >= board.rows().len() && rows.len() < 2 * board.rows().len();
        is_table.then(|| rows.into_iter().chain(outside).collect())
    };
    // Brackets round each cell, or round each row on a line of its own, are mere separators.
    let has_list = lines.iter().any(|(_, text)| text.contains('['));
    innermost(&['[', '('], &[']', ')']).or_else(|| innermost(&['"', '\''], &['"', '\''])).filter(|_| has_list)
}

fn is_box_drawing(symbol: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&symbol)
}

/// A line of a box between two rows, such as `+---+---+`.
fn is_rule(text: &str) -> bool {
    let has_stroke = text.contains("--") && text.contains(['+', '|']) || text.contains(['=', '─', '═', '━']);
    has_stroke && text.chars().all(|symbol| "+-=|: ".contains(symbol) || is_box_drawing(symbol))
}

/// The line with a dot in each blank cell of a box or a list, and without quotation marks.
fn with_marks(board: &Board, text: &str) -> String {
    let plain = |symbol| match symbol {
        '●' | '⚫' => 'b',
        '○' | '⚪' => 'w',
        '"' | '\'' => ' ',
        bar if is_box_drawing(bar) => '|',
        other => other,
    };
    let text: String = text.chars().map(plain).collect();
    let fields: Vec<&str> = text.split(['|', ',', ';']).map(|field| field.trim_matches([' ', '[', ']'])).collect();
    let (width, last) = (board.rows().len(), fields.len() - 1);
    if fields.len() < width {
        return text;
    }
    // What stands beyond the outer bars of a box is a label, or nothing.
    let is_margin = |place| {
        fields.len() == width + 2 && (place == 0 || place == last) || fields.len() == width + 1 && place == last
    };
    let marked = fields.iter().enumerate().map(|(place, &field)| {
        let is_blank =
            field.is_empty() && !is_margin(place) || NOTHING.iter().any(|word| word.eq_ignore_ascii_case(field));
        if is_blank { "." } else { field }
    });
    marked.collect::<Vec<_>>().join(" ")
}
