//! Bobs and sprites, with the scripts that move them.

use std::ops::Range;

use amos_system::amal::Target;
use amos_system::objects::{BlockKind, DEFAULT_BUFFER_LINES, SPRITES, Updates};
use amos_vm::Result;

use crate::parts::Amos;

/// Draws the bobs into the logical bitmaps. One that has left takes its scripts with it.
pub(crate) fn draw_bobs(amos: &mut Amos) {
    for number in amos.bobs.draw(&mut amos.amiga, &amos.screens, &amos.banks) {
        amos.amal.release(|target| target == Target::Bob(number));
    }
}

/// Redraws the bobs, and swaps every screen that has two bitmaps.
pub(crate) fn update_bobs(amos: &mut Amos) {
    amos.bobs.clear(&mut amos.amiga, &amos.screens);
    draw_bobs(amos);
    amos.screens.swap_all_buffers();
}

pub(crate) fn update_sprites(amos: &mut Amos) {
    amos.sprites.update(&mut amos.amiga, &amos.banks, &amos.input.mouse);
}

/// Takes away sprites, with their scripts.
pub(crate) fn switch_off_sprites(amos: &mut Amos, numbers: Range<u8>) {
    amos.amal.release(|target| matches!(target, Target::Sprite(n) if numbers.contains(&n)));
    amos.sprites.switch_off(numbers);
}

/// Gives each sprite channel room for `lines`, and takes all sprites away.
pub(crate) fn set_sprite_buffer(amos: &mut Amos, lines: usize) -> Result {
    amos.sprites.set_buffer(&mut amos.amiga, &mut amos.screens, lines)?;
    switch_off_sprites(amos, 0..SPRITES);
    Ok(())
}

/// Gives every script one frame, unless a menu has the screen.
pub(crate) fn step_scripts(amos: &mut Amos) {
    if !amos.menus.is_open() {
        let (amal, mut stage) = amos.amal_on_stage();
        amal.step(&mut stage);
    }
}

/// The housekeeping of bobs and sprites. Returns false if it is put off.
pub(crate) fn update(amos: &mut Amos) -> bool {
    amos.bobs.need_update &= amos.updates.bobs;
    amos.sprites.need_update &= amos.updates.sprites;
    if !amos.updates.is_due(&amos.amiga.clock) {
        return false;
    }
    let [bobs, sprites] =
        [&mut amos.bobs.need_update, &mut amos.sprites.need_update].map(std::mem::take);
    if bobs {
        update_bobs(amos);
    }
    if sprites {
        update_sprites(amos);
    }
    if bobs || sprites {
        amos.updates.done(&amos.amiga.clock);
    }
    true
}

/// Takes away all scripts, sprites and blocks. Bobs go with their screens.
pub(crate) fn reset(amos: &mut Amos) -> Result {
    amos.amal.restore_defaults();
    amos.blocks.delete_all(&mut amos.amiga, BlockKind::Plain);
    amos.blocks.delete_all(&mut amos.amiga, BlockKind::Compressed);
    (amos.bobs.sorted_screen, amos.bobs.is_reversed) = (None, false);
    amos.updates = Updates::default();
    set_sprite_buffer(amos, DEFAULT_BUFFER_LINES)
}
