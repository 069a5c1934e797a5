//! The packed pictures of `Pack`, `Spack` and `Unpack`.
//!
//! The planes are cut into strips of equal height, and each strip is read down one column of bytes
//! after another. Only the bytes that differ from the one before are kept, with a flag bit for
//! every byte; the flags are then packed in the same way. `Spack` puts the screen's description
//! first.

mod saved;

use amiga::Amiga;
use amos_vm::{ErrorCode, Result, require};

use super::words;
use crate::bitmaps::{Bitmap, Rect};
use crate::palette::{COLOURS, Colours, masked};
use crate::screens::{Format, Mode, Placement, Screen, Screens};
use crate::{cost, memory};
pub use saved::SavedPicture;

const SCREEN_MAGIC: [u8; 4] = [0x12, 0x03, 0x19, 0x90];
const BITMAP_MAGIC: [u8; 4] = [0x06, 0x07, 0x19, 0x63];
/// Size, placement, BPLCON0, colours and planes, and then the palette.
const SCREEN_WORDS: usize = 11 + COLOURS;
const SCREEN_HEADER_BYTES: usize = SCREEN_MAGIC.len() + 2 * SCREEN_WORDS;
const BITMAP_HEADER_BYTES: usize = 24;
/// The packer tries each of these that divides the height.
const STRIP_HEIGHTS: [usize; 14] = [1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 24, 32, 48, 64];

/// The part of a bitmap that is packed. `left` and `columns` count bytes.
#[derive(Clone, Copy, Debug)]
struct Shape {
    left: usize,
    top: usize,
    columns: usize,
    strips: usize,
    strip_height: usize,
    depth: usize,
}

impl Shape {
    fn length(self) -> usize {
        self.columns * self.strips * self.strip_height * self.depth
    }

    fn area(self) -> Rect {
        let height = (self.strips * self.strip_height).try_into().unwrap_or(i32::MAX);
        Rect::sized(8 * self.left as i32, self.top as i32, 8 * self.columns as i32, height)
    }

    /// Where in chip RAM each byte is, in the order of packing.
    fn places(self, bitmap: Bitmap) -> impl Iterator<Item = usize> {
        let strips = (0..self.depth).flat_map(move |plane| {
            (0..self.strips)
                .map(move |strip| bitmap.row(plane, self.top + strip * self.strip_height).start)
        });
        strips.flat_map(move |start| start + self.left..start + self.left + self.columns).flat_map(
            move |top| (0..self.strip_height).map(move |row| top + row * bitmap.row_bytes()),
        )
    }
}

/// The bytes of flags that are stored for `length` bytes.
fn flags_length(length: usize) -> usize {
    length / 8 + 2
}

/// The changes in `bytes`, after a first value of 0, and their flags.
fn squeeze(bytes: impl Iterator<Item = u8>, length: usize) -> (Vec<u8>, Vec<u8>) {
    let (mut changes, mut flags) = (vec![0], vec![0; flags_length(length)]);
    for (index, byte) in bytes.enumerate() {
        if changes.last() != Some(&byte) {
            changes.push(byte);
            flags[index / 8] |= 0x80 >> (index % 8);
        }
    }
    (changes, flags)
}

/// Undoes [`squeeze`], giving eight bytes for each byte of flags.
fn expand(changes: &[u8], flags: &[u8]) -> Vec<u8> {
    let mut next = 0;
    let bits = flags.iter().flat_map(|&flags| (0..8).rev().map(move |bit| flags >> bit & 1));
    bits.map(|changed| {
        next += usize::from(changed);
        changes.get(next).copied().unwrap_or(0)
    })
    .collect()
}

fn pack(ram: &[u8], bitmap: Bitmap, shape: Shape) -> Vec<u8> {
    let (changes, flags) = squeeze(shape.places(bitmap).map(|at| ram[at]), shape.length());
    let (flag_changes, flag_flags) = squeeze(flags.iter().copied(), flags.len());
    let flag_flags_at = BITMAP_HEADER_BYTES + changes.len();
    let flag_changes_at = flag_flags_at + flag_flags.len();

    let Shape { left, top, columns, strips, strip_height, depth } = shape;
    let mut packed = BITMAP_MAGIC.to_vec();
    packed.extend(
        [left, top, columns, strips, strip_height, depth]
            .into_iter()
            .flat_map(|n| (n as u16).to_be_bytes()),
    );
    packed.extend(
        [flag_changes_at, flag_flags_at].into_iter().flat_map(|at| (at as u32).to_be_bytes()),
    );
    packed.extend([changes, flag_flags, flag_changes].concat());
    packed.resize((packed.len() + 1).next_multiple_of(2), 0);
    packed
}

impl Screen {
    /// What `Spack` puts before the packed bitmap.
    pub fn packed_header(&self) -> Vec<u8> {
        let size = [self.width() as u16, self.height() as u16];
        let format = [self.control(), self.colours() as u16, self.depth() as u16];
        let words = [&size[..], &self.requested.to_words(), &format, &self.palette].concat();
        SCREEN_MAGIC.into_iter().chain(words.into_iter().flat_map(u16::to_be_bytes)).collect()
    }
}

/// A picture that has been unpacked, and where it goes.
pub struct Unpacked {
    shape: Shape,
    bytes: Vec<u8>,
}

impl Unpacked {
    pub fn area(&self) -> Rect {
        self.shape.area()
    }

    /// `bitmap` must have the size and depth of the one that it was unpacked for.
    pub fn paste(&self, amiga: &mut Amiga, bitmap: Bitmap) {
        let (ram, mut bytes) = (amiga.chips.ram_mut(), self.bytes.iter());
        self.shape.places(bitmap).for_each(|at| ram[at] = bytes.next().copied().unwrap_or(0));
        amiga.spend(self.shape.length() * cost::UNPACK_BYTE);
    }
}

