//! What holds for any unwind tables, however damaged.

use super::{Action, Lsda, Walk};
use crate::dyld::LoadedImage;
use crate::machine::{FP, FaultKind, LR, Machine, Result, Stop};

const STACK_WORDS: usize = 256;
const MAX_FRAMES: usize = 3;
const BRANCH_WITH_LINK: u32 = 0b10_0101;
const BRANCH_TO_REGISTER_WITH_LINK: u32 = 0xd63f_0000;

/// Unwinds from the image's calls, by whatever its tables then hold. Gives whether all could be.
pub fn checker(m: &mut Machine, image: &LoadedImage) -> impl FnMut(&mut Machine) -> bool + use<> {
    let is_call = |address: &u64| {
        let instruction: u32 = m.mem.read(*address).unwrap();
        instruction >> 26 == BRANCH_WITH_LINK
            || instruction & !(31 << 5) == BRANCH_TO_REGISTER_WITH_LINK
    };
    let calls: Vec<u64> = image.section("__text").step_by(4).filter(is_call).collect();
    // Every saved return address is zero, which ends a walk.
    let stack = m.alloc_bytes(&[0; 8 * STACK_WORDS]).unwrap();
    for register in 19..=FP {
        m.cpu.set_x(register, stack + 4 * STACK_WORDS as u64);
    }
    m.cpu.set_sp(stack);
    move |m| {
        let mut is_sound = true;
        for call in &calls {
            m.cpu.set_x(LR, call + 4);
            match walk(m) {
                Ok(()) => {}
                Err(Stop::Fault(fault)) => {
                    let is_named = fault.message.starts_with("corrupt unwind information");
                    assert!(is_named || fault.kind == FaultKind::BadAccess, "{fault:?}");
                    is_sound = false;
                }
                Err(other) => panic!("{other:?}"),
            }
        }
        is_sound
    }
}

fn walk(m: &mut Machine) -> Result<()> {
    let (mut walk, mut floor) = (Walk::new(m), 0);
    for depth in 0..MAX_FRAMES {
        let frame = match walk.next(m) {
            Ok(Some(frame)) => frame,
            Err(stop) if depth == 0 => return Err(stop),
            // The callers are made up, so sound tables may not fit them.
            Ok(None) | Err(_) => break,
        };
        assert!(frame.registers.sp > floor);
        floor = frame.registers.sp;
        assert!(frame.is_host() || frame.function.start <= frame.call_address());
        // The table of this program's own personality routine is in another format.
        if m.stub_name(frame.function.personality).is_none() {
            continue;
        }
        let Some(lsda) = Lsda::of(m, &frame)? else {
            continue;
        };
        let Some(site) = lsda.call_site(m, &frame)? else {
            continue;
        };
        let actions = lsda.actions(m, site)?;
        assert_eq!(actions.is_empty(), site.landing_pad == 0);
        for action in actions {
            match action {
                Action::Catch { selector, .. } => assert!(selector > 0),
                Action::Allow { selector, .. } => assert!(selector < 0),
                Action::Cleanup => {}
            }
        }
    }
    Ok(())
}
