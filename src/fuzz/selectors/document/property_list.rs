//! Trees from and to property lists. An archive's reference is a dictionary, as XML spells it.

use std::io::Cursor;
use std::time::{Duration, SystemTime};

use plist::stream::{Event, OwnedEvent, Reader};
use plist::{Uid, Value};

use super::{Fields, Node, Room};

const UID_KEY: &str = "CF$UID";
/// The start of 2001, in seconds since 1970.
const REFERENCE_DATE: f64 = 978_307_200.0;
/// The start of the year 9000, as XML has four digits for a year.
const LATEST_DATE: f64 = 221_845_392_000.0;

pub fn reference(index: usize) -> Node {
    Node::Dictionary([(UID_KEY.to_owned(), Node::Int(index as i64))].into())
}

pub fn referent(node: &Node) -> Option<usize> {
    match node.fields().filter(|it| it.len() == 1)?.get(UID_KEY)? {
        &Node::Int(index) => index.try_into().ok(),
        _ => None,
    }
}

pub fn read(bytes: &[u8]) -> Option<Node> {
    let mut events = Reader::new(Cursor::new(bytes)).map_while(Result::ok);
    node_of(events.next()?, &mut events, 0, &mut Room::new())
}

fn node_of(
    first: OwnedEvent,
    rest: &mut dyn Iterator<Item = OwnedEvent>,
    depth: usize,
    room: &mut Room,
) -> Option<Node> {
    let node = match first {
        Event::StartArray(_) | Event::StartDictionary(_) => {
            room.take(depth, 0)?;
            let mut members = Vec::new();
            loop {
                match rest.next()? {
                    Event::EndCollection => break,
                    event => members.push(node_of(event, rest, depth + 1, room)?),
                }
            }
            if matches!(first, Event::StartArray(_)) {
                return Some(Node::Array(members));
            }
            let (mut members, mut fields) = (members.into_iter(), Fields::new());
            while let Some(Node::Text(key)) = members.next() {
                fields.insert(key, members.next()?);
            }
            return Some(Node::Dictionary(fields));
        }
        Event::Boolean(value) => Node::Bool(value),
        Event::Data(bytes) => Node::Data(bytes.into_owned()),
        Event::Date(date) => {
            let since = SystemTime::from(date).duration_since(SystemTime::UNIX_EPOCH);
            Node::Date(since.unwrap_or_default().as_secs_f64() - REFERENCE_DATE)
        }
        Event::Integer(value) => Node::Int(value.as_signed().unwrap_or(i64::MAX)),
        Event::Real(value) => Node::Real(value),
        Event::String(text) => Node::Text(text.into_owned()),
        Event::Uid(index) => reference(index.get() as usize),
        _ => return None,
    };
    room.take(depth, node.bytes().map_or(0, <[u8]>::len))?;
    Some(node)
}

pub fn write(root: &Node, is_binary: bool) -> Vec<u8> {
    let (value, mut bytes) = (value_of(root, is_binary), Vec::new());
    // Whatever was written before a failure is an input too.
    let _ = match is_binary {
        true => value.to_writer_binary(&mut bytes),
        false => value.to_writer_xml(&mut bytes),
    };
    bytes
}

fn value_of(node: &Node, is_binary: bool) -> Value {
    if is_binary && let Some(index) = referent(node) {
        return Value::Uid(Uid::new(index as u64));
    }
    let child = |node: &Node| value_of(node, is_binary);
    match node {
        Node::Null | Node::Other(_) => Value::String(String::new()),
        &Node::Bool(value) => Value::Boolean(value),
        &Node::Int(value) => Value::Integer(value.into()),
        &Node::Real(value) => Value::Real(value),
        Node::Text(text) => Value::String(text.clone()),
        Node::Data(bytes) | Node::Unparsed(bytes) => Value::Data(bytes.clone()),
        &Node::Date(time) => {
            let seconds = (time + REFERENCE_DATE).clamp(0.0, LATEST_DATE) as u64;
            Value::Date((SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)).into())
        }
        Node::Array(elements) => Value::Array(elements.iter().map(child).collect()),
        Node::Dictionary(fields) | Node::Coded(_, fields) => {
            Value::Dictionary((fields.iter().map(|(key, it)| (key.clone(), child(it)))).collect())
        }
        Node::Inline(inner) => child(inner),
        Node::Embedded {
            format,
            is_text,
            root,
        } => child(&Node::packed(*format, *is_text, root)),
    }
}
