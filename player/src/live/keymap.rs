//! Where the keys of a PC keyboard lie on an Amiga's.

use super::place::Place::{self, *};

/// Runs of keys, each with the Amiga scan code of its first.
#[rustfmt::skip]
const RUNS: [(u8, &[Place]); 15] = [
    (0x00, &[Grave, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0, Minus, Equals, Backslash]),
    (0x0F, &[Kp0, Q, W, E, R, T, Y, U, I, O, P, LeftBracket, RightBracket]),
    (0x1D, &[Kp1, Kp2, Kp3, A, S, D, F, G, H, J, K, L, Semicolon, Apostrophe, NonUsHash]),
    (0x2D, &[Kp4, Kp5, Kp6, NonUsBackslash, Z, X, C, V, B, N, M, Comma, Period, Slash]),
    (0x3C, &[KpPeriod, Kp7, Kp8, Kp9, Space, Backspace, Tab, KpEnter, Return, Escape, Delete]),
    (0x4A, &[KpMinus]),
    (0x4C, &[Up, Down, Right, Left]),
    (0x50, &[F1, F2, F3, F4, F5, F6, F7, F8, F9, F10]),
    (0x5A, &[KpLeftParen, KpRightParen, KpDivide, KpMultiply, KpPlus, Help]),
    (0x60, &[LShift, RShift, CapsLock, LCtrl, LAlt, RAlt, LGui, RGui]),
    // Stand-ins for the Help and right Amiga keys, and the Amiga has one Ctrl.
    (0x5F, &[Insert]),
    (0x5F, &[F12]),
    (0x63, &[RCtrl]),
    (0x67, &[Application]),
    (0x67, &[End]),
];

pub fn amiga_scancode(key: Place) -> Option<u8> {
    RUNS.iter()
        .find_map(|&(first, keys)| Some(first + keys.iter().position(|&known| known == key)? as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_have_the_codes_of_the_hardware_reference_manual() {
        let keys = [Q, A, Z, Num0, Space, Return, Escape, Left, F10, LCtrl, Kp5];
        let codes = [0x10, 0x20, 0x31, 0x0A, 0x40, 0x44, 0x45, 0x4F, 0x59, 0x63, 0x2E];
        assert_eq!(keys.map(amiga_scancode), codes.map(Some));
    }
}
