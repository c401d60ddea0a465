//! Table codes and seat tokens, from the operating system's random numbers.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::refusal::Refusal;

/// Crockford's base 32, which has no I, L, O or U to misread.
const ALPHABET: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";

fn random_text<const LENGTH: usize>() -> Result<String, Refusal> {
    let mut bytes = [0; LENGTH];
    getrandom::fill(&mut bytes)?;
    Ok(bytes.iter().map(|&byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()])).collect())
}

/// Thirty bits: few enough to read aloud, and safe only because wrong codes are limited.
pub(super) fn new_code() -> Result<String, Refusal> {
    random_text::<6>()
}

/// The code that a person meant, in any letter case and with any spaces or punctuation.
pub(super) fn typed_code(text: &str) -> String {
    let symbols = text.replace(|symbol: char| !symbol.is_alphanumeric(), "");
    symbols.to_ascii_uppercase().replace('O', "0").replace(['I', 'L'], "1")
}

pub(super) type TokenDigest = [u8; 32];

const TOKEN_LENGTH: usize = 32;

/// The right to a seat: 160 random bits. A guest makes its own, so that no lost reply can cost it the seat.
#[derive(Deserialize, Serialize)]
pub(super) struct Token(String);

impl Token {
    pub(super) fn new() -> Result<Token, Refusal> {
        random_text::<TOKEN_LENGTH>().map(Token)
    }

    pub(super) fn check_length(&self) -> Result<(), Refusal> {
        let short = || Refusal::bad(format!("A token has at least {TOKEN_LENGTH} random characters."));
        (self.0.len() >= TOKEN_LENGTH).then_some(()).ok_or_else(short)
    }

    /// Only this is kept and compared, so neither the file nor the time of a comparison gives a token away.
    pub(super) fn digest(&self) -> TokenDigest {
        Sha256::digest(&self.0).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        assert_eq!(typed_code(" o1l-i zk).\n"), "0111ZK");
        let alphabet = str::from_utf8(ALPHABET).unwrap();
        assert_eq!(typed_code(&alphabet.to_lowercase()), alphabet);
    }
}
