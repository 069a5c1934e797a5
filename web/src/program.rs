//! The engine of AMOS programs.

use std::path::PathBuf;
use std::rc::Rc;

use player::Error;
use player::saves::{self, Kept, Owner, Shelf};
use player::work::{self, ProgramRecipe};
use wasm_bindgen::prelude::*;

use crate::deck::{Deck, SharedPage};
use crate::failure::{Result, from_json, to_json};
use crate::show::Show;

#[wasm_bindgen]
impl Deck {
    #[wasm_bindgen(js_name = playProgram)]
    pub fn play_program(&self, work: &str) -> Result<Show> {
        self.play::<ProgramRecipe>(work)
    }

    #[wasm_bindgen(js_name = saveProgram)]
    pub fn save_program(&self, work: &str, order: &str) -> Result<Vec<u8>> {
        self.save::<ProgramRecipe>(work, order)
    }

    #[wasm_bindgen(js_name = shareProgram)]
    pub fn share_program(&self, work: &str, kit: &str) -> Result<SharedPage> {
        self.share::<ProgramRecipe>(work, kit)
    }

    #[wasm_bindgen(js_name = dataDisk)]
    pub fn data_disk(&self, recipe: &str) -> Result<Vec<u8>> {
        Ok(from_json::<ProgramRecipe>(recipe)?.floppy(&self.host())?)
    }

    pub fn survey(&self, paths: &str) -> Result<String> {
        Ok(to_json(&work::survey(&from_json::<Vec<PathBuf>>(paths)?, &self.host())?))
    }

    /// The program's text, as its file has it.
    pub fn listing(&self, recipe: &str) -> Result<String> {
        Ok(from_json::<ProgramRecipe>(recipe)?.original_listing(&self.host())?)
    }

    /// The faults and the colouring of the recipe's listing.
    pub fn review(&self, recipe: &str) -> Result<String> {
        Ok(to_json(&from_json::<ProgramRecipe>(recipe)?.review(&self.host())?))
    }

    /// Which of the stored shelves is the program's.
    pub fn claim(&self, recipe: &str, home: &str, owners: &str) -> Result<String> {
        let (recipe, host) = (from_json::<ProgramRecipe>(recipe)?, self.host());
        let (file, loaded) = recipe.original(&host)?;
        let owners: Vec<Owner> = from_json(owners)?;
        Ok(to_json(&saves::claim(home, &file, &loaded, &owners, &host)))
    }

    /// Puts a stored file, or with no bytes a folder, back on the shelf.
    #[wasm_bindgen(js_name = restoreSave)]
    pub fn restore_save(&self, path: &str, bytes: Option<Vec<u8>>) -> Result<()> {
        Ok(self
            .shelf
            .restore(path, &bytes.map_or(Kept::Folder, Kept::File))
            .map_err(Error::from)?)
    }

    #[wasm_bindgen(js_name = takeSaves)]
    pub fn take_saves(&self) -> Vec<SaveChange> {
        let change = |saves::Change { path, kept }| SaveChange {
            path,
            gone: kept.is_none(),
            bytes: if let Some(Kept::File(bytes)) = kept { Some(bytes) } else { None },
        };
        self.shelf.take_changes().into_iter().map(change).collect()
    }

    #[wasm_bindgen(js_name = zipSaves)]
    pub fn zip_saves(&self) -> Result<Vec<u8>> {
        Ok(self.shelf.to_zip()?)
    }

    /// Takes the saves of a ZIP file in place of its own. All are then changes.
    #[wasm_bindgen(js_name = unzipSaves)]
    pub fn unzip_saves(&mut self, name: &str, zip: &[u8]) -> Result<()> {
        let shelf = Shelf::from_zip(zip).map_err(|why| Error::unreadable(name.as_ref(), why))?;
        self.shelf = Rc::new(shelf);
        Ok(())
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct SaveChange {
    pub path: String,
    pub gone: bool,
    pub bytes: Option<Vec<u8>>,
}

#[wasm_bindgen]
impl Show {
    /// The input so far as a script, and the number of frames.
    pub fn history(&mut self) -> String {
        to_json(&self.player.history().map(|(script, frames)| (script.to_string(), frames)))
    }
}
