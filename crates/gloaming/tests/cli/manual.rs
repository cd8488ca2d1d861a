//! Every command and lamp program that the manual or the help shows must work.

use std::path::Path;

use crate::fixtures::hills;
use crate::folder::Folder;

fn pages() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let all = docs.chain(["README.md", "crates/gloaming/README.md"].map(|name| root.join(name)));
    let pages = all.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| std::fs::read_to_string(path).unwrap().replace('\r', "")).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn every_example_runs() {
    let (folder, pages) = (Folder::new(), pages());
    let tile: Vec<u8> =
        hills((1201, 1201)).iter().flat_map(|&h| (h as i16).to_be_bytes()).collect();
    folder.write("N44W072.hgt", tile);
    let overview = folder.help("");
    let listed =
        overview.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0.lines();
    let subcommands = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let helps: Vec<String> = subcommands.map(|name| folder.help(name)).collect();
    let from_help = helps.iter().map(|help| help.split_once("Example:").unwrap().1);

    let examples =
        pages.iter().flat_map(|page| blocks(page, "sh")).chain(from_help).flat_map(str::lines);
    let lines = examples.filter_map(|line| {
        Some(line.split_once("gloaming ")?.1.trim_end_matches(')').replace('"', ""))
    });
    let mut seen = std::collections::HashSet::new();
    for line in lines.filter(|line| seen.insert(line.clone())) {
        folder.ok(&line);
    }
    assert!(seen.len() > 25, "{}", seen.len());

    let gallery = String::from_utf8(folder.read("gallery/index.html")).unwrap();
    let pictures: Vec<&str> =
        gallery.split("<img src=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
    assert!(
        pictures.len() == 9
            && pictures.iter().all(|name| folder.read(&format!("gallery/{name}")).len() > 50_000)
    );

    for program in pages.iter().flat_map(|page| blocks(page, "toml")) {
        folder.write("shown.toml", program);
        folder.ok("lamp shown.toml --check");
    }
    folder.write("shown.csv", pages.iter().flat_map(|page| blocks(page, "csv")).next().unwrap());
    folder.ok("sun-hours N44W072.hgt --suns shown.csv -o hours.tif");
    let colors =
        pages.iter().flat_map(|page| blocks(page, "text")).find(|block| block.contains("\nnv"));
    folder.write("shown.txt", colors.unwrap());
    folder.ok("hillshade N44W072.hgt --tint shown.txt -o tinted.tif");
}
