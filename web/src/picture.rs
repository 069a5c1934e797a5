//! The engine of pictures and animations.

use player::work::{PictureRecipe, portable};
use wasm_bindgen::prelude::*;

use crate::deck::{Deck, SharedPage};
use crate::failure::{Result, from_json, to_json};
use crate::show::Show;

#[wasm_bindgen]
impl Deck {
    #[wasm_bindgen(js_name = playPicture)]
    pub fn play_picture(&self, work: &str) -> Result<Show> {
        self.play::<PictureRecipe>(work)
    }

    #[wasm_bindgen(js_name = savePicture)]
    pub fn save_picture(&self, work: &str, order: &str) -> Result<Vec<u8>> {
        self.save::<PictureRecipe>(work, order)
    }

    #[wasm_bindgen(js_name = sharePicture)]
    pub fn share_picture(&self, work: &str, kit: &str) -> Result<SharedPage> {
        self.share::<PictureRecipe>(work, kit)
    }

    pub fn facts(&self, recipe: &str) -> Result<String> {
        Ok(to_json(&from_json::<PictureRecipe>(recipe)?.facts(&self.host())?))
    }

    /// The picture as a backdrop for the rain; with `if_photo`, only if it is one.
    pub fn backdrop(&self, recipe: &str, if_photo: bool) -> Result<Option<Vec<u8>>> {
        let still = from_json::<PictureRecipe>(recipe)?.still(&self.host())?;
        Ok((!if_photo || still.is_photo()).then(|| portable(still)).transpose()?)
    }

    pub fn floppy(&self, recipe: &str) -> Result<Vec<u8>> {
        Ok(from_json::<PictureRecipe>(recipe)?.floppy(&self.host())?)
    }
}

#[wasm_bindgen]
impl Show {
    /// The red, green and blue of each colour, as it is now.
    pub fn palette(&self) -> Vec<u8> {
        let inspection = self.player.source().inspect();
        inspection.map(|it| it.palette.into_flattened()).unwrap_or_default()
    }
}
