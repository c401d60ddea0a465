//! Which games are evidence.
//!
//! Games from different seeds are independent draws even when they coincide, so all count. But if some players have
//! always played the same game from the same seats and given opening, chance has no part in their games. Then only the
//! first of each counts, and the repeats are held back until a game goes otherwise. Games are the same if they have the
//! same first half, length and result, since lots that only shuffle the last moves decide nothing.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::{GameRecord, GameResult, StoredGame};

/// What a game has in common with others. The hashes are never stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Identity {
    pub(crate) rotation: u64,
    /// If not, it is a rotation by itself.
    pub(crate) is_paired: bool,
    /// Whether it is known not to come from a seed, so that it can be no mere repeat.
    pub(crate) is_real: bool,
    /// A hash of the players, in any order.
    line_up: u64,
    /// A hash of the players in their seats and of the given opening: all that is settled before chance has its say.
    set_up: u64,
    /// A hash of the players in their seats and of the whole game.
    pub(crate) course: u64,
    /// A hash of the game's first half, its length and its result.
    gist: u64,
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    FixedState::default().hash_one(value)
}

impl Identity {
    pub(crate) fn of(
        result: &GameResult,
        is_paired: bool,
        given: impl Hash,
        [half, whole]: [impl Hash; 2],
    ) -> Identity {
        let GameResult { number, players, plies, winner, termination, .. } = result;
        let seated = hash_of(players);
        Identity {
            rotation: if is_paired { number / players.len() as u64 } else { *number },
            is_paired,
            is_real: false,
            line_up: players.iter().map(hash_of).fold(0, u64::wrapping_add),
            set_up: hash_of((seated, given)),
            course: hash_of((seated, whole)),
            gist: hash_of((half, plies, winner, termination.name())),
        }
    }

    pub(crate) fn unique(number: u64) -> Identity {
        Identity {
            rotation: number,
            is_paired: false,
            is_real: true,
            line_up: 0,
            set_up: 0,
            course: number,
            gist: number,
        }
    }
}

/// A game in any of its forms.
pub(crate) trait Played: Clone {
    fn result(&self) -> &GameResult;
    fn result_mut(&mut self) -> &mut GameResult;
}

macro_rules! played {
    ($form:ty $(, $field:ident)?) => {
        impl Played for $form {
            fn result(&self) -> &GameResult {
                &(*self)$(.$field)?
            }

            fn result_mut(&mut self) -> &mut GameResult {
                &mut (*self)$(.$field)?
            }
        }
    };
}

played!(GameResult);
played!(GameRecord, result);
played!(StoredGame, result);

/// A filter that lets through the games that count.
#[derive(Clone, Debug)]
pub(crate) struct Evidence<G> {
    /// By line-up. `None` once chance has shown.
    repeats: HashMap<u64, Option<Repeats<G>>>,
}

#[derive(Clone, Debug)]
struct Repeats<G> {
    /// By set-up, the gist of its games, and a copy of the game once it has been repeated.
    courses: HashMap<u64, (u64, Option<Box<G>>)>,
    /// The set-up, the number and the rotation of each game that is held back.
    held: Vec<[u64; 3]>,
}

impl<G> Default for Evidence<G> {
    fn default() -> Evidence<G> {
        Evidence { repeats: HashMap::default() }
    }
}

impl<G: Played> Evidence<G> {
    /// Shows `count` whatever this game makes count: nothing, itself, or all that was held back and then itself.
    pub(crate) fn add(&mut self, game: &G, mut count: impl FnMut(&G)) {
        let GameResult { number, identity, .. } = *game.result();
        if identity.is_real {
            return count(game);
        }
        let none_yet = || Some(Repeats { courses: HashMap::default(), held: Vec::new() });
        let line_up = self.repeats.entry(identity.line_up).or_insert_with(none_yet);
        if let Some(Repeats { courses, held }) = line_up {
            match courses.get_mut(&identity.set_up) {
                None => drop(courses.insert(identity.set_up, (identity.gist, None))),
                Some((gist, copy)) if *gist == identity.gist => {
                    copy.get_or_insert_with(|| Box::new(game.clone()));
                    return held.push([identity.set_up, number, identity.rotation]);
                }
                Some(_) => line_up.take().into_iter().for_each(|repeats| repeats.release(&mut count)),
            }
        }
        count(game);
    }

    /// The games that are held back.
    pub(crate) fn repeats(&self) -> u64 {
        self.repeats.values().flatten().map(|repeats| repeats.held.len() as u64).sum()
    }
}

impl<G: Played> Repeats<G> {
    fn release(mut self, count: &mut impl FnMut(&G)) {
        for [set_up, number, rotation] in self.held {
            let copy = self.courses.get_mut(&set_up).and_then(|(_, copy)| copy.as_mut()).expect("a repeat has a copy");
            copy.result_mut().number = number;
            copy.result_mut().identity.rotation = rotation;
            count(copy);
        }
    }
}
