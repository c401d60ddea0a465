//! The atlas in the report: the games that it plays, and a section for each question.

use halma_arena::{GameRecord, MoveLimits, Settings, Standings};
use halma_rules::Game;
use itertools::Itertools;

use super::contents::{ASKED, TITLES};
use super::lengths::median_moves;
use super::measure::Measure;
use super::{Costs, Scope, Seats, first_move_figure, lengths_figure, ratings_figure, seats_figure, strength};
use crate::document::{Block, Section};
use crate::lab::{Games, Lab, LabError, built_in};
use crate::length::Lengths;
use crate::{phrase, standings};

const BOARDS: [&str; 2] = ["halma", "star2"];
const CROWDS: [&str; 5] = ["star3", "star4", "star5", "star6", "halma4"];
/// Without a trace of noise, the games of a rotation would be copies of each other.
const MASTER: &str = "master:nodes=200,noise=2,name=master";
/// Weakest first. The handicapped engines link the levels to `master`, which they hardly ever beat.
const FIELD: [&str; 7] = [
    "easy",
    "medium",
    "hard",
    "master:nodes=1,noise=150,name=master-noisy",
    "master:nodes=1,name=master-1",
    "master:nodes=30,name=master-30",
    MASTER,
];

/// Default games for a line-up, as a level's and as `master`'s, which are dearer.
const DUEL_GAMES: [u64; 2] = [1000, 160];
const CROWD_GAMES: [u64; 2] = [600, 60];
const LONG_JUMP_GAMES: [u64; 2] = [200, 20];
const FIELD_GAMES: u64 = 30;

/// One question of the atlas, answered.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Topic {
    /// Its place among the atlas's twelve questions.
    pub number: u32,
    /// The answer in a sentence or two, if it belongs in the report's opening.
    pub findings: Vec<String>,
    /// The evidence.
    pub section: Section,
}

/// Plays the atlas's games, `scale` times as many as usual, and answers the questions that need no intervention.
pub fn topics(lab: &Lab, scale: f64) -> Result<Vec<Topic>, LabError> {
    let topic = |(number, id, title)| Topic {
        number,
        findings: Vec::new(),
        section: Section::new(&format!("atlas-{id}"), title, Vec::new()),
    };
    let mut atlas = Atlas { lab, scale, topics: TITLES.map(topic).into(), lengths: Vec::new() };
    atlas.show(1, Block::paragraph(format!(
        "In this section and those on length, seats, the race, traffic, chains and order, `master` is `{MASTER}`: a \
         small search, with a trace of noise so that its games differ. `master-1` and `master-30` have that many \
         nodes, and `master-noisy` is `master-1` with a handicap."
    )));
    for board in BOARDS {
        atlas.field(&built_in(board, ""))?;
        atlas.duels(&built_in(board, ""))?;
    }
    atlas.crowds()?;
    Ok(atlas.topics)
}

fn scope(game: &Game) -> Scope {
    Scope { opening_plies: Settings::OPENING_MOVES as usize * game.seats().len(), ..Scope::new(game.clone()) }
}

struct Atlas<'a> {
    lab: &'a Lab,
    scale: f64,
    topics: Vec<Topic>,
    /// Of the self-play since the last figure of lengths.
    lengths: Vec<(Game, Lengths)>,
}

