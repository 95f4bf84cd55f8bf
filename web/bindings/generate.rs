//! Writes the JavaScript and the types that join the core to the page.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: generate CORE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("core").remove_name_section(true);
    bindgen.web(true)?.typescript(true).generate(folder)
}
