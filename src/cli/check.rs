//! `zx48 check`

use super::Verdict;
use anyhow::{Result, ensure};

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args) -> Result<Verdict> {
    ensure!(false, "this command is not built yet");
    Ok(Verdict::Success)
}
