//! Writes the JavaScript and the types that join the core to the page, and packs the core.

use std::fs::{self, File};
use std::io::Write;

use anyhow::{Result, bail};
use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: generate CORE.wasm FOLDER");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name("core").remove_name_section(true);
    bindgen.web(true)?.typescript(true).generate(folder)?;

    // WebAssembly is not aligned.
    let mut options = XzOptions::with_preset(6);
    (options.lzma_options.pb, options.lzma_options.nice_len) = (0, 273);
    let packed = File::create(format!("{folder}/life64.wasm.xz"))?;
    let mut packer = XzWriter::new(packed, options)?;
    packer.write_all(&fs::read(format!("{folder}/core_bg.wasm"))?)?;
    packer.finish()?;
    Ok(())
}
