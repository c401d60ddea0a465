//! The course of one game: who leads, what each move cost, and the largest mistakes.

use crate::canvas::{Anchor, Canvas, Point, dashed, outline, px};
use crate::chain::draw_number;
use crate::plot::{Axis, span, spread};
use crate::style::with_labels;
use crate::theme::{GRID, INK, LABEL, MARGIN, MUTED, NOTE, PAPER, WIDTH, seat_style};

const LEFT: f64 = MARGIN + 76.0;
const RIGHT: f64 = WIDTH - MARGIN - 10.0;
/// The room that a mistake's number takes.
const BADGE: f64 = 21.0;

/// Leads by ply above the cost of each move, with numbered mistakes. All numbers are finite, and amounts are moves.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReviewChart {
    /// The line above the picture.
    pub heading: String,
    /// The paragraph below the picture.
    pub caption: String,
    /// What the upper panel measures, with its unit.
    pub lead_title: String,
    /// The seats, in the order of play.
    pub seats: Vec<ReviewSeat>,
    /// The ply of each mistake and a line about it, largest first. There is room for about thirty.
    pub mistakes: Vec<(f64, String)>,
}

/// One seat of a [`ReviewChart`].
#[derive(Clone, Debug, Default)]
pub struct ReviewSeat {
    /// Its name in the legend.
    pub label: String,
    /// The ply and the lead after each of its moves.
    pub leads: Vec<(f64, f64)>,
    /// The ply and the cost of each of its moves.
    pub costs: Vec<(f64, f64)>,
}

impl ReviewChart {
    /// The chart as an SVG document.
    pub fn to_svg(&self) -> String {
        with_labels(self, |chart| chart.seats.iter_mut().map(|seat| &mut seat.label).collect()).drawn()
    }

    fn drawn(&self) -> String {
        let leads = self.seats.iter().flat_map(|seat| &seat.leads);
        let costs = self.seats.iter().flat_map(|seat| &seat.costs);
        let plies = leads.clone().chain(costs.clone()).map(|point| point.0);
        let last = plies.chain(self.mistakes.iter().map(|mistake| mistake.0)).fold(10.0, f64::max);
        let x = Axis { values: 0.0..last * 1.01, pixels: LEFT..RIGHT };

        let mut canvas = Canvas::default();
        let badges = self.draw_legend(&mut canvas) + 18.0;
        let (top, bottom) = (badges + 26.0, badges + 440.0);
        let lead = Axis { values: span(leads.map(|point| point.1).chain([-1.0, 1.0])), pixels: top + 270.0..top };
        let most = costs.map(|point| point.1).fold(1.0, f64::max);
        let cost = Axis { values: 0.0..most * 1.1, pixels: bottom..top + 294.0 };
        draw_panel(&mut canvas, &x, &lead, &self.lead_title);
        draw_panel(&mut canvas, &x, &cost, "Cost of the move (moves)");

        let bar_width = px(((RIGHT - LEFT) / last * 0.7).clamp(1.0, 8.0));
        for (index, seat) in self.seats.iter().enumerate() {
            let colour = seat_style(index).1;
            let line: Vec<Point> = seat.leads.iter().map(|&(ply, y)| (x.position(ply), lead.position(y))).collect();
            canvas.polyline(&line, &(outline(None, colour, 2.0) + r#" stroke-linejoin="round""#));
            let bar = |&(ply, y): &Point| format!("M{} {}V{}", x.position(ply), cost.position(0.0), cost.position(y));
            let bars: String = seat.costs.iter().filter(|point| point.1 > 0.0).map(bar).collect();
            canvas.markup(&format!(r#"<path d="{bars}" {}/>"#, outline(None, colour, bar_width)));
        }

        let wanted: Vec<f64> = self.mistakes.iter().map(|mistake| x.position(mistake.0)).collect();
        let mut end = x.draw_labels(&mut canvas, bottom, "Ply (one move by one seat)") + 6.0;
        for ((number, (ply, words)), badge) in (1..).zip(&self.mistakes).zip(apart(&wanted)) {
            let at = x.position(*ply);
            canvas.polyline(&[(badge, badges + 8.0), (at, top), (at, top + 270.0)], &outline(None, MUTED, 0.7));
            draw_number(&mut canvas, (badge, badges), number);
            for (index, seat) in self.seats.iter().enumerate() {
                let ring = outline(Some(seat_style(index).1), INK, 1.2);
                for (points, y) in [(&seat.leads, &lead), (&seat.costs, &cost)] {
                    if let Some(point) = points.iter().find(|point| point.0 == *ply) {
                        canvas.circle((at, y.position(point.1)), 3.8, &ring);
                    }
                }
            }
            draw_number(&mut canvas, (MARGIN + 9.0, end + 13.0), number);
            end = canvas.paragraph((MARGIN + 26.0, end + 4.0), Anchor::Start, LABEL, words, RIGHT - MARGIN - 26.0);
        }
        canvas.frame(&self.heading, &self.caption, (WIDTH, end))
    }

    /// The seats in up to three columns. Returns where they end.
    fn draw_legend(&self, canvas: &mut Canvas) -> f64 {
        let room = (WIDTH - 2.0 * MARGIN) / self.seats.len().clamp(1, 3) as f64;
        let (mut top, mut bottom) = (0.0, 0.0_f64);
        for (index, seat) in self.seats.iter().enumerate() {
            if index % 3 == 0 {
                top = bottom;
            }
            let left = MARGIN + (index % 3) as f64 * room;
            canvas.rect((left, top + 6.0), (20.0, 6.0), &outline(Some(seat_style(index).1), PAPER, 0.0));
            bottom = bottom.max(canvas.paragraph((left + 26.0, top), Anchor::Start, LABEL, &seat.label, room - 36.0));
        }
        bottom
    }
}

fn draw_panel(canvas: &mut Canvas, x: &Axis, y: &Axis, title: &str) {
    let (bottom, top) = (y.pixels.start, y.pixels.end);
    x.draw_grid(canvas, top, bottom);
    let ticks = y.ticks();
    let stride = if (bottom - top) / (ticks.len() as f64) < 18.0 { 2 } else { 1 };
    for (level, label) in ticks.iter().step_by(stride) {
        canvas.polyline(&[(LEFT, *level), (RIGHT, *level)], &outline(None, GRID, 1.0));
        canvas.text((LEFT - 8.0, *level), Anchor::End, NOTE, label);
    }
    canvas.polyline(&[(LEFT, y.position(0.0)), (RIGHT, y.position(0.0))], &dashed(MUTED, 1.0));
    canvas.upright((MARGIN + 16.0, top.midpoint(bottom)), Anchor::Middle, LABEL, title, bottom - top);
}

/// Places for the numbers, as near as they can be to the wanted ones without touching.
fn apart(wanted: &[f64]) -> Vec<f64> {
    let from_left: Vec<f64> = wanted.iter().map(|x| x - LEFT).collect();
    let centres = spread(&from_left, &vec![BADGE; wanted.len()], RIGHT - LEFT);
    centres.into_iter().map(|x| x + LEFT).collect()
}
