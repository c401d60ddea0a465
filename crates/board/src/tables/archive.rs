//! The games of a board's database, for import.

use std::path::Path;

use halma_arena::import::{Stated, Submission};
use halma_rules::Seat;

use super::store::Store;
use super::table::{Sitter, Table};

/// The game of each table at which play began. The file is left as it is.
pub fn stored_games(database: &Path) -> Result<Vec<Submission>, String> {
    let tables = Store::read_copy(database).map_err(|cause| cause.to_string())?;
    let begun =
        tables.into_iter().filter(|(_, table)| table.open_seats().next().is_none() && !table.line.moves.is_empty());
    Ok((1..)
        .zip(begun)
        .map(|(number, (_, table))| submission(format!("{}: table {number}", database.display()), table))
        .collect())
}

/// A table's code lets anyone watch it, so it is not passed on.
fn submission(place: String, Table { line, sitters, verdict, .. }: Table) -> Submission {
    let winner = verdict.and_then(|verdict| Seat::ALL.get(verdict.winner?).copied());
    let mut game = Submission {
        place,
        moves: line.routes.join(" "),
        setting: Some((line.game, line.start)),
        result: winner.map_or(Stated::Nothing, Stated::Won),
        ..Submission::default()
    };
    for sitter in &sitters {
        match sitter {
            Sitter::Person { name, .. } => game.seat(name, false),
            Sitter::Computer(spec) => game.seat(spec.label(), true),
            Sitter::Open => {}
        }
    }
    game
}
