//! Writes the requests of guests as HAR 1.2.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::{Address, Headers, MAX_SIZE, Request, Response, form_pairs, header, legacy_charset};
use crate::trace::{LogFile, Logged};

/// More than the file takes besides its entries.
const FRAME_SIZE: u64 = 1024;
const SEPARATOR: &str = ",\n";

/// A HAR file that takes the requests of every guest that is given a clone of this.
///
/// It is written by [`Self::save`], and when the last clone is dropped.
#[derive(Debug, Clone)]
pub struct HarLog(Arc<LogFile<Contents>>);

#[derive(Debug, Default)]
struct Contents {
    /// By the guest's time and count of requests, so that the order in which guests ran is not seen.
    entries: BTreeSet<(u64, u64, String)>,
    size: u64,
}

impl HarLog {
    /// Nothing is written yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(Arc::new(LogFile::new(path.into())))
    }

    /// Replaces the file, in one step, with all that has been sent. The error is a message for the user.
    pub fn save(&self) -> Result<(), String> {
        self.0.save()
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    /// For a guest that is about to run. It fails now, rather than once the run is over.
    pub(crate) fn begin(&self) -> Result<(), String> {
        self.0.check_destination().map(|()| self.0.change(|_| ()))
    }

    /// `time` is in nanoseconds since 1970, and `number` counts the guest's requests.
    pub(crate) fn add(
        &self,
        (time, number): (u64, u64),
        request: &Request,
        response: Option<&Response>,
    ) -> Result<(), String> {
        let entry = (time, number, entry(time, request, response).to_string());
        self.0.change(|contents| {
            if contents.entries.contains(&entry) {
                return Ok(());
            }
            let size = contents.size + (entry.2.len() + SEPARATOR.len()) as u64;
            if size + FRAME_SIZE > MAX_SIZE {
                let reason = format!("with one more request it would pass {} MB", MAX_SIZE >> 20);
                return Err(self.0.refusal(&reason));
            }
            contents.size = size;
            contents.entries.insert(entry);
            Ok(())
        })
    }
}

impl Logged for Contents {
    const SUBJECT: &str = "the requests";

    fn to_bytes(&self) -> std::io::Result<Vec<u8>> {
        Ok(file_of(&Vec::from_iter(self.entries.iter().map(|it| &*it.2))).into_bytes())
    }
}

/// Each entry has a line, so that logs can be compared and searched.
pub(super) fn file_of(entries: &[&str]) -> String {
    let creator = json!({"name": "objemu", "version": env!("CARGO_PKG_VERSION")});
    let entries = entries.join(SEPARATOR);
    format!(
        "{{\"log\":{{\"version\":\"1.2\",\"creator\":{creator},\"entries\":[\n{entries}\n]}}}}\n"
    )
}

fn pairs(pairs: &Headers) -> Value {
    let pair = |(name, value): &(String, String)| json!({"name": name, "value": value});
    pairs.iter().map(pair).collect()
}

fn cookies<'a>(texts: impl Iterator<Item = &'a str>) -> Value {
    let split = texts.filter_map(|text| text.trim().split_once('='));
    pairs(
        &split
            .map(|(name, value)| (name.into(), value.into()))
            .collect(),
    )
}

/// `encoding` names the field that marks base64.
fn content(headers: &Headers, body: &[u8], is_utf8: bool, encoding: &str) -> Value {
    let mut content = json!({"mimeType": header(headers, "Content-Type").unwrap_or_default()});
    match str::from_utf8(body) {
        Ok(text) if is_utf8 => content["text"] = text.into(),
        _ => {
            content["text"] = STANDARD.encode(body).into();
            content[encoding] = "base64".into();
        }
    }
    content
}

fn request_of(request: &Request) -> Value {
    let headers = request.all_headers();
    let mut value = json!({
        "method": request.method,
        "url": request.url,
        "httpVersion": "HTTP/1.1",
        "cookies": cookies(header(&headers, "Cookie").unwrap_or_default().split(';')),
        "headers": pairs(&headers),
        "queryString": pairs(&form_pairs(Address::of(&request.url).query)),
        "headersSize": -1,
        "bodySize": request.body.len(),
    });
    if !request.body.is_empty() {
        value["postData"] = content(&headers, &request.body, true, "_encoding");
    }
    value
}

fn response_of(response: &Response) -> Value {
    let Response { headers, body, .. } = response;
    let mut content = content(headers, body, legacy_charset(headers).is_none(), "encoding");
    content["size"] = body.len().into();
    let set = headers
        .iter()
        .filter(|it| it.0.eq_ignore_ascii_case("Set-Cookie"));
    json!({
        "status": response.status,
        "statusText": response.status_text,
        "httpVersion": response.version,
        "cookies": cookies(set.filter_map(|it| it.1.split(';').next())),
        "headers": pairs(headers),
        "content": content,
        "redirectURL": header(headers, "Location").unwrap_or_default(),
        "headersSize": -1,
        "bodySize": body.len(),
    })
}

pub(super) fn entry(time: u64, request: &Request, response: Option<&Response>) -> Value {
    let started = jiff::Timestamp::from_nanosecond(time.into()).unwrap_or_default();
    let mut entry = json!({
        "startedDateTime": format!("{started:.3}"),
        "time": 0,
        "request": request_of(request),
        "response": response_of(response.unwrap_or(&Response::default())),
        "cache": {},
        "timings": {"send": 0, "wait": 0, "receive": 0},
    });
    if response.is_none() {
        entry["response"]["_error"] = "offline".into();
    }
    entry
}
