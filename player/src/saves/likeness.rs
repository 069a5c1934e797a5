//! What a program is known by, wherever it has been since it saved. Stored records hold these.

use std::collections::BTreeSet;

use amos_runtime::Program;

/// So many of a program's lines, picked by their checksums, tell whether another is a version of it.
const SAMPLED_LINES: usize = 64;

/// Tells one file's contents from another's.
pub fn checksum(bytes: &[u8]) -> String {
    format!("{:08x} {}", crc32fast::hash(bytes), bytes.len())
}

/// The checksums of some of a program's lines.
pub fn sampled_lines(program: &Program) -> BTreeSet<u32> {
    let (mut least, hasher) = (BTreeSet::new(), crc32fast::Hasher::new());
    // Once there are enough, most lines can be passed over at once.
    let (mut bound, mut previous) = (u32::MAX, None);
    program.list(|line| {
        let mut hasher = hasher.clone();
        hasher.update(line.trim().as_bytes());
        let sum = hasher.finalize();
        if sum <= bound
            && previous.replace(sum) != Some(sum)
            && least.insert(sum)
            && least.len() > SAMPLED_LINES
        {
            bound = least.pop_last().unwrap_or(bound);
        }
    });
    least
}

/// Whether two programs have most of their [`sampled_lines`] in common.
pub fn share_most_lines(one: &BTreeSet<u32>, other: &BTreeSet<u32>) -> bool {
    2 * one.intersection(other).count() > one.union(other).count()
}
