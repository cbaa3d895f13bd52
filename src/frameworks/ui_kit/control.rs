//! UIControl, with its targets and actions, and the controls that hold one value.

use super::application::shared;
use super::view::{init_with_frame, set_needs_layout};
use crate::dyld::Exports;
use crate::frameworks::core_graphics::{Rect, Size};
use crate::frameworks::foundation::set::new_set;
use crate::frameworks::foundation::string::is_string;
use crate::frameworks::support::plain::{self, ANNEX, follow, new_object};
use crate::frameworks::support::slots::{Slot, items_of, slot};
use crate::frameworks::support::text::new_strings;
use crate::machine::{Machine, Result};
use crate::objc::{self, ClassBuilder, Id, Sel, send};

/// Each is an annex with the three slots below.
const BINDINGS: Slot = slot("bindings");
const TARGET: Slot = slot("target");
const ACTION: Slot = slot("action");
const EVENTS: Slot = slot("events");
const SEGMENTS: Slot = slot("segments");

struct Binding {
    record: Id,
    target: Id,
    action: Sel,
    events: u64,
}

/// Without those whose target has gone.
fn bindings(m: &mut Machine, this: Id) -> Result<Vec<Binding>> {
    let mut all = Vec::new();
    for record in BINDINGS.items(m, this)? {
        let target = TARGET.object(m, record)?;
        if !target.is_nil() || !TARGET.is_set(m, record) {
            all.push(Binding {
                record,
                target,
                action: ACTION.get(m, record),
                events: EVENTS.get(m, record),
            });
        }
    }
    Ok(all)
}

pub fn add_target(m: &mut Machine, this: Id, target: Id, action: Sel, events: u64) -> Result<()> {
    if let Some(known) = bindings(m, this)?
        .iter()
        .find(|it| (it.target, it.action) == (target, action))
    {
        return EVENTS.set(m, known.record, known.events | events);
    }
    let record = new_object(m, ANNEX)?;
    TARGET.hold_weakly(m, record, target)?;
    ACTION.set(m, record, action)?;
    EVENTS.set(m, record, events)?;
    BINDINGS.push(m, this, record)
}

/// Nil stands for every target, or every action.
pub fn remove_target(
    m: &mut Machine,
    this: Id,
    target: Id,
    action: Sel,
    events: u64,
) -> Result<()> {
    for it in bindings(m, this)? {
        if (target.is_nil() || target == it.target) && (action.is_nil() || action == it.action) {
            match it.events & !events {
                0 => BINDINGS.remove(m, this, it.record)?,
                rest => EVENTS.set(m, it.record, rest)?,
            }
        }
    }
    Ok(())
}

pub fn send_actions(m: &mut Machine, this: Id, events: u64) -> Result<()> {
    let mut due = bindings(m, this)?
        .into_iter()
        .filter(|it| it.events & events != 0);
    due.try_for_each(|it| {
        send(
            m,
            this,
            "sendAction:to:forEvent:",
            (it.action, it.target, Id::NIL),
        )
    })
}

fn state(m: &mut Machine, this: Id) -> Result<u64> {
    let is_disabled = slot("enabled").get_or(m, this, 1u8) == 0;
    let [is_highlighted, is_selected] =
        ["highlighted", "selected"].map(|it| slot(it).is_on(m, this));
    Ok(u64::from(is_highlighted) | u64::from(is_disabled) << 1 | u64::from(is_selected) << 2)
}

