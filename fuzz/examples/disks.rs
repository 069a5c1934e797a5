//! Any disk image or archive opens within its limits and with plain paths, or is refused.

#![no_main]

use amos_runtime::{Disk, MAX_DISK_BYTES};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let Ok(disk) = Disk::from_image(file, "") else {
        return;
    };
    assert!(disk.files().map(|(_, bytes)| bytes.len() as u64).sum::<u64>() <= MAX_DISK_BYTES);
    assert!(!disk.is_archive() || disk.files().all(|(path, _)| !path.starts_with("../")));
});
