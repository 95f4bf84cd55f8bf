//! `--terminal` and the progress bar, in a pseudo-terminal that tmux reads.

use std::process::Command;

use tempfile::TempDir;

use crate::waiting::{KEY_CODES, output_of, until};

/// A tmux server of the test's own, with one pane.
struct Terminal(TempDir);

impl Terminal {
    /// Runs life64, then reports its status and whether the terminal's modes are as before.
    fn run(rows: u32, args: &str) -> Terminal {
        Terminal::run_in((80, rows), "", args)
    }

    /// `setup` is a shell's commands, each with its `;`.
    fn run_in((columns, rows): (u32, u32), setup: &str, args: &str) -> Terminal {
        let terminal = Terminal(TempDir::new().unwrap());
        let life64 = env!("CARGO_BIN_EXE_life64");
        let script = format!(
            "{setup} before=$(stty -g); echo BEFORE; trap : INT; sh -c 'echo $$ >pid; exec \"$0\" {args}' '{life64}'; status=$?; \
             [ \"$before\" = \"$(stty -g)\" ] && echo RESTORED $status; exec cat"
        );
        terminal.tmux(&[
            "new-session",
            "-d",
            "-x",
            &columns.to_string(),
            "-y",
            &rows.to_string(),
            "sh",
            "-c",
            &script,
        ]);
        terminal
    }

    #[track_caller]
    fn tmux(&self, args: &[&str]) -> String {
        output_of(self.tmux_command().args(args))
    }

    fn tmux_command(&self) -> Command {
        let mut tmux = Command::new("tmux");
        tmux.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(self.0.path());
        // Over SSH, life64 leaves the sound device alone.
        tmux.env("HOME", self.0.path()).env("SSH_CONNECTION", "test").env("LC_ALL", "C.UTF-8");
        tmux.args(["-u", "-f", "/dev/null", "-S", "socket"]);
        tmux
    }

    fn keys(&self, keys: &[&str]) {
        self.tmux(&[&["send-keys"], keys].concat());
    }

    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        until(text, || self.tmux(&["capture-pane", "-p"]), |screen| screen.contains(text))
    }

    #[track_caller]
    fn assert_restored(&self, status: u8) {
        assert!(self.wait_for(&format!("RESTORED {status}")).contains("BEFORE"));
        assert_eq!(
            self.tmux(&["display-message", "-p", "#{alternate_on}#{cursor_flag}#{wrap_flag}"]),
            "011\n"
        );
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // The test may have ended it already.
        let _ = self.tmux_command().arg("kill-server").output();
    }
}

#[test]
fn life_runs_and_halts_in_a_terminal_of_24_rows() {
    let terminal = Terminal::run(24, "--terminal");
    terminal.wait_for("About this disk");
    terminal.keys(&["Enter"]);
    terminal.wait_for("Random Life");
    terminal.keys(&["r"]);
    assert!(terminal.wait_for(" POP ").contains("life.d81"));
    terminal.keys(&["Escape"]);
    terminal.wait_for("BREAK IN");
    terminal.keys(&["C-c"]);
    terminal.assert_restored(0);
}

#[test]
fn keys_and_a_paste_are_typed_and_shown_in_colour() {
    let terminal = Terminal::run(30, "--terminal --no-drive");
    terminal.wait_for("READY.");
    terminal.keys(&["POKE 646,1:print \"a\"x", "BSpace", "6*7", "Enter"]);
    terminal.wait_for("A 42");
    assert!(terminal.tmux(&["capture-pane", "-p", "-e"]).contains("38;5;231m"));
    terminal.tmux(&["set-buffer", "10 Print 7*8\nrun\n", ";", "paste-buffer", "-p"]);
    terminal.wait_for(" 56");
    terminal.keys(&["F12"]);
    terminal.wait_for("Save a snapshot");
    terminal.keys(&["M-q"]);
    terminal.assert_restored(0);
}

