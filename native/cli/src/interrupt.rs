//! Turns Ctrl-C, SIGTERM and SIGHUP into a request to stop. A second Ctrl-C ends the process as usual.

use std::sync::atomic::{AtomicI32, Ordering};

/// The first signal's number, or 0.
static HEARD: AtomicI32 = AtomicI32::new(0);

/// This replaces the present handlers, where signal crates would also call them, and Node's end the process.
pub fn listen() {
    extern "C" fn hear(signal: libc::c_int) {
        HEARD.compare_exchange(0, signal, Ordering::Relaxed, Ordering::Relaxed).ok();
        // The other two often come twice: to the process, and to its group.
        if signal == libc::SIGINT {
            // SAFETY: `signal` may be called from a handler.
            unsafe { libc::signal(signal, libc::SIG_DFL) };
        }
    }
    let handler = hear as extern "C" fn(libc::c_int) as libc::sighandler_t;
    // SAFETY: the handler does only what a handler may.
    unsafe {
        libc::signal(libc::SIGINT, handler);
        libc::signal(libc::SIGTERM, handler);
        // Under `nohup` the render is to go on.
        #[cfg(unix)]
        if libc::signal(libc::SIGHUP, libc::SIG_IGN) != libc::SIG_IGN {
            libc::signal(libc::SIGHUP, handler);
        }
    }
}

pub fn was_heard() -> bool {
    HEARD.load(Ordering::Relaxed) != 0
}

/// What a shell reports for a program that the signal ended.
pub fn exit_code() -> u8 {
    128 + HEARD.load(Ordering::Relaxed) as u8
}
