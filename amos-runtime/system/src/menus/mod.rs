//! Pull-down menus, which hold the program while the right mouse button is down.

mod bank;
mod design;
mod drag;
mod item;
mod list;
mod rendering;
mod session;

pub use design::Design;
pub use item::{Flags, Item, Path, Shortcut};
pub use rendering::Call;

use amiga::{Amiga, Buttons, Ram};
use amos_vm::{ErrorCode, Result, Stop, require};

use session::Session;

use crate::banks::Banks;
use crate::desk::Desk;
use crate::drawing::Point;
use crate::screens::Screens;

/// How deep menus go.
pub const LEVELS: usize = 8;
/// More than an Amiga has memory for.
const MOST_ITEMS: usize = 50_000;

#[derive(Debug)]
pub struct Menus {
    /// Its children are the titles.
    root: Item,
    count: usize,
    /// The screen that was current when the first item was defined.
    screen: Option<usize>,
    /// Whether the items must be measured before they are next shown.
    has_changed: bool,
    pub is_on: bool,
    pub opens_at_mouse: bool,
    /// What new items of each level start with.
    pub level_flags: [Flags; LEVELS],
    /// The last choice; empty if the menu was left without one.
    pub choice: Path,
    /// Whether `Choice` has yet to report it.
    pub is_choice_new: bool,
    is_jump_due: bool,
    /// Whether `Menu Calc` is waiting.
    is_measuring: bool,
    session: Option<Box<Session>>,
    /// The procedure that the session waits for, until the interpreter starts it.
    call: Option<Call>,
}

impl Default for Menus {
    fn default() -> Self {
        let mut level_flags = [Flags::COLUMN | Flags::PANEL_MOVES; LEVELS];
        level_flags[0] = Flags::FULL_WIDTH | Flags::PANEL_MOVES;
        Self {
            root: Item::default(),
            count: 0,
            screen: None,
            has_changed: false,
            is_on: false,
            opens_at_mouse: false,
            level_flags,
            choice: Path::new(),
            is_choice_new: false,
            is_jump_due: false,
            is_measuring: false,
            session: None,
            call: None,
        }
    }
}

impl Menus {
    pub fn is_defined(&self) -> bool {
        self.root.has_children()
    }

    /// Whether the menu has the screen. Bobs and AMAL stand still meanwhile.
    pub fn is_open(&self) -> bool {
        self.session.is_some()
    }

    /// Whether the program must stand still. It does not while it runs a procedure for the menu.
    pub fn holds_program(&self) -> bool {
        self.session.as_ref().is_some_and(|session| !session.is_paused())
    }

    /// The item, or "Menu item not defined".
    pub fn item(&mut self, path: &[u16]) -> Result<&mut Item> {
        Ok(self.root.find_mut(path).ok_or(ErrorCode::MENU_ITEM_NOT_DEFINED)?)
    }

    /// The title that the others follow, or "Menu not opened".
    pub fn first_title(&mut self) -> Result<&mut Item> {
        Ok(self.root.children.first_mut().ok_or(ErrorCode::MENU_NOT_OPENED)?)
    }

    /// For `On Menu`: the title number, from 1, of a choice made since the last call.
    pub fn take_jump(&mut self) -> Option<usize> {
        self.choice
            .first()
            .filter(|_| std::mem::take(&mut self.is_jump_due))
            .map(|&title| title.into())
    }

    /// A procedure that an item needs. The interpreter must run it, and then call
    /// [`procedure_returned`](Self::procedure_returned).
    pub fn take_call(&mut self) -> Option<Call> {
        self.call.take()
    }

    fn choose(&mut self, path: Path) {
        self.is_choice_new = !path.is_empty();
        self.is_jump_due = self.is_choice_new;
        self.choice = path;
    }

    fn recount(&mut self) {
        let mut count = 0;
        self.root.walk(&mut Path::new(), &mut |_, _| count += 1);
        (self.count, self.has_changed) = (count, true);
    }
}

impl Menus {
    /// `Menu$`. A design that is `None` stays as it is, and an empty one is removed.
    pub fn define(
        &mut self,
        screens: &Screens,
        path: &[u16],
        designs: [Option<Design>; 4],
    ) -> Result {
        let (screen, (pen, paper)) = (screens.current_number()?, screens.window()?.colours());

        if let Some(other) = self.screen.filter(|&other| other != screen) {
            return Err(ErrorCode::SCREEN_NOT_OPENED
                .with(format_args!("the menu belongs to screen {other}")));
        }
        let (&number, above) = path.split_last().ok_or(ErrorCode::ILLEGAL_CALL)?;
        let flags = *self.level_flags.get(above.len()).ok_or(ErrorCode::ILLEGAL_CALL)?;
        let parent = self.root.find_mut(above).ok_or(ErrorCode::ILLEGAL_CALL)?;
        if let Err(index) = parent.position_of(number) {
            require(self.count < MOST_ITEMS, ErrorCode::OUT_OF_MEMORY)?;
            parent.children.insert(index, Item { number, flags, ..Item::default() });
            self.count += 1;
        }
        (self.screen, self.has_changed) = (Some(screen), true);
        let item = self.item(path)?;
        (item.inks, item.selected_inks) = ([paper, pen, paper], [pen, paper, paper]);
        for (kept, given) in item.designs.iter_mut().zip(designs) {
            if let Some(design) = given {
                *kept = (!design.0.is_empty()).then(|| design.into());
            }
        }
        Ok(())
    }

