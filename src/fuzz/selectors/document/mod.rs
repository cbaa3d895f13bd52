//! JSON, property lists, keyed archives and collections as one kind of tree, which can be changed
//! and written back.

mod archive;
mod json;
mod objects;
mod property_list;

use std::collections::BTreeMap;

use super::value::Value;
use crate::objc::inquiries::Syntax;

/// A larger or deeper document is only bytes to the fuzzer.
const MAX_NODES: usize = 1 << 15;
const MAX_DEPTH: usize = 64;
/// A graph can name one value many times, so this limits what its strings and data expand to.
const MAX_EXPANSION: usize = 4 << 20;

pub type Fields = BTreeMap<String, Node>;
pub type Path = Vec<Hop>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Json,
    XmlList,
    BinaryList,
    Archive,
    /// Foundation's collections, passed as they are.
    Objects,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Node {
    Null,
    Bool(bool),
    Int(i64),
    Real(f64),
    Text(String),
    Data(Vec<u8>),
    /// Seconds since 2001.
    Date(f64),
    Array(Vec<Node>),
    Dictionary(Fields),
    /// An archived instance of a class, or with no name the archive's top level.
    Coded(String, Fields),
    /// A field of that which is no object, as `encodeInt:forKey:` writes.
    Inline(Box<Node>),
    /// A string or data that the guest parses in turn.
    Embedded {
        format: Format,
        is_text: bool,
        root: Box<Node>,
    },
    /// The root of what is not in its format.
    Unparsed(Vec<u8>),
    /// An argument's part that no document could hold.
    Other(Value),
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Hop {
    Key(String),
    Index(usize),
}

impl Hop {
    fn new(index: usize, key: Option<&str>) -> Self {
        key.map_or(Self::Index(index), |key| Self::Key(key.to_owned()))
    }

    pub fn key(&self) -> Option<&str> {
        match self {
            Self::Key(key) => Some(key),
            Self::Index(_) => None,
        }
    }
}

pub fn extended(path: &[Hop], hop: Hop) -> Path {
    path.iter().cloned().chain([hop]).collect()
}

/// What a reader may still take in.
struct Room {
    nodes: usize,
    bytes: usize,
}

impl Room {
    fn new() -> Self {
        Self {
            nodes: MAX_NODES,
            bytes: MAX_EXPANSION,
        }
    }

    /// For one more node. `None` if there is no room.
    fn take(&mut self, depth: usize, bytes: usize) -> Option<()> {
        self.nodes = self.nodes.checked_sub(1)?;
        self.bytes = self.bytes.checked_sub(bytes)?;
        (depth <= MAX_DEPTH).then_some(())
    }
}

impl Format {
    pub fn of(syntax: Syntax, bytes: &[u8]) -> Self {
        match syntax {
            Syntax::Json => Self::Json,
            Syntax::PropertyList if bytes.starts_with(b"bplist") => Self::BinaryList,
            Syntax::PropertyList => Self::XmlList,
            Syntax::Archive => Self::Archive,
        }
    }

    pub fn read(self, bytes: &[u8]) -> Node {
        let root = match self {
            Self::Json => json::read(bytes),
            Self::Archive => property_list::read(bytes).and_then(|list| archive::expand(&list)),
            _ => property_list::read(bytes),
        };
        root.unwrap_or_else(|| Node::Unparsed(bytes.to_vec()))
    }

    /// What the format cannot hold becomes the nearest that it can.
    pub fn write(self, root: &Node) -> Vec<u8> {
        match (self, root) {
            (_, Node::Unparsed(bytes)) => bytes.clone(),
            (Self::Json, _) => json::write(root),
            (Self::Archive, _) => property_list::write(&archive::flatten(root), true),
            _ => property_list::write(root, self == Self::BinaryList),
        }
    }
}

impl Node {
    pub fn fields(&self) -> Option<&Fields> {
        match self {
            Self::Dictionary(fields) | Self::Coded(_, fields) => Some(fields),
            _ => None,
        }
    }

    pub fn is_container(&self) -> bool {
        self.fields().is_some() || matches!(self, Self::Array(_))
    }

    /// Those of a string or data.
    pub fn bytes(&self) -> Option<&[u8]> {
        match self {
            Self::Text(text) => Some(text.as_bytes()),
            Self::Data(bytes) | Self::Unparsed(bytes) => Some(bytes),
            _ => None,
        }
    }

    /// Each with its key, if it has one.
    fn children(&self) -> Vec<(Option<&str>, &Self)> {
        match self {
            Self::Array(elements) => elements.iter().map(|it| (None, it)).collect(),
            Self::Dictionary(fields) | Self::Coded(_, fields) => {
                (fields.iter().map(|(key, it)| (Some(key.as_str()), it))).collect()
            }
            Self::Inline(inner) | Self::Embedded { root: inner, .. } => vec![(None, &**inner)],
            _ => Vec::new(),
        }
    }

    pub fn hops(&self) -> Vec<Hop> {
        let children = self.children().into_iter().enumerate();
        (children.map(|(index, (key, _))| Hop::new(index, key))).collect()
    }

    /// Of itself and its descendants.
    pub fn count(&self) -> usize {
        let counts = self.children().into_iter().map(|(_, it)| it.count());
        1 + counts.sum::<usize>()
    }

    pub fn depth(&self) -> usize {
        let depths = self.children().into_iter().map(|(_, it)| 1 + it.depth());
        depths.max().unwrap_or(0)
    }

    /// Visits each node before its children. `path` leads to this one.
    pub fn walk(&self, path: &mut Path, visit: &mut dyn FnMut(&[Hop], &Self)) {
        visit(path, self);
        for (index, (key, child)) in self.children().into_iter().enumerate() {
            path.push(Hop::new(index, key));
            child.walk(path, visit);
            path.pop();
        }
    }

    /// To the node that [`Self::walk`] visits after so many others.
    pub fn path_to(&self, mut number: usize) -> Path {
        let (mut node, mut path) = (self, Vec::new());
        while number > 0 {
            number -= 1;
            for (index, (key, child)) in node.children().into_iter().enumerate() {
                let count = child.count();
                if number < count {
                    path.push(Hop::new(index, key));
                    node = child;
                    break;
                }
                number -= count;
            }
        }
        path
    }

    pub fn get(&self, path: &[Hop]) -> Option<&Self> {
        path.iter().try_fold(self, |node, hop| match (node, hop) {
            (Self::Array(elements), &Hop::Index(index)) => elements.get(index),
            (Self::Inline(inner) | Self::Embedded { root: inner, .. }, _) => Some(&**inner),
            _ => node.fields()?.get(hop.key()?),
        })
    }

    pub fn get_mut(&mut self, path: &[Hop]) -> Option<&mut Self> {
        path.iter().try_fold(self, |node, hop| match (node, hop) {
            (Self::Array(elements), &Hop::Index(index)) => elements.get_mut(index),
            (Self::Dictionary(fields) | Self::Coded(_, fields), Hop::Key(key)) => {
                fields.get_mut(key)
            }
            (Self::Inline(inner) | Self::Embedded { root: inner, .. }, _) => Some(&mut **inner),
            _ => None,
        })
    }

    /// Replaces a node, or adds one under a new key.
    pub fn put(&mut self, path: &[Hop], value: Self) {
        if let Some((Hop::Key(key), above)) = path.split_last() {
            if let Some(Self::Dictionary(fields) | Self::Coded(_, fields)) = self.get_mut(above) {
                fields.insert(key.clone(), value);
            }
        } else if let Some(node) = self.get_mut(path) {
            *node = value;
        }
    }

    /// Takes an entry or an element out.
    pub fn remove(&mut self, path: &[Hop]) {
        let Some((last, above)) = path.split_last() else {
            return;
        };
        match (self.get_mut(above), last) {
            (Some(Self::Dictionary(fields) | Self::Coded(_, fields)), Hop::Key(key)) => {
                fields.remove(key);
            }
            (Some(Self::Array(elements)), &Hop::Index(index)) if index < elements.len() => {
                elements.remove(index);
            }
            _ => {}
        }
    }

    /// The format that holds the node at `path`, and whether that is a root. This one is the root
    /// of a document in `outermost`.
    pub fn format_at(&self, outermost: Format, path: &[Hop]) -> (Format, bool) {
        let mut lengths = (0..path.len()).rev();
        let embedded = lengths.find_map(|length| match self.get(&path[..length])? {
            Self::Embedded { format, .. } => Some((*format, length + 1 == path.len())),
            _ => None,
        });
        embedded.unwrap_or((outermost, path.is_empty()))
    }

    /// The string or data that an embedded document is to the one around it.
    fn packed(format: Format, is_text: bool, root: &Self) -> Self {
        let bytes = format.write(root);
        match is_text {
            true => Self::Text(String::from_utf8_lossy(&bytes).into()),
            false => Self::Data(bytes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_written_reads_back() {
        let root = Format::Json.read(br#"{"a":[1,2.5,{"b":true}],"c":"d\n"}"#);
        assert_eq!(root.count(), 7);
        assert_eq!(root.get(&root.path_to(5)), Some(&Node::Bool(true)));
        for format in [Format::Json, Format::XmlList, Format::BinaryList] {
            assert_eq!(format.read(&format.write(&root)), root, "{format:?}");
        }
        let fields = [
            ("count", Node::Inline(Box::new(Node::Int(3)))),
            ("when", Node::Date(7.0)),
            ("rest", root),
        ];
        let fields = fields.map(|(key, value)| (key.to_owned(), value));
        let cat = Node::Coded("Cat".to_owned(), fields.into());
        let top = Node::Coded(String::new(), [("root".to_owned(), cat)].into());
        assert_eq!(Format::Archive.read(&Format::Archive.write(&top)), top);
    }
}
