//! What the checks share: study positions, their pictures, and numbers as words.

use halma_analysis::cell_table;
use halma_charts::Diagram;
use halma_rules::{Cell, Game, Position, Seat};
use halma_stats::Estimate;
use itertools::Itertools;

use halma_document::{Block, Table};

/// A position with these pieces of `o` and `x`, and `o` to move.
pub(crate) fn study(game: &Game, o: impl IntoIterator<Item = Cell>, x: impl IntoIterator<Item = Cell>) -> Position {
    let pieces = o.into_iter().map(|cell| (cell, Seat::O)).chain(x.into_iter().map(|cell| (cell, Seat::X)));
    game.set_up(pieces, Seat::O).expect("the cells are distinct and on the board")
}

/// The words around a board diagram.
pub(crate) struct Picture<'a> {
    pub(crate) name: &'a str,
    pub(crate) heading: &'a str,
    pub(crate) caption: &'a str,
}

impl Picture<'_> {
    /// The position with a route drawn on it. Its data are the pieces and the route's cells.
    pub(crate) fn of(&self, game: &Game, position: &Position, route: &[Cell]) -> Block {
        self.figure(Diagram::new(game, position).chain(route), cell_table(game, position, route))
    }

    pub(crate) fn figure(&self, diagram: Diagram<'_>, data: Table) -> Block {
        let caption = self.caption.replace('`', "");
        let svg = diagram.heading(self.heading).caption(&caption).to_svg();
        Block::figure(self.name, format!("{}. {caption}", self.heading), svg, data)
    }
}

pub(crate) fn names(game: &Game, cells: &[Cell], separator: &str) -> String {
    cells.iter().map(|&cell| game.board().name(cell)).join(separator)
}

pub(crate) fn yes_no(answer: bool) -> String {
    if answer { "yes" } else { "no" }.into()
}

/// A share with its interval and sample size, for a sentence.
pub(crate) fn measured(share: Option<Estimate>, games: u64) -> String {
    in_percent(share)
        .map_or("no games".into(), |[value, low, high]| format!("{value}% (95% interval {low}–{high}, n = {games})"))
}

/// The value and the two ends, in percent.
pub(crate) fn in_percent(share: Option<Estimate>) -> Option<[String; 3]> {
    share.map(|share| [share.value, share.low, share.high].map(|part| format!("{:.1}", part * 100.0)))
}

/// A share without its interval, for a sentence that is meant for a page.
pub(crate) fn roughly(share: Option<Estimate>) -> String {
    match share.map_or(0.0, |share| share.value) {
        0.0 => "none".into(),
        1.0 => "all".into(),
        value => format!("about {:.*}%", usize::from(value < 0.03), 100.0 * value),
    }
}
