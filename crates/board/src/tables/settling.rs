//! What the people at a table can settle besides moves: resigning, offers, and the seats of those who are away.

use halma_players::PlayerSpec;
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

/// What happened at a table that its game does not show.
#[derive(Serialize)]
pub(super) struct Incident {
    /// It tells one incident from the next of the same kind.
    number: u64,
    kind: IncidentKind,
    /// Of the person whom it is about.
    name: Option<String>,
    what: Option<Proposal>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum IncidentKind {
    Resigned,
    HandedOver,
    Declined,
    Withdrawn,
    Lapsed,
    Replaced,
}

impl Incident {
    pub(super) fn is_of_an_offer(&self) -> bool {
        self.what.is_some()
    }
}

impl State {
    fn incident(&self, kind: IncidentKind, seat: usize, what: Option<Proposal>) -> Option<Incident> {
        let number = self.incident.as_ref().map_or(0, |last| last.number) + 1;
        Some(Incident { number, kind, name: self.table.sitters[seat].name().map(String::from), what })
    }

    pub(super) fn end_offer(&mut self, cause: IncidentKind, seat: usize) {
        if let Some(offer) = self.offer.take() {
            self.incident = self.incident(cause, seat, Some(offer.what));
        }
    }

    /// A rematch must not begin without somebody who had agreed to it.
    pub(super) fn drop_rematch_of_absent(&mut self) {
        let agreed = self.offer.iter().filter(|offer| offer.what == Proposal::Rematch).flat_map(|offer| &offer.agreed);
        if let Some(seat) = agreed.copied().find(|&seat| self.presence.away_for(&self.table, seat).is_some()) {
            self.end_offer(IncidentKind::Lapsed, seat);
        }
    }
}

impl Room {
    /// Returns the table for a rematch, if one has just been agreed.
    pub(super) fn settle(&self, app: &App, state: &mut State, seat: usize, act: Act) -> Result<Option<Table>, Refusal> {
        match act {
            Act::Offer { what } => return self.agree(app, state, seat, what),
            Act::Decline => {
                let is_own = state.offer.as_ref().is_some_and(|offer| offer.agreed.contains(&seat));
                state.end_offer(if is_own { IncidentKind::Withdrawn } else { IncidentKind::Declined }, seat);
            }
            Act::Resign => {
                state.table.turn()?;
                // With more seats than two, the other people play on.
                let plays_on = state.table.sitters.len() > 2 && state.table.people().count() > 1;
                match app.computers.stand_in().filter(|_| plays_on) {
                    Some(computer) => self.hand_over(state, seat, computer, IncidentKind::Resigned)?,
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
                self.hand_over(state, seat, computer, IncidentKind::HandedOver)?;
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

    fn hand_over(&self, state: &mut State, seat: usize, to: PlayerSpec, cause: IncidentKind) -> Result<(), Refusal> {
        let incident = state.incident(cause, seat, None);
        self.reseat(state, seat, Sitter::Computer(to))?;
        state.incident = incident;
        Ok(())
    }

    fn agree(&self, app: &App, state: &mut State, seat: usize, what: Proposal) -> Result<Option<Table>, Refusal> {
        let earlier = state.offer.as_ref().filter(|offer| offer.what == what);
        let mut agreed = earlier.map_or(Vec::new(), |offer| offer.agreed.clone());
        agreed.extend(Some(seat).filter(|seat| !agreed.contains(seat)));
        let outcome = outcome(&state.table, what, agreed[0])?;
        if earlier.is_none() {
            state.incident.take_if(|incident| incident.is_of_an_offer());
            state.end_offer(IncidentKind::Replaced, seat);
        }
        let State { table, offer, presence, .. } = state;
        // A rematch does not wait for those who have gone, and leaves their seats open.
        let has_gone = |&person: &usize| {
            what == Proposal::Rematch && presence.away_for(table, person).is_some_and(|away| away >= app.lobby.absence)
        };
        let (gone, here): (Vec<_>, Vec<_>) = table.people().partition(has_gone);
        if here.iter().any(|person| !agreed.contains(person)) {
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
                gone.into_iter().for_each(|seat| sitters[seat] = Sitter::Open);
                sitters.rotate_left(1);
                return Ok(Some(Table::new(PlayedLine::new(table.line.game.clone(), table.line.start), sitters)));
            }
        }
        Ok(None)
    }

    fn end_by_leaving(&self, table: &mut Table, kind: EndingKind, left: usize) -> Result<(), Refusal> {
        self.end(table, Ending::by_leaving(kind, left, table.sitters.len()))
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
    let line = &table.line;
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
            let blocked = line.blocked().map(|seat| seat.index());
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
