//! A question with its players and seed, and the matches that answer it.

use std::collections::BTreeMap;

use halma_arena::{GameRecord, Intervention, Settings, Tournament};
use halma_formats::{FileForm, ReadPosition};
use halma_players::{Kind, PlayerSpec, Roster, Turns};
use halma_rules::{Game, Position, Seat, WinRule};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::treatment::Viewpoint;
use super::{Measure, Question, Study, Treatment, refusal};
use super::{TREATED, UNTREATED};
use crate::ExperimentError;

/// The `noise` of a `master` that has none, and so would play one game over and over.
const NOISE: &str = "10";

/// The players that `panel` stands for. They differ in how they measure progress, what they overlook, and strength.
pub const PANEL: [&str; 6] = ["beginner", "medium:distance=king", "hard", "hard:distance=euclidean", "casual", "card"];

/// Everything that decides the answer to a question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Plan {
    /// What is asked.
    pub question: Question,
    /// The seed of every game.
    pub seed: u64,
    /// By the text that names each in the question.
    pub(super) players: BTreeMap<String, PlayerSpec>,
    /// The built-in question that it is, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub study: Option<Study>,
    /// By player, the games of each treatment. If there are none, the question's precision decides.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub games: Vec<u64>,
    /// Release 0.2.0 stored a `move-cap` of 300 for a question that had none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) has_own_cap: bool,
}

/// The games of one treatment for one player, and those that they are compared with.
pub(super) struct Case {
    pub(super) name: String,
    pub(super) player: String,
    pub(super) treated: Arm,
    pub(super) baseline: Baseline,
    /// How many games it has, if that is fixed.
    pub(super) games: Option<u64>,
}

pub(super) enum Baseline {
    /// The value of untreated games is known: equal players that take each seat in turn do equally well.
    Known(f64),
    Played(Box<Arm>),
}

/// A match whose length is still open.
pub(super) struct Arm {
    pub(super) game: Game,
    players: Vec<PlayerSpec>,
    settings: Settings,
}

/// One game of a plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreatedGame {
    /// Its rules.
    pub game: Game,
    /// Its moves and result.
    pub record: GameRecord,
    /// The treated side.
    pub seat: Seat,
}

impl Arm {
    pub(super) fn tournament(&self, games: u64) -> Result<Tournament, ExperimentError> {
        let mut settings = self.settings.clone();
        settings.games = games;
        Ok(Tournament::new(self.game.clone(), self.players.clone(), settings)?)
    }
}

impl Plan {
    /// Looks up the question's players, and checks all that can be checked without playing.
    pub fn new(mut question: Question, roster: &Roster, seed: u64) -> Result<Plan, ExperimentError> {
        let is_panel = |text: &str| text.trim().eq_ignore_ascii_case("panel") && roster.resolve(text).is_err();
        let members = |text: &String| if is_panel(text) { PANEL.map(String::from).into() } else { vec![text.clone()] };
        question.players = question.players.iter().flat_map(members).collect();
        question.treatments.iter_mut().for_each(|treatment| treatment.weigh_habit_as(&roster.card()));
        let substitutes = question.treatments.iter().flat_map(Treatment::parts).flat_map(|part| &part.player);
        let resolve = |text: &String| {
            let player = roster.resolve(text)?.of_this_generation();
            let repeats_itself = matches!(player.kind(), Kind::Master(master) if master.noise == 0);
            let is_varied = !repeats_itself || question.opening_moves > 0;
            Ok::<_, ExperimentError>((text.clone(), if is_varied { player } else { player.with("noise", NOISE)? }))
        };
        let players =
            question.players.iter().chain(&question.opponent).chain(substitutes).map(resolve).try_collect()?;
        let plan =
            Plan { has_own_cap: question.move_cap.is_some(), question, seed, players, study: None, games: Vec::new() };
        plan.cases().map(|_| plan)
    }

