//! A game that plays itself in a browser, by SVG's own animation elements.
//!
//! Every animation spans the whole game and repeats, so none refers to another and the file needs no ids. The plain
//! attributes give the last position, which is what a viewer without animation shows.

use crate::board::{BoardCell, BoardDiagram};
use crate::canvas::{Canvas, Point, fill};
use crate::text::escape;
use crate::theme::{GRID, INK, LABEL, MARGIN, MUTED};

/// Where a piece waits while it is not to be seen.
const OFFSTAGE: Point = (0.0, -9999.0);
/// The pauses on the first and last positions, in plies.
const PAUSES: (f64, f64) = (2.0, 6.0);
/// The share of a ply that a move takes, at most, and that each hop of a short one takes.
const FLIGHT: (f64, f64) = (0.9, 0.4);
/// In a game of more hops than this they stay flat, which halves the bytes that they take.
const MOST_RAISED_HOPS: usize = 2000;
const COUNTER_HEIGHT: usize = 20;

/// A board whose pieces hop along their routes, above a move counter.
#[derive(Clone, Debug)]
pub struct Replay {
    board: BoardDiagram,
    moves: Vec<ReplayMove>,
    seconds_per_ply: f64,
}

/// One move of a [`Replay`].
#[derive(Clone, Debug)]
pub struct ReplayMove {
    /// The (x, y) of its start and of every landing. If it starts on no piece, as a pass does, nothing moves.
    pub route: Vec<(f64, f64)>,
    /// A few words for the counter.
    pub label: String,
}

/// The places of one thing, each with its time in plies.
type Track = Vec<(f64, Point)>;

impl Replay {
    /// `board` is the first position, with the heading and the caption. `seconds_per_ply` is above zero.
    pub fn new(board: BoardDiagram, moves: Vec<ReplayMove>, seconds_per_ply: f64) -> Replay {
        Replay { board, moves, seconds_per_ply }
    }

    /// The replay as an SVG document.
    pub fn to_svg(&self) -> String {
        let mut empty = self.board.clone();
        empty.cells.iter_mut().for_each(|cell| cell.piece = None);
        if empty.cells.is_empty() {
            return empty.to_svg();
        }
        let (mut canvas, (width, top)) = empty.body();
        let (unit, _, place) = empty.layout();
        let standing = |cell: &BoardCell| Some((cell.piece?, vec![(0.0, place((cell.x, cell.y)))]));
        let mut pieces: Vec<(usize, Track)> = self.board.cells.iter().filter_map(standing).collect();
        // SVG cannot change what lies on top, so one stand-in for each seat, drawn last, makes all of its moves.
        let seats = pieces.iter().map(|&(seat, _)| seat + 1).max().unwrap_or(0);
        let mut stand_ins: Vec<(usize, Track)> = (0..seats).map(|seat| (seat, vec![(0.0, OFFSTAGE)])).collect();
        let hops: usize = self.moves.iter().map(|next| next.route.len().saturating_sub(1)).sum();
        for (ply, next) in self.moves.iter().enumerate() {
            let route: Vec<Point> = next.route.iter().copied().map(place).collect();
            let [from, .., to] = route[..] else { continue };
            let Some((seat, track)) = pieces.iter_mut().find(|(_, track)| last_place(track) == from) else { continue };
            let start = PAUSES.0 + ply as f64;
            let end = fly(&mut stand_ins[*seat].1, &route, start, unit, hops <= MOST_RAISED_HOPS);
            track.extend([(start, OFFSTAGE), (end, to)]);
        }
        for (_, track) in &mut stand_ins {
            track.push((self.length(), OFFSTAGE));
        }
        for (things, mode) in [(&pieces, "discrete"), (&stand_ins, "linear")] {
            for (seat, track) in things {
                self.open_group(&mut canvas, track, mode);
                let piece = BoardCell { piece: Some(*seat), ..BoardCell::default() };
                piece.draw_contents(&mut canvas, empty.shape, (0.0, 0.0), unit);
                canvas.markup("</g>");
            }
        }
        let bottom = self.draw_counter(&mut canvas, top + 12.0, width - 2.0 * MARGIN);
        canvas.frame(&empty.heading, &empty.caption, (width, bottom))
    }

