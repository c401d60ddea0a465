//! The weights that come with `master`.

use halma_rules::Game;

use super::Weights;

/// A built-in file, by the game that it was learned on and whether that had long jumps.
type Entry = (&'static str, bool, &'static str, &'static [u8]);

/// In WebAssembly a page fetches the one file that it needs, so none is embedded.
macro_rules! entries {
    ($(($game:literal, $long:literal, $file:literal),)*) => {
        &[$((
            $game,
            $long,
            $file,
            #[cfg(not(target_family = "wasm"))]
            include_bytes!(concat!("../../../weights/", $file)),
            #[cfg(target_family = "wasm")]
            &[],
        )),*]
    };
}

const BUILT_IN: &[Entry] = entries![
    ("halma", false, "halma.weights"),
    ("halma", true, "halma-long.weights"),
    ("halma4", false, "halma4.weights"),
    ("halma10", false, "halma10.weights"),
    ("halma8", false, "halma8.weights"),
    ("grid:9:6:4-3-2-1", false, "star-core.weights"),
    ("star2", false, "star2.weights"),
    ("star2", true, "star2-long.weights"),
    ("star2-15", false, "star2-15.weights"),
    ("star3", false, "star3.weights"),
    ("star4", false, "star4.weights"),
    ("star6", false, "star6.weights"),
];

impl Weights {
    /// The built-in weights that suit a game best. A board that has none gets a plain estimate by distance.
    pub fn built_in(game: &Game) -> Weights {
        match nearest(game) {
            Some((.., bytes @ [_, ..])) => Weights::from_bytes(bytes, game).expect("a test reads each built-in file"),
            _ => Weights::by_distance(game),
        }
    }

    /// The name of the file that holds those weights, if there is one. A WebAssembly build must load it itself.
    pub fn built_in_file(game: &Game) -> Option<&'static str> {
        nearest(game).map(|(_, _, file, _)| file)
    }

    /// What `master` uses instead, in words, if it has no weights that were learned on this board with these jumps.
    pub fn stand_in(game: &Game) -> Option<String> {
        match nearest(game) {
            Some((name, long, ..)) if (name, long) == (game.name(), game.rules().long) => None,
            Some((name, long, ..)) => Some(format!("those of {name}{}", if long { " --long" } else { "" })),
            None => Some("a plain estimate by distance".into()),
        }
    }
}

fn nearest(game: &Game) -> Option<Entry> {
    let name = match game.name() {
        "star:4:2" => "star2",
        "star:4:3" => "star3",
        "star:4:4" => "star4",
        "star5" | "star:4:5" | "star:4:6" => "star6",
        name => name,
    };
    let of_board = BUILT_IN.iter().copied().filter(|(learned_on, ..)| *learned_on == name);
    of_board.max_by_key(|(_, long, ..)| *long == game.rules().long)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_built_in_file_is_read_for_its_own_game_and_all_fit_in_5_mb() {
        for &(name, long, _, bytes) in BUILT_IN {
            let game = Game::with_flags(name, if long { "--long" } else { "" }).unwrap();
            assert!(Weights::built_in(&game).to_bytes() == bytes && Weights::stand_in(&game).is_none(), "{game}");
        }
        assert!(BUILT_IN.iter().map(|(.., bytes)| bytes.len()).sum::<usize>() < 5_000_000);
    }
}
