//! Reads the folders of an AmigaDOS file system, past whatever is damaged.

use std::collections::{HashMap, HashSet};

use affs_read::{
    BLOCK_SIZE, BlockDevice, EntryBlock, FileReader, FsType, HASH_TABLE_SIZE, ST_DIR, ST_FILE,
    ST_ROOT, T_HEADER,
};

use super::contents::{Contents, DiskError};
use crate::files::name::{self, Name};
use crate::files::store::MAX_DEPTH;

const SIGNATURE: &[u8] = b"DOS";
const FAST: u8 = 1;
/// The variants with long names are the last.
const LONG_NAMES: std::ops::RangeInclusive<u8> = 6..=7;
/// Where a double-density floppy has its root. Images of one often have a few blocks more or fewer.
const FLOPPY_ROOT: u32 = 880;
/// The bitmap begins after the boot blocks, and each of its pages with a checksum.
const BOOT_BLOCKS: u32 = 2;
const BITS_PER_PAGE: u32 = (BLOCK_SIZE as u32 - 4) * 8;

// Places in a header block, in long words.
const TYPE: usize = 0;
const HASH_TABLE: usize = 6;
const BITMAP_PAGES: std::ops::Range<usize> = 79..104;
const SUBTYPE: usize = 127;
/// The byte with the length of a name, and the most that it can be.
const SHORT_NAME: (usize, usize) = (432, 30);
/// A long name takes the place of the comment.
const LONG_NAME: (usize, usize) = (328, 110);

/// Which variant of the file system the image has. As in AmigaDOS, nothing else of the boot block
/// counts: games have their own loader there.
pub(super) fn variant(image: &[u8]) -> Option<u8> {
    image.strip_prefix(SIGNATURE)?.first().copied().filter(|variant| variant <= LONG_NAMES.end())
}

pub(super) fn read(bytes: &[u8]) -> Result<Contents, DiskError> {
    let image = Image {
        blocks: bytes.as_chunks().0,
        variant: variant(bytes).ok_or(DiskError::NoSignature)?,
    };
    let is_root = |&block: &u32| {
        [TYPE, SUBTYPE].map(|place| image.long(block, place) as i32) == [T_HEADER, ST_ROOT]
    };
    let middle = image.blocks.len() as u32 / 2;
    let root = [middle, FLOPPY_ROOT].into_iter().find(is_root).ok_or(DiskError::NoRoot)?;
    let label = image.name(root, SHORT_NAME).unwrap_or_default();
    let mut walk = Walk {
        contents: Contents { volumes: vec![(label, Vec::new())], ..Contents::default() },
        children: image.children_by_parent(root),
        image,
        seen: HashSet::from([root]),
        room: bytes.len(),
        folders: vec![(Vec::new(), root)],
    };
    while let Some((path, block)) = walk.folders.pop() {
        walk.read_folder(&path, block);
    }
    Ok(walk.contents)
}

#[derive(Clone, Copy)]
struct Image<'a> {
    blocks: &'a [[u8; BLOCK_SIZE]],
    variant: u8,
}

impl BlockDevice for Image<'_> {
    fn read_block(&self, block: u32, buffer: &mut [u8; BLOCK_SIZE]) -> Result<(), ()> {
        *buffer = *self.blocks.get(block as usize).ok_or(())?;
        Ok(())
    }
}

impl Image<'_> {
    fn long(&self, block: u32, place: usize) -> u32 {
        self.blocks
            .get(block as usize)
            .map_or(0, |block| u32::from_be_bytes(block.as_chunks().0[place]))
    }

    /// The header in `block`, if it is sound.
    fn header(&self, block: u32) -> Option<EntryBlock> {
        EntryBlock::parse(self.blocks.get(block as usize)?).ok()
    }

    fn name(&self, block: u32, (start, longest): (usize, usize)) -> Option<Name> {
        let (&length, text) = self.blocks.get(block as usize)?[start..].split_first()?;
        (length > 0).then(|| Name::new(&text[..longest.min(length.into())]))
    }

    fn entry_name(&self, block: u32) -> Option<Name> {
        self.name(block, if LONG_NAMES.contains(&self.variant) { LONG_NAME } else { SHORT_NAME })
    }

    /// The sound headers, by the folder that each says it is in. A deleted file keeps its header,
    /// but its block is free.
    fn children_by_parent(&self, root: u32) -> HashMap<u32, Vec<u32>> {
        let is_free = |block: u32| {
            let (page, bit) =
                ((block - BOOT_BLOCKS) / BITS_PER_PAGE, (block - BOOT_BLOCKS) % BITS_PER_PAGE);
            let page = BITMAP_PAGES.clone().nth(page as usize).map_or(0, |at| self.long(root, at));
            page != 0 && self.long(page, 1 + bit as usize / 32) >> (bit % 32) & 1 == 1
        };
        let mut children = HashMap::<_, Vec<_>>::new();
        for block in (BOOT_BLOCKS..self.blocks.len() as u32).filter(|&block| !is_free(block)) {
            if let Some(header) = self.header(block).filter(|header| header.header_key == block) {
                children.entry(header.parent).or_default().push(block);
            }
        }
        children
    }
}

