//! AMAL.

use amos_syntax::Keyword;
use amos_system::amal::{
    Axis, CHANNELS, SYNCHRONISED_CHANNELS, ScreenPart, ScriptKind, Switch, Target, bank_program,
};
use amos_system::cost;
use amos_system::objects::SPRITES;
use amos_system::screens::{RAINBOWS, USER_SCREENS};
use amos_vm::{ErrorCode, Result, Value, within};

use crate::parts::Amos;
use crate::sequences::objects;
use crate::table::keywords;

const AMAL: ScriptKind = ScriptKind::Amal;
const ANIM: ScriptKind = ScriptKind::Anim;
const MOVE_X: ScriptKind = ScriptKind::Move(Axis::X);
const MOVE_Y: ScriptKind = ScriptKind::Move(Axis::Y);
const MOVES: [ScriptKind; 2] = [MOVE_X, MOVE_Y];

macro_rules! switch {
    ($kinds:expr, $switch:ident) => {
        |amos: &mut Amos, channel: Option<i32>| amos.amal.switch(channel, &$kinds, Switch::$switch)
    };
}

macro_rules! install {
    ($kind:expr) => {
        |amos: &mut Amos, channel: i32, script: &Value, address: Option<i32>| {
            install(amos, $kind, channel, script, address)
        }
    };
}

macro_rules! assign {
    ($count:expr, $target:expr) => {
        |amos: &mut Amos, channel: i32, number: i32| {
            assign(amos, channel, within(number, ..$count).map($target)?)
        }
    };
}

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Gives a channel an AMAL program, as text or as its number in the AMAL bank.
    "Amal" {
        0x2012 "channel,program?" => install!(AMAL),
        0x2020 "channel,program? To address" => install!(AMAL),
    }
    /// Starts or resumes AMAL programs.
    "Amal On" { 0x1FBC "" => switch!([AMAL], On), 0x1FCA "channel" => switch!([AMAL], On) }
    /// Stops AMAL programs and forgets them.
    "Amal Off" { 0x1FD2 "" => switch!([AMAL], Off), 0x1FE2 "channel" => switch!([AMAL], Off) }
    /// Holds AMAL programs until `Amal On`.
    "Amal Freeze" {
        0x1FEA "" => switch!([AMAL], Freeze),
        0x1FFC "channel" => switch!([AMAL], Freeze),
    }
    /// How far into its string the last AMAL error was.
    "Amalerr" { 0x2004 "-> int" => |amos: &mut Amos| amos.amal.error_offset as i32 }
    /// Chooses what a channel's next programs move. At first, it is the sprite of that number.
    "Channel" {
        0x1F94 "channel To Sprite number" => assign!(SPRITES, Target::Sprite),
        0x1F94 "channel To Bob number" => assign!(CHANNELS, Target::Bob),
        0x1F94 "channel To Screen Display number"
            => assign!(USER_SCREENS, |n| Target::Screen(n, ScreenPart::Display)),
        0x1F94 "channel To Screen Size number"
            => assign!(USER_SCREENS, |n| Target::Screen(n, ScreenPart::Size)),
        0x1F94 "channel To Screen Offset number"
            => assign!(USER_SCREENS, |n| Target::Screen(n, ScreenPart::Offset)),
        0x1F94 "channel To Rainbow number" => assign!(RAINBOWS, Target::Rainbow),
    }
    /// Reads or sets one of the shared registers RA to RZ, or one of a channel's R0 to R9.
    "Amreg" {
        0x1FA2 "(register) -> int" => |amos: &mut Amos, n: i32| read(amos, None, n),
        0x1FA2 "(register)=value" => |amos: &mut Amos, n: i32, value: i32| {
            write(amos, None, n, value)
        },
        0x1FB0 "(channel,register) -> int" => read,
        0x1FB0 "(channel,register)=value" => write,
    }
    /// Sets the delay and the direction of AMAL's `PLay`: 1 forwards, 0 backwards, -1 to stop.
    "Amplay" {
        0x202C "delay,direction" => steer,
        0x203C "delay,direction,first To last" => steer,
    }
    /// True while a channel's AMAL program has not ended.
    "Chanmv" {
        0x1F86 "(channel) -> int"
            => |amos: &mut Amos, n: i32| channel_number(n).map(|n| amos.amal.is_running(n))
    }
    /// True while a channel's animation of images goes on.
    "Chanan" { 0x1F78 "(channel) -> int" => |amos: &mut Amos, n: i32| is_playing(amos, n, AMAL) }
    /// Lets the vertical blank run the channels again.
    "Synchro On" { 0x204A "" => |amos: &mut Amos| amos.amal.common.is_synchronised = true }
    /// Leaves the channels to `Synchro`, which allows 64 of them instead of 16.
    "Synchro Off" { 0x205A "" => |amos: &mut Amos| amos.amal.common.is_synchronised = false }
    /// Runs every channel for one step, after `Synchro Off`.
    "Synchro" { 0x206C "" => synchro }
    /// Holds every channel.
    "Freeze" { 0x0230 "" => |amos: &mut Amos| amos.amal.is_frozen = true }
    /// Ends a `Freeze`.
    "Unfreeze" { 0x1E7C "" => |amos: &mut Amos| amos.amal.is_frozen = false }
    /// Gives a channel a list of `(image,delay)` pairs. A final `L` repeats it.
    "Anim" {
        0x1F52 "channel,steps?" => install!(ANIM),
        0x1F60 "channel,steps? To address" => install!(ANIM),
    }
    /// Starts or resumes `Anim` strings.
    "Anim On" { 0x1F22 "" => switch!([ANIM], On), 0x1F30 "channel" => switch!([ANIM], On) }
    /// Stops `Anim` strings and forgets them.
    "Anim Off" { 0x1F0A "" => switch!([ANIM], Off), 0x1F1A "channel" => switch!([ANIM], Off) }
    /// Holds `Anim` strings until `Anim On`.
    "Anim Freeze" {
        0x1F38 "" => switch!([ANIM], Freeze),
        0x1F4A "channel" => switch!([ANIM], Freeze),
    }
    /// Gives a channel a list of `(delay,step,count)` moves across. A final `L` repeats it.
    "Move X" {
        0x1E8A "channel,moves?" => install!(MOVE_X),
        0x1E9A "channel,moves? To address" => install!(MOVE_X),
    }
    /// Gives a channel a list of `(delay,step,count)` moves down. A final `L` repeats it.
    "Move Y" {
        0x1EA6 "channel,moves?" => install!(MOVE_Y),
        0x1EB6 "channel,moves? To address" => install!(MOVE_Y),
    }
    /// Starts or resumes `Move X` and `Move Y` strings.
    "Move On" { 0x1EDA "" => switch!(MOVES, On), 0x1EE8 "channel" => switch!(MOVES, On) }
    /// Stops `Move X` and `Move Y` strings and forgets them.
    "Move Off" { 0x1EC2 "" => switch!(MOVES, Off), 0x1ED2 "channel" => switch!(MOVES, Off) }
    /// Holds `Move X` and `Move Y` strings until `Move On`.
    "Move Freeze" {
        0x1EF0 "" => switch!(MOVES, Freeze),
        0x1F02 "channel" => switch!(MOVES, Freeze),
    }
    /// True while a channel's `Move X` or `Move Y` string goes on.
    "Movon" { 0x1F6C "(channel) -> int" => |amos: &mut Amos, n: i32| is_playing(amos, n, MOVE_X) }
};

