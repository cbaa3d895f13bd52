//! Makes a case from a seed. Each has its own proportions: some mostly send, and fill large caches,
//! while others mostly change things.

use fastrand::Rng;

use super::TARGETS;
use super::case::*;

const OPS_PER_CASE: usize = 400;
/// The kinds of operation that are not sends.
const CHANGE_KINDS: u8 = 12;

struct Generator {
    rng: Rng,
    selectors: u8,
    /// How many classes there will be, and how many there are so far. NSObject counts.
    class_limit: u8,
    classes: u8,
    /// The kinds of change that this case has, with repeats for the common ones.
    changes: Vec<u8>,
    /// One operation in this many is a change.
    change_rarity: u32,
    /// One definition in this many has each of the runtime's own selectors.
    special_rarity: u32,
}

pub fn generate(seed: u64) -> Case {
    let mut rng = Rng::with_seed(seed);
    let target = rng.u32(..TARGETS.len() as u32) as usize;
    let most = [8, 16, MAX_SELECTORS][usize::from(rng.u8(..3))];
    let selectors = rng.u8(SelId::FIRST_PLAIN + 2..=most);
    // The bits that either hash looks at, in caches of up to 64.
    let varied = [0, 0x1, 0x3, 0x83, 0x3f, 0x1fbf][usize::from(rng.u8(..6))];
    let base = rng.u16(..0x2000);
    let placements = (0..selectors)
        .map(|_| base ^ rng.u16(..) & varied)
        .collect();
    let mut generator = Generator {
        selectors,
        class_limit: rng.u8(2..=MAX_CLASSES),
        classes: 1,
        changes: (0..rng.u8(2..20)).map(|_| rng.u8(..CHANGE_KINDS)).collect(),
        change_rarity: 2 << rng.u8(..5),
        special_rarity: 2 << rng.u8(..3),
        rng,
    };
    let mut ops = vec![generator.open()];
    ops.extend((0..OBJECTS).map(|object| Op::SetClass(object, generator.class())));
    ops.extend((ops.len()..OPS_PER_CASE).map(|_| generator.op()));
    let scripts = (0..SCRIPTS).map(|_| generator.script()).collect();
    Case {
        target,
        placements,
        scripts,
        ops,
    }
}

impl Generator {
    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    /// Favours the newest, which makes hierarchies deep.
    fn class(&mut self) -> ClassId {
        ClassId(self.rng.u8(..self.classes).max(self.rng.u8(..self.classes)))
    }

    fn side(&mut self) -> Side {
        Side {
            class: ClassId(self.rng.u8(..self.classes)),
            is_meta: self.one_in(3),
        }
    }

    fn selector(&mut self) -> SelId {
        SelId(self.rng.u8(SelId::FIRST_PLAIN..self.selectors))
    }

    fn plain(&mut self) -> Body {
        Body::Plain(self.rng.u8(..PLAIN_IMPS))
    }

    fn special_body(&mut self, selector: SelId) -> Body {
        match self.rng.u8(..3) {
            0 => self.plain(),
            1 if SPECIAL_SELECTORS[usize::from(selector.0)].ends_with(':') => Body::Adder,
            _ => Body::Script(self.rng.u8(..SCRIPTS)),
        }
    }

    fn method(&mut self) -> (Side, SelId, Body) {
        let side = self.side();
        if side.is_meta && self.one_in(4) {
            let selector = SelId(self.rng.u8(..SelId::FIRST_PLAIN));
            return (side, selector, self.special_body(selector));
        }
        (side, self.selector(), self.plain())
    }

    fn methods(&mut self, class: ClassId) -> MethodList {
        let side = |is_meta| Side { class, is_meta };
        let mut methods: MethodList = (0..self.rng.u8(..self.selectors))
            .map(|_| (side(self.one_in(3)), self.selector(), self.plain()))
            .collect();
        for selector in (0..SelId::FIRST_PLAIN).map(SelId) {
            if self.one_in(self.special_rarity) {
                methods.push((side(true), selector, self.special_body(selector)));
            }
        }
        methods
    }

    /// A new class and its superclass, while there is room for one.
    fn new_class(&mut self) -> Option<(ClassId, Option<ClassId>)> {
        (self.classes < self.class_limit).then(|| {
            let superclass = Some(self.class()).filter(|_| !self.one_in(10));
            self.classes += 1;
            (ClassId(self.classes - 1), superclass)
        })
    }

    fn definition(&mut self) -> Definition {
        match self.rng.bool().then(|| self.new_class()).flatten() {
            Some((class, superclass)) => Definition::Class(class, superclass, self.methods(class)),
            None => {
                let class = self.class();
                Definition::Category(class, self.methods(class))
            }
        }
    }

    fn open(&mut self) -> Op {
        let most = if self.classes == 1 { 8 } else { 3 };
        let mut images: Vec<_> = (0..self.rng.u8(1..=2))
            .map(|_| Image {
                has_relative_lists: self.rng.bool(),
                definitions: (0..self.rng.u8(1..=most))
                    .map(|_| self.definition())
                    .collect(),
            })
            .collect();
        images.reverse();
        Op::Open(images)
    }

    fn receiver(&mut self) -> Receiver {
        match self.rng.u8(..16) {
            0 => Receiver::Class(self.side()),
            1..6 => Receiver::Class(Side {
                class: self.class(),
                is_meta: false,
            }),
            _ => Receiver::Object(self.rng.u8(..OBJECTS).min(self.rng.u8(..OBJECTS))),
        }
    }

    fn op(&mut self) -> Op {
        match self.one_in(self.change_rarity) {
            true => self.change(),
            false if self.one_in(8) => Op::SendSuper(self.receiver(), self.selector()),
            false => Op::Send(self.receiver(), self.selector()),
        }
    }

    fn change(&mut self) -> Op {
        let (side, selector, body) = self.method();
        match self.changes[usize::from(self.rng.u8(..self.changes.len() as u8))] {
            0 => self.open(),
            1 => match self.new_class() {
                Some((class, superclass)) => Op::AllocatePair(class, superclass),
                None => Op::AddMethod(side, selector, body),
            },
            2 => Op::SetSuperclass(self.class(), side.class),
            3 => Op::SetClass(self.rng.u8(..OBJECTS), self.class()),
            4 => Op::AddMethod(side, selector, body),
            5 => Op::ReplaceMethod(side, selector, body),
            6 => Op::SetImplementation(side, selector, body),
            7 => Op::SetShadowed(side, selector, body),
            8 => Op::Exchange([(); 2].map(|()| (self.side(), self.selector()))),
            9 => Op::Responds(side, selector),
            10 => Op::GetImplementation(side, selector),
            _ => Op::Flush(Some(side).filter(|_| !self.one_in(4))),
        }
    }

    fn script(&mut self) -> Vec<Op> {
        (0..self.rng.u8(1..5))
            .map(|_| match self.one_in(3) {
                true => self.change(),
                false => self.op(),
            })
            .collect()
    }
}
