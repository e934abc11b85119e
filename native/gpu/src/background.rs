//! Threads for work that no frame waits for.

use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::{self, JoinHandle};

use crate::Gpu;

static RUNNING: AtomicUsize = AtomicUsize::new(0);
static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// Apart from rayon's own, so that a frame's parallel loop never queues behind a long build.
static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
    let builder = rayon::ThreadPoolBuilder::new().start_handler(|_| lower_priority());
    builder.build().expect("threads can be started")
});

/// Dropping it lets the work run on, and drops its result.
pub struct BackgroundJob<T>(Option<JoinHandle<T>>);

impl<T> BackgroundJob<T> {
    /// Gives the result once, when it is there.
    pub fn poll(&mut self) -> Option<T> {
        let finished = self.0.take_if(|thread| thread.is_finished())?;
        Some(finished.join().unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

/// Counts a job for as long as it lives, even if it panics.
struct Running(Gpu);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.jobs.fetch_sub(1, SeqCst);
    }
}

struct Alive;

impl Drop for Alive {
    fn drop(&mut self) {
        RUNNING.fetch_sub(1, SeqCst);
    }
}

impl Gpu {
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Gpu) -> T + Send + 'static,
    ) -> BackgroundJob<T> {
        wait_for_jobs_at_exit();
        RUNNING.fetch_add(1, SeqCst);
        self.jobs.fetch_add(1, SeqCst);
        let gpu = self.clone();
        BackgroundJob(Some(thread::spawn(move || {
            // The device may close with this clone, which must happen before the process ends.
            let (_alive, running) = (Alive, Running(gpu));
            lower_priority();
            work(&running.0)
        })))
    }

    /// The jobs that are running, and the pipelines that wait to be compiled.
    pub fn background_jobs(&self) -> usize {
        self.compiler.queued() + self.jobs.load(SeqCst)
    }
}

/// Runs `work` here and now, with its parallel loops on threads that yield to those of frames.
pub fn at_low_priority<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    POOL.install(work)
}

pub(crate) fn is_exiting() -> bool {
    IS_EXITING.load(SeqCst)
}

fn lower_priority() {
    // SAFETY: it takes no pointer. On Linux it applies to the calling thread alone.
    #[cfg(target_os = "linux")]
    let _ = unsafe { libc::nice(5) };
}

/// A driver's exit handlers free what its compiler is using. Windows ends all other threads first.
fn wait_for_jobs_at_exit() {
    #[cfg(unix)]
    {
        extern "C" fn wait() {
            IS_EXITING.store(true, SeqCst);
            while RUNNING.load(SeqCst) > 0 {
                thread::sleep(std::time::Duration::from_millis(5));
            }
        }
        static REGISTER: std::sync::Once = std::sync::Once::new();
        // SAFETY: the handler only reads and writes statics that are never dropped.
        REGISTER.call_once(|| _ = unsafe { libc::atexit(wait) });

        // A handler that the driver adds later would run before that one. glibc drops the thread's locals before any.
        #[cfg(target_os = "linux")]
        {
            struct Guard;
            impl Drop for Guard {
                fn drop(&mut self) {
                    wait();
                }
            }
            thread_local!(static GUARD: Guard = const { Guard });
            // SAFETY: it takes no pointer.
            if unsafe { libc::syscall(libc::SYS_gettid) } == std::process::id().into() {
                _ = GUARD.try_with(|_| ());
            }
        }
    }
}
