//! `spoiling` and `spoiling-rare`: games that cannot end, because a piece stays in the other side's goal.

use halma_arena::{CrossTable, GameRecord, Settings, Tally, Termination};
use halma_experiments::{ExperimentError, holding};
use halma_players::Roster;
use halma_rules::{Game, Seat};
use halma_stats::proportion;
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, Games, built_in, within};
use crate::evidence::{Picture, measured, names, roughly};
use crate::players::{self, LEVELS, known, variant};
use crate::verdict::Threshold;
use crate::{Basis, Check, Checked};
use halma_document::phrase::count;
use halma_document::phrase::percent;
use halma_document::{Block, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Spoiling {
    pieces_at_home: usize,
    stops_the_game: bool,
    opponent: String,
    home_limit: u32,
    share: Threshold,
    games: Games,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Rare {
    at_most: Threshold,
    games: Games,
}

impl Check for Spoiling {
    fn statement(&self) -> String {
        let can = if self.stops_the_game { "can" } else { "cannot" };
        let pieces = count(self.pieces_at_home, "piece");
        format!("A player who leaves {pieces} at home {can} keep the game from ever ending.")
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Games(vec!["spoiler", &self.opponent])
    }

    fn validate(&self, roster: &Roster) -> Result<(), String> {
        within("pieces-at-home", self.pieces_at_home, 0..=built_in("halma", "").home(Seat::O).len())?;
        within("home-limit", self.home_limit, 1..=Settings::MOVE_CAP)?;
        known(roster, &self.opponent)
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError> {
        let spoiler = variant("spoiler", &holding::keys(self.pieces_at_home, None));
        let players = [self.opponent.as_str(), &spoiler];
        let printed = built_in("halma", "");
        let mut example = None;
        let plain = conditions.watch(&printed, &players, self.games, |record| {
            if example.is_none() && record.result.termination == Termination::Blocked {
                example = Some(record.clone());
            }
        })?;
        let blocked = proportion(plain.count(Termination::Blocked), plain.games());

        let mut results = vec![("as printed".to_owned(), plain.between(1, 0))];
        for (_, flag, game) in holding::remedies(&printed, self.home_limit) {
            results.push((format!("`{flag}`"), conditions.play(&game, &players, self.games)?.between(1, 0)));
        }
        let mut table = Table::new([
            "Rules",
            "Games",
            "Spoiler wins",
            "Spoiler loses",
            "Of those, by forfeit",
            "Blocked",
            "Capped",
            "Ended (95% interval)",
        ]);
        for (rules, tally) in &results {
            let ended = proportion(tally.wins + tally.losses, tally.games);
            let counts = [tally.games, tally.wins, tally.losses, tally.forfeits, tally.blocked, tally.capped];
            table.push([rules.clone()].into_iter().chain(counts.map(|n| n.to_string())).chain([percent(ended)]));
        }

        let mut evidence = vec![Block::paragraph(format!(
            "`{spoiler}` plays `{}`. A game is stopped after {} moves a side, which stands in for “ever”. It is \
             blocked if a side then lacks only goal cells that the other's pieces hold, and otherwise capped.",
            self.opponent,
            Settings::MOVE_CAP
        ))];
        evidence.extend(example.iter().flat_map(|record| show_blocked(&printed, record)));
        evidence.push(conditions.command(&printed, &players, self.games, "spoiling"));
        evidence.extend([Block::paragraph(effects(&results[1..])), Block::Table(table)]);
        Ok(Checked {
            verdict: self.share.is_exceeded_by(blocked).as_stated(self.stops_the_game),
            found: format!("The share of its games that such a player blocks is {}.", measured(blocked, plain.games())),
            rule: Some(self.share.rule("the share of blocked games under the printed rules", self.stops_the_game)),
            truth: format!(
                "A computer player that leaves {} at home keeps {} of its games from ending.",
                count(self.pieces_at_home, "piece"),
                roughly(blocked)
            ),
            evidence,
        })
    }
}

/// What each rule option did about the spoiler, in words.
fn effects(results: &[(String, Tally)]) -> String {
    let effect = |tally: &Tally| match tally.undecided() {
        0 => "every game ended",
        all if all == tally.games => "no game ended",
        _ => "some games ended",
    };
    let sentences = results.iter().map(|(_, tally)| effect(tally)).unique().map(|shared| {
        let options = results.iter().filter(|(_, tally)| effect(tally) == shared);
        format!("Under {}, {shared}.", options.map(|(rules, _)| rules).format(" or "))
    });
    format!("The match was repeated with each rule option. {}", sentences.format(" "))
}

/// The end of a blocked game: its position and its last moves.
fn show_blocked(game: &Game, record: &GameRecord) -> [Block; 2] {
    let end = game.after_all(record.start, &record.moves);
    let victims = game.seats().filter(|&seat| game.is_blocked(&end, seat)).map(|seat| {
        let held = (game.goal(seat) - end.army(seat)).iter().collect_vec();
        format!("{seat} has filled all of its goal but {}, which the other side holds.", names(game, &held, ", "))
    });
    let caption = format!("Game {} after {} plies: {}", record.result.number, record.moves.len(), victims.format(" "));
    let last_moves = &record.moves[record.moves.len().saturating_sub(8)..];
    [
        Picture { name: "spoiling", heading: "A blocked game", caption: &caption }.of(game, &end, &[]),
        Block::listing(
            "Its last moves and its final position. The command below writes every game in full.",
            format!("{}\n{}", game.moves_text(last_moves), game.position_text(&end)),
        ),
    ]
}

/// The levels as the page describes them, which decide the verdict, and two other readings.
const VARIANTS: [(&str, &str); 3] = [
    ("as described", "let_out=false"),
    ("no endgame", "let_out=false,endgame=false"),
    ("let guests out", "let_out=true"),
];

impl Check for Rare {
    fn statement(&self) -> String {
        format!("In practice spoiling almost never happens (read as: in under {} of games).", self.at_most)
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Levels
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let players = players::levels(conditions);
        let mut fields = Vec::new();
        if conditions.levels.is_empty() {
            for (name, keys) in VARIANTS {
                let levels = LEVELS.map(|level| variant(level, keys));
                fields.push((name, conditions.play(&game, &levels.each_ref().map(String::as_str), self.games)?));
            }
        } else {
            fields.push(("as given", conditions.play(&game, &players, self.games)?));
        }
        let mut table =
            Table::new(["Players", "Settings", "Games", "Won", "Capped", "Blocked", "Blocked (95% interval)"]);
        for (settings, results) in &fields {
            for (first, second) in (0..players.len()).tuple_combinations() {
                let tally = results.between(first, second);
                let who = [format!("`{}` and `{}`", players[first], players[second]), settings.to_string()];
                let counts = [tally.games, tally.wins + tally.losses, tally.capped, tally.blocked];
                let share = percent(proportion(tally.blocked, tally.games));
                table.push(who.into_iter().chain(counts.map(|n| n.to_string())).chain([share]));
            }
        }
        let blocked = |all: &CrossTable| proportion(all.count(Termination::Blocked), all.games());
        let (levels, share) = (&fields[0].1, blocked(&fields[0].1));
        let mut found =
            format!("The share of blocked games between the levels is {}.", measured(share, levels.games()));
        let mut method = "This measures computer players, not people.".to_owned();
        if let [_, (_, bare), (_, careful)] = &fields[..] {
            let [bare, careful] = [bare, careful].map(|all| measured(blocked(all), all.games()));
            found += &format!(" Without their endgame it is {bare}, and if they let guests out it is {careful}.");
            method += " The page does not say that its levels keep a way out open for the other side's pieces, so the \
                       verdict is about levels that do not. They keep their endgame, without which few games end.";
        }
        Ok(Checked {
            verdict: self.at_most.is_exceeded_by(share).as_stated(false),
            found,
            rule: Some(self.at_most.rule("the share of blocked games between the levels", false)),
            truth: format!("Between computer players, {} of games end blocked.", roughly(share)),
            evidence: [Block::paragraph(method)]
                .into_iter()
                .chain((players.len() > 1).then_some(Block::Table(table)))
                .collect(),
        })
    }
}
