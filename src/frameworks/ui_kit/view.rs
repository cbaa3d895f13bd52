//! UIView. Its geometry lies in its layer.

use super::controller::CONTROLLER;
use super::device::{is_right_to_left, safe_margins, screen_bounds, screen_traits, with_style};
use super::hierarchy::{self, ARRANGED, window_of};
use super::{animation, gestures, responder};
use crate::dyld::Exports;
use crate::frameworks::core_graphics::geometry::Span;
use crate::frameworks::core_graphics::{AffineTransform, Point, Rect, Size};
use crate::frameworks::foundation::geometry::EdgeInsets;
use crate::frameworks::quartz_core::layer::{self, BOUNDS, POSITION};
use crate::frameworks::quartz_core::transform::Transform;
use crate::frameworks::support::objects::construct;
use crate::frameworks::support::plain::{self, follow};
use crate::frameworks::support::slots::{Slot, items_of, slot};
use crate::frameworks::ui_foundation::constraints::{self, VIEWS, require_unconstrained};
use crate::machine::{Machine, Result};
use crate::objc::{self, Class, ClassBuilder, Id, send};

const LAYER: Slot = slot("layer");
pub const TRANSLATES: Slot = slot("translatesAutoresizingMaskIntoConstraints");
const HAS_CONSTRAINTS: Slot = slot("hasUpdatedConstraints");
const GUIDES: Slot = slot("layoutGuides");

const PLAIN: &str = "userInteractionEnabled=1 opaque=1 clearsContextBeforeDrawing=1 autoresizesSubviews=1 \
    translatesAutoresizingMaskIntoConstraints=1 insetsLayoutMarginsFromSafeArea=1 contentScaleFactor=1 \
    tintAdjustmentMode=1 layoutMargins=8,8,8,8 alignmentRectInsets intrinsicContentSize=-1,-1 layoutGuides=[] \
    +layerClass=CALayer +requiresConstraintBasedLayout -tintColorDidChange -traitCollectionDidChange: \
    -layoutSubviews -layoutMarginsDidChange -safeAreaInsetsDidChange -drawRect: -updateConstraints \
    -invalidateIntrinsicContentSize -gestureRecognizerShouldBegin:=1";

/// Made at its first use, so that it needs no initializer.
pub fn layer_of(m: &mut Machine, view: Id) -> Result<Id> {
    if !view.is_nil() && !LAYER.is_set(m, view) {
        let class: Class = send(m, view, "class", ())?;
        let class = send(m, class, "layerClass", ())?;
        let layer = construct(m, class, "init", ())?;
        LAYER.hold(m, view, layer)?;
        layer::DELEGATE.set(m, layer, view)?;
        layer::set_needs_layout(m, layer)?;
    }
    LAYER.object(m, view)
}

pub fn bounds(m: &mut Machine, view: Id) -> Result<Rect> {
    let layer = layer_of(m, view)?;
    Ok(BOUNDS.get(m, layer))
}

/// `flexible` has the bits of the margin before, the length and the margin after.
fn resized(span: Span, [old, new]: [f64; 2], flexible: u64) -> Span {
    let parts = [span.start, span.length, old - span.end()];
    let shares: [f64; 3] = std::array::from_fn(|at| {
        if flexible >> at & 1 == 1 {
            parts[at].max(0.0)
        } else {
            0.0
        }
    });
    let share = |at: usize| match shares.iter().sum::<f64>() {
        total if total > 0.0 => shares[at] / total,
        _ => (flexible >> at & 1) as f64 / f64::from(flexible.count_ones().max(1)),
    };
    Span {
        start: span.start + (new - old) * share(0),
        length: span.length + (new - old) * share(1),
    }
}

