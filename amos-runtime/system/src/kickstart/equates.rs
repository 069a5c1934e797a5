//! The names that `Equ`, `Lvo` and `Struc` know.

use std::collections::HashMap;

use amos_syntax::{StoredEquate, latin1};
use amos_vm::{Result, Stop};
use ocs::Register;

use super::library::Library;
use crate::files::Files;

/// Where AMOS Professional keeps its own list, with a line such as `LN_NAME:$A,6` for each.
const FILE: &[u8] = b"AMOSPro_Productivity1:Equates/AMOSPro_System_Equates";

/// What lies at a place in a structure. AMOS numbers these from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Byte,
    Word,
    Long,
    UnsignedByte,
    UnsignedWord,
    UnsignedLong,
    Pointer,
}

use Field::{Byte, Long, Pointer, UnsignedByte, UnsignedLong, UnsignedWord, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Equate {
    pub value: i32,
    /// `None` for a plain constant.
    pub field: Option<Field>,
}

impl Equate {
    /// With AMOS's number for its kind of field.
    fn new(value: i32, kind: u8) -> Self {
        let all = [Byte, Word, Long, UnsignedByte, UnsignedWord, UnsignedLong, Pointer];
        Self { value, field: all.get(usize::from(kind)).copied() }
    }
}

/// The structures that the stand-in's functions use: the offset of the first field, and each
/// field's name and kind. A name with no kind marks the place that it stands at.
type Structure = (i32, &'static [(&'static str, Option<Field>)]);
macro_rules! structures {
    ($($first:literal: $($name:ident $(($field:ident))?)*;)*) => {
        &[$(($first, &[$((stringify!($name), structures!(@ $($field)?))),*])),*]
    };
    (@) => { None };
    (@ $field:ident) => { Some($field) };
}
const STRUCTURES: &[Structure] = structures! {
    0: LN_SUCC(Pointer) LN_PRED(Pointer) LN_TYPE(UnsignedByte) LN_PRI(Byte) LN_NAME(Pointer) LN_SIZE;
    14: IS_DATA(Pointer) IS_CODE(Pointer) IS_SIZE;
    20: LIB_VERSION(UnsignedWord) LIB_REVISION(UnsignedWord);
    62: MaxLocMem(UnsignedLong);
    276: ThisTask(Pointer);
    294: IDNestCnt(Byte) TDNestCnt(Byte) AttnFlags(UnsignedWord);
    530: VBlankFrequency(UnsignedByte) PowerSupplyFrequency(UnsignedByte);
    20: IO_DEVICE(Pointer) IO_UNIT(Pointer) IO_COMMAND(UnsignedWord) IO_FLAGS(UnsignedByte)
        IO_ERROR(Byte) IO_SIZE IO_ACTUAL(UnsignedLong) IO_LENGTH(UnsignedLong) IO_DATA(Pointer)
        IO_OFFSET(UnsignedLong) IOSTD_SIZE;
    0: ds_Days(Long) ds_Minute(Long) ds_Tick(Long) ds_SIZEOF;
    0: fib_DiskKey(Long) fib_DirEntryType(Long) fib_FileName;
    116: fib_Protection(Long) fib_EntryType(Long) fib_Size(Long) fib_NumBlocks(Long) fib_DateStamp;
    144: fib_Comment;
    260: fib_SIZEOF;
    0: id_NumSoftErrors(Long) id_UnitNumber(Long) id_DiskState(Long) id_NumBlocks(Long)
        id_NumBlocksUsed(Long) id_BytesPerBlock(Long) id_DiskType(Long) id_VolumeNode(Long)
        id_InUse(Long) id_SIZEOF;
    148: pr_Result2(Long);
    184: pr_WindowPtr(Pointer);
};

