//! `game-length`: each level against itself, under each distance measure, with and without the endgame.

use halma_arena::{Lengths, Settings, Tournament};
use halma_experiments::ExperimentError;
use halma_players::Roster;
use halma_stats::Estimate;
use itertools::Itertools;
use serde::Deserialize;

use crate::conditions::{Conditions, Games, built_in, within};
use crate::evidence::measured;
use crate::players::{self, LEVELS, variant};
use crate::verdict::Threshold;
use crate::{Basis, Check, Checked, Verdict};
use halma_analysis::length;
use halma_document::phrase;
use halma_document::{Block, Table};

/// Each value of the `distance` key, and its name in a sentence.
const DISTANCES: [(&str, &str); 3] =
    [("manhattan", "Manhattan distance"), ("euclidean", "Euclidean distance"), ("king", "king moves")];

/// An undecided level plays this many times as many games, up to a limit.
const GROWTH: u64 = 4;
const MOST_GAMES: u64 = 300_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct GameLength {
    shortest: u32,
    longest: u32,
    share: Threshold,
    games: Games,
}

impl GameLength {
    /// The levels' games against themselves, with some settings changed.
    fn self_play(&self, conditions: &Conditions, settings: Option<&str>) -> Result<Vec<Lengths>, ExperimentError> {
        let game = built_in("halma", "");
        let play = |level: &&str| {
            let player = settings.map_or(level.to_string(), |settings| variant(level, settings));
            let player = conditions.roster.resolve(&player)?;
            let player = if settings.is_some() { player.named(level)? } else { player };
            // A user's player may have no chance of its own, and then needs random openings for its games to differ.
            let conditions = if conditions.levels.is_empty() { &conditions.opening_with(0) } else { conditions };
            let mut tournament = Tournament::new(game.clone(), vec![player], conditions.settings(self.games))?;
            // Only the verdict's own games go on until they decide, and not if the user has fixed their number.
            let may_grow = settings.is_none() && conditions.games.is_none();
            loop {
                let lengths = tournament.cross_table(|_| ())?.lengths().remove(0);
                let more = GROWTH * tournament.total_games();
                if !may_grow || self.fit(&lengths) != Verdict::Inconclusive || lengths.repeats > 0 || more > MOST_GAMES
                {
                    return Ok(lengths);
                }
                tournament = tournament.with_games(more)?;
            }
        };
        players::levels(conditions).iter().map(play).collect()
    }

    fn inside(&self, lengths: &Lengths) -> Option<Estimate> {
        lengths.share_within(self.shortest..=self.longest)
    }

    fn fit(&self, lengths: &Lengths) -> Verdict {
        self.share.is_exceeded_by(self.inside(lengths))
    }

    fn verdict(&self, levels: &[Lengths]) -> Verdict {
        let fits = levels.iter().map(|level| self.fit(level)).collect_vec();
        let is_near = |level: &Lengths| {
            let median = level.finished.quantile(0.5);
            median.is_some_and(|median| median.high >= self.shortest.into() && median.low <= self.longest.into())
        };
        if fits.contains(&Verdict::Refuted) {
            Verdict::of(levels.iter().any(is_near), false)
        } else if fits.contains(&Verdict::Inconclusive) {
            Verdict::Inconclusive
        } else {
            Verdict::Confirmed
        }
    }

    fn row(&self, distance: &str, level: &Lengths) -> [String; 9] {
        let middle = level.finished.quantile_value(0.05).zip(level.finished.quantile_value(0.95));
        let fits = match self.fit(level) {
            Verdict::Confirmed => "yes",
            Verdict::Refuted => "no",
            _ => "unclear",
        };
        [
            distance.into(),
            format!("`{}`", level.player),
            level.finished.count().to_string(),
            level.blocked.to_string(),
            level.capped.to_string(),
            middle.map_or("–".into(), |_| phrase::quantile(&level.finished, 0.5)),
            middle.map_or("–".into(), |(low, high)| format!("{low} to {high}")),
            phrase::percent(self.inside(level)),
            fits.into(),
        ]
    }

