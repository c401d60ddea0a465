//! Each habit against a plain statement of it, and the players under it.

use halma_players::{Constraint, Restriction, Rng, Roster, Turns};
use halma_rules::{Game, Move, MoveList, Position};
use itertools::Itertools;

fn positions(game: &Game) -> Vec<Position> {
    let (mut player, mut rng) = (Roster::default().resolve("easy").unwrap().build(game).unwrap(), Rng::new(&[1]));
    let next = |position: &Position| {
        Some(game.after(position, player.choose(position, &mut rng))).filter(|next| !game.is_over(next))
    };
    std::iter::successors(Some(game.start()), next).take(300).step_by(7).collect()
}

fn allowed(game: &Game, position: &Position, habit: Option<Constraint>) -> Vec<Move> {
    let mut moves = MoveList::new();
    game.list_moves(position, &mut moves);
    Restriction::narrow(
        &habit.map(|habit| Restriction::new(habit, Turns::ALL)).into_iter().collect_vec(),
        game,
        position,
        &mut moves,
    );
    moves.iter().collect()
}

#[test]
fn a_habit_leaves_the_moves_that_its_plain_statement_does() {
    for game in
        [("halma", ""), ("star3", ""), ("star2", "--long")].map(|(name, flags)| Game::with_flags(name, flags).unwrap())
    {
        for position in positions(&game) {
            let (seat, all) = (position.mover(), allowed(&game, &position, None));
            let row = |cell| game.row(seat, cell);
            let gain = |chosen: Move| row(chosen.to) - row(chosen.from);
            let gap =
                |position: &Position| position.army(seat).iter().map(row).minmax().into_option().map(|(a, b)| b - a);
            let jumps =
                |chosen: Move| if chosen.is_jump() { game.route(&position, chosen).unwrap().len() - 1 } else { 0 };
            let advancing = all.iter().copied().filter(|&chosen| gain(chosen) > 0);
            let rearmost = advancing.clone().map(|chosen| row(chosen.from)).min();
            let longest = advancing.filter(|chosen| chosen.is_jump()).map(gain).max();
            let cases: [(Constraint, &dyn Fn(Move) -> bool); 6] = [
                (Constraint::ForwardOnly, &|chosen| gain(chosen) > 0),
                (Constraint::MostJumps(0), &|chosen| jumps(chosen) == 0),
                (Constraint::MostJumps(2), &|chosen| jumps(chosen) <= 2),
                (Constraint::MostGap(6), &|chosen| gap(&game.after(&position, chosen)) <= gap(&position).max(Some(6))),
                (Constraint::RearmostFirst, &|chosen| gain(chosen) > 0 && Some(row(chosen.from)) == rearmost),
                (Constraint::LongestJump, &|chosen| chosen.is_jump() && Some(gain(chosen)) == longest),
            ];
            for (habit, keeps) in cases {
                let kept = all.iter().copied().filter(|&chosen| keeps(chosen)).collect_vec();
                assert_eq!(
                    allowed(&game, &position, Some(habit)),
                    if kept.is_empty() { all.clone() } else { kept },
                    "{habit:?}"
                );
            }
        }
    }
}

#[test]
fn master_keeps_to_a_habit_in_the_moves_that_it_foresees() {
    let game = Game::with_flags("star2", "").unwrap();
    let mut foreseen = 0;
    for habit in [Constraint::MostJumps(0), Constraint::Lane(1), Constraint::RearmostFirst] {
        let mut master = Roster::default().resolve("master:nodes=2000").unwrap().build(&game).unwrap();
        master.restrict(&[Restriction::new(habit, Turns::ALL)]);
        for start in positions(&game).into_iter().take(6) {
            let mut line = Vec::new();
            master.think(&start, &mut Rng::new(&[1]), &Default::default(), &mut |info| line = info.line.clone());
            for (position, chosen) in game.turns(start, &line).filter(|(position, _)| position.mover() == start.mover())
            {
                assert!(allowed(&game, &position, Some(habit)).contains(&chosen), "{habit:?}");
                foreseen += usize::from(position != start);
            }
        }
    }
    assert!(foreseen > 18, "{foreseen}");
}
