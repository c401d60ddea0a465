//! The picture of a habit: a moment from a game of `card` at which that habit decided the move.

use std::cmp::Reverse;

use halma_analysis::card::row;
use halma_analysis::cell_table;
use halma_charts::{Diagram, Mark, Role};
use halma_claims::conditions::{Games, unsuitable};
use halma_document::Figure;
use halma_document::phrase::count;
use halma_experiments::ExperimentError;
use halma_experiments::review::assess;
use halma_players::{Habit, HabitCounter, HabitWeights, Limits, Score};
use halma_rules::{Cell, Game, Move, Position, Seat};
use itertools::Itertools;

use super::Draft;

const GAMES: Games = Games(40);
/// The moments in which the habit counts for most. Of these, the one about which `master` is surest is shown.
const SHORTLIST: usize = 12;
const DEPTH: u32 = 4;

#[derive(Clone, Copy)]
struct Moment {
    position: Position,
    /// The move that the earlier habits would choose.
    tempting: Move,
    better: Move,
}

struct Scene<'a> {
    game: &'a Game,
    counter: HabitCounter,
    habit: Habit,
    card: HabitWeights,
}

pub(super) fn figure(Draft { guide, game, conditions }: &Draft, habit: Habit) -> Result<Figure, ExperimentError> {
    let scene = Scene { game, counter: HabitCounter::new(game), habit, card: conditions.roster.card() };
    let mut conditions = conditions.opening_with(0);
    conditions.games = None;
    let mut turns = Vec::new();
    conditions.watch(game, &["card", "hard"], GAMES, |record| {
        let own = game.turns(record.start, &record.moves).filter(|(position, _)| position.mover() == Seat::O);
        turns.extend(own.filter(|_| record.result.players[0] == "card"));
    })?;
    let moments = turns.into_iter().filter_map(|(position, played)| scene.moment(position, played));
    let shortlist = moments.sorted_by_cached_key(|moment| Reverse(scene.contrast(moment))).take(SHORTLIST);
    let moment = shortlist.max_by_key(|moment| scene.masters_preference(moment));
    let moment = moment.ok_or_else(|| unsuitable(format!("no game of card shows the habit {}", habit.key())))?;
    Ok(scene.figure(&format!("{}-{}", guide.stem, habit.key()), &moment))
}