fn describe(c: &mut ClassBuilder) {
    plain::describe(c, "enabled=1 tracking touchInside");
    c.method("state", state);
    c.method("addTarget:action:forControlEvents:", add_target);
    c.method("removeTarget:action:forControlEvents:", remove_target);
    c.method("sendActionsForControlEvents:", send_actions);
    c.method(
        "sendAction:to:forEvent:",
        |m: &mut Machine, this: Id, action: Sel, target: Id, event: Id| {
            let application = shared(m)?;
            send::<bool>(
                m,
                application,
                "sendAction:to:from:forEvent:",
                (action, target, this, event),
            )
            .map(drop)
        },
    );
    c.method("allControlEvents", |m: &mut Machine, this: Id| {
        Ok(bindings(m, this)?
            .iter()
            .fold(0u64, |all, it| all | it.events))
    });
    c.method("allTargets", |m: &mut Machine, this: Id| {
        let (null, all) = (follow(m, "NSNull.null")?, bindings(m, this)?);
        new_set(
            m,
            &Vec::from_iter(
                all.iter()
                    .map(|it| if it.target.is_nil() { null } else { it.target }),
            ),
        )
    });
    c.method(
        "actionsForTarget:forControlEvent:",
        |m: &mut Machine, this: Id, target: Id, event: u64| {
            let found = bindings(m, this)?
                .into_iter()
                .filter(|it| it.target == target && it.events & event != 0);
            let names = found
                .map(|it| it.action.name(m))
                .collect::<Result<Vec<_>>>()?;
            if names.is_empty() {
                Ok(Id::NIL)
            } else {
                new_strings(m, names)
            }
        },
    );
}

/// Each part of a button: the getter for the current state, and that for any.
const PARTS: [(&str, &str); 6] = [
    ("currentTitle", "titleForState:"),
    ("currentAttributedTitle", "attributedTitleForState:"),
    ("currentTitleColor", "titleColorForState:"),
    ("currentTitleShadowColor", "titleShadowColorForState:"),
    ("currentImage", "imageForState:"),
    ("currentBackgroundImage", "backgroundImageForState:"),
];

