//! `zx48 dap`

use super::Verdict;
use super::machine::MachineArgs;
use anyhow::Result;
use std::io;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    machine: MachineArgs,
}

pub fn run(args: Args) -> Result<Verdict> {
    let input = io::BufReader::new(io::stdin());
    zx48::debug::serve(input, io::stdout(), args.machine.options(false)?)?;
    Ok(Verdict::Success)
}