    /// Deletes an item with all that is below it.
    pub fn delete_item(&mut self, amiga: &mut Amiga, path: &[u16]) -> Result {
        let (&number, above) = path.split_last().ok_or(ErrorCode::ILLEGAL_CALL)?;
        let parent = self.item(above)?;
        let index = parent.position_of(number).map_err(|_| ErrorCode::MENU_ITEM_NOT_DEFINED)?;
        let item = parent.children.remove(index);
        self.discard(amiga, item);
        Ok(())
    }

    pub fn delete_all(&mut self, amiga: &mut Amiga) {
        let root = std::mem::take(&mut self.root);
        self.discard(amiga, root);
        (self.screen, self.is_on) = (None, false);
    }

    /// Puts the menus back as a program finds them.
    pub fn reset(&mut self, amiga: &mut Amiga) {
        self.delete_all(amiga);
        *self = Self::default();
    }

    fn discard(&mut self, amiga: &mut Amiga, item: Item) {
        item.data.into_iter().for_each(|block| amiga.free(block));
        item.walk(&mut Path::new(), &mut |_, below| {
            below.data.into_iter().for_each(|block| amiga.free(block))
        });
        self.recount();
    }

    pub fn save(&mut self, amiga: &mut Amiga, banks: &mut Banks, number: i32) -> Result {
        require(self.is_defined(), ErrorCode::ILLEGAL_CALL)?;
        let mut bytes = Vec::new();
        bank::write(&self.root.children, &mut bytes);
        banks.store(amiga, number, bank::NAME, Ram::Fast, &bytes)?;
        Ok(())
    }

    pub fn load(
        &mut self,
        amiga: &mut Amiga,
        screens: &Screens,
        banks: &Banks,
        number: i32,
    ) -> Result {
        let (screen, bank) = (screens.current_number()?, banks.get(number)?);
        let is_menu = bank.name(amiga) == *bank::NAME;
        let titles = bank::read(&mut bank.bytes(amiga), 0).filter(|_| is_menu);
        let titles = titles.ok_or_else(|| {
            ErrorCode::ILLEGAL_CALL.with(format_args!("bank {number} holds no menu"))
        })?;
        self.delete_all(amiga);
        (self.root.children, self.screen) = (titles, Some(screen));
        self.recount();
        Ok(())
    }

    /// `Menu Calc`. It blocks while the items' procedures run.
    pub fn measure(&mut self, desk: &mut Desk) -> Result {
        if std::mem::take(&mut self.is_measuring) {
            return Ok(());
        }
        let screen = self.screen.filter(|_| self.is_defined()).ok_or(ErrorCode::MENU_NOT_OPENED)?;
        self.has_changed = true;
        if self.is_open() {
            return Ok(());
        }
        let session = Session::start(desk, self, screen)?;
        self.advance(desk, session.into())?;
        self.is_measuring = self.is_open();
        if self.is_measuring { Err(Stop::Blocked) } else { Ok(()) }
    }

    /// The menus' part of the housekeeping.
    pub fn update(&mut self, desk: &mut Desk, is_asleep: bool) -> Result {
        if let Some(mut session) = self.session.take_if(|session| !session.is_paused()) {
            session.follow_mouse(desk, self)?;
            return self.advance(desk, session);
        }

        let Some(screen) =
            self.screen.filter(|_| self.is_on && self.is_defined() && !self.is_open())
        else {
            return Ok(());
        };
        if let Some(path) =
            desk.input.keyboard.shortcut.take().and_then(|key| self.root.with_shortcut(key))
        {
            self.choose(path);
        }
        // A sleeping program is in the middle of a statement, where no procedure can be called.
        if desk.input.mouse.buttons().contains(Buttons::RIGHT) && !is_asleep {
            let mut session = Session::start(desk, self, screen)?;
            session.show_titles(desk, self)?;
            self.advance(desk, session.into())?;
        }
        Ok(())
    }

    /// `pen` is what the procedure has left in `Dreg(0)` and `Dreg(1)`.
    pub fn procedure_returned(&mut self, desk: &mut Desk, pen: Point) -> Result {
        self.session.take().map_or(Ok(()), |mut session| {
            session.resume(pen);
            self.advance(desk, session)
        })
    }

    fn advance(&mut self, desk: &mut Desk, mut session: Box<Session>) -> Result {
        let result = session.work(desk, self);
        if result.is_err() || session.is_over() {
            return session.end(desk).and(result);
        }
        self.session = Some(session);
        Ok(())
    }
}
