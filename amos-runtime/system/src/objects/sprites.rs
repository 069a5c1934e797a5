//! Sprites: what the program asks for, and what the last update has put on show.

use std::ops::Range;

use amiga::{Amiga, Ram};
use amos_vm::{ErrorCode, Result};

use super::channels::{Channels, Figure};
use super::{Pose, pointer};
use crate::banks::{Banks, ImageBank};
use crate::input::Mouse;
use crate::screens::{SPRITE_CHANNELS as CHANNELS, Screens};
use crate::{cost, memory};

/// Those below [`CHANNELS`] are hardware sprites; the others are computed.
pub const SPRITES: u8 = 64;
pub const DEFAULT_BUFFER_LINES: usize = 128;

#[derive(Debug, Default)]
struct Sprite {
    pose: Pose,
    has_changed: bool,
    shown: Option<Figure>,
}

#[derive(Debug)]
pub struct Sprites {
    all: [Sprite; SPRITES as usize],
    pub need_update: bool,
    /// The address of the channels' data, which is rewritten only in the vertical blank.
    buffer: u32,
    /// How many lines each channel has room for.
    buffer_lines: usize,
    buffer_is_stale: bool,
    /// Whether the pointer had channel 0 when the buffer was written.
    had_pointer: bool,
}

impl Default for Sprites {
    fn default() -> Self {
        Self {
            all: std::array::from_fn(|_| Sprite::default()),
            need_update: false,
            buffer: 0,
            buffer_lines: 0,
            buffer_is_stale: false,
            had_pointer: false,
        }
    }
}

impl Sprites {
    pub fn pose(&self, number: u8) -> Pose {
        self.all[usize::from(number)].pose
    }

    /// A sprite's pose, for changing. The change appears after the next update.
    pub fn change(&mut self, number: u8) -> &mut Pose {
        let sprite = &mut self.all[usize::from(number)];
        (sprite.has_changed, self.need_update) = (true, true);
        &mut sprite.pose
    }

    pub fn buffer_lines(&self) -> usize {
        self.buffer_lines
    }

    fn channel_address(&self, channel: usize) -> u32 {
        self.buffer + (channel * Channels::bytes_each(self.buffer_lines)) as u32
    }
}

impl Sprites {
    /// Takes away the sprites with these numbers.
    pub fn switch_off(&mut self, numbers: Range<u8>) {
        self.need_update = true;
        for number in numbers {
            let sprite = &mut self.all[usize::from(number)];
            *sprite = Sprite { pose: Pose { image: 0, ..sprite.pose }, ..Sprite::default() };
        }
    }

    /// Gives each channel room for `lines`.
    pub fn set_buffer(&mut self, amiga: &mut Amiga, screens: &mut Screens, lines: usize) -> Result {
        let buffer = memory::allocate(amiga, Ram::Chip, CHANNELS * Channels::bytes_each(lines));
        let buffer = buffer.map_err(|_| ErrorCode::SPRITE_ERROR)?;

        let old = std::mem::replace(&mut self.buffer, buffer);
        (self.buffer_lines, self.buffer_is_stale) = (lines, true);
        let addresses = std::array::from_fn(|channel| self.channel_address(channel));
        screens.set_sprite_pointers(amiga, addresses);
        amiga.free(old);
        Ok(())
    }

    /// Shows the sprites as they now are, from the next frame on.
    pub fn update(&mut self, amiga: &mut Amiga, banks: &Banks, mouse: &Mouse) {
        for number in 0..usize::from(SPRITES) {
            let sprite = &mut self.all[number];
            // A computed sprite is copied afresh each time, so it follows changes to its image.
            let is_computed = number >= CHANNELS && sprite.shown.is_some();
            if (std::mem::take(&mut sprite.has_changed) || is_computed)
                && let Some(figure) = self.figure(amiga, banks, mouse, number)
            {
                self.all[number].shown = Some(figure);
            }
        }
        self.buffer_is_stale = true;
        let shown = self.all.iter().filter(|sprite| sprite.shown.is_some()).count();
        amiga.spend(cost::SPRITE_UPDATE + shown * cost::SPRITE);
    }

    /// A sprite that cannot be shown as it is asked to be stays as it was.
    fn figure(&self, amiga: &Amiga, banks: &Banks, mouse: &Mouse, number: usize) -> Option<Figure> {
        let pose = self.all[number].pose;
        let image = banks.image_slot(amiga, ImageBank::Sprites, pose.image as u16)?.image(amiga)?;
        let fits = Channels::has_room(self.buffer_lines, image.shape.height);
        let is_taken = number == 0 && mouse.has_sprite_channel();
        (!is_taken && (fits || number >= CHANNELS))
            .then(|| Figure::new(image.shape, image.bytes(amiga), pose.x, pose.y))
    }

    /// Writes what the sprite DMA is to show in this frame.
    pub fn write_buffer(&mut self, amiga: &mut Amiga, banks: &Banks, mouse: &Mouse) {
        let has_pointer = mouse.has_sprite_channel();
        let pointer = pointer::figure(amiga, banks, mouse);
        let was_toggled = std::mem::replace(&mut self.had_pointer, has_pointer) != has_pointer;
        if !(std::mem::take(&mut self.buffer_is_stale) || was_toggled || pointer.is_some()) {
            return;
        }
        let mut channels = Channels::new(self.buffer_lines);
        if has_pointer {
            self.all[0].shown = None;
            channels.reserve_for_pointer(pointer.as_ref());
        }
        let (hardware, computed) = self.all.split_at(CHANNELS);
        for (channel, sprite) in hardware.iter().enumerate() {
            if let Some(figure) = &sprite.shown {
                channels.place_fixed(channel, figure);
            }
        }
        channels.share(computed.iter().filter_map(|sprite| sprite.shown.as_ref()));
        for (channel, data) in channels.finish().enumerate() {
            amiga.write(self.channel_address(channel), &data);
        }
    }
}
