//! The table of what objemu's system libraries export.
//!
//! Names are as in C, without Mach-O's leading underscore. They are looked up by name alone,
//! because SDKs differ on which library holds a symbol. Nothing is made until it is asked for.

use std::any::Any;
use std::borrow::Cow;
use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::on_demand::Framework;
use crate::machine::{Body, Express, HostFunction, Machine, Result, Role, Stop, function_body};

/// The one system symbol that has no leading underscore.
const STUB_BINDER: &str = "dyld_stub_binder";

type Name = Cow<'static, str>;
type Maker = Rc<dyn Fn(&mut Machine) -> Result<u64>>;
/// Offers an address for a name that no library exports.
pub type Fallback = fn(&mut Machine, &str) -> Result<Option<u64>>;

#[derive(Clone)]
enum Definition {
    Function(Role, Body, Option<Express>),
    Made(Maker),
}

#[derive(Clone)]
pub struct SystemLibrary {
    pub install_name: &'static str,
    role: Role,
}

#[derive(Clone, Default)]
pub struct Exports {
    libraries: Vec<SystemLibrary>,
    symbols: IndexMap<Name, (usize, Definition), FxBuildHasher>,
    pub(super) fallback: Option<Fallback>,
    annotations: Vec<Rc<dyn Any>>,
    /// Those that have not been added yet.
    pub on_demand: Vec<Framework>,
}

impl Exports {
    pub fn with_capacity(symbols: usize) -> Self {
        Self {
            symbols: IndexMap::with_capacity_and_hasher(symbols, FxBuildHasher),
            ..Self::default()
        }
    }

    /// What is added from now on belongs to this library, and its functions have this role.
    pub fn library(&mut self, install_name: &'static str, role: Role) {
        self.libraries.push(SystemLibrary { install_name, role });
    }

    fn add(&mut self, name: Name, definition: Definition) {
        debug_assert!(
            !self.symbols.contains_key(&name),
            "{name} is exported twice"
        );
        self.symbols
            .insert(name, (self.libraries.len() - 1, definition));
    }

    pub fn function<S>(&mut self, name: impl Into<Name>, function: impl HostFunction<S>) {
        self.add(
            name.into(),
            Definition::Function(self.role(), function_body(function), None),
        );
    }

    /// Gives a function that has been added an express path.
    pub fn express(&mut self, name: &str, path: Express) {
        match self.symbols.get_mut(name) {
            Some((_, Definition::Function(.., express))) => *express = Some(path),
            _ => debug_assert!(false, "{name} is not an exported function"),
        }
    }

    /// A symbol whose address `make` gives, the first time that it is needed.
    pub fn symbol(
        &mut self,
        name: impl Into<Name>,
        make: impl Fn(&mut Machine) -> Result<u64> + 'static,
    ) {
        self.add(name.into(), Definition::Made(Rc::new(make)));
    }

    /// A global variable with this first value.
    pub fn variable<T: bytemuck::Pod>(&mut self, name: impl Into<Name>, value: T) {
        self.symbol(name, move |m| m.static_value(value));
    }

    /// A second name for the address of `target`.
    pub fn alias(&mut self, name: impl Into<Name>, target: &'static str) {
        self.symbol(name, move |m| system_symbol(m, target));
    }

    pub fn fall_back_on(&mut self, fallback: Fallback) {
        self.fallback = Some(fallback);
    }

    /// The role of the functions being added.
    pub fn role(&self) -> Role {
        self.libraries
            .last()
            .map_or(Role::Ordinary, |library| library.role)
    }

