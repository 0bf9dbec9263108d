//! Sinclair BASIC: text to tokens and back.
