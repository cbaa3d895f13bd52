//! Makes an input as small and plain as it can be while some test still holds.

use super::document::{Format, Hop, Node, extended};
use super::input::{Input, Place};
use super::survey::Part;
use super::value::{Kind, Value};

/// `test` gives `None` once no more may be spent on it.
pub struct Minimizer<F> {
    pub input: Input,
    test: F,
    is_spent: bool,
    accepted: u64,
    /// The least number that still hangs would look merely slow, so for a hang this is off.
    finds_least_numbers: bool,
    /// Documents that have been pruned as trees, which cutting bytes would only disfigure.
    pruned: Vec<Value>,
}

impl<F: FnMut(&Input) -> Option<bool>> Minimizer<F> {
    pub fn new(input: Input, finds_least_numbers: bool, test: F) -> Self {
        Self {
            input,
            test,
            is_spent: false,
            accepted: 0,
            finds_least_numbers,
            pruned: Vec::new(),
        }
    }

    fn accepts(&mut self, candidate: Input) -> bool {
        if self.is_spent || candidate == self.input {
            return false;
        }
        let verdict = (self.test)(&candidate);
        self.is_spent = verdict.is_none();
        if verdict == Some(true) {
            self.input = candidate;
            self.accepted += 1;
        }
        verdict == Some(true)
    }

    fn accepts_at(&mut self, place: &Place, value: Value) -> bool {
        !self.is_spent && self.accepts(self.input.with(place, value))
    }

    pub fn minimize(&mut self) {
        loop {
            let before = self.accepted;
            self.drop_steps();
            self.simplify_values();
            if self.is_spent || before == self.accepted {
                return;
            }
        }
    }

    pub fn drop_steps(&mut self) {
        for step in (0..self.input.steps.len()).rev() {
            if step >= self.input.steps.len() {
                continue;
            }
            let mut candidate = self.input.clone();
            candidate.remove(step);
            // It may be needed only for its pause, which the step before can take over.
            let handed_on = (step > 0 && self.input.steps[step].pauses).then(|| {
                let mut candidate = candidate.clone();
                candidate.steps[step - 1].pauses = true;
                candidate
            });
            if !self.accepts(candidate) && !handed_on.is_some_and(|it| self.accepts(it)) {
                let times = u64::from(self.input.steps[step].times);
                self.find_least(1, times, |this, times| {
                    let mut candidate = this.input.clone();
                    candidate.steps[step].times = times as u32;
                    this.accepts(candidate)
                });
                if self.input.steps[step].pauses {
                    let mut candidate = self.input.clone();
                    candidate.steps[step].pauses = false;
                    self.accepts(candidate);
                }
            }
        }
    }

    /// Takes what is needless out of the documents that the input had when it was surveyed.
    pub fn prune(&mut self, mut parts: Vec<Part>) {
        parts.retain(|part| part.format != Format::Objects && part.root.is_container());
        // From the last, so that those before it stay where they are.
        parts.sort_by_key(|part| std::cmp::Reverse(part.range.start));
        for (position, part) in parts.iter().enumerate() {
            let overlaps =
                |later: &Part| later.place == part.place && later.range.start < part.range.end;
            if parts[..position].iter().any(overlaps) {
                continue;
            }
            let (base, mut root) = (self.input.clone(), part.root.clone());
            // With one value gone, another may no longer matter.
            let mut before = None;
            while before.replace(root.count()) != Some(root.count()) {
                self.prune_node(&|root| part.with_root(&base, root), &mut root, &[]);
            }
            let bytes = base.get(&part.place).and_then(Value::bytes);
            if bytes.is_some_and(|it| it.trim_ascii_end().len() <= part.range.len()) {
                self.pruned.extend(self.input.get(&part.place).cloned());
            }
        }
    }

    fn prune_node(&mut self, build: &dyn Fn(&Node) -> Input, root: &mut Node, path: &[Hop]) {
        let Some(node) = root.get(path).filter(|_| !self.is_spent) else {
            return;
        };
        let (mut hops, is_container) = (node.hops(), node.is_container());
        let simpler = match node {
            Node::Int(0) => Vec::new(),
            Node::Int(1) => vec![Node::Int(0)],
            Node::Int(_) | Node::Real(_) => vec![Node::Int(0), Node::Int(1)],
            Node::Text(text) if !text.is_empty() => vec![Node::Text(String::new())],
            Node::Data(bytes) if !bytes.is_empty() => vec![Node::Data(Vec::new())],
            _ => Vec::new(),
        };
        let attempt = |this: &mut Self, root: &mut Node, change: &dyn Fn(&mut Node)| {
            let mut candidate = root.clone();
            change(&mut candidate);
            let is_accepted = this.accepts(build(&candidate));
            if is_accepted {
                *root = candidate;
            }
            is_accepted
        };
        if (simpler.iter()).any(|value| attempt(self, root, &|it| it.put(path, value.clone()))) {
            return;
        }
        let mut run = if is_container { hops.len() } else { 0 };
        while run > 0 && !self.is_spent {
            for chunk in hops.chunks(run).rev() {
                if self.is_spent {
                    return;
                }
                attempt(self, root, &|it| {
                    (chunk.iter().rev()).for_each(|hop| it.remove(&extended(path, hop.clone())))
                });
            }
            hops = root.get(path).map(Node::hops).unwrap_or_default();
            run = if run == 1 { 0 } else { run.div_ceil(2) };
        }
        for hop in hops {
            self.prune_node(build, root, &extended(path, hop));
        }
    }

