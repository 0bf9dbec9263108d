//! The profiler, coverage and the debugger.
