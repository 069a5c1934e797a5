//! The keys of a PC keyboard, by where they lie.

/// Each run has the USB usage code of its first key.
macro_rules! places {
    ($($first:literal: $($name:ident)+;)+) => {
        /// A key, named for what an American keyboard has in its place.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(missing_docs, reason = "each is the name of a key")]
        pub enum Place { $($($name,)+)+ }

        const RUNS: &[(u16, &[Place])] = &[$(($first, &[$(Place::$name),+])),+];
    };
}

places! {
    0x04: A B C D E F G H I J K L M N O P Q R S T U V W X Y Z;
    0x1E: Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 Num0 Return Escape Backspace Tab Space;
    0x2D: Minus Equals LeftBracket RightBracket Backslash NonUsHash Semicolon Apostrophe Grave;
    0x36: Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12;
    0x49: Insert Home PageUp Delete End PageDown Right Left Down Up;
    0x54: KpDivide KpMultiply KpMinus KpPlus KpEnter Kp1 Kp2 Kp3 Kp4 Kp5 Kp6 Kp7 Kp8 Kp9 Kp0 KpPeriod;
    0x64: NonUsBackslash Application;
    0x75: Help;
    0xB6: KpLeftParen KpRightParen;
    0xE0: LCtrl LShift LAlt LGui RCtrl RShift RAlt RGui;
}

impl Place {
    /// The key with this code on the keyboard page of USB's HID usage tables.
    pub fn from_usb(code: u16) -> Option<Self> {
        RUNS.iter()
            .find_map(|&(first, run)| run.get(usize::from(code.checked_sub(first)?)).copied())
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        RUNS.iter().flat_map(|(_, run)| *run).copied()
    }

    pub(super) fn is_on_keypad(self) -> bool {
        (Self::KpDivide as u8..=Self::KpPeriod as u8).contains(&(self as u8))
    }
}
