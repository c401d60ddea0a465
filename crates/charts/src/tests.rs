//! Every kind of picture, with ordinary, awkward and degenerate data.

use crate::{
    Band, BoardCell, BoardDiagram, BoardLabel, BoardShape, HeatCell, HeatMap, HeatScale, IntervalChart, IntervalRow,
    LengthChart, LengthSeries, LineChart, LinePoint, LineSeries, Mark,
};

/// Checks what every picture promises, and returns its visible text.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let root = document.root_element();
    assert_eq!(root.attribute("role"), Some("img"));
    assert!(root.has_attribute("viewBox"));
    assert!(["title", "desc"].iter().all(|tag| root.children().any(|n| n.has_tag_name(*tag))));
    assert!(svg.len() < 200_000 && !svg.contains("NaN") && !svg.contains("inf\""));
    let nodes = root.descendants().filter(|node| node.has_tag_name("text"));
    nodes.filter_map(|node| node.text().map(String::from)).collect()
}

fn shows(svg: &str, text: &str) -> bool {
    texts(svg).iter().any(|shown| shown == text)
}

fn lengths(names: &[String]) -> LengthChart {
    let series = names.iter().zip(0..).map(|(name, row)| LengthSeries {
        label: name.clone(),
        counts: (0..140).map(|i| (170 + 20 * row + i, u64::from(i.min(139 - i)).pow(2) / 300)).collect(),
        blocked: u64::from(row) * 9,
        capped: u64::from(row) * 30,
        forfeit: 0,
    });
    LengthChart {
        heading: names[0].clone(),
        caption: names.join(", "),
        series: series.collect(),
        band: Some(Band { low: 200, high: 300, label: "Stated: 200–300 plies".into() }),
    }
}

fn cross_table(names: &[String]) -> HeatMap {
    let cell = |row: usize, column: usize| {
        let percent = 50.0 + 50.0 * (row as f64 - column as f64) / (names.len() - 1) as f64;
        (row != column).then(|| HeatCell { value: percent, lines: vec!["45–55%".into(), "n = 400".into()] })
    };
    HeatMap {
        heading: names[0].clone(),
        caption: names.join(", "),
        row_title: "Player".into(),
        column_title: "Opponent".into(),
        legend_title: "Score of the row's player".into(),
        scale: HeatScale::Percent,
        rows: names.to_vec(),
        columns: names.to_vec(),
        cells: (0..names.len()).map(|r| (0..names.len()).map(|c| cell(r, c)).collect()).collect(),
    }
}

fn intervals(names: &[String]) -> IntervalChart {
    let rows = names.iter().zip(0..).map(|(name, row)| {
        let value = 40.0 + 4.0 * f64::from(row);
        IntervalRow { label: name.clone(), value, low: value - 5.0, high: value + 4.0, note: "n = 400".into() }
    });
    IntervalChart {
        heading: names[0].clone(),
        caption: names.join(", "),
        axis_title: "Score (%)".into(),
        reference: Some(50.0),
        rows: rows.collect(),
    }
}

fn ladder(name: &str) -> BoardDiagram {
    let cells = (0..256).map(|index| (index % 16, index / 16)).map(|(x, y)| BoardCell {
        x: x.into(),
        y: (15 - y).into(),
        piece: (x == y && x < 14 && (x == 0 || x % 2 == 1)).then_some(usize::from(x > 6)),
        camp: (x + y < 6 && x.max(y) < 5).then_some(0),
        mark: match (x, y) {
            (0, 0) => Some(Mark::Highlight),
            (0, 1) | (1, 0) => Some(Mark::Step),
            _ => (x == y && x % 2 == 0).then_some(Mark::Jump),
        },
        text: None,
        shade: None,
    });
    BoardDiagram {
        compared: Vec::new(),
        heading: name.into(),
        caption: name.into(),
        shape: BoardShape::Grid,
        camps_are_goals: false,
        cells: cells.collect(),
        labels: vec![BoardLabel { x: 0.0, y: 16.0, text: "a".into() }],
        chains: vec![(0..8).map(|i| (f64::from(2 * i), f64::from(15 - 2 * i))).collect()],
        shading: None,
    }
}

fn lines(names: &[String]) -> LineChart {
    let series = names.iter().zip(0..).map(|(name, row)| {
        let point = |step: i32| {
            let y = 40.0 + f64::from(step * row % 23).sqrt() * 9.0;
            LinePoint { x: 250.0 * 4_f64.powi(step), y, interval: (row < 3).then_some((y - 3.0, y + 3.0)) }
        };
        LineSeries { label: name.clone(), points: (0..5).map(point).collect() }
    });
    LineChart {
        heading: names[0].clone(),
        caption: names.join(", "),
        x_title: "Nodes a move".into(),
        y_title: "Score (%)".into(),
        log_x: true,
        markers: true,
        reference: Some(50.0),
        series: series.collect(),
    }
}

