//! The engine's options.

use std::num::{NonZeroU8, NonZeroU32};

use anyhow::{Context, Result, bail, ensure};
use halma_arena::Settings;
use halma_lab::players::admitted;
use halma_players::{Kind, MasterSettings, PlayerSpec, Roster};
use halma_rules::{Game, Rules};

use crate::Arguments;
use crate::dialect::split_at_word;
use crate::session::say;

/// How UCI, and so UGI, writes a string option that is empty.
const EMPTY: &str = "<empty>";

/// The values as they were last set. They may come in any order, so only the session finds out whether they go together.
pub(crate) struct Setup {
    pub(crate) game: String,
    pub(crate) rules: Rules,
    pub(crate) player: PlayerSpec,
    /// In place of the player's own number.
    pub(crate) threads: Option<u16>,
    /// Whether one of those four has been set since the player was built.
    pub(crate) has_changed: bool,
    pub(crate) seed: u64,
    /// Games begun since the seed was set, so that a match from one opening is not one game over and over.
    pub(crate) games: u64,
    pub(crate) lines: u8,
    move_cap: Option<u32>,
    roster: Roster,
}

impl Setup {
    pub(crate) fn new(arguments: &Arguments, game: &Game) -> Result<Setup> {
        let roster = arguments.roster.roster()?;
        Ok(Setup {
            game: game.name().into(),
            rules: game.rules().clone(),
            player: admitted(roster.resolve(&arguments.player)?)?,
            threads: arguments.common.threads,
            has_changed: false,
            seed: arguments.common.seed,
            games: 0,
            lines: 1,
            move_cap: arguments.move_cap,
            roster,
        })
    }

    pub(crate) fn move_cap(&self, game: &Game) -> u32 {
        self.move_cap.unwrap_or(Settings::move_cap_of(game))
    }

    pub(crate) fn list(&self, game: &Game) {
        let rules = Some(game.rules().to_string()).filter(|flags| !flags.is_empty());
        say(format_args!("option name Game type string default {}", game.name()));
        say(format_args!("option name Rules type string default {}", rules.as_deref().unwrap_or(EMPTY)));
        say(format_args!("option name Player type string default {}", self.player.label()));
        say(format_args!("option name Seed type spin default {} min 0 max {}", self.seed, i32::MAX));
        say(format_args!("option name MoveCap type spin default {} min 1 max {}", self.move_cap(game), i32::MAX));
        let (threads, most) = (self.threads.unwrap_or(1), MasterSettings::MAX_THREADS);
        say(format_args!("option name Threads type spin default {threads} min 1 max {most}"));
        say(format_args!("option name MultiPV type spin default 1 min 1 max {}", u8::MAX));
    }

    /// Takes the words after `setoption`. A value that is wrong by itself changes nothing.
    pub(crate) fn set(&mut self, words: &[&str]) -> Result<()> {
        let ["name", words @ ..] = words else { bail!("write setoption name NAME value VALUE") };
        let (name, value) = split_at_word(words, "value");
        let (name, value) = (name.join(" "), value.join(" "));
        match name.to_lowercase().as_str() {
            "game" => (self.game, self.has_changed) = (Game::new(&value, Rules::default())?.name().into(), true),
            "rules" => (self.rules, self.has_changed) = (value.trim_start_matches(EMPTY).parse()?, true),
            "player" => {
                let player = admitted(self.roster.resolve(&value)?)?;
                let is_outside = matches!(player.kind(), Kind::Ugi(_) | Kind::Ccp(_) | Kind::Csci561(_));
                ensure!(!is_outside, "{value:?} is an outside engine; only a built-in player will do here");
                (self.player, self.has_changed) = (player, true);
            }
            "threads" => {
                let threads = value.parse().ok().filter(|threads| (1..=MasterSettings::MAX_THREADS).contains(threads));
                (self.threads, self.has_changed) =
                    (Some(threads.with_context(|| format!("Threads is 1 to {}", MasterSettings::MAX_THREADS))?), true);
            }
            "multipv" => self.lines = value.parse::<NonZeroU8>().context("MultiPV")?.get(),
            "seed" => (self.seed, self.games) = (value.parse().context("Seed")?, 0),
            "movecap" => self.move_cap = Some(value.parse::<NonZeroU32>().context("MoveCap")?.get()),
            _ => bail!(
                "unknown option {name:?}; the options are Game, Rules, Player, Seed, MoveCap, Threads and MultiPV"
            ),
        }
        Ok(())
    }
}
