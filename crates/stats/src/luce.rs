//! Luce's choice model: a seat wins in proportion to `exp(its player's strength + its own term)`.
//!
//! With two seats that is the Bradley-Terry model behind Elo, with a first-move term.

use std::collections::BTreeMap;

use crate::cholesky::{Cholesky, Matrix, dot};
use crate::outcomes::{MAX_SEATS, Outcome, Outcomes};

const MAX_STEPS: usize = 200;
const MAX_HALVINGS: i32 = 50;

/// The parameters are the seats' terms and then the players' strengths, in log-odds.
pub(crate) fn parameter_of(player: usize) -> usize {
    MAX_SEATS + player
}

pub(crate) struct Model {
    /// Each different game, with how often it occurred.
    games: BTreeMap<Outcome, f64>,
    /// Without them, every seat is taken to be worth the same.
    has_seat_terms: bool,
}

/// The likeliest parameters, and how sharply the likelihood falls away from them.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub(crate) parameters: Vec<f64>,
    pub(crate) information: Cholesky,
}

/// One seat of one game.
struct Contender {
    parameters: [usize; 2],
    points: f64,
    log_chance: f64,
}

impl Model {
    pub(crate) fn new(outcomes: &Outcomes, has_seat_terms: bool) -> Model {
        let mut games = BTreeMap::new();
        for (group, times) in outcomes.groups() {
            group.iter().for_each(|&game| *games.entry(game).or_default() += times);
        }
        Model { games, has_seat_terms }
    }

    /// Newton's method from `parameters`, with a penalty of `ridge / 2` times their squares to keep them finite.
    pub(crate) fn fit(&self, mut parameters: Vec<f64>, ridge: f64) -> Option<Fit> {
        for _ in 0..MAX_STEPS {
            let (gradient, information) = self.derivatives(&parameters, ridge);
            let information = Cholesky::new(information)?;
            let step = information.solve(&gradient);
            if dot(&gradient, &step) < 1e-10 {
                return Some(Fit { parameters, information });
            }
            // The last steps gain less than the rounding error of the sum.
            let floor = self.log_likelihood(&parameters, ridge) * (1.0 + 1e-12);
            let moved =
                |halvings| parameters.iter().zip(&step).map(|(at, by)| at + by * 0.5_f64.powi(halvings)).collect();
            parameters =
                (0..MAX_HALVINGS).map(moved).find(|next: &Vec<f64>| self.log_likelihood(next, ridge) >= floor)?;
        }
        None
    }

    fn log_likelihood(&self, parameters: &[f64], ridge: f64) -> f64 {
        let of_game = |game| contenders(game, parameters).iter().map(|seat| seat.points * seat.log_chance).sum::<f64>();
        self.games.iter().map(|(game, times)| times * of_game(game)).sum::<f64>()
            - ridge / 2.0 * dot(parameters, parameters)
    }

    /// The gradient, and the second derivatives with their sign turned.
    fn derivatives(&self, parameters: &[f64], ridge: f64) -> (Vec<f64>, Matrix) {
        let mut gradient: Vec<f64> = parameters.iter().map(|value| -ridge * value).collect();
        let mut information = vec![vec![0.0; parameters.len()]; parameters.len()];
        for (game, times) in &self.games {
            let seats = contenders(game, parameters);
            for (index, seat) in seats.iter().enumerate() {
                seat.surprises().for_each(|(parameter, surprise)| gradient[parameter] += times * surprise);
                // As a sum over pairs of seats it has no differences of near-equal chances.
                for rival in &seats[..index] {
                    let weight = times * (seat.log_chance + rival.log_chance).exp();
                    let ([a, b], [c, d]) = (seat.parameters, rival.parameters);
                    add_outer_product(&mut information, &[(a, 1.0), (b, 1.0), (c, -1.0), (d, -1.0)], weight);
                }
            }
        }
        for seat in (0..MAX_SEATS).filter(|_| !self.has_seat_terms) {
            gradient[seat] = 0.0;
            information.iter_mut().for_each(|row| row[seat] = 0.0);
            information[seat].fill(0.0);
        }
        information.iter_mut().enumerate().for_each(|(index, row)| row[index] += ridge);
        (gradient, information)
    }
}

/// The observed covariance of the gradient, taking each group as one sample.
pub(crate) fn scatter(outcomes: &Outcomes, parameters: &[f64]) -> Matrix {
    let mut scatter = vec![vec![0.0; parameters.len()]; parameters.len()];
    for (group, times) in outcomes.groups() {
        let mut gradient = BTreeMap::new();
        for seat in group.iter().flat_map(|game| contenders(game, parameters)) {
            seat.surprises().for_each(|(parameter, surprise)| *gradient.entry(parameter).or_default() += surprise);
        }
        add_outer_product(&mut scatter, &Vec::from_iter(gradient), times);
    }
    scatter
}

impl Contender {
    /// The points above expectation, for each of the two parameters that earned them.
    fn surprises(&self) -> impl Iterator<Item = (usize, f64)> {
        let surprise = self.points - self.log_chance.exp();
        self.parameters.map(|parameter| (parameter, surprise)).into_iter()
    }
}

fn contenders(game: &Outcome, parameters: &[f64]) -> Vec<Contender> {
    let contender = |(seat, (player, points))| {
        let player = parameter_of(player);
        Contender { parameters: [seat, player], points, log_chance: parameters[seat] + parameters[player] }
    };
    let mut seats: Vec<Contender> = game.points().enumerate().map(contender).collect();
    let best = seats.iter().map(|seat| seat.log_chance).fold(f64::MIN, f64::max);
    let log_total = seats.iter().map(|seat| (seat.log_chance - best).exp()).sum::<f64>().ln();
    seats.iter_mut().for_each(|seat| seat.log_chance = seat.log_chance - best - log_total);
    seats
}

fn add_outer_product(matrix: &mut Matrix, sparse: &[(usize, f64)], weight: f64) {
    for &(row, a) in sparse {
        sparse.iter().for_each(|&(column, b)| matrix[row][column] += weight * a * b);
    }
}
