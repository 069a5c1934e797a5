//! Bobs: images that are drawn into a screen, and taken out again before they move.

use std::ops::RangeInclusive;

use amiga::Amiga;
use ocs::Channels;

use super::Pose;
use super::stamp::{Blend, Patch, Stamp, blit_micros};
use crate::banks::{Banks, ImageBank};
use crate::bitmaps::{Bitmap, Rect};
use crate::cost;
use crate::images::Flips;
use crate::screens::{Screen, Screens};

/// As it is configured at first. Here there are 256, unless a run is strict.
pub const BOBS_IN_AMOS: u8 = 68;

/// What a bob leaves behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Erasure {
    /// What was there before.
    Restore,
    /// A rectangle of this colour.
    Fill(u8),
    /// Itself.
    Never,
}

/// Where a bob is in one of its screen's bitmaps, and what it covers there.
#[derive(Debug, Default)]
struct Trace {
    patch: Option<Patch>,
    background: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Bob {
    pub(super) number: u8,
    pub(super) screen: usize,
    pub(super) pose: Pose,
    has_changed: bool,
    /// The last pose that had an image when the bobs were drawn.
    drawn: Pose,
    limits: Rect,
    blend: Blend,
    erasure: Erasure,
    /// One for each bitmap that the screen had when the bob was made, the oldest first.
    traces: Vec<Trace>,
    /// How many more backgrounds it saves once it no longer shows.
    saves_left: usize,
    /// After `Put Bob`, how many more times it is not erased.
    clears_to_skip: usize,
    /// After `Bob Off`, it stays until it is out of every bitmap.
    is_leaving: bool,
}

#[derive(Debug, Default)]
pub struct Bobs {
    /// By number.
    all: Vec<Bob>,
    pub need_update: bool,
    /// The screen whose bobs are drawn from the top down, rather than by number.
    pub sorted_screen: Option<usize>,
    pub is_reversed: bool,
}

impl Bobs {
    /// Makes a bob on `screen`, unless there is one of that number.
    pub fn create(&mut self, number: u8, screen: &Screen, erasure: Erasure, blend: Blend) {
        self.need_update = true;
        let bitmaps = if screen.is_double_buffered() && erasure != Erasure::Never { 2 } else { 1 };
        let Err(index) = self.index_of(number) else {
            return;
        };
        let bob = Bob {
            number,
            screen: screen.number,
            pose: Pose::default(),
            has_changed: false,
            drawn: Pose::default(),
            limits: screen.logic.bounds(),
            blend,
            erasure,
            traces: (0..bitmaps).map(|_| Trace::default()).collect(),
            saves_left: 0,
            clears_to_skip: 0,
            is_leaving: false,
        };
        self.all.insert(index, bob);
    }

    fn index_of(&self, number: u8) -> Result<usize, usize> {
        self.all.binary_search_by_key(&number, |bob| bob.number)
    }

    fn get_mut(&mut self, number: u8) -> Option<&mut Bob> {
        self.index_of(number).ok().map(|index| &mut self.all[index])
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn pose(&self, number: u8) -> Option<Pose> {
        self.index_of(number).ok().map(|index| self.all[index].pose)
    }

    /// A bob's pose, for changing. One that is leaving cannot be brought back.
    pub fn change(&mut self, number: u8) -> Option<&mut Pose> {
        self.need_update = true;
        let bob = self.get_mut(number).filter(|bob| !bob.is_leaving)?;
        bob.has_changed = true;
        Some(&mut bob.pose)
    }

    /// Those of these bobs that are not leaving, by number.
    pub(super) fn active(&self, numbers: RangeInclusive<u16>) -> impl Iterator<Item = &Bob> {
        let from = self.all.partition_point(|bob| u16::from(bob.number) < *numbers.start());
        let to = self.all.partition_point(|bob| u16::from(bob.number) <= *numbers.end());
        self.all[from..to.max(from)].iter().filter(|bob| !bob.is_leaving)
    }

    /// The bob with this number, or all.
    fn chosen(&mut self, only: Option<i32>) -> impl Iterator<Item = &mut Bob> {
        let indexes = match only.map(|only| self.index_of(only.try_into().ok()?).ok()) {
            Some(found) => found.map_or(0..0, |index| index..index + 1),
            None => 0..self.all.len(),
        };
        self.all[indexes].iter_mut()
    }

    pub fn switch_off(&mut self, only: Option<i32>) {
        let count = self.chosen(only).map(|bob| bob.is_leaving = true).count();
        self.need_update |= count > 0 || only.is_none();
    }

    /// Clips those of the bobs that are on `screen`.
    pub fn limit(&mut self, only: Option<i32>, screen: usize, limits: Rect) {
        let bobs = self.chosen(only).filter(|bob| bob.screen == screen);
        self.need_update |= bobs.map(|bob| bob.limits = limits).count() > 0;
    }

    /// Has a bob leave a copy of itself where it is.
    pub fn put(&mut self, number: u8) -> Option<()> {
        self.get_mut(number).map(|bob| bob.clears_to_skip = bob.traces.len())
    }
}

impl Bob {
    /// Works out where it is to be drawn. As in AMOS, one that is given a missing image is left
    /// out once and then comes back as it was, and one that does not show keeps its old trace.
    fn place(
        &mut self,
        amiga: &mut Amiga,
        screens: &Screens,
        banks: &Banks,
    ) -> Option<(Bitmap, Stamp)> {
        amiga.spend(cost::BOB_PLACE);
        let bitmap = screens.screen(self.screen).ok()?.logic;
        let is_new = self.clears_to_skip == 0 && std::mem::take(&mut self.has_changed);
        let pose = if is_new { self.pose } else { self.drawn };
        let slot = banks.image_slot(amiga, ImageBank::Sprites, pose.image as u16)?;
        let image = slot.image(amiga)?;
        self.drawn = pose;
        // A bob collides even where it does not show.
        slot.mask_for_drawing(amiga, image);
        let (_, flips) = Flips::split(pose.image as u16);
        let (x, y) = image.shape.flipped(flips).corner(pose.x, pose.y);
        let stamp = Stamp { slot, flips, x, y, clip: self.limits, blend: self.blend };
        let area = stamp.footprint(image.shape, bitmap)?;
        let patch = Patch { area, planes: self.blend.up_to(image.shape.depth).planes };
        self.traces.last_mut()?.patch = Some(patch);
        self.saves_left = self.traces.len();
        Some((bitmap, stamp))
    }

