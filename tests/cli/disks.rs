//! Programs on ADF disk images.

use crate::support::{Folder, assert_mentions};

const LONGS_PER_BLOCK: usize = 128;
const BLOCK_BYTES: usize = 4 * LONGS_PER_BLOCK;
const ROOT: usize = 880;

/// The block of the header of the entry with this index.
const fn header_block(index: usize) -> usize {
    ROOT + 2 + 2 * index
}

/// A floppy in the fast file system, with files of one block each.
pub fn disk(files: &[(&str, &str)]) -> Vec<u8> {
    disk_of_variant(1, files)
}

/// A path that ends in `/` is a folder. All that a folder holds is on one chain, in this order.
fn disk_of_variant(variant: u8, entries: &[(&str, &str)]) -> Vec<u8> {
    // Places in a header block, in long words.
    const TYPE: usize = 0;
    const OWN_BLOCK: usize = 1;
    const BLOCK_COUNT: usize = 2;
    const CHECKSUM: usize = 5;
    const FIRST_DATA_OR_LAST_CHAIN: usize = 77;
    const BITMAP: usize = 79;
    const FILE_SIZE: usize = 81;
    const LONG_NAME: usize = 82;
    const NAME: usize = 108;
    const NEXT: usize = 124;
    const PARENT: usize = 125;
    const SUBTYPE: usize = 127;
    let header = |name: &str, fields: &[(usize, usize)], subtype: i32| {
        let mut block = [[0; 4]; LONGS_PER_BLOCK];
        for &(place, value) in fields.iter().chain(&[(TYPE, 2)]) {
            block[place] = (value as u32).to_be_bytes();
        }
        block[SUBTYPE] = subtype.to_be_bytes();
        let name = [&[name.len() as u8], name.as_bytes()].concat();
        let place = if variant >= 6 && subtype != 1 { LONG_NAME } else { NAME };
        block[place..].as_flattened_mut()[..name.len()].copy_from_slice(&name);
        let sum = block.iter().fold(0u32, |sum, &long| sum.wrapping_sub(u32::from_be_bytes(long)));
        block[CHECKSUM] = sum.to_be_bytes();
        block
    };
    let split = |path: &str| path.trim_end_matches('/').rfind('/').map_or(0, |slash| slash + 1);
    let first_in = |folder: &str, from: usize| {
        let is_in = |&index: &usize| entries[index].0[..split(entries[index].0)] == *folder;
        (from..entries.len()).find(is_in).map_or(0, header_block)
    };

    let mut image = vec![0; 2 * ROOT * BLOCK_BYTES];
    let mut put = |block: usize, bytes: &[u8]| {
        image[block * BLOCK_BYTES..][..bytes.len()].copy_from_slice(bytes)
    };
    put(0, &[b'D', b'O', b'S', variant]);
    for (index, (path, content)) in entries.iter().enumerate() {
        let (block, (folder, name)) = (header_block(index), path.split_at(split(path)));
        let parent = entries.iter().position(|entry| entry.0 == folder).map_or(ROOT, header_block);
        let is_folder = path.ends_with('/');
        let fields = [
            (OWN_BLOCK, block),
            (BLOCK_COUNT, 1),
            (FIRST_DATA_OR_LAST_CHAIN, if is_folder { first_in(path, 0) } else { block + 1 }),
            (FILE_SIZE, content.len()),
            (NEXT, first_in(folder, index + 1)),
            (PARENT, parent),
        ];
        let subtype = if is_folder { 2 } else { -3 };
        put(block, header(name.trim_end_matches('/'), &fields, subtype).as_flattened());
        put(block + 1, content.as_bytes());
    }
    let root = [(FIRST_DATA_OR_LAST_CHAIN, first_in("", 0)), (BITMAP, ROOT + 1)];
    put(ROOT, header("Games", &root, 1).as_flattened());
    image
}

/// The files that `info` lists, and what it calls damaged.
fn survey(image: Vec<u8>) -> [String; 2] {
    let report = Folder::with("a.adf", image).stdout("info a.adf --json");
    let report: serde_json::Value = serde_json::from_str(&report).unwrap();
    ["files", "damaged"].map(|list| {
        let items = report[list].as_array().unwrap().iter();
        let paths = items.map(|item| item.get("path").unwrap_or(item).as_str().unwrap());
        paths.collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn a_damaged_header_hides_nothing_but_its_own_file() {
    let sound = disk(&[("A", "1"), ("B", "2"), ("Dir/", ""), ("Dir/C", "3"), ("E", "4")]);
    for (block, length, expected) in [
        (header_block(0), 8, ["B Dir/C E", "A"]),
        (header_block(1), BLOCK_BYTES, ["A Dir/C E", "/"]),
        (header_block(2), 8, ["A B Dir/C E", "Dir/"]),
        (header_block(2), BLOCK_BYTES, ["A B E Unnamed-886/C", "Unnamed-886/"]),
    ] {
        let mut image = sound.clone();
        image[block * BLOCK_BYTES..][..length].fill(0);
        assert_eq!(survey(image), expected);
    }
    let mut image = sound;
    image[ROOT * BLOCK_BYTES + 100] = 1;
    assert_eq!(survey(image), ["A B Dir/C E", "/"]);
}

#[test]
fn damage_does_not_bring_back_a_deleted_file() {
    let mut image = disk(&[("A", "1"), ("Deleted", "2")]);
    image[header_block(0) * BLOCK_BYTES] = 1;
    let bit = header_block(1) - 2;
    image[(ROOT + 1) * BLOCK_BYTES + 4 * (1 + bit / 32)..][..4]
        .copy_from_slice(&(1u32 << (bit % 32)).to_be_bytes());
    assert_eq!(survey(image), ["", "A"]);
}

#[test]
fn a_disk_with_long_names_has_them() {
    let long = "Folder/A name of more than thirty characters.asc";
    let image =
        disk_of_variant(7, &[("Folder/", ""), (long, "Print Exist(\"Games:b\")"), ("B", "")]);
    assert_eq!(
        Folder::with("a.adf", &image).stdout("run a.adf"),
        "-1
"
    );
    assert_eq!(survey(image), [format!("B {long}"), String::new()]);
}

#[test]
fn the_only_program_runs_and_sees_its_disk() {
    let folder = Folder::with(
        "a.adf",
        disk(&[("Game.asc", "Print Exist(\"Games:level\")"), ("Level", "1")]),
    );
    assert_eq!(folder.stdout("run a.adf"), "-1\n");
    assert_mentions(&folder.stdout("info a.adf"), &["Games", "Game.asc", "1 Level"]);
}

#[test]
fn several_programs_are_listed_and_one_can_be_chosen() {
    let folder = Folder::with("a.adf", disk(&[("One.asc", "Print 1"), ("Two.asc", "Print 2")]));
    assert_mentions(&folder.stdout("a.adf"), &["One.asc", "Two.asc", "--program"]);
    assert_mentions(&folder.failure("run a.adf", 1), &["One.asc", "Two.asc"]);
    assert_eq!(folder.stdout("run a.adf --program two"), " 2\n");
    assert_mentions(&folder.failure("run a.adf --program three", 1), &["a.adf", "three"]);
}