    /// One round of the animation, in plies.
    fn length(&self) -> f64 {
        PAUSES.0 + self.moves.len() as f64 + PAUSES.1
    }

    /// The attributes that take an animation through these moments, round after round.
    fn timing(&self, moments: impl Iterator<Item = f64>) -> String {
        // Enough to tell hundredths of a ply apart.
        let decimals = self.length().log10().ceil() as usize + 2;
        let share = |moment: f64| format!("{:.decimals$}", moment / self.length()).replacen("0.", ".", 1);
        let times = moments.map(share).collect::<Vec<_>>().join(";");
        format!(r#"dur="{:.2}s" repeatCount="indefinite" keyTimes="{times}""#, self.length() * self.seconds_per_ply)
    }

    /// Starts a group that follows a track.
    fn open_group(&self, canvas: &mut Canvas, track: &Track, mode: &str) {
        let written = |(x, y): Point| format!("{x:.0} {y:.0}");
        canvas.markup(&format!(r#"<g transform="translate({})">"#, written(last_place(track))));
        if track.len() > 1 {
            let values = track.iter().map(|&(_, at)| written(at)).collect::<Vec<_>>().join(";");
            let timing = self.timing(track.iter().map(|&(moment, _)| moment));
            canvas.markup(&format!(
                r#"<animateTransform attributeName="transform" type="translate" calcMode="{mode}" {timing} values="{values}"/>"#
            ));
        }
    }

    /// A bar of progress, and a window past which a column of labels moves. Returns where they end.
    fn draw_counter(&self, canvas: &mut Canvas, top: f64, width: f64) -> f64 {
        let (plies, top) = (self.moves.len(), top.round());
        canvas.rect((MARGIN, top), (width, 4.0), &fill(GRID));
        let timing = self.timing([0.0, PAUSES.0, self.length() - PAUSES.1, self.length()].into_iter());
        canvas.markup(&format!(
            r#"<rect x="{MARGIN}" y="{top}" width="{width:.0}" height="4" {}><animate attributeName="width" {timing} values="0;0;{width:.0};{width:.0}"/></rect>"#,
            fill(MUTED)
        ));
        canvas.markup(&format!(
            r#"<svg x="{MARGIN}" y="{}" width="{width:.0}" height="{COUNTER_HEIGHT}" font-size="{}" {}>"#,
            top + 10.0,
            LABEL.size,
            fill(INK)
        ));
        let moment = |ply: usize| if ply == 0 { 0.0 } else { PAUSES.0 + ply as f64 - 1.0 };
        let track = (0..=plies).map(|ply| (moment(ply), (0.0, 14.0 - (ply * COUNTER_HEIGHT) as f64))).collect();
        self.open_group(canvas, &track, "discrete");
        canvas.markup("<text>Start</text>");
        for (ply, next) in (1..).zip(&self.moves) {
            canvas.markup(&format!(r#"<text y="{}">{}</text>"#, ply * COUNTER_HEIGHT, escape(&next.label)));
        }
        canvas.markup("</g></svg>");
        top + 10.0 + COUNTER_HEIGHT as f64
    }
}

fn last_place(track: &Track) -> Point {
    track.last().map_or(OFFSTAGE, |&(_, at)| at)
}

/// Adds a move that begins at `start` to a stand-in's track. Returns when it lands.
fn fly(track: &mut Track, route: &[Point], start: f64, unit: f64, is_raised: bool) -> f64 {
    let each = (FLIGHT.0 / (route.len() - 1) as f64).min(FLIGHT.1);
    let mut now = start;
    track.extend([(now, OFFSTAGE), (now, route[0])]);
    for (&from, &to) in route.iter().zip(&route[1..]) {
        // A step slides, and a jump rises over its hurdle.
        if is_raised && (to.0 - from.0).hypot(to.1 - from.1) > 1.5 * unit {
            track.push((now + each / 2.0, (from.0.midpoint(to.0), from.1.midpoint(to.1) - 0.45 * unit)));
        }
        now += each;
        track.push((now, to));
    }
    track.push((now, OFFSTAGE));
    now
}
