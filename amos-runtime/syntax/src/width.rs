//! The sizes in which the 68000 reads and writes numbers.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    Byte = 1,
    Word = 2,
    Long = 4,
}

impl Width {
    /// The number at the start of `bytes`, if they are enough. Only a long word has a sign.
    #[inline(always)]
    pub fn read(self, bytes: &[u8]) -> Option<i32> {
        Some(match self {
            Self::Byte => (*bytes.first()?).into(),
            Self::Word => u16::from_be_bytes(*bytes.first_chunk()?).into(),
            Self::Long => i32::from_be_bytes(*bytes.first_chunk()?),
        })
    }

    /// Writes the low bytes of `value` at the start of `bytes`, if they are enough.
    #[inline(always)]
    pub fn write(self, bytes: &mut [u8], value: i32) -> Option<()> {
        match self {
            Self::Byte => *bytes.first_mut()? = value as u8,
            Self::Word => *bytes.first_chunk_mut()? = (value as u16).to_be_bytes(),
            Self::Long => *bytes.first_chunk_mut()? = value.to_be_bytes(),
        }
        Some(())
    }
}
