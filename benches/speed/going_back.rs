//! How long a debugger's step back takes.

use anyhow::Result;
use life64::tools::time_travel::Program;

pub fn report() -> Result<()> {
    println!("| A step back | The first after a run, at worst | Further ones |\n|---|---|---|");
    for (name, program) in
        [("A raster effect", Program::RasterEffect), ("A fast load", Program::FastLoad)]
    {
        let [first, later] = program.time_steps_back()?.map(|time| time.as_secs_f64() * 1e3);
        println!("| {name} | {first:.1} ms | {later:.1} ms |");
    }
    println!();
    Ok(())
}
