use winit::event::MouseButton;
use winit::keyboard::{KeyCode, PhysicalKey};

use crate::api::Key;

pub fn from_keyboard(key: PhysicalKey) -> Option<Key> {
    macro_rules! table {
        ($($code:ident=$letter:ident)*; $($same:ident)*) => {
            match key {
                $(PhysicalKey::Code(KeyCode::$code) => Some(Key::$letter),)*
                $(PhysicalKey::Code(KeyCode::$same) => Some(Key::$same),)*
                _ => None,
            }
        };
    }
    table! {
        KeyA=A KeyB=B KeyC=C KeyD=D KeyE=E KeyF=F KeyG=G KeyH=H KeyI=I KeyJ=J KeyK=K KeyL=L KeyM=M KeyN=N
        KeyO=O KeyP=P KeyQ=Q KeyR=R KeyS=S KeyT=T KeyU=U KeyV=V KeyW=W KeyX=X KeyY=Y KeyZ=Z;
        Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10
        F11 F12 ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace Delete Insert Home
        End PageUp PageDown ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight SuperLeft
        SuperRight CapsLock Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma
        Period Slash Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
        NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    }
}

pub fn from_mouse(button: MouseButton) -> Option<Key> {
    match button {
        MouseButton::Left => Some(Key::MouseLeft),
        MouseButton::Right => Some(Key::MouseRight),
        MouseButton::Middle => Some(Key::MouseMiddle),
        _ => None,
    }
}
