//! Between a keyed archive's table of objects and a tree. An object that is named twice is copied,
//! and a reference back to one that holds it becomes nil.

use super::property_list::{reference, referent};
use super::{Fields, Node, Room};

const NIL: &str = "$null";
const CLASS: &str = "$class";
const KEYS: &str = "NS.keys";
const ELEMENTS: &str = "NS.objects";
const TIME: &str = "NS.time";

struct Expander<'a> {
    objects: &'a [Node],
    /// The objects around the one that is being expanded.
    open: Vec<usize>,
    room: Room,
}

pub fn expand(list: &Node) -> Option<Node> {
    let list = list.fields()?;
    let Node::Array(objects) = list.get("$objects")? else {
        return None;
    };
    let mut expander = Expander {
        objects,
        open: Vec::new(),
        room: Room::new(),
    };
    let fields = expander.fields(list.get("$top")?.fields()?)?;
    Some(Node::Coded(String::new(), fields))
}

impl Expander<'_> {
    fn fields(&mut self, stored: &Fields) -> Option<Fields> {
        let mut fields = Fields::new();
        for (key, value) in stored.iter().filter(|(key, _)| *key != CLASS) {
            self.room.take(0, key.len())?;
            let value = match (referent(value), value) {
                (Some(index), _) => self.object(index)?,
                (None, Node::Array(references)) => {
                    let elements = references.iter().map(|it| self.object(referent(it)?));
                    Node::Inline(Box::new(Node::Array(elements.collect::<Option<_>>()?)))
                }
                (None, _) => Node::Inline(Box::new(self.scalar(value)?)),
            };
            fields.insert(key.clone(), value);
        }
        Some(fields)
    }

    fn scalar(&mut self, node: &Node) -> Option<Node> {
        self.room.take(0, node.bytes().map_or(0, <[u8]>::len))?;
        (!node.is_container()).then(|| node.clone())
    }

    fn object(&mut self, index: usize) -> Option<Node> {
        self.room.take(self.open.len(), 0)?;
        let objects = self.objects;
        let stored = objects.get(index)?;
        if self.open.contains(&index) || stored.bytes() == Some(NIL.as_bytes()) {
            return Some(Node::Null);
        }
        let Some(stored) = stored.fields() else {
            return self.scalar(stored);
        };
        let class = objects.get(referent(stored.get(CLASS)?)?)?.fields()?;
        let Node::Text(class) = self.scalar(class.get("$classname")?)? else {
            return None;
        };
        self.open.push(index);
        let fields = self.fields(stored)?;
        self.open.pop();
        Some(plain(&class, &fields).unwrap_or(Node::Coded(class, fields)))
    }
}

/// For those of Foundation's classes that a tree has nodes for.
fn plain(class: &str, fields: &Fields) -> Option<Node> {
    let inline = |key: &str| match fields.get(key)? {
        Node::Inline(inner) => Some((**inner).clone()),
        _ => None,
    };
    match class {
        "NSArray" | "NSMutableArray" => inline(ELEMENTS),
        "NSDate" => match inline(TIME)? {
            Node::Real(time) => Some(Node::Date(time)),
            _ => None,
        },
        "NSDictionary" | "NSMutableDictionary" => match (inline(KEYS)?, inline(ELEMENTS)?) {
            (Node::Array(keys), Node::Array(values)) => {
                let entries = keys.into_iter().zip(values).map(|entry| match entry {
                    (Node::Text(key), value) => Some((key, value)),
                    _ => None,
                });
                entries.collect::<Option<_>>().map(Node::Dictionary)
            }
            _ => None,
        },
        _ => None,
    }
}

/// The objects of an archive that is being written.
struct Table(Vec<Node>);

fn fields_of<const N: usize>(entries: [(&str, Node); N]) -> Fields {
    (entries.into_iter().map(|(key, it)| (key.to_owned(), it))).collect()
}

/// Gives the property list.
pub fn flatten(top: &Node) -> Node {
    let mut table = Table(vec![Node::Text(NIL.to_owned())]);
    let top = table.fields(top.fields().unwrap_or(&Fields::new()));
    Node::Dictionary(fields_of([
        ("$archiver", Node::Text("NSKeyedArchiver".to_owned())),
        ("$version", Node::Int(100_000)),
        ("$top", Node::Dictionary(top)),
        ("$objects", Node::Array(table.0)),
    ]))
}

impl Table {
    fn fields(&mut self, fields: &Fields) -> Fields {
        let field = |(key, value): (&String, &Node)| {
            let stored = match value {
                Node::Inline(inner) => match &**inner {
                    Node::Array(elements) => self.list(elements.iter()),
                    Node::Dictionary(_) | Node::Coded(..) => self.object(inner),
                    scalar => scalar.clone(),
                },
                _ => self.object(value),
            };
            (key.clone(), stored)
        };
        fields.iter().map(field).collect()
    }

    fn list<'a>(&mut self, elements: impl Iterator<Item = &'a Node>) -> Node {
        Node::Array(elements.map(|it| self.object(it)).collect())
    }

    fn add(&mut self, stored: Node) -> Node {
        self.0.push(stored);
        reference(self.0.len() - 1)
    }

    /// Gives a reference. Collections are mutable, as those do for either kind.
    fn object(&mut self, node: &Node) -> Node {
        let (class, mut fields) = match node {
            Node::Null | Node::Other(_) => return reference(0),
            Node::Inline(inner) => return self.object(inner),
            Node::Coded(class, fields) => (class.as_str(), self.fields(fields)),
            &Node::Date(time) => ("NSDate", fields_of([(TIME, Node::Real(time))])),
            Node::Array(elements) => {
                let elements = self.list(elements.iter());
                ("NSMutableArray", fields_of([(ELEMENTS, elements)]))
            }
            Node::Dictionary(entries) => {
                let keys = Vec::from_iter(entries.keys().cloned().map(Node::Text));
                let (keys, values) = (self.list(keys.iter()), self.list(entries.values()));
                let fields = fields_of([(KEYS, keys), (ELEMENTS, values)]);
                ("NSMutableDictionary", fields)
            }
            scalar => return self.add(scalar.clone()),
        };
        let [name, root] = [class, "NSObject"].map(|it| Node::Text(it.to_owned()));
        let lineage = Node::Array(vec![name.clone(), root]);
        let class = fields_of([("$classname", name), ("$classes", lineage)]);
        fields.insert(CLASS.to_owned(), self.add(Node::Dictionary(class)));
        self.add(Node::Dictionary(fields))
    }
}
