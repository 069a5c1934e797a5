//! The mouse, and how its pointer is to be shown.

use amiga::Buttons;

use super::Switches;

/// The least and the greatest x, then y, over the default screen.
const DEFAULT_LIMITS: [(i32, i32); 2] = [(128, 447), (50, 249)];
const FURTHEST: [i32; 2] = [458, 312];

#[derive(Debug)]
pub struct Mouse {
    position: [i32; 2],
    /// Where the host's pointer is, whatever the limits.
    pub(super) unlimited: [i32; 2],
    limits: [(i32, i32); 2],
    buttons: Switches,
    /// The buttons that `Mouse Click` last saw held.
    clicked: Buttons,
    /// Whether the user has moved the mouse yet.
    pub has_moved: bool,
    /// `Hide` counts this down and `Show` up. The pointer is hidden while it is negative.
    pub show_count: i16,
    /// As given to `Change Mouse`: 1 to 3 are built in, and 4 is the first image of the bank.
    pub shape: i32,
}

impl Default for Mouse {
    fn default() -> Self {
        Self {
            position: DEFAULT_LIMITS.map(|(least, _)| least),
            unlimited: [0; 2],
            limits: DEFAULT_LIMITS,
            buttons: Switches::default(),
            clicked: Buttons::empty(),
            has_moved: false,
            show_count: 0,
            shape: 1,
        }
    }
}

impl Mouse {
    pub fn restore_pointer(&mut self) {
        (self.show_count, self.shape) = (0, 1);
    }

    /// Whether the pointer is to be drawn. It stays out of the picture until the mouse is used.
    pub fn is_shown(&self) -> bool {
        self.has_moved && self.show_count >= 0
    }

    /// Until `Hide`, no sprite can have channel 0, even while the pointer is not yet drawn.
    pub(crate) fn has_sprite_channel(&self) -> bool {
        self.show_count >= 0
    }

    /// X and y in hardware coordinates.
    pub fn position(&self) -> [i32; 2] {
        self.position
    }

    /// Moves as near to a place as the limits allow.
    pub fn place(&mut self, x: Option<i32>, y: Option<i32>) {
        for ((now, new), (least, most)) in self.position.iter_mut().zip([x, y]).zip(self.limits) {
            *now = new.unwrap_or(*now).clamp(least, most);
        }
    }

    /// Keeps the mouse between two corners, which are both included.
    pub fn limit(&mut self, from: [i32; 2], to: [i32; 2]) {
        self.limits = [0, 1].map(|axis| {
            let [a, b] = [from[axis], to[axis]].map(|edge| edge.clamp(0, FURTHEST[axis]));
            (a.min(b), a.max(b))
        });
        self.place(None, None);
    }

    pub fn buttons(&self) -> Buttons {
        Buttons::from_bits_retain(self.buttons.closed() as u8)
    }

    /// The buttons that are held now and were not at the last call.
    pub fn take_clicks(&mut self) -> Buttons {
        let held = self.buttons();
        held - std::mem::replace(&mut self.clicked, held)
    }

    pub(super) fn follow(&mut self, x: i32, y: i32) {
        self.has_moved = true;
        self.unlimited = [x, y];
        self.place(Some(x), Some(y));
    }

    pub(super) fn hold(&mut self, buttons: Buttons) {
        self.buttons.set(buttons.bits().into());
    }

    pub(super) fn vertical_blank(&mut self) {
        self.buttons.vertical_blank();
    }
}
