//! Something to tell the user.

use crate::basic::Faults;
use crate::printable;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// A line or two for the window.
    pub text: String,
    /// The whole story, if it belongs in the terminal too.
    pub detail: Option<String>,
    pub is_trouble: bool,
}

impl Notice {
    pub fn brief(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            detail: None,
            is_trouble: false,
        }
    }

    /// The window has room for the file's name, and the terminal for its whole path.
    pub fn of_file(lead: &str, file: &Path) -> Self {
        let path = std::path::absolute(file).unwrap_or(file.to_owned());
        Self {
            detail: Some(printable(&format!("{lead} {}", path.display()))),
            ..Self::brief(format!("{lead} {}", file.display()))
        }
    }

    pub fn trouble(text: String) -> Self {
        Self {
            detail: Some(printable(&text)),
            text,
            is_trouble: true,
        }
    }
}

impl From<anyhow::Error> for Notice {
    fn from(error: anyhow::Error) -> Self {
        let whole = Self::trouble(format!("{error:#}"));
        match error.downcast_ref::<Faults>() {
            Some(faults) => Self {
                text: faults.summary(),
                ..whole
            },
            None => whole,
        }
    }
}
