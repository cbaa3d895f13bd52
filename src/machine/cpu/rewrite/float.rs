//! The common cases of floating-point instructions, on the host's own unit.
//!
//! Each function answers only when the host's result is the guest's and no flag of FPSR would
//! change, or when it can tell which would. Otherwise it calls the helper that it replaces.

use std::cmp::Ordering;

/// The guest's FPCR and FPSR, as Unicorn's `float_status`.
#[repr(C)]
struct Status {
    tininess: u8,
    rounding: u8,
    flags: u8,
    precision: u8,
    flushes_results: u8,
    flushes_inputs: u8,
    nans: [u8; 2],
}

/// The part of `env` that leads up to its status.
#[repr(C)]
struct Env {
    before: [u8; 11976],
    status: Status,
}

const TO_NEAREST: u8 = 0;
const TOWARD_ZERO: u8 = 3;
const INEXACT: u8 = 32;

/// NZCV after a comparison.
const LESS: u64 = 0b1000 << 28;
const EQUAL: u64 = 0b0110 << 28;
const GREATER: u64 = 0b0010 << 28;

impl Status {
    #[inline(always)]
    fn keeps_subnormals(&self) -> bool {
        self.flushes_results | self.flushes_inputs == 0
    }

    #[inline(always)]
    fn is_like_the_hosts(&self) -> bool {
        self.keeps_subnormals() & (self.rounding == TO_NEAREST)
    }

    /// Whether the host rounds as the guest does, and nobody needs to know if it had to. The flag
    /// stays set, so this soon holds in any program that computes much.
    #[inline(always)]
    fn allows_rounding(&self) -> bool {
        self.is_like_the_hosts() & (self.flags & INEXACT != 0)
    }

    #[inline(always)]
    fn note_inexact(&mut self, is_inexact: bool) {
        if is_inexact {
            self.flags |= INEXACT;
        }
    }
}

/// Unicorn's helpers and ours, sorted.
pub struct Replacements(Vec<(usize, usize)>);

impl Replacements {
    pub fn new() -> Self {
        let mut pairs = Vec::new();
        single::list(&mut pairs);
        double::list(&mut pairs);
        list_conversions(&mut pairs);
        pairs.sort_unstable();
        Self(pairs)
    }

    pub fn of(&self, helper: usize) -> Option<usize> {
        let index = self.0.binary_search_by_key(&helper, |pair| pair.0).ok()?;
        Some(self.0[index].1)
    }
}

