//! Cargo keeps the crates in layers. This keeps the modules of each crate in layers too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::visit::{self, Visit};
use syn::{ItemMod, ItemUse, UseTree};
use walkdir::WalkDir;

/// The names that lead from a crate's root to a module or an item.
type Names = Vec<String>;
/// Each module of a crate, with the paths that it mentions.
type Modules = BTreeMap<Names, Mentions>;

#[derive(Default)]
struct Mentions {
    used: Vec<Names>,
    inline: Vec<Names>,
}

impl Mentions {
    fn add_used(&mut self, mut path: Names, tree: &UseTree) {
        match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_used(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_used(path.clone(), tree));
            }
            UseTree::Name(name) => path.push(name.ident.to_string()),
            UseTree::Rename(rename) => path.push(rename.ident.to_string()),
            UseTree::Glob(_) => {}
        }
        self.used.push(path);
    }
}

impl Visit<'_> for Mentions {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_used(Names::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.inline.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    /// Only tests are modules without a file.
    fn visit_item_mod(&mut self, _: &ItemMod) {}
}

fn read_crate(src: &Path) -> Modules {
    let files = WalkDir::new(src).into_iter().map(|entry| entry.unwrap().into_path());
    let module = |file: std::path::PathBuf| {
        let stem = file.strip_prefix(src).unwrap().with_extension("");
        let names = stem.iter().map(|name| name.to_string_lossy().into_owned());
        let names = names.filter(|name| !matches!(&**name, "mod" | "lib" | "main"));
        (names.collect(), parse(&std::fs::read_to_string(file).unwrap()))
    };
    files.filter(|file| file.extension() == Some("rs".as_ref())).map(module).collect()
}

fn parse(source: &str) -> Mentions {
    let mut mentions = Mentions::default();
    mentions.visit_file(&syn::parse_file(source).unwrap());
    mentions
}

/// The module that defines what `path` names in the module `from`, following re-exports.
fn home(modules: &Modules, from: &Names, path: &[String]) -> Names {
    let mut module = from.clone();
    for name in path {
        let child = [&module[..], std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            "self" => {}
            _ if modules.contains_key(&child) => module = child,
            _ if module == *from => break,
            _ => {
                let import = modules[&module].used.iter().find(|used| used.last() == Some(name));
                return import.map_or(module.clone(), |import| home(modules, &module, import));
            }
        }
    }
    module
}

/// The imports between modules of one parent that are part of a cycle. What a module's children
/// import counts as its own.
fn cycles(modules: &Modules) -> Vec<String> {
    let mut imports = BTreeSet::new();
    for (from, mentions) in modules {
        for path in mentions.used.iter().chain(&mentions.inline) {
            let to = home(modules, from, path);
            if let Some(fork) = from.iter().zip(&to).position(|(a, b)| a != b) {
                imports.insert((from[..=fork].join("::"), to[..=fork].join("::")));
            }
        }
    }
    loop {
        let before = imports.clone();
        imports.retain(|(from, to)| {
            before.iter().any(|(next, _)| next == to) && before.iter().any(|(_, last)| last == from)
        });
        if imports == before {
            return imports.iter().map(|(from, to)| format!("{from} uses {to}")).collect();
        }
    }
}

#[test]
fn the_modules_of_each_crate_import_one_way() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders = WalkDir::new(root).max_depth(3).into_iter();
    let folders = folders.filter_entry(|entry| entry.file_name() != "target").flatten();
    let crates: Vec<_> = folders.filter(|entry| entry.file_name() == "src").collect();
    assert!(crates.len() > 10, "only {} crates were found", crates.len());
    let found = crates.iter().map(|src| (src.path(), cycles(&read_crate(src.path()))));
    let tangled: Vec<_> = found.filter(|(_, cycle)| !cycle.is_empty()).collect();
    assert!(tangled.is_empty(), "{tangled:#?}");
}

#[test]
fn a_cycle_is_found_through_a_re_export_and_a_child() {
    let sources = [
        ("", "pub use b::B;"),
        ("a", "use crate::B;"),
        ("b", "use super::c::C;"),
        ("b::inner", "fn f() { crate::a::g() }"),
        ("c", ""),
    ];
    let module = |(path, source): (&str, _)| {
        (path.split_terminator("::").map(String::from).collect(), parse(source))
    };
    assert_eq!(cycles(&sources.map(module).into()), ["a uses b", "b uses a"]);
}
