//! Makes the shipped pictures and sounds again: `cargo run -p copperfall-art --example redraw`.

use std::error::Error;
use std::fs::File;
use std::path::Path;

use iff_ilbm::Picture;

type Result = std::result::Result<(), Box<dyn Error>>;

fn main() -> Result {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (name, picture) in [
        ("matrix.iff", art::signature_picture()),
        ("../demos/matrix.iff", art::signature_picture()),
        ("../demos/near.iff", art::near_layer_picture()),
        ("../demos/falls.iff", art::falls_picture()),
    ] {
        std::fs::write(folder.join(name), picture.to_ilbm())?;
    }
    let game = folder.join("../demos/crane");
    for (name, picture) in art::crane::pictures() {
        write_png(&game.join(name).with_extension("png"), &picture)?;
    }
    for (name, sound) in art::crane::sounds() {
        write_wav(&game.join(name).with_extension("wav"), &sound)?;
    }
    Ok(())
}

fn write_png(path: &Path, picture: &Picture) -> Result {
    let (width, height) = (picture.header().width, picture.header().height);
    let mut encoder = png::Encoder::new(File::create(path)?, width.into(), height.into());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(picture.cmap.as_flattened());
    if picture.transparent_index() == Some(0) {
        encoder.set_trns(vec![0]);
    }
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.indices())?;
    Ok(writer.finish()?)
}

fn write_wav(path: &Path, sound: &[i8]) -> Result {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: art::crane::RATE,
        bits_per_sample: 8,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::create(path, spec)?;
    sound.iter().try_for_each(|&value| writer.write_sample(value))?;
    Ok(writer.finalize()?)
}