/// Defines a function that lists replacements. A body gives `None` to leave the work to the helper.
macro_rules! replace {
    ($list:ident; $(
        $name:expr, $(#[$attribute:meta])* |$($parameter:ident: $kind:ty),*| -> $result:ty $body:block $(if $works:expr)?;
    )*) => {
        pub fn $list(pairs: &mut Vec<(usize, usize)>) {
            $({
                unsafe extern "C" {
                    #[link_name = concat!("helper_", $name, "_aarch64")]
                    safe fn helper($($parameter: $kind),*) -> $result;
                }
                $(#[$attribute])*
                unsafe extern "C" fn ours($($parameter: $kind),*) -> $result {
                    let quickly: Option<$result> = $body;
                    quickly.unwrap_or_else(|| helper($($parameter),*))
                }
                if true $(&& $works)? {
                    pairs.push(((helper as *const ()).addr(), (ours as *const ()).addr()));
                }
            })*
        }
    };
}

/// Without the instruction, `mul_add` is no faster than Unicorn.
#[cfg(target_arch = "x86_64")]
fn host_fuses() -> bool {
    std::arch::is_x86_feature_detected!("fma")
}

#[cfg(not(target_arch = "x86_64"))]
fn host_fuses() -> bool {
    cfg!(target_arch = "aarch64")
}

macro_rules! arithmetic {
    ($module:ident, $float:ident, $bits:ident, $letter:literal, $word:ident) => {
        mod $module {
            use super::*;

            /// Neither infinite, nor a NaN, nor so small that it may have underflowed.
            #[inline(always)]
            pub fn is_ordinary(value: $float) -> bool {
                const LEAST: $bits = $float::MIN_POSITIVE.to_bits() + 1;
                (LEAST..$float::INFINITY.to_bits()).contains(&value.abs().to_bits())
            }

            #[inline(always)]
            fn sum(a: $float, b: $float, status: &mut Status) -> Option<$bits> {
                let sum = a + b;
                // A sum that is too small to be normal is exact.
                if status.allows_rounding() {
                    return sum.is_finite().then_some(sum.to_bits());
                }
                // Taking away the larger term is always exact, and so shows any rounding.
                let is_exact = sum - a == b && sum - b == a;
                (status.is_like_the_hosts() && sum.is_finite() && is_exact).then_some(sum.to_bits())
            }

            #[inline(always)]
            fn order(a: $bits, b: $bits, status: &Status) -> Option<Ordering> {
                let order = $float::from_bits(a).partial_cmp(&$float::from_bits(b));
                order.filter(|_| status.keeps_subnormals())
            }

            #[inline(always)]
            fn compare(a: $bits, b: $bits, status: &Status) -> Option<u64> {
                order(a, b, status).map(|order| match order {
                    Ordering::Less => LESS,
                    Ordering::Equal => EQUAL,
                    Ordering::Greater => GREATER,
                })
            }

            /// Of two zeros, the negative is the less.
            #[inline(always)]
            fn extreme(a: $bits, b: $bits, status: &Status, wanted: Ordering) -> Option<$bits> {
                order(a, b, status)?;
                let order = $float::from_bits(a).total_cmp(&$float::from_bits(b));
                Some(if order == wanted { a } else { b })
            }

            /// To an integer in `range`, whose ends are left to the helper.
            #[inline(always)]
            fn truncate(
                bits: $bits,
                fraction_bits: u32,
                status: &mut Status,
                range: std::ops::Range<$float>,
            ) -> Option<i64> {
                let value = $float::from_bits(bits);
                let is_plain = fraction_bits == 0
                    && status.rounding == TOWARD_ZERO
                    && status.keeps_subnormals()
                    && range.start < value
                    && value < range.end;
                is_plain.then(|| {
                    let whole = value as i64;
                    status.note_inexact(whole as $float != value);
                    whole
                })
            }

            #[inline(always)]
            fn of_integer(whole: i64, fraction_bits: u32, status: &Status) -> Option<$bits> {
                let is_exact = whole.unsigned_abs() >> $float::MANTISSA_DIGITS == 0;
                (fraction_bits == 0 && (is_exact || status.allows_rounding()))
                    .then_some((whole as $float).to_bits())
            }

            const SIGN: $bits = (-0.0 as $float).to_bits();
            const TWO_TO_31: $float = (1u64 << 31) as $float;
            const TWO_TO_63: $float = (1u64 << 63) as $float;

            replace! {
                list;
                concat!("vfp_add", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    sum($float::from_bits(a), $float::from_bits(b), status)
                };
                concat!("vfp_sub", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    sum($float::from_bits(a), -$float::from_bits(b), status)
                };
                concat!("vfp_mul", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    let (x, y) = ($float::from_bits(a), $float::from_bits(b));
                    let product = x * y;
                    let is_plain = is_ordinary(product) || product == 0.0 && (x == 0.0 || y == 0.0);
                    (is_plain && status.allows_rounding()).then_some(product.to_bits())
                };
                concat!("vfp_div", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    let quotient = $float::from_bits(a) / $float::from_bits(b);
                    (is_ordinary(quotient) && status.allows_rounding()).then_some(quotient.to_bits())
                };
                concat!("vfp_muladd", $letter),
                #[cfg_attr(target_arch = "x86_64", target_feature(enable = "fma"))]
                |a: $bits, b: $bits, c: $bits, status: &mut Status| -> $bits {
                    let [x, y, z] = [$float::from_bits(a), $float::from_bits(b), $float::from_bits(c)];
                    let result = x.mul_add(y, z);
                    (is_ordinary(result) && status.allows_rounding()).then_some(result.to_bits())
                } if host_fuses();
                concat!("vfp_sqrt", $letter), |a: $bits, env: &mut Env| -> $bits {
                    let root = $float::from_bits(a).sqrt();
                    (root.is_finite() && env.status.allows_rounding()).then_some(root.to_bits())
                };
                concat!("vfp_neg", $letter), |a: $bits| -> $bits { Some(a ^ SIGN) };
                concat!("vfp_abs", $letter), |a: $bits| -> $bits { Some(a & !SIGN) };
                concat!("vfp_cmp", $letter, "_a64"), |a: $bits, b: $bits, status: &mut Status| -> u64 {
                    compare(a, b, status)
                };
                concat!("vfp_cmpe", $letter, "_a64"), |a: $bits, b: $bits, status: &mut Status| -> u64 {
                    compare(a, b, status)
                };
                concat!("vfp_min", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    extreme(a, b, status, Ordering::Less)
                };
                concat!("vfp_minnum", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    extreme(a, b, status, Ordering::Less)
                };
                concat!("vfp_max", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    extreme(a, b, status, Ordering::Greater)
                };
                concat!("vfp_maxnum", $letter), |a: $bits, b: $bits, status: &mut Status| -> $bits {
                    extreme(a, b, status, Ordering::Greater)
                };
                concat!("vfp_sqto", $letter), |a: i64, shift: u32, status: &mut Status| -> $bits {
                    of_integer(a, shift, status)
                };
                concat!("vfp_uqto", $letter), |a: i64, shift: u32, status: &mut Status| -> $bits {
                    of_integer(a, shift, status).filter(|_| a >= 0)
                };
                concat!("vfp_slto", $letter), |a: $word, shift: u32, status: &mut Status| -> $bits {
                    of_integer((a as i32).into(), shift, status)
                };
                concat!("vfp_ulto", $letter), |a: $word, shift: u32, status: &mut Status| -> $bits {
                    of_integer((a as u32).into(), shift, status)
                };
                concat!("vfp_tosq", $letter), |a: $bits, shift: u32, status: &mut Status| -> i64 {
                    truncate(a, shift, status, -TWO_TO_63..TWO_TO_63)
                };
                concat!("vfp_touq", $letter), |a: $bits, shift: u32, status: &mut Status| -> i64 {
                    truncate(a, shift, status, -1.0..TWO_TO_63)
                };
                concat!("vfp_tosl", $letter), |a: $bits, shift: u32, status: &mut Status| -> $word {
                    truncate(a, shift, status, -TWO_TO_31..TWO_TO_31).map(|whole| whole as $word)
                };
                concat!("vfp_toul", $letter), |a: $bits, shift: u32, status: &mut Status| -> $word {
                    truncate(a, shift, status, -1.0..2.0 * TWO_TO_31).map(|whole| whole as $word)
                };
            }
        }
    };
}

arithmetic!(single, f32, u32, "s", i32);
arithmetic!(double, f64, u64, "d", i64);

replace! {
    list_conversions;
    "vfp_fcvtds", |a: u32, env: &mut Env| -> u64 {
        let value = f32::from_bits(a);
        (!value.is_nan() && env.status.keeps_subnormals()).then_some(f64::from(value).to_bits())
    };
    "vfp_fcvtsd", |a: u64, env: &mut Env| -> u32 {
        let wide = f64::from_bits(a);
        let narrow = wide as f32;
        let is_plain = single::is_ordinary(narrow) || wide == 0.0;
        (is_plain && env.status.is_like_the_hosts()).then(|| {
            env.status.note_inexact(f64::from(narrow) != wide);
            narrow.to_bits()
        })
    };
}
