//! What a user waits for or pays: launch times, turbo, idling and memory, on the built-in ROMs.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use anyhow::Result;

use crate::measure::{Bench, Ending, LIFE64, Usage};

const SETTLING: Duration = Duration::from_secs(3);
const IDLING: Duration = Duration::from_secs(10);
const GENERATIONS: u32 = 24;

/// Runs until the screen shows `text`. A failed `expect` is what closes a window from a script.
fn run_until(bench: &Bench, life64: &Path, text: &str, arguments: &[&str]) -> Result<Usage> {
    const ABSENT: &str = "no screen holds this";
    bench.write("until", format!("wait-for {text}\nexpect {ABSENT}\n"))?;
    bench.run(bench.command(life64, arguments).args(["--script", "until"]), Ending::Failure(ABSENT))
}

fn until(bench: &Bench, text: &str, arguments: &[&str]) -> Result<Usage> {
    bench.best(|| run_until(bench, LIFE64.as_ref(), text, arguments))
}

/// Nanoseconds on a core so far, as Linux counts them: of the main thread, which emulates and
/// makes the samples, and of all threads.
fn thread_times(process: u32) -> Result<[u64; 2]> {
    let time = |thread: &Path| -> Result<u64> {
        let statistics = fs::read_to_string(thread.join("schedstat"))?;
        Ok(statistics.split(' ').next().unwrap_or_default().parse()?)
    };
    let threads = PathBuf::from(format!("/proc/{process}/task"));
    let all = fs::read_dir(&threads)?.map(|thread| time(&thread?.path())).sum::<Result<_>>()?;
    Ok([time(&threads.join(process.to_string()))?, all])
}

fn idle_shares(bench: &Bench, arguments: &[&str]) -> Result<String> {
    let mut window = bench.command(LIFE64, arguments).spawn()?;
    let [before, after] = [SETTLING, IDLING].map(|pause| {
        thread::sleep(pause);
        thread_times(window.id())
    });
    window.kill()?;
    window.wait()?;
    let (before, after) = (before?, after?);
    let [emulation, all] = [0, 1]
        .map(|n| 100.0 * after[n].saturating_sub(before[n]) as f64 / IDLING.as_nanos() as f64);
    Ok(format!("{emulation:.1}%; {all:.1}%"))
}

fn report_headless(bench: &Bench, beside: Option<&Path>, cycles: u64) -> Result<()> {
    let binaries: Vec<&Path> = [LIFE64.as_ref()].into_iter().chain(beside).collect();
    let print = |name: &str, cells: Vec<String>| println!("| {name} | {} |", cells.join(" | "));
    let names = binaries.iter().map(|path| path.file_name().unwrap_or_default().display());
    print("Measure", names.map(|name| name.to_string()).collect());
    println!("|---|{}", "---|".repeat(binaries.len()));

    let launch = |life64: &&Path| run_until(bench, life64, "ready.", &["--headless", "--no-drive"]);
    let milliseconds = |usage: &Usage| format!("{:.1} ms", usage.elapsed.as_secs_f64() * 1e3);
    let launches = bench.best_of_each(&binaries, launch)?;
    print("Launch to `READY.`, headless", launches.iter().map(milliseconds).collect());

    let megabytes = |life64: &Path, cycles: u64| -> Result<String> {
        let arguments = ["--headless", "busy-life.prg", "--cycles", &cycles.to_string()];
        let usage = bench.run(&mut bench.command(life64, &arguments), Ending::Success)?;
        Ok(format!("{:.1} MB", usage.peak_bytes as f64 / 1e6))
    };
    let both =
        |life64: &&Path| Ok(megabytes(life64, cycles)? + "; " + &megabytes(life64, 10 * cycles)?);
    let memory = binaries.iter().map(both).collect::<Result<_>>()?;
    print("Memory, headless; after ten times as long", memory);
    Ok(())
}

pub fn report(bench: &Bench, beside: Option<&Path>, cycles: u64) -> Result<()> {
    report_headless(bench, beside, cycles)?;
    if ["DISPLAY", "WAYLAND_DISPLAY"].iter().all(|name| std::env::var_os(name).is_none())
        || !cfg!(feature = "window")
    {
        println!("\nThe window's figures need a display.");
        return Ok(());
    }
    let binaries: Vec<&Path> = [LIFE64.as_ref()].into_iter().chain(beside).collect();
    let menus =
        bench.best_of_each(&binaries, |life64| run_until(bench, life64, "colour life", &[]))?;
    let menus =
        Vec::from_iter(menus.iter().map(|usage| format!("{} ms", usage.elapsed.as_millis())));
    println!("| Launch to the disk's menu in the window | {} |", menus.join(" | "));
    let reach = |generation: u32| {
        until(bench, &format!("gen {generation} "), &["--load", "lif64rnd", "--seed", "1"])
            .map(|usage| usage.elapsed)
    };
    let computing = reach(1 + GENERATIONS)?.saturating_sub(reach(1)?);
    println!(
        "| LIF64RND on a fresh field, in turbo | {:.1} generations a second |",
        f64::from(GENERATIONS) / computing.as_secs_f64()
    );
    if cfg!(target_os = "linux") {
        for (place, arguments) in [("`READY.`", &["--no-drive"][..]), ("the menu", &[])] {
            let shares = idle_shares(bench, arguments)?;
            println!("| Share of a core, idle at {place}: emulation; all threads | {shares} |");
        }
    }
    Ok(())
}
