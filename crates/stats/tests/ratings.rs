//! Ratings and seat shares, in cases with known answers and in simulation.

use halma_stats::{Estimate, Outcome, Outcomes, Ratings};

/// Independent games of two, as the players, the winning seat (2 for a draw) and how often.
fn fit(games: &[([usize; 2], usize, u32)]) -> Ratings {
    let mut outcomes = Outcomes::default();
    for &(players, winner, times) in games {
        (0..times).for_each(|_| outcomes.add(&[Outcome::new(players, |seat| winner == seat || winner == 2).unwrap()]));
    }
    Ratings::fit(&outcomes).unwrap()
}

#[test]
fn strength_and_first_move_are_told_apart() {
    // Odds of 6 when moving first and 1.5 when moving second: a factor of 3 for strength, and 2 for the move.
    let ratings = fit(&[([0, 1], 0, 600), ([0, 1], 1, 100), ([1, 0], 1, 200), ([1, 0], 0, 100), ([1, 0], 2, 200)]);
    assert!((ratings.difference(0, 1).unwrap().value - 400.0 * 3_f64.log10()).abs() < 0.01);
    assert!((ratings.seat_advantage(0, 1).unwrap().value - 400.0 * 2_f64.log10()).abs() < 0.01);
}

#[test]
fn what_the_games_leave_open_is_undefined() {
    assert!(Ratings::fit(&Outcomes::default()).is_none() && Outcomes::default().win_share(0).is_none());
    for times in [1, 1_000_000] {
        // Player 0 loses everything, 1 and 2 draw, and 3 and 4 meet only each other.
        let ratings =
            fit(&[([0, 1], 1), ([1, 0], 0), ([1, 2], 2), ([2, 1], 2), ([3, 4], 2)].map(|(p, w)| (p, w, times)));
        assert_eq!(ratings.best_anchor(), 1);
        assert_eq!(
            [0, 1, 2, 3, 4, 5].map(|p| ratings.difference(p, 1).is_some()),
            [false, true, true, false, false, false]
        );
        assert!(ratings.difference(2, 1).is_some_and(|elo| elo.value.abs() < 0.01 && elo.error() > 0.0));
        assert_eq!(fit(&[([0, 1], 0, times), ([1, 0], 0, times)]).seat_advantage(0, 1), None);
        assert_eq!(fit(&[([0, 1], 0, times), ([0, 1], 1, times)]).difference(0, 1), None);
    }
}

#[test]
fn a_long_ladder_of_clean_sweeps_has_no_finite_step() {
    let sweeps = (0..60).flat_map(|a| (a + 1..60).flat_map(move |b| [([a, b], 0, 3), ([b, a], 1, 3)]));
    let ratings = fit(&sweeps.collect::<Vec<_>>());
    assert!((1..60).all(|player| ratings.difference(player, player - 1).is_none()));
}

/// In half of the rotations every game draws the same luck, as if the opening decided them. Each game alone still
/// follows the model.
fn simulate(lineups: &[&[usize]], rounds: usize, random: &mut fastrand::Rng) -> (Outcomes, f64) {
    let (mut outcomes, mut first_seat_share) = (Outcomes::default(), 0.0);
    for lineup in lineups.iter().cycle().take(rounds * lineups.len()) {
        let (seats, shared_luck) = (lineup.len(), random.bool().then(|| random.f64()));
        let game = |shift| {
            let player = |seat: usize| lineup[(seat + shift) % seats];
            let weight = |seat| 10_f64.powf((60.0 * player(seat) as f64 - 30.0 * seat as f64) / 400.0);
            let total: f64 = (0..seats).map(weight).sum();
            first_seat_share += weight(0) / total / (rounds * lineups.len() * seats) as f64;
            let luck = shared_luck.unwrap_or_else(|| random.f64()) * total;
            let winner = (1..seats).filter(|&seat| (0..seat).map(weight).sum::<f64>() <= luck).count();
            Outcome::new((0..seats).map(player), |seat| seat == winner).unwrap()
        };
        outcomes.add(&(0..seats).map(game).collect::<Vec<_>>());
    }
    (outcomes, first_seat_share)
}

#[test]
fn intervals_cover_95_percent_though_games_share_openings() {
    let pairs: &[&[usize]] = &[&[0, 1], &[0, 2], &[1, 2]];
    let mut random = fastrand::Rng::with_seed(3);
    for (lineups, rounds) in [(pairs, 10), (pairs, 100), (&[&[0, 1, 2]], 100), (&[&[0, 1, 2, 0, 1, 2]], 50)] {
        let mut covered = [0; 3];
        for _ in 0..1000 {
            let (outcomes, share) = simulate(lineups, rounds, &mut random);
            let ratings = Ratings::fit(&outcomes).unwrap();
            let found = [
                (ratings.difference(2, 0), 120.0),
                (ratings.seat_advantage(0, 1), 30.0),
                (outcomes.win_share(0), share),
            ];
            for (count, (estimate, truth)) in covered.iter_mut().zip(found) {
                *count += u32::from(estimate.is_some_and(|Estimate { low, high, .. }| (low..=high).contains(&truth)));
            }
        }
        println!("{lineups:?}, {rounds} rounds: rating, seat term and win share covered in {covered:?} of 1000");
        assert!(covered.iter().all(|count| (925..=980).contains(count)));
    }
}
