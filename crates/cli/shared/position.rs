//! The options that give a position: as text, in a file, or the game's start.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halma_formats::{Corner, FileError, FileForm, ReadPosition, orient, orient_digits};
use halma_rules::{Game, Position, Seat};

use crate::{app, files};

pub(crate) const TURNED: &str =
    "note: hole numbers count from the top, so the star is turned round to make the first player o";

/// A position file, `--position`, and how to read them.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Position")]
pub struct PositionOptions {
    /// A file of position text, a picture, a list of rows or a CSCI 561 input; - is standard input [default: the start]
    #[arg(id = "position_file", value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    flags: PositionFlags,
}

/// The position options without the file, for a command whose own argument is a file.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Position")]
pub struct PositionFlags {
    /// The position as text, such as 'oo6/o7/8/8/8/8/7x/6xx o'
    #[arg(long, value_name = "TEXT")]
    position: Option<String>,
    #[command(flatten)]
    pub(crate) reading: ReadingFlags,
}

/// What a position's file or text may leave unsaid.
#[derive(Args, Clone, Debug)]
pub struct ReadingFlags {
    /// The seat to move, whatever the position says
    #[arg(long, value_name = "SEAT", value_parser = seat)]
    to_move: Option<Seat>,
    /// In a digit grid, the seat that 1 stands for [default: o]
    #[arg(long, value_name = "SEAT", value_parser = seat)]
    ones: Option<Seat>,
    /// In a digit grid, the corner that is home to 1; the grid is mirrored to put it on that seat's home
    #[arg(long, value_name = "CORNER", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Corner::NAMES).try_map(|name| name.parse::<Corner>()))]
    ones_home: Option<Corner>,
    /// The corner in which o starts, in files of a grid whose camps lie elsewhere; boards and moves are mirrored
    #[arg(long, value_name = "CORNER", ignore_case = true, conflicts_with = "ones_home")]
    #[arg(value_parser = PossibleValuesParser::new(Corner::NAMES).try_map(|name| name.parse::<Corner>()))]
    pub(crate) o_home: Option<Corner>,
}

/// A position as the user gave it.
#[derive(Clone, Copy, Debug)]
pub struct Given {
    /// The pieces and the seat to move.
    pub position: Position,
    /// False for a digit grid without `--ones-home`, whose camps could be in any corners.
    pub has_direction: bool,
}

impl PositionOptions {
    /// The position, for work that depends on where the homes and goals are.
    pub fn position(&self, game: &Game) -> Result<Position> {
        Ok(self.read(game, true)?.position)
    }

    /// The position. If the work `needs_direction`, a digit grid without `--ones-home` is refused.
    pub fn read(&self, game: &Game, needs_direction: bool) -> Result<Given> {
        self.flags.read(game, self.file.as_deref(), needs_direction)
    }
}

impl PositionFlags {
    /// Whether the user gave any of them.
    pub fn are_given(&self) -> bool {
        self.position.is_some() || self.reading.are_given()
    }

    /// The position in a file or in `--position`, or else the game's start.
    pub fn read(&self, game: &Game, file: Option<&Path>, needs_direction: bool) -> Result<Given> {
        ensure!(file.is_none() || self.position.is_none(), "give a position file or --position, not both");
        if game.seats().len() == 1 && (file.is_some() || self.position.is_some()) {
            return self.read_lone_army(game, file, needs_direction);
        }
        let (position, form) = match (file, &self.position) {
            (Some(file), _) => {
                self.reading.read_file(game, &files::read_text(file)?).with_context(|| files::input_name(file))?
            }
            (None, Some(text)) => self.reading.read_text(game, text).context("--position")?,
            // The start is not from a file, so it is not mirrored.
            (None, None) => {
                self.reading.check_use(false)?;
                return ReadingFlags { o_home: None, ..self.reading }.apply(
                    game,
                    (game.start(), FileForm::Text),
                    false,
                );
            }
        };
        self.reading.check_use(form == FileForm::Digits)?;
        self.reading.apply(game, (position, form), needs_direction)
    }

