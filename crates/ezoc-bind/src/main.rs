//! `ezoc-bind WASM FOLDER`. One lock file keeps this in step with the wasm-bindgen that the engine was built with.

mod order;

use std::error::Error;
use std::path::Path;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [wasm, folder] = &arguments[..] else { return Err("usage: ezoc-bind WASM FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).web(true)?.omit_default_module_path(true);
    bindgen.generate(folder)?;
    let engine = Path::new(folder).join(format!("{}_bg.wasm", bindgen.stem()?));
    Ok(std::fs::write(&engine, order::by_name(&std::fs::read(&engine)?)?)?)
}
