//! Changes a document in an input as a tree, so that it still parses.

use super::document::{Hop, Node, extended};
use super::generate::Generator;
use super::input::Input;
use super::questions::Site;
use super::survey::{Part, Survey};

/// The most nodes that copying may add at once.
const MAX_COPIED: usize = 256;

impl Generator<'_> {
    /// A changed copy of the survey's input.
    pub fn reshape(&mut self, survey: &Survey) -> Input {
        let position = self.scalars.rng.usize(..survey.parts.len());
        let part = &survey.parts[position];
        let misses = Vec::from_iter(survey.misses.iter().filter(|it| it.part == position));
        let mut root = part.root.clone();
        for _ in 0..1 << self.scalars.rng.u32(..3) {
            let path = match self.scalars.pick(&misses) {
                Some(miss) if self.scalars.one_in(3) => {
                    extended(&miss.path, Hop::Key(miss.key.clone()))
                }
                _ => root.path_to(self.scalars.rng.usize(..root.count())),
            };
            self.change_node(part, &mut root, &path);
        }
        part.with_root(&survey.input, &root)
    }

    fn change_node(&mut self, part: &Part, root: &mut Node, path: &[Hop]) {
        let choice = self.scalars.rng.u32(..16);
        let old = root.get(path).filter(|_| choice > 0).cloned();
        let new = match old {
            Some(_) if choice == 1 && !path.is_empty() => return root.remove(path),
            Some(_) if choice == 2 && !path.is_empty() => {
                let other = root.get(&root.path_to(self.scalars.rng.usize(..root.count())));
                other.filter(|it| it.count() <= MAX_COPIED).cloned()
            }
            Some(Node::Array(mut elements)) => {
                let at = self.scalars.rng.usize(..=elements.len());
                match elements.get(at).cloned() {
                    Some(element) if self.scalars.rng.bool() => {
                        let copies = 1 << self.scalars.rng.u32(..5);
                        let copies = (MAX_COPIED / element.count()).min(copies);
                        elements.splice(at..at, vec![element; copies]);
                    }
                    _ => {
                        let path = extended(path, Hop::Index(at));
                        elements.insert(at, self.fresh_node(part, root, &path));
                    }
                }
                Some(Node::Array(elements))
            }
            Some(Node::Dictionary(_) | Node::Coded(..)) => {
                let key = String::from_utf8_lossy(self.scalars.token()).into();
                let path = extended(path, Hop::Key(key));
                let value = self.fresh_node(part, root, &path);
                return root.put(&path, value);
            }
            Some(Node::Null | Node::Unparsed(_) | Node::Other(_)) | None => None,
            Some(scalar) => Some(self.changed_scalar(scalar)),
        };
        let new = new.unwrap_or_else(|| self.fresh_node(part, root, path));
        root.put(path, new);
    }

    fn changed_scalar(&mut self, node: Node) -> Node {
        let scalars = &mut self.scalars;
        match node {
            Node::Bool(value) => Node::Bool(!value),
            Node::Int(_) | Node::Real(_) if scalars.one_in(8) => Node::Real(scalars.float(8)),
            Node::Int(value) => Node::Int(scalars.change_integer(value, 8)),
            Node::Real(value) => Node::Int(scalars.change_integer(value as i64, 8)),
            Node::Date(_) => Node::Date(scalars.float(8)),
            Node::Text(text) => {
                let mut bytes = text.into_bytes();
                scalars.change_bytes(&mut bytes, true);
                Node::Text(String::from_utf8_lossy(&bytes).into())
            }
            Node::Data(mut bytes) => {
                scalars.change_bytes(&mut bytes, false);
                Node::Data(bytes)
            }
            Node::Inline(inner) => Node::Inline(Box::new(self.changed_scalar(*inner))),
            other => other,
        }
    }

    /// Most often of a class that the key is known to want.
    fn fresh_node(&mut self, part: &Part, root: &Node, path: &[Hop]) -> Node {
        let site = Site {
            target: self.target,
            root,
            format: part.format,
            path,
        };
        let leads = &self.knowledge.leads;
        let classes = leads.classes_for(path.last().and_then(Hop::key));
        let mut shapes = match self.scalars.one_in(4) {
            true => site.shapes(classes),
            false => site.shapes_of(classes),
        };
        match shapes.swap_remove(self.scalars.rng.usize(..shapes.len())) {
            Node::Text(_) => Node::Text(String::from_utf8_lossy(&self.scalars.bytes(true)).into()),
            Node::Int(_) => Node::Int(self.scalars.integer(8)),
            shape => self.changed_scalar(shape),
        }
    }
}
