//! Shortens a text trace where it repeats itself.
//!
//! A line that comes several times in a row gets a count. A run of lines that comes round again is
//! written once, so only what repeats earlier lines is ever held back.

use std::collections::VecDeque;

use anstyle::Style;

use super::event::Record;
use super::text;

/// Long enough for a loop of three sends under `--trace=asm`.
const LONGEST_CYCLE: usize = 64;
/// Fewer rounds than this are written out, as they are quicker to read than a note.
const FEWEST_FOLDED_ROUNDS: usize = 3;

#[derive(Default)]
pub struct Folder {
    pub is_coloured: bool,
    /// The latest record, and how many times in a row it has come.
    latest: Option<(Record, u64)>,
    /// The lines that were written last.
    written: VecDeque<Line>,
    cycle: Option<Cycle>,
}

#[derive(Clone)]
struct Line {
    text: String,
    thread: u32,
    depth: u32,
}

/// The last `length` written lines are coming round again, and `held` lines have done so.
#[derive(Clone, Copy)]
struct Cycle {
    length: usize,
    held: usize,
}

impl Folder {
    pub fn write(&mut self, record: Record, out: &mut Vec<u8>) {
        match &mut self.latest {
            Some((previous, count)) if *previous == record => *count += 1,
            _ => {
                self.end_line(out);
                self.latest = Some((record, 1));
            }
        }
    }

    /// Writes all that is held. No cycle reaches back past this, as other output may come between.
    pub fn flush(&mut self, out: &mut Vec<u8>) {
        self.end_line(out);
        self.end_cycle(out);
        self.written.clear();
    }

    fn end_line(&mut self, out: &mut Vec<u8>) {
        let Some((record, count)) = self.latest.take() else {
            return;
        };
        let mut text = match self.is_coloured {
            true => text::coloured_line(&record),
            false => text::line(&record),
        };
        if count > 1 {
            text += &format!("  x{count}");
        }
        if let Some(Cycle { length, held }) = &mut self.cycle
            && self.written[self.written.len() - *length + *held % *length].text == text
        {
            *held += 1;
            return;
        }
        self.end_cycle(out);
        match self.written.iter().rev().position(|line| line.text == text) {
            Some(back) => {
                self.cycle = Some(Cycle {
                    length: back + 1,
                    held: 1,
                })
            }
            None => self.emit(
                Line {
                    text,
                    thread: record.thread,
                    depth: record.depth,
                },
                out,
            ),
        }
    }

    fn end_cycle(&mut self, out: &mut Vec<u8>) {
        let Some(Cycle { length, mut held }) = self.cycle.take() else {
            return;
        };
        let cycle = self.written.range(self.written.len() - length..);
        let lines: Vec<Line> = cycle.clone().take(held).cloned().collect();
        if held / length >= FEWEST_FOLDED_ROUNDS {
            let note = format!("the last {length} lines, {} more times", held / length);
            let depth = cycle.map(|line| line.depth).min().unwrap_or(0);
            let style = if self.is_coloured {
                Style::new().bold()
            } else {
                Style::new()
            };
            out.extend(text::lay_out(lines[0].thread, depth, "repeat", style, &note).bytes());
            out.push(b'\n');
            self.written.clear();
            held %= length;
        }
        for line in lines.iter().cycle().take(held) {
            self.emit(line.clone(), out);
        }
    }

    fn emit(&mut self, line: Line, out: &mut Vec<u8>) {
        out.extend_from_slice(line.text.as_bytes());
        out.push(b'\n');
        if self.written.len() == LONGEST_CYCLE {
            self.written.pop_front();
        }
        self.written.push_back(line);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trace::Event;

    /// Each letter stands for an event. Gives the details of each line.
    fn fold(letters: &str) -> Vec<String> {
        let (mut folder, mut out) = (Folder::default(), Vec::new());
        for letter in letters.chars() {
            let event = Event::Phase {
                name: letter.into(),
            };
            folder.write(
                Record {
                    event,
                    depth: 0,
                    thread: 0,
                    internal: false,
                },
                &mut out,
            );
        }
        folder.flush(&mut out);
        let text = String::from_utf8(out).unwrap();
        text.lines().map(|line| line[12..].to_owned()).collect()
    }

    fn unfold(lines: &[String]) -> String {
        let mut unfolded: Vec<String> = Vec::new();
        for line in lines {
            let words: Vec<_> = line.split_whitespace().collect();
            unfolded.push(match words[..] {
                ["the", "last", length, _, rounds, ..] => {
                    let first = unfolded.len() - length.parse::<usize>().unwrap();
                    unfolded[first..].concat().repeat(rounds.parse().unwrap())
                }
                [letter, count] => letter.repeat(count[1..].parse().unwrap()),
                _ => line.clone(),
            });
        }
        unfolded.concat()
    }

    #[test]
    fn a_cycle_is_written_once() {
        assert_eq!(
            fold(&("abb".repeat(50) + "ac")),
            ["a", "b  x2", "the last 2 lines, 49 more times", "a", "c"]
        );
        assert_eq!(fold("ababab").concat(), "ababab");
        assert!(fold(&"abac".repeat(1000)).len() < 12);
    }

    #[test]
    fn folding_loses_nothing() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut letters = String::new();
            for _ in 0..random.usize(1..12) {
                let round: String = (0..random.usize(1..6))
                    .map(|_| random.char('a'..='c'))
                    .collect();
                letters += &round.repeat(random.usize(1..8));
            }
            assert_eq!(unfold(&fold(&letters)), letters);
        }
    }
}
