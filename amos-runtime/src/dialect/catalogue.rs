//! Every release that is known: those that are built, and those in `catalogue.txt`.

use std::sync::LazyLock;

use amos_syntax::{Action, Form, Keyword};

use super::release::{BUILT, Release};
use crate::extensions::EXTENSIONS;

/// It is read once, so what it leaks is bounded.
static LISTED: LazyLock<Vec<Release>> = LazyLock::new(|| {
    let sections = include_str!("catalogue.txt").split("\n# ").skip(1);
    sections.map(|section| release(section).expect("the catalogue is well formed")).collect()
});

/// The likeliest first.
pub(super) fn releases() -> impl Iterator<Item = &'static Release> + Clone {
    BUILT.iter().chain(LISTED.iter())
}

/// The first release of each extension.
pub(super) fn extensions() -> impl Iterator<Item = &'static Release> {
    let mut seen = std::collections::HashSet::new();
    releases().filter(move |release| seen.insert(release.name))
}

fn release(section: &'static str) -> Option<Release> {
    let (heading, table) = section.split_once('\n')?;
    let [name, version, slot] = heading.trim().split(", ").collect::<Vec<_>>().try_into().ok()?;
    let mut listed: Vec<(&str, Vec<Form>)> = Vec::new();
    for entry in table.trim_end().split_terminator(']') {
        let (spelling, form) = entry.trim_start().split_once('[')?;
        let (token, signature) = form.split_once(' ')?;
        let token = u16::from_str_radix(token, 16).ok()?;
        if !spelling.is_empty() {
            listed.push((spelling, Vec::new()));
        }
        let form = |usage: String| Form { token, usage: usage.leak(), action: Action::Unbuilt };
        listed.last_mut()?.1.extend(usages(signature)?.into_iter().map(form));
    }
    let built = EXTENSIONS.iter().copied().find(|extension| extension.name == name);
    let mut tokens = Vec::new();
    for (name, forms) in listed {
        let forms = &*forms.leak();
        let mut own = built.iter().flat_map(|extension| extension.keywords());
        let keyword = own
            .find(|keyword| keyword.name.eq_ignore_ascii_case(name))
            .unwrap_or_else(|| Box::leak(Box::new(Keyword { name, help: "", forms })));
        tokens.extend(forms.iter().map(|form| (form.token, keyword)));
    }
    Some(Release { name, version: Some(version), usual_slot: slot.parse().ok()?, built, tokens })
}

/// A signature is `I` for an instruction, a type for a function, or `V` and a type for a reserved
/// variable. Then come the types of the parameters, with `,` or `t` for `To` between them.
fn usages(signature: &str) -> Option<Vec<String>> {
    let (is_variable, signature) =
        signature.strip_prefix('V').map_or((false, signature), |rest| (true, rest));
    let (kind, parameters) = signature.split_at_checked(1)?;
    let piece = |code| match code {
        '0' => "n",
        '1' | '5' => "x#",
        '2' => "s$",
        ',' => ",",
        't' => " To ",
        _ => "v?",
    };
    let parameters: String = parameters.chars().map(piece).collect();
    let result = match kind {
        "I" => return Some(vec![parameters]),
        "0" => "int",
        "1" => "float",
        "2" => "text",
        _ => "any",
    };
    let head = if parameters.is_empty() { parameters } else { format!("({parameters})") };
    let mut usages = vec![format!("{head} -> {result}").trim_start().into()];
    usages.extend(
        is_variable.then(|| format!("{head}={}", kind.chars().map(piece).collect::<String>())),
    );
    Some(usages)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialect::Dialect;

    #[test]
    fn a_signature_becomes_usages() {
        assert_eq!(usages("I0,2t1").unwrap(), ["n,s$ To x#"]);
        assert_eq!(usages("20").unwrap(), ["(n) -> text"]);
        assert_eq!(usages("V0").unwrap(), ["-> int", "=n"]);
    }

    #[test]
    fn no_release_clashes_with_itself() {
        for release in releases() {
            assert!(!release.tokens.is_empty(), "{release}");
            Dialect::stock().with(release.usual_slot, release).unwrap();
        }
    }
}
