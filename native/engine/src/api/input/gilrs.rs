//! Gamepads through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use super::Event;
use crate::api::{GamepadAxis, GamepadButton};

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn new() -> Self {
        Self(Gilrs::new().inspect_err(|error| log::warn!("gamepads will not work: {error}")).ok())
    }

    pub fn poll(&mut self, emit: &mut dyn FnMut(Event)) {
        let Some(gilrs) = &mut self.0 else { return };
        while let Some(gilrs::Event { id, event, .. }) = gilrs.next_event() {
            translate(usize::from(id) as u32, event).into_iter().for_each(&mut *emit);
        }
        gilrs.gamepads().for_each(|(id, _)| emit(Event::Connected(usize::from(id) as u32)));
    }
}

fn translate(pad: u32, event: EventType) -> Option<Event> {
    Some(match event {
        EventType::Disconnected => Event::Disconnected(pad),
        EventType::ButtonPressed(pressed, _) => Event::Button(pad, button(pressed)?, true),
        EventType::ButtonReleased(released, _) => Event::Button(pad, button(released)?, false),
        EventType::ButtonChanged(Button::LeftTrigger2, value, _) => {
            Event::Axis(pad, GamepadAxis::LeftTrigger, value)
        }
        EventType::ButtonChanged(Button::RightTrigger2, value, _) => {
            Event::Axis(pad, GamepadAxis::RightTrigger, value)
        }
        EventType::AxisChanged(Axis::LeftStickX, value, _) => Event::Axis(pad, GamepadAxis::LeftX, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => Event::Axis(pad, GamepadAxis::LeftY, value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => Event::Axis(pad, GamepadAxis::RightX, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => Event::Axis(pad, GamepadAxis::RightY, value),
        _ => return None,
    })
}

fn button(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        Button::LeftThumb => GamepadButton::LeftStick,
        Button::RightThumb => GamepadButton::RightStick,
        Button::DPadUp => GamepadButton::DpadUp,
        Button::DPadDown => GamepadButton::DpadDown,
        Button::DPadLeft => GamepadButton::DpadLeft,
        Button::DPadRight => GamepadButton::DpadRight,
        _ => return None,
    })
}
