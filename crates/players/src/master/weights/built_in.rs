//! The weights that come with `master`.

use halma_rules::Game;

use super::Weights;

/// By the game that they were learned on, with whether it had long jumps.
const BUILT_IN: [(&str, bool, &[u8]); 10] = [
    ("halma", false, include_bytes!("../../../weights/halma.weights")),
    ("halma", true, include_bytes!("../../../weights/halma-long.weights")),
    ("halma4", false, include_bytes!("../../../weights/halma4.weights")),
    ("halma10", false, include_bytes!("../../../weights/halma10.weights")),
    ("halma8", false, include_bytes!("../../../weights/halma8.weights")),
    ("grid:9:6:4-3-2-1", false, include_bytes!("../../../weights/star-core.weights")),
    ("star2", false, include_bytes!("../../../weights/star2.weights")),
    ("star2", true, include_bytes!("../../../weights/star2-long.weights")),
    ("star3", false, include_bytes!("../../../weights/star3.weights")),
    ("star6", false, include_bytes!("../../../weights/star6.weights")),
];

impl Weights {
    /// The built-in weights that suit a game best. A board that has none gets a plain estimate by distance.
    pub fn built_in(game: &Game) -> Weights {
        match nearest(game) {
            Some((.., bytes)) => Weights::from_bytes(bytes, game).expect("a test reads each built-in file"),
            None => Weights::by_distance(game),
        }
    }

    /// What `master` uses instead, in words, if it has no weights that were learned on this board with these jumps.
    pub fn stand_in(game: &Game) -> Option<String> {
        match nearest(game) {
            Some((name, long, _)) if (name, long) == (game.name(), game.rules().long) => None,
            Some((name, long, _)) => Some(format!("those of {name}{}", if long { " --long" } else { "" })),
            None => Some("a plain estimate by distance".into()),
        }
    }
}

fn nearest(game: &Game) -> Option<(&'static str, bool, &'static [u8])> {
    let name = match game.name() {
        "star4" => "star3",
        "star5" => "star6",
        name => name,
    };
    let of_board = BUILT_IN.into_iter().filter(|(learned_on, ..)| *learned_on == name);
    of_board.max_by_key(|(_, long, _)| *long == game.rules().long)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_file_is_read_for_its_own_game_and_all_fit_in_5_mb() {
        for (name, long, bytes) in BUILT_IN {
            let game = Game::with_flags(name, if long { "--long" } else { "" }).unwrap();
            assert!(Weights::built_in(&game).to_bytes() == bytes && Weights::stand_in(&game).is_none(), "{game}");
        }
        assert!(BUILT_IN.iter().map(|(.., bytes)| bytes.len()).sum::<usize>() < 5_000_000);
    }
}
