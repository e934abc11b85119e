//! Holds the log's records back until no lock is held, so that the host's callback may call any function.

use std::cell::Cell;
use std::ffi::{CString, c_char, c_void};
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use sunfleck_engine::api;

use crate::call::UserData;
use crate::marshal::c_string;

pub type LogCallback = unsafe extern "C" fn(u32, *const c_char, UserData);

/// One queue serves all threads, as a call that holds a lock may be waiting for a thread that logs.
static RECORDS: Mutex<Vec<(LogCallback, u32, CString, UserData)>> = Mutex::new(Vec::new());
/// Spares each call the lock.
static HAS_RECORDS: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_DELIVERING: Cell<bool> = const { Cell::new(false) };
}

/// # Safety
/// `callback` stays callable until another is set.
pub unsafe fn log_callback(
    callback: Option<LogCallback>,
    user_data: *mut c_void,
) -> Option<api::LogCallback> {
    let (callback, user_data) = (callback?, UserData(user_data));
    Some(Box::new(move |level, message| {
        RECORDS.lock().push((callback, level as u32, c_string(message), user_data));
        HAS_RECORDS.store(true, Ordering::SeqCst);
    }))
}

/// Calls the host, so the caller must hold no lock. What the callback's own calls log waits for the next time.
#[inline]
pub fn deliver_log() {
    if !HAS_RECORDS.load(Ordering::Relaxed) || IS_DELIVERING.replace(true) {
        return;
    }
    HAS_RECORDS.store(false, Ordering::SeqCst);
    let records = std::mem::take(&mut *RECORDS.lock());
    for (callback, level, message, user_data) in records {
        // SAFETY: the call that sets another callback ends by delivering these.
        unsafe { callback(level, message.as_ptr(), user_data) };
    }
    IS_DELIVERING.set(false);
}
