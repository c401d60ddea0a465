//! The card with three to six players.

use halma_analysis::answers::{Consensus, Spread};
use halma_arena::{Tally, Tournament};
use halma_claims::conditions::{Conditions, Games, built_in};
use halma_document::{Block, Section, Table, Text, phrase};
use halma_experiments::ExperimentError;
use halma_rules::Game;
use itertools::Itertools;

use super::Draft;

/// A whole number of rotations for any number of seats.
const GAMES: Games = Games(600);

/// The games of `card` in one seat against `hard` in all others.
pub(super) fn card_against_hard(conditions: &Conditions, game: &Game) -> Result<Tally, ExperimentError> {
    let mut settings = conditions.settings(GAMES);
    settings.gauntlet = true;
    let players = vec![conditions.roster.resolve("card")?, conditions.roster.resolve("hard")?];
    Ok(Tournament::new(game.clone(), players, settings)?.cross_table(|_| ())?.total(0))
}

pub(super) fn section(Draft { guide, conditions, .. }: &Draft) -> Result<Section, ExperimentError> {
    let mut table = Table::new(["Players", "The card wins", "A fair share", "Games"]);
    let mut spreads = Vec::new();
    let mut tested = Vec::new();
    for board in guide.crowds {
        let game = built_in(board, "");
        let (seats, tally) = (game.seats().len(), card_against_hard(conditions, &game)?);
        let fair = format!("{:.0}%", 100.0 * tally.fair_share());
        table.push([seats.to_string(), phrase::percent(tally.win_share()), fair, tally.games.to_string()]);
        if let Ok(answer) = conditions.library().get(&format!("habits-{board}")) {
            spreads.extend(Spread::all(answer));
            tested.push(seats);
        }
    }
    let holds =
        |name: &&str| spreads.iter().all(|spread| spread.name != *name || spread.consensus() == Consensus::Helps);
    let (sure, unsure): (Vec<&str>, Vec<&str>) = spreads.iter().map(|spread| spread.name).unique().partition(holds);
    let quoted = |names: &[&str]| phrase::list(names.iter().map(|name| format!("“{name}”")));
    let sentences = [
        (!sure.is_empty())
            .then(|| format!("With {} players, every test player gained by {}.", phrase::list(&tested), quoted(&sure))),
        (!unsure.is_empty()).then(|| format!("In a crowd, the worth of {} depends on the player.", quoted(&unsure))),
    ];
    let blocks = vec![
        Block::paragraph(
            "Use the same card, and take the player who moves after you as your opponent. This is how one computer \
             with the card fares when `hard` has all the other seats.",
        ),
        Block::Table(table),
        Block::Paragraph(Text::from(sentences.iter().flatten().join(" ")).with_link("crowds", "Evidence")),
    ];
    Ok(Section::new(
        "crowd",
        if guide.crowds.len() > 1 { "With three to six players" } else { "With four players" },
        blocks,
    ))
}
