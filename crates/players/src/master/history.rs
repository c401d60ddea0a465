//! What `master` remembers of a seat between its moves.

use halma_rules::Move;

#[derive(Clone, Default)]
pub(super) struct History {
    /// The rest of the line that a race last chose, and the ply at which it goes on.
    plan: (Vec<Move>, u32),
    /// The least distance left so far, and the ply at which it was reached.
    nearest: Option<(u32, u32)>,
    /// How many restrictions and pins bound it then.
    restraints: usize,
}

impl History {
    /// Keeps the rest of a line, to go on with at the ply `due`.
    pub(super) fn keep_plan(&mut self, rest: &[Move], due: u32) {
        self.plan = (rest.into(), due);
    }

    /// The line that was kept for this ply, or an empty one.
    pub(super) fn take_plan(&mut self, ply: u32) -> Vec<Move> {
        let (plan, due) = std::mem::take(&mut self.plan);
        if due == ply { plan } else { Vec::new() }
    }

    /// Notes the distance `left` at this ply, and returns the plies since it last reached a new low.
    pub(super) fn plies_without_progress(&mut self, left: u32, restraints: usize, ply: u32) -> u32 {
        // Waiting for a held piece is not being lost, so its release starts the count again.
        if std::mem::replace(&mut self.restraints, restraints) != restraints {
            self.nearest = None;
        }
        // A caller who jumps about in a game starts the count again.
        let nearest = self.nearest.filter(|&(least, since)| least <= left && since <= ply);
        let (least, since) = nearest.unwrap_or((left, ply));
        self.nearest = Some((least, since));
        ply - since
    }
}