#[test]
fn function_and_editing_keys_give_their_codes() {
    let terminal = Terminal::run(30, "--terminal --no-drive");
    terminal.wait_for("READY.");
    terminal.keys(&[&KEY_CODES.replace('\n', "\r")]);
    until(
        "the program",
        || terminal.tmux(&["capture-pane", "-p"]),
        |screen| screen.lines().any(|row| row.trim() == "GO"),
    );
    terminal.keys(&["F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8"]);
    terminal.wait_for(" 133 137 134 138 135 139 136 140");
    terminal.keys(&["IC", "DC", "BSpace", "Home", "End", "M-h", "Up", "Left"]);
    terminal.wait_for(" 148 20 20 19 147 19 145 157");
}

#[test]
fn messages_and_the_status_show_in_small_terminals() {
    for size in [(40, 25), (40, 12), (50, 26), (60, 24), (80, 24), (80, 30)] {
        let terminal = Terminal::run_in(size, "", "--terminal --no-drive");
        terminal.wait_for("READY.");
        terminal.keys(&["M-p"]);
        terminal.wait_for("paused");
        terminal.keys(&["M-i", "M-i"]);
        terminal.wait_for("life64-1.png");
        terminal.wait_for("life64-2.png");
    }
}

#[test]
fn without_colours_the_cursor_and_reversed_text_still_show() {
    let terminal = Terminal::run_in((80, 30), "export NO_COLOR=1;", "--terminal --no-drive");
    let with_styles = || terminal.tmux(&["capture-pane", "-p", "-e", "-N"]);
    terminal.wait_for("READY.");
    until("the cursor", with_styles, |screen| screen.contains("\x1b[7m "));
    terminal.keys(&["print chr$(18)6*7", "Enter"]);
    let screen = until("reversed text", with_styles, |screen| screen.contains("\x1b[7m 42"));
    assert!(!screen.contains("38;"), "{screen}");
}

#[test]
fn the_terminal_is_restored_after_a_signal_and_after_a_failure() {
    let terminal = Terminal::run(30, "--terminal --no-drive");
    terminal.wait_for("READY.");
    output_of(Command::new("sh").args(["-c", "kill $(cat pid)"]).current_dir(terminal.0.path()));
    terminal.assert_restored(128 + 15);
    Terminal::run(40, "--terminal --no-drive --debugcart --cycles 300000").assert_restored(1);
}

#[test]
fn the_run_ends_in_good_order_when_its_terminal_goes_away() {
    let terminal = Terminal::run(30, "--terminal --no-drive --screenshot end.png");
    terminal.wait_for("READY.");
    terminal.tmux(&["kill-server"]);
    until("the last picture", || terminal.0.path().join("end.png").exists(), |&written| written);
}

#[test]
fn a_long_headless_run_shows_its_progress_and_ctrl_c_still_gives_the_picture() {
    let terminal = Terminal::run(24, "--headless --cycles 999999999999 --screenshot end.png");
    terminal.wait_for("emulated seconds");
    terminal.keys(&["C-c"]);
    terminal.assert_restored(128 + 2);
    assert!(terminal.0.path().join("end.png").exists());
}

#[test]
fn the_monitor_edits_lines_keeps_them_and_is_entered_with_ctrl_c() {
    let terminal = Terminal::run(30, "--headless --no-drive --monitor");
    terminal.wait_for("(C:$fce2)");
    terminal.keys(&[" 6*7", "C-a", "p", "Enter"]);
    terminal.wait_for("42");
    terminal.keys(&["Up", "BSpace", "9", "Enter"]);
    terminal.wait_for("54");
    terminal.keys(&["a 1000 nop : jmp *", "Enter"]);
    terminal.wait_for("(C:$1004)");
    terminal.keys(&["trace 1000; g 1000", "Enter"]);
    terminal.wait_for("#1 (Trace");
    terminal.keys(&["C-c"]);
    terminal.wait_for("(C:$1001)");
    // A signal finds it in the middle of a line.
    let pid = std::fs::read_to_string(terminal.0.path().join("pid")).unwrap();
    output_of(Command::new("sh").args(["-c", &format!("kill {pid}")]));
    terminal.assert_restored(143);
    let history = terminal.0.path().join(".local/share/life64/monitor-history");
    assert!(std::fs::read_to_string(history).unwrap().contains("p 6*9\n"));
}
