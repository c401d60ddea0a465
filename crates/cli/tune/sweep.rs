//! `halma-tune sweep`.

#[derive(clap::Args)]
pub(crate) struct Arguments {}

pub(crate) fn run(_: &Arguments, shared: &crate::Shared) -> anyhow::Result<halma_lab::app::Status> {
    let _ = (&shared.roster, &shared.game, &shared.common);
    anyhow::bail!("sweep is not written yet")
}
