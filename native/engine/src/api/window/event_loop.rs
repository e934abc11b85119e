//! winit allows a process one event loop, so the engines of its thread share it, and each takes its own events.

use std::cell::RefCell;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::time::Duration;

use glam::Vec2;
use winit::application::ApplicationHandler;
use winit::error::{EventLoopError, OsError};
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::pump_events::EventLoopExtPumpEvents;
use winit::window::{Window, WindowAttributes, WindowId};

use crate::api::Status;
use crate::{Error, Result};

pub enum SystemEvent {
    Window(WindowEvent),
    MouseMotion(Vec2),
}

#[derive(Default)]
struct EventQueues {
    events: HashMap<WindowId, Vec<SystemEvent>>,
    /// A window can be made only from within the loop.
    wanted: Option<WindowAttributes>,
    made: Option<std::result::Result<Window, OsError>>,
}

type Shared = RefCell<Option<(EventLoop<()>, EventQueues)>>;

thread_local! {
    /// It could never be made again, so it is never dropped.
    static SHARED: ManuallyDrop<Shared> = const { ManuallyDrop::new(RefCell::new(None)) };
}

impl ApplicationHandler for EventQueues {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(attributes) = self.wanted.take() {
            let window = event_loop.create_window(attributes);
            self.events.extend(window.iter().map(|window| (window.id(), Vec::new())));
            self.made = Some(window);
        }
    }

    fn window_event(&mut self, _: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if let Some(events) = self.events.get_mut(&id) {
            events.push(SystemEvent::Window(event));
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (x, y) } = event {
            self.events
                .values_mut()
                .for_each(|events| events.push(SystemEvent::MouseMotion(Vec2::new(x as f32, y as f32))));
        }
    }
}

/// Dropped files need OLE, and winit panics on a thread that has joined COM's multithreaded apartment.
#[cfg(windows)]
fn fit_to_apartment(attributes: WindowAttributes) -> WindowAttributes {
    #[link(name = "ole32")]
    unsafe extern "system" {
        fn OleInitialize(reserved: *mut std::ffi::c_void) -> i32;
    }
    // SAFETY: the argument must be null. OLE counts its users, and stays for the thread's life, as the loop does.
    let has_ole = unsafe { OleInitialize(std::ptr::null_mut()) } >= 0;
    winit::platform::windows::WindowAttributesExtWindows::with_drag_and_drop(attributes, has_ole)
}

pub fn open(attributes: WindowAttributes) -> Result<Window> {
    #[cfg(windows)]
    let attributes = fit_to_apartment(attributes);
    SHARED.with(|shared| {
        let mut shared = shared.borrow_mut();
        let (event_loop, queues) = match &mut *shared {
            Some(shared) => shared,
            empty => empty.insert((make_loop()?, EventQueues::default())),
        };
        queues.wanted = Some(attributes);
        // The first turns of a new loop may be spent on starting it.
        let made = (0..8).find_map(|_| {
            event_loop.pump_app_events(Some(Duration::ZERO), queues);
            queues.made.take()
        });
        made.ok_or_else(|| no_display("the display does not answer"))?
            .map_err(|error| no_display(&error.to_string()))
    })
}

/// Waits for at most `patience` if nothing has happened.
pub fn poll(id: WindowId, patience: Duration) -> Vec<SystemEvent> {
    with_loop(|event_loop, queues| {
        event_loop.pump_app_events(Some(patience), queues);
        queues.events.get_mut(&id).map(std::mem::take).unwrap_or_default()
    })
}

pub fn forget(id: WindowId) {
    with_loop(|_, queues| drop(queues.events.remove(&id)));
}

/// A dropped window leaves the screen only once the loop has turned.
pub fn flush() {
    with_loop(|event_loop, queues| _ = event_loop.pump_app_events(Some(Duration::ZERO), queues));
}

/// Does nothing on a thread that has no loop.
fn with_loop<T: Default>(work: impl FnOnce(&mut EventLoop<()>, &mut EventQueues) -> T) -> T {
    SHARED.with(|shared| {
        shared.borrow_mut().as_mut().map(|(event_loop, queues)| work(event_loop, queues)).unwrap_or_default()
    })
}

fn make_loop() -> Result<EventLoop<()>> {
    // A failed attempt would use up the process's only one.
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(no_display("there is no display"));
    }
    // SAFETY: it only asks which thread this is.
    #[cfg(target_os = "macos")]
    if unsafe { libc::pthread_main_np() } == 0 {
        return Err(no_display("macOS allows windows only on the main thread"));
    }
    let mut builder = EventLoop::builder();
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_any_thread(&mut builder, true);
    builder.build().map_err(|error| match error {
        EventLoopError::RecreationAttempt => {
            no_display("another thread holds the display, or reaching it has failed before")
        }
        other => no_display(&other.to_string()),
    })
}

fn no_display(cause: &str) -> Error {
    let advice = "Stay headless: rendering, frames and injected input all work without a window";
    Error::new(Status::Unsupported, format!("cannot open a window: {cause}. {advice}"))
}
