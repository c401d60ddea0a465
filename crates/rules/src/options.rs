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
}

impl fmt::Display for Rules {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rules { long, win, goal_lock, home_first, home_limit, seats } = self;
        let flags = [
            long.then(|| "--long".to_owned()),
            (*win == WinRule::Filled).then(|| "--win filled".to_owned()),
            goal_lock.then(|| "--goal-lock".to_owned()),
            home_first.then(|| "--home-first".to_owned()),
            home_limit.map(|moves| format!("--home-limit {moves}")),
            seats.as_ref().map(|points| format!("--seats {points}")),
        ];
        formatter.write_str(&flags.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}

impl FromStr for Rules {
    type Err = GameError;

    fn from_str(flags: &str) -> Result<Rules, GameError> {
        let mut rules = Rules::default();
        let mut words = flags.split(|c: char| c.is_whitespace() || c == '=').filter(|word| !word.is_empty());
        while let Some(flag) = words.next() {
            let mut value = || words.next().ok_or_else(|| GameError::Rule(format!("{flag} needs a value")));
            match flag {
                "--long" => rules.long = true,
                "--win" => rules.win = value()?.parse()?,
                "--goal-lock" => rules.goal_lock = true,
                "--home-first" => rules.home_first = true,
                "--home-limit" => {
                    let moves = value()?;
                    let refusal = |_| GameError::Rule(format!("--home-limit takes a number of moves, not {moves:?}"));
                    rules.home_limit = Some(moves.parse().map_err(refusal)?);
                }
                "--seats" => rules.seats = Some(value()?.to_owned()),
                _ => return Err(GameError::Rule(format!("unknown rule option {flag:?}"))),
            }
        }
        Ok(rules)
    }
}
