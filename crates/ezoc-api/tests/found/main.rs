//! Replays the fuzzers' seeds, and every input that once broke a parser. Each folder is a parser's.

mod parsers;

#[test]
fn no_kept_input_breaks_its_parser() {
    for (name, parser) in parsers::ALL {
        let files = std::fs::read_dir(format!("{}/tests/found/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let count = files.map(|file| parser(&std::fs::read(file.unwrap().path()).unwrap())).count();
        assert!(count > 0, "no input for {name}");
    }
}
