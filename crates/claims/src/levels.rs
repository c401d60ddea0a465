//! The report's section on the three levels: their settings, and how they fare against each other.

use halma_experiments::ExperimentError;
use halma_players::Kind;
use itertools::Itertools;

use crate::conditions::{Conditions, Games, built_in};
use crate::evidence::{measured, yes_no};
use crate::players::LEVELS;
use halma_analysis::standings;
use halma_document::{Block, Section, Table};

const GAMES: Games = Games(1000);

/// Describes the levels, and plays a round robin of them on `halma` and on `star2`.
pub fn levels_section(conditions: &Conditions) -> Result<Section, ExperimentError> {
    let mut settings = Table::new(["Level", "Distance", "Second looks", "Merely good moves", "Pool", "Endgame"]);
    for level in LEVELS {
        if let Kind::Level(knobs) = conditions.roster.resolve(level)?.kind() {
            settings.push([
                format!("`{level}`"),
                format!("{:?}", knobs.distance),
                knobs.candidates.to_string(),
                format!("{:.0}%", 100.0 * knobs.slip),
                knobs.pool.to_string(),
                yes_no(knobs.endgame),
            ]);
        }
    }
    let mut blocks = vec![
        Block::paragraph(
            "The page describes its computer player but gives no numbers, so these levels are a reconstruction. What \
             is measured with them holds for them, and may not hold for the page's own program.",
        ),
        Block::paragraph(
            "A move's score is the distance that it gains toward the far corner. Second looks (`candidates`) are the \
             top moves that are scored again after the opponent's best answer. Merely good moves (`slip`) are chosen \
             at random from the top `pool` instead. The endgame is an addition: it fills the last cells of the goal \
             and leaves home in time.",
        ),
        Block::Table(settings),
    ];
    for name in ["halma", "star2"] {
        let game = built_in(name, "");
        let table = conditions.play(&game, &LEVELS, GAMES)?;
        let steps = (0..LEVELS.len()).tuple_windows().map(|(lower, upper)| {
            let tally = table.between(upper, lower);
            format!("`{}` scores {} against `{}`", LEVELS[upper], measured(tally.score(), tally.games), LEVELS[lower])
        });
        blocks.extend([
            Block::paragraph(format!("On `{name}`, {}.", steps.format(", and "))),
            Block::Figure(standings::figure(&format!("levels-{name}"), "", &table)),
            conditions.command(&game, &LEVELS, GAMES, &format!("levels-{name}")),
        ]);
    }
    Ok(Section::new("levels", "The three levels", blocks))
}
