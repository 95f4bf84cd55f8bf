//! Follows docs/debugging-a-program.md with the real compiler.

use std::process::Command;

use super::PATIENCE;
use crate::common::life64;

const PAGE: &str = include_str!("../../../docs/debugging-a-program.md");
const PROMPT: &str = "(C:$";

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    let start = format!("{language}\n");
    PAGE.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(&start))
}

/// Without the addresses and times, which another release of cc65 or of the ROMs would change.
fn gist(dialogue: &str) -> Vec<String> {
    let is_number = |word: &&str| word.len() > 2 && word.chars().all(|c| c.is_ascii_hexdigit());
    let words = |line: &str| {
        let is_state = line.starts_with(['.', '#']) || line.contains(" .C:");
        let words = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let kept = words.filter(|word| !is_number(word) && (!is_state || word.len() > 2));
        kept.collect::<Vec<_>>().join(" ")
    };
    dialogue.lines().map(words).collect()
}

#[test]
fn the_page_finds_the_stray_write() {
    let folder = tempfile::TempDir::new().unwrap();
    std::fs::write(folder.path().join("stray.c"), blocks("c").next().unwrap()).unwrap();
    let [build, debug] = blocks("sh").next().unwrap().lines().collect::<Vec<_>>()[..] else {
        panic!()
    };
    let [build, debug] = [build, debug].map(|line| line.split(' ').collect::<Vec<_>>());
    let built = Command::new(build[0]).args(&build[1..]).current_dir(&folder).status();
    assert!(built.expect("this test needs cc65").success());

    let dialogue: String = blocks("text").collect();
    let typed = dialogue.lines().filter_map(|line| line.strip_prefix(PROMPT)?.split_once(' '));
    let typed: String = typed.map(|(_, command)| format!("{command}\n")).collect();
    let mut command = life64(folder.path());
    command.args(&debug[1..]).arg("--headless");
    let output =
        assert_cmd::Command::from_std(command).write_stdin(typed).timeout(PATIENCE).unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert_eq!(gist(&output), gist(&dialogue), "{output}");
    assert!(output.contains("stray.c:10  scores[i] = 0;"));
}
