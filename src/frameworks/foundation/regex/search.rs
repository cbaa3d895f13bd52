//! Compiled patterns, their matches in a string, and replacement templates.

use std::ops::Range;
use std::rc::Rc;

use fancy_regex::{CompileError, Error, Regex, RegexBuilder, RegexInput};
use rustc_hash::FxHashMap;

use super::syntax::{Flags, translate};
use crate::frameworks::foundation::string::{
    Edits, Transcoded, check_length, string_length, string_slice, string_value, transcript,
};
use crate::machine::{Machine, Result, Stop};
use crate::objc::Id;

/// For one match. ICU would go on for ever.
const BACKTRACK_LIMIT: usize = 20_000_000;
const MAX_CACHED: usize = 256;

bitflags::bitflags! {
    /// `NSMatchingOptions`.
    #[derive(Clone, Copy)]
    pub struct Matching: u64 {
        const REPORT_COMPLETION = 2;
        const ANCHORED = 4;
        const TRANSPARENT_BOUNDS = 8;
        const WITHOUT_ANCHORING_BOUNDS = 16;
    }
}

pub struct Pattern {
    pub regex: Regex,
    has_anchors: bool,
}

#[derive(Clone, Default)]
struct Cache(FxHashMap<(String, Flags, bool), Rc<Pattern>>);

/// `None` for an invalid pattern. Only with `has_open_bounds` can a search turn `^` and `$` off,
/// or look ahead past its range.
pub fn compile(
    m: &mut Machine,
    source: Id,
    flags: Flags,
    has_open_bounds: bool,
) -> Result<Option<Rc<Pattern>>> {
    let key = (string_value(m, source)?, flags, has_open_bounds);
    if let Some(pattern) = m.state::<Cache>().and_then(|cache| cache.0.get(&key)) {
        return Ok(Some(pattern.clone()));
    }
    let translation = translate(&key.0, flags)?;
    let mut builder = RegexBuilder::new(&translation.pattern);
    let regex = match builder
        .backtrack_limit(BACKTRACK_LIMIT)
        .allow_input_assertion_overrides(has_open_bounds)
        .optimize(!has_open_bounds)
        .build()
    {
        Ok(regex) if !key.0.is_empty() => regex,
        Err(Error::CompileError(error)) if is_our_limit(&error) => {
            return Err(Stop::unimplemented(format!(
                "the regular expression {:?}: {error}",
                key.0
            )));
        }
        _ => return Ok(None),
    };
    let pattern = Rc::new(Pattern {
        regex,
        has_anchors: translation.has_anchors,
    });
    let cache = &mut m.state_mut::<Cache>().0;
    if cache.len() >= MAX_CACHED {
        cache.clear();
    }
    cache.insert(key, pattern.clone());
    Ok(Some(pattern))
}

/// Whether ICU may well take the pattern.
fn is_our_limit(error: &CompileError) -> bool {
    match error {
        CompileError::InnerError(inner) => inner.size_limit().is_some(),
        CompileError::LookBehindNotConst | CompileError::FeatureNotYetSupported(_) => true,
        _ => false,
    }
}

/// The whole match, then each group.
pub type Groups = Vec<Option<Range<usize>>>;

pub struct Search {
    pattern: Rc<Pattern>,
    source: Rc<Transcoded>,
    /// The bytes of the source that the pattern sees.
    visible: Range<usize>,
    /// Those of them that are still to search.
    rest: Range<usize>,
    is_anchored: bool,
    /// Whether `^` and `$` match at the ends of what it sees.
    anchors: (bool, bool),
}

