//! `zx48 test`, as users run it.

mod acceptance;
#[path = "../common/mod.rs"]
mod common;
mod conditions;
mod mistakes;
mod pressing;
mod reports;
mod saving;
