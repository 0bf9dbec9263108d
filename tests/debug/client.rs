//! A small client for `zx48 dap`.

use crate::common::Sandbox;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

pub struct Client {
    pub sandbox: Sandbox,
    adapter: Child,
    messages: Receiver<Value>,
    events: VecDeque<Value>,
    sent: u64,
    /// All that has been written to the console.
    pub output: String,
}

impl Client {
    pub fn new() -> Self {
        Self::on_display("")
    }

    pub fn on_display(display: &str) -> Self {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command();
        command
            .env("DISPLAY", display)
            .env_remove("WAYLAND_DISPLAY");
        let mut adapter = command
            .arg("dap")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut stream = BufReader::new(adapter.stdout.take().unwrap());
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut header = String::new();
            while stream.read_line(&mut header).unwrap() > 0 {
                stream.read_line(&mut header).unwrap();
                let length = header
                    .strip_prefix("Content-Length: ")
                    .unwrap()
                    .strip_suffix("\r\n\r\n");
                let mut body = vec![0; length.unwrap().parse().unwrap()];
                stream.read_exact(&mut body).unwrap();
                _ = sender.send(serde_json::from_slice(&body).unwrap());
                header.clear();
            }
        });
        Self {
            sandbox,
            adapter,
            messages,
            events: VecDeque::new(),
            sent: 0,
            output: String::new(),
        }
    }

    /// With `it.bas` launched and waiting for `configurationDone`.
    pub fn launched(listing: &str, settings: Value) -> Self {
        let mut client = Self::new();
        client.sandbox.write("it.bas", listing);
        client.ask("initialize", json!({ "adapterID": "zx48" }));
        client.launch(settings);
        client
    }

    pub fn launch(&mut self, settings: Value) {
        let mut arguments = json!({ "program": "it.bas", "window": false });
        arguments
            .as_object_mut()
            .unwrap()
            .extend(settings.as_object().unwrap().clone());
        self.ask("launch", arguments);
        self.event("initialized");
    }

    pub fn at_entry(listing: &str) -> Self {
        let mut client = Self::launched(listing, json!({ "stopOnEntry": true }));
        assert_eq!(client.go("configurationDone").0, "entry");
        client
    }

    /// Stopped at a line of the source.
    pub fn at_line(listing: &str, line: usize) -> Self {
        let mut client = Self::launched(listing, json!({}));
        client.break_at(json!([{ "line": line }]));
        assert_eq!(client.go("configurationDone").0, "breakpoint");
        client
    }

    pub fn send_raw(&mut self, bytes: &[u8]) -> Value {
        self.adapter
            .stdin
            .as_mut()
            .unwrap()
            .write_all(bytes)
            .unwrap();
        loop {
            match self.receive() {
                response if response["type"] == "response" => return response,
                event => self.events.push_back(event),
            }
        }
    }

    pub fn send(&mut self, body: &str) -> Value {
        self.send_raw(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
    }

    fn receive(&mut self) -> Value {
        let message = self
            .messages
            .recv_timeout(Duration::from_secs(60))
            .expect("a message");
        self.output += message["body"]["output"].as_str().unwrap_or_default();
        message
    }

    pub fn request(&mut self, command: &str, arguments: Value) -> Value {
        self.sent += 1;
        let request = json!({ "seq": self.sent, "type": "request", "command": command, "arguments": arguments });
        let response = self.send(&request.to_string());
        assert_eq!(
            (&response["request_seq"], &response["command"]),
            (&request["seq"], &request["command"])
        );
        response
    }

    /// The body of the response to a request that must succeed.
    #[track_caller]
    pub fn ask(&mut self, command: &str, arguments: Value) -> Value {
        let mut response = self.request(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].take()
    }

    /// The message of the response to a request that must fail.
    #[track_caller]
    pub fn refusal(&mut self, command: &str, arguments: Value) -> String {
        let response = self.request(command, arguments);
        assert_eq!(response["success"], false, "{response}");
        text(&response["message"])
    }

    #[track_caller]
    pub fn event(&mut self, name: &str) -> Value {
        loop {
            let mut event = self.events.pop_front().unwrap_or_else(|| self.receive());
            if event["event"] == name {
                return event["body"].take();
            }
            assert!(
                event["event"] != "stopped" && event["event"] != "terminated",
                "{event}\n{}",
                self.output
            );
        }
    }

    pub fn break_at(&mut self, breakpoints: Value) -> Value {
        let source = json!({ "path": self.sandbox.path("it.bas") });
        self.ask(
            "setBreakpoints",
            json!({ "source": source, "breakpoints": breakpoints }),
        )["breakpoints"]
            .take()
    }

    /// Returns the reason for the next stop, and the name of the top frame.
    #[track_caller]
    pub fn go(&mut self, command: &str) -> (String, String) {
        self.ask(command, json!({ "threadId": 1 }));
        (
            text(&self.event("stopped")["reason"]),
            text(&self.frames()[0]["name"]),
        )
    }

    /// The names of the frames at which the command stops, so many times over.
    #[track_caller]
    pub fn repeat(&mut self, command: &str, times: usize) -> Vec<String> {
        (0..times).map(|_| self.go(command).1).collect()
    }

    #[track_caller]
    pub fn run_to_end(&mut self, command: &str) -> Value {
        self.ask(command, json!({ "threadId": 1 }));
        let code = self.event("exited")["exitCode"].take();
        self.event("terminated");
        code
    }

    pub fn frames(&mut self) -> Value {
        self.ask("stackTrace", json!({ "threadId": 1 }))["stackFrames"].take()
    }

    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> String {
        text(
            &self.ask(
                "evaluate",
                json!({ "expression": expression, "context": "repl" }),
            )["result"],
        )
    }

    /// The `variablesReference` at the end of a path of names, which starts with a scope's.
    pub fn reference(&mut self, path: &[&str]) -> Value {
        let (last, outer) = path.split_last().unwrap();
        let all = match outer {
            [] => self.ask("scopes", json!({ "frameId": 1 }))["scopes"].take(),
            _ => self.children(outer),
        };
        all.as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == *last)
            .unwrap()["variablesReference"]
            .clone()
    }

    fn children(&mut self, path: &[&str]) -> Value {
        let reference = self.reference(path);
        self.ask("variables", json!({ "variablesReference": reference }))["variables"].take()
    }

    /// Each as `name = value`.
    pub fn variables(&mut self, path: &[&str]) -> Vec<String> {
        let show = |it: &Value| format!("{} = {}", text(&it["name"]), text(&it["value"]));
        self.children(path)
            .as_array()
            .unwrap()
            .iter()
            .map(show)
            .collect()
    }

    pub fn set(&mut self, path: &[&str], name: &str, value: &str) -> String {
        let arguments =
            json!({ "variablesReference": self.reference(path), "name": name, "value": value });
        text(&self.ask("setVariable", arguments)["value"])
    }

    /// All of memory, and the registers.
    pub fn state(&mut self) -> (Value, Vec<String>) {
        (
            self.ask(
                "readMemory",
                json!({ "memoryReference": "0", "count": 65536 }),
            ),
            self.variables(&["Registers"]),
        )
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        self.adapter.wait().unwrap().code()
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.adapter.kill();
        _ = self.adapter.wait();
    }
}

#[track_caller]
pub fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}
