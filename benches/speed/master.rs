//! `master`'s search, which is mostly its network and its tables, on both paths.

use criterion::Criterion;
use halma_players::Rng;
use halma_rules::{Backend, Game};

use crate::moves::mid_game_positions;
use crate::race::race;

const POSITIONS: usize = 20;

pub(crate) fn master(criterion: &mut Criterion) {
    for name in ["halma", "star2"] {
        let game = Game::with_flags(name, "").unwrap();
        // The first of each game's four is early enough for the armies to be in touch.
        let positions: Vec<_> = mid_game_positions(&game).into_iter().step_by(4).take(POSITIONS).collect();
        let [mut portable, mut fastest] = [Backend::PORTABLE, Backend::fastest()].map(|backend| {
            let mut master = crate::player("master:nodes=5000").build(&game.clone().with_backend(backend)).unwrap();
            let positions = &positions;
            move || {
                let search = |position| {
                    master.new_game();
                    master.choose(position, &mut Rng::new(&[]));
                    master.nodes()
                };
                positions.iter().map(search).sum()
            }
        });
        let (nodes, label) = (portable(), format!("planes-{}", Backend::fastest()));
        assert_eq!(nodes, fastest());
        race(criterion, &format!("master/{name}"), nodes, &mut [("portable", &mut portable), (&label, &mut fastest)]);
    }
}
