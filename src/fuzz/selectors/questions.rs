//! Turns what a run lacked into values to try: a document where bytes were parsed, each kind of
//! value under a key that was missed, and whatever a value was compared with.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::document::{Fields, Format, Hop, Node, Path, extended};
use super::input::Place;
use super::survey::{Miss, Part, Survey};
use super::target::Target;
use crate::machine::{Comparison, MAX_OPERAND};

/// Values that are unlikely to turn up otherwise, so that their comparisons can be told.
const TEXT_PROBE: &str = "zq";
const INTEGER_PROBE: i64 = 7331;
const MAX_PATH: usize = 32;
const MAX_CLASSES: usize = 16;
/// Of the comparisons of one run, and of the values that are looked for among them.
const MAX_COMPARISONS: usize = 48;
const MAX_LEAVES: usize = 256;

pub struct Question {
    /// The same wherever it comes up again.
    pub topic: u64,
    /// Whether it is worth asking again of an input that gets further.
    pub recurs: bool,
    pub part: usize,
    pub path: Path,
    pub answers: Answers,
}

pub enum Answers {
    /// Every kind of value, or what the key is known to want.
    Shapes,
    OfClass(String),
    These(Vec<Node>),
}

/// What is new in an input that answers a question.
pub struct Focus<'a> {
    /// Of the input before.
    pub before: &'a Survey,
    pub place: &'a Place,
    pub start: usize,
    pub path: &'a [Hop],
}

fn marker(depth: usize) -> String {
    format!("_{depth}")
}

/// Its one key tells its look-ups from those of an empty dictionary.
fn marked(depth: usize, value: Node) -> Fields {
    [(marker(depth), value)].into()
}

fn text_probe() -> Node {
    Node::Text(TEXT_PROBE.to_owned())
}

/// Where a value goes.
pub struct Site<'a> {
    pub target: &'a Target,
    pub root: &'a Node,
    pub format: Format,
    pub path: &'a [Hop],
}

impl Site<'_> {
    /// One value of each kind that could stand here. `classes` are known to be expected.
    pub fn shapes(&self, classes: &[String]) -> Vec<Node> {
        let (format, is_root) = self.root.format_at(self.format, self.path);
        let depth = self.path.len();
        let dictionary = |depth| Node::Dictionary(marked(depth, text_probe()));
        let array = |element| Node::Array(vec![element]);
        match format {
            Format::Archive if is_root => return vec![Node::Coded(String::new(), Fields::new())],
            Format::Objects if is_root => {
                return vec![match self.root {
                    Node::Array(_) => array(dictionary(1)),
                    _ => dictionary(0),
                }];
            }
            _ => {}
        }
        let mut shapes = vec![
            dictionary(depth),
            array(dictionary(depth + 1)),
            text_probe(),
            Node::Int(INTEGER_PROBE),
            Node::Bool(true),
            array(text_probe()),
            array(Node::Int(INTEGER_PROBE)),
            Node::Array(Vec::new()),
            Node::Dictionary(Fields::new()),
            Node::Dictionary(marked(depth, dictionary(depth + 1))),
        ];
        if matches!(format, Format::Json | Format::Objects) {
            shapes.push(Node::Null);
        }
        if format != Format::Json {
            shapes.extend([Node::Data(TEXT_PROBE.into()), Node::Date(0.0)]);
        }
        if format == Format::Archive {
            shapes.extend(self.archived_shapes(classes));
        }
        shapes
    }

    fn archived_shapes(&self, expected: &[String]) -> Vec<Node> {
        let target = self.target;
        let decodes = |&class: &usize| {
            let lineage = target.classes[class].lineage.iter();
            let mut lineage = lineage.map(|&it| &target.classes[it]);
            lineage.any(|it| it.instance_selectors.contains("initWithCoder:"))
        };
        let is_expected = |&class: &usize| {
            let mut ancestors = (expected.iter()).filter_map(|it| target.classes.get_index_of(it));
            ancestors.any(|ancestor| target.inherits(class, ancestor))
        };
        let mut classes = Vec::from_iter((0..target.classes.len()).filter(decodes));
        if classes.iter().any(is_expected) {
            classes.retain(is_expected);
        }
        let mut shapes = Vec::new();
        for class in classes.into_iter().take(MAX_CLASSES) {
            let fields = marked(self.path.len(), text_probe());
            let object = Node::Coded(target.class_name(class).to_owned(), fields);
            shapes.extend([object.clone(), Node::Array(vec![object])]);
        }
        let holder = (self.path.split_last()).and_then(|(_, above)| self.root.get(above));
        if let Some(Node::Coded(..)) = holder {
            let scalars = [Node::Int(INTEGER_PROBE), Node::Data(TEXT_PROBE.into())];
            shapes.extend(scalars.map(|it| Node::Inline(Box::new(it))));
        }
        shapes
    }

    /// Those of the shapes that are of one of the classes, or all if none is.
    pub fn shapes_of(&self, classes: &[String]) -> Vec<Node> {
        let mut shapes = self.shapes(classes);
        let suits = |shape: &Node| classes.iter().any(|class| is_of_class(shape, class));
        if shapes.iter().any(suits) {
            shapes.retain(suits);
        }
        shapes
    }
}

