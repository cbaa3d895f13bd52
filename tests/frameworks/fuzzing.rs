//! A real bug in a shipping parser.

use std::fs;

use super::download::fetch;
use super::objemu;

#[test]
fn one_sample_leads_to_sentrys_unchecked_length() {
    let folder = tempfile::tempdir().unwrap();
    let (sample, out) = (folder.path().join("envelope"), folder.path().join("out"));
    let envelope = r#"{"event_id":"12c2d058d58442709aa2eca08bf20986"}
{"type":"event","length":19}
{"message":"hello"}"#;
    fs::write(&sample, envelope).unwrap();
    let mut arguments = vec!["--selector", "envelopeWithData:", "--runs", "400"];
    arguments.extend(["--samples", sample.to_str().unwrap()]);
    arguments.extend(["--out", out.to_str().unwrap()]);
    let (status, summary, errors) = objemu("fuzz", &fetch("Sentry6"), &arguments);
    assert_eq!(status, 1, "{errors}");
    let mut findings = out.join("findings").read_dir().unwrap().flatten();
    assert!(
        findings.any(|it| fs::read_to_string(it.path())
            .unwrap()
            .contains("NSRangeException")),
        "{summary}"
    );
}
