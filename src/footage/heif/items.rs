//! The `meta` box of a HEIF file (ISO/IEC 23008-12): items, their properties and their links.

use std::collections::BTreeMap;

pub type Tag = [u8; 4];

/// Big-endian fields. `None` means that the data ends too soon.
#[derive(Clone, Copy)]
pub struct Fields<'a>(pub &'a [u8]);

impl<'a> Fields<'a> {
    pub fn bytes(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn number(&mut self, bytes: usize) -> Option<usize> {
        let mut digits = self.bytes(bytes)?.iter();
        digits.try_fold(0usize, |sum, &byte| Some(sum.checked_mul(256)? | usize::from(byte)))
    }

    pub fn tag(&mut self) -> Option<Tag> {
        self.bytes(4)?.try_into().ok()
    }

    /// Bytes that follow their own count.
    pub fn counted(&mut self, count_bytes: usize) -> Option<&'a [u8]> {
        let count = self.number(count_bytes)?;
        self.bytes(count)
    }

    /// The version and the flags that open a full box.
    pub fn version(&mut self) -> Option<(usize, usize)> {
        Some((self.number(1)?, self.number(3)?))
    }

    /// The boxes from here on, as far as they are whole.
    pub fn boxes(mut self) -> impl Iterator<Item = (Tag, Self)> {
        std::iter::from_fn(move || {
            let (size, tag) = (self.number(4)?, self.tag()?);
            let length = match size {
                0 => self.0.len(),
                1 => self.number(8)?.checked_sub(16)?,
                _ => size.checked_sub(8)?,
            };
            Some((tag, Self(self.bytes(length)?)))
        })
    }

    fn child(self, wanted: &Tag) -> Option<Self> {
        self.boxes().find(|(tag, _)| tag == wanted).map(|(_, body)| body)
    }
}

#[derive(Default)]
pub struct Item<'a> {
    pub kind: Tag,
    /// In the order in which they apply.
    pub properties: Vec<(Tag, Fields<'a>)>,
    /// The parts of its data, each `None` if it lies outside the file.
    pub extents: Vec<Option<&'a [u8]>>,
    links: Vec<(Tag, usize)>,
}

impl<'a> Item<'a> {
    pub fn properties(&self, wanted: &Tag) -> impl Iterator<Item = Fields<'a>> {
        self.properties.iter().filter(move |(tag, _)| tag == wanted).map(|&(_, body)| body)
    }

    /// The items that it refers to in this way.
    pub fn links(&self, wanted: &Tag) -> impl Iterator<Item = usize> {
        self.links.iter().filter(move |(tag, _)| tag == wanted).map(|&(_, id)| id)
    }
}

pub struct Items<'a> {
    pub primary: usize,
    pub by_id: BTreeMap<usize, Item<'a>>,
}

impl<'a> Items<'a> {
    pub fn read(file: &'a [u8]) -> Option<Self> {
        let mut meta = Fields(file).child(b"meta")?;
        meta.version()?;
        let mut pitm = meta.child(b"pitm")?;
        let id_bytes = wide_if(pitm.version()?.0 > 0);
        let mut items = Self { primary: pitm.number(id_bytes)?, by_id: BTreeMap::new() };
        items.read_kinds(meta.child(b"iinf")?)?;
        let inline = meta.child(b"idat").map(|idat| idat.0);
        items.read_places(meta.child(b"iloc")?, file, inline.unwrap_or_default())?;
        items.read_properties(meta.child(b"iprp")?)?;
        meta.child(b"iref").map_or(Some(()), |iref| items.read_links(iref))?;
        Some(items)
    }

    fn item(&mut self, id: usize) -> &mut Item<'a> {
        self.by_id.entry(id).or_default()
    }

    fn read_kinds(&mut self, mut iinf: Fields) -> Option<()> {
        let count_bytes = wide_if(iinf.version()?.0 > 0);
        iinf.bytes(count_bytes)?;
        for (_, mut infe) in iinf.boxes() {
            let id_bytes = wide_if(infe.version()?.0 > 2);
            let (id, _protection) = (infe.number(id_bytes)?, infe.bytes(2)?);
            self.item(id).kind = infe.tag()?;
        }
        Some(())
    }

    fn read_places(&mut self, mut iloc: Fields, file: &'a [u8], inline: &'a [u8]) -> Option<()> {
        let (version, _) = iloc.version()?;
        let sizes = iloc.number(2)?;
        let [offset_bytes, length_bytes, base_bytes, index_bytes] =
            [12, 8, 4, 0].map(|shift| sizes >> shift & 15);
        let (id_bytes, has_methods) = (wide_if(version > 1), version > 0);
        for _ in 0..iloc.number(id_bytes)? {
            let id = iloc.number(id_bytes)?;
            let is_inline = has_methods && iloc.number(2)? & 15 == 1;
            let (_data_reference, base) = (iloc.bytes(2)?, iloc.number(base_bytes)?);
            // Extents that take no room in the table are all the same one.
            let most = if offset_bytes + length_bytes == 0 { 1 } else { usize::MAX };
            for _ in 0..iloc.number(2)?.min(most) {
                iloc.bytes(if has_methods { index_bytes } else { 0 })?;
                let start = base.checked_add(iloc.number(offset_bytes)?)?;
                let rest = if is_inline { inline } else { file }.get(start..);
                self.item(id).extents.push(match iloc.number(length_bytes)? {
                    0 => rest,
                    length => rest.and_then(|rest| rest.get(..length)),
                });
            }
        }
        Some(())
    }

    fn read_properties(&mut self, iprp: Fields<'a>) -> Option<()> {
        let all: Vec<_> = iprp.child(b"ipco")?.boxes().collect();
        for (_, mut ipma) in iprp.boxes().filter(|(tag, _)| tag == b"ipma") {
            let (version, flags) = ipma.version()?;
            // The top bit says whether the property is essential.
            let (bytes, mask) = if flags & 1 == 0 { (1, 0x7F) } else { (2, 0x7FFF) };
            for _ in 0..ipma.number(4)? {
                let item = self.item(ipma.number(wide_if(version > 0))?);
                for _ in 0..ipma.number(1)? {
                    let index = (ipma.number(bytes)? & mask).checked_sub(1);
                    item.properties.extend(index.and_then(|index| all.get(index)));
                }
            }
        }
        Some(())
    }

    fn read_links(&mut self, mut iref: Fields) -> Option<()> {
        let id_bytes = wide_if(iref.version()?.0 > 0);
        for (tag, mut link) in iref.boxes() {
            let from = self.item(link.number(id_bytes)?);
            for _ in 0..link.number(2)? {
                from.links.push((tag, link.number(id_bytes)?));
            }
        }
        Some(())
    }
}

/// The bytes of a field that later versions widen.
pub fn wide_if(is_wide: bool) -> usize {
    if is_wide { 4 } else { 2 }
}