    /// The pieces of `o` from a position of the whole game, since most files hold every army.
    fn read_lone_army(&self, solo: &Game, file: Option<&Path>, needs_direction: bool) -> Result<Given> {
        let given = self.read(&Game::new(solo.name(), solo.rules().clone())?, file, needs_direction)?;
        let (army, mover) = (given.position.army(Seat::O), given.position.mover());
        ensure!(mover == Seat::O, "a lone army is that of o, and here {mover} is to move; give --to-move o");
        if army != given.position.occupied() {
            app::note("note: o plays alone, so the other seats' pieces are taken off the board");
        }
        Ok(Given { position: solo.set_up(army.iter().map(|cell| (cell, Seat::O)), Seat::O)?, ..given })
    }
}

impl ReadingFlags {
    /// Whether the user gave any of them.
    pub fn are_given(&self) -> bool {
        self.to_move.is_some() || self.ones.is_some() || self.ones_home.is_some() || self.o_home.is_some()
    }

    /// A position in any form, not yet with what these options [say](ReadingFlags::apply) of it.
    pub fn read_file(&self, game: &Game, text: &str) -> Result<(Position, FileForm), FileError> {
        if self.to_move.is_some() { game.read_pieces(text) } else { game.read_position_file(text) }
    }

    /// The same for one that is typed: position text, or any other form that fits on a line.
    pub fn read_text(&self, game: &Game, text: &str) -> Result<(Position, FileForm)> {
        match game.parse_position(text) {
            Ok(position) => Ok((position, FileForm::Text)),
            Err(cause) if text.contains('/') || game.read_pieces(text).is_err() => Err(cause.into()),
            Err(_) => Ok(self.read_file(game, text)?),
        }
    }

    /// Refuses the options for digit grids if there is no such grid.
    pub fn check_use(&self, has_digits: bool) -> Result<()> {
        let are_left_out = self.ones.is_none() && self.ones_home.is_none();
        ensure!(has_digits || are_left_out, "--ones and --ones-home are for digit grids only");
        Ok(())
    }

    /// A position as it was read, with what these options say of it.
    pub fn apply(
        &self,
        game: &Game,
        (mut position, form): (Position, FileForm),
        needs_direction: bool,
    ) -> Result<Given> {
        let is_digits = form == FileForm::Digits;
        let has_direction = !is_digits || self.ones_home.or(self.o_home).is_some();
        ensure!(
            has_direction || !needs_direction,
            "a digit grid does not say where the homes are, and here that matters; give --ones-home CORNER"
        );
        if is_digits {
            position = orient_digits(game, &position, self.ones.unwrap_or(Seat::O), self.ones_home)?;
        }
        if let Some(home) = self.o_home {
            position = orient(game, &position, home).context("--o-home")?;
            app::note("note: the board is mirrored to put o's home at a1, and cells are named after that");
        }
        if form == FileForm::Holes {
            app::note(TURNED);
        }
        if let Some(seat) = self.to_move {
            position = game.with_mover(&position, seat).context("--to-move")?;
        }
        if is_digits {
            let (ones, mover) = (self.ones.unwrap_or(Seat::O), position.mover());
            let camps = if has_direction { "with o's home put at a1" } else { "and no camps (see --ones-home)" };
            app::note(format_args!(
                "note: digit grid read with 1 as {ones}, 2 as {}, {mover} to move, {camps}",
                game.seat_after(ones)
            ));
        }
        let hint = if is_digits { "; is the corner of the home right?" } else { "" };
        game.warnings(&position)
            .iter()
            .filter(|_| has_direction)
            .for_each(|cause| app::note(format_args!("warning: {cause}{hint}")));
        Ok(Given { position, has_direction })
    }
}

fn seat(text: &str) -> Result<Seat, &'static str> {
    text.parse().ok().and_then(Seat::from_letter).ok_or("a seat is one of o x y t u b")
}