    /// Every player that has a part in it.
    pub fn players(&self) -> impl Iterator<Item = &PlayerSpec> {
        self.players.values()
    }

    /// The question's board and rules, which a treatment may add to.
    pub fn game(&self) -> Result<Game, ExperimentError> {
        self.game_of(&Treatment::default())
    }

    /// Plays one of the games behind the effect at this place in the answer.
    pub fn play_game(&self, effect: usize, number: u64) -> Result<TreatedGame, ExperimentError> {
        let Case { treated, .. } = self.cases()?.into_iter().nth(effect).ok_or_else(|| refusal("no such effect"))?;
        let record = treated.tournament(number + 1)?.play_game(number)?;
        let seat = treated.game.seats().find(|seat| record.result.players[seat.index()] == TREATED);
        Ok(TreatedGame { game: treated.game, record, seat: seat.expect("one seat is treated") })
    }

    /// The same with the players' settings as an earlier release stored them, so that its games can be used.
    pub(super) fn as_stored(&self, stored: Option<&Plan>) -> Plan {
        let mut same = self.clone();
        for (text, player) in &mut same.players {
            stored.and_then(|stored| stored.players.get(text)).inspect(|stored| player.adopt_defaults_of(stored));
        }
        same
    }

    /// By player, and then by treatment.
    pub(super) fn cases(&self) -> Result<Vec<Case>, ExperimentError> {
        let Question { players, treatments, .. } = &self.question;
        self.question.check().map_err(refusal)?;
        let labels: Vec<&str> = players.iter().map(|text| self.player(text).map(PlayerSpec::label)).try_collect()?;
        if let Some(label) = labels.iter().duplicates().next() {
            return Err(refusal(format!("two players are named {label:?}")));
        }
        // A fault of the question itself is not to be blamed on its first treatment.
        self.case(&players[0], &Treatment::default())?;
        let case = |(player, treatment): (&String, &Treatment)| {
            self.case(player, treatment).map_err(|cause| refusal(format!("treatment {:?}: {cause}", treatment.name)))
        };
        players.iter().cartesian_product(treatments).map(case).collect()
    }

    fn case(&self, player: &str, treatment: &Treatment) -> Result<Case, ExperimentError> {
        let mut case = self.case_against_control(player, treatment)?;
        if let Some(name) = &treatment.against {
            let others = self.question.treatments.iter().filter(|other| other.name != treatment.name);
            let other = others.clone().find(|other| other.name.trim().eq_ignore_ascii_case(name.trim()));
            let other = other.ok_or_else(|| refusal(format!("against = {name:?} names no other treatment")))?;
            if !self.question.control {
                return Err(refusal("against asks for a difference, so leave out control = false"));
            }
            case.baseline = Baseline::Played(Box::new(self.case_against_control(player, other)?.treated));
        }
        Ok(case)
    }

