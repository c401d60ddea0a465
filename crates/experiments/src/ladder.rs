//! The ladder of three rungs that experiments set up.

use halma_players::{Rng, Roster, ladder_rungs};
use halma_rules::{Cells, Game, Seat};

use crate::{ExperimentError, SoloLine};

pub(crate) const RUNGS: usize = 3;
/// The builder draws lots among equal moves, so it gets several tries, each of limited length.
const TRIES: u64 = 64;
const MOST_MOVES: usize = 4 * RUNGS;

/// The cells of a seat's rungs.
pub fn rungs(game: &Game, seat: Seat) -> Cells {
    ladder_rungs(game, seat, RUNGS)
}

/// The quickest way that the level with `rungs` finds to set them up.
pub fn construction(game: &Game) -> Result<SoloLine, ExperimentError> {
    let rungs = rungs(game, Seat::O);
    let mut builder = Roster::default().resolve(&format!("level:rungs={RUNGS}"))?.build(game)?;
    let attempt = |number| {
        let (mut position, mut line, mut rng) = (game.start(), Vec::new(), Rng::new(&[number]));
        while !(rungs - position.army(Seat::O)).is_empty() && line.len() < MOST_MOVES {
            let chosen = builder.choose(&position, &mut rng);
            game.play_alone(&mut position, chosen);
            line.push(chosen);
            (!game.is_over(&position)).then_some(())?;
        }
        (!rungs.is_empty() && (rungs - position.army(Seat::O)).is_empty()).then_some(SoloLine(line))
    };
    let quickest = (0..TRIES).filter_map(attempt).min_by_key(|line| line.0.len());
    quickest.ok_or_else(|| ExperimentError::Unsuitable(format!("found no way to set up a ladder on {game}")))
}
