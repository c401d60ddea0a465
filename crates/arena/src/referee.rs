//! Playing games to their ends, with one thread's players.

use halma_players::{PlayerSpec, Rng};
use halma_rules::{Game, GameEnd, MoveList, Position};

use crate::entrant::{Entrant, Seated};
use crate::intervention::Intervening;
use crate::table::{Stop, Table, Treated};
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
        // Where nobody swaps seats, each game gets an opening of its own.
        let is_fixed = settings.intervention.as_ref().is_some_and(|plan| plan.seat.is_some());
        let opening = if is_fixed || tournament.players().len() == 1 { number } else { seating.rotation };
        let (given, opening_rng) =
            (tournament.opening(seating.round), Rng::new(&[settings.seed, OPENING_STREAM, opening]));

        let mut table = Table::new(game, given.start, seated, treated, &mut self.legal);
        let fault = match table.play(settings, &given.moves, opening_rng) {
            Ok(()) => None,
            Err(Stop::Fault(cause)) => Some(cause),
            Err(Stop::Error(error)) => return Err(error),
        };
        let labels = seating.players.iter().map(|&index| tournament.players()[index].label().to_owned()).collect();
        let result = judge(game, &table.position, number, labels, fault);
        let trial = table.trial(&result, settings.move_cap);
        crate::abandon::check()?;
        let Table { start, moves, seated, treated, .. } = table;
        self.unseat(&seating.players, seated, treated);
        Ok(GameRecord { result, start, moves, trial })
    }

    fn seat(&mut self, number: u64, players: &[usize]) -> Result<(Vec<Seated<'a>>, Option<Treated<'a>>), ArenaError> {
        let (tournament, settings, seats) = (self.tournament, self.tournament.settings(), players.len());
        let treated = tournament.game().seats().find(|seat| players[seat.index()] == 0);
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
        let mut stand_in = sit(stand_in, crate::table::stand_in(), seats + 1)?;
        stand_in.free_of_limits();
        Ok((seated, Some(Treated { intervening: Intervening::new(plan, treated), substitute, stand_in })))
    }

    /// Notes what the players have spent, and keeps them for their next game.
    fn unseat(&mut self, players: &[usize], seated: Vec<Seated<'a>>, treated: Option<Treated<'a>>) {
        let mut spent = self.tournament.spent.lock().expect("no worker panics");
        for (&index, seated) in players.iter().zip(&seated) {
            spent[index].0.add(seated.time.moves, seated.time.time);
            spent[index].1.add(seated.nodes);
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

/// The result of a game that stopped at this position: by the rules, by a fault of the seat to move, or at the cap.
pub(crate) fn judge(
    game: &Game,
    end: &Position,
    number: u64,
    players: Vec<String>,
    fault: Option<String>,
) -> GameResult {
    let forfeit = |seat, cause| (Termination::Forfeit, game.only_opponent(seat), Some(Forfeit { seat, cause }));
    let (termination, winner, forfeit) = match (game.result(end), fault) {
        (Some(GameEnd::Won(seat)), _) => (Termination::Win, Some(seat), None),
        (Some(GameEnd::Stranded { loser, .. }), _) => forfeit(loser, "home limit".into()),
        (Some(GameEnd::Drawn(cause)), _) => {
            return GameResult {
                draw: Some(cause),
                ..GameResult::new(number, players, Termination::Draw, None, None, end.plies())
            };
        }
        (Some(end), _) => unreachable!("the referee knows every way to end, but not that {end}"),
        (None, Some(cause)) => forfeit(end.mover(), cause),
        (None, None) if game.seats().any(|seat| game.is_blocked(end, seat)) => (Termination::Blocked, None, None),
        (None, None) => (Termination::Capped, None, None),
    };
    GameResult::new(number, players, termination, winner, forfeit, end.plies())
}
