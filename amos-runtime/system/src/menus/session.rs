//! The menu while it is on the screen, or being measured.
//!
//! The mouse is read once a frame, and what follows from it is queued as jobs. An item's procedure
//! can take any time, so the queue waits while the program runs it.

use std::collections::VecDeque;

use amiga::Buttons;
use amos_vm::Result;

use super::Menus;
use super::drag::Drag;
use super::item::{Flags, Path};
use super::list::{List, Panel};
use super::rendering::{Purpose, Rendering};
use crate::desk::Desk;
use crate::drawing::{Canvas, Graphics, Pattern, Point, Writing, overlap};

#[derive(Debug)]
enum Job {
    Render(Path, Point, Purpose),
    Arrange,
    /// Shows the children of an item.
    Open(Path, Point),
    Frame(Panel),
}

/// An entry of one of the open lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Spot {
    level: usize,
    entry: usize,
}

#[derive(Debug)]
pub(super) struct Session {
    screen: usize,
    /// What the program had, and gets back.
    program_screen: Option<usize>,
    program_graphics: Graphics,
    jobs: VecDeque<Job>,
    /// The drawing that waits for a procedure.
    paused: Option<Rendering>,
    /// From the titles down.
    lists: Vec<List>,
    /// The selected entry of each list that has one. All but the last have their children open.
    selected: Vec<usize>,
    drag: Option<Drag>,
}

impl Session {
    /// Takes over the menu's screen, and measures the items if they have changed.
    pub(super) fn start(desk: &mut Desk, menus: &mut Menus, screen: usize) -> Result<Self> {
        let program_screen = desk.screens.current_number().ok();
        desk.screens.select(screen)?;
        let program_graphics = desk.screens.graphics()?.clone();
        desk.screens.unclip()?;
        let graphics = desk.screens.graphics()?;
        (graphics.has_outline, graphics.line_pattern) = (true, u16::MAX);

        let mut jobs = VecDeque::new();
        if std::mem::take(&mut menus.has_changed) {
            let mut measure = |path: &Path, _: &_| {
                jobs.push_back(Job::Render(path.clone(), [0; 2], Purpose::Measure))
            };
            menus.root.walk(&mut Path::new(), &mut measure);
            jobs.push_back(Job::Arrange);
        }
        Ok(Self {
            screen,
            program_screen,
            program_graphics,
            jobs,
            paused: None,
            lists: Vec::new(),
            selected: Vec::new(),
            drag: None,
        })
    }

