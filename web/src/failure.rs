//! Errors, as JavaScript catches them.

use player::report::printable;
use player::work::Problem;
use player::{Error, picture};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Failure>;

/// What is thrown, as JSON.
#[derive(Debug, Serialize)]
pub struct Failure {
    /// What the command line would print.
    text: String,
    /// If it lies in the program's own listing.
    problem: Option<Problem>,
    cause: Option<Cause>,
}

/// What the page has another way to do.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
enum Cause {
    Foreign,
    NoLoop,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        #[cfg(feature = "program")]
        if let Error::Program { name, fault, .. } = &error {
            let problem = fault.file.is_none().then(|| Problem::of(fault));
            return Self { text: player::report::snippet(name, fault), problem, cause: None };
        }
        let causes = || {
            std::iter::successors::<&dyn std::error::Error, _>(Some(&error), |it| (*it).source())
        };
        let cause = causes().find_map(|cause| match cause.downcast_ref()? {
            Error::Picture(picture::Error::Foreign) => Some(Cause::Foreign),
            Error::NoLoop { .. } => Some(Cause::NoLoop),
            _ => None,
        });
        let text = Vec::from_iter(causes().map(ToString::to_string)).join(": ");
        Self { text: format!("error: {}", printable(&text)), problem: None, cause }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        to_json(&failure).into()
    }
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    Ok(serde_json::from_str(json).map_err(Error::host)?)
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
