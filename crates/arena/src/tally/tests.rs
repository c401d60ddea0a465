//! The tally against simulated matches whose truth is known.

use halma_rules::Seat;
use halma_stats::Rng;

use super::{Anchor, CrossTable, Identity};
use crate::{GameResult, Termination};

/// A game of a paired match, in which the first player moves first in the even games.
fn game(number: u64, players: [&str; 2], first_wins: bool, opening: u64, course: u64) -> GameResult {
    let seat = number as usize % 2;
    let seated = vec![players[seat].into(), players[1 - seat].into()];
    let mut result = GameResult::new(number, seated, Termination::Win, 9);
    result.winner = Some(if first_wins == (seat == 0) { Seat::O } else { Seat::X });
    result.identity = Identity::of(&result, true, opening, [(opening, course); 2]);
    result
}

fn table(games: impl Iterator<Item = GameResult>) -> CrossTable {
    let mut table = CrossTable::default();
    games.for_each(|game| table.add(&game));
    table
}

/// The share of 1,000 simulated matches whose score's interval holds the truth, and their mean score.
fn coverage(truth: f64, simulate: impl Fn(&mut Rng) -> CrossTable) -> (f64, f64) {
    let scores: Vec<_> = (0..1000).map(|seed| simulate(&mut Rng::new(&[seed])).total(0).score().unwrap()).collect();
    let covered = scores.iter().filter(|score| (score.low..=score.high).contains(&truth)).count();
    (covered as f64 / 1000.0, scores.iter().map(|score| score.value).sum::<f64>() / 1000.0)
}

#[test]
fn games_that_coincide_by_chance_all_count() {
    // Every win is the same short game, and every loss goes its own way.
    let (covered, mean) = coverage(0.46, |rng| {
        table((0..200).map(|number| {
            let wins = rng.chance(0.46);
            game(number, ["a", "b"], wins, 0, if wins { 0 } else { rng.bits() })
        }))
    });
    println!("coinciding games: {covered} covered, mean {mean:.3}");
    assert!(covered >= 0.94 && (mean - 0.46).abs() < 0.005);
}

#[test]
fn games_without_chance_count_once_for_each_opening() {
    let (covered, _) = coverage(0.6, |rng| {
        let wins: Vec<bool> = (0..20).map(|_| rng.chance(0.6)).collect();
        let all =
            table((0..400).map(|number| game(number, ["a", "b"], wins[number as usize % 20], number / 2 % 10, 0)));
        assert_eq!((all.games(), all.distinct(), all.repeats()), (400, 20, 380));
        all
    });
    println!("games without chance: {covered} covered");
    assert!(covered >= 0.94);
}

#[test]
fn the_first_game_that_differs_makes_all_earlier_repeats_count() {
    let all = table((0..100).map(|number| game(number, ["a", "b"], number < 99, 0, number / 99)));
    assert_eq!((all.repeats(), all.total(0).score().unwrap().value), (0, 0.99));
    assert_eq!(all.between(0, 1).counts().unwrap().as_slice(), [0, 0, 1, 0, 49]);
}

#[test]
fn a_chain_of_perfect_scores_gives_rising_lower_bounds() {
    let lineups = [["b", "a"], ["c", "b"]];
    let all = table((0..80).map(|number| game(number, lineups[number as usize / 40], true, 0, number)));
    let list = all.ratings(Anchor::at(all.index_of("a"), 1000.0));
    let [b, c] = ["b", "c"].map(|label| list.ratings[all.index_of(label).unwrap()].unwrap());
    assert!(b.low > 1200.0 && b.high.is_infinite() && (c.low - b.low - (b.low - 1000.0)).abs() < 1e-6);
    assert_eq!(list.ranked(), ["c", "b", "a"].map(|label| all.index_of(label).unwrap()));
}
