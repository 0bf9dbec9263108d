//! The protocol's base: JSON messages, each after a header that gives its length.

use crate::printable;
use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use std::io::{self, BufRead, Read, Write};

/// The largest request, a write of all memory, is a hundredth of this.
const LARGEST_MESSAGE: u64 = 8 << 20;
const LONGEST_HEADER: u64 = 1024;

/// The next message, or what is wrong with it; nothing once the input has ended.
pub fn read(input: &mut impl BufRead) -> Option<Result<Value>> {
    const FIELD: &str = "content-length:";
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        let count = input.take(LONGEST_HEADER).read_until(b'\n', &mut line);
        count.ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_lowercase();
        if has_header && line.trim().is_empty() {
            return Some(read_body(input, length));
        }
        has_header |= !line.trim().is_empty();
        // The body of a message whose length was wrong runs into the next header.
        if let Some((_, digits)) = line.rsplit_once(FIELD) {
            length = digits.trim().parse().ok();
        }
    }
}

fn read_body(input: &mut impl BufRead, length: Option<u64>) -> Result<Value> {
    let length = length.context("the message's header has no valid Content-Length")?;
    ensure!(
        length <= LARGEST_MESSAGE,
        "the message is over the limit of {} MB",
        LARGEST_MESSAGE >> 20
    );
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body)?;
    serde_json::from_slice(&body).context("the message is not JSON")
}

pub struct Outbox<W> {
    output: W,
    sent: u64,
}

impl<W: Write> Outbox<W> {
    pub fn new(output: W) -> Self {
        Self { output, sent: 0 }
    }

    /// A message too broken to have a number or a command is answered with 0 and an empty one.
    pub fn respond(&mut self, request: &Value, result: Result<Value>) -> io::Result<()> {
        let mut response = json!({
            "type": "response",
            "request_seq": request["seq"].as_u64().unwrap_or(0),
            "command": request["command"].as_str().unwrap_or_default(),
            "success": result.is_ok(),
        });
        match result {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(error) => {
                let text = printable(format!("{error:#}").trim_end());
                response["message"] = json!(text);
                // Braces in the format itself would be taken for variables.
                let error = json!({ "id": 1, "format": "{_text}", "variables": { "_text": text } });
                response["body"] = json!({ "error": error });
            }
        }
        self.send(response)
    }

    pub fn event(&mut self, name: &str, body: Value) -> io::Result<()> {
        self.send(json!({ "type": "event", "event": name, "body": body }))
    }

    fn send(&mut self, mut message: Value) -> io::Result<()> {
        self.sent += 1;
        message["seq"] = self.sent.into();
        let body = message.to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.output.flush()
    }
}
