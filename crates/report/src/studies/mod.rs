//! Interventions: force a move, hold a piece back, set up a ladder or spoil, and play on with paired seeds.
//!
//! A player meets a copy of itself, and one side gets the treatment. [`Study::play`] makes the data that a study file
//! holds, and every figure and sentence is computed from that alone.

mod design;
mod first_moves;
mod ladder;
mod opening_lines;
mod panels;
mod spoiling;
mod stored;
mod straggler;
mod table;
mod wording;

use halma_experiments::{Arm, Experiment, ExperimentError, MAX_GAMES, Measure};
use halma_players::{Kind, PlayerSpec};
use halma_rules::Game;
use halma_stats::Mean;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use stored::{Stored, Version};

use crate::conditions::unsuitable;
use crate::document::Figure;
use crate::phrase;

/// As many as a chart has colours.
const MAX_PLAYERS: usize = 6;
/// The `noise` of a `master` that has none, and so would play one game over and over.
const NOISE: &str = "20";

/// What a study asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Question {
    /// Which first moves are best, and which lines of three moves?
    FirstMoves,
    /// What does it cost to leave a piece at home for a while?
    Straggler,
    /// What is a ladder worth, and how much does it help the opponent?
    Ladder,
    /// What does a piece that never leaves home do under each rule option?
    Spoiling,
}

impl Question {
    /// Every question.
    pub const ALL: [Question; 4] = [Question::FirstMoves, Question::Straggler, Question::Ladder, Question::Spoiling];

    /// Its name in commands and files.
    pub fn name(self) -> &'static str {
        self.design().name
    }
}

/// A picture of a study.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Every first move, ranked, with intervals.
    FirstMoves,
    /// The same moves on the board.
    FirstMoveBoards,
    /// The best opening lines on the board, with what fresh games made of them.
    Lines,
    /// The cost of a straggler, by the length of its wait.
    Straggler,
    /// A ladder's worth to its builder and to the opponent.
    Ladder,
    /// That ladder on the board.
    LadderBoard,
    /// How a spoiler's games end under each rule option.
    Spoiling,
}

/// The result of every game of a study. Serialised as JSON, it is a study file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Study {
    game: Game,
    stored: Stored,
}

impl Study {
    /// Plays each player's number of games for each treatment, on all threads, and calls `on_game` after each game.
    pub fn play(
        question: Question,
        game: &Game,
        players: &[(PlayerSpec, u64)],
        seed: u64,
        on_game: impl Fn() + Sync,
    ) -> Result<Study, ExperimentError> {
        if players.iter().any(|(_, games)| !(1..=MAX_GAMES).contains(games)) {
            return Err(unsuitable(format!("a treatment takes 1 to {MAX_GAMES} games")));
        }
        let vary = |(player, games): &(PlayerSpec, u64)| match player.kind() {
            Kind::Master(master) if master.noise == 0 => {
                player.clone().with("noise", NOISE).map(|noisy| (noisy, *games))
            }
            _ => Ok((player.clone(), *games)),
        };
        let with_games: Vec<_> = players.iter().map(vary).try_collect()?;
        let players = with_games.iter().map(|(player, _)| player.clone()).collect_vec();
        check(game, &players).map_err(unsuitable)?;
        let [arms, selection, confirmation] =
            (question.design().play)(&Experiment::new(game, &with_games, seed, &on_game))?;
        let stored = Stored {
            format_version: Version::CURRENT,
            question,
            game: game.name().into(),
            rules: game.rules().to_string(),
            seed,
            players,
            arms,
            selection,
            confirmation,
        };
        Ok(Study { game: game.clone(), stored })
    }

    /// The answer, in a few sentences.
    pub fn answer(&self) -> String {
        (self.stored.question.design().answer)(self)
    }

    /// A picture, under its finding or another heading. It is an error if the view is of another question.
    pub fn figure(&self, view: View, heading: Option<&str>) -> Result<Figure, ExperimentError> {
        let find = |question: &Question| question.design().pictures.iter().find(|picture| picture.view == view);
        let Some(picture) = find(&self.stored.question) else {
            let wanted = Question::ALL.into_iter().find(|question| find(question).is_some()).map_or("", Question::name);
            return Err(unsuitable(format!(
                "this picture needs a {wanted} study, not a {} study",
                self.stored.question.name()
            )));
        };
        let heading =
            phrase::heading_or(heading.unwrap_or_default(), || format!("{} ({})", (picture.headline)(self), self.game));
        let arms = (picture.arms)(self);
        let caption = format!("{} {}", picture.legend, self.sizes(arms));
        let method = format!("{} {} {}", self.answer(), self.stored.question.design().method, self.flaws(arms));
        let name = format!("{}-{}", picture.stem, self.game.name().replace(':', "-"));
        Ok(Figure::new(&name, &heading, (picture.draw)(self, heading.clone(), caption), self.table())
            .with_method(method))
    }

    fn arms(&self) -> &[Arm] {
        &self.stored.arms
    }

    fn labels(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.stored.players.iter().map(|player| player.label())
    }

    /// What an arm changes for a player, against the control.
    fn effect(&self, arm: &Arm, player: usize, measure: Measure) -> Mean {
        arm.samples[player].beyond(&self.stored.arms[0].samples[player], measure)
    }
}

fn check(game: &Game, players: &[PlayerSpec]) -> Result<(), String> {
    if game.seats().len() != 2 || game.seats().any(|seat| game.home(seat).len() < 2) {
        return Err(format!("a study needs two seats with at least two pieces each, which {game} does not have"));
    }
    if !(1..=MAX_PLAYERS).contains(&players.len()) {
        return Err(format!("a study takes 1 to {MAX_PLAYERS} players"));
    }
    if let Some(label) = players.iter().map(PlayerSpec::label).duplicates().next() {
        return Err(format!("two players are named {label:?}"));
    }
    match players.iter().find(|player| !matches!(player.kind(), Kind::Level(_) | Kind::Master(_))) {
        Some(other) => Err(format!("a study takes levels and master, and {:?} is neither", other.label())),
        None => Ok(()),
    }
}