    fn save_background(&mut self, amiga: &mut Amiga, screens: &Screens) {
        if self.erasure == Erasure::Restore
            && self.saves_left > 0
            && let Some(Trace { patch: Some(patch), background }) = self.traces.last_mut()
            && let Ok(screen) = screens.screen(self.screen)
        {
            self.saves_left -= 1;
            patch.save(amiga.chips.ram(), screen.logic, background);
            amiga.spend(
                cost::BOB_BACKGROUND
                    + blit_micros(screen.logic, patch.area, patch.planes, Channels::AD),
            );
        }
    }

    /// Moves on to the next bitmap. Returns false once a leaving bob is out of them all.
    fn advance(&mut self) -> bool {
        if self.is_leaving && self.clears_to_skip == 0 {
            self.traces.remove(0);
            return !self.traces.is_empty();
        }

        self.traces.rotate_left(1);
        true
    }
}

impl Bobs {
    /// Takes the bobs out of the logical bitmaps.
    pub fn clear(&mut self, amiga: &mut Amiga, screens: &Screens) {
        let mut micros = 0;
        for bob in &mut self.all {
            let Trace { patch, background } = &bob.traces[0];
            if bob.clears_to_skip > 0 {
                bob.clears_to_skip -= 1;
            } else if let (Some(patch), Ok(screen)) = (patch, screens.screen(bob.screen)) {
                let (ram, bitmap) = (amiga.chips.ram_mut(), screen.logic);
                match bob.erasure {
                    Erasure::Restore => patch.restore(ram, bitmap, background),
                    Erasure::Fill(colour) => patch.fill(ram, bitmap, colour),
                    Erasure::Never => continue,
                }
                micros += cost::BOB_BACKGROUND
                    + blit_micros(bitmap, patch.area, patch.planes, Channels::AD);
            }
        }
        amiga.spend(micros);
    }

    /// Draws the bobs into the logical bitmaps, in their newest places. Gives those that have now
    /// left.
    pub fn draw(&mut self, amiga: &mut Amiga, screens: &Screens, banks: &Banks) -> Vec<u8> {
        let (mut stamps, mut departed) = (Vec::with_capacity(self.all.len()), Vec::new());
        self.all.retain_mut(|bob| {
            let stays = bob.advance();
            if !stays {
                departed.push(bob.number);
            } else if !bob.is_leaving || bob.clears_to_skip > 0 {
                let is_sorted = self.sorted_screen == Some(bob.screen);
                stamps.extend(bob.place(amiga, screens, banks).map(|(bitmap, stamp)| {
                    (is_sorted.then_some((bob.drawn.y, bob.drawn.x)), bitmap, stamp)
                }));
                bob.save_background(amiga, screens);
            }
            stays
        });
        stamps.sort_by_key(|&(depth, ..)| depth);
        if self.is_reversed {
            stamps.reverse();
        }
        for (_, bitmap, stamp) in stamps {
            stamp.draw(amiga, bitmap);
        }
        departed
    }

    /// Forgets the bobs of a screen that is closing.
    pub fn release_screen(&mut self, screen: usize) {
        self.all.retain(|bob| bob.screen != screen);
    }
}