/// Runs a change of the layer, and has the subviews follow their masks.
fn resizing(
    m: &mut Machine,
    view: Id,
    rect: Rect,
    change: fn(&mut Machine, Id, Rect) -> Result<()>,
) -> Result<()> {
    let (old, layer) = (bounds(m, view)?.size, layer_of(m, view)?);
    change(m, layer, rect)?;
    let new = bounds(m, view)?.size;
    if old == new || slot("autoresizesSubviews").get_or(m, view, 1u8) == 0 {
        return Ok(());
    }
    for subview in VIEWS.children.items(m, view)? {
        let (mask, inner) = (
            slot("autoresizingMask").get::<u64>(m, subview),
            layer_of(m, subview)?,
        );
        if mask & 63 != 0 {
            let [x, y] = layer::frame(m, inner).spans();
            let spans = [
                resized(x, [old.width, new.width], mask & 7),
                resized(y, [old.height, new.height], mask >> 3 & 7),
            ];
            send::<()>(m, subview, "setFrame:", (Rect::from_spans(spans),))?;
        }
    }
    Ok(())
}

pub fn set_frame(m: &mut Machine, view: Id, frame: Rect) -> Result<()> {
    resizing(m, view, frame, layer::set_frame)
}

pub fn set_bounds(m: &mut Machine, view: Id, bounds: Rect) -> Result<()> {
    resizing(m, view, bounds, layer::set_bounds)
}

pub fn init_with_frame(m: &mut Machine, this: Id, frame: Rect) -> Result<Id> {
    set_frame(m, this, frame).map(|()| this)
}

pub fn set_needs_layout(m: &mut Machine, view: Id) -> Result<()> {
    let layer = layer_of(m, view)?;
    layer::set_needs_layout(m, layer)
}

fn placed_layer(m: &mut Machine, view: Id) -> Result<Id> {
    require_unconstrained(m, view)?;
    layer_of(m, view)
}

fn hit_test(m: &mut Machine, this: Id, place: Point, event: Id) -> Result<Id> {
    let is_faint =
        send::<bool>(m, this, "isHidden", ())? || send::<f64>(m, this, "alpha", ())? < 0.01;
    if is_faint
        || !send::<bool>(m, this, "isUserInteractionEnabled", ())?
        || !send::<bool>(m, this, "pointInside:withEvent:", (place, event))?
    {
        return Ok(Id::NIL);
    }
    for subview in VIEWS.children.items(m, this)?.into_iter().rev() {
        let inner: Point = send(m, this, "convertPoint:toView:", (place, subview))?;
        let hit: Id = send(m, subview, "hitTest:withEvent:", (inner, event))?;
        if !hit.is_nil() {
            return Ok(hit);
        }
    }
    Ok(this)
}

/// Only the screen's own margins count, and no bar's.
fn safe_area(m: &mut Machine, this: Id) -> Result<EdgeInsets> {
    if window_of(m, this).is_nil() {
        return Ok(EdgeInsets::default());
    }
    let (layer, [top, bottom]) = (layer_of(m, this)?, safe_margins(m));
    let [_, y] = layer::conversion(m, layer, Id::NIL)
        .apply_to_rect(BOUNDS.get(m, layer))
        .spans();
    let below = screen_bounds(m).size.height - y.end();
    Ok(EdgeInsets {
        top: (top - y.start).clamp(0.0, top),
        bottom: (bottom - below).clamp(0.0, bottom),
        left: 0.0,
        right: 0.0,
    })
}

