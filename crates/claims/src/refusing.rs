//! `refusing-to-finish`: what a side that is losing gets by keeping a piece at home.

use halma_arena::{GameRecord, Intervention, Tally, Tournament};
use halma_document::phrase::percent;
use halma_document::{Block, Table};
use halma_experiments::ExperimentError;
use halma_players::{Constraint, Restriction, Roster, Turns};
use halma_rules::{Game, Position, Seat};
use halma_stats::proportion;
use serde::Deserialize;

use crate::conditions::{Conditions, Games, built_in, unsuitable, within};
use crate::evidence::{measured, roughly};
use crate::players::known;
use crate::{Basis, Check, Checked, Verdict};

/// The games that are looked through for lost positions, whatever the number that is played on from them.
const SOURCE_GAMES: Games = Games(400);

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Refusing {
    gains_nothing: bool,
    loser: String,
    winner: String,
    behind: i32,
    games: Games,
}

impl Refusing {
    /// The first moment at which the loser, as `o`, is far enough behind and still has its corner piece at home.
    fn lost_position(&self, game: &Game, record: &GameRecord) -> Option<Position> {
        let lag = |position: &Position| game.distance_left(position, Seat::O) - game.distance_left(position, Seat::X);
        let can_stay = |position: &Position| !(position.army(Seat::O) & game.home(Seat::O)).is_empty();
        let turns = game.turns(record.start, &record.moves).map(|(position, _)| position);
        turns.step_by(2).take_while(can_stay).find(|position| lag(position) >= self.behind)
    }

    /// The loser's results from those positions, under these rules and restrictions.
    fn play_on(
        &self,
        conditions: &Conditions,
        flags: &str,
        lost: &[String],
        pieces_kept: u16,
    ) -> Result<Tally, ExperimentError> {
        let mut plan = Intervention::default();
        plan.seat = Some(Seat::O);
        plan.restrictions.push(Restriction::new(Constraint::Hold(pieces_kept), Turns::ALL));
        let mut settings = conditions.opening_with(0).settings(self.games);
        settings.gauntlet = true;
        settings.openings = lost.into();
        settings.intervention = Some(plan);
        let players = vec![conditions.roster.resolve(&self.loser)?, conditions.roster.resolve(&self.winner)?];
        Ok(Tournament::new(built_in("halma", flags), players, settings)?.cross_table(|_| ())?.total(0))
    }
}

impl Check for Refusing {
    fn statement(&self) -> String {
        format!(
            "A lost player gains {} by refusing to finish.",
            if self.gains_nothing { "nothing" } else { "something" }
        )
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Games(vec![&self.loser, &self.winner])
    }

    fn validate(&self, roster: &Roster) -> Result<(), String> {
        within("behind", self.behind, 1..=200)?;
        known(roster, &self.loser).and(known(roster, &self.winner))
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let mut source = conditions.clone();
        source.games = None;
        let mut lost = Vec::new();
        source.watch(&game, &[&self.loser, &self.winner], SOURCE_GAMES, |record| {
            let position = self.lost_position(&game, record).filter(|_| record.result.number % 2 == 0);
            lost.extend(position.map(|position| game.position_text(&position)));
        })?;
        if lost.is_empty() {
            return Err(unsuitable(format!(
                "{} was never {} diagonals behind with a piece at home",
                self.loser, self.behind
            )));
        }
        let usual = self.play_on(conditions, "", &lost, 0)?;
        let refusing = self.play_on(conditions, "", &lost, 1)?;
        let remedied = self.play_on(conditions, "--win filled", &lost, 1)?;
        let beaten = |tally: Tally| proportion(tally.losses, tally.games);
        let mut table = Table::new(["The lost player", "Games", "Won", "Lost", "Never ended", "Lost (95% interval)"]);
        for (name, tally) in [("plays on", usual), ("refuses", refusing), ("refuses, under `--win filled`", remedied)] {
            let counts =
                [tally.games, tally.wins, tally.losses, tally.blocked + tally.capped].map(|count| count.to_string());
            table.push([name.into()].into_iter().chain(counts).chain([percent(beaten(tally))]));
        }
        let spared = beaten(usual).zip(beaten(refusing)).map(|(usual, refusing)| usual.minus(refusing));
        let verdict = match spared {
            Some(spared) if spared.low > 0.0 => Verdict::Refuted,
            Some(spared) if spared.high < 0.05 => Verdict::Confirmed,
            _ => Verdict::Inconclusive,
        };
        let method = format!(
            "`{}` is taken to be lost once it is {} diagonals behind `{}`. From {} such positions, in which it still has \
             a piece at home, it either plays on or keeps that piece there for good. A game counts as lost only if the \
             rules end it.",
            self.loser,
            self.behind,
            self.winner,
            lost.len()
        );
        Ok(Checked {
            verdict: verdict.as_stated(self.gains_nothing),
            found: format!(
                "A lost player that plays on is beaten in {} of its games, and one that refuses in {}.",
                measured(beaten(usual), usual.games),
                measured(beaten(refusing), refusing.games)
            ),
            rule: Some(
                "Refusing gains something if the 95% interval of the share of losses that it avoids lies wholly above \
                 0, and nothing if it lies wholly below 5%."
                    .into(),
            ),
            truth: format!(
                "A lost player who keeps a piece at home cannot win, but loses {} of those games, since they need never \
                 end. If a goal counts as full whoever stands in it, that player loses {}.",
                roughly(beaten(refusing)),
                roughly(beaten(remedied))
            ),
            evidence: vec![Block::paragraph(method), Block::Table(table)],
        })
    }
}
