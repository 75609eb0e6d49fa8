//! Every `$ ezoc …` example in the README and the docs prints what it shows. `...` stands for any lines.

use std::path::Path;

use crate::Desk;

#[test]
fn the_examples_print_what_they_show() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let pages = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut count = 0;
    for page in
        pages.filter(|page| page.extension().is_some_and(|ending| ending == "md")).chain([root.join("README.md")])
    {
        let desk = Desk::new();
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            let ran = desk.run(line.strip_prefix("ezoc ").or(line.strip_prefix("cargo run --release -q -- ")).unwrap());
            let printed = ran.err + &ran.out;
            let mut rest = printed.as_str();
            for part in shown.split("...\n").map(|part| part.trim_end_matches("...").trim_matches('\n')) {
                let at = rest.find(part).unwrap_or_else(|| panic!("{}: `{line}` printed\n{printed}", page.display()));
                rest = &rest[at + part.len()..];
            }
            assert!(shown.trim_end().ends_with("...") || rest.trim().is_empty(), "`{line}` also printed\n{rest}");
            count += 1;
        }
    }
    assert!(count > 3);
}
