//! A machine that a person is using as it runs.
