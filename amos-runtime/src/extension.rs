//! The interface of extensions: keywords, a state, and hooks.

use std::any::Any;

use amos_syntax::Keyword;
use amos_vm::{Result, Stop};

use crate::parts::Amos;

/// An extension, as its folder declares it.
pub(crate) struct Extension {
    pub(crate) name: &'static str,
    /// Where it is installed.
    pub(crate) slot: u8,
    /// Whether it comes with AMOS Professional, and so is there for every program.
    pub(crate) is_stock: bool,
    /// Its keywords, with the tokens of its newest release. What that lacks has the token 0.
    pub(crate) tables: &'static [&'static [Keyword]],
    /// Makes its state, if it has one.
    pub(crate) start: Option<fn() -> Box<dyn State>>,
}

impl Extension {
    pub(crate) fn keywords(&self) -> impl Iterator<Item = &'static Keyword> + use<> {
        self.tables.iter().copied().flatten()
    }
}

/// What an extension keeps while a program runs.
pub(crate) trait State: Any {
    /// The program was written for this release of the catalogue.
    fn follow_release(&mut self, _version: &str) {}

    /// `Default` has put the display back as a program finds it.
    fn reset(&mut self, amos: &mut Amos);

    /// A frame begins. This comes before AMOS's own work, and goes on after the program has ended.
    fn vertical_blank(&mut self, amos: &mut Amos);
}

/// The states of the extensions that are in use, by name.
#[derive(Default)]
pub(crate) struct States(Vec<(&'static str, Box<dyn State>)>);

impl States {
    /// Starts an extension, unless a program before this one has.
    pub(crate) fn start(&mut self, extension: &Extension, version: Option<&str>) {
        if self.0.iter().all(|&(name, _)| name != extension.name) {
            let mut state = extension.start.map(|start| start());
            if let Some((state, version)) = state.as_mut().zip(version) {
                state.follow_release(version);
            }
            self.0.extend(state.map(|state| (extension.name, state)));
        }
    }

    pub(crate) fn get<S: State>(&mut self) -> Result<&mut S> {
        let state = self.iter_mut().find_map(|state| (state as &mut dyn Any).downcast_mut());
        state.ok_or_else(|| Stop::unsupported("an extension that has not been started"))
    }

    pub(crate) fn find<S: State>(&self) -> Option<&S> {
        self.0.iter().find_map(|(_, state)| (&**state as &dyn Any).downcast_ref())
    }

    /// The state of an extension, if it has one and is in use.
    pub(crate) fn of(&mut self, extension: &Extension) -> Option<&mut dyn State> {
        self.0.iter_mut().find(|(name, _)| *name == extension.name).map(|(_, state)| &mut **state)
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut dyn State> {
        self.0.iter_mut().map(|(_, state)| &mut **state)
    }
}
