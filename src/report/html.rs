//! Puts the page together. The guest's text enters it only as JSON, and the script shows that only
//! as text nodes. The policy would stop anything else from running or being fetched.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::Report;

const BODY: &str = include_str!("page/body.html");
const STYLES: &[&str] = &[
    include_str!("page/frame.css"),
    include_str!("page/views.css"),
];
/// Each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/data.js"),
    include_str!("page/unrecorded.js"),
    include_str!("page/address.js"),
    include_str!("page/navigation.js"),
    include_str!("page/controls.js"),
    include_str!("page/list.js"),
    include_str!("page/replay.js"),
    include_str!("page/buckets.js"),
    include_str!("page/event.js"),
    include_str!("page/timeline.js"),
    include_str!("page/folds.js"),
    include_str!("page/calls.js"),
    include_str!("page/ancestry.js"),
    include_str!("page/methods.js"),
    include_str!("page/history.js"),
    include_str!("page/classes.js"),
    include_str!("page/caches.js"),
    include_str!("page/output.js"),
    include_str!("page/main.js"),
];

impl Report {
    pub fn html(&self) -> serde_json::Result<String> {
        // JSON has `<` only inside strings, and without one nothing can end the element.
        let data = serde_json::to_string(self)?.replace('<', "\\u003c");
        let (style, script) = (
            STYLES.iter().flat_map(|sheet| sheet.lines()),
            linked_modules(),
        );
        let style = style.collect::<Vec<_>>().join("\n");
        let policy = format!(
            "default-src 'none'; script-src '{}'; style-src '{}'; base-uri 'none'; form-action 'none'; \
             require-trusted-types-for 'script'",
            digest(&script),
            digest(&style)
        );
        Ok(format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="objemu {version}">
<title>objemu report</title>
<style>{style}</style>
</head>
<body>
{BODY}<script type="application/json" id="data">{data}</script>
<script type="module">{script}</script>
</body>
</html>
"#,
            version = env!("CARGO_PKG_VERSION"),
        ))
    }
}

/// The modules as one, since a page in a single file cannot import. They share one scope.
fn linked_modules() -> String {
    let mut script = String::new();
    let mut is_in_import = false;
    for line in MODULES.iter().flat_map(|module| module.lines()) {
        if is_in_import || line.starts_with("import ") {
            is_in_import = !line.ends_with(';');
        } else {
            script.extend([line, "\n"]);
        }
    }
    script
}

fn digest(text: &str) -> String {
    format!("sha256-{}", STANDARD.encode(Sha256::digest(text)))
}
