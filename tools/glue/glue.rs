//! Writes the JavaScript bindings of a wasm file: the one part of wasm-bindgen-cli that the build needs.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [wasm, folder] = arguments.as_slice() else {
        return Err("usage: glue INPUT.wasm OUTPUT_FOLDER".into());
    };
    Bindgen::new()
        .input_path(wasm)
        .web(true)?
        .typescript(true)
        .remove_name_section(std::env::var_os("BYLINE_KEEP_NAMES").is_none())
        // The default path would make the bundler inline the wasm once per worker.
        .omit_default_module_path(true)
        .generate(folder)?;
    Ok(())
}
