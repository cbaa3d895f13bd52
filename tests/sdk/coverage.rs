//! How much of Foundation is implemented, and how much of that the guest tests name.
//!
//! With `--nocapture`, each test prints its figure and what is lacking.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use regex::Regex;

use super::{files_in, objemu};

const MIN_IMPLEMENTED_PERCENT: f64 = 98.0;
const MAX_UNNAMED_PERCENT: f64 = 10.0;

pub const COMMONEST_CLASSES: &str = "NSString NSMutableString NSAttributedString \
    NSMutableAttributedString NSData NSMutableData NSArray NSMutableArray NSDictionary \
    NSMutableDictionary NSSet NSMutableSet NSOrderedSet NSMutableOrderedSet NSIndexSet \
    NSMutableIndexSet NSCharacterSet NSMutableCharacterSet NSNumber NSValue NSDecimalNumber NSDate \
    NSCalendar NSDateComponents NSDateFormatter NSNumberFormatter NSLocale NSTimeZone NSURL \
    NSURLComponents NSError NSException NSScanner NSRegularExpression NSBundle NSFileManager \
    NSUserDefaults NSNotificationCenter NSThread NSOperationQueue NSProcessInfo";

struct Class {
    superclass: String,
    is_foundations: bool,
    /// Each is `-name` or `+name`.
    methods: BTreeSet<String>,
}

/// objemu's classes, without the methods that stop by name.
static IMPLEMENTED: LazyLock<BTreeMap<String, Class>> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("implemented");
    let source = "tests/sdk/implemented.m".as_ref();
    objemu(&["cc".as_ref(), source, "-o".as_ref(), &program]);
    let class = |line: &str| {
        let mut words = line.split(' ').map(str::to_owned);
        let [name, superclass, image] = std::array::from_fn(|_| words.next().unwrap());
        let (is_foundations, methods) = (image.ends_with("Foundation"), words.collect());
        (
            name,
            Class {
                superclass,
                is_foundations,
                methods,
            },
        )
    };
    objemu(&["run".as_ref(), &program])
        .lines()
        .map(class)
        .collect()
});

/// The methods that a device's Foundation surely gives to each public class.
pub static DOCUMENTED: LazyLock<BTreeMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let class = |line: &'static str| {
        let mut fields = line.split('\t');
        let name = fields.next().unwrap();
        let group = fields
            .skip(2)
            .find_map(|group| group.strip_prefix("Foundation "));
        let methods = group.into_iter().flat_map(|group| group.split(' '));
        (
            name,
            methods.filter(|method| !method.starts_with('?')).collect(),
        )
    };
    include_str!("../../src/apple_api/classes.tsv")
        .lines()
        .map(class)
        .collect()
});

/// A method counts if the class has it, inherits it, or has a private subclass with it.
pub fn is_implemented(class: &str, method: &str) -> bool {
    let superclass = |name: &&str| {
        IMPLEMENTED
            .get(*name)
            .map(|class| class.superclass.as_str())
    };
    let concrete = IMPLEMENTED
        .iter()
        .filter(|(name, it)| it.superclass == class && !DOCUMENTED.contains_key(name.as_str()));
    (std::iter::successors(Some(class), superclass).filter_map(|name| IMPLEMENTED.get(name)))
        .chain(concrete.map(|(_, class)| class))
        .any(|class| class.methods.contains(method))
}

#[test]
fn the_commonest_classes_have_their_documented_methods() {
    let (mut total, mut lacking) = (0, 0);
    for class in COMMONEST_CLASSES.split(' ') {
        let mut methods = DOCUMENTED[class].clone();
        total += methods.len();
        methods.retain(|method| !is_implemented(class, method));
        lacking += methods.len();
        if !methods.is_empty() {
            println!("{class} lacks {}: {}", methods.len(), methods.join(" "));
        }
    }
    let percent = 100.0 * (total - lacking) as f64 / total as f64;
    println!(
        "implemented: {} of {total} methods, {percent:.1}%",
        total - lacking
    );
    assert!(percent >= MIN_IMPLEMENTED_PERCENT);
}

