//! Why one definition comes before another.

use super::lists::{List, Origin};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    CategoryOverClass,
    LinkOrder,
    ImageOrder,
    Merged,
    Inheritance,
}

impl Rule {
    /// Both are in one search path, where `winner` comes first.
    pub fn between(winner: &List, loser: &List) -> Self {
        match (winner.origin, loser.origin) {
            _ if std::ptr::eq(winner, loser) => Self::Merged,
            _ if (winner.class, winner.is_meta) != (loser.class, loser.is_meta) => {
                Self::Inheritance
            }
            (Origin::Category(first), Origin::Category(second)) => {
                match first.image.id == second.image.id {
                    true => Self::LinkOrder,
                    false => Self::ImageOrder,
                }
            }
            _ => Self::CategoryOverClass,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::CategoryOverClass => "category over class",
            Self::LinkOrder => "link order",
            Self::ImageOrder => "image order",
            Self::Merged => "merged list",
            Self::Inheritance => "inheritance",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::CategoryOverClass => "a category's methods are searched before its class's own",
            Self::LinkOrder => "within an image, the category that was linked last wins",
            Self::ImageOrder => {
                "among the images present at launch, the category of the one that dyld loads first wins"
            }
            Self::Merged => "the linker put both definitions in one list, where the first wins",
            Self::Inheritance => {
                "the nearest class that has the method wins; super reaches the next"
            }
        }
    }
}
