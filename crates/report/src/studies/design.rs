//! What makes a study, and its place in the report.

use halma_experiments::{Arm, Experiment, ExperimentError};
use itertools::Itertools;

use super::{Question, Study, View, first_moves, ladder, spoiling, straggler};
use crate::atlas::{Matches, Topic};
use crate::conditions::{Games, built_in};
use crate::document::{Block, Span, Text};

/// A `master` this small keeps the report quick.
const PLAYERS: [&str; 2] = ["hard", "master:nodes=32,name=master"];
const BOARDS: [(&str, &str); 2] = [("halma", "Halma."), ("star2", "The star.")];

/// The main arms, and those of selection and of confirmation.
pub(super) type Stages = [Vec<Arm>; 3];

pub(super) struct Design {
    /// In commands and files.
    pub(super) name: &'static str,
    pub(super) method: &'static str,
    /// In the report, the games for each treatment, by board and player.
    pub(super) games: [[u64; 2]; 2],
    pub(super) play: fn(&Experiment) -> Result<Stages, ExperimentError>,
    pub(super) answer: fn(&Study) -> String,
    pub(super) pictures: &'static [Picture],
}

pub(super) struct Picture {
    pub(super) view: View,
    /// Of its files.
    pub(super) stem: &'static str,
    pub(super) heading: &'static str,
    pub(super) draw: fn(&Study, String) -> String,
}

impl Question {
    pub(super) fn design(self) -> &'static Design {
        match self {
            Question::FirstMoves => &first_moves::DESIGN,
            Question::Straggler => &straggler::DESIGN,
            Question::Ladder => &ladder::DESIGN,
            Question::Spoiling => &spoiling::DESIGN,
        }
    }

    /// Plays the study on each board, for the atlas.
    pub(super) fn show(self, matches: &Matches, topic: &mut Topic) -> Result<(), ExperimentError> {
        let (Design { name: kind, method, games, pictures, .. }, conditions) = (self.design(), matches.conditions);
        topic.show(Block::paragraph(*method));
        for ((board, name), sizes) in BOARDS.into_iter().zip(games) {
            let sizes = sizes.map(|games| conditions.games.unwrap_or(Games::scaled(games, matches.scale).0));
            let players: Vec<_> = PLAYERS.iter().map(|player| conditions.roster.resolve(player)).try_collect()?;
            let players = players.into_iter().zip(sizes).collect_vec();
            let study = Study::play(self, &built_in(board, ""), &players, conditions.seed, || ())?;
            topic.show(Block::Paragraph(Text::led_by(Span::Strong(name.into()), &study.answer())));
            for picture in *pictures {
                topic.show(study.figure(picture.view, None)?);
            }
            topic.show(Block::Command(format!(
                "halma-tournament study {kind} --game {board} --player {} --games {}{} --out runs/{kind}-{board}.json",
                PLAYERS.join(" --player "),
                sizes.iter().format(","),
                conditions.options(),
            )));
        }
        Ok(())
    }
}
