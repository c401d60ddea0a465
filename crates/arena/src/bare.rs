//! A `games.csv` without a manifest, whose rows must tell what that would have said.

use std::collections::HashMap;
use std::path::Path;

use halma_rules::{GAME_NAMES, Game};
use itertools::Itertools;

use crate::tally::hash_of;
use crate::{ArenaError, GamesReader, StoredGame};

pub(crate) struct BareFile {
    is_paired: bool,
    games: u64,
    /// The built-in games, once a blocked one has had to be replayed.
    candidates: Vec<Game>,
}

impl BareFile {
    /// Its games are paired if those of every rotation move the players on by one seat, and share an opening.
    pub(crate) fn survey(path: &Path) -> Result<BareFile, ArenaError> {
        let mut rotations = HashMap::new();
        let mut first_start = None;
        let (mut is_rotated, mut has_one_start, mut shares_moves) = (true, true, true);
        for game in GamesReader::open(path)? {
            let StoredGame { result, start, moves, .. } = game?;
            let mut players = result.players;
            let seats = players.len() as u64;
            players.rotate_right((result.number % seats) as usize);
            let own = [hash_of((&players, &start)), hash_of(moves.split_ascii_whitespace().next())];
            let (first, count) = rotations.remove(&(result.number / seats)).unwrap_or((own, 0));
            is_rotated &= own[0] == first[0];
            shares_moves &= own[1] == first[1];
            has_one_start &= *first_start.get_or_insert(hash_of(&start)) == hash_of(&start);
            rotations.extend((count + 1 < seats).then_some((result.number / seats, (first, count + 1))));
        }
        Ok(BareFile { is_paired: is_rotated && (shares_moves || !has_one_start), games: 0, candidates: Vec::new() })
    }

    /// Like [`StoredGame::place_in`]. A blocked game of no built-in board counts for nobody.
    pub(crate) fn place(&mut self, game: &mut StoredGame) {
        game.identify(self.is_paired, 0);
        if !self.is_paired {
            game.result.identity.rotation = self.games;
        }
        self.games += 1;
        if game.result.termination == crate::Termination::Blocked && self.candidates.is_empty() {
            let all = GAME_NAMES.iter().cartesian_product(["", "--long"]);
            self.candidates.extend(all.filter_map(|(name, flags)| Game::with_flags(name, flags).ok()));
        }
        self.candidates.iter().any(|candidate| game.settle_block(candidate));
    }
}
