//! Vector objects, which are lists of moves and lines, and lines in perspective.

use amiga::{Amiga, Ram};
use amos_syntax::Keyword;
use amos_system::drawing::{Point, Writing, point};
use amos_system::memory;
use amos_vm::{ErrorCode, Result, within};

use super::Turbo;
use super::error::{Error, new_limit};
use super::numbers::divide;
use crate::commands::banks;
use crate::parts::Amos;
use crate::table::keywords;

/// An element is three words, in memory and in a file: one of these, and two values.
const MOVE: i16 = -1;
const DRAW: i16 = 0;
const STOP: i16 = 1;
const INK: i16 = 2;
const ELEMENT_BYTES: usize = 6;
/// A file has this, one less than its number of objects, and each one's length and elements.
const SIGNATURE: &[u8] = b"OBJE";
/// At this depth, `Line 3d` neither enlarges nor reduces.
const FOCAL_LENGTH: i32 = 128;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Sets how many vector objects there may be. 0 takes the limit away, so that it can change.
    "Object Limit" { 0x04EA "count" => set_limit }
    /// Makes a vector object with room for some elements.
    "Reserve Object" { 0x01BE "object,elements" => reserve }
    /// The same as `Reserve Object`.
    "Reserve Object Chip" { 0 "object,elements" => reserve }
    /// The same as `Reserve Object`.
    "Reserve Object Fast" { 0 "object,elements" => reserve }
    /// Makes an element of a vector object draw a line to a point.
    "Define Draw" { 0x01D6 "object,element To x,y" => define::<DRAW> }
    /// Makes an element of a vector object move the graphics cursor to a point.
    "Define Move" { 0x01EE "object,element To x,y" => define::<MOVE> }
    /// Makes an element of a vector object set the ink and the `Gr Writing` mode.
    "Define Attr" { 0x021A "object,element To ink,mode" => define::<INK> }
    /// Makes an element the end of a vector object.
    "Define Stop" { 0x0206 "object,element" => define_stop }
    /// Draws a vector object.
    "Object Draw" {
        0x0232 "object" => |turbo: &mut Turbo, amos: &mut Amos, object: i32| {
            draw(turbo, amos, object, 0, 0, None)
        },
    }
    /// Draws a vector object with its origin at a point.
    "R Object Draw" { 0x0244 "object,x,y" => draw }
    /// Draws a vector object so many times larger or, with a negative scale, smaller.
    "Object Mag Draw" {
        0x025C "object,scale" => |turbo: &mut Turbo, amos: &mut Amos, object: i32, scale: i32| {
            draw(turbo, amos, object, 0, 0, Some(scale))
        },
    }
    /// Like `Object Mag Draw`, with the object's origin at a point.
    "R Object Mag Draw" { 0x0274 "object,x,y,scale" => draw }
    /// Erases a vector object or, with a negative number, all.
    "Object Erase" { 0x0292 "object" => erase }
    /// Saves some vector objects.
    "Object Save" { 0x02CE "file$,first To last" [Leaves] => save }
    /// Loads vector objects, and numbers them from `first` on. It stops at one that exists.
    "Object Load" { 0x02E4 "file$,first" => load }
    /// The same as `Object Load`.
    "Object Load Chip" { 0 "file$,first" => load }
    /// Sets the vanishing point of `Line 3d`, which starts at 160,100.
    "Eye 3d" {
        0x02BE "x,y" => |turbo: &mut Turbo, _: &mut Amos, x: i32, y: i32| {
            turbo.objects.eye = point(x, y);
        },
    }
    /// Draws a line in perspective. At a depth of 128 a unit is a pixel.
    "Line 3d" { 0x02A6 "x1,y1,z1 To x2,y2,z2" => line_in_perspective }
};

#[derive(Clone, Copy, Default)]
struct Object {
    /// Of its elements, while it is reserved.
    address: Option<u32>,
    length: u16,
}

impl Object {
    fn reserve(&mut self, amiga: &mut Amiga, length: u16) -> Result<u32> {
        let address = memory::allocate(amiga, Ram::Fast, usize::from(length) * ELEMENT_BYTES)?;
        *self = Self { address: Some(address), length };
        Ok(address)
    }

    fn bytes(self, amiga: &mut Amiga) -> Option<Vec<u8>> {
        Some(amiga.read(self.address?, usize::from(self.length) * ELEMENT_BYTES))
    }
}

pub(super) struct Objects {
    /// As many as the limit allows.
    all: Vec<Object>,
    eye: Point,
}

impl Default for Objects {
    fn default() -> Self {
        Self { all: Vec::new(), eye: [160, 100] }
    }
}

impl Objects {
    pub(super) fn reset(&mut self, amiga: &mut Amiga) {
        self.erase_all(amiga);
        self.all.clear();
    }

    fn erase_all(&mut self, amiga: &mut Amiga) {
        for address in self.all.iter_mut().filter_map(|object| object.address.take()) {
            amiga.free(address);
        }
    }

    fn numbered(&mut self, number: i32) -> Result<&mut Object> {
        let index = within::<usize>(number, 1..)? - 1;
        Ok(self.all.get_mut(index).ok_or(Error::BeyondObjectLimit)?)
    }
}

fn set_limit(turbo: &mut Turbo, _: &mut Amos, count: i32) -> Result {
    let objects = &mut turbo.objects.all;
    let count = new_limit(objects.len(), count)?;
    Error::ObjectsRemain.when(objects.iter().any(|object| object.address.is_some()))?;
    *objects = vec![Object::default(); count];
    Ok(())
}

