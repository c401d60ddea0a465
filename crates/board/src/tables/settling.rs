//! What the people at a table can settle besides moves: resigning, offers, and the seats of those who are away.

use serde::{Deserialize, Serialize};

use super::room::{Room, State};
use super::table::{Sitter, Table};
use crate::app::App;
use crate::line::PlayedLine;
use crate::refusal::Refusal;
use crate::view::{Ending, EndingKind};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub(super) enum Act {
    Resign,
    /// Makes an offer, or accepts the same one from another.
    Offer {
        what: Proposal,
    },
    /// Refuses an offer, or withdraws it.
    Decline,
    Claim {
        seat: usize,
    },
    HandOver {
        seat: usize,
    },
    Free {
        seat: usize,
    },
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Proposal {
    Draw,
    TakeBack,
    /// That a blocked goal counts as full.
    Unblock,
    Rematch,
}

/// It takes effect once every person has agreed, and lapses with the next move. Computers agree to everything.
#[derive(Serialize)]
pub(super) struct Offer {
    what: Proposal,
    /// The first made it.
    agreed: Vec<usize>,
}

impl Room {
    /// Returns the table for a rematch, if one has just been agreed.
    pub(super) fn settle(&self, app: &App, state: &mut State, seat: usize, act: Act) -> Result<Option<Table>, Refusal> {
        match act {
            Act::Offer { what } => return self.agree(state, seat, what),
            Act::Decline => {}
            Act::Resign => {
                state.table.turn()?;
                // With more seats than two, the other people play on.
                let plays_on = state.table.sitters.len() > 2 && state.table.people().count() > 1;
                match app.computers.stand_in().filter(|_| plays_on) {
                    Some(computer) => self.reseat(state, seat, Sitter::Computer(computer))?,
                    None => self.end_by_leaving(&mut state.table, EndingKind::Resigned, seat)?,
                }
            }
            Act::Claim { seat } => {
                check_absence(app, state, seat)?;
                self.end_by_leaving(&mut state.table, EndingKind::Claimed, seat)?;
            }
            Act::HandOver { seat } => {
                check_absence(app, state, seat)?;
                let computer = app.computers.stand_in().ok_or_else(|| Refusal::bad("This board has no computers."))?;
                self.reseat(state, seat, Sitter::Computer(computer))?;
            }
            Act::Free { seat: freed } => {
                let table = &state.table;
                let has_begun = table.open_seats().next().is_none() && !table.line.moves.is_empty() || table.is_over();
                if table.people().next() != Some(seat)
                    || has_begun
                    || !table.people().skip(1).any(|guest| guest == freed)
                {
                    return Err(Refusal::forbidden(
                        "Only the host can free a guest's seat, and only before the first move.",
                    ));
                }
                self.reseat(state, freed, Sitter::Open)?;
            }
        }
        state.offer = None;
        Ok(None)
    }

    fn agree(
        &self,
        State { table, offer, .. }: &mut State,
        seat: usize,
        what: Proposal,
    ) -> Result<Option<Table>, Refusal> {
        let earlier = offer.as_ref().filter(|offer| offer.what == what);
        let mut agreed = earlier.map_or(Vec::new(), |offer| offer.agreed.clone());
        agreed.extend(Some(seat).filter(|seat| !agreed.contains(seat)));
        let outcome = outcome(table, what, agreed[0])?;
        if table.people().any(|person| !agreed.contains(&person)) {
            *offer = Some(Offer { what, agreed });
            return Ok(None);
        }
        *offer = None;
        match outcome {
            Settlement::End(verdict) => self.end(table, verdict)?,
            Settlement::BackTo(ply) => {
                self.store.take_back(&self.code, ply)?;
                table.line = table.line.up_to(ply);
            }
            Settlement::Rematch => {
                let mut sitters = table.sitters.clone();
                sitters.rotate_left(1);
                return Ok(Some(Table::new(PlayedLine::new(table.line.game.clone(), table.line.start), sitters)));
            }
        }
        Ok(None)
    }

    /// With two seats the other wins, and with more nobody does.
    fn end_by_leaving(&self, table: &mut Table, kind: EndingKind, left: usize) -> Result<(), Refusal> {
        let winner = (table.sitters.len() == 2).then(|| 1 - left);
        self.end(table, Ending::new(kind, winner, Some(left)))
    }

    fn end(&self, table: &mut Table, verdict: Ending) -> Result<(), Refusal> {
        self.store.set_verdict(&self.code, &verdict)?;
        table.verdict = Some(verdict);
        Ok(())
    }
}

enum Settlement {
    End(Ending),
    BackTo(usize),
    Rematch,
}

/// What a proposal would do, if it can be made now.
fn outcome(table: &Table, what: Proposal, proposer: usize) -> Result<Settlement, Refusal> {
    let line @ PlayedLine { game, .. } = &table.line;
    let position = line.position();
    let (outcome, otherwise) = match what {
        Proposal::Rematch => {
            let is_due = table.is_over() && table.rematch.is_none();
            return is_due
                .then_some(Settlement::Rematch)
                .ok_or_else(|| Refusal::bad("A game has one rematch, after its end."));
        }
        Proposal::Draw => (Some(Settlement::End(Ending::new(EndingKind::Agreed, None, None))), ""),
        Proposal::TakeBack => {
            let own_last = (0..line.moves.len()).rfind(|&ply| line.mover_at(ply) == proposer);
            (own_last.map(Settlement::BackTo), "You have no move to take back.")
        }
        Proposal::Unblock => {
            let blocked = game.seats().position(|seat| game.is_blocked(position, seat));
            (
                blocked.map(|seat| Settlement::End(Ending::new(EndingKind::Unblocked, Some(seat), None))),
                "No goal is blocked.",
            )
        }
    };
    table.turn()?;
    outcome.ok_or_else(|| Refusal::bad(otherwise))
}

fn check_absence(app: &App, State { table, presence, .. }: &State, seat: usize) -> Result<(), Refusal> {
    table.turn()?;
    let (needed, away) = (app.lobby.absence, presence.away_for(table, seat));
    let too_soon = || Refusal::forbidden(format!("A player must first be away for {} seconds.", needed.as_secs()));
    away.filter(|&away| away >= needed).map(drop).ok_or_else(too_soon)
}