struct Walk<'a> {
    image: Image<'a>,
    contents: Contents,
    children: HashMap<u32, Vec<u32>>,
    /// A damaged disk can link an entry twice, or give many files the same blocks.
    seen: HashSet<u32>,
    room: usize,
    folders: Vec<(Vec<Name>, u32)>,
}

impl Walk<'_> {
    fn read_folder(&mut self, folder: &[Name], block: u32) {
        let table = self.image.header(block).map(|_| HASH_TABLE..HASH_TABLE + HASH_TABLE_SIZE);
        // Whether an entry may be missing without a trace, and whether any chain is cut.
        let (mut is_in_doubt, mut is_cut) = (table.is_none(), table.is_none());
        for place in table.unwrap_or_default() {
            let mut next = self.image.long(block, place);
            while next != 0 {
                let is_new = self.seen.insert(next);
                let Some(header) = self.image.header(next).filter(|_| is_new) else {
                    is_in_doubt |= !(is_new && self.add_damaged(folder, next));
                    is_cut = true;
                    break;
                };
                self.add(folder, next, &header);
                next = header.next_same_hash;
            }
        }
        if is_in_doubt {
            self.contents.damaged.push(name::join(folder) + "/");
        }
        if is_cut {
            for block in self.children.remove(&block).unwrap_or_default() {
                if let Some(header) = self.image.header(block).filter(|_| self.seen.insert(block)) {
                    self.add(folder, block, &header);
                }
            }
        }
    }

    fn add(&mut self, folder: &[Name], block: u32, header: &EntryBlock) {
        let path =
            name::child(folder, &self.image.entry_name(block).unwrap_or_else(|| unnamed(block)));
        match header.sec_type {
            _ if self.contents.tree.contains_key(&path) => {}
            ST_DIR => self.add_folder(path, block),
            ST_FILE => match self.read_file(block, header.byte_size as usize) {
                Some(contents) => _ = self.contents.tree.insert(path, Some(contents)),
                None => self.contents.damaged.push(name::join(&path)),
            },
            _ => {}
        }
    }

    fn add_folder(&mut self, path: Vec<Name>, block: u32) {
        if path.len() < MAX_DEPTH {
            self.contents.tree.entry(path.clone()).or_default();
            self.folders.push((path, block));
        }
    }

    /// A damaged folder still has its files, which point to it. Says whether the entry has a name.
    fn add_damaged(&mut self, folder: &[Name], block: u32) -> bool {
        let is_legal = |byte: &u8| !char::from(*byte).is_control() && !b":/".contains(byte);
        let name = self.image.entry_name(block).filter(|name| name.as_bytes().iter().all(is_legal));
        match name {
            _ if self.children.contains_key(&block) => {
                self.add_folder(
                    name::child(folder, &name.unwrap_or_else(|| unnamed(block))),
                    block,
                );
            }
            Some(name) => self.contents.damaged.push(name::join(&name::child(folder, &name))),
            None => return false,
        }
        true
    }

    fn read_file(&mut self, block: u32, size: usize) -> Option<Vec<u8>> {
        self.room = self.room.checked_sub(size)?;
        let kind = if self.image.variant & FAST == 0 { FsType::Ofs } else { FsType::Ffs };
        let mut contents = vec![0; size];
        let length =
            FileReader::new(&self.image, kind, block).ok()?.read_all(&mut contents).ok()?;
        (length == size).then_some(contents)
    }
}

fn unnamed(block: u32) -> Name {
    Name::new(format!("Unnamed-{block}"))
}
