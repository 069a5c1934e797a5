//! The engine of the rain effect.

use std::cell::RefCell;
use std::rc::Rc;

use art::{Channels, Look, Meter, Picture, Preset, Ramp, Setting};
use player::Error;
use player::live::Player;
use player::rate::Rate;
use player::source::Sound;
use player::source::rain::{Backdrop, Video};
use player::work::{RainRecipe, Work};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::deck::{Deck, SharedPage};
use crate::failure::{Result, from_json, to_json};
use crate::show::Show;

#[wasm_bindgen]
impl Deck {
    #[wasm_bindgen(js_name = playRain)]
    pub fn play_rain(&self, work: &str) -> Result<Show> {
        self.play::<RainRecipe>(work)
    }

    /// Rain on a video that the browser decodes. `feed` has its first frame.
    #[wasm_bindgen(js_name = playFeed)]
    pub fn play_feed(&self, work: &str, feed: &Feed) -> Result<Show> {
        let Work { title, crt, recipe, .. } = from_json::<Work<RainRecipe>>(work)?;
        let video = FedVideo { next: Rc::clone(&feed.next), shown: None };
        let rain = recipe.falling_on(Backdrop::Video(Box::new(video)), &self.host())?;
        Ok(Show::new(Player::new(Box::new(rain), &title)?.with_crt(crt)))
    }

    #[wasm_bindgen(js_name = saveRain)]
    pub fn save_rain(&self, work: &str, order: &str) -> Result<Vec<u8>> {
        self.save::<RainRecipe>(work, order)
    }

    #[wasm_bindgen(js_name = shareRain)]
    pub fn share_rain(&self, work: &str, kit: &str) -> Result<SharedPage> {
        self.share::<RainRecipe>(work, kit)
    }

    pub fn bake(&self, recipe: &str) -> Result<Vec<u8>> {
        Ok(from_json::<RainRecipe>(recipe)?.bake(&self.host())?)
    }
}

/// `Dial` in `page/engine/types.ts`.
#[derive(Serialize)]
struct Dial {
    name: &'static str,
    help: &'static str,
    value: String,
    /// The least and the most, if it is a number.
    range: Option<[f64; 2]>,
    switch: bool,
}

/// `LookReport` there.
#[derive(Serialize)]
struct LookReport {
    /// As a preset file.
    text: String,
    dials: Vec<Dial>,
    presets: Vec<(&'static str, bool)>,
    ramps: Vec<&'static str>,
}

#[wasm_bindgen]
impl Show {
    /// Every setting of the look on show, and the choices that there are.
    #[wasm_bindgen(js_name = describeLook)]
    pub fn describe_look(&self) -> Result<String> {
        let look = self.look()?;
        let dial = |setting: Setting| Dial {
            name: setting.name(),
            help: setting.help(),
            value: look.get(setting),
            range: match setting {
                Setting::Number(control) => Some(control.range().into_inner().into()),
                _ => None,
            },
            switch: setting.is_switch(),
        };
        let is_worn = |preset: Preset| preset.look().with_text_of(&look) == look;
        Ok(to_json(&LookReport {
            text: look.to_toml(),
            dials: Setting::all().map(dial).collect(),
            presets: Preset::ALL.map(|preset| (preset.name(), is_worn(preset))).into(),
            ramps: Ramp::ALL.map(Ramp::name).into(),
        }))
    }

    /// Changes one setting, as an option of that name does; `preset` takes a built-in look.
    #[wasm_bindgen(js_name = setDial)]
    pub fn set_dial(&mut self, name: &str, value: &str) -> Result<()> {
        let mut look = self.look()?;
        if let Some(setting) = Setting::all().find(|setting| setting.name() == name) {
            look.set(setting, value).map_err(Error::from)?;
        } else if let Some(preset) = Preset::named(value) {
            look = preset.look().with_text_of(&look);
        }
        self.wear(look)
    }

    /// Takes the look of a preset file, and says what had to change to make it fit.
    #[wasm_bindgen(js_name = setLook)]
    pub fn set_look(&mut self, name: &str, text: &str) -> Result<Vec<String>> {
        let read = Look::from_toml(text);
        let (look, adjustments) = read.map_err(|why| Error::unreadable(name.as_ref(), why))?;
        self.wear(look)?;
        Ok(adjustments.iter().map(|adjustment| format!("{name}: {adjustment}")).collect())
    }
}

impl Show {
    fn look(&self) -> Result<Look> {
        let look = self.player.source().preset();
        Ok(RainRecipe { look, ..Default::default() }.look()?)
    }

    /// What cannot be drawn is refused while the old look is still whole.
    fn wear(&mut self, look: Look) -> Result<()> {
        if !look.has_only_built_in_characters() {
            return Err(Error::FontOnPage.into());
        }
        Ok(self.player.set_look(look)?)
    }
}

/// The way in for a video's frames.
#[wasm_bindgen]
#[derive(Default)]
pub struct Feed {
    next: Rc<RefCell<Option<Picture>>>,
    /// Of all the frames so far, so that the exposure does not flicker.
    meter: Meter,
}

#[wasm_bindgen]
impl Feed {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn push(&mut self, width: usize, height: usize, rgba: &[u8]) -> Result<()> {
        let mut picture = Picture::new(width, height, Channels::Rgb).map_err(Error::from)?;
        picture.fill(|pixels| {
            let pairs = pixels.as_chunks_mut::<3>().0.iter_mut().zip(rgba.as_chunks::<4>().0);
            pairs.for_each(|(pixel, &[red, green, blue, _])| *pixel = [red, green, blue]);
        });
        self.meter.add(&picture);
        picture.hold_exposure(self.meter.exposure());
        self.next.replace(Some(picture));
        Ok(())
    }
}

struct FedVideo {
    next: Rc<RefCell<Option<Picture>>>,
    shown: Option<Picture>,
}

impl Video for FedVideo {
    fn rate(&self) -> Rate {
        Rate::PAL
    }

    fn seconds(&self) -> Option<f64> {
        None
    }

    fn sound(&self) -> Sound {
        Sound::Silent
    }

    fn picture(&mut self, _number: u64) -> player::Result<Option<&Picture>> {
        self.shown = self.next.take().or(self.shown.take());
        Ok(self.shown.as_ref())
    }
}
