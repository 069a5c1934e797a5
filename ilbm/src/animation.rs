//! Animations: a first picture, and the changes that make each later frame.

use std::borrow::Borrow;
use std::time::Duration;

use crate::chunk::{self, Form};
use crate::delta::{Delta, FrameHeader, PlaneMut};
use crate::read::parse_cmap;
use crate::{ChunkId, ColourRange, Error, Header, OwnedChunk, Picture, Result, Warning, body};

const JIFFIES_PER_SECOND: u32 = 60;
/// The operation of a frame that is a whole `BODY`.
const WHOLE_FRAME: u8 = 0;
/// The frames a second of an animated brush, which stores no rate.
const BRUSH_RATE: u8 = 10;
const SCREEN_BUFFERS: usize = 2;

/// An ANIM, or a still picture as an animation of one frame.
///
/// ```
/// # use iff_ilbm::{Animation, Header, Picture};
/// # let file = Picture::blank(Header::new(16, 16, 1))?.to_bytes();
/// for frame in Animation::read(&file)?.frames() {
///     println!("{} bytes for {:?}", frame.picture.to_rgb().len(), frame.duration);
/// }
/// # Ok::<(), iff_ilbm::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Animation {
    /// The first frame, which also has the ranges, the display mode and all warnings.
    first: Picture,
    later: Vec<StoredFrame>,
    /// Deluxe Paint's time for every frame, where it overrides the frames' own.
    steady_duration: Option<Duration>,
}

/// A frame after the first, known to be sound.
#[derive(Debug, Clone, PartialEq, Eq)]
struct StoredFrame {
    header: FrameHeader,
    chunks: Vec<OwnedChunk>,
}

/// What a `DPAN` chunk says.
struct PaintSettings {
    /// Not counting those that close the loop.
    frames: usize,
    /// Frames a second; never 0.
    rate: u8,
}

/// One picture of an animation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Frame {
    /// What is shown.
    pub picture: Picture,
    /// For how long.
    pub duration: Duration,
}

impl Animation {
    /// Adds the later frames, if `form` is an ANIM, to its `first` picture.
    pub(crate) fn from_form(first: Picture, form: Form<'_>) -> Self {
        let mut animation = Self::from(first);
        if form.kind != ChunkId::ANIM || animation.first.header.pixels() == 0 {
            return animation;
        }
        for form in form.chunks().filter_map(|chunk| chunk.as_form()).skip(1) {
            match StoredFrame::read(form, &animation.first) {
                Ok(frame) => animation.later.push(frame),
                Err(cause) => {
                    let frames = animation.stored_frames();
                    let warning = Warning::ShortAnimation { frames, cause };
                    animation.first.warnings.push(warning);
                    break;
                }
            }
        }
        // Deluxe Paint stores one jiffy for every frame, and its true speed in DPAN.
        if animation.later.iter().all(|frame| frame.header.jiffies <= 1) {
            let rate = animation.paint_settings().map(|settings| settings.rate);
            animation.steady_duration = rate.map(|rate| Duration::from_secs(1) / rate.into());
        }
        animation
    }

    fn paint_settings(&self) -> Option<PaintSettings> {
        let &[_, _, frames @ .., rate] = self.first.chunk(ChunkId::DPAN)?.first_chunk::<5>()?;
        Some(PaintSettings {
            frames: u16::from_be_bytes(frames).into(),
            rate: if rate == 0 { BRUSH_RATE } else { rate },
        })
    }

    /// The first frame. Its ranges, display mode and warnings are those of the whole animation.
    pub fn first(&self) -> &Picture {
        &self.first
    }

    /// The first frame alone.
    pub fn into_first(self) -> Picture {
        self.first
    }

    /// The first frame's ranges, to be changed.
    pub fn ranges_mut(&mut self) -> &mut Vec<ColourRange> {
        &mut self.first.ranges
    }

    /// The number of frames in the file, counting any that only close the loop.
    pub fn stored_frames(&self) -> usize {
        self.later.len() + 1
    }

    /// How long each frame of one loop is shown. Last frames that only repeat the first, to close
    /// the loop, are left out; finding that out plays the animation once.
    pub fn loop_durations(&self) -> Vec<Duration> {
        let count = self.stored_frames() - self.loop_frames();
        (0..count).map(|number| self.duration(number)).collect()
    }

    /// A looping ANIM repeats a frame for each display buffer: two for a screen, one for a brush.
    fn loop_frames(&self) -> usize {
        let stored = self.stored_frames();
        let is_brush = self.later.last().is_some_and(|frame| frame.header.interleave == 1);
        let stated = self.paint_settings().map(|settings| settings.frames);
        let spare = stated.and_then(|frames| stored.checked_sub(frames));
        let candidates: &[usize] = match spare {
            Some(1) => &[1],
            Some(0) if is_brush => &[],
            _ if is_brush => &[SCREEN_BUFFERS, 1],
            _ => &[SCREEN_BUFFERS],
        };
        let look = |frame: Frame| (frame.picture.indices(), frame.picture.cmap);
        let repeat = |&count: &usize| {
            let last = || self.frames().skip(stored - count).map(look);
            stored >= 2 * count && last().eq(self.frames().take(count).map(look))
        };
        candidates.iter().copied().find(repeat).unwrap_or(0)
    }

