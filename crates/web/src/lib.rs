//! The rules and players for JavaScript. Positions, moves and players cross as text.

use std::collections::HashMap;

use halma_players::{Kind, Player, PlayerSpec, Roster, Weights, turn_rng};
use halma_rules::{Assumption, Game, GameEnd, GameState, MoveList, Position, Seat};
use serde_json::json;
use wasm_bindgen::prelude::*;

/// A `master` holds megabytes, so only so many players stay built.
const KEPT_PLAYERS: usize = 16;
/// In a position's text, what parts the start from the moves since.
const MOVES: &str = " moves ";

/// One game's rules, and the players that can be asked for.
#[wasm_bindgen]
pub struct Lab {
    game: Game,
    roster: Roster,
    weights: Option<Weights>,
    players: HashMap<String, Box<dyn Player>>,
    nodes: u64,
}

#[wasm_bindgen]
impl Lab {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, rules: &str, players: &str) -> Result<Lab, JsError> {
        let (game, roster) =
            (Game::with_flags(game, rules)?, Roster::default().with_file(players.trim_start_matches('\u{feff}'))?);
        Ok(Lab { game, roster, weights: None, players: HashMap::new(), nodes: 0 })
    }

    /// As JSON, all that is fixed.
    pub fn layout(&self) -> String {
        let (game, board) = (&self.game, self.game.board());
        let cell = |cell| {
            let home = game.seats().find(|&seat| game.home(seat).contains(cell)).map(|seat| seat.letter());
            let goal = game.seats().find(|&seat| game.goal(seat).contains(cell)).map(|seat| seat.letter());
            json!({"name": board.name(cell), "x": board.centre(cell).0, "y": board.centre(cell).1, "home": home, "goal": goal})
        };
        let cells: Vec<_> = board.in_reading_order(board.cells()).map(cell).collect();
        let seats: Vec<_> = game.seats().map(|seat| seat.letter()).collect();
        let partner = |seat: Seat| Some((seat.to_string(), json!(game.partner(seat)?.letter())));
        let partners: serde_json::Map<_, _> = game.seats().filter_map(partner).collect();
        json!({"start": game.position_text(&game.start()), "seats": seats, "partners": partners, "cells": cells, "levels": self.roster.named_levels(game)}).to_string()
    }

    /// As JSON, the pieces, the seat to move and the result.
    pub fn state(&self, position: &str) -> Result<String, JsError> {
        let (game, position) = (&self.game, self.read(position)?);
        let piece = |cell| Some((game.board().name(cell).to_owned(), json!(position.piece_at(cell)?.letter())));
        let pieces: serde_json::Map<_, _> = position.occupied().iter().filter_map(piece).collect();
        let end = game.result(&position);
        let (winner, result) =
            (end.and_then(GameEnd::winner).map(|seat| seat.letter()), end.map(|end| end.to_string()));
        Ok(json!({"pieces": pieces, "mover": position.mover().letter(), "winner": winner, "result": result})
            .to_string())
    }

    pub fn moves(&self, position: &str) -> Result<Vec<String>, JsError> {
        let mut moves = MoveList::new();
        self.game.list_moves(&self.read(position)?, &mut moves);
        Ok(moves.iter().map(|chosen| self.game.move_text(chosen)).collect())
    }

    pub fn route(&self, position: &str, text: &str) -> Result<Vec<String>, JsError> {
        let (_, route) = self.game.parse_route(&self.read(position)?, text)?;
        Ok(route.into_iter().map(|cell| self.game.board().name(cell).into()).collect())
    }

    /// Under rules that look back, the next position is written as its start and all moves since.
    pub fn play(&self, position: &str, text: &str) -> Result<String, JsError> {
        let (game, before) = (&self.game, self.read(position)?);
        let chosen = game.parse_move(&before, text)?;
        Ok(match game.rules().breaks(Assumption::Memoryless) {
            None => game.position_text(&game.after(&before, chosen)),
            Some(_) => {
                format!("{position}{}{}", if position.contains(MOVES) { " " } else { MOVES }, game.move_text(chosen))
            }
        })
    }

    /// The file that must be loaded before this player can move, if there is one.
    pub fn weights_wanted(&self, player: &str) -> Result<Option<String>, JsError> {
        let player = self.roster.resolve(player)?;
        if !matches!(player.kind(), Kind::Master(_)) || self.weights.is_some() {
            return Ok(None);
        }
        match player.files().first() {
            Some(own) => Err(JsError::new(&format!("give the contents of {} to open() as weights", own.display()))),
            None => Ok(Weights::built_in_file(&self.game).map(String::from)),
        }
    }

    pub fn load_weights(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        self.weights = Some(Weights::from_bytes(bytes, &self.game)?);
        Ok(())
    }

    /// The player forgets earlier calls, so that the move depends on the arguments alone.
    pub fn choose(
        &mut self,
        position: &str,
        name: &str,
        seed: u64,
        milliseconds: Option<u32>,
    ) -> Result<String, JsError> {
        let state = self.replay(position)?;
        let position = *state.position();
        if let Some(end) = self.game.result(&position) {
            return Err(JsError::new(&format!("the game is over: {end}")));
        }
        let key = format!("{milliseconds:?} {name}");
        if !self.players.contains_key(&key) {
            let player = self.build(self.roster.resolve(name)?, milliseconds)?;
            if self.players.len() == KEPT_PLAYERS {
                self.players.clear();
            }
            self.players.insert(key.clone(), player);
        }
        let player = self.players.get_mut(&key).expect("it is built");
        player.new_game();
        let chosen = player.think_in(&state, &mut turn_rng(seed, &position), &Default::default(), &mut |_| ());
        self.nodes = player.nodes();
        Ok(self.game.move_text(chosen))
    }

    pub fn nodes(&self) -> f64 {
        self.nodes as f64
    }
}

impl Lab {
    fn read(&self, text: &str) -> Result<Position, JsError> {
        Ok(*self.replay(text)?.position())
    }

    fn replay(&self, text: &str) -> Result<GameState, JsError> {
        let (start, moves) = text.split_once(MOVES).unwrap_or((text, ""));
        let mut state = GameState::new(&self.game, self.game.parse_position(start)?);
        for word in moves.split_whitespace() {
            state.play_text(&self.game, word)?;
        }
        Ok(state)
    }

    fn build(&self, mut player: PlayerSpec, milliseconds: Option<u32>) -> Result<Box<dyn Player>, JsError> {
        if matches!(player.kind(), Kind::Master(_)) {
            // WebAssembly has no threads here.
            player = player.with("threads", "1")?;
            player =
                milliseconds.into_iter().try_fold(player, |player, time| player.with("movetime", &time.to_string()))?;
        }
        Ok(self
            .weights
            .as_ref()
            .map_or_else(|| player.build(&self.game), |weights| player.build_with(&self.game, weights))?)
    }
}
