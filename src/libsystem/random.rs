//! Random numbers. The seeded generators give Darwin's sequences; the others follow the run's seed.

use crate::dyld::Exports;
use crate::machine::{Machine, Ptr, Result};

const DEGREE: usize = 31;
const SEPARATION: usize = 3;

#[derive(Clone, Default)]
struct Entropy(Option<fastrand::Rng>);

/// Stands in for the kernel's randomness.
pub fn entropy(m: &mut Machine) -> &mut fastrand::Rng {
    // Inverted, to differ from the scheduler's sequence.
    let seed = !m.seed;
    m.state_mut::<Entropy>()
        .0
        .get_or_insert_with(|| fastrand::Rng::with_seed(seed))
}

#[derive(Clone)]
struct Generators {
    rand: u32,
    rand48: u64,
    random: Additive,
}

impl Default for Generators {
    fn default() -> Self {
        Self {
            rand: 1,
            rand48: 0x1234_abcd_330e,
            random: Additive::new(1),
        }
    }
}

/// Park and Miller's minimal standard generator.
fn minimal_standard(state: i64) -> u32 {
    let state = if state == 0 { 123_459_876 } else { state };
    (state * 16807).rem_euclid(i32::MAX.into()) as u32
}

#[derive(Clone)]
struct Additive {
    table: [u32; DEGREE],
    rear: usize,
}

impl Additive {
    fn new(seed: u32) -> Self {
        let mut table = [seed; DEGREE];
        for index in 1..DEGREE {
            table[index] = minimal_standard((table[index - 1] as i32).into());
        }
        let mut generator = Self { table, rear: 0 };
        for _ in 0..10 * DEGREE {
            generator.next();
        }
        generator
    }

    fn next(&mut self) -> u64 {
        let front = (self.rear + SEPARATION) % DEGREE;
        self.table[front] = self.table[front].wrapping_add(self.table[self.rear]);
        self.rear = (self.rear + 1) % DEGREE;
        (self.table[front] >> 1).into()
    }
}

pub fn exports(e: &mut Exports) {
    e.function("rand", |m: &mut Machine| {
        let state = &mut generators(m).rand;
        *state = minimal_standard((*state).into());
        Ok(*state)
    });
    e.function("rand_r", |m: &mut Machine, state: Ptr<u32>| {
        let next = minimal_standard(state.read(m)?.into());
        state.write(m, next).map(|()| next)
    });
    e.function("srand", srand);
    e.function("sranddev", |m: &mut Machine| {
        arc4random(m).and_then(|seed| srand(m, seed))
    });
    e.function("random", |m: &mut Machine| Ok(generators(m).random.next()));
    e.function("srandom", srandom);
    e.function("srandomdev", |m: &mut Machine| {
        arc4random(m).and_then(|seed| srandom(m, seed))
    });
    e.function("srand48", |m: &mut Machine, seed: u32| {
        generators(m).rand48 = u64::from(seed) << 16 | 0x330e;
        Ok(())
    });
    e.function("drand48", |m: &mut Machine| {
        Ok(next48(m) as f64 / (1u64 << 48) as f64)
    });
    e.function("lrand48", |m: &mut Machine| Ok(next48(m) >> 17));
    e.function("mrand48", |m: &mut Machine| {
        Ok(i64::from((next48(m) >> 16) as i32))
    });
    e.function("arc4random", arc4random);
    e.function("arc4random_uniform", |m: &mut Machine, bound: u32| {
        Ok(entropy(m).u32(..bound.max(1)))
    });
    e.function("arc4random_buf", fill);
    e.function("getentropy", |m: &mut Machine, to, len: u64| {
        super::errno::system_call(m, |m| match len {
            0..=256 => Ok(fill(m, to, len).map(|()| 0i32)?),
            _ => Err(super::errno::EINVAL.into()),
        })
    });
}

fn generators(m: &mut Machine) -> &mut Generators {
    m.state_mut()
}

fn srand(m: &mut Machine, seed: u32) -> Result<()> {
    generators(m).rand = seed;
    Ok(())
}

fn srandom(m: &mut Machine, seed: u32) -> Result<()> {
    generators(m).random = Additive::new(seed);
    Ok(())
}

fn next48(m: &mut Machine) -> u64 {
    let state = &mut generators(m).rand48;
    *state = state.wrapping_mul(0x5_deec_e66d).wrapping_add(0xb) & ((1 << 48) - 1);
    *state
}

fn arc4random(m: &mut Machine) -> Result<u32> {
    Ok(entropy(m).u32(..))
}

pub fn fill(m: &mut Machine, to: u64, len: u64) -> Result<()> {
    let mut source = entropy(m).fork();
    source.fill(m.mem.bytes_mut(to, len)?);
    Ok(())
}
