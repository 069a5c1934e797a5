use std::fs::File;
use std::io::BufReader;

const ADVICE: &str = "run `cargo run -p copperfall-art --example redraw`";

fn shipped(name: &str, ending: &str) -> BufReader<File> {
    let folder = env!("CARGO_MANIFEST_DIR");
    BufReader::new(File::open(format!("{folder}/../demos/crane/{name}.{ending}")).unwrap())
}

#[test]
fn the_games_pictures_and_sounds_are_what_the_code_makes() {
    for (name, picture) in art::crane::pictures() {
        let mut reader = png::Decoder::new(shipped(name, "png")).read_info().unwrap();
        let mut indices = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut indices).unwrap();
        let palette = reader.info().palette.as_deref();
        assert!(indices == picture.indices(), "{name}: {ADVICE}");
        assert!(palette == Some(picture.cmap.as_flattened()), "{name}: {ADVICE}");
    }
    for (name, sound) in art::crane::sounds() {
        let reader = hound::WavReader::new(shipped(name, "wav")).unwrap();
        assert!(reader.into_samples::<i8>().flatten().eq(sound), "{name}: {ADVICE}");
    }
}
