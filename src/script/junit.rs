//! Outcomes in the JUnit XML that CI services read.

use super::Outcome;
use crate::printable;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use std::io;

type Xml = Writer<Vec<u8>>;

/// One `testsuite` for each script. A file that could not be used is an `error`, not a `failure`.
pub fn junit(outcomes: &[Outcome]) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "zx48", outcomes, |xml| {
        outcomes
            .chunk_by(|a, b| a.script == b.script)
            .try_for_each(|suite| {
                group(xml, "testsuite", &suite[0].script, suite, |xml| {
                    suite.iter().try_for_each(|it| case(xml, it))
                })
            })
    })?;
    xml.get_mut().push(b'\n');
    Ok(xml.into_inner())
}

fn group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    outcomes: &[Outcome],
    contents: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let failures = || {
        outcomes
            .iter()
            .filter_map(|outcome| outcome.failure.as_ref())
    };
    let errors = failures().filter(|failure| failure.unusable).count();
    let seconds: f64 = outcomes
        .iter()
        .map(|outcome| outcome.duration.as_secs_f64())
        .sum();
    xml.create_element(tag)
        .with_attribute(("name", &*printable(name)))
        .with_attribute(("tests", &*outcomes.len().to_string()))
        .with_attribute(("failures", &*(failures().count() - errors).to_string()))
        .with_attribute(("errors", &*errors.to_string()))
        .with_attribute(("time", &*format!("{seconds:.3}")))
        .write_inner_content(contents)
        .map(drop)
}

fn case(xml: &mut Xml, outcome: &Outcome) -> io::Result<()> {
    let element = xml
        .create_element("testcase")
        .with_attribute((
            "name",
            &*printable(outcome.case.as_ref().unwrap_or(&outcome.script)),
        ))
        .with_attribute(("classname", &*printable(&outcome.script)))
        .with_attribute(("time", &*format!("{:.3}", outcome.duration.as_secs_f64())));
    let Some(failure) = &outcome.failure else {
        return element.write_empty().map(drop);
    };
    let written = element.write_inner_content(|xml| {
        xml.create_element(if failure.unusable { "error" } else { "failure" })
            .with_attribute(("message", &*printable(&failure.step)))
            .write_text_content(BytesText::new(&failure.to_string()))
            .map(drop)
    });
    written.map(drop)
}
