//! Trees from and to JSON, which is written on one line.

use serde_json::Value as Json;

use super::{Node, Room};

pub fn read(bytes: &[u8]) -> Option<Node> {
    let text = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    node_of(serde_json::from_slice(text).ok()?, 0, &mut Room::new())
}

fn node_of(json: Json, depth: usize, room: &mut Room) -> Option<Node> {
    room.take(depth, 0)?;
    let mut child = |json| node_of(json, depth + 1, room);
    Some(match json {
        Json::Null => Node::Null,
        Json::Bool(value) => Node::Bool(value),
        Json::Number(number) => match number.as_i64() {
            Some(integer) => Node::Int(integer),
            None => Node::Real(number.as_f64()?),
        },
        Json::String(text) => Node::Text(text),
        Json::Array(elements) => {
            Node::Array(elements.into_iter().map(child).collect::<Option<_>>()?)
        }
        Json::Object(fields) => {
            let fields = fields.into_iter().map(|(key, it)| Some((key, child(it)?)));
            Node::Dictionary(fields.collect::<Option<_>>()?)
        }
    })
}

pub fn write(root: &Node) -> Vec<u8> {
    json_of(root).to_string().into_bytes()
}

fn json_of(node: &Node) -> Json {
    match node {
        Node::Null | Node::Other(_) => Json::Null,
        &Node::Bool(value) => value.into(),
        &Node::Int(value) => value.into(),
        &Node::Real(value) | &Node::Date(value) => value.into(),
        Node::Text(text) => text.as_str().into(),
        Node::Data(bytes) | Node::Unparsed(bytes) => String::from_utf8_lossy(bytes).into(),
        Node::Array(elements) => Json::Array(elements.iter().map(json_of).collect()),
        Node::Dictionary(fields) | Node::Coded(_, fields) => {
            Json::Object((fields.iter().map(|(key, it)| (key.clone(), json_of(it)))).collect())
        }
        Node::Inline(inner) => json_of(inner),
        Node::Embedded { format, root, .. } => json_of(&Node::packed(*format, true, root)),
    }
}
