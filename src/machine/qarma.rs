//! QARMA5-64, the cipher of Arm's `ComputePAC`. A word is 16 cells of 4 bits, the lowest first.

const ROUND_CONSTANTS: [u64; 5] = [
    0,
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
    0x4528_21e6_38d0_1377,
];
const ALPHA: u64 = 0xc0ac_29b7_c97c_50dd;

type Table = [usize; 16];
const SHUFFLE: Table = [13, 6, 11, 0, 7, 12, 1, 10, 8, 3, 14, 5, 2, 9, 4, 15];
const UNSHUFFLE: Table = inverse(SHUFFLE);
const S_BOX: Table = [11, 6, 8, 15, 12, 0, 9, 14, 3, 7, 4, 5, 13, 2, 1, 10];
const INVERSE_S_BOX: Table = inverse(S_BOX);
const TWEAK_SHUFFLE: Table = [4, 5, 6, 7, 11, 2, 3, 8, 12, 13, 14, 15, 0, 1, 10, 9];
/// The cells of a shuffled tweak that pass through the feedback register.
const TWEAK_FEEDBACK: u64 = 0xff0f_f000_f00f_0f00;
/// The lowest bit of each cell.
const LOW_BITS: u64 = 0x1111_1111_1111_1111;

const fn inverse(table: Table) -> Table {
    let (mut inverse, mut index) = ([0; 16], 0);
    while index < 16 {
        inverse[table[index]] = index;
        index += 1;
    }
    inverse
}

fn cell(word: u64, index: usize) -> u64 {
    word >> (4 * index) & 15
}

fn from_cells(cell_at: impl Fn(usize) -> u64) -> u64 {
    (0..16).fold(0, |word, index| word | cell_at(index) << (4 * index))
}

fn permute(word: u64, table: &Table) -> u64 {
    from_cells(|index| cell(word, table[index]))
}

fn substitute(word: u64, table: &Table) -> u64 {
    from_cells(|index| table[cell(word, index) as usize] as u64)
}

fn mix_columns(word: u64) -> u64 {
    let rotate_cells = |word: u64| (word << 1 & !LOW_BITS) | (word >> 3 & LOW_BITS);
    let neighbours = word.rotate_right(16) ^ word.rotate_right(48);
    rotate_cells(neighbours ^ rotate_cells(word.rotate_right(32)))
}

fn next_tweak(tweak: u64) -> u64 {
    let shuffled = permute(tweak, &TWEAK_SHUFFLE);
    let stepped = (shuffled >> 1 & !(LOW_BITS << 3)) | ((shuffled ^ shuffled >> 1) & LOW_BITS) << 3;
    stepped & TWEAK_FEEDBACK | shuffled & !TWEAK_FEEDBACK
}

pub fn encrypt(data: u64, tweak: u64, key: u128) -> u64 {
    let (whitening, core) = ((key >> 64) as u64, key as u64);
    let other_whitening = whitening.rotate_right(1) ^ whitening >> 63;
    let mut tweaks = [tweak; 6];
    for round in 1..tweaks.len() {
        tweaks[round] = next_tweak(tweaks[round - 1]);
    }
    let diffuse = |state| mix_columns(permute(state, &SHUFFLE));
    let undiffuse = |state| permute(mix_columns(state), &UNSHUFFLE);

    let mut state = data ^ whitening;
    for (round, constant) in ROUND_CONSTANTS.into_iter().enumerate() {
        state ^= core ^ tweaks[round] ^ constant;
        state = substitute(if round > 0 { diffuse(state) } else { state }, &S_BOX);
    }
    state = substitute(diffuse(state ^ other_whitening ^ tweaks[5]), &S_BOX);
    state = permute(diffuse(state) ^ core, &UNSHUFFLE);
    state = undiffuse(substitute(state, &INVERSE_S_BOX)) ^ whitening ^ tweaks[5];
    for (round, constant) in ROUND_CONSTANTS.into_iter().enumerate().rev() {
        state = substitute(state, &INVERSE_S_BOX);
        state = if round > 0 { undiffuse(state) } else { state };
        state ^= core ^ tweaks[round] ^ constant ^ ALPHA;
    }
    state ^ other_whitening
}