fn describe_geometry(c: &mut ClassBuilder) {
    c.method("setFrame:", set_frame);
    c.method("setBounds:", set_bounds);
    c.method("frame", |m: &mut Machine, this: Id| {
        placed_layer(m, this).map(|it| layer::frame(m, it))
    });
    c.method("bounds", |m: &mut Machine, this: Id| {
        placed_layer(m, this).map(|it| BOUNDS.get::<Rect>(m, it))
    });
    c.method("center", |m: &mut Machine, this: Id| {
        placed_layer(m, this).map(|it| POSITION.get::<Point>(m, it))
    });
    c.method("setCenter:", |m: &mut Machine, this: Id, center: Point| {
        layer_of(m, this).and_then(|it| POSITION.set(m, it, center))
    });
    c.method("transform", |m: &mut Machine, this: Id| {
        layer_of(m, this).map(|it| layer::affine(m, it))
    });
    c.method(
        "setTransform:",
        |m: &mut Machine, this: Id, transform: AffineTransform| {
            layer_of(m, this)
                .and_then(|it| layer::TRANSFORM.set(m, it, Transform::of_affine(transform)))
        },
    );
    let selectors = [
        "convertPoint:toView:",
        "convertRect:toView:",
        "convertPoint:fromView:",
        "convertRect:fromView:",
    ];
    layer::describe_conversions(c, selectors, |m, this, view| match view {
        Id::NIL => layer_of(m, window_of(m, this)),
        _ => placed_layer(m, view),
    });
    c.method("hitTest:withEvent:", hit_test);
    c.method(
        "pointInside:withEvent:",
        |m: &mut Machine, this: Id, place: Point, _: Id| Ok(bounds(m, this)?.contains_point(place)),
    );
    c.method("safeAreaInsets", safe_area);
    c.method("sizeThatFits:", |m: &mut Machine, this: Id, _: Size| {
        Ok(bounds(m, this)?.size)
    });
    c.method("sizeToFit", |m: &mut Machine, this: Id| {
        let Rect { origin, size } = layer_of(m, this).map(|it| layer::frame(m, it))?;
        let size = send(m, this, "sizeThatFits:", (size,))?;
        send::<()>(m, this, "setFrame:", (Rect { origin, size },))
    });
}

fn update_constraints(m: &mut Machine, this: Id) -> Result<()> {
    if HAS_CONSTRAINTS.get_or(m, this, 1u8) != 0 {
        return Ok(());
    }
    HAS_CONSTRAINTS.turn(m, this, true)?;
    match CONTROLLER.get(m, this) {
        Id::NIL => send(m, this, "updateConstraints", ()),
        controller => send(m, controller, "updateViewConstraints", ()),
    }
}

fn describe_layout(c: &mut ClassBuilder) {
    c.method("setNeedsLayout", set_needs_layout);
    c.method("layoutIfNeeded", |m: &mut Machine, this: Id| {
        layer_of(m, this).and_then(|it| layer::lay_out(m, it))
    });
    c.method(
        "layoutSublayersOfLayer:",
        |m: &mut Machine, this: Id, _: Id| {
            let controller: Id = CONTROLLER.get(m, this);
            update_constraints(m, this)?;
            send::<()>(m, controller, "viewWillLayoutSubviews", ())?;
            slot("wasLaidOut").turn(m, this, true)?;
            send::<()>(m, this, "layoutSubviews", ())?;
            send::<()>(m, controller, "viewDidLayoutSubviews", ())
        },
    );
    c.method("needsUpdateConstraints", |m: &mut Machine, this: Id| {
        Ok(HAS_CONSTRAINTS.get_or(m, this, 1u8) == 0)
    });
    c.method("setNeedsUpdateConstraints", |m: &mut Machine, this: Id| {
        HAS_CONSTRAINTS.turn(m, this, false)?;
        set_needs_layout(m, this)
    });
    c.method("updateConstraintsIfNeeded", |m: &mut Machine, this: Id| {
        (hierarchy::descendants(m, this)?.into_iter().rev())
            .try_for_each(|view| update_constraints(m, view))
    });
    for (getter, setter, default) in [
        (
            "contentHuggingPriorityForAxis:",
            "setContentHuggingPriority:forAxis:",
            250f32,
        ),
        (
            "contentCompressionResistancePriorityForAxis:",
            "setContentCompressionResistancePriority:forAxis:",
            750.0,
        ),
    ] {
        c.method(getter, move |m: &mut Machine, this: Id, axis: u64| {
            Ok(slot(getter).at(axis).get_or(m, this, default))
        });
        c.method(
            setter,
            move |m: &mut Machine, this: Id, value: f32, axis: u64| {
                slot(getter).at(axis).set(m, this, value)
            },
        );
    }
    for name in ["safeAreaLayoutGuide", "layoutMarginsGuide"] {
        c.method(name, move |m: &mut Machine, this: Id| {
            if !slot(name).is_set(m, this) {
                let guide = plain::new_object(m, "UILayoutGuide")?;
                slot("owningView").hold_weakly(m, guide, this)?;
                slot(name).hold(m, this, guide)?;
            }
            slot(name).object(m, this)
        });
    }
    c.method("addLayoutGuide:", |m: &mut Machine, this: Id, guide: Id| {
        slot("owningView").hold_weakly(m, guide, this)?;
        GUIDES.push(m, this, guide)
    });
    c.method(
        "removeLayoutGuide:",
        |m: &mut Machine, this: Id, guide: Id| {
            slot("owningView").clear(m, guide)?;
            GUIDES.remove(m, this, guide)
        },
    );
}