/// Runs of constants: what each name starts with, the first value, and the rest of the names.
const RUNS: [(&str, i32, &str); 15] = [
    ("MODE_", 1004, "READWRITE OLDFILE NEWFILE"),
    ("OFFSET_", -1, "BEGINNING CURRENT END"),
    ("ACCESS_", -2, "READ WRITE"),
    ("", -2, "SHARED_LOCK EXCLUSIVE_LOCK"),
    ("DOS", -1, "TRUE FALSE"),
    ("TICKS_", 50, "PER_SECOND"),
    ("ID_", 80, "WRITE_PROTECTED VALIDATING VALIDATED"),
    ("ERROR_", 202, "OBJECT_IN_USE OBJECT_EXISTS DIR_NOT_FOUND OBJECT_NOT_FOUND"),
    ("ERROR_", 232, "NO_MORE_ENTRIES"),
    ("NT_", 0, "UNKNOWN TASK INTERRUPT DEVICE MSGPORT MESSAGE"),
    // These number bits. With `F` for the `B`, each is the bit's value.
    ("MEMB_", 0, "PUBLIC CHIP FAST"),
    ("MEMB_", 16, "CLEAR LARGEST REVERSE TOTAL"),
    ("FIBB_", 0, "DELETE EXECUTE WRITE READ ARCHIVE PURE SCRIPT"),
    ("AFB_", 0, "68010 68020 68030 68040 68881 68882"),
    (
        "INTB_",
        0,
        "TBE DSKBLK SOFTINT PORTS COPER VERTB BLIT AUD0 AUD1 AUD2 AUD3 RBF DSKSYNC EXTER INTEN SETCLR",
    ),
];

/// What a program has stored beside its own tokens comes first, then AMOS's list if the program
/// can see one, and then what is known here.
#[derive(Default)]
pub struct Equates {
    known: HashMap<String, Equate>,
    has_read_file: bool,
}

impl Equates {
    pub fn define(&mut self, stored: &StoredEquate) {
        self.known.insert(stored.name.clone(), Equate::new(stored.value, stored.kind));
    }

    pub fn get(&mut self, files: &mut Files, name: &str) -> Result<Equate> {
        if !self.known.contains_key(name) && !std::mem::replace(&mut self.has_read_file, true) {
            let list = latin1::decode(&files.read(FILE).unwrap_or_default());
            for (name, equate) in list.lines().filter_map(parse) {
                self.known.entry(name.into()).or_insert(equate);
            }
        }
        if let Some(&equate) = self.known.get(name) {
            return Ok(equate);
        }
        let equate = built_in(name).ok_or_else(|| {
            Stop::unsupported(format!("without {}, the equate {name:?}", latin1::decode(FILE)))
        })?;
        self.known.insert(name.into(), equate);
        Ok(equate)
    }
}

fn parse(line: &str) -> Option<(&str, Equate)> {
    let (name, rest) = line.trim().split_once(':')?;
    let (value, kind) = rest.split_once(',')?;
    let value = match value.strip_prefix('$') {
        Some(hex) => u32::from_str_radix(hex, 16).ok()?.cast_signed(),
        None => value.parse().ok()?,
    };
    Some((name, Equate::new(value, kind.parse().ok()?)))
}

fn built_in(name: &str) -> Option<Equate> {
    let in_structure = STRUCTURES.iter().find_map(|&(first, fields)| {
        let index = fields.iter().position(|&(other, _)| other == name)?;
        let before: i32 = fields[..index].iter().filter_map(|it| it.1).map(Field::bytes).sum();
        Some(Equate { value: first + before, field: fields[index].1 })
    });
    let value = || {
        in_run(name)
            .or_else(|| 1i32.checked_shl(in_run(&name.replacen("F_", "B_", 1))? as u32))
            .or_else(|| Library::offset_of(name.strip_prefix("_LVO")?))
            .or_else(|| {
                let mut offsets = (0..0x200).step_by(2);
                offsets
                    .find(|&it| Register::at(it).to_string().to_lowercase() == name)
                    .map(i32::from)
            })
    };
    in_structure.or_else(|| Some(Equate { value: value()?, field: None }))
}

fn in_run(name: &str) -> Option<i32> {
    RUNS.iter().find_map(|&(start, first, names)| {
        let rest = name.strip_prefix(start)?;
        Some(first + names.split(' ').position(|other| other == rest)? as i32)
    })
}

impl Field {
    pub fn bytes(self) -> i32 {
        match self {
            Byte | UnsignedByte => 1,
            Word | UnsignedWord => 2,
            Long | UnsignedLong | Pointer => 4,
        }
    }
}
