//! AMAL, the animation language that runs in the vertical blank, and the older animation strings.

mod bank;
mod compiler;
mod expression;
mod interpreter;
mod motion;
mod stage;
mod strings;
mod target;

pub use bank::bank_program;
pub use stage::Stage;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use amos_vm::{ErrorCode, Result};

use interpreter::{DIRECTION_REGISTER, SPEED_REGISTER, Task};
use strings::{AnimString, MoveString, Progress};

use crate::audio::VuMeters;
use crate::cost;
use crate::scanner::Parsed;

pub use target::{Axis, ScreenPart, Target};

pub const CHANNELS: u8 = 64;
/// How many of them the interrupt has time for.
pub const SYNCHRONISED_CHANNELS: u8 = 16;
const SHARED_REGISTERS: usize = 26;
const OWN_REGISTERS: usize = 10;

/// A channel can hold one script of each kind. They run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScriptKind {
    Amal,
    Anim,
    Move(Axis),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    On,
    Freeze,
    Off,
}

/// Frames or steps to go. As on the 68000, starting from zero takes 65,536.
#[derive(Clone, Copy, Debug)]
struct Countdown(i16);

impl Countdown {
    /// Counts one off, and tells whether it was the last.
    fn tick(&mut self) -> bool {
        self.0 = self.0.wrapping_sub(1);
        self.0 == 0
    }
}

#[derive(Debug)]
enum Player {
    Amal(Task),
    Anim(AnimString),
    Move(MoveString),
}

#[derive(Debug)]
struct Script {
    player: Player,
    target: Target,
    is_on: bool,
}

#[derive(Debug)]
pub struct Amal {
    scripts: BTreeMap<(u8, ScriptKind), Script>,
    /// What `Channel` has set for the scripts to come.
    pub targets: [Target; CHANNELS as usize],
    pub common: Common,
    /// Set by `Freeze`. Any change to the scripts ends it.
    pub is_frozen: bool,
    /// Where in its string the last mistake was.
    pub error_offset: usize,
}

/// What the scripts of all channels share.
#[derive(Debug)]
pub struct Common {
    pub registers: [i16; SHARED_REGISTERS],
    /// Whether the vertical blank runs the scripts, rather than `Synchro`.
    pub is_synchronised: bool,
    /// What `Vu` reads, once there is music.
    pub vu_meters: Option<VuMeters>,
    seed: u16,
}

impl Common {
    /// AMOS's generator, without the beam position that it mixes in.
    fn random(&mut self) -> i16 {
        let product = u32::from(self.seed) * 0x3171 + 1;
        self.seed = product as u16;
        (product >> 8) as i16
    }
}

/// What is wrong with a string, if anything, and the index of the character at which that shows. It
/// is the string's length if that ends too soon.
pub fn mistake_in(kind: ScriptKind, text: &[u8]) -> Option<(ErrorCode, usize)> {
    // With a space after it, the end differs from its last character.
    let mistake = Player::parse(kind, &[text, b" "].concat(), true).err()?;
    Some((mistake.code, mistake.offset.saturating_sub(1)))
}

impl Player {
    fn parse(kind: ScriptKind, text: &[u8], has_bank: bool) -> Parsed<Self> {
        match kind {
            ScriptKind::Amal => compiler::compile(text, has_bank).map(Task::new).map(Self::Amal),
            ScriptKind::Anim => AnimString::parse(text).map(Self::Anim),
            ScriptKind::Move(axis) => MoveString::parse(text, axis).map(Self::Move),
        }
    }
}

impl Amal {
    pub fn new(seed: u32) -> Self {
        Self {
            scripts: BTreeMap::new(),
            targets: std::array::from_fn(|channel| Target::Sprite(channel as u8)),
            common: Common {
                registers: [0; SHARED_REGISTERS],
                is_synchronised: true,
                vu_meters: None,
                seed: (seed ^ seed >> 16) as u16,
            },
            is_frozen: false,
            error_offset: 0,
        }
    }

    pub fn restore_defaults(&mut self) {
        *self = Self::new(self.common.seed.into());
    }