fn describe_look(c: &mut ClassBuilder) {
    for (getter, setter, name) in [
        ("isHidden", "setHidden:", "hidden"),
        ("clipsToBounds", "setClipsToBounds:", "masksToBounds"),
    ] {
        c.method(getter, move |m: &mut Machine, this: Id| {
            layer_of(m, this).map(|it| slot(name).is_on(m, it))
        });
        c.method(setter, move |m: &mut Machine, this: Id, is_on: bool| {
            layer_of(m, this).and_then(|it| slot(name).turn(m, it, is_on))
        });
    }
    c.method("alpha", |m: &mut Machine, this: Id| {
        layer_of(m, this).map(|it| f64::from(slot("opacity").get_or(m, it, 1f32)))
    });
    c.method("setAlpha:", |m: &mut Machine, this: Id, alpha: f64| {
        layer_of(m, this).and_then(|it| slot("opacity").set(m, it, alpha as f32))
    });
    c.method(
        "setBackgroundColor:",
        |m: &mut Machine, this: Id, color: Id| {
            slot("backgroundColor").hold(m, this, color)?;
            let (layer, inner) = (layer_of(m, this)?, send(m, color, "CGColor", ())?);
            slot("backgroundColor").hold(m, layer, inner)
        },
    );
    c.method("tintColor", |m: &mut Machine, this: Id| {
        match VIEWS
            .lineage(m, this)
            .into_iter()
            .find(|&it| slot("tintColor").is_set(m, it))
        {
            Some(view) => slot("tintColor").object(m, view),
            None => follow(m, "UIColor.systemBlueColor"),
        }
    });
    c.method("traitCollection", |m: &mut Machine, this: Id| {
        let owners = VIEWS
            .lineage(m, this)
            .into_iter()
            .flat_map(|it| [it, CONTROLLER.get(m, it)]);
        let style = owners
            .map(|it| slot("overrideUserInterfaceStyle").get::<i64>(m, it))
            .find(|it| *it != 0);
        screen_traits(m).and_then(|traits| with_style(m, traits, style.unwrap_or(0)))
    });
    c.method(
        "effectiveUserInterfaceLayoutDirection",
        |m: &mut Machine, this: Id| {
            Ok(match slot("semanticContentAttribute").get::<i64>(m, this) {
                0 => i64::from(is_right_to_left(m)),
                attribute => i64::from(attribute == 4),
            })
        },
    );
    c.method("setNeedsDisplay", |m: &mut Machine, this: Id| {
        layer_of(m, this).and_then(|it| send::<()>(m, it, "setNeedsDisplay", ()))
    });
    c.method(
        "setNeedsDisplayInRect:",
        |m: &mut Machine, this: Id, rect: Rect| {
            layer_of(m, this).and_then(|it| send::<()>(m, it, "setNeedsDisplayInRect:", (rect,)))
        },
    );
}