    /// Keeps what a higher layer needs in order to make its symbols.
    pub fn annotate<T: 'static>(&mut self, annotation: T) {
        self.annotations.push(Rc::new(annotation));
    }

    pub fn annotations<T: 'static>(&self) -> impl Iterator<Item = &T> {
        self.annotations
            .iter()
            .filter_map(|annotation| annotation.downcast_ref())
    }

    pub fn contains(&self, name: &str) -> bool {
        self.symbols.contains_key(name)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.symbols.keys().map(AsRef::as_ref)
    }

    pub fn function_names(&self) -> impl Iterator<Item = &str> {
        let symbols = self.symbols.iter();
        symbols
            .filter(|(_, (_, definition))| matches!(definition, Definition::Function(..)))
            .map(|(name, _)| name.as_ref())
    }

    pub fn libraries(&self) -> &[SystemLibrary] {
        &self.libraries
    }

    pub fn library_of(&self, name: &str) -> Option<&'static str> {
        Some(self.libraries[self.symbols.get(name)?.0].install_name)
    }

    /// With the frameworks that are otherwise added on demand.
    pub fn completed(&self) -> Self {
        let mut all = self.clone();
        for framework in std::mem::take(&mut all.on_demand) {
            framework.add_to(&mut all);
        }
        all
    }

    /// The symbols of the library at `index`, as Mach-O spells them. The first library lends its
    /// name to the frameworks that are added on demand, or else every program would link them.
    pub fn linker_names(&self, index: usize) -> Vec<String> {
        let all = (index == 0).then(|| self.completed());
        let symbols = all.as_ref().unwrap_or(self).symbols.iter();
        let names = symbols
            .filter(|(_, (library, _))| *library == index || *library >= self.libraries.len());
        names
            .map(|(name, _)| {
                if name == STUB_BINDER {
                    name.to_string()
                } else {
                    format!("_{name}")
                }
            })
            .collect()
    }
}

/// A Mach-O symbol as C spells it.
pub fn c_name(symbol: &str) -> &str {
    symbol.strip_prefix('_').unwrap_or(symbol)
}

#[derive(Clone, Default)]
struct Table(Rc<Exports>);

/// The addresses made so far, by position in the table.
#[derive(Clone, Default)]
struct Addresses(FxHashMap<usize, u64>);

pub fn install_system(m: &mut Machine, exports: Exports) {
    m.state_mut::<Table>().0 = Rc::new(exports);
}

pub(super) fn change_system_exports(m: &mut Machine) -> &mut Exports {
    Rc::make_mut(&mut m.state_mut::<Table>().0)
}

pub fn system_exports(m: &Machine) -> Rc<Exports> {
    m.state::<Table>()
        .map(|table| table.0.clone())
        .unwrap_or_default()
}

/// The address of a system symbol, if objemu has it.
pub fn find_system_symbol(m: &mut Machine, name: &str) -> Result<Option<u64>> {
    let exports = system_exports(m);
    let Some((index, name, (_, definition))) = exports.symbols.get_full(name) else {
        return Ok(None);
    };
    if let Some(&address) = m
        .state::<Addresses>()
        .and_then(|addresses| addresses.0.get(&index))
    {
        return Ok(Some(address));
    }
    let address = match definition {
        Definition::Function(role, body, express) => {
            let stub = m.add_stub(name.clone(), *role, body.clone())?;
            m.set_express(stub, *express);
            stub
        }
        Definition::Made(make) => make(m)?,
    };
    m.state_mut::<Addresses>().0.insert(index, address);
    Ok(Some(address))
}

/// The address of a system symbol that host code relies on.
pub fn system_symbol(m: &mut Machine, name: &str) -> Result<u64> {
    find_system_symbol(m, name)?.ok_or_else(|| Stop::unimplemented(name))
}

/// The exported name of `address`, if the symbol has been asked for.
pub(super) fn system_symbol_at(m: &Machine, address: u64) -> Option<&str> {
    let made = m.state::<Addresses>()?.0.iter();
    let (&index, _) = made.filter(|(_, made)| **made == address).min()?;
    Some(m.state::<Table>()?.0.symbols.get_index(index)?.0)
}

/// Every name of `address` that has been asked for.
pub fn system_symbols_at(m: &Machine, address: u64) -> impl Iterator<Item = &str> {
    let made = m.state::<Addresses>().into_iter().flat_map(|it| &it.0);
    made.filter(move |(_, made)| **made == address)
        .filter_map(move |(&index, _)| m.state::<Table>()?.0.symbols.get_index(index))
        .map(|(name, _)| name.as_ref())
}
