//! Swift's first name mangling, in which `_TtC4Farm3Cat` is `Farm.Cat`.

use super::runtime::profile;
use crate::machine::Machine;

#[derive(Clone, Copy)]
pub struct Mangling {
    prefix: &'static str,
    suffix: &'static str,
}

pub const CLASS: Mangling = Mangling {
    prefix: "_TtC",
    suffix: "",
};
pub const PROTOCOL: Mangling = Mangling {
    prefix: "_TtP",
    suffix: "_",
};

/// Splits off a length and that many bytes.
fn field(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &text[..text.len() - rest.len()];
    if digits.starts_with('0') {
        return None;
    }
    rest.split_at_checked(digits.parse().ok()?)
}

impl Mangling {
    pub fn demangle(self, m: &Machine, name: &str) -> Option<String> {
        let fields = name.strip_prefix(self.prefix)?;
        let (module, rest) = match fields.strip_prefix(profile(m).swift_module_code) {
            Some(rest) => ("Swift", rest),
            None => field(fields)?,
        };
        let (name, rest) = field(rest)?;
        (rest == self.suffix).then(|| format!("{module}.{name}"))
    }

    pub fn mangle(self, m: &Machine, name: &str) -> Option<String> {
        let (module, name) = name.split_once('.')?;
        if module.is_empty() || name.is_empty() || name.contains('.') {
            return None;
        }
        let module = match module {
            "Swift" => profile(m).swift_module_code.to_owned(),
            _ => format!("{}{module}", module.len()),
        };
        Some(format!(
            "{}{module}{}{name}{}",
            self.prefix,
            name.len(),
            self.suffix
        ))
    }
}