    /// Whether a script, or one still to come, may move a screen or write to memory.
    pub fn can_move_screens(&self) -> bool {
        let mut targets = self.scripts.values().map(|script| &script.target).chain(&self.targets);
        targets.any(|target| {
            use ScreenPart::{Display, Size};
            matches!(target, Target::Screen(_, Display | Size) | Target::Memory(_))
        })
    }

    /// Switches the scripts of the chosen kinds, on one channel or on all.
    pub fn switch(&mut self, channel: Option<i32>, kinds: &[ScriptKind], switch: Switch) {
        self.is_frozen = false;
        let channel = channel.filter(|&channel| channel >= 0);
        self.scripts.retain(|&(number, kind), script| {
            let is_chosen = kinds.contains(&kind) && channel.is_none_or(|n| n == number.into());
            if is_chosen {
                script.is_on = switch == Switch::On;
            }
            !(is_chosen && switch == Switch::Off)
        });
    }

    /// Removes the scripts of objects that are going away.
    pub fn release(&mut self, is_gone: impl Fn(Target) -> bool) {
        self.is_frozen = false;
        self.scripts.retain(|_, script| !is_gone(script.target));
    }

    /// `R0` to `R9` of a channel that has an AMAL program.
    pub fn own_registers(&mut self, channel: u8) -> Option<&mut [i16; OWN_REGISTERS]> {
        match &mut self.scripts.get_mut(&(channel, ScriptKind::Amal))?.player {
            Player::Amal(task) => Some(task.registers()),
            _ => None,
        }
    }

    /// Sets the speed and the direction of `Play`.
    pub fn steer(
        &mut self,
        channels: RangeInclusive<u8>,
        speed: Option<i16>,
        direction: Option<i16>,
    ) {
        for channel in channels {
            if let Some(registers) = self.own_registers(channel) {
                for (index, value) in [(SPEED_REGISTER, speed), (DIRECTION_REGISTER, direction)] {
                    registers[index] = value.unwrap_or(registers[index]);
                }
            }
        }
    }

    /// The first script of a channel from the kind `from` on, if it is switched on.
    fn first_player(&self, channel: u8, from: ScriptKind) -> Option<&Player> {
        let (&(number, _), script) = self.scripts.range((channel, from)..).next()?;
        (number == channel && script.is_on).then_some(&script.player)
    }

    /// `Chanmv`
    pub fn is_running(&self, channel: u8) -> bool {
        self.first_player(channel, ScriptKind::Amal).is_some_and(|player| match player {
            Player::Amal(task) => task.is_running(),
            Player::Anim(AnimString { progress, .. })
            | Player::Move(MoveString { progress, .. }) => *progress == Progress::NotBegun,
        })
    }

    /// `Chanan` from the kind `Amal`, and `Movon` from the first `Move`.
    pub fn is_playing(&self, channel: u8, from: ScriptKind) -> bool {
        self.first_player(channel, from).is_some_and(|player| match player {
            Player::Amal(task) => task.is_animating(),
            Player::Anim(AnimString { progress, .. })
            | Player::Move(MoveString { progress, .. }) => *progress == Progress::Playing,
        })
    }

    /// Compiles a script for a channel. It does not run until it is switched on.
    pub fn install(
        &mut self,
        stage: &Stage,
        channel: u8,
        kind: ScriptKind,
        text: &[u8],
        target: Target,
    ) -> Result {
        let has_bank = bank::find(stage.amiga, stage.banks).is_some();
        let player = Player::parse(kind, text, has_bank);
        self.error_offset = player.as_ref().err().map_or(0, |mistake| mistake.offset);
        let player =
            player.map_err(|at| at.code.with(format_args!("at character {}", at.offset)))?;
        target.check(stage)?;
        self.is_frozen = false;
        self.scripts.insert((channel, kind), Script { player, target, is_on: false });
        Ok(())
    }

    /// Gives every script that is switched on one frame.
    pub fn step(&mut self, stage: &mut Stage) {
        if self.is_frozen {
            return;
        }
        for Script { player, target, .. } in self.scripts.values_mut().filter(|script| script.is_on)
        {
            stage.amiga.spend(cost::AMAL_CHANNEL);
            match player {
                Player::Amal(task) => task.step(stage, &mut self.common, *target),
                Player::Anim(string) => string.step(stage, *target),
                Player::Move(string) => string.step(stage, *target),
            }
        }
    }
}
