//! A floppy of files, in the old file system, which every Amiga reads.

use std::collections::BTreeMap;

use crate::blocks::{
    BITMAP_BLOCK, BLOCK_BYTES, BLOCKS, BOOT_BLOCKS, Block, HEADER, ROOT_BLOCK, TABLE_LENGTH, at,
    bitmap_block, block_of, longs, named, put, root_block, sealed,
};

/// The most characters in the name of a disk, a folder or a file.
pub const LONGEST_NAME: usize = 30;
const SIGNATURE: &[u8] = b"DOS\0";
const DATA_BYTES: usize = BLOCK_BYTES - at::TABLE;
/// All but the boot blocks, the root and the bitmap.
const ROOM: usize = BLOCKS - BOOT_BLOCKS - 2;

// Types and subtypes of blocks.
const DATA: usize = 8;
const LIST: usize = 16;
const FOLDER: usize = 2;
const FILE: usize = -3i32 as u32 as usize;

/// Why files cannot go on a floppy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum DiskError {
    #[error(
        "\"{0}\" cannot be a name on an Amiga: it needs 1 to {LONGEST_NAME} characters of Latin-1, \
         and no colon"
    )]
    Name(String),
    #[error("two things on the disk would be called {0}")]
    Twice(String),
    #[error(
        "its {bytes} bytes of files need {blocks} blocks, and a floppy has {ROOM}: \
         about {} KB too much; the largest is {largest}",
        ((blocks - ROOM) * DATA_BYTES).div_ceil(1024)
    )]
    Full { bytes: usize, blocks: usize, largest: String },
}

/// An AmigaDOS disk that does not boot.
#[derive(Clone, Debug)]
pub struct DataDisk {
    /// Its 880 KB, as an ADF file.
    pub adf: Vec<u8>,
    /// About how many more bytes it has room for.
    pub free: usize,
}

/// A folder's entries, by their names in capitals.
type Folder<'a> = BTreeMap<Vec<u8>, (Vec<u8>, Node<'a>)>;

enum Node<'a> {
    Folder(Folder<'a>),
    File(&'a [u8]),
}

impl DataDisk {
    /// A disk called `label`. Each entry is a path with `/` between its names, and a file's bytes
    /// or `None` for a folder. The folders above them are made too.
    pub fn new<'a>(
        label: &str,
        entries: impl IntoIterator<Item = (&'a str, Option<&'a [u8]>)>,
    ) -> Result<Self, DiskError> {
        let (mut top, mut bytes, mut largest) = (Folder::new(), 0, (0, ""));
        for (path, contents) in entries {
            insert(&mut top, path, contents)?;
            let length = contents.map_or(0, <[u8]>::len);
            (bytes, largest) = (bytes + length, largest.max((length, path)));
        }
        let blocks = blocks_for(&top);
        let Some(spare) = ROOM.checked_sub(blocks) else {
            let largest = format!("{}, of {} bytes", largest.1, largest.0);
            return Err(DiskError::Full { bytes, blocks, largest });
        };
        let mut writer = Writer { blocks: vec![[0; BLOCK_BYTES]; BLOCKS], used: 0 };
        writer.blocks[ROOT_BLOCK] = root_block(&amiga_name(label)?);
        writer.fill_folder(ROOT_BLOCK, &top);
        let Writer { blocks: mut disk, used } = writer;
        for number in (0..used).map(nth_block).chain([ROOT_BLOCK]) {
            disk[number] = sealed(disk[number], at::CHECKSUM);
        }
        disk[BITMAP_BLOCK] = bitmap_block((used..ROOM).map(nth_block));
        disk[0][..SIGNATURE.len()].copy_from_slice(SIGNATURE);
        Ok(Self { adf: disk.into_flattened(), free: spare * DATA_BYTES })
    }
}

fn amiga_name(name: &str) -> Result<Vec<u8>, DiskError> {
    let byte = |c: char| u8::try_from(c).ok().filter(|_| !c.is_control() && !":/".contains(c));
    let bytes: Option<Vec<u8>> = name.chars().map(byte).collect();
    let fits = |bytes: &Vec<u8>| (1..=LONGEST_NAME).contains(&bytes.len());
    bytes.filter(fits).ok_or_else(|| DiskError::Name(name.into()))
}

