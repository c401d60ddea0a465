//! Playing games to their ends, with one thread's players.

use halma_players::{PlayerSpec, Rng};
use halma_rules::{Game, GameEnd, Move, MoveList, Position, Seat};

use crate::bout::{Bout, Stop, Treated};
use crate::entrant::{Entrant, Seated};
use crate::intervention::Intervening;
use crate::tally::Identity;
use crate::{ArenaError, Forfeit, GameRecord, GameResult, Termination, Tournament};

/// Keep the streams of openings and of players apart.
const OPENING_STREAM: u64 = 0;
const PLAYER_STREAM: u64 = 1;

/// One thread's players, which it keeps from game to game.
pub(crate) struct Referee<'a> {
    tournament: &'a Tournament,
    /// By player and seat, since a player that fills two seats must not share what it knows between them.
    players: Vec<Vec<Option<Entrant<'a>>>>,
    /// Under an intervention: the substitute, and the level that stands in for any player.
    helpers: [Option<Entrant<'a>>; 2],
    legal: MoveList,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(tournament: &'a Tournament) -> Referee<'a> {
        let unbuilt = |_| tournament.game().seats().map(|_| None).collect();
        let players = tournament.players().iter().map(unbuilt).collect();
        Referee { tournament, players, helpers: [None, None], legal: MoveList::new() }
    }

    /// Plays a game. An engine's fault is a result; only an engine that does not start is an error.
    pub(crate) fn play(&mut self, number: u64) -> Result<GameRecord, ArenaError> {
        let tournament = self.tournament;
        let (game, settings, seating) = (tournament.game(), tournament.settings(), tournament.seating(number));
        let (seated, treated) = self.seat(number, &seating.players)?;
        let opening = if tournament.swaps_seats() { number / game.sides() as u64 } else { number };
        let (given, opening_rng) =
            (tournament.opening(seating.round), Rng::new(&[settings.seed, OPENING_STREAM, opening]));

        let mut bout = Bout::new(game, given.start, seated, treated, &mut self.legal);
        let fault = match bout.play(settings, given, opening_rng) {
            Ok(()) => None,
            Err(Stop::Fault(cause)) => Some(cause),
            Err(Stop::Error(error)) => return Err(error),
        };
        let labels = seating.players.iter().map(|&index| tournament.players()[index].label().to_owned()).collect();
        let mut result = judge(game, (bout.start, &bout.moves, bout.state.position()), number, labels, fault);
        let middle = bout.moves.len().min(result.plies as usize / 2 + 1);
        let parts = [&bout.moves[..middle], &bout.moves].map(|moves| (bout.start, moves));
        result.identity = Identity::of(&result, tournament.is_paired(), (given.start, &given.moves), parts);
        let trial = bout.trial(&result, settings.move_cap);
        crate::abandon::check()?;
        let Bout { start, moves, seated, treated, .. } = bout;
        self.unseat(&seating.players, seated, treated);
        Ok(GameRecord { result, start, moves, trial })
    }

    fn seat(&mut self, number: u64, players: &[usize]) -> Result<(Vec<Seated<'a>>, Option<Treated<'a>>), ArenaError> {
        let (tournament, settings, seats) = (self.tournament, self.tournament.settings(), players.len());
        let given = settings.intervention.as_ref().and_then(|plan| plan.seat);
        let treated = given.or_else(|| tournament.game().seats().find(|seat| players[seat.index()] == 0));
        let intervention = settings.intervention.as_ref().zip(treated);
        let sit = |kept: &mut Option<Entrant<'a>>, player: &'a PlayerSpec, role: usize| {
            let entrant = kept.take().map_or_else(|| Entrant::new(tournament, player), Ok)?;
            let stream = intervention.map_or(PLAYER_STREAM, |(plan, _)| plan.stream);
            let rng = Rng::new(&[settings.seed, stream, number, role as u64]);
            Ok::<_, ArenaError>(Seated::new(player, entrant, rng, settings.limits.allowance(player)))
        };
        let first = intervention.map_or(0, |(_, treated)| treated.index());
        let seat = |(seat, &index): (usize, &usize)| {
            sit(&mut self.players[index][seat], &tournament.players()[index], (seat + seats - first) % seats)
        };
        let seated = players.iter().enumerate().map(seat).collect::<Result<_, _>>()?;
        let Some((plan, treated)) = intervention else { return Ok((seated, None)) };
        let [substitute, stand_in] = &mut self.helpers;
        let substitute = plan.substitute.as_ref().map(|(player, _)| sit(substitute, player, seats)).transpose()?;
        let mut stand_in = sit(stand_in, crate::bout::stand_in(), seats + 1)?;
        stand_in.free_of_limits();
        Ok((seated, Some(Treated { intervening: Intervening::new(plan, treated), substitute, stand_in })))
    }

    /// Notes what the players have spent, and keeps them for their next game.
    fn unseat(&mut self, players: &[usize], seated: Vec<Seated<'a>>, treated: Option<Treated<'a>>) {
        let mut spent = self.tournament.spent.lock().expect("no worker panics");
        for (&index, seated) in players.iter().zip(&seated) {
            spent[index].add(seated.time.moves, seated.time.time);
        }
        drop(spent);
        for (seat, seated) in seated.into_iter().enumerate() {
            self.players[players[seat]][seat] = Some(seated.leave());
        }
        if let Some(Treated { substitute, stand_in, .. }) = treated {
            self.helpers = [substitute.map(Seated::leave), Some(stand_in.leave())];
        }
    }
}

/// What a game that the rules have not ended becomes when people stop it, with or without a winner.
pub(crate) fn stopped_early(
    game: &Game,
    start: Position,
    moves: &[Move],
    judged: GameResult,
    winner: Option<Seat>,
) -> GameResult {
    let termination = if winner.is_some() { Termination::Resigned } else { Termination::Abandoned };
    let ahead = game.ahead(start, moves).filter(|_| winner.is_none());
    GameResult { termination, winner, ahead, first_full: None, ..judged }
}

/// The result of a game that stopped at `end`: by the rules, by a fault of the seat to move, or at the cap.
pub(crate) fn judge(
    game: &Game,
    (start, moves, end): (Position, &[Move], &Position),
    number: u64,
    players: Vec<String>,
    fault: Option<String>,
) -> GameResult {
    let mut result = GameResult::new(number, players, Termination::Capped, end.plies());
    result.has_teams = game.rules().teams;
    if let Some(by_rules) = game.result(end) {
        result.termination = by_rules.termination();
        result.winner = by_rules.winner();
        match by_rules {
            GameEnd::Stranded { loser, .. } => {
                result.forfeit = Some(Forfeit { seat: loser, cause: "home limit".into() })
            }
            GameEnd::Drawn(cause) => result.draw = Some(cause),
            _ => {}
        }
    } else if let Some(cause) = fault {
        result.termination = Termination::Forfeit;
        result.winner = game.winner_by_forfeit(end.mover());
        result.forfeit = Some(Forfeit { seat: end.mover(), cause });
    } else if game.seats().any(|seat| game.is_blocked(end, seat)) {
        result.termination = Termination::Blocked;
        result.first_full = game.blocked_first(start, moves);
    }
    result
}
