//! Reading a claims file.

use std::ops::Range;

use halma_players::Roster;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, ValueDeserializer};

use crate::conditions::within;
use crate::{
    Check, Claim, blocking, camp, clear_home, game_length, ladder, long_jumps, position, refusing, star, strategy,
    walk, winning,
};

const VERSION: u32 = 1;
const MOST_CLAIMS: usize = 1000;

type Reader = fn(ValueDeserializer<'_>) -> Result<Box<dyn Check>, toml::de::Error>;

/// Each claim's id, title and reader.
const KNOWN: [(&str, &str, Reader); 15] = [
    ("camp-size", "The size of a camp", read::<camp::Size>),
    ("camp-slices", "Two ways to slice a camp", read::<camp::Slices>),
    ("walk", "Walking across", read::<walk::Walk>),
    ("ladder-jumps", "Jumping a ladder", read::<ladder::Jumps>),
    ("ladder-distance", "How far a ladder leads", read::<ladder::Distance>),
    ("own-camp", "What it takes to win", read::<winning::OwnCamp>),
    ("spoiling", "Spoiling", read::<blocking::Spoiling>),
    ("spoiling-rare", "How often games are blocked", read::<blocking::Rare>),
    ("refusing-to-finish", "Refusing to finish", read::<refusing::Refusing>),
    ("game-length", "The length of a game", read::<game_length::GameLength>),
    ("ladder-beats-walking", "Ladders against walking", read::<strategy::Race>),
    ("clear-home-early", "Leaving home late", read::<clear_home::ClearHome>),
    ("star-layouts", "The star's start positions", read::<star::Layouts>),
    ("star-goal", "The star's Goal figure", read::<star::Goal>),
    ("long-jumps", "Long jumps", read::<long_jumps::LongJumps>),
];

fn read<C: Check + DeserializeOwned + 'static>(
    table: ValueDeserializer<'_>,
) -> Result<Box<dyn Check>, toml::de::Error> {
    Ok(Box::new(C::deserialize(table)?))
}

/// The name of a user's own claim, which becomes part of file names and links.
fn own_id(name: &str, earlier_claims: usize) -> Result<&'static str, String> {
    let is_plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit() || letter == '-';
    if !(1..=60).contains(&name.len()) || !name.chars().all(is_plain) {
        return Err(format!("name a claim with up to 60 small letters, digits and hyphens, not {name:?}"));
    }
    within("the number of claims", earlier_claims + 1, 1..=MOST_CLAIMS)?;
    // A finding's id is `&'static str` in the public interface. The limits above keep this leak small.
    Ok(name.to_owned().leak())
}

/// Why a claims file was refused.
#[derive(Clone, Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ClaimsFileError {
    line: usize,
    cause: String,
}

/// The claims of a file, in its order.
pub struct Claims(Vec<Claim>);

impl Claims {
    /// The claims of the two published pages. The roster may have changed the players that they name.
    pub fn built_in(roster: &Roster) -> Result<Claims, ClaimsFileError> {
        Claims::parse(halma_data::CLAIMS, roster)
    }

    /// Reads a claims file. The players that it names must be in the roster.
    pub fn parse(text: &str, roster: &Roster) -> Result<Claims, ClaimsFileError> {
        let refuse = |span: Range<usize>, cause: String| {
            let line = 1 + text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
            ClaimsFileError { line, cause }
        };
        let misread = |error: toml::de::Error| refuse(error.span().unwrap_or(0..0), error.message().into());
        let tables = DeTable::parse(text).map_err(misread)?.into_inner();

        let Some(version) = tables.get("version") else {
            return Err(refuse(0..0, format!("a claims file begins with `version = {VERSION}`")));
        };
        let number = u32::deserialize(ValueDeserializer::from(version.clone())).map_err(misread)?;
        if number != VERSION {
            let cause = format!("the file has version {number}, and this program reads {VERSION}");
            return Err(refuse(version.span(), cause));
        }

        let mut claims = Vec::new();
        for (key, table) in tables.into_iter().filter(|(key, _)| key.get_ref() != "version") {
            let name = key.get_ref();
            let (id, title, check) = match KNOWN.iter().find(|known| known.0 == name) {
                Some(&(id, title, read)) => (id, title, read(table.into()).map_err(misread)?),
                None if table.get_ref().get("position").is_some() => {
                    let id = own_id(name, claims.len()).map_err(|cause| refuse(key.span(), cause))?;
                    let mut claim =
                        position::AboutPosition::deserialize(ValueDeserializer::from(table)).map_err(misread)?;
                    claim.id = id;
                    (id, id, Box::new(claim) as Box<dyn Check>)
                }
                None => {
                    let ids = KNOWN.map(|known| known.0).join(", ");
                    let cause = format!("unknown claim {name:?}; the claims are {ids}, and your own with a `position`");
                    return Err(refuse(key.span(), cause));
                }
            };
            check.validate(roster).map_err(|cause| refuse(key.span(), format!("{id}: {cause}")))?;
            claims.push(Claim { id, title, check });
        }
        if claims.is_empty() {
            return Err(refuse(0..0, "the file holds no claim".into()));
        }
        Ok(Claims(claims))
    }

    /// The claims, in the file's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Claim> {
        self.0.iter()
    }
}
