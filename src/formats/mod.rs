//! Bytes to values and back, one file a format. Nothing here touches a machine or a file.

pub mod snapshot;
