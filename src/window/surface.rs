//! The window itself: pixels out, key events in.

use super::host_keys::{Event, is_modifier};
use super::overlay::Overlay;
use super::panel::Rect;
use super::unnamed_keys::UnnamedKeys;
use super::view::View;
use super::x11::{self, X11};
use crate::output::Picture;
use anyhow::{Result, anyhow};
use minifb::{InputCallback, Key, ScaleMode, Window, WindowOptions};
use raw_window_handle::{HasWindowHandle, RawWindowHandle};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

const HEADLESS: &str = "`zx48 test` runs programs without one";
/// In ticks: how often minifb is asked for what only it can hear, such as the close button.
const SLOW_POLL: u32 = 10;

pub(super) struct Surface {
    window: Window,
    x11: Option<X11>,
    view: View,
    events: Rc<RefCell<Vec<Event>>>,
    unnamed_keys: UnnamedKeys,
    is_wayland: bool,
    had_focus: bool,
    /// Since the last key event, unless the keys have since been found to be up.
    quiet_ticks: Option<u32>,
    is_destroyed: bool,
    ticks: u32,
}

/// A tap shorter than a frame shows only here.
struct Listener(Rc<RefCell<Vec<Event>>>);

impl InputCallback for Listener {
    fn add_char(&mut self, code: u32) {
        self.0
            .borrow_mut()
            .extend(char::from_u32(code).map(Event::Character));
    }

    fn set_key_state(&mut self, key: Key, is_down: bool) {
        self.0.borrow_mut().push(if is_down {
            Event::Down(key)
        } else {
            Event::Up(key)
        });
    }
}

impl Surface {
    pub fn open(title: &str, scale: Option<usize>) -> Result<Self> {
        let scale = scale.unwrap_or_else(comfortable_scale);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let window = Window::new(
            title,
            Picture::WIDTH * scale,
            Picture::HEIGHT * scale,
            options,
        );
        let mut window = window.map_err(|error| {
            let cause = match error {
                minifb::Error::WindowCreate(cause) => cause,
                other => other.to_string(),
            };
            anyhow!("there is no display to open a window on ({cause}); {HEADLESS}")
        })?;
        window.set_target_fps(0);
        let events = Rc::default();
        window.set_input_callback(Box::new(Listener(Rc::clone(&events))));
        // This also makes sure that the server knows of the window.
        window.update();
        let handle = window.window_handle().ok().map(|handle| handle.as_raw());
        let x11 = match handle {
            Some(RawWindowHandle::Xlib(handle)) => X11::attach(handle.window as u32).ok(),
            _ => None,
        };
        let is_wayland = matches!(handle, Some(RawWindowHandle::Wayland(_)));
        Ok(Self {
            window,
            x11,
            view: View::default(),
            events,
            unnamed_keys: UnnamedKeys::default(),
            is_wayland,
            had_focus: false,
            quiet_ticks: None,
            is_destroyed: false,
            ticks: 0,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open() && !self.is_destroyed
    }

    /// Whether a key can cut [`Surface::sleep`] short.
    pub fn wakes_for_keys(&self) -> bool {
        self.x11.is_some()
    }

    /// Returns whether it was woken early.
    pub fn sleep(&self, time: Duration, is_light: bool) -> bool {
        match &self.x11 {
            _ if time.is_zero() => false,
            Some(x11) if is_light => x11.wait_for_news(time),
            _ => {
                std::thread::sleep(time);
                false
            }
        }
    }

    fn size(&self) -> (usize, usize) {
        let (width, height) = self.window.get_size();
        (width.max(1), height.max(1))
    }

    pub fn events(&mut self) -> Vec<Event> {
        self.ticks = self.ticks.wrapping_add(1);
        let news = self.x11.as_mut().map(X11::news);
        if news.as_ref().is_some_and(|news| news.is_uncovered) {
            self.view.invalidate();
        }
        self.is_destroyed |= news.as_ref().is_some_and(|news| news.is_destroyed);
        // Each of minifb's updates is a round trip to the X server.
        let is_due = news.as_ref().is_none_or(|news| news.has_events)
            || self.ticks.is_multiple_of(SLOW_POLL);
        if is_due && !self.is_destroyed {
            self.window.update();
        }
        let mut events = self.events.take();
        if let Some(news) = news {
            self.unnamed_keys.follow(&mut events, &news.movements);
        } else if self.is_wayland {
            put_keys_first(&mut events);
        }
        let has_focus = self.window.is_active();
        let lost_focus = std::mem::replace(&mut self.had_focus, has_focus) && !has_focus;
        if lost_focus || self.may_have_missed_a_release(&events) {
            events.push(Event::FocusLost);
            self.unnamed_keys = UnnamedKeys::default();
        }
        events
    }

    /// A window manager can take a key's release for itself and give the focus straight back.
    fn may_have_missed_a_release(&mut self, events: &[Event]) -> bool {
        self.quiet_ticks = if events.is_empty() {
            self.quiet_ticks.map(|ticks| ticks + 1)
        } else {
            Some(0)
        };
        let is_due = |ticks: &mut u32| *ticks > 0 && ticks.is_multiple_of(SLOW_POLL);
        let are_up = || self.x11.as_ref().is_some_and(X11::are_keys_up);
        self.quiet_ticks
            .take_if(|ticks| is_due(ticks) && are_up())
            .is_some()
    }

    /// `changes` are the parts of the picture that differ from the one last shown.
    pub fn show(&mut self, picture: &Picture, changes: &[Rect], overlay: &Overlay) -> Result<()> {
        let size = self.size();
        if let (Some(x11), Some(layout)) = (&mut self.x11, self.view.bare_layout(size, overlay))
            && (changes.is_empty() || x11.enlarge(picture, changes, layout)?)
        {
            return Ok(());
        }
        let damage = &self.view.draw(size, picture, changes, overlay);
        let canvas = &self.view.canvas;
        match &mut self.x11 {
            _ if damage.is_empty() => Ok(()),
            Some(x11) => x11.upload(canvas, damage),
            None => {
                Ok(self
                    .window
                    .update_with_buffer(&canvas.pixels, canvas.width, canvas.height)?)
            }
        }
    }

    /// Xlib ends the process if it is asked to destroy a window twice.
    pub fn close(self) {
        if self.is_destroyed {
            std::mem::forget(self.window);
        }
    }
}

/// Wayland sends a character before its key.
fn put_keys_first(events: &mut [Event]) {
    let mut index = 0;
    while index + 1 < events.len() {
        if matches!(events[index..], [Event::Character(_), Event::Down(key), ..] if !is_modifier(key))
        {
            events.swap(index, index + 1);
            index += 1;
        }
        index += 1;
    }
}

/// About two thirds of the screen's height.
fn comfortable_scale() -> usize {
    let fit = |(width, height): (usize, usize)| {
        (width / Picture::WIDTH).min(height * 3 / 4 / Picture::HEIGHT)
    };
    x11::screen_size().map_or(3, fit).clamp(2, 6)
}
