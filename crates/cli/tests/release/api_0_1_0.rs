//! The public items of release 0.1.0 by path, and uses of them that its own binaries do not make.
//! `.ci/release-check` compiles this file. Never change it to make that pass.

#![allow(unused)]

use halma_analysis::atlas::{
    Camp, Chains, Costs, Count, Lead, LongestChain, Order, Race, Scope, Seats, Topic, Traffic, first_move_figure,
    lengths_figure, ratings_figure, seats_figure, topics,
};
use halma_analysis::camps::{Comparison, SliceError, Slicing};
use halma_analysis::claims::{Claim, Claims, ClaimsFileError, Finding, Verdict, levels_section};
use halma_analysis::diagram::Diagram;
use halma_analysis::document::{Block, Document, Figure, Section, Span, Table, Text};
use halma_analysis::lab::{Lab, LabError, MAX_GAMES};
use halma_analysis::length::{Lengths, figure as _};
use halma_analysis::phrase::{percent, quantity};
use halma_analysis::reach::best::{Basis, Best, BestError, Curve, Effort, Measure, Point, StoredCurves};
use halma_analysis::reach::figures::{chart, diagram, ladder_diagram, ladder_summary, setting, title};
use halma_analysis::reach::ladder::{Ladder, Line, NoLadder};
use halma_analysis::reach::{Chain, Destination, JumpGraph, Reach, WORK_LIMIT};
use halma_analysis::review::{Assessment, Cost, PlayedGame, Review, ReviewedMove, USUAL_DEPTH, assess, section};
use halma_analysis::standings::{endings, figure as _};
use halma_analysis::studies::{Question, Study, View, sections};
use halma_arena::{
    ArenaError, Completion, CrossTable, Duplicates, Ending, Forfeit, GameRecord, GameResult, GamesReader, LockedFolder,
    Manifest, MoveLimits, NodesUsed, Opening, RunFolder, Settings, Shard, Shards, Standings, StoredGame, Tally,
    TimeUsed, Tournament,
};
use halma_board::{Config, Server, ServerError};
use halma_charts::{
    Band, BoardCell, BoardDiagram, BoardLabel, BoardShape, HeatCell, HeatMap, HeatScale, IntervalChart, IntervalPanels,
    IntervalRow, LengthChart, LengthSeries, LineChart, LinePoint, LineSeries, Mark, Panel, Replay, ReplayMove,
    ReviewChart, ReviewSeat, Thumbnail, ThumbnailCell, Thumbnails,
};
use halma_players::{
    Clock, Course, Csci561Settings, Dice, Distance, Kind, LevelSettings, Limits, MasterSettings, Player, PlayerError,
    PlayerSpec, Progress, Roster, Score, TableSettings, Thought, UgiSettings, Weights, ladder_rungs,
};
use halma_rules::{
    Backend, Board, Cell, Cells, CellsIter, Corner, DistanceTable, FileError, FileForm, GAME_NAMES, Game, GameError,
    Jump, Marks, Move, MoveError, MoveList, Outcome, Position, PositionError, Rules, Seat, Shape, WinRule,
    listed_moves,
};
use halma_solve::exact::{Bounds, Unprovable, shortest_game, shortest_transfer};
use halma_solve::records::{Problem, Published, Record, RecordError, parse, replay};
use halma_solve::{Control, beam::Found, beam::Settings as _, beam::transfer};
use halma_stats::{
    Counts, EloModel, Estimate, Histogram, Hypothesis, Mean, Outcome as _, Outcomes, Ratings, Sprt, SprtError,
    proportion, score,
};
use halma_table::{Counts as _, Progress as _, Table as _, TableError, Value};
use halma_tuning::{Duel, Parameter, Spsa, SpsaFolder, SpsaPath, SpsaPlan, TuneError, levels, sweep};

struct Mine;

impl Player for Mine {
    fn choose(&mut self, _: &Position, _: &mut Dice) -> Move {
        Move::PASS
    }

    fn think(&mut self, _: &Position, _: &mut Dice, _: &Limits, _: &mut dyn FnMut(&Thought)) -> Move {
        Move::PASS
    }

    fn nodes(&self) -> u64 {
        0
    }
}

impl halma_analysis::atlas::Question for Mine {
    fn add(&mut self, _: &GameRecord) {}

    fn figure(&self, _: &str, _: &str) -> Figure {
        unreachable!("this file is only compiled")
    }
}

fn matches_without_a_wildcard(result: &GameResult, outcome: Outcome, score: Score) {
    let _: [Ending; 4] = Ending::ALL;
    let _: [Question; 4] = Question::ALL;
    let _: [&str; 9] = GAME_NAMES;
    let (Ending::Win | Ending::Blocked | Ending::Capped | Ending::Forfeit) = result.ending;
    let (Outcome::Won(_) | Outcome::Stranded(_)) = outcome;
    let (Score::Lead(_) | Score::End(_)) = score;
}

fn errors_are_strings(tournament: &Tournament, stored: &StoredGame) -> Result<(), String> {
    Opening::parse(tournament.game(), "")?;
    stored.replay(tournament.game())?;
    tournament.check(stored)
}

fn is_shareable<T: Clone + Send + Sync>() {}

fn main() {
    is_shareable::<(PlayerSpec, Roster, Tournament, Lab, LabError, Study, Weights, Course, Dice)>();
}
