//! Banks in `.Abk` files, and after the source of a tokenised program.

use amiga::{Amiga, Ram};
use amos_syntax::latin1;
use amos_vm::{ErrorCode, Result};

use super::images::ImageFile;
use super::{BankName, Banks, ImageBank};

const ONE_BANK: &[u8] = b"AmBk";
pub(super) const ALL_BANKS: &[u8] = b"AmBs";
/// The length shares a long word with flags, of which the highest marks a data bank.
const LENGTH_MASK: u32 = 0x0FFF_FFFF;
const IS_DATA: u32 = 1 << 31;
/// Where a bank that was saved without a number goes.
const DEFAULT_NUMBER: u16 = 5;

/// What a file says of one bank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BankInfo {
    /// The number that it is loaded as.
    pub number: u16,
    /// Its kind, such as `Sprites` or `Music`.
    pub name: String,
    /// Its size in bytes.
    pub length: usize,
    /// How many images it has, if it is the sprite or the icon bank.
    pub images: Option<usize>,
}

/// Why banks cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BankError {
    /// The signature is not that of a bank.
    #[error("it is not an AMOS bank")]
    NotABank,
    /// The file ends inside a bank.
    #[error("a bank is cut short")]
    CutShort,
}

/// The banks in an `.Abk` file, or in the block that follows a program's source.
pub fn describe_banks(bytes: &[u8]) -> std::result::Result<Vec<BankInfo>, BankError> {
    Ok(parse(bytes)?.iter().map(Stored::info).collect())
}

pub(super) struct PlainBank<'a> {
    pub(super) number: u16,
    pub(super) name: &'a BankName,
    pub(super) ram: Ram,
    pub(super) is_data: bool,
    pub(super) contents: &'a [u8],
}

impl<'a> PlainBank<'a> {
    /// Takes a bank from `rest`, which starts after the signature.
    pub(super) fn take(rest: &mut &'a [u8]) -> Option<Self> {
        let number = u16::from_be_bytes(*take(rest)?);
        let is_chip = *take(rest)? == [0, 0];
        let length = u32::from_be_bytes(*take(rest)?);
        let name: &BankName = take(rest)?;
        Some(Self {
            number: if number == 0 { DEFAULT_NUMBER } else { number },
            name,
            ram: if is_chip { Ram::Chip } else { Ram::Fast },
            is_data: length & IS_DATA != 0,
            contents: rest
                .split_off(..((length & LENGTH_MASK) as usize).checked_sub(name.len())?)?,
        })
    }

    pub(super) fn to_file(&self) -> Vec<u8> {
        let length = (self.name.len() + self.contents.len()) as u32;
        let flags = if self.is_data { IS_DATA } else { 0 };
        let ram = u16::from(self.ram == Ram::Fast).to_be_bytes();
        let (number, length) = (self.number.to_be_bytes(), (length | flags).to_be_bytes());
        [ONE_BANK, &number, &ram, &length, self.name, self.contents].concat()
    }
}

pub(super) fn take<'a, const N: usize>(rest: &mut &'a [u8]) -> Option<&'a [u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

pub(super) enum Stored<'a> {
    Plain(PlainBank<'a>),
    Images(ImageFile<'a>, &'a [u8]),
}

impl Stored<'_> {
    pub(super) fn info(&self) -> BankInfo {
        match self {
            Self::Plain(bank) => BankInfo {
                number: bank.number,
                name: text(bank.name),
                length: bank.contents.len(),
                images: None,
            },
            Self::Images(file, _) => file.kind.info(file.images.len(), file.length),
        }
    }
}

impl ImageBank {
    pub(super) fn info(self, images: usize, length: usize) -> BankInfo {
        let (number, name) = (self.number() as u16, text(self.name()));
        BankInfo { number, name, length, images: Some(images) }
    }
}

fn text(name: &BankName) -> String {
    latin1::decode(name).trim_end_matches([' ', '\0']).to_owned()
}

pub(super) fn parse(bytes: &[u8]) -> std::result::Result<Vec<Stored<'_>>, BankError> {
    let (mut rest, mut count) = (bytes, 1);
    if let Some(after) = bytes.strip_prefix(ALL_BANKS) {
        rest = after;
        count = u16::from_be_bytes(*take(&mut rest).ok_or(BankError::CutShort)?);
    }
    let next = |_| {
        if let Some(after) = rest.strip_prefix(ONE_BANK) {
            rest = after;
            PlainBank::take(&mut rest).map(Stored::Plain).ok_or(BankError::CutShort)
        } else if ImageBank::of_file(rest).is_some() {
            let file = ImageFile::parse(rest).ok_or(BankError::CutShort)?;
            let bytes = rest.split_off(..file.length).ok_or(BankError::CutShort)?;
            Ok(Stored::Images(file, bytes))
        } else if rest.is_empty() && !bytes.is_empty() {
            Err(BankError::CutShort)
        } else {
            Err(BankError::NotABank)
        }
    };
    (0..count).map(next).collect()
}

impl Banks {
    /// Loads the banks that follow a tokenised program's source, if there are any.
    pub fn load_with_program(&mut self, amiga: &mut Amiga, bytes: &[u8]) -> Result {
        if !bytes.starts_with(ALL_BANKS) {
            return Ok(());
        }
        self.load(amiga, "the program", bytes, None)
    }

    /// Loads a file of one bank, or one of all banks, which replace those that there are.
    ///
    /// A plain bank takes `number` as its own. Images are added to their bank unless it is 0.
    pub fn load(
        &mut self,
        amiga: &mut Amiga,
        origin: &str,
        bytes: &[u8],
        number: Option<i32>,
    ) -> Result {
        let banks = parse(bytes)
            .map_err(|cause| ErrorCode::I_O_ERROR.with(format!("{origin}: {cause}")))?;
        let is_set = bytes.starts_with(ALL_BANKS);
        if is_set {
            self.erase_chosen(amiga, |_| true);
        }
        let number = number.filter(|_| !is_set);
        for stored in banks {
            match stored {
                // AMOS tests the low word of the number, and that of an omitted one is 0.
                Stored::Images(_, bytes) => {
                    self.load_images(amiga, bytes, number.is_some_and(|n| n as u16 != 0))?;
                }
                Stored::Plain(bank) => {
                    let number = number.filter(|&n| n > 0).unwrap_or(bank.number.into());
                    let length = bank.contents.len();
                    let home =
                        self.reserve(amiga, number, bank.name, bank.ram, bank.is_data, length)?;
                    amiga.write(home.start, bank.contents);
                }
            }
        }
        Ok(())
    }

    /// One bank as a file.
    pub fn file_of(&mut self, amiga: &mut Amiga, number: i32) -> Result<Vec<u8>> {
        let bank = self.get(number)?;
        if let Some(table) = bank.image_table(amiga) {
            return Ok(table.to_file(amiga));
        }
        let plain = PlainBank {
            number: number as u16,
            name: &bank.name(amiga),
            ram: Ram::at(bank.start),
            is_data: bank.is_data,
            contents: bank.bytes(amiga),
        };
        Ok(plain.to_file())
    }

    /// Every bank as one file.
    pub fn file_of_all(&mut self, amiga: &mut Amiga) -> Result<Vec<u8>> {
        let banks = self.all();
        let mut file = [ALL_BANKS, &(banks.len() as u16).to_be_bytes()].concat();
        for (number, _) in banks {
            file.extend(self.file_of(amiga, number)?);
        }
        Ok(file)
    }
}
