//! `star-layouts` and `star-goal`: how games on the star begin.

use std::collections::BTreeMap;

use halma_experiments::ExperimentError;
use halma_players::Roster;
use halma_rules::{Cell, Cells, Game, Position, Seat};
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, built_in};
use crate::evidence::{Picture, yes_no};
use crate::{Basis, Check, Checked, Verdict};
use halma_document::phrase::count;
use halma_document::{Block, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Layouts {
    pieces: usize,
    aims_at_opposite_point: bool,
    positions: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Goal {
    goal: i32,
}

/// The games of the server that makes these claims. Any other star that this project plays is none of its business.
fn stars() -> impl Iterator<Item = Game> {
    ["star2", "star3", "star4", "star5", "star6"].into_iter().map(|name| built_in(name, ""))
}

/// The cells turned by 180° about the star's centre.
fn opposite(game: &Game, cells: Cells) -> Cells {
    let board = game.board();
    let last = board.rows().len() as i32 - 1;
    let turned = |cell: Cell| {
        let (row, diagonal) = board.coordinates(cell);
        board.cell_at(last - row, last - diagonal)
    };
    cells.iter().filter_map(turned).collect()
}

impl Layouts {
    fn stated(&self) -> Result<Vec<(Game, Position)>, String> {
        let read = |(name, text): (&String, &String)| {
            let game = stars().find(|game| game.name().eq_ignore_ascii_case(name));
            let game = game.ok_or(format!("{name:?} is not a game on the star"))?;
            let position = game.parse_position(text).map_err(|cause| format!("{name}: {cause}"))?;
            Ok((game, position))
        };
        match self.positions.is_empty() {
            true => Err("positions is empty".into()),
            false => self.positions.iter().map(read).collect(),
        }
    }
}

impl Check for Layouts {
    fn statement(&self) -> String {
        format!(
            "The star has {}, with {} a player, {} aiming at the opposite point.",
            count(self.positions.len(), "given start position"),
            count(self.pieces, "piece"),
            if self.aims_at_opposite_point { "each" } else { "not all" }
        )
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Reading
    }

    fn validate(&self, _: &Roster) -> Result<(), String> {
        self.stated().map(drop)
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let mut table = Table::new(["Game", "As stated?", "Pieces", "Goals opposite?"]);
        let (mut matching, mut all_opposite, mut sizes) = (0, true, Vec::new());
        let mut starts = Vec::new();
        for (game, stated) in self.stated().map_err(crate::conditions::unsuitable)? {
            let start = game.start();
            let armies: Vec<_> = game.seats().map(|seat| start.army(seat).len()).collect();
            let aims = game.seats().all(|seat| game.goal(seat) == opposite(&game, start.army(seat)));
            table.push([
                format!("`{}`", game.name()),
                yes_no(start == stated),
                armies.iter().unique().join(", "),
                yes_no(aims),
            ]);
            starts.push(format!("{}  {}", game.name(), game.position_text(&start)));
            matching += usize::from(start == stated);
            all_opposite &= aims;
            sizes.extend(armies);
        }
        let found = format!(
            "{matching} of {} match the layouts built from the star's geometry, which give {} pieces a player. {} \
             goal is the home turned by 180°.",
            self.positions.len(),
            sizes.iter().unique().join(" or "),
            if all_opposite { "Every" } else { "Not every" }
        );
        let details_hold = matching == self.positions.len()
            && sizes.iter().all(|&size| size == self.pieces)
            && all_opposite == self.aims_at_opposite_point;
        let six = built_in("star6", "");
        let picture =
            Picture { name: "star6", heading: "The start of star6", caption: "Seats move in the order o x y t u b." };
        let evidence = vec![
            Block::Table(table),
            Block::listing("The positions that were built:", starts.join("\n")),
            picture.of(&six, &six.start(), &[]),
        ];
        let truth = format!(
            "Each player has {} pieces, and {} aims at the opposite point. The games start from {}.",
            sizes.iter().unique().join(" or "),
            if all_opposite { "each" } else { "not each" },
            starts.iter().map(|start| format!("`{start}`")).format(", ")
        );
        Checked::exact(Verdict::of(matching > 0, details_hold), found, truth, evidence)
    }
}

impl Check for Goal {
    fn statement(&self) -> String {
        format!("Every player on the star starts at Goal-{}.", self.goal)
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Reading
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let mut table = Table::new(["Game", "Rows to advance, seat by seat"]);
        let mut figures = Vec::new();
        for game in stars() {
            let left: Vec<_> = game.seats().map(|seat| game.distance_left(&game.start(), seat)).collect();
            let by_seat = game.seats().zip(&left).map(|(seat, rows): (Seat, _)| format!("`{seat}` {rows}"));
            table.push([format!("`{}`", game.name()), by_seat.format(", ").to_string()]);
            figures.extend(left);
        }
        let found = format!(
            "All {} seats of the {} games start with {} rows to advance.",
            figures.len(),
            table.rows.len(),
            figures.iter().unique().join(" or ")
        );
        let evidence = vec![
            Block::paragraph(
                "The server does not define its figure. The reading used here is inferred: the rows that a player's \
                 pieces must still advance along that seat's own axis, summed.",
            ),
            Block::Table(table),
        ];
        let parts: Vec<_> = figures.iter().map(|&figure| figure == self.goal).collect();
        let truth = format!("Every player on the star starts at Goal-{}.", figures.iter().unique().join(" or Goal-"));
        Checked::exact(Verdict::of_parts(&parts), found, truth, evidence)
    }
}
