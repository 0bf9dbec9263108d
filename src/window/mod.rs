//! The window, its keyboard and its sound.
