//! Ctrl-C and its kin end a run in good order: pictures and recordings are completed, and the
//! terminal is restored. A second one ends the process at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::{consts, flag};

static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static KEEPS_INTERRUPTS: AtomicBool = AtomicBool::new(false);

pub fn catch() -> std::io::Result<()> {
    for &signal in consts::TERM_SIGNALS {
        flag::register_conditional_default(signal, ASKED.clone())?;
        flag::register(signal, ASKED.clone())?;
        flag::register_usize(signal, CAUGHT.clone(), signal as usize)?;
    }
    Ok(())
}

/// Only for a run that needs its terminal: any other may have been started with `nohup`.
pub fn catch_hang_up() -> std::io::Result<()> {
    #[cfg(unix)]
    flag::register_usize(consts::SIGHUP, CAUGHT.clone(), consts::SIGHUP as usize)?;
    Ok(())
}

/// The number of the signal that has come, if one has.
pub fn caught() -> Option<u8> {
    let signal = CAUGHT.load(Ordering::Relaxed);
    let is_kept = signal == consts::SIGINT as usize && KEEPS_INTERRUPTS.load(Ordering::Relaxed);
    (signal != 0 && !is_kept).then_some(signal as u8)
}

/// From now on Ctrl-C is for [`take_interrupt`], and does not end the run.
pub fn keep_interrupts() {
    KEEPS_INTERRUPTS.store(true, Ordering::Relaxed);
}

pub fn take_interrupt() -> bool {
    let order = Ordering::Relaxed;
    KEEPS_INTERRUPTS.load(order)
        && CAUGHT.compare_exchange(consts::SIGINT as usize, 0, order, order).is_ok()
        && ASKED.swap(false, order)
}
