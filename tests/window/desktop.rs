//! The real program in a real window, on an X server of its own.

use crate::common::Sandbox;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use zx48::Spectrum;
use zx48::output::Picture;
use zx48::spectrum::screen::PALETTE;

/// Ended when it is dropped, so that a failing test leaves nothing running.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    zx48: Option<Process>,
    _server: Process,
    display: String,
    pub window: String,
    pub sandbox: Sandbox,
}

pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + Duration::from_secs(30);
    std::iter::repeat_with(|| {
        std::thread::sleep(Duration::from_millis(30));
        holds()
    })
    .take_while(|_| Instant::now() < deadline)
    .any(|held| held)
}

impl Desktop {
    pub fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1280x1024x24 -noreset".split(' '));
        let mut server = Process(
            server
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut number)
            .unwrap();
        let display = format!(":{}", number.trim());
        Self {
            zx48: None,
            _server: server,
            display,
            window: String::new(),
            sandbox: Sandbox::new(),
        }
    }

    pub fn open(&mut self, args: &[&str]) {
        let mut command = self.sandbox.command();
        command
            .args(["--scale", "2", "--mute"])
            .args(args)
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY");
        command.stderr(File::create(self.sandbox.path("terminal")).unwrap());
        self.zx48 = Some(Process(command.spawn().unwrap()));
        let found = self.run(
            "timeout",
            &[
                "30",
                "xdotool",
                "search",
                "--sync",
                "--onlyvisible",
                "--name",
                "zx48",
            ],
        );
        self.window = String::from_utf8(found).unwrap().trim().to_owned();
        self.xdotool(&format!("windowfocus --sync {}", self.window));
        assert!(eventually(|| self.pixels().iter().any(|&pixel| pixel != 0)));
    }

    /// As Ctrl+C in the terminal does.
    pub fn close(&mut self) {
        let mut zx48 = self.zx48.take().unwrap();
        self.run("sh", &["-c", &format!("kill -INT {}", zx48.0.id())]);
        assert!(zx48.0.wait().unwrap().success(), "{}", self.terminal());
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env("LC_ALL", "C.UTF-8");
        command
    }

    pub fn run(&self, program: &str, args: &[&str]) -> Vec<u8> {
        let output = self.command(program).args(args).output().unwrap();
        assert!(output.status.success(), "{program} {args:?}: {output:?}");
        output.stdout
    }

    pub fn xdotool(&self, words: &str) {
        self.run("xdotool", &words.split(' ').collect::<Vec<_>>());
    }

    /// At 30 ms a key.
    pub fn enter(&self, line: &str) {
        self.run("xdotool", &["type", "--delay", "30", line]);
        self.xdotool("key Return");
    }

    pub fn terminal(&self) -> String {
        self.sandbox.read_text("terminal")
    }

    #[track_caller]
    pub fn await_terminal(&self, text: &str) {
        assert!(
            eventually(|| self.terminal().contains(text)),
            "{}",
            self.terminal()
        );
    }

    pub fn pixels(&self) -> Vec<u32> {
        let bytes = self.run(
            "import",
            &["-silent", "-window", &self.window, "-depth", "8", "rgb:-"],
        );
        bytes
            .chunks(3)
            .map(|rgb| u32::from_be_bytes([0, rgb[0], rgb[1], rgb[2]]))
            .collect()
    }

    /// Waits until every pixel of the paper is as another Spectrum has it.
    #[track_caller]
    pub fn await_paper(&self, expected: &Spectrum) {
        self.await_paper_in((640, 480), expected);
    }

    #[track_caller]
    pub fn await_paper_in(&self, (width, height): (usize, usize), expected: &Spectrum) {
        let picture = Picture::of_screen(expected.machine.screen(), 0);
        let scale = (width / 320).min(height / 240);
        let (left, top) = ((width - 320 * scale) / 2, (height - 240 * scale) / 2);
        let matches = || {
            let pixels = self.pixels();
            let is_right = |x, y| {
                pixels[(top + y) * width + left + x]
                    == PALETTE[usize::from(picture.pixel(x / scale, y / scale))]
            };
            pixels.len() == width * height
                && (24 * scale..216 * scale)
                    .all(|y| (32 * scale..288 * scale).all(|x| is_right(x, y)))
        };
        assert!(
            eventually(matches),
            "the window never showed\n{}{}",
            expected.text(),
            self.terminal()
        );
    }

    /// A headless Spectrum that has RUN a file in the sandbox.
    pub fn twin(&self, file: &str) -> Spectrum {
        let mut twin = Spectrum::open(self.sandbox.path(file)).unwrap();
        twin.enter("RUN").unwrap();
        twin
    }
}
