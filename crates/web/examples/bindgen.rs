//! `bindgen MODULE.wasm FOLDER` writes the module's JavaScript glue, with the wasm-bindgen of the lock file.
//!
//! It is an example because a second package with a binary would stop `cargo install --git`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a module and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("halma").web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
