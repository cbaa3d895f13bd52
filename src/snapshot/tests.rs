use super::normalize::{normalize, normalize_as_version_1};
use super::recorder::Recorder;
use super::*;

fn parse(text: &str) -> Result<Snapshot, String> {
    store::parse(text.as_bytes()).map_err(|problem| problem.message)
}

fn with_trace(lines: &str) -> Snapshot {
    parse(&format!(
        "objemu-snapshot 1\n== trace\n{lines}\n== exit 0\n"
    ))
    .unwrap()
}

fn findings(old: &str, new: &str) -> Vec<String> {
    meaning::findings(&with_trace(old).steps, &with_trace(new).steps)
}

fn recorded(events: &[&str]) -> Vec<Step> {
    let mut recorder = Recorder::default();
    for event in events {
        let json = format!(r#"{{"meta":false,"depth":0,"thread":0,{event}}}"#);
        recorder.add(&serde_json::from_str(&json).unwrap(), true);
    }
    recorder.finish().unwrap()
}

#[test]
fn any_output_option_and_name_comes_back_from_the_file() {
    let pieces: Vec<&[u8]> = b"\n,\r, ,  ,\t,\\,\\x41,|,#,<<<<<<< a,=======,== exit 0,\\ no line end,\xff,\0,\xef\xbb\xbf,\xc2\xa0,x2,hit, -> ,(3) ,[1] "
        .split(|&byte| byte == b',')
        .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut bytes = || -> Vec<u8> {
        let chosen = (0..random.usize(..8)).map(|_| pieces[random.usize(..pieces.len())]);
        chosen.flatten().copied().collect()
    };
    for _ in 0..2000 {
        let name = serde_json::to_string(&String::from_utf8_lossy(&bytes())).unwrap();
        let mut snapshot = Snapshot {
            steps: recorded(&[&format!(r#""event":"ignore","name":{name}"#)]),
            output: Some(Output {
                stdout: bytes(),
                stderr: bytes(),
            }),
            ending: Some(Ending {
                status: 7,
                cause: Some(String::from_utf8_lossy(&bytes()).into_owned()),
            }),
            ..Snapshot::default()
        };
        snapshot.steps[0].depth = bytes().len() as u32;
        snapshot.settings.add_argument(bytes());
        let file = String::from_utf8(snapshot.to_text()).unwrap();
        assert!(file.lines().all(|line| line == line.trim_end_matches(' ')));
        assert_eq!(parse(&file).as_ref(), Ok(&snapshot), "{file}");
    }
}

#[test]
fn what_objemu_does_with_its_own_classes_leaves_no_mark() {
    let today = recorded(&[
        r#""event":"phase","name":"classes""#,
        r#""event":"send","class":"__NSArrayI","object":"__NSArrayI#1","selector":"count","cache":"miss","imp":"-[__NSArrayI count]","host":true"#,
        r#""event":"uncached","class":"__NSArrayI","selector":"count","flags":3"#,
        r#""event":"grow","class":"__NSArrayI","from":4,"to":8,"host":true"#,
        r#""event":"fill","class":"__NSArrayI","selector":"count","imp":"x","bucket":1,"occupied":1,"capacity":8,"host":true"#,
        r#""event":"fill","class":"Cat","selector":"init","imp":"-[NSObject init]","bucket":1,"occupied":1,"capacity":4"#,
    ]);
    let upgraded = recorded(&[
        r#""event":"initialize","class":"NSObject","imp":"+[NSObject initialize]""#,
        r#""event":"send","class":"__NSSingleObjectArrayI","object":"__NSSingleObjectArrayI#4","selector":"count","cache":"hit","imp":"-[NSArray count]","host":true"#,
        r#""event":"fill","class":"Cat","selector":"init","imp":"-[NSObject init]","bucket":2,"occupied":2,"capacity":4"#,
    ]);
    let expected = "send -[NSArray count] -> (system)\nfill -[Cat init] into 4";
    assert_eq!(today, with_trace(expected).steps);
    assert_eq!(upgraded, today);
}

#[test]
fn the_masks_of_version_1_give_the_same_from_an_output_and_its_normal_form() {
    for (output, normal) in [
        ("<Cat: 0x180300a40> 0xff", "<Cat: <address>> 0xff"),
        (
            "0 a 0x0000000100003F00 main + 24\n1 + 2",
            "0 a <address> main + <offset>\n1 + 2",
        ),
        (
            "2025-01-01 00:00:01.250 a b[4242:259] hi",
            "<time> <program>[<pid>] hi",
        ),
        (
            "objc[4242]: 4242 at 2025-01-01T00:00:07Z",
            "objc[<pid>]: 4242 at <time>Z",
        ),
        (
            "2001-01-01 00:00:00 0xcbf29ce484222325",
            "2001-01-01 00:00:00 0xcbf29ce484222325",
        ),
    ] {
        let is_address = |value: u64| value >> 32 == 1;
        for text in [
            output.into(),
            normalize(output.as_bytes(), is_address, |_| true),
            normal.into(),
        ] {
            assert_eq!(str::from_utf8(&normalize_as_version_1(&text)), Ok(normal));
        }
    }
}

#[test]
fn each_kind_of_difference_is_put_in_words() {
    for (old, new, first) in [
        (
            "load +[Cat load]\nload +[Dog load]",
            "load +[Dog load]\nload +[Cat load]",
            "+[Dog load] now precedes +[Cat load]",
        ),
        (
            "send -[Cat#1 a] -> -[Cat a]  x2",
            "send -[Cat#1 a] -> -[Cat a]\nsend -[Cat#2 a] -> -[Cat b]",
            "-[Cat a] now runs Cat then -[Cat b], was Cat",
        ),
        (
            "send -[Cat#1 a] -> (system)",
            "send -[Cat#1 a] -> -[NSObject(X) a]",
            "-[Cat a] now runs NSObject(X), was the system's method",
        ),
        (
            "send -[Cat#1 a] -> -[Cat a]",
            "send -[Cat#1 a] -> -[Cat a]  x3",
            "-[Cat a] is now sent 3 times, was once",
        ),
        ("send -[Cat#1 a] -> f", "", "-[Cat a] is no longer sent"),
        (
            "realize Cat : A",
            "realize Cat : B",
            "Cat now inherits from B, was A",
        ),
        (
            "attach -Cat(A)",
            "attach -Cat(A)\nattach -Cat(C, B)",
            "Cat now searches the categories C, B, A; was A",
        ),
        (
            "",
            "exception throw Cat#2",
            "now happens: exception throw Cat",
        ),
        (
            "send -[A a]\nsend -[A b]",
            "send -[A b]\nsend -[A a]",
            "`send -[A b]` now precedes `send -[A a]`",
        ),
        (
            "send -[A a]",
            "[2] send -[A a]",
            "`send -[A a]` now happens on thread 2, was 0",
        ),
        (
            "send -[A a]  hit  x2",
            "send -[A a]  miss\n  fill -[A a] into 4\nsend -[A a]  hit",
            "only the method caches differ, which --ignore-cache leaves out",
        ),
    ] {
        assert_eq!(findings(old, new)[0], first);
    }
}

/// How many lines the edits take out and put in, once they are seen to turn `old` into `new`.
fn cost(old: &[u32], new: &[u32]) -> usize {
    let (mut rebuilt, mut at, mut cost) = (Vec::<u32>::new(), 0, 0);
    for edit in align::edits(old, new) {
        cost += edit.old.len() + edit.new.len();
        rebuilt.extend(&old[at..edit.old.start]);
        rebuilt.extend(&new[edit.new]);
        at = edit.old.end;
    }
    rebuilt.extend(&old[at..]);
    assert_eq!(rebuilt, new);
    cost
}

fn longest_common_subsequence(old: &[u32], new: &[u32]) -> usize {
    let mut row = vec![0; new.len() + 1];
    for a in old {
        let above = row.clone();
        for (y, b) in new.iter().enumerate() {
            row[y + 1] = if a == b {
                above[y] + 1
            } else {
                row[y].max(above[y + 1])
            };
        }
    }
    row[new.len()]
}

#[test]
fn an_alignment_is_always_right_and_within_the_lookahead_the_shortest() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..1000 {
        let (length, kinds) = (if round < 20 { 2000 } else { 60 }, random.u32(1..30));
        let [old, new] = [(); 2]
            .map(|()| Vec::from_iter((0..random.usize(..length)).map(|_| random.u32(..kinds))));
        let cost = cost(&old, &new);
        if length == 60 {
            let shared = longest_common_subsequence(&old, &new);
            assert_eq!(cost, old.len() + new.len() - 2 * shared, "{old:?} {new:?}");
        }
    }
}

#[test]
fn moved_lines_cost_only_themselves() {
    let cycle = Vec::from_iter((0..5000).map(|n| n % 3));
    assert_eq!(
        cost(&[&[9], &cycle[..]].concat(), &[&cycle[..], &[9]].concat()),
        2
    );
    let distinct = Vec::from_iter(0..5000);
    assert_eq!(
        cost(&distinct, &[&distinct[1000..], &distinct[..1000]].concat()),
        2000
    );
}
