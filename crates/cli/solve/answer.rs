//! A line of play and its lower bound: replayed, printed and saved.

use anyhow::{Context, Result};
use halma_formats::tags;
use halma_lab::out_file::OutFile;
use halma_lab::output::{Format, Table};
use halma_rules::{Game, Move, Position};
use halma_solve::records;
use itertools::Itertools;
use serde_json::json;

/// What a search for a shortest line has established.
pub(crate) struct Answer<'a> {
    pub(crate) game: &'a Game,
    pub(crate) start: Position,
    pub(crate) jumps_only: bool,
    /// The shortest line found, if any.
    pub(crate) moves: Option<Vec<Move>>,
    /// No line is shorter. `None` if it is proved that there is no line.
    pub(crate) lower_bound: Option<usize>,
    /// What the lower bound holds for, such as "the whole board".
    pub(crate) covers: &'a str,
}

impl Answer<'_> {
    /// Replays the line, prints the answer, and writes the line to `out`, one move to a row.
    pub(crate) fn print(&self, format: Format, out: Option<&OutFile>) -> Result<()> {
        let Answer { game, lower_bound, covers, .. } = self;
        if let Some(moves) = &self.moves {
            records::replay(game, &self.start, moves, self.jumps_only).context("the search is at fault")?;
        }
        let name = |Move { from, to }: &Move| format!("{}-{}", game.board().name(*from), game.board().name(*to));
        let names = self.moves.as_ref().map(|moves| moves.iter().map(name).collect_vec());
        let length = names.as_ref().map(Vec::len);
        let optimal = length.is_some() && length == *lower_bound;
        let unit = if game.seats().len() == 1 { "Moves" } else { "Plies" };
        let headline = match (length, lower_bound) {
            (_, None) => format!("No line exists on {covers}."),
            (None, Some(bound)) => format!("No line found within the limits. Lower bound on {covers}: {bound}."),
            (Some(length), _) if optimal => format!("{unit}: {length}, optimal on {covers}."),
            (Some(length), Some(bound)) => format!("{unit}: {length}, best found. Lower bound on {covers}: {bound}."),
        };
        let rows = names.iter().flat_map(|names| names.chunks(10)).map(|row| row.join(" ") + "\n").join("");
        let mut fields = json!({
            "moves": names.as_ref().map(|names| names.join(" ")),
            "length": length,
            "optimal": optimal,
            "lower_bound": lower_bound,
            "covers": covers,
        });
        let table = Table::of_records(std::slice::from_ref(&fields));
        fields["moves"] = json!(names);
        // As comments, the tags leave it a plain list for other programs.
        let tags: String = tags(game, &self.start).lines().map(|tag| format!("# {tag}\n")).collect();
        let list = names.map(|names| format!("# {game}. {headline}\n{tags}{}\n", names.join("\n")));
        // Not `deliver`, since under `--out -` the list follows the answer.
        let printed = format.print(&fields, &table, format!("{headline}\n{rows}"));
        out.zip(list).map_or(Ok(()), |(out, list)| out.write(list)).and(printed)
    }
}