impl Unpacked {
    /// Unpacks the picture at `address` for a place in `bitmap`, which it must fit and match in
    /// depth. `x` is rounded down to a multiple of 8; a negative `x` or `y` means the packed one.
    pub fn new(
        amiga: &mut Amiga,
        mut address: u32,
        bitmap: &Bitmap,
        x: i32,
        y: i32,
    ) -> Result<Self> {
        if amiga.peek(address) == SCREEN_MAGIC {
            address = address.wrapping_add(SCREEN_HEADER_BYTES as u32);
        }
        let packing = Packing::parse(&amiga.peek(address))
            .ok_or_else(|| ErrorCode::NOT_PACKED.with("not a packed picture"))?;
        let shape = Shape {
            left: if x < 0 { packing.shape.left } else { usize::from(x as u16 / 8) },
            top: if y < 0 { packing.shape.top } else { usize::from(y as u16) },
            ..packing.shape
        };
        let area = shape.area();
        if shape.depth != bitmap.depth()
            || area.is_empty()
            || area.intersection(bitmap.bounds()) != area
        {
            return Err(ErrorCode::NOT_PACKED
                .with("the packed picture does not fit the screen's size or colours"));
        }
        let stream = |offset: usize, length| {
            memory::read(amiga, address.wrapping_add(offset as u32), length)
        };
        Ok(Self { shape, bytes: packing.unpack(stream)? })
    }
}

/// What the header of a packed bitmap says.
struct Packing {
    shape: Shape,
    flag_changes_at: usize,
    flag_flags_at: usize,
}

impl Packing {
    fn parse(header: &[u8; BITMAP_HEADER_BYTES]) -> Option<Self> {
        let [left, top, columns, strips, strip_height, depth, offsets @ ..] =
            words::<10>(header.strip_prefix(&BITMAP_MAGIC)?).map(usize::from);
        Some(Self {
            shape: Shape { left, top, columns, strips, strip_height, depth },
            flag_changes_at: offsets[0] << 16 | offsets[1],
            flag_flags_at: offsets[2] << 16 | offsets[3],
        })
    }

    /// `stream` gives so many bytes from an offset after the start of the header.
    fn unpack(&self, mut stream: impl FnMut(usize, usize) -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let count =
            |flags: &[u8]| 1 + flags.iter().map(|flags| flags.count_ones() as usize).sum::<usize>();
        let flag_flags = stream(self.flag_flags_at, self.shape.length().div_ceil(64))?;
        let flags = expand(&stream(self.flag_changes_at, count(&flag_flags))?, &flag_flags);
        Ok(expand(&stream(BITMAP_HEADER_BYTES, count(&flags))?, &flags))
    }
}

/// Packs an area, with its left and right edges rounded down to multiples of 8.
pub fn pack_bitmap(amiga: &mut Amiga, bitmap: Bitmap, area: Rect) -> Result<Vec<u8>> {
    let area =
        Rect { left: area.left & !7, right: area.right & !7, ..area }.intersection(bitmap.bounds());
    require(!area.is_empty(), ErrorCode::ILLEGAL_CALL)?;
    amiga.spend((area.width() / 8 * area.height()) as usize * bitmap.depth() * cost::PACK_BYTE);
    Ok(pack_best(amiga.chips.ram(), bitmap, area))
}

/// With the height of strips that makes it smallest.
fn pack_best(ram: &[u8], bitmap: Bitmap, area: Rect) -> Vec<u8> {
    let [left, top, width, height] =
        [area.left, area.top, area.width(), area.height()].map(|n| n as usize);
    let shapes =
        STRIP_HEIGHTS.into_iter().filter(|&rows| height.is_multiple_of(rows)).map(|rows| Shape {
            left: left / 8,
            top,
            columns: width / 8,
            strips: height / rows,
            strip_height: rows,
            depth: bitmap.depth(),
        });
    shapes.map(|shape| pack(ram, bitmap, shape)).min_by_key(Vec::len).unwrap_or_default()
}

/// What `Spack` says of a screen.
pub struct PackedScreen {
    address: u32,
    pub format: Format,
    placement: Placement,
    palette: Colours,
}

impl PackedScreen {
    pub fn at(amiga: &mut Amiga, address: u32) -> Result<Self> {
        let header: [u8; SCREEN_HEADER_BYTES] = amiga.peek(address);
        Self::parse(address, &header)
            .ok_or_else(|| ErrorCode::NOT_PACKED.with("not a packed screen"))
    }

    fn parse(address: u32, header: &[u8]) -> Option<Self> {
        let fields = header.strip_prefix(&SCREEN_MAGIC)?;
        let [
            width,
            height,
            x,
            y,
            shown_width,
            shown_height,
            offset_x,
            offset_y,
            control,
            _,
            depth,
            palette @ ..,
        ] = words::<SCREEN_WORDS>(fields);
        let mode = Mode::from_bits(control);

        Some(Self {
            address,
            format: Format {
                width: width.into(),
                height: height.into(),
                depth: depth.into(),
                mode,
            },
            placement: Placement::from_words([x, y, shown_width, shown_height, offset_x, offset_y]),
            palette,
        })
    }

    /// Gives the current screen, which has just been opened for it, its colours, place and picture.
    pub fn show(&self, amiga: &mut Amiga, screens: &mut Screens) -> Result {
        screens.set_palette(amiga, &masked(&self.palette, -1))?;
        *screens.place(screens.current_number()?)? = self.placement;
        screens.turn_cursor_off(amiga)?;
        let bitmap = screens.current()?.logic;
        Unpacked::new(amiga, self.address, &bitmap, 0, 0)?.paste(amiga, bitmap);
        Ok(())
    }
}
