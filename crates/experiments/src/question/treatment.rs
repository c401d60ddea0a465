//! The keys of a treatment, and the intervention that they describe.

use halma_arena::Intervention;
use halma_players::{Constraint, Habit, HabitWeights, Restriction, Turns, ladder_rungs};
use halma_rules::{Cell, Cells, Game, Move, MoveList, Position, Seat, listed_moves};
use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize};

/// One `[[treatment]]` of a question file. Without keys but its name, it changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
#[non_exhaustive]
pub struct Treatment {
    /// Its label in results.
    pub name: String,
    /// The least and the greatest effect that somebody claims. An open end is `None`.
    #[serde(deserialize_with = "range")]
    pub stated: Option<[Option<f64>; 2]>,
    /// The first and the last of its own turns on which the side is treated.
    pub turns: Option<[u32; 2]>,
    /// Its forced moves, as they were written.
    pub opening: Option<String>,
    /// The treatment that it is compared with, in place of the control.
    pub against: Option<String>,
    /// A habit that the side has and would otherwise lack, as `NAME` or `NAME=ROWS`.
    habit: Option<String>,
    gift: u32,
    pub(super) player: Option<String>,
    pub(super) rules: Option<String>,
    pub(super) position: Option<String>,
    pub(super) seat: Option<String>,
    hold: Option<u16>,
    keep: Option<Named>,
    rungs: Option<Named>,
    most_jumps: Option<u32>,
    lane: Option<u32>,
    outside_lane: Option<u32>,
    most_gap: Option<u32>,
    forward_only: bool,
    rearmost_first: bool,
    longest_jump: bool,
    fill: Option<String>,
    block: Option<u32>,
    /// Further parts, each with turns of its own.
    also: Vec<Treatment>,
}

/// Cells by name, or for `rungs` also the length of the usual ladder.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "write cells as \"d4 f6\" or [\"d4\", \"f6\"]")]
enum Named {
    Ladder(usize),
    Text(String),
    List(Vec<String>),
}

/// TOML has `inf` and JSON has not, so an open end is stored as null.
fn range<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<[Option<f64>; 2]>, D::Error> {
    let Some(ends) = Option::<Vec<Option<f64>>>::deserialize(deserializer)? else { return Ok(None) };
    let is_ordered = |low: Option<f64>, high: Option<f64>| {
        let (low, high) = (low.unwrap_or(f64::NEG_INFINITY), high.unwrap_or(f64::INFINITY));
        low <= high && low < f64::INFINITY && high > f64::NEG_INFINITY
    };
    match ends[..] {
        [low, high] if is_ordered(low, high) => Ok(Some([low, high].map(|end| end.filter(|end| end.is_finite())))),
        _ => Err(serde::de::Error::custom("write stated as [LOW, HIGH], such as [-3, 0] or [0, inf]")),
    }
}

/// Where a treatment's games start, and the seat for which its cells are named.
pub(super) struct Viewpoint<'a> {
    pub(super) game: &'a Game,
    pub(super) start: Position,
    pub(super) seat: Seat,
}