fn reserve(turbo: &mut Turbo, amos: &mut Amos, object: i32, elements: i32) -> Result {
    let length = within(elements, 1..)?;
    let object = turbo.objects.numbered(object)?;
    Error::ObjectReserved.when(object.address.is_some())?;
    object.reserve(&mut amos.amiga, length).map(|_| ())
}

fn define<const KIND: i16>(
    turbo: &mut Turbo,
    amos: &mut Amos,
    object: i32,
    element: i32,
    x: i32,
    y: i32,
) -> Result {
    let index = within::<usize>(element, 1..)? - 1;
    Error::NoObject.when(object < 1)?;
    let object = turbo.objects.numbered(object)?;
    let beyond = match KIND {
        DRAW => Error::DrawBeyondObject,
        INK => Error::InkBeyondObject,
        _ => Error::MoveBeyondObject,
    };
    beyond.when(index >= object.length.into())?;
    let address = object.address.ok_or(Error::NoObject)? + (index * ELEMENT_BYTES) as u32;
    amos.amiga.write(address, [KIND, x as i16, y as i16].map(i16::to_be_bytes).as_flattened());
    Ok(())
}

fn define_stop(turbo: &mut Turbo, amos: &mut Amos, object: i32, element: i32) -> Result {
    define::<STOP>(turbo, amos, object, element, 0, 0)
}

fn draw(
    turbo: &mut Turbo,
    amos: &mut Amos,
    object: i32,
    x: i32,
    y: i32,
    scale: Option<i32>,
) -> Result {
    let bytes = turbo.objects.numbered(object)?.bytes(&mut amos.amiga).ok_or(Error::NoObject)?;
    let scale = i32::from(scale.unwrap_or(1) as i16);
    let scaled = |n: i16| if scale < 0 { i32::from(n) / -scale } else { i32::from(n) * scale };
    let elements = bytes.as_chunks().0.as_chunks().0.iter();
    amos.screens.paint_logic(&mut amos.amiga, |painter| {
        for [kind, a, b] in elements.map(|words| words.map(i16::from_be_bytes)) {
            let to = point(x.wrapping_add(scaled(a)), y.wrapping_add(scaled(b)));
            match kind {
                ..=MOVE => painter.graphics.cursor = to,
                DRAW => painter.polyline(&[painter.graphics.cursor, to]),
                STOP => break,
                INK.. => {
                    painter.graphics.ink = a as u8;
                    painter.graphics.writing = Writing::from_bits_truncate(b as u8);
                }
            }
        }
    })
}

fn erase(turbo: &mut Turbo, amos: &mut Amos, object: i32) -> Result {
    if object < 0 {
        turbo.objects.erase_all(&mut amos.amiga);
    } else {
        amos.amiga.free(turbo.objects.numbered(object)?.address.take().ok_or(Error::NoObject)?);
    }
    Ok(())
}

/// Objects that are not reserved are left out.
fn save(turbo: &mut Turbo, amos: &mut Amos, name: &[u8], first: i32, last: i32) -> Result {
    let first = within(first, 1..=last)?;
    let mut file = [SIGNATURE, &((last - first) as u16).to_be_bytes()].concat();
    for number in first..=last {
        let object = turbo.objects.numbered(number)?;
        if let Some(bytes) = object.bytes(&mut amos.amiga) {
            file.extend(object.length.to_be_bytes());
            file.extend(bytes);
        }
    }
    banks::write(amos, name, &file)
}

fn load(turbo: &mut Turbo, amos: &mut Amos, name: &[u8], first: i32) -> Result {
    let file = banks::read(amos, name)?;
    let take_word =
        |rest: &mut &[u8]| Some(u16::from_be_bytes(*rest.split_off(..2)?.first_chunk()?));
    let mut rest = file.strip_prefix(SIGNATURE).ok_or(Error::NotAnObjectFile)?;
    let last = first.saturating_add(take_word(&mut rest).ok_or(Error::NotAnObjectFile)?.into());
    turbo.objects.numbered(last)?;
    for number in first..=last {
        let object = turbo.objects.numbered(number)?;
        let (None, Some(length)) = (object.address, take_word(&mut rest)) else {
            break;
        };
        let bytes = rest.split_off(..usize::from(length) * ELEMENT_BYTES).ok_or_else(|| {
            let name = amos_syntax::latin1::decode(name);
            ErrorCode::END_OF_FILE.with(format_args!("{name} ends inside a vector object"))
        })?;
        let address = object.reserve(&mut amos.amiga, length)?;
        amos.amiga.write(address, bytes);
    }
    Ok(())
}

#[expect(clippy::too_many_arguments, reason = "the keyword has them")]
fn line_in_perspective(
    turbo: &mut Turbo,
    amos: &mut Amos,
    x1: i32,
    y1: i32,
    z1: i32,
    x2: i32,
    y2: i32,
    z2: i32,
) -> Result {
    let [eye_x, eye_y] = turbo.objects.eye;
    let seen = |n: i32, z: i32| divide(n.wrapping_mul(FOCAL_LENGTH), z as i16).map(i32::from);
    let from = point(eye_x + seen(x1, z1)?, eye_y + seen(y1, z1)?);
    let to = point(eye_x + seen(x2, z2)?, eye_y + seen(y2, z2)?);
    amos.screens.paint_logic(&mut amos.amiga, |painter| painter.polyline(&[from, to]))
}
