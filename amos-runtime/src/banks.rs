//! Banks as files hold them, for making them and taking them apart with no program running.

pub use amos_system::audio::SavedModule;
pub use amos_system::banks::{BankInfo, ImageBank, ImageSet, SavedBank, SavedImage, SavedSample};
pub use amos_system::pictures::SavedPicture;
pub use amos_system::screens::{Format, Mode};
