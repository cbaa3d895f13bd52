//! What holds for any text that is read as a snapshot or a saved trace.

use super::{Difference, Snapshot, store};
use crate::trace::{Filter, printable};

const SNAPSHOT: &str = r"objemu-snapshot 2
program: ../cat.m
runtime: 781
call: [Cat new]
arg: a\x20

== trace
map (program)
load +[Cat(Black) load]
load +[Cat(White) load]
send +[Cat alloc] -> (system)  miss
  attach Cat(Black), Cat(White)
  initialize +[Cat initialize] -> +[Cat(Black) initialize]
  fill +[Cat alloc] into 4
[1] send -[Cat#1 sleep] -> -[Cat(Black) sleep]  hit  x99
  (40) send super -[Cat#2 eat:] -> -[Animal eat:]  hit

== stdout
| a\t\\\xff
\ no line end

== stderr
|

== exit 134
cause: abort: abort() was called
";

const TRACE: &str = r#"{"format":"objemu-trace","version":1,"runtime":"781","has_end":true}
{"event":"map","image":"cat","depth":0,"thread":0}
{"event":"realize","class":"Cat","superclass":null,"depth":2,"thread":0}
{"event":"park","class":"Cat","meta":false,"category":"White","depth":2,"thread":0}
{"event":"load","class":"Cat","imp":"+[Cat(White) load]","depth":1,"thread":0}
{"event":"send","class":"Cat","meta":false,"selector":"sleep","cache":"miss","imp":"-[Cat(White) sleep]","depth":0,"thread":1}
{"event":"attach","class":"Cat","meta":true,"categories":["Black"],"existing":false,"depth":1,"thread":0}
{"event":"initialize","class":"Cat","imp":"+[Cat initialize]","depth":1,"thread":0}
{"event":"fill","class":"Cat","meta":true,"selector":"alloc","imp":"+[NSObject alloc]","bucket":0,"home":0,"occupied":1,"capacity":4,"depth":1,"thread":0}
{"event":"end","status":139,"cause":"bad access: write to 0x0","depth":0,"thread":0}
"#;

pub const SEEDS: &[&str] = &[SNAPSHOT, TRACE];

fn read(input: &[u8]) -> Option<Snapshot> {
    match input.starts_with(b"{") {
        true => store::parse_trace(input, Filter::default())
            .ok()
            .map(|it| it.0),
        false => store::parse(input).ok(),
    }
}

pub fn check(input: &[u8]) -> bool {
    let Some(mut snapshot) = read(input) else {
        return false;
    };
    let lines: Vec<_> = input.split(|&byte| byte == b'\n').collect();
    assert_eq!(read(&lines.join(&b"\r\n"[..])).as_ref(), Some(&snapshot));

    snapshot.output.get_or_insert_default();
    snapshot.ending.get_or_insert_default();
    snapshot.is_version_1 = false;
    assert_eq!(read(&snapshot.to_text()).as_ref(), Some(&snapshot));

    assert!(Difference::between(&snapshot, &snapshot, false).is_none());
    let other = read(SNAPSHOT.as_bytes()).unwrap();
    for (old, new) in [(&other, &snapshot), (&snapshot, &other)] {
        match Difference::between(old, new, false) {
            Some(difference) => {
                let text = difference.text(&new.option_changes_since(old));
                assert!(text.split('\n').all(|line| printable(line) == line));
            }
            None => assert_eq!(old.steps, new.steps),
        }
    }
    true
}
