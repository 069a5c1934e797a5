//! Knows HEIC and AVIF stills, which the host decodes.

const STILL_BRANDS: [&[u8; 4]; 5] = [b"mif1", b"mif3", b"heic", b"heix", b"avif"];
const SEQUENCE_BRANDS: [&[u8; 4]; 2] = [b"msf1", b"avis"];

/// Whether a file that starts like this is a HEIF picture, and not a sequence.
pub fn is_heif(head: &[u8]) -> bool {
    let first_box =
        head.first_chunk().and_then(|&size| head.get(4..u32::from_be_bytes(size) as usize));
    let brands = first_box.and_then(|tagged| tagged.strip_prefix(b"ftyp")).unwrap_or_default();
    let has_any = |wanted: &[_]| brands.as_chunks().0.iter().any(|brand| wanted.contains(&brand));
    has_any(&STILL_BRANDS) && !has_any(&SEQUENCE_BRANDS)
}