fn channel_number(channel: i32) -> Result<u8> {
    within(channel, ..CHANNELS)
}

fn install(
    amos: &mut Amos,
    kind: ScriptKind,
    channel: i32,
    script: &Value,
    address: Option<i32>,
) -> Result {
    let channels = if amos.amal.common.is_synchronised { SYNCHRONISED_CHANNELS } else { CHANNELS };
    let channel = within(channel, ..channels)?;
    let target = match address {
        None | Some(0 | 1) => amos.amal.targets[usize::from(channel)],
        Some(address) => Target::Memory(address as u32 & !1),
    };
    let text = match script.as_text() {
        Some(text) => text,
        None => &bank_program(&mut amos.amiga, &amos.banks, script.to_int())?,
    };
    amos.amiga.spend(text.len() * cost::AMAL_CHARACTER);
    let (amal, stage) = amos.amal_on_stage();
    amal.install(&stage, channel, kind, text, target)
}

fn assign(amos: &mut Amos, channel: i32, target: Target) -> Result {
    amos.amal.targets[usize::from(channel_number(channel)?)] = target;
    Ok(())
}

fn register(amos: &mut Amos, channel: Option<i32>, index: i32) -> Result<&mut i16> {
    let registers: &mut [i16] = match channel {
        None => &mut amos.amal.common.registers,
        Some(n) => amos.amal.own_registers(channel_number(n)?).ok_or_else(|| {
            ErrorCode::ILLEGAL_CALL.with(format_args!("channel {n} has no AMAL program"))
        })?,
    };
    Ok(&mut registers[within::<usize>(index, ..registers.len())?])
}

fn read(amos: &mut Amos, channel: Option<i32>, index: i32) -> Result<i32> {
    register(amos, channel, index).map(|register| i32::from(*register))
}

fn write(amos: &mut Amos, channel: Option<i32>, index: i32, value: i32) -> Result {
    register(amos, channel, index).map(|register| *register = value as i16)
}

fn steer(
    amos: &mut Amos,
    delay: Option<i32>,
    direction: Option<i32>,
    first: Option<i32>,
    last: Option<i32>,
) -> Result {
    let last = last.map_or(Ok(CHANNELS - 1), channel_number)?;
    let first = within(first.unwrap_or(0), ..=last)?;
    amos.amal.steer(first..=last, delay.map(|n| n as i16), direction.map(|n| n as i16));
    Ok(())
}

fn is_playing(amos: &mut Amos, channel: i32, from: ScriptKind) -> Result<bool> {
    Ok(amos.amal.is_playing(channel_number(channel)?, from))
}

fn synchro(amos: &mut Amos) {
    if !amos.amal.common.is_synchronised {
        objects::step_scripts(amos);
    }
}
