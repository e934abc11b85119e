//! An engine that a script holds, and the threads of its tasks. `bindings-ts/src/task.ts` makes the promise.

use std::cell::{Cell, RefCell, RefMut};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{self, JoinHandle};

use sunfleck_engine::api::Status;
use sunfleck_engine::{Engine, Error, Finish, Result, Task};

use crate::convert::{FromJs, Primitive, ToJs, js_error};
use crate::{JsValue, Runtime};

/// Empty once the engine is disposed of.
pub type EngineSlot = RefCell<Option<Engine>>;
type Outcome<J> = Box<dyn ToJs<J>>;

pub struct Job<J> {
    task: Cell<Option<Task<Outcome<J>>>>,
    ending: Cell<Option<Receiver<Finish<Outcome<J>>>>>,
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

impl<J: Runtime> Job<J> {
    pub fn new<T: ToJs<J> + 'static>(task: Task<T>) -> Self {
        let task = task.then(|_, value| Ok(Box::new(value) as Outcome<J>));
        Self { task: Cell::new(Some(task)), ending: Cell::default(), cancelled: Arc::default() }
    }
}

/// No JavaScript runs while the engine is borrowed, so it is never borrowed twice.
#[inline]
pub fn lock<'a>(engine: impl JsValue) -> Result<RefMut<'a, Engine>> {
    RefMut::filter_map(engine.as_external::<EngineSlot>()?.borrow_mut(), Option::as_mut)
        .map_err(|_| Error::new(Status::InvalidState, "the engine was disposed of"))
}

/// `notify` receives each fraction, and then `null` once the job can be finished.
pub fn start_job<J: Runtime>(js: J, [engine, job, notify]: [J::Value; 3]) -> Result<J::Value> {
    let (engine, job) = (engine.as_external::<EngineSlot>()?, job.as_external::<Job<J>>()?);
    let notify = notify.as_callback::<false>().ok_or_else(js_error)?;
    let notify = move |fraction: Option<f64>| {
        notify([fraction.map_or(Primitive::Null, Primitive::Number), Primitive::Null])
    };
    let (task, cancelled) = (job.task.take().ok_or_else(js_error)?, job.cancelled.clone());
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
pub fn cancel_job<J: Runtime>(js: J, [job]: [J::Value; 1]) -> Result<J::Value> {
    let job = job.as_external::<Job<J>>()?;
    job.cancelled.store(true, Ordering::Relaxed);
    job.task.take();
    job.ending.set(job.ending.take().filter(|ending| ending.try_recv().is_err()));
    ().to_js(js)
}

/// Errors are thrown in the name of `function`, the call that made the job.
pub fn finish_job<J: Runtime>(js: J, [engine, job, function]: [J::Value; 3]) -> Result<J::Value> {
    let ending = job.as_external::<Job<J>>()?.ending.take().and_then(|receiver| receiver.try_recv().ok());
    match lock(engine).and_then(|mut engine| ending.ok_or_else(js_error)?(&mut engine)) {
        Ok(outcome) => outcome.to_js(js),
        Err(error) => js.throw(&String::from_js(function, "function")?, &error)?.to_js(js),
    }
}

/// Frees an engine, and cancels its jobs.
pub fn dispose<J: Runtime>(js: J, [engine]: [J::Value; 1]) -> Result<J::Value> {
    let slot = engine.as_external::<EngineSlot>()?;
    RUNNING.with_borrow(|running| {
        for job in running.iter().filter(|job| job.engine == slot) {
            job.cancelled.store(true, Ordering::Relaxed);
        }
    });
    drop(slot.take());
    ().to_js(js)
}

pub fn stop_jobs<J: Runtime>(js: J, []: [J::Value; 0]) -> Result<J::Value> {
    stop_all();
    ().to_js(js)
}

/// Cancels every job and waits for it: drivers crash if the process ends under a thread that is in them.
pub fn stop_all() {
    let running = RUNNING.take();
    running.iter().for_each(|job| job.cancelled.store(true, Ordering::Relaxed));
    running.into_iter().for_each(|job| drop(job.thread.join()));
}
