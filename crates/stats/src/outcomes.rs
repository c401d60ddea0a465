//! The games of many players, grouped by the opening that they shared.

use std::collections::BTreeMap;

use crate::{Estimate, Share};

pub(crate) const MAX_SEATS: usize = 6;

/// Who sat where in one game, and who took its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Outcome {
    players: [u32; MAX_SEATS],
    seats: u8,
    /// A bit for each seat that shares the point.
    scorers: u8,
}

impl Outcome {
    /// A game of these players, by index and in seat order. A player may fill several seats.
    ///
    /// The seats for which `scores` holds share the point equally: one for a win, all for a draw.
    /// `None` if no seat scores, or with more than six seats.
    pub fn new(players: impl IntoIterator<Item = usize>, scores: impl Fn(usize) -> bool) -> Option<Outcome> {
        let mut outcome = Outcome { players: [0; MAX_SEATS], seats: 0, scorers: 0 };
        for (seat, player) in players.into_iter().enumerate() {
            *outcome.players.get_mut(seat)? = player.try_into().ok()?;
            outcome.seats += 1;
            outcome.scorers |= u8::from(scores(seat)) << seat;
        }
        (outcome.scorers != 0).then_some(outcome)
    }

    /// Each seat's player, with its share of the point.
    pub fn points(&self) -> impl ExactSizeIterator<Item = (usize, f64)> + '_ {
        let share = 1.0 / f64::from(self.scorers.count_ones());
        (0..usize::from(self.seats))
            .map(move |seat| (self.players[seat] as usize, share * f64::from(self.scorers >> seat & 1)))
    }
}

/// Games in groups that are independent of each other, such as the rotations of a tournament.
///
/// Equal groups are stored once, so memory is bounded by the line-ups rather than by the games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    groups: BTreeMap<Box<[Outcome]>, u64>,
}

impl Outcomes {
    /// Adds games that shared an opening. An independent game is a group of one.
    pub fn add(&mut self, group: &[Outcome]) {
        match self.groups.get_mut(group) {
            Some(times) => *times += 1,
            None => self.groups.extend([(group.into(), 1)]),
        }
    }

    /// The most seats in any game.
    pub fn seats(&self) -> usize {
        self.games().map(|game| usize::from(game.seats)).max().unwrap_or(0)
    }

    /// The share of all games that a seat won, alone or with the seat opposite as its partner, from 0 to 1. `None` without games.
    pub fn win_share(&self, seat: usize) -> Option<Estimate> {
        let team = |game: &Outcome| 1 << seat | 1 << ((seat + usize::from(game.seats) / 2) % usize::from(game.seats));
        let won = |game: &&Outcome| game.scorers == 1 << seat || game.seats >= 4 && game.scorers == team(game);
        let mut share = Share::default();
        for (group, times) in self.groups() {
            share.add_clusters(group.iter().filter(won).count() as f64, group.len() as f64, times);
        }
        share.estimate()
    }

    /// One more than the highest index of a player.
    pub(crate) fn players(&self) -> usize {
        self.games().flat_map(Outcome::points).map(|(player, _)| player + 1).max().unwrap_or(0)
    }

    /// Each different group, with how often it occurred.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (&[Outcome], f64)> {
        self.groups.iter().map(|(group, &times)| (&**group, times as f64))
    }

    fn games(&self) -> impl Iterator<Item = &Outcome> {
        self.groups.keys().flatten()
    }
}