impl Atlas<'_> {
    fn topic(&mut self, number: u32) -> &mut Topic {
        self.topics.iter_mut().find(|topic| topic.number == number).expect("the question has a title")
    }

    fn show(&mut self, number: u32, block: Block) {
        self.topic(number).section.blocks.push(block);
    }

    fn games(&self, usual: u64) -> Games {
        Games::scaled(usual, self.scale)
    }

    /// Says whether a rule of thumb holds for both players, and gives the same in short.
    fn compare(&mut self, number: u32, game: &Game, [hard, master]: [Measure; 2]) -> String {
        let verdict = format!("On `{game}`, the rule “{}” {}.", hard.rule, hard.verdicts(&master));
        self.show(number, Block::paragraph(format!("{verdict} {}", hard.compared(&master))));
        verdict
    }

    /// A round robin, for the ratings and the cross table.
    fn field(&mut self, game: &Game) -> Result<(), LabError> {
        let players: Vec<_> = FIELD.iter().map(|player| self.lab.roster.resolve(player)).try_collect()?;
        let mut results = Standings::new(players.iter().map(|player| player.label().into()).collect());
        let (mut costs, games) = (Costs::new(scope(game), self.lab.seed), self.games(FIELD_GAMES));
        self.lab.watch(game, &FIELD, games, |record| {
            results.add(&record.result);
            costs.add(record);
        })?;
        let anchor = FIELD.iter().position(|&player| player == "hard");
        let finding = format!("On `{game}`: {}", strength::finding(&results, anchor));
        self.show(1, Block::paragraph(finding.as_str()));
        self.topic(1).findings.push(finding);
        let name = |stem| format!("atlas-{stem}-{game}");
        let ratings =
            ratings_figure(&name("ratings"), &format!("How strong each player is on {game}"), &results, anchor);
        let heading = format!("Strength against the cost of a move on {game}");
        let cost = costs.figure(&name("cost"), &heading, &results, anchor, &players, &MoveLimits::default());
        let cross = standings::figure(&name("cross-table"), &format!("Who beats whom on {game}"), results.table());
        self.show(1, Block::Figure(ratings));
        self.show(1, Block::Figure(cost));
        self.show(1, self.lab.command(game, &FIELD, games, &name("field")));
        self.show(2, Block::Figure(cross));
        Ok(())
    }

    fn self_play(
        &mut self,
        game: &Game,
        player: &str,
        [level_games, master_games]: [u64; 2],
        mut on_game: impl FnMut(&GameRecord) + Send,
    ) -> Result<(Seats, Block), LabError> {
        let games = self.games(if player == MASTER { master_games } else { level_games });
        let (mut seats, mut lengths) = (Seats::new(game.clone()), Vec::new());
        self.lab.watch(game, &[player], games, |record| {
            seats.add(&record.result);
            Lengths::add_by_player(&mut lengths, &record.result);
            on_game(record);
        })?;
        let folder = format!("atlas-{}-{}", game.name(), lengths[0].player);
        self.lengths.extend(lengths.into_iter().map(|lengths| (game.clone(), lengths)));
        Ok((seats, self.lab.command(game, &[player], games, &folder)))
    }

    fn show_lengths(&mut self, name: &str, heading: &str) {
        let lengths = std::mem::take(&mut self.lengths);
        self.show(3, Block::Figure(lengths_figure(name, heading, &lengths)));
    }

    /// Each player against itself on a board for two.
    fn duels(&mut self, game: &Game) -> Result<(), LabError> {
        let (mut seats, mut commands) = (Vec::new(), Vec::new());
        let mut answers = [(); 2].map(|()| ASKED.map(|(.., ask)| ask(scope(game))));
        for player in ["easy", "medium"] {
            seats.push(self.self_play(game, player, DUEL_GAMES, |_| ())?.0);
        }
        for (player, questions) in ["hard", MASTER].into_iter().zip(&mut answers) {
            let ask_all = |record: &GameRecord| questions.iter_mut().for_each(|question| question.add(record));
            let (wins, command) = self.self_play(game, player, DUEL_GAMES, ask_all)?;
            seats.push(wins);
            commands.push(command);
        }
        let medians = self.lengths[2..].iter().map(|(game, lengths)| {
            let median = phrase::quantity(median_moves(game, lengths), 0);
            format!("{median} for `{}` (n = {})", lengths.player, lengths.finished.count())
        });
        let finding = format!("On `{game}`, the median number of moves a side is {}.", medians.format(" and "));
        self.show(3, Block::paragraph(finding.as_str()));
        self.topic(3).findings.push(finding);
        for player in ["hard", MASTER] {
            self.self_play(&built_in(game.name(), "--long"), player, LONG_JUMP_GAMES, |_| ())?;
        }
        self.show_lengths(&format!("atlas-lengths-{game}"), &format!("Length on {game}, by level and with long jumps"));

        let finding = self.compare(4, game, [seats[2].first_move(), seats[3].first_move()]);
        self.topic(4).findings.push(finding);
        let first = first_move_figure(&format!("atlas-first-move-{game}"), &format!("Moving first on {game}"), &seats);
        self.show(4, Block::Figure(first));

        for (index, (number, stem, heading, shows_hard, _)) in ASKED.into_iter().enumerate() {
            let [hard, master] = [&answers[0][index], &answers[1][index]];
            let finding = self.compare(number, game, [hard.measure(), master.measure()]);
            if ["lead", "filling"].contains(&stem) {
                self.topic(number).findings.push(finding);
            }
            for (player, answer) in [("hard", hard), ("master", master)].into_iter().skip(usize::from(!shows_hard)) {
                let heading = format!("{heading}: {player} on {game}");
                self.show(number, Block::Figure(answer.figure(&format!("atlas-{stem}-{game}-{player}"), &heading)));
            }
        }
        self.topic(6).section.blocks.extend(commands);
        Ok(())
    }

    /// Each player against copies of itself, in the games for three to six.
    fn crowds(&mut self) -> Result<(), LabError> {
        let mut unfair = [Vec::new(), Vec::new()];
        for game in CROWDS.map(|name| built_in(name, "")) {
            let mut runs = Vec::new();
            for (player, unfair) in ["hard", MASTER].into_iter().zip(&mut unfair) {
                let (seats, _) = self.self_play(&game, player, CROWD_GAMES, |_| ())?;
                unfair.extend(seats.is_unfair().then(|| format!("`{game}`")));
                runs.push(seats);
            }
            let figure = seats_figure(&format!("atlas-seats-{game}"), &format!("Wins by seat on {game}"), &runs);
            self.show(4, Block::Figure(figure));
        }
        let [hard, master] = unfair.map(|games| if games.is_empty() { "none".into() } else { games.join(", ") });
        let finding = format!(
            "Of the {} layouts for three to six, those shown to favour some seats are {hard} for `hard`, and {master} \
             for `master`.",
            CROWDS.len()
        );
        self.show(4, Block::paragraph(format!("{finding} A smaller sample can miss an edge that a larger one shows.")));
        self.topic(4).findings.push(finding);
        self.show_lengths("atlas-lengths-crowds", "Length with three to six players");
        Ok(())
    }
}
