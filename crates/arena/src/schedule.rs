//! From a game's number to who sits where.
//!
//! Games come in rotations: one line-up and one opening, with the players moved on by one seat each game. A round is
//! one rotation of every line-up, so a run that stops early is still balanced. Rotating keeps each player's
//! neighbours, so later rounds seat the line-up in other orders.

use itertools::Itertools;

#[derive(Clone)]
pub(crate) struct Schedule {
    /// The sides of the game. Where they are teams, a player fills both seats of one.
    seats: usize,
    seats_a_side: usize,
    /// How many of the first players are in every line-up, with exactly one seat each: 1 in a gauntlet, else 0.
    fixed: usize,
    /// Without the fixed players.
    lineups: Vec<Vec<usize>>,
    orders: Vec<Vec<usize>>,
}

pub(crate) struct Seating {
    /// The players' indices, in seat order.
    pub(crate) players: Vec<usize>,
    pub(crate) round: u64,
}

impl Schedule {
    /// Every choice of as many players as there are seats, or `None` if they are more than `limit`.
    ///
    /// A gauntlet, which needs two players or more, has only the choices that hold the first.
    pub(crate) fn new(players: usize, seats: usize, gauntlet: bool, limit: usize) -> Option<Schedule> {
        let fixed = usize::from(gauntlet);
        let lineups = (fixed..players).combinations(seats.min(players) - fixed).take(limit + 1).collect_vec();
        (lineups.len() <= limit).then(|| Schedule {
            seats,
            seats_a_side: 1,
            fixed,
            lineups,
            orders: circular_orders(seats),
        })
    }

    /// The same with a team in place of each seat. A rotation still has a game for each seat, so it goes round twice.
    pub(crate) fn with_seats_a_side(self, seats_a_side: usize) -> Schedule {
        Schedule { seats_a_side, ..self }
    }

    fn games_in_a_rotation(&self) -> usize {
        self.seats * self.seats_a_side
    }

    /// The place of a game's rotation when all rounds of one line-up are listed before those of the next.
    pub(crate) fn rank_by_lineup(&self, number: u64, total_games: u64) -> u64 {
        let (rotation, lineups) = (number / self.games_in_a_rotation() as u64, self.lineups.len() as u64);
        rotation % lineups * (total_games / self.games_in_a_round()) + rotation / lineups
    }

    pub(crate) fn games_in_a_round(&self) -> u64 {
        (self.lineups.len() * self.games_in_a_rotation()) as u64
    }

    pub(crate) fn seating(&self, number: u64) -> Seating {
        let (rotation, shift) = (number / self.games_in_a_rotation() as u64, number as usize % self.seats);
        let (round, lineup) = (rotation / self.lineups.len() as u64, rotation as usize % self.lineups.len());
        let lineup = &self.lineups[lineup];
        // Where players repeat to fill the seats, they take turns at having the extra one.
        let takes_turns = if (self.seats - self.fixed).is_multiple_of(lineup.len()) { 1 } else { lineup.len() };
        let (extra, order) = (round as usize % takes_turns, round as usize / takes_turns % self.orders.len());
        let player = |seat| {
            let place: usize = self.orders[order][(seat + shift) % self.seats];
            place.checked_sub(self.fixed).map_or(place, |place| lineup[(place + extra) % lineup.len()])
        };
        Seating { players: (0..self.games_in_a_rotation()).map(player).collect(), round }
    }
}

/// Every way to seat a line-up round the board, ordered so that any first few spread the neighbours evenly.
fn circular_orders(seats: usize) -> Vec<Vec<usize>> {
    let mut unused = (1..seats).permutations(seats - 1).map(|rest| [vec![0], rest].concat()).collect_vec();
    if seats == 5 {
        // The four orders with a constant stride have each pair of neighbours once. The greedy choice misses them.
        unused.sort_by_key(|order| (0..seats).any(|place| order[place] != place * order[1] % seats));
    }
    let mut followed = vec![vec![0u32; seats]; seats];
    let mut orders = Vec::new();
    let neighbours = |order: &[usize]| order.iter().copied().circular_tuple_windows::<(_, _)>().collect_vec();
    while let Some(freshest) =
        unused.iter().position_min_by_key(|order| neighbours(order).iter().map(|&(a, b)| followed[a][b]).sum::<u32>())
    {
        let order = unused.remove(freshest);
        for (a, b) in neighbours(&order) {
            followed[a][b] += 1;
        }
        orders.push(order);
    }
    orders
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seatings(players: usize, seats: usize, rounds: u64) -> Vec<Vec<usize>> {
        let schedule = Schedule::new(players, seats, false, 1000).unwrap();
        (0..rounds * schedule.games_in_a_round()).map(|number| schedule.seating(number).players).collect()
    }

    #[test]
    fn each_player_has_each_seat_equally_often() {
        for (players, seats) in (1..=7).cartesian_product(2..=6) {
            let games = seatings(players, seats, players as u64);
            let counts = games.iter().flat_map(|seating| seating.iter().enumerate()).counts();
            assert!(counts.len() == players * seats && counts.values().all_equal(), "{players} in {seats} seats");
        }
    }

    #[test]
    fn a_gauntlet_gives_the_first_player_one_seat_and_shares_the_rest_evenly() {
        for (players, seats) in (2..=7).cartesian_product(2..=6) {
            let schedule = Schedule::new(players, seats, true, 1000).unwrap();
            let numbers = 0..(players as u64 - 1) * schedule.games_in_a_round();
            let games = numbers.map(|number| schedule.seating(number).players).collect_vec();
            for game in &games {
                assert_eq!((game.iter().counts()[&0], game.iter().unique().count()), (1, players.min(seats)));
            }
            let others = games.iter().flat_map(|game| game.iter().enumerate()).filter(|(_, player)| **player != 0);
            let counts = others.counts();
            assert!(counts.len() == (players - 1) * seats && counts.values().all_equal(), "{players} in {seats}");
        }
    }

    #[test]
    fn neighbours_even_out_within_a_few_rounds() {
        for (seats, rounds, allowed_spread) in [(3, 2, 0), (4, 6, 0), (5, 4, 0), (6, 10, 2), (6, 120, 0)] {
            let first_of_each_rotation = seatings(seats, seats, rounds).into_iter().step_by(seats);
            let pairs = first_of_each_rotation.flat_map(|order| order.into_iter().circular_tuple_windows::<(_, _)>());
            let counts = pairs.counts();
            let (fewest, most) = counts.values().minmax().into_option().unwrap();
            assert!(counts.len() == seats * (seats - 1) && most - fewest <= allowed_spread, "{seats}: {counts:?}");
        }
    }
}
