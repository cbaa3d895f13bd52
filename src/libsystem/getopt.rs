//! `getopt` and `getopt_long`.

use bytemuck::{Pod, Zeroable};

use crate::dyld::{self, Exports};
use crate::machine::{CStr, Machine, Ptr, Result};

const DONE: i32 = -1;
const NO_ARGUMENT: i32 = 0;
const REQUIRED_ARGUMENT: i32 = 1;

/// `struct option`, whose ints are padded.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LongOption {
    name: CStr,
    argument: [i32; 2],
    flag: Ptr<i32>,
    value: [i32; 2],
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// The next letter in a group such as `-abc`, or zero.
    letter: u64,
    /// How many operands have been passed over. They lie just before the options last taken.
    operands: u64,
    /// Where those options begin.
    operands_end: u64,
}

struct Parser {
    count: u64,
    words: Ptr<CStr>,
    index: u64,
    letters: Vec<u8>,
    is_quiet: bool,
    argument: CStr,
    progress: Progress,
}

pub fn exports(e: &mut Exports) {
    e.variable("optind", 1i32);
    e.variable("opterr", 1i32);
    e.variable("optopt", 0i32);
    e.variable("optreset", 0i32);
    e.variable("optarg", 0u64);
    e.function("getopt", |m: &mut Machine, count, words, letters| {
        getopt_long(m, count, words, letters, Ptr::NULL, Ptr::NULL)
    });
    e.function("getopt_long", getopt_long);
}

fn global<T>(m: &mut Machine, name: &str) -> Result<Ptr<T>> {
    dyld::system_symbol(m, name).map(Ptr::new)
}

fn getopt_long(
    m: &mut Machine,
    count: u32,
    words: Ptr<CStr>,
    letters: CStr,
    table: Ptr<LongOption>,
    found: Ptr<i32>,
) -> Result<i32> {
    let (optind, optreset) = (global::<u32>(m, "optind")?, global::<i32>(m, "optreset")?);
    if optreset.read(m)? != 0 || optind.read(m)? == 0 {
        *m.state_mut() = Progress::default();
        optreset.write(m, 0)?;
    }
    let letters = letters.bytes(m)?;
    // Only `getopt_long` looks for options among the operands.
    let permutes = !table.is_null() && !letters.starts_with(b"+");
    let letters = letters.strip_prefix(b"+").unwrap_or(letters).to_vec();
    let mut parser = Parser {
        count: count.into(),
        words,
        index: optind.read(m)?.max(1).into(),
        is_quiet: letters.starts_with(b":") || global::<i32>(m, "opterr")?.read(m)? == 0,
        letters,
        argument: CStr::NULL,
        progress: *m.state_mut(),
    };
    let result = parser.next(m, permutes, table, found)?;
    *m.state_mut() = parser.progress;
    optind.write(m, parser.index as u32)?;
    global(m, "optarg")?.write(m, parser.argument)?;
    Ok(result)
}

impl Parser {
    fn word(&self, m: &Machine) -> Result<Option<CStr>> {
        (self.index < self.count)
            .then(|| self.words.at(self.index).read(m))
            .transpose()
    }

    /// Moves the operands that were passed over behind the options taken since.
    fn gather_operands(&mut self, m: &mut Machine) -> Result<()> {
        let Progress {
            operands,
            operands_end,
            ..
        } = self.progress;
        if operands > 0 && (operands..self.index).contains(&operands_end) {
            let start = operands_end - operands;
            let bytes = m
                .mem
                .bytes_mut(self.words.at(start).0, 8 * (self.index - start))?;
            bytes.rotate_left(8 * operands as usize);
        }
        self.progress.operands_end = self.index;
        Ok(())
    }

    fn finish(&mut self, m: &mut Machine) -> Result<i32> {
        self.gather_operands(m)?;
        self.index = self
            .index
            .saturating_sub(std::mem::take(&mut self.progress).operands);
        Ok(DONE)
    }

