use crate::client::Client;
use serde_json::json;

const ALL_KINDS: &str = "\
10 DEF FN d(x)=x*2
20 LET total=1.5: LET s$=\"say \"\"hi\"\"\": LET g=7
30 DIM g(2,3): LET g(2,1)=9: DIM t$(2,2): LET t$(2)=\"ok\": DIM f$(3)
40 FOR i=1 TO 10 STEP 2
50 LET last=i
60 NEXT i
70 STOP
";

#[test]
fn every_kind_of_variable_is_shown() {
    let mut client = Client::at_line(ALL_KINDS, 5);
    let expected = [
        "f$ = \"   \"",
        "g = 7",
        "g() = array of 2 by 3",
        "i = 1",
        "s$ = \"say \"\"hi\"\"\"",
        "t$() = [\"  \", \"ok\"]",
        "total = 1.5",
    ];
    assert_eq!(client.variables(&["Variables"]), expected);
    assert_eq!(
        client.variables(&["Variables", "g()"]),
        ["g(1) = [0, 0, 0]", "g(2) = [9, 0, 0]"]
    );
    assert_eq!(
        client.variables(&["FOR loops"]),
        ["i = 1 (TO 10 STEP 2, at 40:1)"]
    );
    let row = client.reference(&["Variables", "g()", "g(2)"]);
    let page = client.ask(
        "variables",
        json!({ "variablesReference": row, "filter": "indexed", "start": 1, "count": 1 }),
    );
    assert_eq!(page["variables"].as_array().unwrap().len(), 1);
    assert_eq!(page["variables"][0]["name"], "g(2,2)");
}

#[test]
fn the_program_goes_on_with_what_was_set() {
    let mut client = Client::at_line(ALL_KINDS, 5);
    assert_eq!(client.set(&["Variables"], "total", "total*2"), "3");
    assert_eq!(
        client.set(&["Variables"], "s$", "\"a much longer string\""),
        "\"a much longer string\""
    );
    assert_eq!(
        client.set(&["Variables", "g()", "g(1)"], "g(1,3)", "-4"),
        "-4"
    );
    assert_eq!(
        client.set(&["Variables", "t$()"], "t$(1)", "\"cut\""),
        "\"cu\""
    );
    assert_eq!(client.set(&["FOR loops", "i"], "TO", "5"), "5");
    client.break_at(json!([{ "line": 7 }]));
    client.go("continue");
    assert_eq!(
        client.evaluate("STR$ (total+g(1,3)+g(2,1)+last)+t$(1)+s$(8 TO 13)"),
        "\"13culonger\""
    );
}

#[test]
fn the_rom_works_out_expressions_and_the_machine_is_untouched() {
    let mut client = Client::at_line(ALL_KINDS, 5);
    let state = client.state();
    let answers = [
        ("fn d(total)", "3"),
        ("INT (PI*100)", "314"),
        ("VAL \"2+2\"", "4"),
        ("\"100%\"+CHR$ 144", "\"100%\\a\""),
        ("PEEK 0", "243"),
        ("RND<1", "1"),
        ("t$", "[\"  \", \"ok\"]"),
    ];
    for (expression, answer) in answers {
        assert_eq!(client.evaluate(expression), answer);
    }
    let refusals = [
        ("1/0", "Number too big"),
        ("nothing", "Variable not found"),
        ("g(3,1)", "Subscript wrong"),
        ("1+\"a\"", "Nonsense in BASIC"),
        ("1 2)", "Nonsense in BASIC"),
        ("", "Nonsense in BASIC"),
        ("USR 0", "had not finished"),
        ("%q", "no register"),
        ("LET g=\"a\"", "Nonsense in BASIC"),
        ("LET g=1: CLS", "one LET"),
        (".press nokey", "no key"),
        (&"(".repeat(1001), "limit"),
    ];
    for (expression, cause) in refusals {
        let message = client.refusal(
            "evaluate",
            json!({ "expression": expression, "context": "repl" }),
        );
        assert!(message.contains(cause), "{expression}: {message}");
    }
    client.refusal(
        "evaluate",
        json!({ "expression": "LET g=1", "context": "hover" }),
    );
    assert!(client.state() == state);
}

#[test]
fn the_screen_is_shown_as_text() {
    let mut client = Client::at_line("10 PRINT AT 2,1;\"hello\"\n20 STOP", 2);
    assert_eq!(
        client.variables(&["Screen"])[2],
        format!("02 = |{:32}|", " hello")
    );
}