    /// Every stored frame, in order. Only two are held at a time.
    pub fn frames(&self) -> Frames<&Self> {
        Frames::new(self)
    }

    /// A frame's header holds the time that the one before it is shown.
    fn duration(&self, number: usize) -> Duration {
        let next = self.later.get(number).or(self.later.last());
        let jiffies = next.map_or(1, |frame| frame.header.jiffies.max(1));
        self.steady_duration.unwrap_or(Duration::from_secs(jiffies.into()) / JIFFIES_PER_SECOND)
    }

    /// The animation as an ANIM file, or as a picture if it has one frame.
    pub fn to_bytes(&self) -> Vec<u8> {
        if self.later.is_empty() {
            return self.first.to_bytes();
        }
        let mut file = Vec::new();
        chunk::write_form(&mut file, ChunkId::ANIM, |out| {
            self.first.write_form(out);
            for frame in &self.later {
                chunk::write_form(out, ChunkId::ILBM, |out| {
                    for part in &frame.chunks {
                        chunk::write(out, part.id, &part.data);
                    }
                });
            }
        });
        file
    }
}

impl From<Picture> for Animation {
    fn from(first: Picture) -> Self {
        Self { first, later: Vec::new(), steady_duration: None }
    }
}

impl StoredFrame {
    fn read(form: Form<'_>, first: &Picture) -> Result<Self> {
        let header = form.find(ChunkId::ANHD).map_or(&[][..], |chunk| chunk.data);
        let frame = Self {
            header: FrameHeader::parse(header)?,
            chunks: form.chunks().map(OwnedChunk::from).collect(),
        };
        frame.apply(&first.header, &mut [])?;
        Ok(frame)
    }

    fn chunk(&self, id: ChunkId) -> Result<&[u8]> {
        let chunk = self.chunks.iter().find(|chunk| chunk.id == id);
        Ok(&chunk.ok_or(Error::MissingChunk(id))?.data)
    }

    /// Changes as much of an earlier frame's `body` as is given.
    fn apply(&self, shape: &Header, body: &mut [u8]) -> Result<()> {
        if self.header.operation == WHOLE_FRAME {
            let data = self.chunk(ChunkId::BODY)?;
            let whole = body::read(ChunkId::ILBM, shape, data, &mut Vec::new())?;
            body.copy_from_slice(&whole[..body.len()]);
            return Ok(());
        }
        let data = self.chunk(ChunkId::DLTA);
        let delta = Delta::new(&self.header, data.clone().unwrap_or_default())?;
        if data?.is_empty() {
            return Ok(());
        }
        let (row_bytes, stride) = (shape.row_bytes(), shape.line_bytes());
        (0..usize::from(shape.planes)).try_for_each(|number| {
            let plane = PlaneMut {
                bytes: body.get_mut(number * row_bytes..).unwrap_or_default(),
                row_bytes,
                stride,
            };
            delta.apply(number, plane)
        })
    }
}

/// The frames of an [`Animation`], which `A` borrows or owns.
#[derive(Debug, Clone)]
pub struct Frames<A> {
    animation: A,
    next: usize,
    shown: Picture,
    /// The bitplanes of the frame before `shown`, which most deltas change.
    hidden: Vec<u8>,
}

impl<A: Borrow<Animation>> Frames<A> {
    /// Starts before the first frame.
    pub fn new(animation: A) -> Self {
        let shown = animation.borrow().first.clone();
        Self { animation, next: 0, hidden: shown.body.clone(), shown }
    }

    fn advance(&mut self) -> Option<()> {
        if let Some(number) = self.next.checked_sub(1) {
            let frame = self.animation.borrow().later.get(number)?;
            if frame.header.interleave == 1 {
                self.hidden.copy_from_slice(&self.shown.body);
            }
            frame.apply(&self.shown.header, &mut self.hidden).ok()?;
            std::mem::swap(&mut self.shown.body, &mut self.hidden);
            if let Ok(cmap) = frame.chunk(ChunkId::CMAP) {
                self.shown.cmap = parse_cmap(cmap);
            }
        }
        self.next += 1;
        Some(())
    }
}

impl<A: Borrow<Animation>> Iterator for Frames<A> {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Frame> {
        (0..=skipped).try_for_each(|_| self.advance())?;
        Some(Frame {
            picture: self.shown.clone(),
            duration: self.animation.borrow().duration(self.next - 1),
        })
    }
}