    fn next(
        &mut self,
        m: &mut Machine,
        permutes: bool,
        table: Ptr<LongOption>,
        found: Ptr<i32>,
    ) -> Result<i32> {
        while self.progress.letter == 0 {
            let Some(word) = self.word(m)? else {
                return self.finish(m);
            };
            match word.bytes(m)? {
                b"--" => {
                    self.index += 1;
                    return self.finish(m);
                }
                [b'-', b'-', ..] if !table.is_null() => {
                    return self.long(m, CStr(word.0 + 2), table, found);
                }
                [b'-', _, ..] => self.progress.letter = word.0 + 1,
                _ if permutes => {
                    self.gather_operands(m)?;
                    self.index += 1;
                    self.progress.operands += 1;
                    self.progress.operands_end = self.index;
                }
                _ => return self.finish(m),
            }
        }
        self.short(
            m,
            if table.is_null() {
                "illegal"
            } else {
                "invalid"
            },
        )
    }

    fn take_word(&mut self, m: &Machine) -> Result<bool> {
        self.argument = self.word(m)?.unwrap_or_default();
        self.index += u64::from(!self.argument.is_null());
        Ok(!self.argument.is_null())
    }

    fn short(&mut self, m: &mut Machine, unknown: &str) -> Result<i32> {
        let [letter, following]: [u8; 2] = m.mem.read(self.progress.letter)?;
        let rest = CStr(self.progress.letter + 1);
        global(m, "optopt")?.write(m, i32::from(letter))?;
        let place = self
            .letters
            .iter()
            .position(|&known| known == letter && known != b':');
        let colons = place.map(|place| {
            self.letters[place + 1..]
                .iter()
                .take_while(|&&next| next == b':')
                .count()
        });
        self.progress.letter = rest.0;
        if following == 0 || colons > Some(0) {
            self.progress.letter = 0;
            self.index += 1;
        }
        let shown = char::from(letter);
        match colons {
            None => return self.refuse(m, &format!("{unknown} option -- {shown}"), false),
            Some(1..) if following != 0 => self.argument = rest,
            Some(1) if !self.take_word(m)? => {
                return self.refuse(m, &format!("option requires an argument -- {shown}"), true);
            }
            Some(_) => {}
        }
        Ok(letter.into())
    }

    fn long(
        &mut self,
        m: &mut Machine,
        word: CStr,
        table: Ptr<LongOption>,
        found: Ptr<i32>,
    ) -> Result<i32> {
        self.index += 1;
        let text = word.bytes(m)?;
        let equals = memchr::memchr(b'=', text);
        let name = &text[..equals.unwrap_or(text.len())];
        let mut matches = Vec::new();
        for index in 0.. {
            let option = table.at(index).read(m)?;
            if option.name.is_null() {
                break;
            } else if option.name.bytes(m)? == name {
                matches = vec![(index, option)];
                break;
            } else if option.name.bytes(m)?.starts_with(name) {
                matches.push((index, option));
            }
        }
        let shown = format!("option `--{}'", String::from_utf8_lossy(name));
        let (index, option) = match matches[..] {
            [only] => only,
            [] => return self.refuse_long(m, 0, &format!("unrecognized {shown}"), false),
            _ => return self.refuse_long(m, 0, &format!("{shown} is ambiguous"), false),
        };
        let value = if option.flag.is_null() {
            option.value[0]
        } else {
            0
        };
        match (option.argument[0], equals) {
            (NO_ARGUMENT, Some(_)) => {
                return self.refuse_long(
                    m,
                    value,
                    &format!("{shown} doesn't allow an argument"),
                    false,
                );
            }
            (_, Some(equals)) => self.argument = CStr(word.0 + equals as u64 + 1),
            (REQUIRED_ARGUMENT, None) if !self.take_word(m)? => {
                return self.refuse_long(m, value, &format!("{shown} requires an argument"), true);
            }
            _ => {}
        }
        found.write_unless_null(m, index as i32)?;
        option.flag.write_unless_null(m, option.value[0])?;
        Ok(value)
    }

    fn refuse_long(
        &self,
        m: &mut Machine,
        value: i32,
        reason: &str,
        lacks_argument: bool,
    ) -> Result<i32> {
        global(m, "optopt")?.write(m, value)?;
        self.refuse(m, reason, lacks_argument)
    }

    fn refuse(&self, m: &mut Machine, reason: &str, lacks_argument: bool) -> Result<i32> {
        if !self.is_quiet {
            let message = format!("{}: {reason}\n", super::program_name(m)?.text(m)?);
            super::stdio::complain(m, message.as_bytes())?;
        }
        Ok(if lacks_argument && self.letters.starts_with(b":") {
            b':'
        } else {
            b'?'
        }
        .into())
    }
}
