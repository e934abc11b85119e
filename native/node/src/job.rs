//! Runs a task's slow part on a thread of its own. `bindings-ts/src/task.ts` makes the promise.

use std::cell::{Cell, RefCell};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};

use sunfleck_engine::api::Status;
use sunfleck_engine::{Error, Finish, Result, Task};

use crate::call::{exports, throw};
use crate::convert::{Message, ToJs, refused};
use crate::engine::{EngineSlot, lock};
use crate::value::{Js, Value};

exports! { startJob: start_job, cancelJob: cancel_job, finishJob: finish_job, stopJobs: stop_jobs, dispose: dispose, }

type Outcome = Box<dyn ToJs>;

pub struct Job {
    task: Cell<Option<Task<Outcome>>>,
    ending: Cell<Option<Receiver<Finish<Outcome>>>>,
    cancelled: Arc<AtomicBool>,
}

struct Running {
    engine: *const EngineSlot,
    cancelled: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

thread_local! {
    /// Those of this JavaScript thread.
    static RUNNING: RefCell<Vec<Running>> = RefCell::default();
}

impl Job {
    pub fn new<T: ToJs + 'static>(task: Task<T>) -> Self {
        let task = task.then(|_, value| Ok(Box::new(value) as Outcome));
        Self { task: Cell::new(Some(task)), ending: Cell::default(), cancelled: Arc::default() }
    }
}

/// `notify` hears each fraction, and then `null` once the job can be finished.
fn start_job(js: Js, [engine, job, notify]: [Value; 3]) -> Result<Value> {
    let (engine, job) = (engine.as_external::<EngineSlot>()?, job.as_external::<Job>()?);
    let notify = notify.callback::<false>("notify")?;
    let notify =
        move |fraction: Option<f64>| notify([fraction.map_or(Message::Null, Message::Number), Message::Null]);
    let (task, cancelled) = (job.task.take().ok_or_else(refused)?, job.cancelled.clone());
    let (sender, receiver) = channel();
    job.ending.set(Some(receiver));
    // Shader compilers recurse deeply.
    let thread =
        thread::Builder::new().name("sunfleck task".to_owned()).stack_size(8 << 20).spawn(move || {
            // A task that waits repeats its fraction.
            let last = AtomicU32::new(u32::MAX);
            let is_repeat =
                |fraction: f32| last.swap(fraction.to_bits(), Ordering::Relaxed) == fraction.to_bits();
            let ending = task.work(&|fraction| {
                !cancelled.load(Ordering::Relaxed) && (is_repeat(fraction) || notify(Some(fraction.into())))
            });
            // The job may have been collected, with its worker.
            sender.send(ending).ok();
            notify(None);
        });
    let thread =
        thread.map_err(|error| Error::new(Status::Limit, format!("cannot start a thread: {error}")))?;
    RUNNING.with_borrow_mut(|running| {
        running.retain(|other| !other.thread.is_finished());
        running.push(Running { engine, cancelled: job.cancelled.clone(), thread });
    });
    ().to_js(js)
}

/// Unless its thread is still at work, the job also gives up its place, so that later ones go on.
fn cancel_job(js: Js, [job]: [Value; 1]) -> Result<Value> {
    let job = job.as_external::<Job>()?;
    job.cancelled.store(true, Ordering::Relaxed);
    job.task.take();
    job.ending.set(job.ending.take().filter(|ending| ending.try_recv().is_err()));
    ().to_js(js)
}

/// Errors are thrown in the name of `function`, the call that made the job.
fn finish_job(js: Js, [engine, job, function]: [Value; 3]) -> Result<Value> {
    let ending = job.as_external::<Job>()?.ending.take().and_then(|receiver| receiver.try_recv().ok());
    match lock(engine).and_then(|mut engine| ending.ok_or_else(refused)?(&mut engine)) {
        Ok(outcome) => outcome.to_js(js),
        Err(error) => throw(js, &function.get::<String>("function")?, &error)?.to_js(js),
    }
}

/// Frees an engine, and cancels its jobs.
fn dispose(js: Js, [engine]: [Value; 1]) -> Result<Value> {
    let slot = engine.as_external::<EngineSlot>()?;
    RUNNING.with_borrow(|running| {
        for job in running.iter().filter(|job| job.engine == slot) {
            job.cancelled.store(true, Ordering::Relaxed);
        }
    });
    drop(slot.take());
    ().to_js(js)
}

fn stop_jobs(js: Js, []: [Value; 0]) -> Result<Value> {
    stop_all();
    ().to_js(js)
}

/// Cancels every job and waits for it: drivers crash if the process ends under a thread that is in them.
pub fn stop_all() {
    let running = RUNNING.take();
    running.iter().for_each(|job| job.cancelled.store(true, Ordering::Relaxed));
    running.into_iter().for_each(|job| drop(job.thread.join()));
}
