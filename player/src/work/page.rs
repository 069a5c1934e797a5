//! One web page that plays a work.
//!
//! The player's own page is the kit: it holds, each in a `script` element with an `id`, the shell of
//! a shared page and each engine. They are gzipped and in Base64, as are a work's files.

use std::collections::BTreeMap;
use std::io::{Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::{Recipe, Work};
use crate::error::{Error, Result};
use crate::host::MemoryFiles;

/// Where the kit's shell takes the title, and after that the work and its engine. The number changes
/// whenever an older player would misread a work.
const SLOTS: [&str; 2] = ["{{title}}", "{{work-1}}"];
/// Browsers hold the page as one string, and a phone must unpack it.
const MOST_MEGABYTES: usize = 256;

#[derive(Serialize)]
struct Contents<'a, R> {
    engine: &'static str,
    #[serde(flatten)]
    work: &'a Work<R>,
    files: BTreeMap<String, String>,
}

/// The page for a work and its files, as [`Work::gather`] gives them.
pub fn page<R: Recipe>(work: &Work<R>, files: &MemoryFiles, kit: &str) -> Result<String> {
    let shell = unpack(part(kit, "shell")?).ok_or(Error::BadKit)?;
    let (head, rest) = shell.split_once(SLOTS[0]).ok_or(Error::BadKit)?;
    let (body, tail) = rest.split_once(SLOTS[1]).ok_or(Error::BadKit)?;
    let mut parts = String::new();
    for id in [format!("engine-{}", R::ENGINE), format!("worker-{}", R::ENGINE)] {
        parts += &element(&id, "application/gzip", part(kit, &id)?);
    }

    if files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() > MOST_MEGABYTES << 20 {
        return Err(Error::TooLargeForPage(MOST_MEGABYTES));
    }
    let packed = files.iter().map(|(path, bytes)| {
        let names: Vec<_> = path.iter().map(|name| name.to_string_lossy()).collect();
        Ok((names.join("/"), pack(bytes)?))
    });
    let contents = Contents { engine: R::ENGINE, work, files: packed.collect::<Result<_>>()? };
    // With no `<`, nothing in it can end its element or begin a comment.
    let json = serde_json::to_string(&contents).map_err(Error::library)?.replace('<', "\\u003c");
    parts += &element("work", "application/json", &json);

    let title = work.title.replace('&', "&amp;").replace('<', "&lt;");
    Ok([head, &title, body, &parts, tail].concat())
}

fn part<'a>(kit: &'a str, id: &str) -> Result<&'a str> {
    let find = || {
        let (_, rest) = kit.split_once(&format!("<script id=\"{id}\""))?;
        Some(rest.split_once('>')?.1.split_once('<')?.0)
    };
    find().ok_or(Error::BadKit)
}

fn element(id: &str, kind: &str, text: &str) -> String {
    format!("<script id=\"{id}\" type=\"{kind}\">{text}</script>\n")
}

fn pack(bytes: &[u8]) -> Result<String> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(gzip.finish()?))
}

fn unpack(text: &str) -> Option<String> {
    let (gzip, mut shell) = (BASE64_STANDARD.decode(text).ok()?, String::new());
    GzDecoder::new(gzip.as_slice()).take(1 << 24).read_to_string(&mut shell).ok()?;
    Some(shell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::work::RainRecipe;

    fn page_of(title: &str, slot: &str) -> Result<String> {
        let shell = pack(["<title>{{title}}</title>", slot].concat().as_bytes())?;
        let kit = [("shell", &*shell), ("engine-rain", "AAAA"), ("worker-rain", "BBBB")];
        let kit = kit.map(|(id, text)| element(id, "application/gzip", text)).concat();
        page(&Work::new(title, RainRecipe::default()), &MemoryFiles::default(), &kit)
    }

    #[test]
    fn a_title_stays_text_in_the_head_and_in_the_work() {
        let title = "</title></script><!--{{work-1}}&amp;";
        let html = page_of(title, SLOTS[1]).unwrap();
        assert!(
            html.starts_with("<title>&lt;/title>&lt;/script>&lt;!--{{work-1}}&amp;amp;</title>")
        );
        assert_eq!(html.matches("</script>").count(), 3);
        let work: serde_json::Value = serde_json::from_str(part(&html, "work").unwrap()).unwrap();
        assert_eq!(work["title"], title);
        assert_eq!(part(&html, "engine-rain").unwrap(), "AAAA");
    }

    #[test]
    fn the_kit_of_another_version_is_refused() {
        assert!(matches!(page_of("Rain", "{{work-0}}"), Err(Error::BadKit)));
    }
}