fn is_of_class(node: &Node, class: &str) -> bool {
    let own = match node {
        Node::Null => "NSNull",
        Node::Bool(_) | Node::Int(_) | Node::Real(_) => "NSNumber",
        Node::Text(_) => "NSString",
        Node::Data(_) => "NSData",
        Node::Date(_) => "NSDate",
        Node::Array(_) => "NSArray",
        Node::Dictionary(_) => "NSDictionary",
        Node::Coded(own, _) => return own == class,
        _ => return false,
    };
    own == class.replace("NSMutable", "NS")
}

struct Asker<'a> {
    survey: &'a Survey,
    questions: Vec<Question>,
}

/// `comparisons` are those of the run that was surveyed.
pub fn questions(
    survey: &Survey,
    comparisons: &[Comparison],
    focus: Option<&Focus>,
) -> Vec<Question> {
    let mut asker = Asker {
        survey,
        questions: Vec::new(),
    };
    asker.ask_for_documents();
    // Every empty dictionary looks the same, so only what is new can be put down to one.
    let is_stale = |miss: &&Miss| {
        let was_missed = |it: &Focus| it.before.all_misses.contains(&(0, miss.key.clone()));
        miss.fingerprint == 0 && focus.is_some_and(was_missed)
    };
    let misses = survey.misses.iter().filter(|it| !is_stale(it));
    asker.ask_for_keys(&Vec::from_iter(misses));
    match focus {
        Some(focus) => {
            let mut parts = survey.parts.iter();
            let part =
                parts.position(|it| it.place == *focus.place && it.range.start == focus.start);
            if let Some(part) = part {
                asker.ask_about_focus(part, focus);
                asker.ask_about_comparisons(part, focus.path, comparisons);
            }
        }
        None => {
            for (position, part) in survey.parts.iter().enumerate() {
                // Mutation gets at a collection's own strings and numbers.
                if part.format != Format::Objects {
                    asker.ask_about_comparisons(position, &[], comparisons);
                }
            }
        }
    }
    asker.questions
}