    /// Every level under every distance measure: a sentence and a table. Also the number of rows that fit.
    fn survey(
        &self,
        conditions: &Conditions,
        usual: &[Lengths],
        endgame: bool,
    ) -> Result<(Vec<Block>, usize), ExperimentError> {
        let opening = match endgame {
            true => "With the endgame on",
            false => "With the endgame off, which is the page's bare description",
        };
        let mut table = Table::new([
            "Distance",
            "Level",
            "Won",
            "Blocked",
            "Capped",
            "Median plies (95% interval)",
            "Middle 90%",
            "In the range (95% interval)",
            "Fits?",
        ]);
        let (mut findings, mut games, mut fits) = (Vec::new(), 0, 0);
        for (key, name) in DISTANCES {
            let settings = format!("distance={key},endgame={endgame}");
            // The levels' own settings have been played already.
            let is_usual = changes_nothing(conditions, &settings)?;
            let levels = if is_usual { usual.to_vec() } else { self.self_play(conditions, Some(&settings))? };
            levels.iter().for_each(|level| table.push(self.row(key, level)));
            games = levels.iter().map(Lengths::games).min().unwrap_or(0);
            let fitting = levels.iter().filter(|level| self.fit(level) == Verdict::Confirmed).count();
            fits += fitting;
            let won: u64 = levels.iter().map(|level| level.finished.count()).sum();
            let played: u64 = levels.iter().map(Lengths::games).sum();
            findings.push(format!(
                "Under {name}, the range fits {fitting} of {} levels, and {won} of {played} games end.",
                levels.len()
            ));
        }
        let summary = format!("{opening}, each row has {games} games or more. {}", findings.join(" "));
        Ok((vec![Block::paragraph(summary), Block::Table(table)], fits))
    }
}

/// The middle nine tenths of each level's games, as a sentence.
fn usual_lengths(levels: &[Lengths]) -> String {
    let range = |level: &Lengths| {
        let (low, high) = level.finished.quantile_value(0.05).zip(level.finished.quantile_value(0.95))?;
        Some(format!("{low} to {high} plies at the level {}", level.player))
    };
    match levels.iter().filter_map(range).join(", ") {
        none if none.is_empty() => "No level finishes a game against itself.".into(),
        ranges => format!("When the computer plays itself, nine games in ten last {ranges}."),
    }
}

fn changes_nothing(conditions: &Conditions, settings: &str) -> Result<bool, ExperimentError> {
    LEVELS.iter().try_fold(true, |same, level| {
        Ok(same
            && conditions.roster.resolve(level)?.kind() == conditions.roster.resolve(&variant(level, settings))?.kind())
    })
}

impl Check for GameLength {
    fn statement(&self) -> String {
        format!("Each level against itself needs {} to {} plies.", self.shortest, self.longest)
    }

    fn is_incomplete(&self) -> bool {
        true
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Levels
    }

    fn validate(&self, _: &Roster) -> Result<(), String> {
        within("longest", self.longest, 1..=2 * Settings::MOVE_CAP)?;
        within("shortest", self.shortest, 0..=self.longest)
    }

    fn run(&self, conditions: &Conditions) -> Result<Checked, ExperimentError> {
        let levels = self.self_play(conditions, None)?;
        let shares =
            levels.iter().map(|level| format!("`{}` {}", level.player, measured(self.inside(level), level.games())));
        let mut found = format!("Games that end in that range: {}.", shares.format("; "));
        let mut evidence = vec![
            Block::Figure(length::figure("length", "", &levels, Some(self.shortest..=self.longest))),
            Block::paragraph(format!(
                "Games stop at {} plies. Unfinished ones have no length, and count as outside the range.",
                2 * Settings::MOVE_CAP
            )),
        ];
        if conditions.levels.is_empty() {
            let ((with_endgame, fits), (bare, bare_fits)) =
                (self.survey(conditions, &levels, true)?, self.survey(conditions, &levels, false)?);
            found += &format!(
                " Of the {} pairings of a level and a distance measure, the range fits {fits} with the endgame and \
                 {bare_fits} without.",
                LEVELS.len() * DISTANCES.len()
            );
            evidence.push(Block::paragraph("The page does not say how its player measures distance, so each measure is tried, from the real start."));
            evidence.extend(with_endgame.into_iter().chain(bare));
        }
        let rule = format!(
            "A level fits if the 95% interval of its share of games won in the range lies wholly above {}, and misses \
             if wholly below. Confirmed if all levels fit. If one misses: corrected if some level's median may \
             lie in the range, refuted if none may. A level that is undecided plays {GROWTH} times as many games, up to \
             {MOST_GAMES}; only then is the claim inconclusive.",
            self.share
        );
        Ok(Checked { verdict: self.verdict(&levels), found, rule: Some(rule), truth: usual_lengths(&levels), evidence })
    }
}
