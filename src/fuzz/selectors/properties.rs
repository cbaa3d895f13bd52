//! What holds for any text that is read as a finding.

use std::path::Path;

use serde_json::json;

use super::finding::{FORMAT, Finding};
use super::halt::Halt;
use super::input::Input;
use super::origin::Given;
use super::{source, store};
use crate::expr;
use crate::trace::printable;

/// For `guest/examples/packet.m`.
pub fn seeds() -> Vec<String> {
    let step = |method, arguments| json!({"method": method, "arguments": arguments, "times": 1});
    let string = json!({"object": ["string", {"text": "a\n\"é"}]});
    let packet = [
        step("-[Packet init]", json!([])),
        step(
            "-[Packet parse:length:]",
            json!([{"result": 0}, {"bytes": "dec0"}, "length"]),
        ),
        step("-[Packet seek:]", json!([{"result": 0}, {"int": 7}])),
    ];
    let array = json!({"object": ["array", {"list": [string]}]});
    let ledger = [
        step("-[Ledger initWithOwner:]", json!([string])),
        step("-[Ledger creditAll:]", json!([{"result": 0}, array])),
        step(
            "-[Ledger appendTo:completion:]",
            json!([{"result": 0}, "nil", "callback"]),
        ),
    ];
    let finding = |steps| {
        json!({
            "format": FORMAT, "version": 1, "kind": "hang", "method": "-[Packet seek:]",
            "function": "f", "message": "m", "report": ["a \\"], "source": [], "steps": steps,
            "origin": {
                "image": ["packet.m"], "arc": true, "runtime": "781", "os_version": "26.0",
                "seed": 0, "pac": false, "sanitize": true, "env": [["A", "b"]],
                "stubs": ["f=fil(\"a\")"], "skip_init": [], "bounds": {"budget": 9, "heap": 9},
                "selection": {"classes": [], "selectors": [], "excluded": []},
            },
        })
    };
    vec![finding(packet).to_string(), finding(ledger).to_string()]
}

fn read(text: &str) -> Option<Finding> {
    store::parse(text, FORMAT).ok()
}

/// `image` is built from `guest/examples/packet.m`.
pub fn checker(image: &Path) -> impl FnMut(&[u8]) -> bool + use<> {
    let image = image.to_owned();
    let origin = read(&seeds()[0]).unwrap().origin;
    let mut setup = origin
        .setup(image.clone(), &Given::default(), Halt::after(None))
        .unwrap();
    setup.options.stubs.clear();
    let (target, _) = setup.find_target().unwrap();
    move |input| {
        let Some(finding) = str::from_utf8(input).ok().and_then(read) else {
            return false;
        };
        let json = |finding: &Finding| serde_json::to_string(finding).unwrap();
        assert_eq!(json(&read(&json(&finding)).unwrap()), json(&finding));
        assert_eq!(printable(&finding.title()), finding.title());

        if let Ok(setup) = finding
            .origin
            .setup(image.clone(), &Given::default(), Halt::after(None))
        {
            assert!(!setup.set_up.iter().any(|it| expr::reads_a_file(it)));
            let options = setup.options;
            assert!(options.mounts.is_empty() && options.preload.is_empty());
            let mut stubs = options.stubs.iter().filter_map(|stub| stub.split_once('='));
            assert!(!stubs.any(|(_, value)| expr::reads_a_file(value)));
        }

        let Ok(input) = Input::from_stored(&finding.steps, &target) else {
            return false;
        };
        let steps = |steps: &[_]| serde_json::to_string(steps).unwrap();
        assert_eq!(steps(&input.to_stored(&target)), steps(&finding.steps));
        let statements = source::statements(&target, &input, &[]);
        assert!(statements.iter().all(|line| printable(line) == *line));
        true
    }
}
