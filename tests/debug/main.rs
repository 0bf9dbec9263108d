//! The profiler, coverage, the trace and the debug adapter.

#[path = "../common/mod.rs"]
mod common;

mod backwards;
mod breakpoints;
mod client;
mod coverage;
mod disassembly;
mod machine_code;
mod outside_tools;
mod profile;
mod protocol;
mod stepping;
mod variables;
mod watching;
#[cfg(all(feature = "window", target_os = "linux"))]
mod window;
