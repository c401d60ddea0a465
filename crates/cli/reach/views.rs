//! The result for people: a marked board with tables, and a diagram.

use std::cmp::Reverse;

use halma_charts::{Diagram, Mark};
use halma_lab::output::Table;
use halma_rules::Marks;
use halma_solve::reach::{Chain, Reach};
use itertools::Itertools;

use crate::result::Survey;

pub(crate) const SUMMARY_COLUMNS: [&str; 5] = ["seat", "pieces", "moves", "farthest landing", "longest chain"];

impl Survey<'_> {
    /// The whole position in one row.
    pub(crate) fn summary(&self) -> [String; SUMMARY_COLUMNS.len()] {
        let owner = self.pieces.first().and_then(|reach| self.position.piece_at(reach.from));
        let farthest = self.pieces.iter().filter_map(Reach::farthest).min_by_key(|end| Reverse(end.distance));
        [
            owner.unwrap_or(self.position.mover()).to_string(),
            self.pieces.len().to_string(),
            self.pieces.iter().map(|reach| reach.destinations.len()).sum::<usize>().to_string(),
            farthest.map_or("none".into(), |end| {
                format!("{}-{}, {} away", self.name(end.path[0]), self.name(end.to), end.distance)
            }),
            self.longest_chain().map_or("none".into(), |chain| self.describe(&chain)),
        ]
    }

    pub(crate) fn text(&self) -> String {
        let board = self.game.picture(&self.position, self.marks());
        if self.has_direction && self.game.is_over(&self.position) {
            return format!("{board}\nThe game is over, so no piece can move.\n");
        }
        let mut routes = Table::new(["from", "to", "jumps", "distance", "shortest route"]);
        let mut summary = Table::new(["piece", "destinations", "farthest landing", "longest chain"]);
        for reach in &self.pieces {
            let from = self.name(reach.from);
            for end in &reach.destinations {
                let (jumps, distance) = (end.jumps.to_string(), end.distance.to_string());
                routes.push_plain([
                    from,
                    self.name(end.to),
                    &jumps,
                    &distance,
                    &self.game.board().path_text(&end.path),
                ]);
            }
            let farthest =
                reach.farthest().map_or("none".into(), |end| format!("{}, {} away", self.name(end.to), end.distance));
            summary.push_plain([
                from,
                &reach.destinations.len().to_string(),
                &farthest,
                &self.describe(&reach.longest_chain),
            ]);
        }
        format!("{board}\nA step reaches +, and jumps reach *. Distances are in steps.\n\n{summary}\n{routes}")
    }

    pub(crate) fn svg(&self) -> String {
        let Marks { steps, jumps, pieces } = self.marks();
        let subject = match &self.pieces[..] {
            [only] => format!("the piece on {}", self.name(only.from)),
            _ => format!("the pieces of {}", self.position.mover()),
        };
        let mut diagram = Diagram::new(self.game, &self.position)
            .heading(format!("Reach of {subject} in {}", self.game))
            .mark(steps, Mark::Step)
            .mark(jumps, Mark::Jump)
            .mark(pieces, Mark::Highlight);
        if !self.has_direction {
            diagram = diagram.without_camps();
        }
        let mut caption = format!("Cells within reach: {}.", (steps | jumps).len());
        if let Some(chain) = self.longest_chain() {
            caption += &format!(" Longest chain: {}.", self.describe(&chain));
            diagram = diagram.chain(&chain.path);
        }
        diagram.caption(caption).to_svg()
    }

    /// The longest of any piece. It is exact only if all are.
    fn longest_chain(&self) -> Option<Chain> {
        let chains = || self.pieces.iter().map(|reach| &reach.longest_chain);
        let longest = chains().min_by_key(|chain| Reverse(chain.jumps()))?;
        Some(Chain { exact: chains().all(|chain| chain.exact), ..longest.clone() })
    }

    fn marks(&self) -> Marks {
        let ends = || self.pieces.iter().flat_map(|reach| &reach.destinations);
        Marks {
            steps: ends().filter(|end| end.jumps == 0).map(|end| end.to).collect(),
            jumps: ends().filter(|end| end.jumps > 0).map(|end| end.to).collect(),
            pieces: self.pieces.iter().exactly_one().map(|Reach { from, .. }| (*from).into()).unwrap_or_default(),
        }
    }

    fn describe(&self, chain: &Chain) -> String {
        let (path, doubt) = (self.game.board().path_text(&chain.path), if chain.exact { "" } else { "at least " });
        match chain.jumps() {
            0 => "none".into(),
            1 => format!("{doubt}1 jump, {path}"),
            jumps => format!("{doubt}{jumps} jumps, {path}"),
        }
    }
}
