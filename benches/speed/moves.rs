//! The move generator against a plain array generator, on one core and on mid-game positions.

use criterion::Criterion;
use halma_arena::{Settings, Tournament};
use halma_rules::{Backend, Game, MoveList, Position};

use crate::plain::{GRID, Plain, STAR};
use crate::race::race;

const POSITIONS: usize = 2000;

/// Positions from the middle three fifths of `medium`'s games against itself, four from each game.
pub(crate) fn mid_game_positions(game: &Game) -> Vec<Position> {
    let settings = Settings::new(POSITIONS as u64 / 4, 1);
    let tournament = Tournament::new(game.clone(), vec![crate::player("medium")], settings).unwrap();
    let mut positions = Vec::new();
    let sample = |record: &halma_arena::GameRecord| {
        for fifths in 1..=4 {
            let moves = &record.moves[..record.moves.len() * fifths / 5];
            positions.push(moves.iter().fold(record.start, |position, &chosen| game.after(&position, chosen)));
        }
    };
    tournament.play(sample).unwrap();
    positions
}

fn compare<const D: usize, const LONG: bool>(criterion: &mut Criterion, name: &str, directions: &[i32; D]) {
    let game = Game::new(name, if LONG { "--long" } else { "" }.parse().unwrap()).unwrap();
    let positions = mid_game_positions(&game);
    let arrays: Vec<Plain> = positions.iter().map(|position| Plain::new(&game, position)).collect();
    let paths = [Backend::fastest(), Backend::PORTABLE].map(|backend| game.clone().with_backend(backend));

    let mut plain_moves = Vec::new();
    let mut plain_list = || -> u64 {
        let list = |array: &Plain| {
            plain_moves.clear();
            array.moves::<D, LONG>(directions, |found| plain_moves.push(found));
            std::hint::black_box(&plain_moves).len() as u64
        };
        arrays.iter().map(list).sum()
    };
    let mut plain_count = || {
        let mut count = 0;
        arrays.iter().for_each(|array| array.moves::<D, LONG>(directions, |_| count += 1));
        count
    };
    let [mut list, mut portable_list] = paths.each_ref().map(|game| {
        let (positions, mut moves) = (&positions, MoveList::new());
        move || -> u64 {
            let list = |position| {
                game.list_moves(position, &mut moves);
                std::hint::black_box(&moves).len() as u64
            };
            positions.iter().map(list).sum()
        }
    });
    let [mut count, mut portable_count] =
        paths.each_ref().map(|game| || positions.iter().map(|position| game.count_moves(position) as u64).sum());
    assert_eq!([list(), count(), plain_count()], [plain_list(); 3], "both generators must find as many moves");

    let (fastest, items) = (format!("planes-{}", Backend::fastest()), positions.len() as u64);
    let title = |work| format!("{work}/{name}{}", if LONG { "-long" } else { "" });
    race(
        criterion,
        &title("list"),
        items,
        &mut [("plain", &mut plain_list), (&fastest, &mut list), ("portable", &mut portable_list)],
    );
    race(
        criterion,
        &title("count"),
        items,
        &mut [("plain", &mut plain_count), (&fastest, &mut count), ("portable", &mut portable_count)],
    );
}

pub(crate) fn moves(criterion: &mut Criterion) {
    compare::<8, false>(criterion, "halma", &GRID);
    compare::<6, false>(criterion, "star2", &STAR);
    compare::<8, true>(criterion, "halma", &GRID);
    compare::<6, true>(criterion, "star2", &STAR);
}
