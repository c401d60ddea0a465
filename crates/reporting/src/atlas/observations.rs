//! The atlas's questions that describe games as they were played.

use halma_analysis::observe::{self, Lead, Observer, Scope, Seats};
use halma_arena::{Anchor, CrossTable};
use halma_claims::conditions::built_in;
use halma_document::{Block, Figure};
use halma_experiments::ExperimentError;
use itertools::Itertools;

use super::chapter::Topic;
use super::matches::{BOARDS, CROWDS, Matches};

type Answered = Result<(), ExperimentError>;

const GAMES: u64 = 1000;
/// Weakest first, with the games of each against the one before it. Each is near enough to that one to be measured.
const FIELD: [(&str, u64); 10] = [
    ("beginner", 0),
    ("easy", GAMES),
    ("medium", GAMES),
    ("hard", GAMES),
    ("card:setup=0,reply=0,name=three-habits", GAMES),
    ("card", GAMES),
    ("master:nodes=1,name=master-1", GAMES),
    ("master:nodes=10,name=master-10", 400),
    ("master:nodes=40,name=master-40", 300),
    ("master:nodes=200,name=master-200", 200),
];

fn conclude(topic: &mut Topic, prefix: &str, figure: Figure) {
    topic.findings.push(format!("{prefix}{}.", figure.alt));
    topic.show(figure);
}

pub(super) fn strength(matches: &Matches, topic: &mut Topic) -> Answered {
    for board in BOARDS {
        let mut table = CrossTable::default();
        for ((weaker, _), (stronger, games)) in FIELD.into_iter().tuple_windows() {
            matches.play(board, &[weaker, stronger], games, |record| table.add(&record.result))?;
        }
        let anchor = Anchor::at(table.index_of("hard"), 0.0);
        conclude(
            topic,
            &format!("On {board}, "),
            observe::ratings_figure(&format!("ratings-{board}"), "", &table, anchor),
        );
    }
    let players = FIELD.iter().map(|(player, _)| format!("`{player}`")).join(", ");
    topic.show(Block::paragraph(format!("Each of {players} met its neighbours in that list, as here:")));
    topic.show(matches.command(BOARDS[0], &[FIELD[0].0, FIELD[1].0], FIELD[1].1, "strength"));
    Ok(())
}

pub(super) fn lengths(matches: &Matches, topic: &mut Topic) -> Answered {
    let mut runs = Vec::new();
    for (board, player) in BOARDS.into_iter().cartesian_product(["beginner", "hard", "card"]) {
        runs.push((built_in(board, ""), matches.play(board, &[player], GAMES, |_| ())?.lengths().remove(0)));
    }
    conclude(topic, "", observe::lengths_figure("lengths", "", &runs));
    topic.show(matches.command(BOARDS[0], &["card"], GAMES, "lengths"));
    Ok(())
}

pub(super) fn seats(matches: &Matches, topic: &mut Topic) -> Answered {
    let mut runs = Vec::new();
    for board in CROWDS {
        let mut seats = Seats::new(built_in(board, ""));
        matches.play(board, &["card"], GAMES, |record| seats.add(&record.result))?;
        runs.push(seats);
    }
    conclude(topic, "", observe::seats_figure("seats", "", &runs));
    topic.show(matches.command(CROWDS[0], &["card"], GAMES, "seats"));
    Ok(())
}

pub(super) fn lead(matches: &Matches, topic: &mut Topic) -> Answered {
    for board in BOARDS {
        let mut lead = Lead::new(Scope::new(built_in(board, "")));
        matches.play(board, &["casual"], GAMES, |record| lead.add(record))?;
        conclude(
            topic,
            &format!("On {board}, between two copies of casual: "),
            lead.figure(&format!("lead-{board}"), ""),
        );
    }
    topic.show(matches.command(BOARDS[0], &["casual"], GAMES, "lead"));
    Ok(())
}
