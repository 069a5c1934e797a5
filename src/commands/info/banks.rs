//! What banks hold: each image and each sample.

use amos_runtime::banks::{BankInfo, SavedBank, SavedImage, SavedPicture, SavedSample};
use serde_json::{Value, json};

use super::Report;
use crate::banks::summary;

impl Report {
    pub(super) fn add_banks(&mut self, banks: &[SavedBank]) {
        let (text, fields): (String, Vec<_>) = banks.iter().map(describe).unzip();
        self.add("banks", &text, json!({ "banks": fields }));
    }
}

fn describe(bank: &SavedBank) -> (String, Value) {
    let images = bank.images().into_iter().flat_map(|set| set.images).zip(1..).map(image);
    let samples = bank.samples().into_iter().flatten().zip(1..).map(sample);
    let (lines, mut contents): (String, Vec<_>) = images.chain(samples).unzip();
    contents.extend(SavedPicture::in_bank(bank).map(|SavedPicture { format, .. }| {
        json!({ "width": format.width, "height": format.height, "planes": format.depth })
    }));
    let BankInfo { number, name, length, images } = bank.info();
    let fields = json!({ "number": number, "name": name, "bytes": length, "images": images, "contents": contents });
    (format!("{}\n{lines}", summary(bank)), fields)
}

fn image((image, number): (SavedImage, usize)) -> (String, Value) {
    let SavedImage { width, height, depth, hot_spot: (x, y), .. } = image;
    let text = match depth {
        0 => "empty".into(),
        _ => format!("{width}x{height}, {depth} planes, hot spot {x},{y}"),
    };
    let fields = json!({ "number": number, "width": width, "height": height, "planes": depth, "hot_spot": [x, y] });
    (format!("  image {number}: {text}\n"), fields)
}

fn sample((SavedSample { name, rate, data }, number): (SavedSample, usize)) -> (String, Value) {
    let (bytes, seconds) = (data.len(), data.len() as f64 / f64::from(rate.max(1)));
    let text = match bytes {
        0 => "empty".into(),
        _ => format!("{name:?}, {bytes} bytes at {rate} Hz, {seconds:.2} s"),
    };
    let fields = json!({ "number": number, "name": name, "rate": rate, "bytes": bytes });
    (format!("  sample {number}: {text}\n"), fields)
}
