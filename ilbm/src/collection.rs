//! Finds the pictures in a file: a single `FORM`, or many in a `CAT` or a `LIST`.

use std::collections::HashSet;

use crate::chunk::{Chunk, Form};
use crate::{Animation, ChunkId, Error, Limits, Picture, Result, powerpacker};

/// Real files nest three or four groups.
const MAX_DEPTH: usize = 16;
const STILL_FORMS: [ChunkId; 3] = [ChunkId::ILBM, ChunkId::PBM, ChunkId::ACBM];

/// The pictures and animations of a file, in order. Most files have one; a `CAT` or a `LIST` can
/// have many.
///
/// ```
/// # use iff_ilbm::{ChunkId, Collection, Header, Limits, Picture, chunk};
/// # let form = Picture::blank(Header::new(16, 16, 1))?.to_bytes();
/// # let mut file = Vec::new();
/// # chunk::write(&mut file, ChunkId::CAT, &[b"ILBM", &form[..], &form].concat());
/// for member in Collection::parse(&file)?.members() {
///     assert_eq!(member.picture(Limits::default())?.header().width, 16);
/// }
/// # Ok::<(), iff_ilbm::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Collection<'a> {
    /// Never empty.
    members: Vec<Member<'a>>,
}

/// One picture or animation of a [`Collection`].
#[derive(Debug, Clone)]
pub struct Member<'a> {
    form: Form<'a>,
    /// The `PROP`s of the lists around it, from the outermost.
    shared: Vec<Form<'a>>,
}

impl<'a> Collection<'a> {
    /// Finds the pictures in a file that is not [crunched](crate::powerpacker), without reading
    /// them. A file with none is an error.
    pub fn parse(file: &'a [u8]) -> Result<Self> {
        let whole = Chunk::whole_file(file).ok_or(Error::NotIff)?;
        let kind = whole.as_group().ok_or(Error::NotIff)?.kind;
        let mut collection = Self { members: Vec::new() };
        collection.gather(whole, &[], MAX_DEPTH);
        if collection.members.is_empty() {
            let name = if whole.id == ChunkId::FORM { kind } else { whole.id };
            return Err(Error::NotAPicture(name));
        }
        Ok(collection)
    }

    /// The first member.
    pub fn first(&self) -> &Member<'a> {
        &self.members[0]
    }

    /// All members, of which there is at least one.
    pub fn members(&self) -> &[Member<'a>] {
        &self.members
    }

    fn gather(&mut self, chunk: Chunk<'a>, shared: &[Form<'a>], depth_left: usize) {
        let Some(group) = chunk.as_group() else {
            return;
        };
        let is_picture = STILL_FORMS.contains(&group.kind) || group.kind == ChunkId::ANIM;
        if chunk.id == ChunkId::FORM && is_picture {
            self.members.push(Member { form: group, shared: shared.to_vec() });
        } else if chunk.id != ChunkId::PROP && depth_left > 0 {
            let props = (group.chunks())
                .filter(|inner| chunk.id == ChunkId::LIST && inner.id == ChunkId::PROP)
                .filter_map(|inner| inner.as_group());
            // A list has at most one PROP for each type of form.
            let own = STILL_FORMS.iter().filter_map(|&kind| props.clone().find(|p| p.kind == kind));
            let shared: Vec<_> = shared.iter().copied().chain(own).collect();
            for inner in group.chunks() {
                self.gather(inner, &shared, depth_left - 1);
            }
        }
    }
}

impl Member<'_> {
    /// Reads the picture, or the first frame of the animation.
    pub fn picture(&self, limits: Limits) -> Result<Picture> {
        let mut form = self.form;
        if form.kind == ChunkId::ANIM {
            let first = form.chunks().find_map(|chunk| chunk.as_form());
            form = first.ok_or(Error::MissingChunk(ChunkId::FORM))?;
        }
        // A property comes from the innermost group that has it.
        let (mut inherited, mut taken) = (Vec::new(), HashSet::new());
        let mut inner = form;
        for &prop in self.shared.iter().rev().filter(|prop| prop.kind == form.kind) {
            taken.extend(inner.chunks().map(|chunk| chunk.id));
            inherited.extend(prop.chunks().filter(|chunk| !taken.contains(&chunk.id)));
            inner = prop;
        }
        Picture::from_chunks(form.kind, inherited.into_iter().chain(form.chunks()), limits)
    }

    /// Reads the animation, or the picture as an animation of one frame.
    pub fn animation(&self, limits: Limits) -> Result<Animation> {
        Ok(Animation::from_form(self.picture(limits)?, self.form))
    }
}

impl Picture {
    /// Reads an ILBM, PBM or ACBM file, or the first frame of an ANIM, crunched or not. Of
    /// a [`Collection`] it reads the first picture.
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::read_with(file, Limits::default())
    }

    /// [`Self::read`], with other limits.
    pub fn read_with(file: &[u8], limits: Limits) -> Result<Self> {
        Collection::parse(&powerpacker::unpack(file)?)?.first().picture(limits)
    }
}

impl Animation {
    /// Reads an ANIM, or any file that [`Picture::read`] does. A damaged frame ends the
    /// animation, with a warning on the [first picture](Self::first).
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::read_with(file, Limits::default())
    }

    /// [`Self::read`], with other limits.
    pub fn read_with(file: &[u8], limits: Limits) -> Result<Self> {
        Collection::parse(&powerpacker::unpack(file)?)?.first().animation(limits)
    }
}
