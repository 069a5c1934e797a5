//! TURBO's own errors.

use amos_vm::{ErrorCode, Result, Stop, within};

use super::{MOST_RESERVED, SLOT};

/// The numbers are those that `Errn` gives, less 3072.
#[derive(Clone, Copy, Debug)]
pub(super) enum Error {
    ChecksReserved = 0,
    NoChecks = 1,
    ObjectReserved = 2,
    NoObject = 3,
    DrawBeyondObject = 4,
    MoveBeyondObject = 5,
    InkBeyondObject = 6,
    NotAnObjectFile = 7,
    StarsReserved = 8,
    NoStars = 9,
    StarsRunning = 10,
    ScrollStored = 11,
    NoScroll = 12,
    ScrollsRunning = 13,
    LimitSet = 14,
    NoLimit = 15,
    LimitTooHigh = 16,
    ObjectsRemain = 17,
    BeyondObjectLimit = 18,
    NoArea = 19,
    NoView = 20,
    AreaOfOtherScreen = 21,
    NoScene = 22,
    ScrollsNotRunning = 23,
    NotImages = 26,
    NotAScene = 28,
}

impl Error {
    fn message(self) -> &'static str {
        match self {
            Self::ChecksReserved => "Reserve Check needs a Check Erase first",
            Self::NoChecks => "no zones have been reserved with Reserve Check",
            Self::ObjectReserved => "this vector object exists already",
            Self::NoObject => "this vector object has not been reserved",
            Self::DrawBeyondObject | Self::MoveBeyondObject | Self::InkBeyondObject => {
                "the vector object has fewer elements than that"
            }
            Self::NotAnObjectFile => "the file was not written by Object Save",
            Self::StarsReserved => "Reserve Stars needs a Stars Erase first",
            Self::NoStars => "no stars have been reserved",
            Self::StarsRunning => "Stars Int On is in force already",
            Self::ScrollStored => "a scroll with this number is stored already",
            Self::NoScroll => "no scroll with this number is stored",
            Self::ScrollsRunning => "Blit Int On is in force already",
            Self::LimitSet => "a new limit needs a limit of 0 first",
            Self::NoLimit => "there is no limit to take away",
            Self::LimitTooHigh => "the highest limit is 32000",
            Self::ObjectsRemain => "the limit stays until all vector objects are erased",
            Self::BeyondObjectLimit => "the object's number is above Object Limit",
            Self::NoArea => "Scene 16 Def has not stored this area",
            Self::NoView => "the current screen has no scene view",
            Self::AreaOfOtherScreen => "Scene 16 Def stored this area for another screen",
            Self::NoScene => "no scene has been chosen with Scene Bank",
            Self::ScrollsNotRunning => "Blit Int On is not in force",
            Self::NotImages => "the bank holds neither icons nor sprites",
            Self::NotAScene => "the bank is too short for the scene's width and height",
        }
    }

    pub(super) fn when(self, condition: bool) -> Result {
        if condition { Err(self.into()) } else { Ok(()) }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        ErrorCode::of_extension(SLOT, error as u8).with(error.message())
    }
}

/// A limit may be set when there is none, and taken away with 0 when there is one.
pub(super) fn new_limit(old: usize, new: i32) -> Result<usize> {
    let new: usize = within(new, ..)?;
    Error::LimitTooHigh.when(new > MOST_RESERVED)?;
    Error::LimitSet.when(new > 0 && old > 0)?;
    Error::NoLimit.when(new == 0 && old == 0)?;
    Ok(new)
}
