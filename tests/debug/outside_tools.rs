//! Other people's programs, given what we write.

use crate::common::{Sandbox, project, shared};
use std::process::Command;

#[track_caller]
fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{text}");
    text
}

#[test]
#[ignore = "needs genhtml"]
fn genhtml_accepts_the_tracefile() {
    let sandbox = Sandbox::new();
    sandbox
        .write("it.bas", crate::coverage::CHOICE)
        .write("it.zxt", "load \"it.bas\"\nenter \"RUN\"\nenter \"5\"");
    assert_eq!(
        sandbox
            .zx48(&["test", "it.zxt", "--coverage", "it.info"])
            .status,
        0
    );
    let mut genhtml = Command::new("genhtml");
    let said = succeeds(
        genhtml
            .args(["--branch-coverage", "it.info", "-o", "html"])
            .current_dir(sandbox.path("")),
    );
    assert!(
        said.contains("(6 of 7 lines)") && said.contains("(3 of 8 branches)"),
        "{said}"
    );
    assert!(!said.contains("WARNING"), "{said}");
}

#[test]
#[ignore = "needs ../shared, node, and `npm install --prefix target/dap @vscode/debugadapter-testsupport@1.68.0`"]
fn microsofts_test_client_debugs_a_lesson() {
    let mut node = Command::new("node");
    node.arg(project("tests/debug/lesson.cjs"))
        .arg(env!("CARGO_BIN_EXE_zx48"))
        .arg(shared("lessons/crates.txt"));
    assert_eq!(
        succeeds(node.env("NODE_PATH", project("target/dap/node_modules"))),
        "done\n"
    );
}