impl Scene<'_> {
    fn moment(&self, position: Position, better: Move) -> Option<Moment> {
        let route = self.game.route(&position, better).filter(|_| !self.counter.is_endgame(&position))?;
        let earlier = HabitWeights(Habit::ALL.map(|habit| if habit < self.habit { self.card[habit] } else { 0.0 }));
        let score = |chosen: &Move| earlier.score(&self.counter.counts(&position, *chosen));
        let tempting = match self.habit {
            Habit::Gain => Move { to: route[1], ..better },
            _ => self.counter.candidates(&position).into_iter().max_by(|a, b| score(a).total_cmp(&score(b)))?,
        };
        let moment = Moment { position, tempting, better };
        let is_tempting = self.habit == Habit::Gain || score(&tempting) > score(&better);
        (is_tempting && self.counted(Habit::Gain, &moment)[0] > 0 && self.contrast(&moment) > 0).then_some(moment)
    }

    /// What a habit counts of the tempting move, and of the better one.
    fn counted(&self, habit: Habit, Moment { position, tempting, better }: &Moment) -> [i32; 2] {
        [tempting, better].map(|&chosen| self.counter.counts(position, chosen)[habit as usize])
    }

    /// The points by which this habit prefers the better move, less those by which any later habit does.
    fn contrast(&self, moment: &Moment) -> i32 {
        let points = |habit| {
            let [tempting, better] = self.counted(habit, moment);
            (self.card[habit] * f64::from(better - tempting)) as i32
        };
        points(self.habit)
            - Habit::ALL.into_iter().filter(|&later| later > self.habit).map(|later| points(later).max(0)).sum::<i32>()
    }

    /// In hundredths of a move.
    fn masters_preference(&self, Moment { position, tempting, better }: &Moment) -> Option<i32> {
        let lead = |chosen: Move| {
            let mut limits = Limits::default();
            limits.depth = Some(DEPTH);
            limits.first_move = Some(chosen);
            if let Score::Lead(lead) = assess(self.game, position, &limits)?.score { Some(lead) } else { None }
        };
        Some(lead(*better)? - lead(*tempting)?)
    }

    fn figure(&self, name: &str, moment @ Moment { position, tempting, better }: &Moment) -> Figure {
        let route = |position, chosen| self.game.route(position, chosen).unwrap_or_default();
        let mut routes = vec![
            (Role::Worse, "tempting", route(position, *tempting)),
            (Role::Better, "better", route(position, *better)),
        ];
        let (cause, label) = match self.habit {
            Habit::Reply => (tempting, "x's reply to the tempting move"),
            _ => (better, "o's next move"),
        };
        let foreseen = self.counter.foreseen(self.habit, position, *cause);
        routes.extend(foreseen.as_ref().map(|(next, chosen)| (Role::Sequel, label, route(next, *chosen))));
        let heading = format!("Play {}, not {}", self.game.move_text(*better), self.game.move_text(*tempting));
        let caption = self.caption(moment);
        let mut diagram = Diagram::new(self.game, position).without_camps().heading(&heading).caption(&caption);
        let mut shown = routes.iter().flat_map(|(.., route)| route.clone()).collect_vec();
        match self.habit {
            Habit::Last => shown.extend(position.army(Seat::O)),
            Habit::Centre => {
                let centre = self.game.board().cells().iter().filter(|&cell| self.game.mirrored(Seat::O, cell) == cell);
                let centre = centre.collect_vec();
                let nearest =
                    |to: &Cell| centre.iter().copied().min_by_key(|&cell| self.game.board().steps_between(cell, *to));
                shown.extend([tempting.to, better.to].iter().filter_map(nearest));
                diagram = diagram.mark(centre, Mark::Highlight);
            }
            _ => {}
        }
        let diagram = routes.iter().fold(diagram, |diagram, (role, label, route)| diagram.compare(*role, label, route));
        let data = cell_table(self.game, position, &routes[1].2);
        Figure::new(name, format!("{heading}. {caption}"), diagram.around(shown).to_svg(), data)
    }

    fn caption(&self, moment: &Moment) -> String {
        let rows = |habit| self.counted(habit, moment).map(|rows| count(rows, row(self.game)));
        let [tempting, better] = rows(Habit::Gain);
        let [bad, good] = rows(self.habit);
        let [out, back] = self.counted(Habit::Centre, moment).map(|lines| match lines {
            0 => "stays as far from it".into(),
            1.. => format!("comes {} nearer", count(lines, "line")),
            _ => format!("goes {} farther out", count(-lines, "line")),
        });
        let lesson = match self.habit {
            Habit::Gain => format!("The first jump gains {tempting}, and the whole chain gains {better}."),
            Habit::Last => format!(
                "The tempting move gains {tempting}. The better one gains {better}, and brings up the last piece."
            ),
            Habit::Centre => format!(
                "The centre line is yellow. The tempting move gains {tempting} but {out}. The better one gains {better}, and {back}."
            ),
            Habit::Reply => format!(
                "The tempting move gains {tempting}, but then x can gain {bad}. The better one gains {better}, and leaves x only {good}."
            ),
            _ => format!(
                "The tempting move gains {tempting}, and leaves o a next move of {bad}. The better one gains {better}, and prepares one of {good}."
            ),
        };
        let way = if self.game.board().centre(self.game.goal_corner(Seat::O)).1
            > self.game.board().centre(self.game.home_corner(Seat::O)).1
        {
            "to the lower right"
        } else {
            "upward"
        };
        format!("o is to move, and heads {way}. {lesson}")
    }
}
