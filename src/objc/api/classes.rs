//! Asking about classes.

use crate::dyld::Exports;
use crate::machine::{CStr, Machine, Ptr, Result};
use crate::objc::{Class, Id, Method, Sel, look_up_class, realize};

pub fn exports(e: &mut Exports) {
    e.function("object_getClass", |m: &mut Machine, object: Id| {
        object.class(m)
    });
    e.function("objc_getClass", |m: &mut Machine, name: CStr| {
        Ok(look_up_class(m, &name.text(m)?)?.unwrap_or_default())
    });
    e.function("class_getName", |m: &mut Machine, class: Class| {
        Ok(class.ro(m)?.name)
    });
    e.function("sel_getName", |_: &mut Machine, selector: Sel| Ok(selector));
    e.function("method_getName", |m: &mut Machine, method: Method| {
        method.selector(m)
    });
    e.function("class_copyMethodList", copy_method_list);
}

fn copy_method_list(m: &mut Machine, class: Class, count: Ptr<u32>) -> Result<u64> {
    let mut methods = realize(m, class)?.methods(m)?;
    count.write_unless_null(m, methods.len() as u32)?;
    methods.push(Method::NIL);
    m.alloc_bytes(bytemuck::cast_slice(&methods))
}
