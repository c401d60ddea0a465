//! How long games last.

use std::ops::RangeInclusive;

use halma_arena::{ArenaError, Ending, GameResult, Settings, Tournament};
use halma_charts::{Band, LengthChart, LengthSeries};
use halma_players::PlayerSpec;
use halma_rules::Game;
use halma_stats::{Estimate, Histogram, proportion};

use crate::document::{Figure, Table};
use crate::phrase;

/// The lengths of one player's games. Only games that end in a win have a length; the rest are counted apart.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lengths {
    /// The player's label.
    pub player: String,
    /// The plies of each game that ended in a win.
    pub finished: Histogram,
    /// Games stopped at the cap with a goal blocked.
    pub blocked: u64,
    /// Games stopped at the cap otherwise.
    pub capped: u64,
    /// Games forfeited.
    pub forfeit: u64,
}

impl Lengths {
    /// Plays a player against itself, and calls `on_game` after each game.
    pub fn of_self_play(
        game: &Game,
        player: &PlayerSpec,
        settings: &Settings,
        on_game: impl Fn() + Sync,
    ) -> Result<Lengths, ArenaError> {
        let mut lengths = Lengths { player: player.label().into(), ..Lengths::default() };
        Tournament::new(game.clone(), vec![player.clone()], settings.clone())?.play(|record| {
            lengths.add(&record.result);
            on_game();
        })?;
        Ok(lengths)
    }

    /// Counts a game once for each player in it, and adds players to the list as they appear.
    pub fn add_by_player(all: &mut Vec<Lengths>, result: &GameResult) {
        for (seat, player) in result.players.iter().enumerate() {
            if result.players[..seat].contains(player) {
                continue;
            }
            let index = all.iter().position(|lengths| lengths.player == *player).unwrap_or_else(|| {
                all.push(Lengths { player: player.clone(), ..Lengths::default() });
                all.len() - 1
            });
            all[index].add(result);
        }
    }

    /// Counts a game.
    pub fn add(&mut self, result: &GameResult) {
        match result.ending {
            Ending::Win => self.finished.add(result.plies),
            Ending::Blocked => self.blocked += 1,
            Ending::Capped => self.capped += 1,
            Ending::Forfeit => self.forfeit += 1,
        }
    }

    /// All games, finished or not.
    pub fn games(&self) -> u64 {
        self.finished.count() + self.blocked + self.capped + self.forfeit
    }

    /// The share of all games that ended in a win within a range of plies.
    pub fn share_within(&self, plies: RangeInclusive<u32>) -> Option<Estimate> {
        proportion(self.finished.count_within(plies), self.games())
    }
}

/// One histogram for each player, with a range of plies shaded. Its data is the count of games at each length.
pub fn figure(name: &str, heading: &str, all: &[Lengths], band: Option<RangeInclusive<u32>>) -> Figure {
    let finding = |lengths: &Lengths| {
        let within = band.clone().map(|band| format!(", {} in the band", phrase::percent(lengths.share_within(band))));
        let median = phrase::quantity(lengths.finished.quantile(0.5), 0);
        format!("{}: median {median}{}, n = {}.", lengths.player, within.unwrap_or_default(), lengths.games())
    };
    let findings: Vec<String> = all.iter().map(finding).collect();
    let caption = format!(
        "{} Medians are plies of the games that ended in a win; shares are of all games; 95% intervals in brackets.",
        findings.join(" ")
    );
    let mut data = Table::new(["player", "ending", "plies", "games"]);
    let mut series = Vec::new();
    for Lengths { player, finished, blocked, capped, forfeit } in all.iter().cloned() {
        for (plies, games) in finished.iter() {
            data.push([player.clone(), Ending::Win.name().into(), plies.to_string(), games.to_string()]);
        }
        for (ending, games) in [(Ending::Blocked, blocked), (Ending::Capped, capped), (Ending::Forfeit, forfeit)] {
            data.push([player.clone(), ending.name().into(), String::new(), games.to_string()]);
        }
        series.push(LengthSeries { label: player, counts: finished.iter().collect(), blocked, capped, forfeit });
    }
    let band =
        band.map(|band| band.into_inner())
            .map(|(low, high)| Band { low, high, label: format!("{low}–{high} plies") });
    let mut chart = LengthChart::default();
    chart.heading = heading.into();
    chart.caption = caption;
    chart.series = series;
    chart.band = band;
    let svg = chart.to_svg();
    Figure { name: name.into(), alt: heading.into(), svg, data }
}
