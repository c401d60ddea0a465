//! Which field of a record has which role.

use std::collections::BTreeMap;
use std::str::FromStr;

use halma_rules::Seat;
use itertools::Itertools;

use super::{Rejection, Stated, Submission};
use crate::sheet::plain_name;

const ROLES: [&str; 12] = ["id", "moves", "result", "player", "opponent", "side", "o", "x", "y", "t", "u", "b"];

/// The columns that are not named as their roles. It is written `ROLE=COLUMN,…`.
#[derive(Clone, Debug, Default)]
pub struct Columns(BTreeMap<String, String>);

impl FromStr for Columns {
    type Err = String;

    fn from_str(text: &str) -> Result<Columns, String> {
        let entry = |entry: &str| {
            let (role, column) = entry.split_once('=').ok_or(format!("write {entry:?} as ROLE=COLUMN"))?;
            let role = Some(plain_name(role)).filter(|role| ROLES.contains(&role.as_str()));
            Ok((role.ok_or(format!("{entry:?} has no known role; they are {}", ROLES.join(", ")))?, plain_name(column)))
        };
        text.split(',').map(entry).collect::<Result<_, String>>().map(Columns)
    }
}

impl Columns {
    pub(super) fn name<'a>(&'a self, role: &'a str) -> &'a str {
        self.0.get(role).map_or(role, String::as_str)
    }

    /// The roles that say who played, given which columns there are. It fails if one that is needed is not there.
    pub(super) fn player_roles(&self, seats: usize, names: &[String]) -> Result<&'static [&'static str], String> {
        let has = |role: &&str| names.iter().any(|name| name == self.name(role));
        let (by_side, by_seat) = (&ROLES[3..6], &ROLES[6..6 + seats]);
        let has_seats = by_seat.iter().all(has) || by_seat.iter().any(|&role| self.0.contains_key(role));
        let roles = if has_seats && !self.0.contains_key("player") { by_seat } else { by_side };
        let needed = roles.iter().copied().chain(["moves"]).chain(self.0.keys().map(String::as_str));
        match needed.unique().filter(|role| !has(role)).map(|role| self.name(role)).join(", ") {
            missing if missing.is_empty() => Ok(roles),
            missing => Err(format!(
                "it has no column {missing}; say with --columns ROLE=COLUMN which of {} has that role",
                names.iter().take(30).join(", ")
            )),
        }
    }

    /// The game of a record, whose `field` gives the text in a column.
    pub(super) fn submission<'a>(
        &self,
        place: String,
        (seats, roles): (usize, &[&str]),
        field: impl Fn(&str) -> &'a str,
    ) -> Result<Submission, Rejection> {
        let text = |role| field(self.name(role)).trim();
        let mut game =
            Submission { place, id: text("id").into(), moves: text("moves").into(), ..Submission::default() };
        let own = roles
            .contains(&"side")
            .then(|| side(text("side"), seats))
            .transpose()
            .map_err(|cause| game.rejected(cause))?;
        for (seat, role) in Seat::ALL.into_iter().zip(&ROLES[6..6 + seats]) {
            match own {
                Some(own) if own == seat => game.seat(text("player"), false),
                Some(_) => game.seat(text("opponent"), true),
                None => game.seat(text(role), is_built_in(text(role))),
            }
        }
        let names = game.players.iter().map(|(name, _)| name.as_str()).collect_vec();
        game.result = Stated::read(text("result"), &names, own).map_err(|cause| game.rejected(cause))?;
        Ok(game)
    }
}

/// Where nothing says who is a person, a player with the name of a built-in one is taken for a computer.
pub(super) fn is_built_in(name: &str) -> bool {
    static ROSTER: std::sync::LazyLock<halma_players::Roster> = std::sync::LazyLock::new(Default::default);
    let base = name.split(':').next().unwrap_or_default();
    ROSTER.players().iter().any(|player| player.label().eq_ignore_ascii_case(base))
}

fn side(text: &str, seats: usize) -> Result<Seat, String> {
    const ORDINALS: [&str; Seat::COUNT] = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let word = text.trim_end_matches(".0").to_lowercase();
    let is_meant =
        |seat: &Seat| [ORDINALS[seat.index()], &(seat.index() + 1).to_string(), &seat.to_string()].contains(&&*word);
    let found = Seat::ALL.into_iter().take(seats).find(is_meant);
    found.ok_or_else(|| format!("its side is {text:?}, not first or second, 1 or 2, or a seat's letter"))
}