fn insert<'a>(
    mut folder: &mut Folder<'a>,
    path: &str,
    contents: Option<&'a [u8]>,
) -> Result<(), DiskError> {
    let mut names = path.split('/').peekable();
    while let Some(name) = names.next() {
        let name = amiga_name(name)?;
        let key = name.to_ascii_uppercase();
        if let Some(bytes) = contents.filter(|_| names.peek().is_none()) {
            let earlier = folder.insert(key, (name, Node::File(bytes)));
            return earlier.map_or(Ok(()), |_| Err(DiskError::Twice(path.into())));
        }
        folder = match &mut folder.entry(key).or_insert((name, Node::Folder(Folder::new()))).1 {
            Node::Folder(inner) => inner,
            Node::File(_) => return Err(DiskError::Twice(path.into())),
        };
    }
    Ok(())
}

fn blocks_for(folder: &Folder) -> usize {
    let blocks = |(_, node): &(_, Node)| match node {
        Node::Folder(inner) => 1 + blocks_for(inner),
        Node::File(bytes) => {
            let data = bytes.len().div_ceil(DATA_BYTES);
            data + data.div_ceil(TABLE_LENGTH).max(1)
        }
    };
    folder.values().map(blocks).sum()
}

/// Blocks are used from the root outwards, as AmigaDOS does, which spares the drive's head.
fn nth_block(index: usize) -> usize {
    BOOT_BLOCKS + (BITMAP_BLOCK + 1 - BOOT_BLOCKS + index) % (BLOCKS - BOOT_BLOCKS)
}

fn hash(capitals: &[u8]) -> usize {
    let step = |hash: usize, &byte: &u8| (hash * 13 + usize::from(byte)) & 0x7FF;
    capitals.iter().fold(capitals.len(), step) % TABLE_LENGTH
}

struct Writer {
    blocks: Vec<Block>,
    used: usize,
}

impl Writer {
    fn add(&mut self, block: Block) -> usize {
        let number = nth_block(self.used);
        self.used += 1;
        self.blocks[number] = block;
        number
    }

    fn set(&mut self, block: usize, at: usize, value: usize) {
        put(&mut self.blocks[block], at, value as u32);
    }

    /// A block that knows its own number.
    fn add_header(&mut self, kind: usize, subtype: usize, parent: usize) -> usize {
        let own = nth_block(self.used);
        self.add(block_of(&[
            (at::TYPE, kind),
            (at::OWNER, own),
            (at::PARENT, parent),
            (at::SUBTYPE, subtype),
        ]))
    }

    fn fill_folder(&mut self, parent: usize, folder: &Folder) {
        for (capitals, (name, node)) in folder {
            let subtype = if let Node::File(_) = node { FILE } else { FOLDER };
            let header = self.add_header(HEADER, subtype, parent);
            self.blocks[header] = named(self.blocks[header], name);
            let slot = at::TABLE + 4 * hash(capitals);
            let same_hash = longs(&self.blocks[parent][slot..]).next().unwrap_or(0);
            self.set(header, at::SAME_HASH, same_hash as usize);
            self.set(parent, slot, header);
            match node {
                Node::Folder(inner) => self.fill_folder(header, inner),
                Node::File(bytes) => self.fill_file(header, bytes),
            }
        }
    }

    fn fill_file(&mut self, header: usize, bytes: &[u8]) {
        self.set(header, at::FILE_SIZE, bytes.len());
        let (mut list, mut previous) = (header, header);
        for (index, part) in bytes.chunks(DATA_BYTES).enumerate() {
            let place = index % TABLE_LENGTH;
            if place == 0 && index > 0 {
                let extension = self.add_header(LIST, FILE, header);
                self.set(list, at::EXTENSION, extension);
                list = extension;
            }
            let fields = [
                (at::TYPE, DATA),
                (at::OWNER, header),
                (at::COUNT, index + 1),
                (at::SIZE, part.len()),
            ];
            let data = self.add(block_of(&fields));
            self.blocks[data][at::TABLE..][..part.len()].copy_from_slice(part);
            self.set(previous, at::NEXT_DATA, data);
            // A list is filled from its end.
            self.set(list, at::TABLE + 4 * (TABLE_LENGTH - 1 - place), data);
            self.set(list, at::COUNT, place + 1);
            previous = data;
        }
    }
}
