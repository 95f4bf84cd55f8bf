//! For tests of the live front ends, which run by the wall clock.

use std::process::Command;
use std::time::{Duration, Instant};

/// A guard against a hang, far above what any step needs on a slow host.
const PATIENCE: Duration = Duration::from_secs(120);

/// Starts a program that prints GO, then the codes of the keys pressed, eight to a row.
pub const KEY_CODES: &str = "1 print \"go\"\n2 for i=1 to 8:wait 198,15:get a$\n\
    3 print str$(asc(a$));:next:print:goto 2\nrun\n";

/// Looks until `accept` likes what `look` finds, and returns that.
#[track_caller]
pub fn until<T: std::fmt::Debug>(
    what: &str,
    mut look: impl FnMut() -> T,
    accept: impl Fn(&T) -> bool,
) -> T {
    let began = Instant::now();
    loop {
        let found = look();
        if accept(&found) {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "waited in vain for {what}; last saw {found:#?}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// Runs a tool that has to succeed, and returns its output.
#[track_caller]
pub fn output_of(command: &mut Command) -> String {
    match attempt(command) {
        Ok(output) => output,
        Err(failure) => panic!("{failure}"),
    }
}

/// Runs a tool that may fail, as one does that looks for something which is not there yet.
#[track_caller]
pub fn attempt(command: &mut Command) -> Result<String, String> {
    let output = command
        .output()
        .unwrap_or_else(|error| panic!("this test needs {:?}: {error}", command.get_program()));
    if !output.status.success() {
        let errors = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{command:?} ended with {}: {errors}", output.status));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(unix)]
#[test]
#[should_panic(expected = "exit status: 3: why")]
fn a_tool_that_fails_fails_the_test() {
    output_of(Command::new("sh").args(["-c", "echo why >&2; exit 3"]));
}
