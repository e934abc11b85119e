//! Long calls, split so that their slow part runs without the engine, and so on any thread.

use crate::{Engine, Error, Result, guard};

/// Hears a fraction from 0 to 1, and says whether to go on.
pub type Progress<'a> = &'a (dyn Fn(f32) -> bool + Sync);

/// The quick end of a task, which puts its outcome into the engine.
pub type Finish<T> = Box<dyn FnOnce(&mut Engine) -> Result<T> + Send>;

type Work<T> = Box<dyn FnOnce(Progress) -> Result<Finish<T>> + Send>;

#[must_use]
pub struct Task<T>(Work<T>);

impl<T: 'static> Task<T> {
    pub(crate) fn new<Outcome: Send + 'static>(
        work: impl FnOnce(Progress) -> Result<Outcome> + Send + 'static,
        finish: impl FnOnce(&mut Engine, Outcome) -> Result<T> + Send + 'static,
    ) -> Self {
        Self(Box::new(|progress| {
            report(progress, 0.0)?;
            let outcome = work(progress)?;
            Ok(Box::new(|engine| finish(engine, outcome)))
        }))
    }

    /// A task that reads a file in one step, and so reports only its start and its end.
    pub(crate) fn load<Outcome: Send + 'static>(
        read: impl FnOnce() -> sunfleck_assets::Result<Outcome> + Send + 'static,
        finish: impl FnOnce(&mut Engine, Outcome) -> Result<T> + Send + 'static,
    ) -> Self {
        Self::new(|progress| Ok(read()?).and_then(|outcome| report(progress, 1.0).map(|()| outcome)), finish)
    }

    /// Runs the slow part.
    pub fn work(self, progress: Progress) -> Result<Finish<T>> {
        guard(|| self.0(progress))
    }

    /// Runs both parts.
    pub fn wait(self, engine: &mut Engine, progress: Progress) -> Result<T> {
        self.work(progress)?(engine)
    }

    /// Adds a step to the quick end.
    pub fn then<U>(self, step: impl FnOnce(&mut Engine, T) -> Result<U> + Send + 'static) -> Task<U> {
        Task(Box::new(|progress| {
            let finish = self.0(progress)?;
            Ok(Box::new(|engine| finish(engine).and_then(|value| step(engine, value))))
        }))
    }
}

pub(crate) fn report(progress: Progress, fraction: f32) -> Result<()> {
    if progress(fraction) { Ok(()) } else { Err(Error::cancelled()) }
}
