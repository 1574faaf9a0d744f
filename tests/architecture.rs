//! Imports point one way, and no files import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module may import those of earlier layers. Any that is not listed is a feature, and imports no other.
const LAYERS: &[&[&str]] = &[
    &["error", "math", "prose"],
    &["stored", "table"],
    &["job"],
    &["charts", "corpus"],
    &["evaluate", "import", "vectors"],
    &["terms"],
    &["models"],
    &["workspace"],
    &[],
    &["project"],
    &["wasm"],
];

/// Each module's path, such as `models::topics::chain`, and the modules that its `use` lines name.
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let mut sources = BTreeMap::new();
    collect(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), "", &mut sources);
    let imported = |(module, source): (&String, &String)| {
        let parent = module.rsplit_once("::").map_or("", |(parent, _)| parent);
        let lines = source.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next());
        let paths = lines.flat_map(|line| {
            let (stem, items) = line.split_once('{').unwrap_or((line, ""));
            let stem = stem.replace("super", parent).replace("crate::", "");
            items.split([',', '}']).map(move |item| format!("{stem}{}::", item.trim()))
        });
        let home =
            |path: String| sources.keys().rfind(|known| path.starts_with(&format!("{known}::"))).cloned();
        (module.clone(), paths.filter_map(home).collect())
    };
    sources.iter().map(imported).collect()
}

fn collect(folder: &Path, module: &str, sources: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let inner = format!("{module}::{name}").trim_start_matches("::").trim_end_matches("::mod").to_owned();
        match name {
            "bin" | "lib" | "reference_data" => {}
            _ if name.ends_with("tests") => {}
            _ if path.is_dir() => collect(&path, &inner, sources),
            _ => drop(sources.insert(inner, format!("\n{}", fs::read_to_string(&path).unwrap()))),
        }
    }
}

fn part(module: &str, depth: usize) -> &str {
    module.split("::").nth(depth).unwrap_or_default()
}

#[test]
fn imports_point_one_way() {
    let features = LAYERS.iter().position(|layer| layer.is_empty());
    let layer = |module| LAYERS.iter().position(|layer| layer.contains(&part(module, 0))).or(features);
    let imports = imports();
    assert!(imports["project"].contains("workspace"));
    for (module, used) in imports.iter().flat_map(|(module, all)| all.iter().map(move |used| (module, used)))
    {
        let is_own = part(module, 0) == part(used, 0)
            && (part(module, 0) != "models" || part(module, 1) == part(used, 1));
        assert!(is_own || layer(used) < layer(module), "{module} imports {used}");
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut left = imports();
    // A folder's `mod.rs` holds what its files share, and names them in turn.
    left.iter_mut().for_each(|(module, used)| {
        used.retain(|used| used != module && !module.starts_with(&format!("{used}::")))
    });
    while let Some(leaf) = left.iter().find(|(_, used)| used.iter().all(|used| !left.contains_key(used))) {
        left.remove(&leaf.0.clone());
    }
    while let Some(root) = left.keys().find(|module| left.values().all(|used| !used.contains(*module))) {
        left.remove(&root.clone());
    }
    assert!(left.is_empty(), "a circle lies among {:?}", left.keys());
}
