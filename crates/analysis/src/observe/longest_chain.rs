//! The longest chain that was played.

use halma_arena::GameRecord;
use halma_charts::Diagram;
use halma_rules::{Cell, Position};
use halma_stats::ClusteredMean;

use super::drawing::{self, INTERVALS};
use super::reading::{Reading, RuleOfThumb};
use super::scope::jumps;
use super::{Observer, Scope};
use halma_document::{Figure, Table};

/// The move with the most jumps. Of equals, it is the first.
#[derive(Clone, Debug)]
pub struct LongestChain {
    scope: Scope,
    longest: Option<Played>,
    of_a_game: ClusteredMean,
}

#[derive(Clone, Debug)]
struct Played {
    position: Position,
    route: Vec<Cell>,
    game: u64,
    player: String,
}

impl LongestChain {
    /// No games yet.
    pub fn new(scope: Scope) -> LongestChain {
        LongestChain { scope, longest: None, of_a_game: ClusteredMean::default() }
    }
}

impl Observer for LongestChain {
    fn add(&mut self, record: &GameRecord) {
        let longest = self.scope.routes(record).min_by_key(|(_, route)| std::cmp::Reverse(jumps(route)));
        let Some((position, route)) = longest else { return };
        self.of_a_game.add(record.result.rotation(), jumps(&route) as f64);
        if jumps(&route) > self.longest.as_ref().map_or(0, |played| jumps(&played.route)) {
            let player = record.result.players[position.mover().index()].clone();
            self.longest = Some(Played { position, route, game: record.result.number, player });
        }
    }

    fn figure(&self, name: &str, heading: &str) -> Figure {
        let game = &self.scope.game;
        let mut data = Table::new(["game", "player", "jumps", "route"]);
        let (diagram, finding) = match &self.longest {
            Some(Played { position, route, game: number, player }) => {
                let (jumps, cells) = (jumps(route), game.board().path_text(route));
                data.push([number.to_string(), player.clone(), jumps.to_string(), cells.clone()]);
                let finding = format!("Most jumps in a move: {jumps}, by {player} in game {number}: {cells}.");
                (Diagram::new(game, position).chain(route), finding)
            }
            None => (drawing::empty_board(&self.scope), "No jump was played.".into()),
        };
        let (heading, caption) = (self.heading(heading), format!("{finding} {}", self.reading()));
        let svg = diagram.heading(&heading).caption(caption).to_svg();
        Figure::new(name, heading, svg, data).with_method(format!("{} {INTERVALS}", self.scope.moves_note()))
    }
}

impl RuleOfThumb for LongestChain {
    fn headline(&self) -> String {
        let most = self.longest.as_ref().map_or(0, |played| jumps(&played.route));
        format!("The longest chain played has {}", halma_document::phrase::count(most, "jump"))
    }

    fn reading(&self) -> Reading {
        Reading {
            rule: "a game's longest chain averages more than five jumps",
            subject: "The mean of a game's longest chain",
            unit: Some("jumps"),
            neutral: 5.0,
            estimate: self.of_a_game.estimate(),
            games: self.of_a_game.count(),
        }
    }
}
