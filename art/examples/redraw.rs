//! Redraws the shipped pictures: `cargo run -p copperfall-art --example redraw`.

use std::path::Path;

fn main() -> std::io::Result<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    for (name, picture) in [
        ("matrix.iff", art::signature_picture()),
        ("../demos/matrix.iff", art::signature_picture()),
        ("../demos/near.iff", art::near_layer_picture()),
        ("../demos/falls.iff", art::falls_picture()),
    ] {
        std::fs::write(folder.join(name), picture.to_ilbm())?;
    }
    Ok(())
}
