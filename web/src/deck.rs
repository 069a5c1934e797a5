//! The files and saves that a worker has been given, and what it has to tell.

use std::path::Path;
use std::rc::Rc;

use player::host::{Host, MemoryFiles, Notice, Notices, Observer, Progress};
use player::saves::Shelf;
use player::work::{Recipe, Work, WorkFiles};
use wasm_bindgen::prelude::*;

use crate::failure::{Result, from_json, to_json};
use crate::show::Show;

#[wasm_bindgen]
extern "C" {
    /// Hears how far a job has come.
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "{ report(job: string, done: number, total?: number): void }")]
    pub type Watcher;
    #[wasm_bindgen(method)]
    fn report(this: &Watcher, job: &str, done: f64, total: Option<f64>);

    type Date;
    #[wasm_bindgen(constructor)]
    fn new() -> Date;
    #[wasm_bindgen(method, js_name = getTime)]
    fn time(this: &Date) -> f64;
    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;
}

fn second_of_the_day() -> u32 {
    let now = Date::new();
    (now.time() / 1000.0 - now.minutes_behind_utc() * 60.0).rem_euclid(86_400.0) as u32
}

struct Listener {
    notices: Notices,
    watcher: Watcher,
}

impl Observer for Listener {
    fn notify(&self, notice: Notice) {
        self.notices.notify(notice);
    }

    fn begin(&self, job: &'static str, frames: Option<u64>) -> Progress {
        let (watcher, total) = (self.watcher.clone(), frames.map(|frames| frames as f64));
        Box::new(move |done| watcher.report(job, done as f64, total))
    }
}

#[wasm_bindgen]
pub struct Deck {
    files: Rc<MemoryFiles>,
    pub(crate) shelf: Rc<Shelf>,
    listener: Rc<Listener>,
}

#[wasm_bindgen]
impl Deck {
    #[wasm_bindgen(constructor)]
    pub fn new(watcher: Watcher) -> Self {
        let listener = Rc::new(Listener { notices: Notices::default(), watcher });
        Self { files: Rc::default(), shelf: Rc::default(), listener }
    }

    #[wasm_bindgen(js_name = addFile)]
    pub fn add_file(&mut self, path: &str, bytes: Vec<u8>) {
        Rc::make_mut(&mut self.files).insert(Path::new(path), bytes);
    }

    /// The notes and warnings since the last call.
    #[wasm_bindgen(js_name = takeNotices)]
    pub fn take_notices(&self) -> String {
        let notices = self.listener.notices.take().into_iter();
        let texts = notices.map(|(Notice::Note(text) | Notice::Warning(text))| text);
        to_json(&Vec::from_iter(texts))
    }
}

impl Deck {
    pub(crate) fn host(&self) -> Host {
        let (files, shelf) = (Rc::clone(&self.files), Rc::clone(&self.shelf));
        let files = WorkFiles { files, shelf, observer: self.listener.clone() };
        Host { files: Rc::new(files), observer: self.listener.clone() }
    }

    pub(crate) fn play<R: Recipe>(&self, work: &str) -> Result<Show> {
        Ok(Show::new(from_json::<Work<R>>(work)?.play(second_of_the_day, &self.host())?))
    }

    pub(crate) fn save<R: Recipe>(&self, work: &str, order: &str) -> Result<Vec<u8>> {
        Ok(from_json::<Work<R>>(work)?.save(&from_json(order)?, &self.host())?)
    }

    pub(crate) fn share<R: Recipe>(&self, work: &str, kit: &str) -> Result<SharedPage> {
        let (work, files) = from_json::<Work<R>>(work)?.gather(&self.host())?;
        let paths = Vec::from_iter(files.shown().map(|(path, _)| path));
        Ok(SharedPage { html: player::work::page(&work, &files, kit)?, files: to_json(&paths) })
    }
}

#[wasm_bindgen(getter_with_clone)]
pub struct SharedPage {
    pub html: String,
    /// The paths of the files that it holds.
    pub files: String,
}
