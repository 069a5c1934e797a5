//! The IFF container: a `FORM` of named chunks.
//!
//! ```
//! use iff_ilbm::chunk::{ChunkId, Form};
//!
//! let form = Form::parse(b"FORM\0\0\0\x0eILBMANNO\0\0\0\x02hi")?;
//! assert_eq!(form.kind, ChunkId::ILBM);
//! assert_eq!(form.find(ChunkId(*b"ANNO")).unwrap().data, b"hi");
//! # Ok::<(), iff_ilbm::Error>(())
//! ```

pub use crate::chunk_id::ChunkId;
use crate::{Error, Result};

/// The bytes before a chunk's data: its name and its length.
const CHUNK_HEADER_LEN: usize = 8;

/// A chunk inside a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Chunk<'a> {
    /// Its name.
    pub id: ChunkId,
    /// As much of its data as the file holds.
    pub data: &'a [u8],
    /// Whether the file ends before the chunk does.
    pub is_cut: bool,
}

impl<'a> Chunk<'a> {
    /// The chunk that a file starts with. Its stated length is often wrong, so it is taken to
    /// reach the end of `file`.
    pub(crate) fn whole_file(file: &'a [u8]) -> Option<Self> {
        Some(Self { id: ChunkId::parse(file)?, data: file.get(CHUNK_HEADER_LEN..)?, is_cut: false })
    }

    /// The type and contents of a `FORM`, `CAT`, `LIST` or `PROP`.
    pub(crate) fn as_group(&self) -> Option<Form<'a>> {
        let groups = [ChunkId::FORM, ChunkId::CAT, ChunkId::LIST, ChunkId::PROP];
        let (&kind, contents) = self.data.split_first_chunk()?;
        groups.contains(&self.id).then_some(Form { kind: ChunkId(kind), contents })
    }

    /// The chunk as a nested `FORM`, if it is one.
    pub fn as_form(&self) -> Option<Form<'a>> {
        self.as_group().filter(|_| self.id == ChunkId::FORM)
    }
}

/// A chunk that is kept for writing.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct OwnedChunk {
    /// Its name.
    pub id: ChunkId,
    /// Its data, without padding.
    pub data: Vec<u8>,
}

impl From<Chunk<'_>> for OwnedChunk {
    fn from(chunk: Chunk<'_>) -> Self {
        Self { id: chunk.id, data: chunk.data.to_vec() }
    }
}

/// A typed group of chunks.
#[derive(Debug, Clone, Copy)]
pub struct Form<'a> {
    /// What the group holds, such as [`ChunkId::ILBM`].
    pub kind: ChunkId,
    contents: &'a [u8],
}

impl<'a> Form<'a> {
    /// The `FORM` that a file starts with. Its stated length is often wrong, so it is taken
    /// to reach the end of `file`.
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        Chunk::whole_file(file).and_then(|chunk| chunk.as_form()).ok_or(Error::NotIff)
    }

    /// Its chunks, in order.
    pub fn chunks(&self) -> Chunks<'a> {
        Chunks::new(self.contents)
    }

    /// Its first chunk with this name.
    pub fn find(&self, id: ChunkId) -> Option<Chunk<'a>> {
        self.chunks().find(|chunk| chunk.id == id)
    }
}

/// Walks a run of chunks, up to the end of the data or the first thing that is no chunk.
#[derive(Debug, Clone)]
pub struct Chunks<'a> {
    rest: &'a [u8],
}

impl<'a> Chunks<'a> {
    /// Starts at the first byte of a chunk's name.
    pub fn new(data: &'a [u8]) -> Self {
        Self { rest: data }
    }

    /// The bytes that have not been walked yet.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }
}

impl<'a> Iterator for Chunks<'a> {
    type Item = Chunk<'a>;

    fn next(&mut self) -> Option<Chunk<'a>> {
        let id = ChunkId::parse(self.rest)?;
        let (&[_, _, _, _, length @ ..], after) =
            self.rest.split_first_chunk::<CHUNK_HEADER_LEN>()?;
        let length = u32::from_be_bytes(length) as usize;
        let (data, rest) = after.split_at(length.min(after.len()));
        let padded = rest.get(length % 2..).unwrap_or_default();
        // Some writers leave out the pad byte after a chunk of odd length.
        let pad_is_missing = ChunkId::parse(padded).is_none() && ChunkId::parse(rest).is_some();
        self.rest = if pad_is_missing { rest } else { padded };
        Some(Chunk { id, data, is_cut: data.len() < length })
    }
}

/// Appends a chunk whose data `fill` appends, with its length and padding.
pub(crate) fn write_with(out: &mut Vec<u8>, id: ChunkId, fill: impl FnOnce(&mut Vec<u8>)) {
    out.extend(id.0);
    let length_at = out.len();
    out.extend([0; 4]);
    let start = out.len();
    fill(out);
    let length = out.len() - start;
    // Readers bound a chunk by the file, so one past 4 GB is best marked as the longest.
    let stated = u32::try_from(length).unwrap_or(u32::MAX);
    out[length_at..start].copy_from_slice(&stated.to_be_bytes());
    out.resize(out.len() + length % 2, 0);
}

/// Appends a chunk.
pub fn write(out: &mut Vec<u8>, id: ChunkId, data: &[u8]) {
    write_with(out, id, |out| out.extend_from_slice(data));
}

/// Appends a `FORM` whose chunks `fill` appends.
pub fn write_form(out: &mut Vec<u8>, kind: ChunkId, fill: impl FnOnce(&mut Vec<u8>)) {
    write_with(out, ChunkId::FORM, |out| {
        out.extend(kind.0);
        fill(out);
    });
}
