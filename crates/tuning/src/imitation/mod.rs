//! A computer player that plays like some people, and as well as they do.
//!
//! The moves give its habits. They cannot give its strength, since people know things that no habit counts. So its
//! temperature is then set until it does as well in their place as they did.

mod opponents;
mod pace;
mod style;

use halma_analysis::sample::Sample;
use halma_arena::{Settings, Tournament};
use halma_players::{PlayerSpec, Roster};
use halma_rules::Game;
use halma_stats::Estimate;
use opponents::Opponents;
use pace::Replays;
pub use style::StyleFit;

use crate::TuneError;

/// With fewer games, the interval of the strength cannot be trusted.
pub const FEWEST_GAMES: usize = 20;
/// More games than this add little but time.
pub const MOST_GAMES: usize = 1000;
/// The temperatures that are tried are the fitted one times this ratio, raised to each power between these.
const RATIO: f64 = 1.03;
const POWERS: std::ops::RangeInclusive<i32> = -100..=60;
/// How many of those powers to each side show how fast the strength changes.
const SLOPE_POWERS: i32 = 6;
const GAMES_BETWEEN_ENDS: u64 = 600;

/// An imitation, and how far it can be trusted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imitation {
    /// The player.
    pub player: PlayerSpec,
    /// The habits in the moves.
    pub style: StyleFit,
    /// The games that set its strength.
    pub games: usize,
    /// The moves by which the originals got home sooner in those games than it does in their place.
    pub shortfall: Estimate,
    /// The scores against it of the weakest and the strongest copy that so many games allow. `None` if it cannot match them.
    pub score_range: Option<[f64; 2]>,
    /// The opponents that played in those trials themselves. The others were imitated too.
    pub known_opponents: Vec<String>,
}

impl Imitation {
    /// Fits a player to the sample's seats. Opponents are looked for among `known`, and then in the roster.
    pub fn fit(
        game: &Game,
        sample: &Sample,
        (known, roster): (&[PlayerSpec], &Roster),
        seed: u64,
        on_trial: &dyn Fn(),
    ) -> Result<Imitation, TuneError> {
        let games: Vec<_> =
            sample.games.iter().take(MOST_GAMES).filter(|game| game.turns_of(game.seats[0]).nth(9).is_some()).collect();
        if games.len() < FEWEST_GAMES {
            return Err(TuneError::Refused(format!(
                "an imitation needs at least {FEWEST_GAMES} games of ten moves or more, and about 200 to be sure of its strength; found {}",
                games.len()
            )));
        }
        let unfit = || {
            TuneError::Refused("the moves do not prefer gaining more to gaining less, so no habits explain them".into())
        };
        let style = StyleFit::new(game, games.iter().map(|game| (*game, game.seats.clone()))).ok_or_else(unfit)?;
        let opponents = Opponents::new(game, &games, known, roster);
        let replays = Replays { game, games: &games, opponents: &opponents, seed };
        let player =
            |power: i32| style.player(if power == *POWERS.start() { 0.0 } else { libm::pow(RATIO, power.into()) });
        let mut tried = std::collections::BTreeMap::new();
        let mut shortfall = |power: i32| {
            *tried.entry(power).or_insert_with(|| {
                on_trial();
                replays.shortfall(&player(power))
            })
        };
        let powers: Vec<i32> = POWERS.collect();
        // The shortfall rises with the temperature.
        let above = powers[powers.partition_point(|&power| shortfall(power).value < 0.0).min(powers.len() - 1)];
        let within = |power: i32| power.clamp(*POWERS.start(), *POWERS.end());
        // One trial is noisy, so the crossing is read off the line through it and two others.
        let line = [-SLOPE_POWERS, 0, SLOPE_POWERS].map(|side| shortfall(within(above + side)).value);
        let slope = ((line[2] - line[0]) / f64::from(2 * SLOPE_POWERS)).max(0.01);
        let shift = (line.iter().sum::<f64>() / 3.0 / slope).round() as i32;
        let power = within(above - shift.clamp(-SLOPE_POWERS, SLOPE_POWERS));
        let shortfall = shortfall(power);
        let reach = (shortfall.error() / slope).ceil() as i32;
        let [strongest, weakest] = [power - reach, power + reach].map(within);
        let score = |end: i32| {
            let mut settings = Settings::new(GAMES_BETWEEN_ENDS, seed);
            settings.gauntlet = true;
            let players = vec![player(end).named("end")?, player(power)];
            Ok::<_, TuneError>(
                Tournament::new(game.clone(), players, settings)?
                    .cross_table(|_| ())?
                    .total(0)
                    .score()
                    .map_or(0.0, |it| it.value),
            )
        };
        let is_matched = shortfall.low <= 0.0 && 0.0 <= shortfall.high;
        let score_range = if is_matched { Some([score(weakest)?, score(strongest)?]) } else { None };
        Ok(Imitation {
            player: player(power),
            games: games.len(),
            shortfall,
            score_range,
            known_opponents: opponents.known(),
            style,
        })
    }

    /// About how many games would keep the originals' score against it within so much of the fair share.
    pub fn games_for(&self, reach: f64) -> Option<usize> {
        let [low, high] = self.score_range?;
        Some(((self.games as f64 * ((high - low) / 2.0 / reach).powi(2)) as usize).next_multiple_of(10))
    }
}