    fn case_against_control(&self, player: &str, treatment: &Treatment) -> Result<Case, ExperimentError> {
        let question = &self.question;
        let habit = treatment.habit().map_err(refusal)?;
        let given = self.player(player)?;
        let own = &habit.map_or(Ok(given.clone()), |(habit, _)| given.clone().with_habit(habit, 0.0))?;
        let opponent = question.opponent.as_deref().map_or(Ok(own), |opponent| self.player(opponent))?;
        let game = self.game_of(treatment)?;
        let given = treatment.position.as_ref().or(question.position.as_ref());
        let start = given.map_or(Ok(game.start()), |text| start_position(&game, text))?;
        // A position would mean nothing if the treated side had each of its armies in turn.
        let named = treatment.seat.as_ref().or(question.seat.as_ref());
        let seat = named.map_or(Ok(given.map(|_| start.mover())), |name| seat_named(&game, name))?;

        let view = Viewpoint { game: &game, start, seat: seat.unwrap_or(start.mover()) };
        let mut intervention = treatment.intervention(&view).map_err(refusal)?;
        let substitute = match (habit, treatment.substitute().map_err(refusal)?) {
            (Some((habit, rows)), _) => {
                Some((own.clone().with_habit(habit, rows.unwrap_or(1.0))?, treatment.turns().map_err(refusal)?))
            }
            (None, Some((other, turns))) => Some((self.player(other)?.clone(), turns)),
            (None, None) => None,
        };
        let treated = substitute.as_ref().filter(|(_, turns)| *turns == Turns::ALL).map_or(own, |(other, _)| other);
        intervention.substitute = substitute.clone().filter(|(_, turns)| *turns != Turns::ALL);
        let arm = |game: Game, start: Position, player: &PlayerSpec, mut intervention: Intervention| {
            let mut settings = Settings::new(1, self.seed);
            settings.opening_moves = question.opening_moves;
            let own_cap = question.move_cap.filter(|&cap| self.has_own_cap || cap != Settings::MOVE_CAP);
            settings.move_cap = own_cap.unwrap_or(Settings::move_cap_of(&game));
            settings.openings.extend((start != game.start()).then(|| game.position_text(&start)));
            intervention.seat = seat;
            (settings.gauntlet, settings.intervention) = (true, Some(intervention));
            // The tournament's refusals then name the players as the user did.
            Tournament::new(game.clone(), vec![player.clone(), opponent.clone()], settings.clone())?;
            let players = vec![player.clone().named(TREATED)?, opponent.clone().named(UNTREATED)?];
            Ok::<_, ExperimentError>(Arm { game, players, settings })
        };
        let is_symmetric = seat.is_none() && own.kind() == opponent.kind();
        let baseline = match question.measure {
            _ if !question.control => Baseline::Known(0.0),
            Measure::Lead if is_symmetric => Baseline::Known(0.0),
            Measure::Wins if is_symmetric => Baseline::Known(100.0 / game.sides() as f64),
            _ => {
                let usual = self.game()?;
                let start =
                    question.position.as_ref().map_or(Ok(usual.start()), |text| start_position(&usual, text))?;
                Baseline::Played(Box::new(arm(usual, start, own, Intervention::default())?))
            }
        };
        let treated = arm(game, start, treated, intervention)?;
        let games = question.players.iter().zip(&self.games).find(|(text, _)| *text == player).map(|(_, &games)| games);
        Ok(Case { name: treatment.name.clone(), player: own.label().into(), treated, baseline, games })
    }

    fn game_of(&self, treatment: &Treatment) -> Result<Game, ExperimentError> {
        let flags = format!("{} {}", self.question.rules, treatment.rules.as_deref().unwrap_or_default());
        Ok(Game::with_flags(&self.question.game, &flags)?)
    }

    fn player(&self, text: &str) -> Result<&PlayerSpec, ExperimentError> {
        self.players.get(text).ok_or_else(|| refusal(format!("the settings of the player {text:?} are missing")))
    }
}

/// `None` stands for each seat in turn.
fn seat_named(game: &Game, name: &str) -> Result<Option<Seat>, ExperimentError> {
    let word = name.trim().to_lowercase();
    let found = game.seats().find(|seat| seat.to_string() == word);
    let unknown = || refusal(format!("the seat is {} or each, not {name:?}", game.seats().format(", ")));
    if found.is_some() || word == "each" { Ok(found) } else { Err(unknown()) }
}

fn start_position(game: &Game, text: &str) -> Result<Position, ExperimentError> {
    let (position, form) = game.read_position_file(text).map_err(|cause| refusal(format!("position: {cause}")))?;
    if form == FileForm::Digits {
        return Err(refusal("position: digits do not say who moves which way, so write it as a position text"));
    }
    let is_short = |&seat: &Seat| position.army(seat).len() < game.goal(seat).len();
    match game.seats().find(is_short).filter(|_| game.rules().win == WinRule::Own) {
        Some(seat) => Err(refusal(format!("position: {seat} has too few pieces to fill its goal"))),
        None => Ok(position),
    }
}
