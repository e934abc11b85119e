//! Passes `log`'s records to the host. `log` has one logger a process, so this is not an engine's own.

use std::sync::{Arc, LazyLock};

use log::{Level, LevelFilter};
use parking_lot::Mutex;

use crate::api::{LogCallback, LogLevel, Status};
use crate::{Engine, Error, Result};

struct Forwarder(Mutex<Option<Arc<LogCallback>>>);

static FORWARDER: Forwarder = Forwarder(Mutex::new(None));
static IS_INSTALLED: LazyLock<bool> = LazyLock::new(|| log::set_logger(&FORWARDER).is_ok());

impl log::Log for Forwarder {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        // The shader compiler's notes would drown all else.
        metadata.level() <= Level::Warn || metadata.target().starts_with("sunfleck")
    }

    fn log(&self, record: &log::Record) {
        // The lock is not held during the callback, which may itself log or set another.
        let Some(callback) = self.0.lock().clone().filter(|_| self.enabled(record.metadata())) else {
            return;
        };
        let level = match record.level() {
            Level::Error => LogLevel::Error,
            Level::Warn => LogLevel::Warning,
            Level::Info => LogLevel::Info,
            Level::Debug | Level::Trace => LogLevel::Debug,
        };
        callback(level, &record.args().to_string());
    }

    fn flush(&self) {}
}

impl Engine {
    pub fn set_log_callback(callback: Option<LogCallback>, level: LogLevel) -> Result<()> {
        if !*IS_INSTALLED {
            return Err(Error::new(
                Status::InvalidState,
                "the process already has a logger for Rust's `log`",
            ));
        }
        log::set_max_level(match level {
            _ if callback.is_none() => LevelFilter::Off,
            LogLevel::Error => LevelFilter::Error,
            LogLevel::Warning => LevelFilter::Warn,
            LogLevel::Info => LevelFilter::Info,
            LogLevel::Debug => LevelFilter::Debug,
        });
        *FORWARDER.0.lock() = callback.map(Arc::new);
        Ok(())
    }
}