fn every_kind(names: &[String]) -> [String; 5] {
    let board = ladder(&names[0]).to_svg();
    [lengths(names).to_svg(), cross_table(names).to_svg(), intervals(names).to_svg(), lines(names).to_svg(), board]
}

#[test]
fn names_stay_text() {
    for svg in every_kind(&["<b>Zoë & \"x\"]]>".into(), "bell\u{7}\u{ffff}".into()]) {
        assert!(shows(&svg, "<b>Zoë & \"x\"]]>"));
    }
}

#[test]
fn twelve_long_names_wrap_and_lose_nothing() {
    let names: Vec<_> = (0..12).map(|i| format!("{}{i}", "W".repeat(70))).collect();
    for svg in every_kind(&names) {
        let shown = texts(&svg);
        assert!(shown.concat().contains(&names[0]) && !shown.contains(&names[0]));
    }
    assert_eq!(every_kind(&names), every_kind(&names));
}

#[test]
fn empty_pictures_say_so() {
    assert!(shows(&LengthChart::default().to_svg(), "No data"));
    assert!(shows(&HeatMap::default().to_svg(), "No data"));
    assert!(shows(&IntervalChart::default().to_svg(), "No data"));
    assert!(shows(&LineChart::default().to_svg(), "No data"));
    assert!(shows(&BoardDiagram::default().to_svg(), "No data"));
}

#[test]
fn lengths_show_the_median_and_the_unfinished_games() {
    for (counts, expected) in [
        (vec![], ["No finished games", "3 of 3 unfinished"]),
        (vec![(0, 1)], ["median 0", "3 of 4 unfinished"]),
        (vec![(u32::MAX, 2), (5, 1), (9, 1), (1, 0)], ["median 9", "3 capped"]),
    ] {
        let series = vec![LengthSeries { counts, capped: 3, ..Default::default() }];
        let svg = LengthChart { series, ..Default::default() }.to_svg();
        assert!(expected.iter().all(|text| shows(&svg, text)), "{expected:?}");
    }
}

#[test]
fn intervals_survive_one_value_and_none() {
    for (value, expected) in [(0.0, "0.00"), (50.0, "50"), (f64::NAN, "no estimate"), (1e300, "no estimate")] {
        let rows = vec![IntervalRow { value, low: value, high: value, ..Default::default() }];
        assert!(shows(&IntervalChart { rows, ..Default::default() }.to_svg(), expected), "{value}");
    }
}

#[test]
fn heat_maps_mark_missing_cells_and_never_round_to_certainty() {
    let mut table = cross_table(&["a".into(), "b".into()]);
    table.cells = vec![[99.8, f64::NAN].map(|value| Some(HeatCell { value, lines: vec![] })).to_vec()];
    assert!(shows(&table.to_svg(), ">99%"));
    assert_eq!(texts(&table.to_svg()).iter().filter(|text| *text == "–").count(), 3);
}

#[test]
fn boards_number_jumps_and_explain_only_what_they_use() {
    let mut board = ladder("Ladder");
    let svg = board.to_svg();
    assert!(shows(&svg, "7") && !shows(&svg, "8"));
    assert!(shows(&svg, "camp of o") && !shows(&svg, "camp of x") && shows(&svg, "order of jumps"));
    board.shape = BoardShape::Star;
    board.chains = vec![vec![], vec![(0.0, 0.0), (0.0, 0.0), (1.0, 0.0)]];
    assert!(!shows(&board.to_svg(), "order of jumps"));
}

#[test]
fn a_log_axis_is_marked_at_round_values() {
    let mut chart = lines(&["a".into()]);
    assert!(["500", "1000", "50000"].iter().all(|tick| shows(&chart.to_svg(), tick)));
    chart.series[0].points = [101.0, 137.0].map(|x| LinePoint { x, ..Default::default() }).into();
    assert!(["110", "120", "130"].iter().all(|tick| shows(&chart.to_svg(), tick)));
    chart.series[0].points = (0..99).map(|i| LinePoint { x: 0.03 * f64::from(i), ..Default::default() }).collect();
    assert!(["0.05", "0.1", "2"].iter().all(|tick| shows(&chart.to_svg(), tick)));
}

#[test]
fn a_missing_point_leaves_a_gap_and_a_lone_one_still_shows() {
    let mut chart = LineChart { markers: false, ..lines(&["a".into()]) };
    assert_eq!(chart.to_svg().matches("<circle").count(), 0);
    chart.series[0].points[1].y = f64::NAN;
    chart.series[0].points[3].interval = Some((0.0, f64::INFINITY));
    assert!(shows(&chart.to_svg(), "a"));
    assert_eq!(chart.to_svg().matches("<circle").count(), 1);
}
