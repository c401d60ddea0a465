//! The atlas's questions that describe games as they were played.

use halma_analysis::observe::{self, Camp, Chains, Count, Lead, Observer, Order, Scope, Seats, Traffic};
use halma_arena::{Anchor, CrossTable};
use halma_experiments::ExperimentError;
use itertools::Itertools;

use super::chapter::{Entry, Topic};
use super::experiments;
use super::matches::{BOARDS, CROWDS, MASTER, MASTER_LABEL, Match, Matches};

type Answered = Result<(), ExperimentError>;

pub(super) const STRENGTH: Entry =
    Entry { id: "atlas-strength", title: "How strong is each level?", is_experiment: false, answer: strength };
pub(super) const LENGTHS: Entry =
    Entry { id: "atlas-how-long", title: "How long is a game?", is_experiment: false, answer: lengths };
pub(super) const SEATS: Entry =
    Entry { id: "atlas-moving-first", title: "Does moving first matter?", is_experiment: false, answer: seats };
pub(super) const RACE: Entry =
    Entry { id: "atlas-race", title: "What is a lead worth?", is_experiment: false, answer: race };
pub(super) const TRAFFIC: Entry =
    Entry { id: "atlas-traffic", title: "Where is the traffic?", is_experiment: false, answer: traffic };
pub(super) const CHAINS: Entry =
    Entry { id: "atlas-chains", title: "When do long chains happen?", is_experiment: false, answer: chains };
pub(super) const ORDER: Entry =
    Entry { id: "atlas-order", title: "In what order do winners fill the goal?", is_experiment: false, answer: order };

fn cross_table(matches: &Matches, played: &Match) -> Result<CrossTable, ExperimentError> {
    matches.tally(played, CrossTable::default(), |table, record| table.add(&record.result))
}

fn strength(matches: &Matches, topic: &mut Topic) -> Answered {
    for board in BOARDS {
        let table = cross_table(matches, &Match::field(board))?;
        let figure = observe::ratings_figure(
            &format!("atlas-ratings-{board}"),
            "",
            &table,
            Anchor::at(table.index_of("hard"), 0.0),
        );
        topic.conclude(format!("On `{board}`, {}.", figure.alt));
        topic.show(figure);
        topic.show(matches.command(&Match::field(board), &format!("atlas-field-{board}")));
    }
    Ok(())
}

fn lengths(matches: &Matches, topic: &mut Topic) -> Answered {
    let cases = BOARDS.into_iter().chain(CROWDS).cartesian_product(["hard", MASTER]);
    let lengths = |played: Match| cross_table(matches, &played).map(|table| (played.game, table.lengths().remove(0)));
    let runs: Vec<_> = cases.map(|(board, player)| lengths(Match::self_play(board, "", player))).try_collect()?;
    let figure = observe::lengths_figure("atlas-lengths", "", &runs);
    topic.conclude(format!("{}.", figure.alt));
    topic.show(figure);
    Ok(())
}

fn seats(matches: &Matches, topic: &mut Topic) -> Answered {
    BOARDS.iter().try_for_each(|board| experiments::show(matches, topic, "moving-first", board))?;
    for board in CROWDS {
        let count = |played: Match| {
            matches.tally(&played, Seats::new(played.game.clone()), |seats, record| seats.add(&record.result))
        };
        let runs: Vec<_> =
            ["hard", MASTER].into_iter().map(|player| count(Match::self_play(board, "", player))).try_collect()?;
        topic.show(observe::seats_figure(&format!("atlas-seats-{board}"), "", &runs));
    }
    Ok(())
}

fn race(matches: &Matches, topic: &mut Topic) -> Answered {
    show(matches, topic, "lead", Lead::new)
}

fn traffic(matches: &Matches, topic: &mut Topic) -> Answered {
    show(matches, topic, "landings", |scope| Traffic::new(scope, Count::Landings))
}

fn chains(matches: &Matches, topic: &mut Topic) -> Answered {
    show(matches, topic, "chains", Chains::new)
}

fn order(matches: &Matches, topic: &mut Topic) -> Answered {
    show(matches, topic, "filling", |scope| Order::new(scope, Camp::Goal))
}

/// What an observer makes of `master`'s games against itself, on each board.
fn show<O: Observer + Send>(matches: &Matches, topic: &mut Topic, stem: &str, new: fn(Scope) -> O) -> Answered {
    for board in BOARDS {
        let played = Match::self_play(board, "", MASTER);
        let figure = matches.tally(&played, new(played.scope()), O::add)?.figure(&format!("atlas-{stem}-{board}"), "");
        topic.conclude(format!("On `{board}`, for `{MASTER_LABEL}`: {}.", figure.alt));
        topic.show(figure);
    }
    Ok(())
}
