//! Tables against published counts, and against a plain solver that knows only the rules crate.

use std::collections::HashMap;

use halma_rules::{Game, GameEnd, MoveList, Position, Seat};
use halma_table::{Table, TableError, Value};
use itertools::Itertools;

fn game(name: &str, flags: &str) -> Game {
    Game::new(name, flags.parse().unwrap()).unwrap()
}

fn solve(game: &Game) -> Table {
    Table::solve(game, 1 << 30, &|_| true).unwrap()
}

fn all_positions(game: &Game) -> Vec<Position> {
    let (cells, pieces) = (game.board().cells(), game.home(Seat::O).len());
    let mut positions = Vec::new();
    for o in cells.iter().combinations(pieces) {
        for x in cells.iter().filter(|cell| !o.contains(cell)).combinations(pieces) {
            let both = o.iter().map(|&cell| (cell, Seat::O)).chain(x.iter().map(|&cell| (cell, Seat::X)));
            positions.extend(game.seats().map(|mover| game.set_up(both.clone(), mover).unwrap()));
        }
    }
    positions
}

/// Minimax, one ply deeper in each round, with no symmetry and no backward moves.
fn plain_values(game: &Game, positions: &[Position]) -> Vec<Value> {
    let key = |position: &Position| (position.army(Seat::O), position.army(Seat::X), position.mover());
    let numbers: HashMap<_, usize> = positions.iter().map(key).zip(0..).collect();
    let mut moves = MoveList::new();
    let children = |position| {
        game.list_moves(position, &mut moves);
        moves.iter().map(|chosen| numbers[&key(&game.after(position, chosen))]).collect()
    };
    let children: Vec<Vec<usize>> = positions.iter().map(children).collect();
    let ending = |position: &Position| match game.result(position).and_then(GameEnd::winner) {
        Some(winner) if winner == position.mover() => Value::Win(0),
        Some(_) => Value::Loss(0),
        None => Value::Draw,
    };
    let mut values: Vec<Value> = positions.iter().map(ending).collect();
    loop {
        let worth = |&child: &usize| match values[child] {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Win(plies + 1),
        };
        let best = |(children, &old): (&Vec<usize>, _)| children.iter().map(worth).max().unwrap_or(old);
        let deeper: Vec<Value> = children.iter().zip(&values).map(best).collect();
        if deeper == values {
            return values;
        }
        values = deeper;
    }
}

#[test]
fn the_small_published_rows_are_matched() {
    for (name, row) in [("grid:7:6:1", [4_704, 2_304, 0, 96]), ("grid:7:6:2", [2_542_512, 1_265_851, 0, 10_810])] {
        let counts = solve(&game(name, "--win filled")).counts();
        assert_eq!([counts.positions, counts.wins, counts.draws, counts.illegal], row, "{name}");
    }
}

#[test]
#[ignore = "takes 350 MB and about a minute"]
fn the_large_published_row_is_matched() {
    let counts = solve(&game("grid:7:6:2-1", "--win filled")).counts();
    assert_eq!(
        [counts.positions, counts.wins, counts.draws, counts.illegal],
        [559_352_640, 279_297_470, 180_860, 576_840]
    );
}

#[test]
fn every_value_and_distance_agrees_with_a_plain_solver() {
    let options = ["--win filled", "--goal-lock", "--home-first", "--long"];
    let small = ["grid:3:4:2-1", "grid:3:6:2-1", "grid:3:8:2", "grid:2:4:2"];
    let cases = small.into_iter().cartesian_product(options.into_iter().powerset().map(|flags| flags.join(" ")));
    let larger = [("grid:8:8:1", "--long"), ("grid:4:6:2", "--win filled"), ("grid:4:4:1-1", "--goal-lock")];
    for (name, flags) in cases.chain(larger.map(|(name, flags)| (name, flags.into()))) {
        let game = game(name, &flags);
        let (table, positions) = (solve(&game), all_positions(&game));
        let values = plain_values(&game, &positions);
        for (position, &value) in positions.iter().zip(&values) {
            assert_eq!(table.value(position), Some(value), "{game}: {}", game.position_text(position));
        }
        let draws = values.iter().filter(|&&value| value == Value::Draw).count();
        assert_eq!([table.counts().positions, table.counts().draws], [positions.len() as u64, draws as u64], "{game}");
    }
}

#[test]
fn the_caller_can_stop_the_work() {
    let stopped = Table::solve(&game("grid:5:6:1", ""), 1 << 20, &|progress| progress.plies < 3);
    assert!(matches!(stopped, Err(TableError::Stopped(3))));
}
