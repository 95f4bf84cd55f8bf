//! Turns the ways in which a window can fail to open into one line with the cause and the cure.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Error, Result, anyhow};

const WITHOUT_A_WINDOW: &str = "or run with --terminal or --headless";

/// The libraries that are loaded as the window opens, and Debian's packages for them.
const PACKAGES: [(&str, &str); 9] = [
    ("libxkbcommon-x11", "libxkbcommon-x11-0"),
    ("libxkbcommon", "libxkbcommon0"),
    ("libXcursor", "libxcursor1"),
    ("libXi.", "libxi6"),
    ("libX11-xcb", "libx11-xcb1"),
    ("libX11", "libx11-6"),
    ("libxcb", "libxcb1"),
    ("libXrender", "libxrender1"),
    ("wayland library", "libwayland-client0"),
];

pub fn no_window(error: impl std::fmt::Display) -> Error {
    let text = error.to_string();
    if let Some((library, package)) = PACKAGES.iter().find(|(library, _)| text.contains(library)) {
        let library = library.trim_end_matches('.');
        return anyhow!(
            "cannot open a window: {library} is missing; install it (Debian: {package}), {WITHOUT_A_WINDOW}"
        );
    }
    let variables =
        ["WAYLAND_DISPLAY", "DISPLAY"].map(|name| (name, std::env::var(name).unwrap_or_default()));
    match variables.iter().find(|(_, value)| !value.is_empty()) {
        _ if cfg!(any(windows, target_os = "macos")) => {
            anyhow!("cannot open a window: {text}; try --terminal")
        }
        None => anyhow!(
            "there is no display: DISPLAY and WAYLAND_DISPLAY are unset; start it from a desktop, {WITHOUT_A_WINDOW}"
        ),
        Some((name, value)) => {
            // winit starts its messages with a place in its own source.
            let cause = text.rsplit(": ").next().unwrap_or_default().trim_end_matches('.');
            anyhow!(
                "cannot open a window on display {value:?} ({cause}); check {name}, {WITHOUT_A_WINDOW}"
            )
        }
    }
}

pub fn no_gpu(error: Error) -> Error {
    let cause = format!("{error:#}");
    let cause = cause.trim_end_matches('.');
    anyhow!(
        "{cause}; install a Vulkan or OpenGL driver (Debian: libvulkan1 mesa-vulkan-drivers), {WITHOUT_A_WINDOW}"
    )
}

/// winit panics when it cannot load a library, and wgpu when a driver fails.
pub fn without_panic<T>(open: impl FnOnce() -> Result<T>) -> Result<T> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(open));
    panic::set_hook(hook);
    result.unwrap_or_else(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(no_window(message.split_whitespace().collect::<Vec<_>>().join(" ")))
    })
}
