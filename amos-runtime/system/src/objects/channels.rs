//! Shares the chipset's eight sprite channels among AMOS's sprites.
//!
//! A channel shows strips of 16 pixels and two planes, one below another. A wider image takes a
//! channel for each strip, and one of 16 colours takes an attached pair.

use crate::images::Shape;
use crate::screens::SPRITE_CHANNELS as CHANNELS;

/// A line of a strip, and a strip's control words, take this much.
const LINE_BYTES: usize = 4;
const ATTACHED: u8 = 0x80;

/// A copy of an image, and where its top left corner is in hardware coordinates.
#[derive(Clone, Debug)]
pub(super) struct Figure {
    shape: Shape,
    planes: Vec<u8>,
    left: u16,
    top: u16,
}

impl Figure {
    /// The image with its hot spot at `x` and `y`.
    pub(super) fn new(shape: Shape, planes: &[u8], x: i16, y: i16) -> Self {
        let (left, top) = shape.corner(x, y);
        Self { shape, planes: planes.to_vec(), left: left.max(0) as u16, top: top.max(0) as u16 }
    }

    fn channels_per_strip(&self) -> usize {
        if self.shape.depth < 4 { 1 } else { 2 }
    }

    /// The first line on which the channel is free again.
    fn end(&self) -> u32 {
        u32::from(self.top) + u32::from(self.shape.height) + 1
    }

    /// Appends a strip's control words and lines. `half` 1 is the attached pair of planes.
    fn write_strip(&self, strip: u16, half: usize, data: &mut Vec<u8>) {
        let left = self.left.wrapping_add(strip.wrapping_mul(16));
        let stop = self.top.wrapping_add(self.shape.height);
        let ninth_bits = (self.top >> 8 & 1) << 2 | (stop >> 8 & 1) << 1 | left & 1;
        let attached = if half == 0 { 0 } else { ATTACHED };
        data.extend([self.top as u8, (left >> 1) as u8, stop as u8, ninth_bits as u8 | attached]);
        for row in 0..usize::from(self.shape.height) {
            for plane in [half * 2, half * 2 + 1] {
                let row_start = plane * self.shape.plane_bytes() + row * self.shape.row_bytes();
                let at = row_start + usize::from(strip) * 2;
                data.extend(self.planes.get(at..at + 2).unwrap_or(&[0; 2]));
            }
        }
    }
}

#[derive(Default)]
struct Channel {
    data: Vec<u8>,
    /// It belongs to a hardware sprite or to the pointer.
    is_reserved: bool,
    free_from_line: u32,
}

pub(super) struct Channels {
    channels: [Channel; CHANNELS],
    lines: usize,
}

impl Channels {
    /// The size of the buffer for a channel of `lines`.
    pub(super) fn bytes_each(lines: usize) -> usize {
        (lines + 2) * LINE_BYTES
    }

    pub(super) fn has_room(lines: usize, height: u16) -> bool {
        usize::from(height) + 1 < lines
    }

    pub(super) fn new(lines: usize) -> Self {
        Self { channels: Default::default(), lines }
    }

    pub(super) fn reserve_for_pointer(&mut self, pointer: Option<&Figure>) {
        if let Some(pointer) = pointer.filter(|pointer| self.fits(0, pointer)) {
            self.put(0, pointer, 0);
        }
        self.channels[0].is_reserved = true;
    }

    /// Places a hardware sprite, unless a wide one before it has run over its channel.
    pub(super) fn place_fixed(&mut self, channel: usize, figure: &Figure) {
        if self.channels[channel].is_reserved {
            return;
        }
        let step = figure.channels_per_strip();
        let firsts = (channel.next_multiple_of(step)..CHANNELS).step_by(step);
        let mut end = channel + 1;
        for (first, strip) in firsts.zip(0..figure.shape.words) {
            self.put(first, figure, strip);
            end = first + step;
        }
        self.channels[channel..end].iter_mut().for_each(|channel| channel.is_reserved = true);
    }

    /// Deals out the computed sprites from the top down, taking the channels in rotation. What
    /// finds no channel is dropped.
    pub(super) fn share<'a>(&mut self, figures: impl Iterator<Item = &'a Figure>) {
        let mut figures: Vec<_> = figures.collect();
        figures.sort_by_key(|figure| figure.top);
        let round = |from: usize, step| (from..from + CHANNELS).step_by(step).map(|n| n % CHANNELS);
        let mut next = 0;
        for figure in figures {
            let Some(free) = round(next, 1).find(|&n| !self.channels[n].is_reserved) else {
                return;
            };
            let step = figure.channels_per_strip();
            next = free.next_multiple_of(step);
            for strip in 0..figure.shape.words {
                let Some(first) = round(next, step).find(|&n| self.fits(n, figure)) else {
                    // The next search starts where this one ended. After an attached strip, AMOS
                    // wastes a try on the pair that it has just filled.
                    let wasted = if strip > 0 && step == 2 { step } else { 0 };
                    next += CHANNELS - step - wasted;
                    break;
                };
                self.put(first, figure, strip);
                next = first + step;
            }
        }
    }

    fn fits(&self, first: usize, figure: &Figure) -> bool {
        self.channels[first..][..figure.channels_per_strip()].iter().all(|channel| {
            !channel.is_reserved
                && channel.free_from_line <= figure.top.into()
                && Self::has_room(self.lines - channel.data.len() / LINE_BYTES, figure.shape.height)
        })
    }

    fn put(&mut self, first: usize, figure: &Figure, strip: u16) {
        let channels = &mut self.channels[first..][..figure.channels_per_strip()];
        for (half, channel) in channels.iter_mut().enumerate() {
            figure.write_strip(strip, half, &mut channel.data);
            channel.free_from_line = figure.end();
        }
    }

    /// What each channel's DMA is to fetch.
    pub(super) fn finish(self) -> impl Iterator<Item = Vec<u8>> {
        self.channels.into_iter().map(|Channel { mut data, .. }| {
            data.extend([0; LINE_BYTES]);
            data
        })
    }
}
