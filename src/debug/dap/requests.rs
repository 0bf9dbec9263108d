//! The requests that a launched program answers.

use super::{Debuggee, parse};
use anyhow::{Result, bail};
use serde_json::{Value, json};

pub const ERRORS: &str = "errors";
pub const OTHER_REPORTS: &str = "stops";

pub fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsTerminateRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsFunctionBreakpoints": true,
        "supportsInstructionBreakpoints": true,
        "supportsBreakpointLocationsRequest": true,
        "supportsExceptionInfoRequest": true,
        "supportsStepBack": true,
        "supportsSteppingGranularity": true,
        "supportsDelayedStackTraceLoading": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsSetExpression": true,
        "supportsReadMemoryRequest": true,
        "supportsWriteMemoryRequest": true,
        "supportsDisassembleRequest": true,
        "exceptionBreakpointFilters": [
            { "filter": ERRORS, "label": "Error reports", "default": true },
            { "filter": OTHER_REPORTS, "label": "STOP, BREAK and the end of the program", "default": false },
        ],
    })
}

impl Debuggee {
    pub(super) fn answer(&mut self, command: &str, arguments: &Value) -> Result<Value> {
        match command {
            "setBreakpoints" => self.set_breakpoints(parse(arguments)?),
            "setFunctionBreakpoints" => self.set_function_breakpoints(parse(arguments)?),
            "setInstructionBreakpoints" => self.set_instruction_breakpoints(parse(arguments)?),
            "setExceptionBreakpoints" => self.set_exception_breakpoints(parse(arguments)?),
            "breakpointLocations" => self.breakpoint_locations(parse(arguments)?),
            "configurationDone" => self.start(),
            "continue" | "next" | "stepIn" | "stepOut" | "stepBack" | "reverseContinue"
            | "pause" => self.set_going(command, parse(arguments)?),
            "terminate" => {
                self.terminate();
                Ok(Value::Null)
            }
            "stackTrace" => self.stack_trace(parse(arguments)?),
            "exceptionInfo" => self.exception_info(),
            "source" => self.source(parse(arguments)?),
            "scopes" => self.scopes(parse(arguments)?),
            "variables" => self.variables(parse(arguments)?),
            "setVariable" => self.set_variable(parse(arguments)?),
            "setExpression" => self.set_expression(parse(arguments)?),
            "evaluate" => self.evaluate(parse(arguments)?),
            "readMemory" => self.read_memory(parse(arguments)?),
            "writeMemory" => self.write_memory(parse(arguments)?),
            "disassemble" => self.disassemble(parse(arguments)?),
            _ => bail!("zx48 has no request {command:?}"),
        }
    }
}
