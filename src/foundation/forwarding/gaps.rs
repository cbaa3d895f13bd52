//! Tells a method that objemu lacks from a selector that a device would not recognize either.

use crate::machine::{Machine, Result};
use crate::objc::{self, Class, Sel};
use crate::trace::method_name;

/// How the names begin of the methods that Foundation adds to every NSObject.
const NS_OBJECT_METHODS: &[&str] = &[
    "accessInstanceVariablesDirectly",
    "addObserver:forKeyPath:",
    "autoContentAccessingProxy",
    "automaticallyNotifiesObserversForKey:",
    "cancelPreviousPerformRequestsWithTarget:",
    "classFallbacksForKeyedArchiver",
    "className",
    "dictionaryWithValuesForKeys:",
    "didChange:valuesAtIndexes:",
    "didChangeValueForKey:",
    "isEqualTo:",
    "keyPathsForValuesAffectingValueForKey:",
    "mutableArrayValueForKey",
    "mutableOrderedSetValueForKey",
    "mutableSetValueForKey",
    "observationInfo",
    "observeValueForKeyPath:",
    "performSelector",
    "removeObserver:forKeyPath:",
    "replacementObjectFor",
    "setNilValueForKey:",
    "setObservationInfo:",
    "setValue:forKey",
    "setValue:forUndefinedKey:",
    "setValuesForKeysWithDictionary:",
    "validateValue:forKey",
    "valueForKey",
    "valueForUndefinedKey:",
    "willChange:valuesAtIndexes:",
    "willChangeValueForKey:",
];

/// Names the method, if a device may well have answered this send.
pub fn describe(m: &mut Machine, class: Class, selector: Sel) -> Result<Option<String>> {
    let name = selector.name(m)?;
    let method = method_name(&class.name(m)?, class.is_meta(m)?, &name);
    let mut ancestry = class.ancestry();
    let mut host_ancestor = None;
    while let Some(ancestor) = ancestry.next(m)? {
        if ancestor.is_host() {
            host_ancestor = Some(ancestor.name(m)?);
            break;
        }
    }
    let Some(host) = host_ancestor.filter(|host| host != "NSProxy") else {
        return Ok(None);
    };
    Ok(if objc::find_stand_in(m, &host).is_some() {
        Some(format!("{method}: objemu has no class {host}"))
    } else if NS_OBJECT_METHODS
        .iter()
        .any(|start| name.starts_with(start))
    {
        Some(method)
    } else if host == "NSObject" || objc::is_method_of_any_class(m, &name)? {
        None
    } else {
        Some(format!(
            "{method} (a device may not recognize this selector either)"
        ))
    })
}
