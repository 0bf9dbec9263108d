use crate::client::{Client, text};
use serde_json::{Value, json};

/// `LD B,3`, `CALL $8008`, `DJNZ $8002`, `RET`; then `INC C`, `RET`.
const CALLER: &str = "\
10 CLEAR 32767: FOR a=32768 TO 32777: READ b: POKE a,b: NEXT a
20 LET r=USR 32768
30 STOP
40 DATA 6,3,205,8,128,16,251,201,12,201
";

fn at(addresses: &[u16]) -> Vec<String> {
    addresses
        .iter()
        .map(|address| format!("machine code at ${address:04X}"))
        .collect()
}

#[test]
fn steps_go_into_usr_over_calls_out_and_back() {
    let mut client = Client::at_line(CALLER, 2);
    assert_eq!(client.repeat("stepIn", 3), at(&[0x8000, 0x8002, 0x8008]));
    assert_eq!(client.frames()[1]["name"], "20:1");
    assert_eq!(client.repeat("stepOut", 1), at(&[0x8005]));
    assert_eq!(client.repeat("next", 2), at(&[0x8002, 0x8005]));
    assert_eq!(client.repeat("stepBack", 3), at(&[0x8009, 0x8008, 0x8002]));
}

#[test]
fn the_rom_can_be_stepped_by_instruction() {
    let mut client = Client::at_line(CALLER, 2);
    for (command, address) in [
        ("next", "0x1B2C"),
        ("stepIn", "0x1B2F"),
        ("stepBack", "0x1B2C"),
    ] {
        client.ask(
            command,
            json!({ "threadId": 1, "granularity": "instruction" }),
        );
        client.event("stopped");
        assert_eq!(client.frames()[0]["instructionPointerReference"], address);
    }
}

#[test]
fn breakpoints_by_address_see_and_set_registers() {
    let mut client = Client::launched(CALLER, json!({}));
    let breakpoint = json!({ "instructionReference": "0x8000", "offset": 8, "condition": "%b=1" });
    client.ask(
        "setInstructionBreakpoints",
        json!({ "breakpoints": [breakpoint] }),
    );
    client.ask(
        "setFunctionBreakpoints",
        json!({ "breakpoints": [{ "name": "$8007" }] }),
    );
    assert_eq!(client.go("configurationDone").0, "instruction breakpoint");
    assert!(
        client
            .variables(&["Registers"])
            .contains(&"BC = $0102 (258)".into())
    );
    assert_eq!(client.repeat("continue", 1), at(&[0x8007]));
    assert_eq!(client.set(&["Registers"], "BC", "1000+1"), "$03E9 (1001)");
    client.break_at(json!([{ "line": 3 }]));
    client.go("continue");
    assert_eq!(client.evaluate("r"), "1001");
}

#[test]
fn memory_is_read_and_written_within_its_bounds() {
    let mut client = Client::at_line(CALLER, 2);
    let read = |reference, count| json!({ "memoryReference": reference, "count": count });
    assert_eq!(client.ask("readMemory", read("0x8000", 3))["data"], "BgPN");
    assert_eq!(client.ask("readMemory", read("65535", 9))["data"], "AA==");
    assert_eq!(
        client.ask("readMemory", read("65536", 9))["unreadableBytes"],
        9
    );
    client.ask(
        "writeMemory",
        json!({ "memoryReference": "0x8000", "offset": 1, "data": "BQ==" }),
    );
    assert_eq!(client.evaluate("USR 32768"), "5");
    assert!(
        client
            .refusal(
                "writeMemory",
                json!({ "memoryReference": "0", "data": "BQ==" })
            )
            .contains("only RAM")
    );
    let overhanging = json!({ "memoryReference": "65535", "data": "BgPN", "allowPartial": true });
    assert_eq!(client.ask("writeMemory", overhanging)["bytesWritten"], 1);
}

#[test]
fn disassembly_gives_exactly_the_instructions_asked_for() {
    let mut client = Client::at_line(CALLER, 2);
    let mut list = |reference, offset, count| -> Vec<String> {
        let arguments = json!({ "memoryReference": reference, "instructionOffset": offset, "instructionCount": count });
        let show = |it: &Value| format!("{} {}", text(&it["address"]), text(&it["instruction"]));
        client.ask("disassemble", arguments)["instructions"]
            .as_array()
            .unwrap()
            .iter()
            .map(show)
            .collect()
    };
    assert_eq!(
        list("0x8005", -1, 3),
        ["0x8002 CALL $8008", "0x8005 DJNZ $8002", "0x8007 RET"]
    );
    assert_eq!(list("0x8000", 2, 1), ["0x8005 DJNZ $8002"]);
    assert_eq!(list("1", -2, 3), ["-1 ", "0x0000 DI", "0x0001 XOR A"]);
    assert_eq!(list("0xFFFF", 0, 2), ["0xFFFF NOP", "65536 "]);
}