/// A proxy is an instance of its own, as only what is drawn would show its settings.
pub fn describe_appearance(c: &mut ClassBuilder) {
    fn proxy(m: &mut Machine, class: Class) -> Result<Id> {
        if !slot("appearance").is_set(m, class.into()) {
            let proxy = objc::root_alloc(m, class)?;
            slot("appearance").set(m, class.into(), proxy)?;
        }
        slot("appearance").object(m, class.into())
    }
    c.class_method(
        "appearanceWhenContainedInInstancesOfClasses:",
        |m: &mut Machine, class: Class, _: Id| proxy(m, class),
    );
    c.class_method("appearance", proxy);
}

fn describe(c: &mut ClassBuilder) {
    plain::describe(c, PLAIN);
    c.on_dealloc(|m, this| {
        let layer = LAYER.object(m, this)?;
        layer::DELEGATE.clear(m, layer)?;
        VIEWS.orphan_children(m, this)
    });
    c.method("init", |m: &mut Machine, this: Id| {
        send::<Id>(m, this, "initWithFrame:", (Rect::ZERO,))
    });
    c.method("initWithFrame:", init_with_frame);
    c.method("layer", layer_of);
    c.method("nextResponder", |m: &mut Machine, this: Id| {
        Ok(match CONTROLLER.get(m, this) {
            Id::NIL => VIEWS.parent_of(m, this),
            controller => controller,
        })
    });
    c.method("endEditing:", |m: &mut Machine, this: Id, _: bool| {
        let first = responder::first_responder(m)?;
        Ok(!VIEWS.is_within(m, first, this) || send::<bool>(m, first, "resignFirstResponder", ())?)
    });
    describe_geometry(c);
    describe_layout(c);
    describe_look(c);
    describe_appearance(c);
    animation::describe(c);
    constraints::describe_view(c);
    gestures::describe_view(c);
    hierarchy::describe(c);
}

fn arrange(m: &mut Machine, this: Id, view: Id, index: u64) -> Result<()> {
    TRANSLATES.turn(m, view, false)?;
    hierarchy::move_view(m, view, this, usize::MAX)?;
    ARRANGED.remove(m, this, view)?;
    ARRANGED.insert(m, this, index as usize, view)
}

pub fn exports(e: &mut Exports) {
    objc::define_class(e, "UIView", Some("UIResponder"), describe);
    objc::define_class(e, "UILayoutGuide", Some("NSObject"), |c| {
        plain::describe_root(c, "identifier='");
        constraints::describe_anchors(c);
    });
    objc::define_class(e, "UIStackView", Some("UIView"), |c| {
        plain::describe(c, "arrangedSubviews=[]");
        c.method("insertArrangedSubview:atIndex:", arrange);
        c.method(
            "addArrangedSubview:",
            |m: &mut Machine, this: Id, view: Id| arrange(m, this, view, u64::MAX),
        );
        c.method(
            "removeArrangedSubview:",
            |m: &mut Machine, this: Id, view: Id| ARRANGED.remove(m, this, view),
        );
        c.method(
            "initWithArrangedSubviews:",
            |m: &mut Machine, this: Id, views: Id| {
                (items_of(m, views)?.into_iter())
                    .try_for_each(|view| arrange(m, this, view, u64::MAX))?;
                Ok(this)
            },
        );
    });
    objc::extend_class(e, "NSBundle", |c| {
        c.missing_method(false, "loadNibNamed:owner:options:", "loading a nib".into());
    });
    objc::define_class(e, "UINib", Some("NSObject"), |c| {
        plain::describe_root(c, "+nibWithNibName:bundle:<_");
        c.missing_method(
            false,
            "instantiateWithOwner:options:",
            "loading a nib".into(),
        );
    });
}