    pub(super) fn show_titles(&mut self, desk: &Desk, menus: &Menus) -> Result {
        let origin = if menus.opens_at_mouse { mouse(desk)? } else { [0; 2] };
        self.jobs.push_back(Job::Open(Path::new(), origin));
        Ok(())
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    pub(super) fn is_over(&self) -> bool {
        self.lists.is_empty() && !self.is_paused()
    }

    /// Gives the screen back to the program.
    pub(super) fn end(mut self, desk: &mut Desk) -> Result {
        self.close_lists_from(desk, 0)?;
        let screen = desk.screens.screen_mut(self.screen)?;
        // A procedure may have put a smaller screen in its place.
        let whole = [0..screen.width(), 0..screen.height()];
        let clip = overlap(&self.program_graphics.clip, &whole).unwrap_or(whole);
        screen.graphics = self.program_graphics;
        screen.graphics.clip = clip;
        self.program_screen.map_or(Ok(()), |screen| desk.screens.select(screen))
    }

    /// Notes where a procedure has left the pen.
    pub(super) fn resume(&mut self, pen: Point) {
        self.paused.iter_mut().for_each(|rendering| rendering.resume(pen));
    }

    /// Does the jobs, up to the first that needs a procedure.
    pub(super) fn work(&mut self, desk: &mut Desk, menus: &mut Menus) -> Result {
        if let Some(rendering) = self.paused.take() {
            desk.screens.select(self.screen)?;
            self.render(desk, menus, rendering)?;
        }
        while !self.is_paused()
            && let Some(job) = self.jobs.pop_front()
        {
            match job {
                Job::Render(path, at, purpose) => {
                    if let Some(item) = menus.root.find(&path) {
                        let rendering = Rendering::new(item, path, at, purpose);
                        self.render(desk, menus, rendering)?;
                    }
                }
                Job::Arrange => menus.root.arrange([0; 2]),
                Job::Open(parent, origin) => self.open(desk, menus, parent, origin)?,
                Job::Frame(panel) => draw_frame(desk, &panel)?,
            }
        }
        Ok(())
    }

    fn render(&mut self, desk: &mut Desk, menus: &mut Menus, mut rendering: Rendering) -> Result {
        menus.call = rendering.run(desk, &mut menus.root)?;
        if menus.call.is_some() {
            self.paused = Some(rendering);
        } else if rendering.purpose == Purpose::Measure
            && let Some(item) = menus.root.find_mut(&rendering.path)
        {
            (item.size, item.advance) = (rendering.size, rendering.pen);
        }
        Ok(())
    }

    fn open(&mut self, desk: &mut Desk, menus: &Menus, parent: Path, origin: Point) -> Result {
        let Some(item) = menus.root.find(&parent).filter(|item| item.has_children()) else {
            return Ok(());
        };
        let mut canvas = Canvas::new(desk.amiga.chips.ram_mut(), desk.screens.current()?.physic);
        let list = List::new(item, parent, origin, &mut canvas);
        for panel in &list.panels {
            self.jobs.push_back(Job::Frame(panel.clone()));
            self.jobs.extend(
                panel.entries.clone().map(|entry| drawing(&list, entry, Purpose::FirstDrawing)),
            );
        }
        self.lists.push(list);
        Ok(())
    }

    /// Answers the mouse for one frame.
    pub(super) fn follow_mouse(&mut self, desk: &mut Desk, menus: &mut Menus) -> Result {
        let (pixel, buttons) = (mouse(desk)?, desk.input.mouse.buttons());
        if let Some(drag) = self.drag.take() {
            return self.continue_drag(desk, menus, drag, pixel, buttons);
        }
        if !buttons.contains(Buttons::RIGHT) {
            let choice = self.selected.get(self.lists.len().wrapping_sub(1)).zip(self.lists.last());
            menus.choose(choice.map(|(&entry, list)| list.path_to(entry)).unwrap_or_default());
            return self.close_lists_from(desk, 0);
        }
        // Shift lets the pointer cross other items on its way.
        let spot = self.spot_at(desk, pixel).filter(|_| !desk.input.keyboard.shifts().has_shift());
        match spot {
            Some(spot) if buttons.contains(Buttons::LEFT) => self.start_drag(desk, spot, pixel)?,
            Some(spot)
                if self.selected.get(spot.level) != Some(&spot.entry) && self.is_active(spot) =>
            {
                self.select(desk, spot)?;
            }
            Some(spot) if spot.level + 1 == self.lists.len() && self.is_active(spot) => {}
            _ => self.deselect_from(desk, self.lists.len().saturating_sub(1))?,
        }
        if self.jobs.is_empty() && self.drag.is_none() {
            self.redraw_called_items();
        }
        Ok(())
    }

    fn spot_at(&self, desk: &Desk, pixel: Point) -> Option<Spot> {
        let [x, y] = desk.input.mouse.position();
        desk.screens.screen_at(x, y, None).filter(|screen| screen.number == self.screen)?;
        let hit =
            |(level, list): (usize, &List)| Some(Spot { level, entry: list.entry_at(pixel)? });
        self.lists.iter().enumerate().rev().find_map(hit)
    }

    fn is_active(&self, spot: Spot) -> bool {
        !self.lists[spot.level].entries[spot.entry].flags.contains(Flags::INACTIVE)
    }

    fn select(&mut self, desk: &mut Desk, Spot { level, entry }: Spot) -> Result {
        self.deselect_from(desk, level)?;
        self.selected.push(entry);
        let list = &self.lists[level];
        self.jobs.push_back(drawing(list, entry, Purpose::Selected));
        self.jobs.push_back(Job::Open(list.path_to(entry), list.entries[entry].at));
        Ok(())
    }

    /// Closes the lists below `level`, and leaves nothing selected in it.
    fn deselect_from(&mut self, desk: &mut Desk, level: usize) -> Result {
        self.close_lists_from(desk, level + 1)?;
        if let Some(&entry) = self.selected.get(level) {
            self.jobs.push_back(drawing(&self.lists[level], entry, Purpose::Normal));
        }
        self.selected.truncate(level);
        Ok(())
    }

    fn close_lists_from(&mut self, desk: &mut Desk, level: usize) -> Result {
        self.selected.truncate(level);
        while self.lists.len() > level
            && let Some(list) = self.lists.pop()
        {
            desk.screens.paint_physic(desk.amiga, |painter| list.erase(&mut painter.canvas))?;
        }
        Ok(())
    }

    fn redraw_called_items(&mut self) {
        for (level, list) in self.lists.iter().enumerate() {
            for (index, entry) in list.entries.iter().enumerate() {
                if entry.flags.intersects(Flags::CALLED) {
                    let is_selected = self.selected.get(level) == Some(&index);
                    self.jobs.push_back(drawing(
                        list,
                        index,
                        if is_selected { Purpose::Selected } else { Purpose::Normal },
                    ));
                }
            }
        }
    }

    fn start_drag(&mut self, desk: &mut Desk, spot: Spot, pixel: Point) -> Result {
        // The outline is drawn by inverting, so it waits until nothing else is to be drawn.
        self.deselect_from(desk, spot.level)?;
        let screen = desk.screens.current()?;
        let drag = Drag::start(
            &self.lists[spot.level],
            spot.entry,
            pixel,
            [screen.width(), screen.height()],
        );
        if let Some(drag) = drag.filter(|_| self.jobs.is_empty()) {
            desk.screens.paint_physic(desk.amiga, |painter| drag.toggle_outline(painter))?;
            self.drag = Some(drag);
        }
        Ok(())
    }

    fn continue_drag(
        &mut self,
        desk: &mut Desk,
        menus: &mut Menus,
        mut drag: Drag,
        pixel: Point,
        buttons: Buttons,
    ) -> Result {
        desk.screens.paint_physic(desk.amiga, |painter| drag.toggle_outline(painter))?;
        drag.follow(pixel);
        if buttons.contains(Buttons::LEFT | Buttons::RIGHT) {
            desk.screens.paint_physic(desk.amiga, |painter| drag.toggle_outline(painter))?;
            self.drag = Some(drag);
        } else if let Some(list) = self.lists.last() {
            menus.root.find_mut(&list.parent).into_iter().for_each(|parent| drag.finish(parent));
            self.jobs.push_back(Job::Open(list.parent.clone(), list.origin));
            self.close_lists_from(desk, self.lists.len() - 1)?;
        }
        Ok(())
    }
}

/// The mouse's position on the current screen.
fn mouse(desk: &Desk) -> Result<Point> {
    let [x, y] = desk.input.mouse.position();
    Ok(desk.screens.current()?.to_screen(x, y).into())
}

fn drawing(list: &List, entry: usize, purpose: Purpose) -> Job {
    Job::Render(list.path_to(entry), list.entries[entry].at, purpose)
}

fn draw_frame(desk: &mut Desk, panel: &Panel) -> Result {
    let Some(colours) = panel.frame else {
        return Ok(());
    };
    desk.screens.paint_physic(desk.amiga, |painter| {
        let graphics = &mut *painter.graphics;
        (graphics.ink, graphics.outline) = colours;
        (graphics.has_outline, graphics.line_pattern) = (true, u16::MAX);
        (graphics.writing, graphics.pattern) = (Writing::JAM2, Pattern::default());
        let [x, y] = &panel.outer;
        painter.bar([x.start, y.start], [x.end - 1, y.end - 1]);
    })
}
