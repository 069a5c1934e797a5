use iff_ilbm::{Crng, Picture};

#[test]
fn the_shipped_waterfall_is_what_the_code_draws_and_uses_every_colour_of_its_ranges() {
    let file = art::falls_picture().to_ilbm();
    let shipped = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../demos/falls.iff"));
    assert!(file == shipped.unwrap(), "run `cargo run -p copperfall-art --example redraw`");
    let picture = Picture::read(&file).unwrap();
    let ranges = [(12, 19, -12.5), (20, 25, -6.25), (26, 31, -6.25)];
    assert_eq!(picture.ranges, ranges.map(|(low, high, rate)| Crng::new(low, high, rate).into()));
    let indices = picture.indices();
    assert!((12..32).all(|colour| indices.contains(&colour)));
}
