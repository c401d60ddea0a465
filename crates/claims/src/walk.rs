//! `walk`: a lone piece from corner to corner.

use std::collections::VecDeque;

use halma_experiments::ExperimentError;
use halma_rules::{Cell, Game, Seat};
use serde::Deserialize;

use crate::conditions::{Conditions, built_in};
use crate::evidence::{Picture, study};
use crate::{Basis, Check, Checked, Verdict};
use halma_document::Block;
use halma_document::phrase::count;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Walk {
    turns: usize,
}

impl Check for Walk {
    fn statement(&self) -> String {
        format!("A lone piece needs {} from corner to corner.", count(self.turns, "turn"))
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Proof
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let (start, end) = (game.home_corner(Seat::O), game.goal_corner(Seat::O));
        let route = shortest_walk(&game, start, end);
        let turns = route.len() - 1;
        let found = format!(
            "The shortest way from `{}` to `{}` takes {}.",
            game.board().name(start),
            game.board().name(end),
            count(turns, "turn")
        );
        let moves: Vec<_> = route.windows(2).map(|turn| game.board().path_text(turn)).collect();
        let lines: Vec<_> = moves.chunks(8).map(|line| line.join(" ")).collect();
        let picture = Picture { name: "walk", heading: "A lone piece walks", caption: &found };
        let evidence = vec![
            Block::listing(
                "A breadth-first search with the move generator, which proves that no way is shorter, gives:",
                lines.join("\n"),
            ),
            picture.of(&game, &study(&game, [start], []), &route),
        ];
        Checked::exact(Verdict::of(true, turns == self.turns), found, Walk { turns }.statement(), evidence)
    }
}

fn shortest_walk(game: &Game, start: Cell, end: Cell) -> Vec<Cell> {
    let mut came_from = [None; Cell::COUNT];
    let mut frontier = VecDeque::from([start]);
    while let Some(cell) = frontier.pop_front() {
        for next in game.destinations(&study(game, [cell], []), cell) {
            if next != start && came_from[next.index()].is_none() {
                came_from[next.index()] = Some(cell);
                frontier.push_back(next);
            }
        }
    }
    let mut route: Vec<_> = std::iter::successors(Some(end), |cell| came_from[cell.index()]).collect();
    route.reverse();
    route
}
