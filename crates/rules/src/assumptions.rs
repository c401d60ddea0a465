//! What a fast path or a proof may take for granted, and which rule options take it away.

use crate::{Rules, WinRule};

/// Something that holds under the printed rules. Code that relies on it asks [`Rules::breaks`] first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// Every step and chain that the pieces leave open is legal.
    Unrestricted,
    /// Of those, [`Game::precedence`](crate::Game::precedence) tells which are legal, whatever their routes.
    RestrictedByEndsOnly,
    /// Every move can be undone.
    Reversible,
    /// The pieces and the seat to move tell all, however the position came about.
    Memoryless,
    /// The game ends with a win when a goal is full, and in no other way.
    EndsByFullGoal,
    /// The winner has brought a piece to every cell of its goal.
    WonByOwnPieces,
}

impl Rules {
    /// The flag of an option in force that breaks the assumption, or `None` if it holds.
    ///
    /// ```
    /// use halma_rules::{Assumption, Rules};
    ///
    /// let rules: Rules = "--long --goal-lock".parse()?;
    /// assert_eq!(rules.breaks(Assumption::Reversible), Some("--goal-lock"));
    /// assert_eq!(rules.breaks(Assumption::Memoryless), None);
    /// # Ok::<(), halma_rules::GameError>(())
    /// ```
    pub fn breaks(&self, assumption: Assumption) -> Option<&'static str> {
        const KEEPS: bool = true;
        const BREAKS: bool = false;
        // There is no `..` here, so that a new option does not compile until it has a row, with every column answered.
        #[deny(unused_variables)]
        let &Rules {
            long,
            win,
            goal_lock,
            home_first,
            home_limit,
            ref seats,
            chain_lock,
            no_parking,
            equal_turns,
            repetition,
            no_progress,
            teams,
            is_ccerl: _,
        } = self;
        let wins_by_filling = match win {
            WinRule::Own => false,
            WinRule::Filled => true,
        };
        #[rustfmt::skip]
        let options = [
            //                                        Unre-    By ends  Rever-   Memory-  Ends by  Won by
            //                                        stricted only     sible    less     goal     own pieces
            ("--long",        long,                  [KEEPS,   KEEPS,   KEEPS,   KEEPS,   KEEPS,   KEEPS]),
            ("--win filled",  wins_by_filling,       [KEEPS,   KEEPS,   KEEPS,   KEEPS,   KEEPS,   BREAKS]),
            ("--goal-lock",   goal_lock,             [BREAKS,  KEEPS,   BREAKS,  KEEPS,   KEEPS,   KEEPS]),
            ("--home-first",  home_first,            [BREAKS,  KEEPS,   BREAKS,  KEEPS,   KEEPS,   KEEPS]),
            ("--home-limit",  home_limit.is_some(),  [KEEPS,   KEEPS,   BREAKS,  BREAKS,  BREAKS,  BREAKS]),
            ("--seats",       seats.is_some(),       [KEEPS,   KEEPS,   KEEPS,   KEEPS,   KEEPS,   KEEPS]),
            ("--chain-lock",  chain_lock,            [BREAKS,  BREAKS,  BREAKS,  KEEPS,   KEEPS,   KEEPS]),
            ("--no-parking",  no_parking,            [BREAKS,  KEEPS,   BREAKS,  KEEPS,   KEEPS,   KEEPS]),
            ("--equal-turns", equal_turns,           [KEEPS,   KEEPS,   KEEPS,   KEEPS,   BREAKS,  KEEPS]),
            ("--repetition",  repetition.is_some(),  [KEEPS,   KEEPS,   KEEPS,   BREAKS,  BREAKS,  KEEPS]),
            ("--no-progress", no_progress.is_some(), [KEEPS,   KEEPS,   KEEPS,   BREAKS,  BREAKS,  KEEPS]),
            ("--teams",       teams,                 [BREAKS,  BREAKS,  BREAKS,  KEEPS,   BREAKS,  KEEPS]),
        ];
        options.into_iter().find(|(_, is_on, keeps)| *is_on && !keeps[assumption as usize]).map(|(flag, ..)| flag)
    }
}