impl Treatment {
    /// Itself, and its further parts.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Treatment> {
        std::iter::once(self).chain(&self.also)
    }

    /// The player that takes the treated side, and for which turns.
    pub(super) fn substitute(&self) -> Result<Option<(&str, Turns)>, String> {
        let named = self.parts().filter_map(|part| Some((part.player.as_deref()?, part)));
        let named = named.at_most_one().map_err(|_| "only one of its parts can name a player")?;
        named.map(|(player, part)| Ok((player, part.turns()?))).transpose()
    }

    /// Its habit, and the rows that the habit is worth if it says so.
    pub fn habit(&self) -> Result<Option<(Habit, Option<f64>)>, String> {
        let Some(text) = &self.habit else { return Ok(None) };
        let (name, rows) = text.split_once('=').map_or((&**text, None), |(name, rows)| (name, Some(rows.trim())));
        let rows = rows
            .map(|rows| rows.parse().map_err(|_| format!("write a habit as \"last\" or \"last=1.5\", not {text:?}")));
        match name.parse::<Habit>().map_err(|cause| cause.to_string())? {
            Habit::Gain => Err("gain is what the other habits are weighed against, so it cannot be taken away".into()),
            _ if self.parts().any(|part| part.player.is_some()) => Err("it takes a habit or a player, not both".into()),
            habit => Ok(Some((habit, rows.transpose()?))),
        }
    }

    /// Writes out the weight of a habit that has none: that of the card, or else one row.
    pub(super) fn weigh_habit_as(&mut self, card: &HabitWeights) {
        if let Ok(Some((habit, None))) = self.habit() {
            let rows = if card[habit] == 0.0 { 1.0 } else { card[habit] / card[Habit::Gain] };
            self.habit = Some(format!("{}={rows}", habit.key()));
        }
    }

    /// Its forced moves and restrictions.
    pub(super) fn intervention(&self, view: &Viewpoint) -> Result<Intervention, String> {
        let mut plan = Intervention::default();
        plan.gift = self.gift;
        for part in &self.also {
            let Treatment { rules, position, seat, stated, against, habit, gift, also, .. } = part;
            if [rules, position, seat, against, habit].iter().any(|key| key.is_some())
                || stated.is_some()
                || *gift > 0
                || !also.is_empty()
            {
                return Err(
                    "rules, position, seat, stated, against, habit and gift go under [[treatment]], not under also"
                        .into(),
                );
            }
        }
        for part in self.parts() {
            let turns = part.turns()?;
            plan.restrictions.extend(part.constraints(view)?.into_iter().map(|each| Restriction::new(each, turns)));
            let Some(text) = &part.opening else { continue };
            if !plan.forced.is_empty() {
                return Err("only one of its parts can have an opening".into());
            }
            (plan.forced, plan.forced_after) = (view.line(text, turns.0 == 1)?, turns.0 - 1);
            if plan.forced.len() as u64 > u64::from(turns.1 - turns.0) + 1 + u64::from(self.gift) {
                return Err(format!("its opening has {} moves, which is more than its turns", plan.forced.len()));
            }
        }
        view.check_first_free_turn(&plan).map(|()| plan)
    }

    pub(super) fn turns(&self) -> Result<Turns, String> {
        match self.turns {
            None => Ok(Turns::ALL),
            Some([first, last]) if (1..=last).contains(&first) => Ok(Turns(first, last)),
            Some(turns) => Err(format!("turns is [FIRST, LAST], counted from 1, and {turns:?} is not")),
        }
    }

    fn constraints(&self, view: &Viewpoint) -> Result<Vec<Constraint>, String> {
        let fill = self.fill.as_ref().map(|how| match &*how.trim().to_lowercase() {
            "deepest" => Ok(Constraint::FillDeepest),
            "nearest" => Ok(Constraint::FillNearest),
            _ => Err(format!("fill is deepest or nearest, not {how:?}")),
        });
        if matches!(self.keep, Some(Named::Ladder(_))) {
            return Err("keep takes cells, such as \"a1 b1\"; hold takes a number of pieces".into());
        }
        let cells = |named: &Option<Named>| named.as_ref().map(|named| view.cells(named)).transpose();
        let constraints = [
            self.hold.map(Constraint::Hold),
            cells(&self.keep)?.map(Constraint::Keep),
            cells(&self.rungs)?.map(Constraint::Rungs),
            self.forward_only.then_some(Constraint::ForwardOnly),
            self.most_jumps.map(Constraint::MostJumps),
            self.lane.map(Constraint::Lane),
            self.outside_lane.map(Constraint::OutsideLane),
            self.most_gap.map(Constraint::MostGap),
            self.block.map(Constraint::Block),
            self.rearmost_first.then_some(Constraint::RearmostFirst),
            self.longest_jump.then_some(Constraint::LongestJump),
            fill.transpose()?,
        ];
        Ok(constraints.into_iter().flatten().collect())
    }
}

impl Viewpoint<'_> {
    fn cell(&self, name: &str) -> Result<Cell, String> {
        self.game.board().cell_named(name).ok_or_else(|| format!("{} has no cell {name:?}", self.game.name()))
    }

    /// As `o` sees them.
    fn cells(&self, named: &Named) -> Result<Cells, String> {
        let text = match named {
            Named::Ladder(rungs) => return Ok(ladder_rungs(self.game, Seat::O, *rungs)),
            Named::Text(text) => text.clone(),
            Named::List(names) => names.join(" "),
        };
        let names = text.split([' ', ',', ';']).filter(|name| !name.is_empty());
        names.map(|name| Ok(self.game.turned(self.cell(name)?, self.seat, Seat::O))).collect()
    }

    /// As `o` would play them. Only a line that begins on the first turn can be checked beforehand.
    fn line(&self, text: &str, is_from_start: bool) -> Result<Vec<Move>, String> {
        let (game, seat, mut position) = (self.game, self.seat, self.first_turn());
        let mut read = |word: &str| {
            if !is_from_start {
                let (from, rest) = word.split_once('-').ok_or_else(|| format!("{word:?} is no move, such as b2-d4"))?;
                return Ok(Move { from: self.cell(from)?, to: self.cell(rest.rsplit('-').next().unwrap_or(rest))? });
            }
            let chosen = game.parse_move(&position, word).map_err(|cause| {
                format!(
                    "opening move {word}: {cause} (an opening lists the moves of {seat} alone, without the answers)"
                )
            })?;
            game.play_alone(&mut position, chosen);
            Ok::<_, String>(chosen)
        };
        let turned = |cell| game.turned(cell, seat, Seat::O);
        listed_moves(text)
            .map(|(_, word)| read(word).map(|it| Move { from: turned(it.from), to: turned(it.to) }))
            .collect()
    }

    fn first_turn(&self) -> Position {
        self.game.with_mover(&self.start, self.seat).expect("the seat is one of the game's")
    }

    /// Later turns depend on the game, so there a restriction that leaves no move is waived and counted.
    fn check_first_free_turn(&self, plan: &Intervention) -> Result<(), String> {
        let (game, mut position, mut moves) = (self.game, self.first_turn(), MoveList::new());
        let turned = |cell| game.turned(cell, Seat::O, self.seat);
        for forced in plan.forced.iter().filter(|_| plan.forced_after == 0) {
            game.play_alone(&mut position, Move { from: turned(forced.from), to: turned(forced.to) });
        }
        game.list_moves(&position, &mut moves);
        match plan.gift > 0 || Restriction::narrow(&plan.restrictions, game, &position, &mut moves) {
            true => Ok(()),
            false => {
                let turn = position.plies() as usize / game.seats().len() + 1;
                Err(format!("its restrictions leave no move on turn {turn}"))
            }
        }
    }
}
