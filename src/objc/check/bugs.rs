//! Bugs that a test can put into the runtime, to show that the model notices. No other build has them.

use crate::machine::Machine;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bug {
    AddedMethodSparesSubclasses,
    ExchangeForgetsSecondMethod,
    OldestCategoryWins,
    SubclassInitializesFirst,
    CategoriesLoadFirst,
}

impl Bug {
    pub fn inject(self, m: &mut Machine) {
        *m.state_mut() = Some(self);
    }

    pub fn is_in(self, m: &Machine) -> bool {
        m.state() == Some(&Some(self))
    }
}
