//! The rule options, and their spelling as command-line flags.

use std::fmt;
use std::str::FromStr;

use crate::GameError;

/// When a goal counts as full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WinRule {
    /// Every cell holds one of the owner's pieces.
    #[default]
    Own,
    /// Every cell is occupied, at least one by the owner.
    Filled,
}

impl FromStr for WinRule {
    type Err = GameError;

    fn from_str(text: &str) -> Result<WinRule, GameError> {
        match text.to_ascii_lowercase().as_str() {
            "own" => Ok(WinRule::Own),
            "filled" => Ok(WinRule::Filled),
            _ => Err(GameError::Rule(format!("--win takes own or filled, not {text:?}"))),
        }
    }
}

/// The rule options. The default is the game as printed, with all of them off.
///
/// They print and parse as command-line flags:
///
/// ```
/// let rules: halma_rules::Rules = "--win filled --goal-lock".parse()?;
/// assert!(rules.goal_lock && !rules.long);
/// # Ok::<(), halma_rules::GameError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// A jump may cross one piece at any distance and land as far behind it.
    pub long: bool,
    /// When a goal counts as full.
    pub win: WinRule,
    /// A piece that starts a move in its goal must end it there.
    pub goal_lock: bool,
    /// Pieces at home must leave first, and none may return. Grids only.
    pub home_first: bool,
    /// A player with a piece at home after this many moves, or later, loses.
    pub home_limit: Option<u32>,
    /// The star's points in seat order, such as `142536`, in place of the game's usual ones.
    pub seats: Option<String>,
    /// Once a chain lands in the goal, or starts there, every later landing is in the goal.
    pub chain_lock: bool,
    /// No move ends in a point of the star that is neither the mover's home nor its goal.
    pub no_parking: bool,
    /// If the first seat fills its goal and the second could fill its own with one move, the game is drawn.
    pub equal_turns: bool,
    /// The game is drawn when a position stands for this many times. It needs a [`History`](crate::History).
    pub repetition: Option<u32>,
    /// The game is drawn after this many moves a seat in which no seat has come nearer to its goal than ever before.
    /// It needs a [`History`](crate::History).
    pub no_progress: Option<u32>,
    /// Seats that start opposite each other are partners. A seat that has filled its goal passes, and a team wins when
    /// both have. For four or six seats.
    pub teams: bool,
    /// Whether they began as the preset `ccerl`, which also sets the move cap.
    pub(crate) is_ccerl: bool,
}

impl Rules {
    /// The rules of a preset: `csci561` or `ccerl`.
    pub fn preset(name: &str) -> Result<Rules, GameError> {
        let filled = Rules { win: WinRule::Filled, ..Rules::default() };
        match name.to_ascii_lowercase().as_str() {
            "csci561" => Ok(Rules { goal_lock: true, home_first: true, ..filled }),
            "ccerl" => Ok(Rules { chain_lock: true, equal_turns: true, repetition: Some(3), is_ccerl: true, ..filled }),
            _ => Err(GameError::Rule(format!("--preset takes csci561 or ccerl, not {name:?}"))),
        }
    }

    /// The moves of a seat after which a referee should stop the game, if these rules say.
    pub fn move_cap(&self) -> Option<u32> {
        self.is_ccerl.then_some(120)
    }

    /// Whether a game can end in a draw.
    pub fn allow_draws(&self) -> bool {
        self.equal_turns || self.repetition.is_some() || self.no_progress.is_some()
    }

    /// Each option as a flag, unless it is off. `--win` is always there.
    fn flags(&self) -> Vec<String> {
        let Rules {
            long,
            win,
            goal_lock,
            home_first,
            home_limit,
            seats,
            chain_lock,
            no_parking,
            equal_turns,
            repetition,
            no_progress,
            teams,
            is_ccerl: _,
        } = self;
        let switch = |flag: &str, is_on: &bool| is_on.then(|| flag.to_owned());
        let number = |flag: &str, value: &Option<u32>| value.map(|value| format!("{flag} {value}"));
        let flags = [
            switch("--long", long),
            Some(if *win == WinRule::Filled { "--win filled" } else { "--win own" }.into()),
            switch("--goal-lock", goal_lock),
            switch("--home-first", home_first),
            number("--home-limit", home_limit),
            seats.as_ref().map(|points| format!("--seats {points}")),
            switch("--chain-lock", chain_lock),
            switch("--no-parking", no_parking),
            switch("--equal-turns", equal_turns),
            number("--repetition", repetition),
            number("--no-progress", no_progress),
            switch("--teams", teams),
        ];
        flags.into_iter().flatten().collect()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let preset = Rules::preset("ccerl").ok().filter(|_| self.is_ccerl);
        let (named, implied) =
            (preset.is_some().then(|| "--preset ccerl".to_owned()), preset.unwrap_or_default().flags());
        let flags = named.into_iter().chain(self.flags().into_iter().filter(|flag| !implied.contains(flag)));
        formatter.write_str(&flags.collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Rules {
    type Err = GameError;

    fn from_str(flags: &str) -> Result<Rules, GameError> {
        let mut words = flags.split(|c: char| c.is_whitespace() || c == '=').filter(|word| !word.is_empty());
        // Other flags add to a preset, wherever they stand.
        let preset = words.clone().skip_while(|&word| word != "--preset").nth(1);
        let mut rules = preset.map_or(Ok(Rules::default()), Rules::preset)?;
        while let Some(flag) = words.next() {
            let mut value = || words.next().ok_or_else(|| GameError::Rule(format!("{flag} needs a value")));
            let number =
                |text: &str| text.parse().map_err(|_| GameError::Rule(format!("{flag} takes a number, not {text:?}")));
            match flag {
                "--preset" if Some(value()?) == preset => {}
                "--preset" => return Err(GameError::Rule("give only one --preset".into())),
                "--long" => rules.long = true,
                "--win" => rules.win = value()?.parse()?,
                "--goal-lock" => rules.goal_lock = true,
                "--home-first" => rules.home_first = true,
                "--home-limit" => rules.home_limit = Some(number(value()?)?),
                "--chain-lock" => rules.chain_lock = true,
                "--no-parking" => rules.no_parking = true,
                "--equal-turns" => rules.equal_turns = true,
                "--repetition" => rules.repetition = Some(number(value()?)?),
                "--no-progress" => rules.no_progress = Some(number(value()?)?),
                "--teams" => rules.teams = true,
                "--seats" => rules.seats = Some(value()?.to_owned()),
                _ => return Err(GameError::Rule(format!("unknown rule option {flag:?}"))),
            }
        }
        Ok(rules)
    }
}