    /// Searches below `known`, which passes, as if every larger number passed too.
    fn find_least(&mut self, least: u64, mut known: u64, accepts: impl Fn(&mut Self, u64) -> bool) {
        if known <= least || accepts(self, least) || !self.finds_least_numbers {
            return;
        }
        let mut refused = least;
        while known - refused > 1 && !self.is_spent {
            let middle = refused + (known - refused) / 2;
            match accepts(self, middle) {
                true => known = middle,
                false => refused = middle,
            }
        }
    }

    fn simplify_values(&mut self) {
        for place in self.input.places() {
            // An earlier change may have taken the place away.
            match self.input.get(&place).cloned() {
                Some(value) if self.pruned.contains(&value) => {}
                Some(Value::Int(value)) => {
                    self.find_least(0, value.unsigned_abs(), |this, size| {
                        this.accepts_at(&place, Value::Int(size as i64 * value.signum()))
                    })
                }
                Some(Value::Float(value)) if value != 0.0 => {
                    _ = self.accepts_at(&place, Value::Float(0.0))
                        || value != 1.0 && self.accepts_at(&place, Value::Float(1.0));
                }
                Some(Value::Bytes(bytes)) => {
                    self.shorten(&place, bytes, Some(b'a'), 1, Value::Bytes)
                }
                // It may be only its length in UTF-8 that matters.
                Some(Value::Text(text))
                    if !text.is_ascii()
                        && self.accepts_at(&place, Value::Text("a".repeat(text.len()))) => {}
                Some(Value::Text(text)) => {
                    let rebuild = |chars: Vec<char>| Value::Text(chars.into_iter().collect());
                    self.shorten(&place, text.chars().collect(), Some('a'), 1, rebuild);
                }
                Some(Value::Object(kind, contents)) => {
                    self.simplify_object(&place, kind, *contents)
                }
                _ => {}
            }
        }
    }

    fn simplify_object(&mut self, place: &Place, mut kind: Kind, contents: Value) {
        // This tells the reader that any object would do.
        if place.path.is_empty() && self.accepts_at(place, Kind::Plain.empty()) {
            return;
        }
        if self.accepts_at(
            place,
            Value::Object(kind.immutable(), Box::new(contents.clone())),
        ) {
            kind = kind.immutable();
        }
        if let Value::List(elements) = contents {
            let width = if kind.immutable() == Kind::Dictionary {
                2
            } else {
                1
            };
            let rebuild = |elements| Value::Object(kind, Box::new(Value::List(elements)));
            self.shorten(place, elements, None, width, rebuild);
        }
    }

    /// Takes out ever smaller runs of items, then replaces ever smaller runs with `filler`.
    fn shorten<T: Clone + PartialEq>(
        &mut self,
        place: &Place,
        mut items: Vec<T>,
        filler: Option<T>,
        width: usize,
        rebuild: impl Fn(Vec<T>) -> Value,
    ) {
        /// Past this many runs of one size, smaller ones are not worth their cost.
        const MAX_RUNS: usize = 256;
        for replacement in [None].into_iter().chain(filler.map(Some)) {
            let mut run = (items.len() / width).next_power_of_two();
            while run > 0 && !self.is_spent {
                let mut start = 0;
                for _ in 0..MAX_RUNS {
                    let end = (start + run * width).min(items.len());
                    if start >= end {
                        break;
                    }
                    let mut candidate = items.clone();
                    let fill = replacement.iter().cycle().take(end - start).cloned();
                    candidate.splice(start..end, fill);
                    let is_kept =
                        candidate != items && self.accepts_at(place, rebuild(candidate.clone()));
                    if is_kept {
                        items = candidate;
                    }
                    if !is_kept || replacement.is_some() {
                        start = end;
                    }
                }
                run /= 2;
            }
        }
    }
}
