//! Exec's devices. The machine has one floppy drive, which is empty.

use amos_syntax::{Keyword, latin1};
use amos_system::files::Name;
use amos_vm::{Result, Stop};

use super::{Fault, Ldos, cost, ensure};
use crate::parts::Amos;
use crate::table::keywords;

/// What else every Amiga has. To call these absent would mislead a program.
const STOCK_DEVICES: [&str; 10] = [
    "audio",
    "clipboard",
    "console",
    "gameport",
    "input",
    "keyboard",
    "parallel",
    "printer",
    "serial",
    "timer",
];
/// The commands of `trackdisk.device`.
const RESET: i32 = 1;
const READ: i32 = 2;
const WRITE: i32 = 3;
const UPDATE: i32 = 4;
const FLUSH: i32 = 8;
const MOTOR: i32 = 9;
const SEEK: i32 = 10;
const FORMAT: i32 = 11;
const COUNT_CHANGES: i32 = 13;
const IS_EMPTY: i32 = 14;
const IS_PROTECTED: i32 = 15;
const RAW_WRITE: i32 = 17;
const DRIVE_TYPE: i32 = 18;
const COUNT_TRACKS: i32 = 19;
/// Its errors.
const CANNOT_OPEN: i8 = -1;
const NO_SUCH_COMMAND: i8 = -3;
const NO_DISK: i8 = 29;
const BAD_UNIT: i8 = 32;

#[derive(Default)]
pub(super) struct Device {
    is_open: bool,
    is_motor_on: bool,
    error: i8,
}

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    with_state;

    /// Opens a device, and gives 0 or an error. Only unit 0 of `trackdisk.device` is here, with no
    /// disk in it.
    "Ldevice Open" { 0x01AE "(name$,unit,flags) -> int" => open }
    /// Closes the device, if one is open.
    "Ldevice Close" { 0x01C6 "" => |ldos: &mut Ldos, _: &mut Amos| ldos.device.is_open = false }
    /// Sends a command to the device, and gives its answer or the number of bytes moved.
    "Ldevice" { 0x01DA "(command,address,length,offset) -> int" => send }
    /// The error of the device's last command, or 0. It is 29 for an empty drive.
    "Ldevice Error" {
        0x023A "-> int" => |ldos: &mut Ldos, _: &mut Amos| i32::from(ldos.device.error as u8),
    }
};

fn open(
    Ldos { device, .. }: &mut Ldos,
    amos: &mut Amos,
    name: &[u8],
    unit: i32,
    _flags: i32,
) -> Result<i32> {
    ensure(!device.is_open, Fault::DeviceInUse)?;
    let name = latin1::decode(latin1::until_nul(name));
    let drive = Name::from(format!("DF{unit}").as_str());
    device.error = match name.strip_suffix(".device") {
        Some("trackdisk") if amos.files.devices().any(|(name, _)| *name == drive) => {
            return Err(Stop::unsupported(format!("access to the sectors of {drive}:")));
        }
        Some("trackdisk") if unit == 0 => 0,
        Some("trackdisk") => BAD_UNIT,
        Some(stem) if STOCK_DEVICES.contains(&stem) => return Err(Stop::unsupported(name)),
        _ => CANNOT_OPEN,
    };
    device.is_open = device.error == 0;
    Ok(device.error.into())
}

fn send(
    Ldos { device, .. }: &mut Ldos,
    amos: &mut Amos,
    command: i32,
    _address: i32,
    length: i32,
    _offset: i32,
) -> Result<i32> {
    ensure(device.is_open, Fault::NoDevice)?;
    amos.amiga.spend(cost::DEVICE_COMMAND);
    let answer = match command {
        READ | WRITE | SEEK | FORMAT | IS_PROTECTED..=RAW_WRITE => Err(NO_DISK),
        RESET | UPDATE..=FLUSH | COUNT_CHANGES => Ok(0),
        MOTOR => Ok(std::mem::replace(&mut device.is_motor_on, length != 0).into()),
        IS_EMPTY => Ok(255),
        // 3.5 inches, with 80 tracks on each side.
        DRIVE_TYPE => Ok(1),
        COUNT_TRACKS => Ok(160),
        _ => Err(NO_SUCH_COMMAND),
    };
    device.error = answer.err().unwrap_or(0);
    Ok(answer.unwrap_or(0))
}