/// The selectors that a source sends, writes in `@selector`, or reaches as properties.
fn selectors_in(source: &str) -> BTreeSet<String> {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        let skipped = r#"//.*|(?s:/\*.*?\*/)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"#;
        let named = r"@selector\((?<whole>[\w:]+)\)|\.(?<property>[A-Za-z_]\w*)(?<assigned>\s*[-+|]?=[^=])?";
        let sent = r"(?<keyword>\w+:)|\s(?<unary>[A-Za-z_]\w*)\]|[\[\](){}]";
        Regex::new(&[skipped, named, sent].join("|")).unwrap()
    });
    // The keywords so far within each bracket that is open.
    let (mut found, mut open) = (BTreeSet::new(), Vec::<String>::new());
    let mut at = 0;
    while let Some(token) = TOKEN.captures_at(source, at) {
        at = token.get(0).unwrap().end();
        let part = |name| token.name(name).map(|part| part.as_str());
        if let Some(name) = part("property") {
            let capitalized = name[..1].to_uppercase() + &name[1..];
            at = token.name("property").unwrap().end();
            found.extend(match part("assigned") {
                Some(_) => vec![format!("set{capitalized}:")],
                None => vec![name.to_owned(), format!("is{capitalized}")],
            });
        } else if let Some(keyword) = part("keyword") {
            open.last_mut()
                .into_iter()
                .for_each(|sent| *sent += keyword);
        } else if token[0].ends_with([']', ')', '}'])
            && part("whole").is_none()
            && !token[0].starts_with('/')
        {
            let sent = open
                .pop()
                .filter(|sent| !sent.is_empty() && token[0].ends_with(']'));
            found.extend(sent.or(part("unary").map(str::to_owned)));
        } else if matches!(&token[0], "[" | "(" | "{") {
            open.push(String::new());
        }
        found.extend(part("whole").map(str::to_owned));
    }
    found
}

#[test]
fn selectors_are_found_in_each_form() {
    let source = r#"[[a b] c:x ? 1 : 2 d:^{ e.f = g.h; }]; @selector(i:j:) "[k l]" // [m n]"#;
    assert_eq!(
        Vec::from_iter(selectors_in(source)),
        ["b", "c:d:", "h", "i:j:", "isH", "setF:"]
    );
}

#[test]
fn guest_tests_name_foundations_selectors() {
    let sources = files_in("guest/tests".into()).into_iter();
    let named: BTreeSet<_> = sources
        .filter(|path| {
            path.extension()
                .is_some_and(|kind| kind == "m" || kind == "mm" || kind == "h")
        })
        .flat_map(|path| selectors_in(&String::from_utf8_lossy(&fs::read(path).unwrap())))
        .collect();
    let (mut all, mut unnamed) = (BTreeSet::new(), BTreeSet::new());
    for (name, class) in IMPLEMENTED.iter() {
        let is_foundations = |method: &&String| {
            class.is_foundations
                || name == "NSObject" && DOCUMENTED["NSObject"].contains(&method.as_str())
        };
        let selectors = class
            .methods
            .iter()
            .filter(is_foundations)
            .map(|method| &method[1..]);
        let mut lacking: Vec<_> = selectors
            .filter(|selector| !selector.starts_with(['_', '.']))
            .collect();
        all.extend(lacking.clone());
        lacking.retain(|&selector| !named.contains(selector) && unnamed.insert(selector));
        if !lacking.is_empty() {
            println!(
                "{name} has {} unnamed: {}",
                lacking.len(),
                lacking.join(" ")
            );
        }
    }
    let percent = 100.0 * unnamed.len() as f64 / all.len() as f64;
    println!(
        "named by no test: {} of {} selectors, {percent:.1}%",
        unnamed.len(),
        all.len()
    );
    assert!(percent <= MAX_UNNAMED_PERCENT);
}