impl Search {
    pub fn new(
        m: &mut Machine,
        pattern: Rc<Pattern>,
        string: Id,
        range: Range<usize>,
        options: Matching,
    ) -> Result<Self> {
        let whole = 0..string_length(m, string)? as usize;
        let has_anchoring_bounds = !options.contains(Matching::WITHOUT_ANCHORING_BOUNDS);
        let visible = if options.contains(Matching::TRANSPARENT_BOUNDS) {
            whole.clone()
        } else {
            range.clone()
        };
        if visible != range && has_anchoring_bounds && pattern.has_anchors {
            return Err(Stop::unimplemented(
                "anchors with NSMatchingWithTransparentBounds and anchoring bounds",
            ));
        }
        let anchors = (
            has_anchoring_bounds || visible.start == 0,
            has_anchoring_bounds || visible.end == whole.end,
        );
        let (source, visible) = transcript(m, string, visible)?;
        let rest = source.byte(range.start) - visible.start..source.byte(range.end) - visible.start;
        Ok(Self {
            pattern,
            source,
            visible,
            rest,
            is_anchored: options.contains(Matching::ANCHORED),
            anchors,
        })
    }

    pub fn next(&mut self, m: &mut Machine) -> Result<Option<Groups>> {
        m.count_host_call()?;
        if self.rest.start > self.rest.end {
            return Ok(None);
        }
        let (text, start) = (&self.source.text[self.visible.clone()], self.visible.start);
        let input = RegexInput::new(text)
            .range(self.rest.clone())
            .from_pos(self.rest.start)
            .anchored(self.is_anchored);
        let found = self
            .pattern
            .regex
            .captures_input(input.start_text(self.anchors.0).end_text(self.anchors.1));
        let found = found.map_err(|error| {
            Stop::unimplemented(format!(
                "a regular expression that passes objemu's backtracking limit: {error}"
            ))
        })?;
        let Some(captures) = found else {
            return Ok(None);
        };
        let spans: Groups = (0..captures.len())
            .map(|index| captures.get(index).map(|group| group.range()))
            .collect();
        let whole = spans
            .first()
            .cloned()
            .flatten()
            .unwrap_or(self.rest.clone());
        // Unlike the crate's own iterator, ICU allows an empty match right after another match.
        let step = if whole.is_empty() {
            text[whole.end..].chars().next().map_or(1, char::len_utf8)
        } else {
            0
        };
        self.rest.start = whole.end + step;
        Ok(Some(
            spans
                .into_iter()
                .map(|span| span.map(|it| self.source.units(start + it.start..start + it.end)))
                .collect(),
        ))
    }

    pub fn edits(mut self, m: &mut Machine, string: Id, template: &[u16]) -> Result<Edits> {
        let (mut edits, mut added) = (Edits::new(), 0);
        while let Some(groups) = self.next(m)? {
            let text = expand(m, string, &groups, template)?;
            added += text.len() as u64;
            check_length(added)?;
            edits.extend(groups[0].clone().map(|range| (range, text)));
        }
        Ok(edits)
    }
}

/// Fills in `$0`, `$1` and so on. A backslash quotes the next character.
pub fn expand(m: &mut Machine, string: Id, groups: &Groups, template: &[u16]) -> Result<Vec<u16>> {
    let digit = |unit: &u16| {
        char::from_u32((*unit).into())?
            .to_digit(10)
            .map(|digit| digit as usize)
    };
    let max_digits = groups.len().saturating_sub(1).max(1).ilog10() as usize + 1;
    let (mut out, mut rest) = (Vec::new(), template);
    while let Some((&unit, tail)) = rest.split_first() {
        rest = tail;
        match u8::try_from(unit) {
            Ok(b'\\') => out.extend(rest.split_off_first()),
            Ok(b'$') if rest.first().and_then(digit).is_some() => {
                let digits = rest.iter().take(max_digits).map_while(digit);
                let (index, count) = digits.fold((0, 0), |(index, count), digit| {
                    (index * 10 + digit, count + 1)
                });
                rest = &rest[count..];
                out.extend(string_slice(
                    m,
                    string,
                    groups.get(index).cloned().flatten().unwrap_or_default(),
                )?);
                check_length(out.len() as u64)?;
            }
            _ => out.push(unit),
        }
    }
    Ok(out)
}