impl Asker<'_> {
    /// Its topic has the last two keys of the path, so that a recursive format has only so many.
    fn ask(&mut self, part: usize, path: Path, detail: impl Hash, recurs: bool, answers: Answers) {
        let place = &self.survey.parts[part].place;
        let method = self.survey.input.steps[place.step].method;
        let keys = Vec::from_iter(path.iter().rev().filter_map(Hop::key).take(2));
        let is_first = self.survey.parts[part].range.start == 0;
        // What was asked of a dictionary that the method ignores is still to be asked of its JSON.
        let format = std::mem::discriminant(&self.survey.parts[part].format);
        let topic = (method, place.argument, format, is_first, keys, detail);
        let topic = FxBuildHasher.hash_one(topic);
        if path.len() <= MAX_PATH {
            self.questions.push(Question {
                topic,
                recurs,
                part,
                path,
                answers,
            });
        }
    }

    fn ask_for_documents(&mut self) {
        let survey = self.survey;
        for (position, part) in survey.parts.iter().enumerate() {
            let is_array = matches!(part.root, Node::Array(_));
            let is_earlier =
                |it: &&Part| it.place == part.place && it.range.start < part.range.start;
            let ordinal = survey.parts.iter().filter(is_earlier).count().min(4);
            let detail = (ordinal, part.format == Format::Objects && is_array);
            let recurs = !part.root.is_container();
            self.ask(position, Vec::new(), detail, recurs, Answers::Shapes);
            part.root.walk(&mut Vec::new(), &mut |path, node| {
                if matches!(node, Node::Embedded { root, .. } if !root.is_container()) {
                    let path = extended(path, Hop::Index(0));
                    self.ask(position, path, "embedded", true, Answers::Shapes);
                }
            });
        }
    }

    fn ask_for_keys(&mut self, misses: &[&Miss]) {
        let survey = self.survey;
        for (position, miss) in misses.iter().enumerate() {
            let path = extended(&miss.path, Hop::Key(miss.key.clone()));
            self.ask(miss.part, path, "key", true, Answers::Shapes);
            let is_beside = |other: &&&Miss| other.part == miss.part && other.path == miss.path;
            if misses[..position].iter().any(|it| is_beside(&it)) {
                continue;
            }
            // Code may test for several keys with no branch between them.
            let keys = Vec::from_iter(misses.iter().filter(is_beside).map(|it| &it.key));
            let dictionary = survey.parts[miss.part].root.get(&miss.path);
            if let Some(dictionary) = dictionary.filter(|_| keys.len() > 1) {
                let filled = |probe: fn(i64) -> Node| {
                    let mut filled = dictionary.clone();
                    for (&key, number) in keys.iter().zip(0..) {
                        filled.put(&[Hop::Key(key.clone())], probe(number));
                    }
                    filled
                };
                let answers = Answers::These(vec![
                    filled(|number| Node::Text(format!("{TEXT_PROBE}{number}"))),
                    filled(|number| Node::Int(INTEGER_PROBE + number)),
                ]);
                self.ask(miss.part, miss.path.clone(), keys[0], true, answers);
            }
        }
    }

    /// What has been asked of the new value, or of its only element, that was not asked before.
    fn ask_about_focus(&mut self, part: usize, focus: &Focus) {
        let survey = self.survey;
        let (root, mut path) = (&survey.parts[part].root, focus.path.to_vec());
        while matches!(root.get(&path), Some(Node::Array(it)) if it.len() == 1) {
            path.push(Hop::Index(0));
        }
        if root.get(&path) != Some(&text_probe()) {
            return;
        }
        let nesting = path
            .iter()
            .rev()
            .take_while(|it| it.key().is_none())
            .count();
        for (_, class) in (survey.expected.iter()).filter(|(key, _)| key.is_none()) {
            if (1..=4).contains(&nesting) && class != "NSString" {
                let answers = Answers::OfClass(class.clone());
                self.ask(part, path.clone(), (class, nesting), true, answers);
            }
        }
        let affixes = (survey.affixes.iter()).filter(|it| !focus.before.affixes.contains(it));
        for affix in affixes.take(MAX_COMPARISONS) {
            let text = Node::Text(String::from_utf8_lossy(affix).into());
            self.ask(part, path.clone(), affix, true, Answers::These(vec![text]));
        }
    }

    fn ask_about_comparisons(&mut self, part: usize, within: &[Hop], comparisons: &[Comparison]) {
        let survey = self.survey;
        let Some(node) = survey.parts[part].root.get(within) else {
            return;
        };
        let (mut leaves, mut room) = (MAX_LEAVES, MAX_COMPARISONS);
        node.walk(&mut within.to_vec(), &mut |path, leaf| {
            if leaves == 0 || !matches!(leaf, Node::Int(_) | Node::Text(_) | Node::Data(_)) {
                return;
            }
            leaves -= 1;
            for comparison in comparisons {
                if room > 0
                    && let Some((wanted, values)) = counterparts(leaf, comparison)
                {
                    room -= 1;
                    self.ask(part, path.to_vec(), wanted, true, Answers::These(values));
                }
            }
        });
    }
}

/// If the leaf is one side of the comparison, the other side and values that would match it.
fn counterparts(leaf: &Node, comparison: &Comparison) -> Option<(Vec<u8>, Vec<Node>)> {
    let around = |wanted: i64| {
        let values = [0, 1, -1].map(|step| Node::Int(wanted.wrapping_add(step)));
        (wanted.to_le_bytes().to_vec(), values.to_vec())
    };
    match (leaf, comparison) {
        // Zero and one are compared all the time.
        (&Node::Int(own), &Comparison::Integers(left, right)) if own.unsigned_abs() > 1 => {
            let sides = [(left, right), (right, left)];
            let (_, wanted) = sides.into_iter().find(|&(side, _)| side == own as u64)?;
            Some(around(wanted as i64))
        }
        (_, Comparison::Bytes(left, right)) => {
            let mut digits = itoa::Buffer::new();
            let own = match leaf {
                &Node::Int(own) => digits.format(own).as_bytes(),
                _ => leaf.bytes()?.chunks(MAX_OPERAND).next()?,
            };
            let sides = [(left, right), (right, left)];
            let (_, wanted) = sides.into_iter().find(|(side, _)| side[..] == *own)?;
            let text = String::from_utf8_lossy(wanted);
            let value = match leaf {
                Node::Int(_) => match text.parse() {
                    Ok(integer) => return Some(around(integer)),
                    Err(_) => Node::Real(text.parse().ok()?),
                },
                Node::Text(_) => Node::Text(text.into()),
                _ => Node::Data(wanted.clone()),
            };
            Some((wanted.clone(), vec![value]))
        }
        _ => None,
    }
}
