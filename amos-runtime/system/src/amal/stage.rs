//! What scripts borrow: all that they can move or ask about.

use std::ops::RangeInclusive;

use amiga::Amiga;

use crate::banks::Banks;
use crate::input::Input;
use crate::objects::{Bobs, Collisions, Mover, Scene, Sprites};
use crate::screens::Screens;

pub struct Stage<'a> {
    pub amiga: &'a mut Amiga,
    pub screens: &'a mut Screens,
    pub banks: &'a Banks,
    pub bobs: &'a mut Bobs,
    pub sprites: &'a mut Sprites,
    pub collisions: &'a mut Collisions,
    pub input: &'a Input,
}

impl Stage<'_> {
    pub(crate) fn test_collisions(
        &mut self,
        subject: Mover,
        number: u16,
        against: Mover,
        numbers: RangeInclusive<u16>,
    ) -> bool {
        let scene = Scene {
            bobs: self.bobs,
            sprites: self.sprites,
            screens: self.screens,
            banks: self.banks,
        };
        self.collisions.test(self.amiga, &scene, subject, number, against, numbers)
    }
}
