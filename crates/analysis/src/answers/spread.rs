//! What one treatment does for all of a question's players.

use halma_document::phrase::{self, number};
use halma_experiments::question::{Answer, Effect};
use itertools::Itertools;

/// Whether the players agree about a treatment. Only a whole interval on one side of zero counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consensus {
    /// It raises the measure for every one of them.
    Helps,
    /// It lowers it for every one.
    Hurts,
    /// It makes a clear difference to none.
    Idle,
    /// It does different things for different players.
    Depends,
}

/// A treatment's effects, one for each player.
#[derive(Clone, Debug)]
pub struct Spread<'a> {
    /// The treatment's name.
    pub name: &'a str,
    effects: Vec<&'a Effect>,
}

impl<'a> Spread<'a> {
    /// One for each treatment, in the question's order.
    pub fn all(answer: &'a Answer) -> Vec<Spread<'a>> {
        let of = |name| Spread { name, effects: answer.effects.iter().filter(|effect| effect.name == name).collect() };
        answer.plan.question.treatments.iter().map(|treatment| of(&treatment.name)).collect()
    }

    /// The players that it clearly helps.
    pub fn helped(&self) -> Vec<&'a str> {
        self.players(|effect| effect.estimate().is_some_and(|estimate| estimate.low > 0.0))
    }

    /// The players that it clearly hurts.
    pub fn hurt(&self) -> Vec<&'a str> {
        self.players(|effect| effect.estimate().is_some_and(|estimate| estimate.high < 0.0))
    }

    /// How many players tried it.
    pub fn tried(&self) -> usize {
        self.effects.len()
    }

    /// Whether they agree.
    pub fn consensus(&self) -> Consensus {
        match (self.helped().len(), self.hurt().len()) {
            (helped, _) if helped == self.tried() => Consensus::Helps,
            (_, hurt) if hurt == self.tried() => Consensus::Hurts,
            (0, 0) => Consensus::Idle,
            _ => Consensus::Depends,
        }
    }

    /// The least and the greatest effect.
    pub fn extremes(&self) -> (f64, f64) {
        let values = self.effects.iter().filter_map(|effect| effect.estimate()).map(|estimate| estimate.value);
        values.minmax().into_option().unwrap_or_default()
    }

    /// The same in words, such as `−1.4 to 4.6`.
    pub fn range(&self) -> String {
        let (least, most) = self.extremes();
        [least, most].map(|value| number(value, 1)).iter().dedup().join(" to ")
    }

    /// The games of all players together.
    pub fn games(&self) -> u64 {
        self.effects.iter().map(|effect| effect.counted).sum()
    }

    /// How far the widest interval reaches to each side.
    pub fn reach(&self) -> f64 {
        self.effects.iter().filter_map(|effect| effect.estimate()).map(|estimate| estimate.error()).fold(0.0, f64::max)
    }

    /// For a lead in moves, what it does, as the rest of a sentence that it is the subject of.
    pub fn outcome(&self) -> String {
        let (tried, (least, most)) = (self.tried(), self.extremes());
        match self.consensus() {
            Consensus::Helps => format!("gains {} moves for each of {tried} players", self.range()),
            Consensus::Hurts => format!("costs each of {tried} players {:.1} to {:.1} moves", -most, -least),
            Consensus::Idle => format!("makes no clear difference to any of {tried} players"),
            Consensus::Depends => {
                let counts = [("helps", self.helped().len()), ("hurts", self.hurt().len())];
                let counts =
                    counts.iter().filter(|(_, count)| *count > 0).map(|(verb, count)| format!("{verb} {count}"));
                format!("{} of {tried} players", phrase::list(counts))
            }
        }
    }

    fn players(&self, test: impl Fn(&Effect) -> bool) -> Vec<&'a str> {
        self.effects.iter().filter(|effect| test(effect)).map(|effect| &*effect.player).collect()
    }
}
