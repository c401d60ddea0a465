//! `camp-size` and `camp-slices`: the shape of a Halma camp.

use halma_charts::Diagram;
use halma_experiments::ExperimentError;
use halma_rules::{Seat, Slicing};
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, built_in};
use crate::evidence::{Picture, names, study, yes_no};
use crate::{Basis, Check, Checked, Verdict};
use halma_document::phrase::count;
use halma_document::{Block, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Size {
    pieces: usize,
    board: usize,
    opposite_corners: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Slices {
    diagonals: Vec<usize>,
    rows: Vec<usize>,
}

fn corners(opposite: bool) -> &'static str {
    if opposite { "opposite corners" } else { "corners that are not opposite" }
}

impl Check for Size {
    fn statement(&self) -> String {
        let (pieces, side) = (count(self.pieces, "piece"), self.board);
        format!("Each side has {pieces} on a {side}×{side} board, in {}.", corners(self.opposite_corners))
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Reading
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let (board, start) = (game.board(), game.start());
        let (side, [o, x]) = (board.rows().len(), [Seat::O, Seat::X].map(|seat| start.army(seat)));
        let last = side as i32 - 1;
        let turned = o.iter().map(|cell| board.coordinates(cell));
        let turned = turned.filter_map(|(row, column)| board.cell_at(last - row, last - column));
        let opposite = x == turned.collect() && board.cell_at(0, 0).is_some_and(|corner| o.contains(corner));
        let found = format!(
            "The sides start with {} and {} pieces on {side}×{} cells, in {}.",
            o.len(),
            x.len(),
            board.cells().len() / side,
            corners(opposite)
        );
        let evidence = vec![
            Picture { name: "start", heading: "The start of Halma", caption: &found }.of(&game, &start, &[]),
            Block::listing("As position text:", game.position_text(&start)),
        ];
        let parts = [[o.len(), x.len()] == [self.pieces; 2], side == self.board, opposite == self.opposite_corners];
        let truth = Size { pieces: o.len(), board: side, opposite_corners: opposite }.statement();
        Checked::exact(Verdict::of_parts(&parts), found, truth, evidence)
    }
}

impl Check for Slices {
    fn statement(&self) -> String {
        let [diagonals, rows] = [&self.diagonals, &self.rows].map(|lengths| lengths.iter().join(", "));
        format!("By diagonal the camp has {diagonals} cells, and by row {rows}. Both give the same cells.")
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Proof
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let home = game.home(Seat::O);
        let mut table = Table::new(["Slicing", "Stated", "On the board", "Same cells?", "Difference"]);
        let slicings = [("diagonal", Slicing::Diagonals, &self.diagonals), ("row", Slicing::Rows, &self.rows)];
        let parts = slicings.map(|(name, slicing, lengths)| {
            let comparison = slicing.compare(&game, Seat::O, lengths);
            let matches = comparison.as_ref().is_ok_and(|comparison| comparison.matches());
            let difference = match comparison {
                Ok(_) if matches => "none".into(),
                Ok(built) => format!("`{}`", names(&game, &(built.missing | built.extra).iter().collect_vec(), " ")),
                Err(cause) => cause.to_string(),
            };
            let [stated, real] = [lengths, &slicing.measure(&game, Seat::O)].map(|all| all.iter().join(", "));
            table.push([format!("by {name}"), stated, real, yes_no(matches), difference]);
            matches
        });
        let which = match parts {
            [true, true] => "both slicings give",
            [true, false] => "only the diagonals give",
            [false, true] => "only the rows give",
            [false, false] => "neither slicing gives",
        };
        let found = format!("Built separately, {which} the {} cells of the board's camp.", home.len());

        let mut data = Table::new(["cell", "row", "diagonal"]);
        let mut diagram = Diagram::new(&game, &study(&game, [], []));
        for cell in game.board().in_reading_order(home) {
            let (row, along) = game.offset(Seat::O, cell);
            data.push([game.board().name(cell).into(), (row + 1).to_string(), (row + along + 1).to_string()]);
            diagram = diagram.text(cell, row + along + 1);
        }
        let caption = "Each cell of the camp shows its diagonal, counted from the corner.";
        let figure = Picture { name: "camp-slices", heading: "The camp by diagonal", caption }.figure(diagram, data);
        let method = "Each set is built from its stated lengths alone. A diagonal that is given fewer cells than it \
                      has keeps its middle ones.";
        let [diagonals, rows] = [Slicing::Diagonals, Slicing::Rows].map(|slicing| slicing.measure(&game, Seat::O));
        let truth = Slices { diagonals, rows }.statement();
        Checked::exact(
            Verdict::of_parts(&parts),
            found,
            truth,
            vec![Block::paragraph(method), Block::Table(table), figure],
        )
    }
}
