//! Numbered rectangles of a screen, for finding what the mouse or an object is over.

/// Both corners belong to it.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    from: [u16; 2],
    to: [u16; 2],
}

impl Zone {
    /// It must be more than one pixel wide and high.
    pub fn new(from: [i32; 2], to: [i32; 2]) -> Option<Self> {
        let [from, to] = [from, to].map(|corner| corner.map(|at| at as u16));
        (from[0] < to[0] && from[1] < to[1]).then_some(Self { from, to })
    }

    fn contains(self, point: [u16; 2]) -> bool {
        (0..2).all(|axis| (self.from[axis]..=self.to[axis]).contains(&point[axis]))
    }
}

/// The zones that `Reserve Zone` has made room for.
#[derive(Debug, Default)]
pub struct Zones(Vec<Option<Zone>>);

impl Zones {
    pub fn new(count: u16) -> Self {
        Self(vec![None; count.into()])
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The place of a zone, counted from 1.
    pub fn slot(&mut self, number: i32) -> Option<&mut Option<Zone>> {
        self.0.get_mut(usize::try_from(number).ok()?.checked_sub(1)?)
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    /// The lowest number of a zone at this pixel, or 0.
    pub fn at(&self, x: i32, y: i32) -> i32 {
        let point = [x as u16, y as u16];
        let index = self.0.iter().position(|zone| zone.is_some_and(|zone| zone.contains(point)));
        index.map_or(0, |index| index as i32 + 1)
    }
}
