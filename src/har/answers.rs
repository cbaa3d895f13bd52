//! Finds the entry of a HAR file that answers a request. docs/auditing.md has the rule.

use std::cmp::Reverse;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use imbl::OrdMap;
use indexmap::IndexMap;
use percent_encoding::percent_decode_str;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Address, Headers, MAX_SIZE, Request, Response, form_pairs, header, read, unzipped_or_same,
};
use crate::files;
use crate::trace::printable;

/// The responses that a proxy or a browser has saved, from which a guest's requests are answered.
#[derive(Debug, Clone)]
pub struct HarFile {
    path: PathBuf,
    routes: Arc<FxHashMap<Route, IndexMap<Detail, Recorded, FxBuildHasher>>>,
}

/// What must be the same: the method, scheme and host, and the path.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Route(String, Vec<u8>);

/// What may differ: the sorted query, and the body.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Detail(Headers, Vec<u8>);

#[derive(Debug, Default)]
struct Recorded {
    /// Each with its place in the file. `None` is a failure.
    responses: Vec<(usize, Option<Response>)>,
    fields: OnceLock<Vec<u64>>,
}

/// How many times each recorded request has been answered, by the place of its first entry.
#[derive(Clone, Default)]
pub struct Uses(OrdMap<usize, usize>);

fn keys_of(request: &Request) -> (Route, Detail) {
    let address = Address::of(request.url.trim());
    let scheme = address.scheme.to_ascii_lowercase();
    let usual_port = if scheme == "https" { ":443" } else { ":80" };
    let host = address.host.trim_end_matches(usual_port).to_lowercase();
    let path = address.path.strip_prefix('/').unwrap_or_default();
    let mut query = form_pairs(address.query);
    query.sort();
    let method = request.method.to_ascii_uppercase();
    (
        Route(
            format!("{method} {scheme} {host}"),
            percent_decode_str(path).collect(),
        ),
        Detail(query, request.body.clone()),
    )
}

/// The sorted hashes of a body's pieces, which are the fields of a form or of JSON.
fn fields_of(body: &[u8]) -> Vec<u64> {
    let body = unzipped_or_same(body);
    let pieces = body.split(|byte| b"&,{}[]\n".contains(byte));
    let pieces = pieces.map(<[u8]>::trim_ascii).filter(|it| !it.is_empty());
    let mut fields = Vec::from_iter(pieces.map(|piece| FxBuildHasher.hash_one(piece)));
    fields.sort_unstable();
    fields
}

/// How many items only one of two sorted lists has.
fn distance<T: Ord>(first: &[T], second: &[T]) -> usize {
    let (mut rest, mut shared) = (second.iter().peekable(), 0);
    for item in first {
        while rest.next_if(|other| *other < item).is_some() {}
        shared += usize::from(rest.next_if(|other| *other == item).is_some());
    }
    first.len() + second.len() - 2 * shared
}

impl Recorded {
    /// Its next response, and whether that has been given before.
    fn next(&self, uses: &Uses) -> (&(usize, Option<Response>), bool) {
        let used = uses.0.get(&self.responses[0].0).copied().unwrap_or(0);
        let last = self.responses.len() - 1;
        (&self.responses[used.min(last)], used > last)
    }
}

impl HarFile {
    /// Reads and checks a file of up to 256 MB. The error is a message for the user.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, String> {
        let path = path.as_ref();
        let text = files::read_text(path, MAX_SIZE, files::StrayBytes::Refuse)
            .map_err(|error| error.to_string());
        text.and_then(|text| Self::parse(path, &text))
            .map_err(|reason| {
                let message = format!("cannot use the HAR file {}: {reason}", path.display());
                printable(&message).into_owned()
            })
    }

    pub(super) fn parse(path: &Path, text: &str) -> Result<Self, String> {
        let mut routes = FxHashMap::<_, IndexMap<_, Recorded, _>>::default();
        for (place, (request, response)) in read::entries(text)?.into_iter().enumerate() {
            let (route, detail) = keys_of(&request);
            let recorded = routes.entry(route).or_default().entry(detail).or_default();
            recorded.responses.push((place, response));
        }
        Ok(Self {
            path: path.to_owned(),
            routes: Arc::new(routes),
        })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// `None` if no entry answers, or the one that does is of a failure.
    pub(crate) fn answer(&self, request: &Request, uses: &mut Uses) -> Option<Response> {
        let (route, detail) = keys_of(request);
        let candidates = self.routes.get(&route)?;
        let recorded = candidates.get(&detail).or_else(|| {
            let fields = fields_of(&detail.1);
            let closest = candidates.iter().min_by_key(|(other, recorded)| {
                let its_fields = recorded.fields.get_or_init(|| fields_of(&other.1));
                let (&(place, _), is_spent) = recorded.next(uses);
                // The first that has not answered yet, or else the last.
                let turn = if is_spent {
                    Err(Reverse(place))
                } else {
                    Ok(place)
                };
                (
                    distance(&detail.0, &other.0),
                    distance(&fields, its_fields),
                    turn,
                )
            });
            closest.map(|(_, recorded)| recorded)
        })?;
        let ((_, response), _) = recorded.next(uses);
        *uses.0.entry(recorded.responses[0].0).or_default() += 1;
        let mut response = response.clone()?;
        // A browser saves the body from its cache, which the guest has not asked to keep.
        let is_conditional = ["If-None-Match", "If-Modified-Since"]
            .iter()
            .any(|name| header(&request.headers, name).is_some());
        if response.status == 304 && !is_conditional && !response.body.is_empty() {
            (response.status, response.status_text) = (200, "OK".into());
        }
        Some(response)
    }
}
