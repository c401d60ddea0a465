//! The named levels: evenly spaced players for each of the two main boards, from `beginner` to `master-1000`.

use std::sync::LazyLock;

use halma_rules::{Game, Shape};
use serde::{Deserialize, Serialize};

use crate::{Habit, Kind, PlayerSpec, Roster};

/// A level to offer to people.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct NamedLevel {
    /// The built-in player's name.
    pub name: String,
    /// Its Elo above `beginner`, on the board for which it was measured.
    pub elo: Option<i32>,
    /// How it plays, in a sentence.
    pub about: String,
}

#[derive(Deserialize)]
struct Entry {
    name: String,
    /// Absent for a player that is built in anyway.
    player: Option<String>,
    elo: i32,
}

#[derive(Deserialize)]
struct File {
    halma: Vec<Entry>,
    star2: Vec<Entry>,
}

static FILE: LazyLock<File> = LazyLock::new(|| toml::from_str(halma_data::LEVELS).expect("a test reads the levels"));

/// The board whose levels serve a game, and those levels.
fn ladder_for(game: &Game) -> (&'static str, &'static [Entry]) {
    if game.board().shape() == Shape::Star { ("star2", &FILE.star2) } else { ("halma", &FILE.halma) }
}

impl Roster {
    pub(crate) fn with_named_levels(self) -> Roster {
        let made = FILE.halma.iter().chain(&FILE.star2).filter_map(|entry| Some((&entry.name, entry.player.as_ref()?)));
        made.fold(self, |roster, (name, text)| {
            let player = roster.resolve(text).and_then(|player| player.named(name));
            roster.with_player(player.expect("a test reads the levels"))
        })
    }

    /// The named levels for a game, weakest first. Other grids get those of `halma`, and other stars those of `star2`.
    pub fn named_levels(&self, game: &Game) -> Vec<NamedLevel> {
        let (board, entries) = ladder_for(game);
        let built_in = Roster::default();
        let level = |Entry { name, elo, .. }: &Entry| {
            let player = self.resolve(name).ok()?;
            let is_as_measured =
                game.to_string() == board && built_in.resolve(name).is_ok_and(|measured| measured == player);
            Some(NamedLevel { name: name.clone(), elo: is_as_measured.then_some(*elo), about: player.about()? })
        };
        entries.iter().filter_map(level).collect()
    }

    /// Whether a name is that of one of a game's [named levels](Roster::named_levels).
    pub fn is_level_for(game: &Game, name: &str) -> bool {
        ladder_for(game).1.iter().any(|entry| entry.name == name)
    }

    /// Whether a player is a named level of one board alone.
    pub fn is_named_level(name: &str) -> bool {
        FILE.halma.iter().chain(&FILE.star2).any(|entry| entry.name == name && entry.player.is_some())
    }
}

impl PlayerSpec {
    /// How it plays, in a sentence for a visitor. `None` for a kind that is not made to be weakened.
    pub fn about(&self) -> Option<String> {
        let (manner, handicaps) = match self.kind() {
            Kind::Master(master) => {
                let manner = match master.nodes {
                    Some(1) => "Judges positions like the engine, without searching".into(),
                    Some(nodes) => format!("Searches {nodes} positions a move"),
                    None => "Searches deeply".into(),
                };
                (manner, &master.handicaps)
            }
            Kind::Habits(player) => {
                let has = |habit| player.weights[habit] != 0.0;
                let manner = match [Habit::Setup, Habit::Reply, Habit::Centre, Habit::Last].map(has) {
                    [true, ..] => "Plans its next move, and watches your reply",
                    [_, true, ..] => "Watches your reply, but makes no plans",
                    [_, _, true, _] => "Keeps to the centre and brings up its last piece, but never looks ahead",
                    [.., true] => "Brings up its last piece, but strays from the centre",
                    _ => "Goes for the longest jump, and leaves pieces behind",
                };
                (manner.into(), &player.handicaps)
            }
            Kind::Level(level) => {
                let looks = if level.candidates > 1 { ", with an eye on your reply" } else { "" };
                let slips = if level.slip > 0.0 { ", though it often plays a lesser move" } else { "" };
                (format!("Goes for the longest jump{looks}{slips}"), &level.handicaps)
            }
            _ => return None,
        };
        Some(match (100.0 * handicaps.share_overlooked()).round() {
            0.0 => format!("{manner}."),
            percent => format!("{manner}; it overlooks {percent}% of double jumps that turn."),
        })
    }
}

#[cfg(test)]
mod tests {
    use halma_rules::MoveList;

    use super::*;
    use crate::{Rng, is_plain_win};

    #[test]
    fn each_board_has_levels_from_beginner_to_master_at_most_300_elo_apart() {
        for name in ["halma", "star2"] {
            let levels = Roster::default().named_levels(&Game::with_flags(name, "").unwrap());
            assert_eq!([&levels[0].name, &levels[levels.len() - 1].name], ["beginner", "master-1000"]);
            assert!(
                levels.windows(2).all(|pair| (150..=300).contains(&(pair[1].elo.unwrap() - pair[0].elo.unwrap()))),
                "{levels:?}"
            );
        }
        let other = Roster::default().named_levels(&Game::with_flags("star3", "").unwrap());
        assert!(other.len() > 5 && other.iter().all(|level| level.elo.is_none()));
    }

    #[test]
    fn no_level_passes_up_a_plain_win_or_walls_the_other_in() {
        let (game, roster, mut rng) = (Game::with_flags("star2", "").unwrap(), Roster::default(), Rng::new(&[1]));
        let others = [
            "easy",
            "casual",
            "level:slip=1,pool=64",
            "master:nodes=1,noise=3000",
            "master:nodes=30,noise=600,miss_jump=0.9",
        ];
        let named = roster.named_levels(&game).into_iter().map(|level| level.name).filter(|name| name != "master-1000");
        for name in named.chain(others.map(String::from)) {
            for _ in 0..6 {
                let mut players = [&name, "beginner"].map(|name| roster.resolve(name).unwrap().build(&game).unwrap());
                let (mut position, mut moves) = (game.start(), MoveList::new());
                while !game.is_over(&position) && position.plies() < 600 {
                    game.list_moves(&position, &mut moves);
                    let can_win = moves.iter().any(|chosen| is_plain_win(&game, &position, chosen));
                    let chosen = players[position.mover().index()].choose(&position, &mut rng);
                    game.play(&mut position, chosen);
                    assert!(!can_win || game.is_over(&position), "{name}");
                }
                assert!(!game.is_blocked(&position, halma_rules::Seat::O), "{name}");
            }
        }
    }
}
