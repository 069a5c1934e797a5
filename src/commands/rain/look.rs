//! The options that make up a look, generated from the table of settings.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use art::{Look, Preset, Ramp, Setting};
use clap::{Arg, ArgMatches, Command};

use crate::message::{self, Usage};

const HEADING: &str = "Look (any number may be keyframes, such as 0s=0,2s=1)";
const PRESET: &str = "preset";
const MAX_PRESET_BYTES: u64 = 1 << 20;

/// A preset, and the settings that override it, as the user wrote them.
#[derive(Clone, Debug)]
pub struct Options {
    preset: Option<PathBuf>,
    settings: Vec<(Setting, String)>,
}

impl Options {
    /// The look that the options ask for, with `default` in place of a missing preset.
    pub fn resolve(&self, default: Look) -> Result<Look> {
        let mut look = match &self.preset {
            Some(name) => built_in(name).map_or_else(|| read_preset(name), Ok)?,
            None => default,
        };
        for (setting, value) in &self.settings {
            let adjustments = look.set(*setting, value);
            let adjustments = adjustments.map_err(|error| Usage(format!("--{error}")))?;
            adjustments.iter().for_each(message::warn);
        }
        Ok(look)
    }

    /// The settings that were given as options.
    pub fn given(&self) -> impl Iterator<Item = Setting> {
        self.settings.iter().map(|&(setting, _)| setting)
    }

    /// The preset's file, if it is one.
    pub fn file(&self) -> Option<&Path> {
        self.preset.as_deref()
    }
}

fn built_in(name: &Path) -> Option<Look> {
    name.to_str().and_then(Preset::named).map(Preset::look)
}

fn preset_names() -> String {
    Preset::ALL.map(Preset::name).join(", ")
}

fn read_preset(path: &Path) -> Result<Look> {
    let name = path.display();
    ensure!(
        path.is_file() || path.extension().is_some(),
        Usage(format!("there is no preset {name}: give {} or a TOML file", preset_names()))
    );
    let read = || {
        ensure!(path.metadata()?.len() <= MAX_PRESET_BYTES, "it is over 1 MB");
        let (look, adjustments) = Look::from_toml(&std::fs::read_to_string(path)?)?;
        for adjustment in adjustments {
            message::warn(format_args!("{name}: {adjustment}"));
        }
        Ok(look)
    };
    read().with_context(|| format!("cannot read the preset {name}"))
}

fn option(setting: Setting) -> Arg {
    let arg = Arg::new(setting.name()).long(setting.name()).help(setting.help());
    match setting {
        Setting::Number(control) => {
            let ((min, max), default) = (control.range().into_inner(), control.default_value());
            let help = format!("{} [{min} to {max}, default: {default}]", setting.help());
            arg.value_name("N").allow_negative_numbers(true).help(help)
        }
        Setting::Color => arg.value_name("COLOR").alias("colour"),
        Setting::Ramp => {
            arg.value_name("NAME").value_parser(Ramp::ALL.map(Ramp::name)).ignore_case(true)
        }
        Setting::CustomRamp | Setting::Text => arg.value_name("TEXT").allow_hyphen_values(true),
        Setting::Palette => arg.value_name("NAME|COLORS"),
        Setting::InvertRamp | Setting::Mirror | Setting::Dissolve | Setting::EmptyStart => arg
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true"),
        Setting::Font => arg.value_name("FONT"),
    }
}

impl clap::Args for Options {
    fn augment_args(command: Command) -> Command {
        let preset = Arg::new(PRESET)
            .long(PRESET)
            .value_name("NAME|FILE")
            .value_parser(clap::value_parser!(PathBuf))
            .help(format!(
                "{} or a TOML file; options override it [default: with no input, digital-rain]",
                preset_names()
            ));
        let options = std::iter::once(preset).chain(Setting::all().map(option));
        command.args(options.map(|arg| arg.help_heading(HEADING)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Options {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |setting: Setting| Some((setting, matches.get_one(setting.name()).cloned()?));
        Ok(Self {
            preset: matches.get_one(PRESET).cloned(),
            settings: Setting::all().filter_map(given).collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
