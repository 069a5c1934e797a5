//! The samples of a saved bank: a count, an offset for each, and then each after its header.

use amiga::Ram;
use amos_syntax::latin1;

use super::BankName;
use super::file::take;
use super::saved::SavedBank;

const NAME: &BankName = b"Samples ";
/// Where `Sam Play` looks unless it is told otherwise.
const USUAL_NUMBER: u16 = 5;
const NAME_LENGTH: usize = 8;

/// One sample. An empty slot has no data.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedSample<'a> {
    /// A bank keeps its first eight characters.
    pub name: String,
    /// In hertz.
    pub rate: u16,
    /// Signed bytes.
    pub data: &'a [u8],
}

impl<'a> SavedSample<'a> {
    fn at(bank: &'a [u8], offset: usize) -> Option<Self> {
        let mut rest = bank.get(offset..).filter(|_| offset != 0)?;
        let name = latin1::decode(latin1::until_nul(take::<NAME_LENGTH>(&mut rest)?));
        let rate = u16::from_be_bytes(*take(&mut rest)?);
        let length = u32::from_be_bytes(*take(&mut rest)?) as usize;
        Some(Self { name: name.trim_end().into(), rate, data: &rest[..length.min(rest.len())] })
    }

    /// Paula plays whole words.
    fn record(&self) -> Vec<u8> {
        let (mut record, length) =
            (latin1::encode(&self.name), self.data.len().next_multiple_of(2));
        record.resize(NAME_LENGTH, b' ');
        record.extend(self.rate.to_be_bytes());
        record.extend((length as u32).to_be_bytes());
        record.extend(self.data);
        record.resize(record.len().next_multiple_of(2), 0);
        record
    }
}

impl SavedBank {
    /// Bank 5, with these samples.
    pub fn of_samples(samples: &[SavedSample]) -> Self {
        let (mut table, mut records) = ((samples.len() as u16).to_be_bytes().to_vec(), Vec::new());
        let first = table.len() + size_of::<u32>() * samples.len();
        for sample in samples {
            table.extend(((first + records.len()) as u32).to_be_bytes());
            records.extend(sample.record());
        }
        Self::of_data(USUAL_NUMBER, NAME, Ram::Chip, &[table, records].concat())
    }

    /// Its samples from number 1, if it is a bank of them.
    pub fn samples(&self) -> Option<Vec<SavedSample<'_>>> {
        let bank = self.data(&NAME[..4])?;
        let (count, table) = bank.split_first_chunk()?;
        let offsets = table.as_chunks().0.iter().take(u16::from_be_bytes(*count).into());
        let (mut samples, mut first_record) = (Vec::new(), usize::MAX);
        for offset in offsets.map(|&offset| u32::from_be_bytes(offset) as usize) {
            // A damaged count would take the samples' own bytes for offsets.
            if count.len() + size_of::<u32>() * samples.len() >= first_record {
                break;
            }
            first_record = if offset == 0 { first_record } else { first_record.min(offset) };
            samples.push(SavedSample::at(bank, offset).unwrap_or_default());
        }
        Some(samples)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_ends_at_the_first_sample_whatever_the_count_says() {
        let samples =
            [&[1; 40][..], &[2; 6]].map(|data| SavedSample { name: "a".into(), rate: 8000, data });
        let mut bank = SavedBank::of_samples(&samples);
        assert_eq!(bank.samples().unwrap(), samples);
        bank.file[20] = 0x7F;
        assert_eq!(bank.samples().unwrap(), samples);
    }
}
