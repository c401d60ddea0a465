//! `own-camp`: which camps matter for a win.

use halma_experiments::ExperimentError;
use halma_rules::{Cells, GameEnd, Seat};
use serde::Deserialize;

use crate::conditions::{Conditions, built_in};
use crate::evidence::{Picture, study, yes_no};
use crate::{Basis, Check, Checked, Verdict};
use halma_document::{Block, Table};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct OwnCamp {
    far_camp_must_be_full: bool,
    own_camp_must_be_empty: bool,
}

fn conditions(far_full: bool, own_empty: bool) -> String {
    let [far, own] = [far_full, own_empty].map(|must| if must { "must" } else { "need not" });
    format!("the far camp {far} be full, and one's own {own} be empty")
}

impl Check for OwnCamp {
    fn statement(&self) -> String {
        format!("To win, {}.", conditions(self.far_camp_must_be_full, self.own_camp_must_be_empty))
    }

    fn basis(&self) -> Basis<'_> {
        Basis::Reading
    }

    fn run(&self, _: &Conditions) -> Result<Checked, ExperimentError> {
        let game = built_in("halma", "");
        let (home, goal) = (game.home(Seat::O), game.goal(Seat::O));
        let shifted = |camp: Cells, by: i32| -> Cells {
            let offsets = camp.iter().map(|cell| game.offset(Seat::O, cell));
            offsets.filter_map(|(row, column)| game.cell_at_offset(Seat::O, (row + by, column + by))).collect()
        };
        let (x_away, x_arriving) = (shifted(home, 4), shifted(home, 1));
        let outside = shifted(goal, -1) - goal;
        let one_short = goal.iter().skip(1).chain(outside.iter().take(1)).collect();
        let positions = [(goal, x_away), (goal, x_arriving), (one_short, x_away)].map(|(o, x)| study(&game, o, x));
        let wins = positions.map(|position| game.result(&position) == Some(GameEnd::Won(Seat::O)));

        let mut table = Table::new(["Own pieces in the far camp", "Opposing pieces in one's own camp", "A win?"]);
        for (position, won) in positions.iter().zip(wins) {
            let [arrived, guests] =
                [position.army(Seat::O) & goal, position.army(Seat::X) & home].map(|cells| cells.len());
            table.push([arrived.to_string(), guests.to_string(), yes_no(won)]);
        }
        let [plain_win, win_with_guests, win_one_short] = wins;
        let (far_full, own_empty) = (plain_win && !win_one_short, plain_win && !win_with_guests);
        let found = format!("In test positions {}.", conditions(far_full, own_empty));
        let caption = format!("Has o won? The referee says {}.", yes_no(win_with_guests));
        let evidence = vec![
            Block::paragraph(format!(
                "A side has {} pieces for {} goal cells, so a full goal leaves none of its own at home. The claim \
                 can only be about the opponent's pieces. This check shows that the rules used here agree with it.",
                home.len(),
                goal.len()
            )),
            Block::Table(table),
            Picture { name: "own-camp", heading: "A full goal, with x in o's own camp", caption: &caption }.of(
                &game,
                &positions[1],
                &[],
            ),
        ];
        let parts = [far_full == self.far_camp_must_be_full, own_empty == self.own_camp_must_be_empty];
        let truth = OwnCamp { far_camp_must_be_full: far_full, own_camp_must_be_empty: own_empty }.statement();
        Checked::exact(Verdict::of_parts(&parts), found, truth, evidence)
    }
}