/// The label or the image view, showing what the state calls for.
fn inner_view(
    m: &mut Machine,
    this: Id,
    [name, kind, property, getter]: [&'static str; 4],
) -> Result<Id> {
    if !slot(name).is_set(m, this) {
        let view = new_object(m, kind)?;
        slot(name).hold(m, this, view)?;
        send::<()>(m, this, "addSubview:", (view,))?;
    }
    let (view, value): (Id, Id) = (slot(name).object(m, this)?, send(m, this, getter, ())?);
    if !value.is_nil() {
        slot(property).hold(m, view, value)?;
    }
    Ok(view)
}

fn describe_button(c: &mut ClassBuilder) {
    plain::describe(
        c,
        "buttonType adjustsImageWhenHighlighted=1 adjustsImageWhenDisabled=1 +buttonWithType:<buttonType \
        -setTitle:forState:<title[] -titleForState:>title[] \
        -setAttributedTitle:forState:<attributedTitle[] -attributedTitleForState:>attributedTitle[] \
        -setTitleColor:forState:<titleColor[] -titleColorForState:>titleColor[] \
        -setTitleShadowColor:forState:<shadowColor[] -titleShadowColorForState:>shadowColor[] \
        -setImage:forState:<image[] -imageForState:>image[] \
        -setBackgroundImage:forState:<background[] -backgroundImageForState:>background[]",
    );
    for (current, any) in PARTS {
        c.method(current, move |m: &mut Machine, this: Id| {
            let state = state(m, this)?;
            send::<Id>(m, this, any, (state,))
        });
    }
    for part in [
        ["titleLabel", "UILabel", "text", "currentTitle"],
        ["imageView", "UIImageView", "image", "currentImage"],
    ] {
        c.method(part[0], move |m: &mut Machine, this: Id| {
            inner_view(m, this, part)
        });
    }
    for selector in ["sizeThatFits:", "intrinsicContentSize"] {
        let gap = format!("-[UIButton {selector}]: objemu measures no text");
        c.missing_method(false, selector, gap);
    }
}

fn set_slider(m: &mut Machine, this: Id, value: f32) -> Result<()> {
    let (low, high) = (
        slot("minimumValue").get::<f32>(m, this),
        slot("maximumValue").get_or(m, this, 1f32),
    );
    slot("value").set(m, this, value.min(high).max(low))
}

fn describe_segments(c: &mut ClassBuilder) {
    plain::describe(
        c,
        "selectedSegmentIndex=-1 -setTitleTextAttributes:forState:<attributes[] -titleTextAttributesForState:>attributes[]",
    );
    c.method("initWithItems:", |m: &mut Machine, this: Id, items: Id| {
        items_of(m, items)
            .and_then(|items| SEGMENTS.set_items(m, this, &items))
            .map(|()| this)
    });
    c.method("numberOfSegments", |m: &mut Machine, this: Id| {
        Ok(SEGMENTS.peek(m, this).len() as u64)
    });
    c.method(
        "insertSegmentWithTitle:atIndex:animated:",
        |m: &mut Machine, this: Id, title: Id, index: u64, _: bool| {
            let title = if title.is_nil() {
                follow(m, "NSNull.null")?
            } else {
                title
            };
            SEGMENTS.insert(m, this, index as usize, title)?;
            set_needs_layout(m, this)
        },
    );
    c.method(
        "titleForSegmentAtIndex:",
        |m: &mut Machine, this: Id, index: u64| {
            let item = SEGMENTS
                .peek(m, this)
                .get(index as usize)
                .copied()
                .unwrap_or_default();
            Ok(if is_string(m, item)? { item } else { Id::NIL })
        },
    );
    c.method("removeAllSegments", |m: &mut Machine, this: Id| {
        slot("selectedSegmentIndex").clear(m, this)?;
        SEGMENTS.clear(m, this)
    });
}

pub fn exports(e: &mut Exports) {
    const CONTROL: Option<&str> = Some("UIControl");
    objc::define_class(e, "UIControl", Some("UIView"), describe);
    objc::define_class(e, "UIButton", CONTROL, describe_button);
    objc::define_class(e, "UISegmentedControl", CONTROL, describe_segments);
    objc::define_class(e, "UISwitch", CONTROL, |c| {
        plain::describe(c, "-setOn:animated:<on -sizeThatFits:=51,31");
        c.method(
            "initWithFrame:",
            |m: &mut Machine, this: Id, frame: Rect| {
                init_with_frame(
                    m,
                    this,
                    Rect {
                        size: Size {
                            width: 51.0,
                            height: 31.0,
                        },
                        ..frame
                    },
                )
            },
        );
    });
    objc::define_class(e, "UISlider", CONTROL, |c| {
        plain::describe(c, "maximumValue=1 continuous=1");
        c.method("setValue:", set_slider);
        c.method(
            "setValue:animated:",
            |m: &mut Machine, this: Id, value: f32, _: bool| set_slider(m, this, value),
        );
    });
    objc::define_class(e, "UIStepper", CONTROL, |c| {
        plain::describe(c, "maximumValue=100 stepValue=1 continuous=1 autorepeat=1");
        c.method("setValue:", |m: &mut Machine, this: Id, value: f64| {
            let (low, high) = (
                slot("minimumValue").get::<f64>(m, this),
                slot("maximumValue").get_or(m, this, 100.0),
            );
            slot("value").set(m, this, value.min(high).max(low))
        });
    });
    objc::define_class(e, "UIPageControl", CONTROL, |c| plain::describe(c, ""));
    objc::define_class(e, "UIDatePicker", CONTROL, |c| {
        plain::describe(
            c,
            "datePickerMode=2 date=new:NSDate -setDate:animated:<date",
        );
    });
    objc::define_class(e, "UIRefreshControl", CONTROL, |c| {
        plain::describe(c, "refreshing");
        for (selector, is_on) in [("beginRefreshing", true), ("endRefreshing", false)] {
            c.method(selector, move |m: &mut Machine, this: Id| {
                slot("refreshing").turn(m, this, is_on)
            });
        }
    });
}
