//! Addresses for variables. The VM keeps their storage; an address is a window onto it.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};

use amiga::{EXPANSION, Expansion, Heap};
use amos_vm::Mapped;

/// How many windows there may be before those onto dropped variables are first closed.
const FIRST_SWEEP: usize = 64;

/// The variables whose address a program has asked for, as memory on the machine's bus.
#[derive(Default)]
pub(crate) struct MappedVariables(RefCell<Windows>);

impl MappedVariables {
    /// The address of `variable`, which stays the same for as long as it lives.
    pub(crate) fn address_of(&self, variable: &Rc<dyn Mapped>) -> Option<u32> {
        self.0.borrow_mut().address_of(variable)
    }
}

impl Expansion for MappedVariables {
    fn read(&self, address: u32) -> Option<u8> {
        self.0.borrow_mut().read(address)
    }

    fn write(&self, address: u32, byte: u8) {
        if let Some((variable, offset)) = self.0.borrow().find(address) {
            variable.write(offset, byte);
        }
    }
}

struct Windows {
    heap: Heap,
    by_address: BTreeMap<u32, Weak<dyn Mapped>>,
    /// A window's `Weak` keeps its host address from being used again.
    addresses: HashMap<*const (), u32>,
    next_sweep: usize,
}

impl Default for Windows {
    fn default() -> Self {
        Self {
            heap: Heap::new(EXPANSION),
            by_address: BTreeMap::new(),
            addresses: HashMap::new(),
            next_sweep: FIRST_SWEEP,
        }
    }
}

impl Windows {
    fn address_of(&mut self, variable: &Rc<dyn Mapped>) -> Option<u32> {
        let identity = Rc::as_ptr(variable).cast();
        if let Some(&address) = self.addresses.get(&identity) {
            return Some(address);
        }
        if self.by_address.len() >= self.next_sweep {
            self.sweep();
        }
        let address = self.heap.allocate(variable.size())?;
        self.by_address.insert(address, Rc::downgrade(variable));
        self.addresses.insert(identity, address);
        Some(address)
    }

    fn sweep(&mut self) {
        for (address, window) in self.by_address.extract_if(.., |_, w| w.strong_count() == 0) {
            self.heap.free(address);
            self.addresses.remove(&window.as_ptr().cast());
        }
        self.next_sweep = FIRST_SWEEP + 2 * self.by_address.len();
    }

    fn find(&self, address: u32) -> Option<(Rc<dyn Mapped>, usize)> {
        let (start, window) = self.by_address.range(..=address).next_back()?;
        let (variable, offset) = (window.upgrade()?, (address - start) as usize);
        (offset < variable.size()).then_some((variable, offset))
    }

    fn read(&mut self, address: u32) -> Option<u8> {
        let (variable, offset) = self.find(address)?;
        Some(match variable.pointer_at(offset) {
            Some((text, byte)) => self.address_of(&text)?.to_be_bytes()[byte],
            None => variable.read(offset),
        })
    }
}
