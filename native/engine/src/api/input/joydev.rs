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
// The kernel's axes. A pad with no RX, such as an Xbox pad over Bluetooth, has its right stick on Z and RZ.
const X: u8 = 0;
const Y: u8 = 1;
const Z: u8 = 2;
const RX: u8 = 3;
const RY: u8 = 4;
const RZ: u8 = 5;
const GAS: u8 = 9;
const BRAKE: u8 = 10;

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
    fn has_analogue_triggers(&self) -> bool {
        self.axes.contains(&GAS) || self.axes.contains(&RX) && self.axes.contains(&RZ)
    }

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
                // Pads with analogue triggers report them as buttons too.
                (code @ (0x138 | 0x139), _) if !self.has_analogue_triggers() => {
                    return emit(Event::Axis(
                        pad,
                        [LeftTrigger, RightTrigger][usize::from(code - 0x138)],
                        f32::from(value != 0.0),
                    ));
                }
                _ => return,
            };
            return emit(Event::Button(pad, button, value != 0.0));
        }
        let has_rx = self.axes.contains(&RX);
        match self.axes.get(usize::from(index)).map(|&code| (code, has_rx)) {
            Some((X, _)) => emit(Event::Axis(pad, LeftX, value)),
            Some((Y, _)) => emit(Event::Axis(pad, LeftY, -value)),
            Some((RX, _) | (Z, false)) => emit(Event::Axis(pad, RightX, value)),
            Some((RY, _) | (RZ, false)) => emit(Event::Axis(pad, RightY, -value)),
            Some((Z | BRAKE, _)) => emit(Event::Axis(pad, LeftTrigger, value.midpoint(1.0))),
            Some((RZ | GAS, _)) => emit(Event::Axis(pad, RightTrigger, value.midpoint(1.0))),
            Some((hat @ (0x10 | 0x11), _)) => {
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

    /// A record is a value, a kind and an index.
    fn events(axes: &[u8], buttons: &[u16], records: &[(i16, u8, u8)]) -> Vec<Event> {
        let (mut layout, mut events) =
            (Layout { axes: [0; 64], buttons: [0; 512], is_xbox: true }, Vec::new());
        layout.axes[..axes.len()].copy_from_slice(axes);
        layout.buttons[..buttons.len()].copy_from_slice(buttons);
        for &(value, kind, index) in records {
            let [low, high] = value.to_ne_bytes();
            layout.translate(3, [0, 0, 0, 0, low, high, kind, index], &mut |event| events.push(event));
        }
        events
    }

    #[test]
    fn an_xbox_pads_records_become_events() {
        let records = [(1, 0x81, 1), (-32767, 2, 0), (-32767, 2, 1), (32767, 2, 2), (1, 1, 9), (1, 1, 2)];
        let expected = [
            Event::Button(3, GamepadButton::West, true),
            Event::Axis(3, GamepadAxis::LeftY, 1.0),
            Event::Axis(3, GamepadAxis::RightTrigger, 0.0),
            Event::Button(3, GamepadButton::DpadLeft, false),
            Event::Button(3, GamepadButton::DpadRight, true),
        ];
        assert_eq!(events(&[Y, RZ, 0x10, RX], &[SOUTH, 0x133, 0x138], &records), expected);
    }

    #[test]
    fn bluetooth_pads_and_digital_triggers_have_the_same_axes() {
        use GamepadAxis::*;
        let records = [0, 1, 2, 3].map(|index| (32767, 2, index));
        let expected = [(RightX, 1.0), (RightY, -1.0), (RightTrigger, 1.0), (LeftTrigger, 1.0)];
        let expected = expected.map(|(axis, value)| Event::Axis(3, axis, value));
        assert_eq!(events(&[Z, RZ, GAS, BRAKE], &[SOUTH], &records), expected);
        assert_eq!(events(&[X, Y, RX, RY], &[0x139, 0x138], &[(1, 1, 0), (1, 1, 1)]), expected[2..]);
    }
}
