//! Blocking on the GPU, which the crates below the engine never do.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use sunfleck_render::gpu::take_awaited;

pub trait Wait: Future + Sized {
    /// Runs a future of the renderer's to its end, and sleeps in the driver meanwhile.
    fn wait(self) -> Self::Output {
        let mut future = pin!(self);
        loop {
            if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return output;
            }
            // The future finds any fault itself, when it polls again.
            take_awaited().map_or_else(std::thread::yield_now, |(gpu, until)| drop(gpu.poll(until)));
        }
    }
}

impl<T: Future> Wait for T {}
