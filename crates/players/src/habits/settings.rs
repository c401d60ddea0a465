//! The numbers that define a player of the kind `habits`.

use std::ops::{Index, IndexMut};

use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Habit;
use crate::level::Handicaps;

/// Scores are whole numbers, which a greater weight could overflow.
pub(crate) const GREATEST_WEIGHT: f64 = 1000.0;

/// The points for one of what each habit counts. The default takes the longest jump: it gives a point for each row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HabitWeights(pub [f64; Habit::COUNT]);

impl Default for HabitWeights {
    fn default() -> HabitWeights {
        HabitWeights(Habit::ALL.map(|habit| f64::from(habit == Habit::Gain)))
    }
}

impl HabitWeights {
    /// The habits that count for something, with their weights.
    pub fn in_use(self) -> impl Iterator<Item = (Habit, f64)> + Clone {
        Habit::ALL.into_iter().zip(self.0).filter(|&(_, weight)| weight != 0.0)
    }

    /// The score of a move with these [counts](super::HabitCounter::counts).
    pub fn score(&self, counts: &[i32; Habit::COUNT]) -> f64 {
        self.0.iter().zip(counts).map(|(weight, &count)| weight * f64::from(count)).sum()
    }

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let is_sane = self.0.iter().all(|weight| weight.abs() <= GREATEST_WEIGHT);
        if is_sane { Ok(()) } else { Err("a weight is a number from -1000 to 1000") }
    }
}

impl Index<Habit> for HabitWeights {
    type Output = f64;

    fn index(&self, habit: Habit) -> &f64 {
        &self.0[habit as usize]
    }
}

impl IndexMut<Habit> for HabitWeights {
    fn index_mut(&mut self, habit: Habit) -> &mut f64 {
        &mut self.0[habit as usize]
    }
}

impl Serialize for HabitWeights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(Some(Habit::COUNT))?;
        Habit::ALL.iter().try_for_each(|&habit| keys.serialize_entry(habit.key(), &self[habit]))?;
        keys.end()
    }
}

/// They are read from among a player's other keys.
impl<'de> Deserialize<'de> for HabitWeights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<HabitWeights, D::Error> {
        let mut weights = HabitWeights::default();
        for (key, value) in serde_json::Map::deserialize(deserializer)? {
            if let Ok(habit) = key.parse::<Habit>() {
                weights[habit] = value.as_f64().ok_or_else(|| serde::de::Error::custom("a weight is a number"))?;
            }
        }
        Ok(weights)
    }
}

/// A player that scores each move by its habits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct HabitSettings {
    /// What each habit counts for.
    #[serde(flatten)]
    pub weights: HabitWeights,
    /// For how many of its best moves it counts the habits that look ahead.
    pub look: u16,
    /// A move that scores this much less than another is drawn e times less often. At 0, the best is played.
    pub temperature: f64,
    #[serde(flatten)]
    pub(crate) handicaps: Handicaps,
}

impl Default for HabitSettings {
    fn default() -> HabitSettings {
        let weights = HabitWeights::default();
        HabitSettings { weights, look: HabitSettings::LOOK, temperature: 0.0, handicaps: Handicaps::default() }
    }
}

impl HabitSettings {
    /// The usual `look`.
    pub(crate) const LOOK: u16 = 5;

    pub(crate) fn check(&self) -> Result<(), &'static str> {
        if !(0.0..=GREATEST_WEIGHT).contains(&self.temperature) {
            return Err("it is a number from 0 to 1000");
        }
        self.weights.check().and(self.handicaps.check())
    }
}
