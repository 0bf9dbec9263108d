//! The first-steps page, followed to the letter.

use crate::common::Sandbox;

/// The page's code blocks in one language.
fn blocks(language: &str) -> Vec<String> {
    let page = include_str!("../../docs/first-steps.md").replace('\r', "");
    let blocks = page
        .split("```")
        .filter_map(|part| part.strip_prefix(language)?.strip_prefix('\n'));
    blocks.map(str::to_owned).collect()
}

#[test]
fn its_faults_are_reported_as_it_says_and_its_cure_works() {
    let (basic, texts, sandbox) = (blocks("basic"), blocks("text"), Sandbox::new());
    let prints = |args: &[&str], text: &str| {
        let output = sandbox.zx48(args);
        let all = output.stdout + &output.stderr;
        assert!(
            output.status != 0 && text.lines().all(|line| all.contains(line)),
            "{all}"
        );
    };
    sandbox.write("full.zxt", &blocks("zxt")[0]);
    sandbox.write("stars.bas", basic[0].replace("70 PRINT", "70 PRNT"));
    prints(&["test", "full.zxt"], &texts[0]);
    sandbox.write("stars.bas", &basic[0]);
    prints(&["test", "full.zxt"], &texts[2]);
    let line_70 = basic[0].lines().nth(6).unwrap();
    sandbox.write("stars.bas", basic[0].replace(line_70, basic[1].trim()));
    sandbox.passes(&blocks("zxt")[0]);
}
