//! Gamepads through Linux's joystick devices, in the layout of the kernel's `input/gamepad.rst`. gilrs would
//! make libudev a need of every build and every installed copy, with a window or without.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::time::{Duration, Instant};

use super::Event;
use crate::api::{GamepadAxis, GamepadButton};

const SEARCH_INTERVAL: Duration = Duration::from_secs(1);
/// `BTN_SOUTH`, which every gamepad has and no accelerometer or mouse does.
const SOUTH: u16 = 0x130;

pub struct Gamepads {
    /// By the gamepad's number.
    pads: [Option<Pad>; 8],
    next_search: Instant,
}

struct Pad {
    name: String,
    device: File,
    layout: Layout,
}

/// The kernel's code for each of a device's axes and buttons.
struct Layout {
    axes: [u8; 64],
    buttons: [u16; 512],
    /// Xbox drivers name the west button north, and the other way round.
    is_xbox: bool,
}

impl Gamepads {
    pub fn new() -> Self {
        Self { pads: Default::default(), next_search: Instant::now() }
    }

    pub fn poll(&mut self, emit: &mut dyn FnMut(Event)) {
        if Instant::now() >= self.next_search {
            self.next_search = Instant::now() + SEARCH_INTERVAL;
            self.search(emit);
        }
        for (number, slot) in (0..).zip(&mut self.pads) {
            let mut record = [0; 8];
            while let Some(pad) = slot {
                match pad.device.read_exact(&mut record) {
                    Ok(()) => pad.layout.translate(number, record, emit),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                    Err(_) => {
                        *slot = None;
                        emit(Event::Disconnected(number));
                    }
                }
            }
        }
    }

    fn search(&mut self, emit: &mut dyn FnMut(Event)) {
        for name in (0..16).map(|index| format!("js{index}")) {
            if !self.pads.iter().flatten().any(|pad| pad.name == name)
                && let Some(free) = self.pads.iter().position(Option::is_none)
                && let Some(pad) = Pad::open(name)
            {
                self.pads[free] = Some(pad);
                emit(Event::Connected(free as u32));
            }
        }
    }
}

impl Pad {
    fn open(name: String) -> Option<Self> {
        let device = File::options()
            .read(true)
            .custom_flags(libc::O_NONBLOCK)
            .open(format!("/dev/input/{name}"))
            .ok()?;
        let product = fs::read_to_string(format!("/sys/class/input/{name}/device/name")).unwrap_or_default();
        let is_xbox = product.to_lowercase().replace('-', "").contains("xbox");
        let mut layout = Layout { axes: [0; 64], buttons: [0; 512], is_xbox };
        // SAFETY: these are JSIOCGAXMAP and JSIOCGBTNMAP, each of which fills an array of the size that it names.
        unsafe {
            libc::ioctl(
                device.as_raw_fd(),
                libc::_IOR::<[u8; 64]>(b'j'.into(), 0x32),
                layout.axes.as_mut_ptr(),
            );
            libc::ioctl(
                device.as_raw_fd(),
                libc::_IOR::<[u16; 512]>(b'j'.into(), 0x34),
                layout.buttons.as_mut_ptr(),
            );
        }
        layout.buttons.contains(&SOUTH).then_some(Self { name, device, layout })
    }
}

impl Layout {
    /// A record is a `js_event`: a time, a value, a kind, and which axis or button.
    fn translate(&self, pad: u32, [.., low, high, kind, index]: [u8; 8], emit: &mut dyn FnMut(Event)) {
        use GamepadAxis::*;
        use GamepadButton::*;
        let value = (f32::from(i16::from_ne_bytes([low, high])) / 32767.0).max(-1.0);
        if kind & 1 != 0 {
            let button = match (self.buttons[usize::from(index)], self.is_xbox) {
                (SOUTH, _) => South,
                (0x131, _) => East,
                (0x133, false) | (0x134, true) => North,
                (0x133 | 0x134, _) => West,
                (0x136, _) => LeftBumper,
                (0x137, _) => RightBumper,
                (0x13a, _) => Select,
                (0x13b, _) => Start,
                (0x13d, _) => LeftStick,
                (0x13e, _) => RightStick,
                (code @ 0x220..=0x223, _) => {
                    [DpadUp, DpadDown, DpadLeft, DpadRight][usize::from(code - 0x220)]
                }
                _ => return,
            };
            return emit(Event::Button(pad, button, value != 0.0));
        }
        match self.axes.get(usize::from(index)) {
            Some(0) => emit(Event::Axis(pad, LeftX, value)),
            Some(1) => emit(Event::Axis(pad, LeftY, -value)),
            Some(2) => emit(Event::Axis(pad, LeftTrigger, value.midpoint(1.0))),
            Some(3) => emit(Event::Axis(pad, RightX, value)),
            Some(4) => emit(Event::Axis(pad, RightY, -value)),
            Some(5) => emit(Event::Axis(pad, RightTrigger, value.midpoint(1.0))),
            Some(&hat @ (0x10 | 0x11)) => {
                let [less, more] = if hat == 0x10 { [DpadLeft, DpadRight] } else { [DpadUp, DpadDown] };
                emit(Event::Button(pad, less, value < 0.0));
                emit(Event::Button(pad, more, value > 0.0));
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_xbox_pads_records_become_events() {
        let mut layout = Layout { axes: [0; 64], buttons: [0; 512], is_xbox: true };
        layout.axes[..3].copy_from_slice(&[1, 5, 0x10]);
        layout.buttons[..2].copy_from_slice(&[SOUTH, 0x133]);
        let mut events = Vec::new();
        for (value, kind, index) in
            [(1i16, 0x81, 1), (-32767, 2, 0), (-32767, 2, 1), (32767, 2, 2), (1, 1, 9)]
        {
            let [low, high] = value.to_ne_bytes();
            layout.translate(3, [0, 0, 0, 0, low, high, kind, index], &mut |event| events.push(event));
        }
        let expected = [
            Event::Button(3, GamepadButton::West, true),
            Event::Axis(3, GamepadAxis::LeftY, 1.0),
            Event::Axis(3, GamepadAxis::RightTrigger, 0.0),
            Event::Button(3, GamepadButton::DpadLeft, false),
            Event::Button(3, GamepadButton::DpadRight, true),
        ];
        assert_eq!(events, expected);
    }
}
