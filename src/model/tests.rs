//! The model on its own, against figures read from objc4's source.

use super::*;

const RELEASES: [Release; 5] = [
    Release::R646,
    Release::R756,
    Release::R781,
    Release::R818,
    Release::R951,
];
const ROOT: Class = 0x1000;
const CAT: Class = 0x2000;
const META: u64 = 8;
const INITIALIZE: Selector = 0x9_0000;

fn list(names: &[&str], imp: u64) -> Vec<(Name, Imp)> {
    let method = |name: &&str| (name.as_bytes().into(), Imp::At(imp));
    names.iter().map(method).collect()
}

/// A root class and its subclass, which has these class methods.
fn model(release: Release, class_methods: &[&str]) -> Model {
    let mut model = Model::new(Rules {
        release,
        platform: Platform::Simulator,
    });
    model.register_selector(b"initialize", INITIALIZE);
    for (class, superclasses) in [(ROOT, [0, ROOT]), (CAT, [ROOT, ROOT + META])] {
        let names = if class == CAT { class_methods } else { &[] };
        model.declare(Declaration {
            pair: [class, class + META],
            superclasses,
            root_metaclass: ROOT + META,
            is_root: class == ROOT,
            methods: [Vec::new(), list(names, class)],
            ..Declaration::default()
        });
    }
    model
}

/// Everything that a send to a cat does.
fn send(model: &mut Model, selector: Selector) -> Vec<Action> {
    let mut lookup = model.look_up(Query::Send, (0, CAT, selector), 0);
    let mut actions = vec![model.advance(&mut lookup)];
    while !matches!(actions.last(), Some(Action::Return(_))) {
        actions.push(model.advance(&mut lookup));
    }
    actions
}

#[test]
fn a_first_send_initializes_from_the_top_and_then_resolves() {
    for release in RELEASES {
        let mut model = model(release, &["resolveInstanceMethod:"]);
        model.register_selector(b"resolveInstanceMethod:", 0x8_0000);
        let expected = [
            Action::Initialize(ROOT),
            Action::Initialize(CAT),
            Action::Resolve(CAT, 0x8_0000),
            Action::Return(Some(Imp::Forward)),
        ];
        assert_eq!(send(&mut model, 0x100), expected);
    }
}

#[test]
fn caches_grow_at_the_fills_that_each_release_says() {
    for release in RELEASES {
        let mut model = model(release, &[]);
        let mut lookup = model.look_up(Query::Initialize, (0, CAT, 0), 0);
        while model.advance(&mut lookup) != Action::Return(None) {}
        let grows = |&fill: &u64| {
            let before = model.probe(CAT, 0).capacity;
            send(&mut model, fill);
            model.probe(CAT, 0).capacity > before
        };
        let expected: &[u64] = match release < Release::R818 {
            true => &[1, 4, 10, 22],
            false => &[1, 3, 7, 15, 29],
        };
        assert_eq!(Vec::from_iter((1..40).filter(grows)), expected);
    }
}

#[test]
fn colliding_selectors_probe_downwards_and_wrap() {
    let (mut model, selectors) = (model(Release::R781, &[]), [0x101, 0x201, 0x301]);
    let buckets = selectors.map(|selector| {
        send(&mut model, selector);
        model.probe(CAT, selector).hit.map(|(bucket, _)| bucket)
    });
    assert_eq!(buckets, [Some(1), Some(0), Some(3)]);
}

#[test]
fn the_programs_category_wins_and_every_load_runs() {
    let mut model = model(Release::R781, &["load", "name"]);
    model.register_selector(b"name", 0x100);
    let image = |address| Image {
        classes: Vec::new(),
        categories: vec![Category {
            address,
            class: CAT,
            methods: [Vec::new(), list(&["load", "name"], address)],
        }],
    };
    let (program, library) = (0x5000, 0x6000);
    model.map_images(vec![image(program), image(library)]);
    assert_eq!(model.destination(CAT + META, 0x100), Imp::At(program));
    model.schedule_loads(&[CAT], &[(library, CAT), (program, CAT)]);
    let loads = Vec::from_iter(std::iter::from_fn(|| model.next_load()));
    assert_eq!(loads, [CAT, library, program].map(|at| (CAT, Imp::At(at))));
}
