//! What the SDK's headers declare, as clang encodes it.
//!
//! `scripts/tabulate-sdk` writes `sdk.tsv`. Its lines are sorted, so it is searched in place and
//! costs nothing at start-up. A line holds a class or a `<Protocol>`, a member and a value.
//!
//! | member | value |
//! |---|---|
//! | `-name`, `+name` | The method's types. A protocol's go on to its extended types, and `optional` or `required`. |
//! | `@name`, `^name` | The attributes of an instance property, or of a class property. |
//! | `<` and a protocol's name | `adopted` |
//! | `:` | The superclass, or `root`. |

const TABLE: &str = include_str!("sdk.tsv");

/// The lines of one class, with its categories, or of one protocol.
#[derive(Clone, Copy)]
pub struct Interface(&'static str);

#[derive(Clone, Copy)]
pub struct Member {
    pub name: &'static str,
    value: &'static str,
}

/// Where the first line that is not below `key` begins.
fn position(lines: &str, key: &[u8]) -> usize {
    let (bytes, mut low, mut high) = (lines.as_bytes(), 0, lines.len());
    while low < high {
        let middle = low.midpoint(high);
        let start = memchr::memrchr(b'\n', &bytes[low..middle]).map_or(low, |end| low + end + 1);
        if &bytes[start..] < key {
            low = memchr::memchr(b'\n', &bytes[middle..]).map_or(high, |end| middle + end + 1);
        } else {
            high = start;
        }
    }
    low
}

/// The lines from the first that begins with `prefix`, and that prefix joined.
fn seek(lines: &'static str, prefix: &[&str]) -> (&'static str, String) {
    let key = prefix.concat();
    (&lines[position(lines, key.as_bytes())..], key)
}

impl Interface {
    pub fn of_class(name: &str) -> Option<Self> {
        Self::of(&[name, "\t"])
    }

    pub fn of_protocol(name: &str) -> Option<Self> {
        Self::of(&["<", name, ">\t"])
    }

    fn of(owner: &[&str]) -> Option<Self> {
        let (rest, key) = seek(TABLE, owner);
        let end = || position(rest, &[key.as_bytes(), &[u8::MAX]].concat());
        rest.starts_with(&key).then(|| Self(&rest[..end()]))
    }

    /// `end` is a tab for one member, and empty for all whose names begin with `name`.
    fn members(self, sigil: &str, name: &str, end: &str) -> impl Iterator<Item = Member> + use<> {
        let owner = &self.0[..self.0.find('\t').map_or(0, |tab| tab + 1)];
        let (rest, key) = seek(self.0, &[owner, sigil, name, end]);
        let lines = rest.lines().take_while(move |line| line.starts_with(&key));
        lines.filter_map(move |line| {
            let (name, value) = line[owner.len() + 1..].split_once('\t')?;
            Some(Member { name, value })
        })
    }

    pub fn methods(self, is_meta: bool) -> impl Iterator<Item = Member> {
        self.members(if is_meta { "+" } else { "-" }, "", "")
    }

    pub fn properties(self, is_meta: bool) -> impl Iterator<Item = Member> {
        self.members(if is_meta { "^" } else { "@" }, "", "")
    }

    pub fn protocols(self) -> impl Iterator<Item = &'static str> {
        self.members("<", "", "").map(|protocol| protocol.name)
    }
}

impl Member {
    /// A method's types, or a property's attributes.
    pub fn encoding(self) -> &'static str {
        self.value.split('\t').next().unwrap_or_default()
    }

    /// Of a protocol's method.
    pub fn extended_types(self) -> &'static str {
        self.value.split('\t').nth(1).unwrap_or_default()
    }

    /// Of a protocol's method.
    pub fn is_optional(self) -> bool {
        self.value.ends_with("\toptional")
    }

    /// The value of a property's attribute, such as `G` for its getter.
    pub fn attribute(self, letter: char) -> Option<&'static str> {
        (self.value.split(',').skip(1)).find_map(|attribute| attribute.strip_prefix(letter))
    }
}

/// All that holds for one class: its interface, its protocols', then its superclass's, and so on.
#[derive(Default)]
pub struct Declarations(Vec<Interface>);

impl Declarations {
    /// `lineage` is a class and its superclasses.
    pub fn of<'a>(lineage: impl IntoIterator<Item = &'a str>) -> Self {
        let mut all = Self::default();
        for class in lineage.into_iter().filter_map(Interface::of_class) {
            all.add(class);
        }
        all
    }

    fn add(&mut self, interface: Interface) {
        self.0.push(interface);
        for protocol in interface.protocols().filter_map(Interface::of_protocol) {
            self.add(protocol);
        }
    }

    fn find(&self, sigil: &str, name: &str) -> Option<Member> {
        (self.0.iter()).find_map(|interface| interface.members(sigil, name, "\t").next())
    }

    pub fn method(&self, is_meta: bool, selector: &str) -> Option<Member> {
        if !is_meta {
            return self.find("-", selector);
        }
        // A class is an instance of the root class too.
        (self.find("+", selector)).or_else(|| Self::of(["NSObject"]).find("-", selector))
    }

    pub fn property(&self, name: &str) -> Option<Member> {
        self.find("@", name)
    }
}
