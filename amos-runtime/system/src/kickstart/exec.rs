//! Exec, for a machine with one task: switching, the CPU's modes, signals, ports and opening.

use amiga::Cpu;
use amos_syntax::latin1;
use amos_vm::{Result, Stop};

use super::allocations::Allocations;
use super::layout::{self, PROCESS};
use super::library::Library;
use super::names::functions;
use super::request::{Reply, Request};

/// The counts of `Disable` and `Forbid` in Exec's base. Each is -1 while none is in force.
const DISABLES: u32 = 294;
const FORBIDS: u32 = 295;
/// The fields of a task, of a node, and of a port.
const PRIORITY: u32 = 9;
const SIGNALS_TAKEN: u32 = 18;
const SIGNALS_RECEIVED: u32 = 26;
const NAME: u32 = 10;
const PORT_BYTES: u32 = 34;
/// The fields of an `IORequest`.
const REPLY_PORT: u32 = 14;
const DEVICE: u32 = 20;
const UNIT: u32 = 24;
const COMMAND: u32 = 28;
const ERROR: u32 = 31;
/// What music players send to `audio.device` before they use the chips themselves: reset, stop,
/// start, flush, free, set precedence and allocate.
const CHANNEL_COMMANDS: [u16; 7] = [1, 6, 7, 8, 9, 10, 32];
const ALL_CHANNELS: u32 = 0xF;
const PRIVILEGE_VECTOR: u8 = 8;
const MOST_PORTS: usize = 64;

functions! {
    /// For the task and its signals.
    pub(super) enum TaskFunction {
        FindTask SetTaskPri AllocSignal FreeSignal SetSignal Signal Wait
    }
}

functions! {
    /// For switching, modes, ports and opening.
    pub(super) enum SystemFunction {
        Forbid Permit Disable Enable Supervisor SuperState UserState GetCC CacheClearU CacheClearE
        CloseLibrary CloseDevice CacheControl OpenLibrary OldOpenLibrary OpenResource OpenDevice
        DoIO SendIO WaitIO AbortIO CheckIO CreateMsgPort CreateIORequest DeleteMsgPort
        DeleteIORequest AddPort RemPort FindPort
    }
}

#[derive(Default)]
pub(super) struct Exec {
    public_ports: Vec<u32>,
}

impl Exec {
    pub(super) fn call(
        &mut self,
        function: SystemFunction,
        call: &mut Request,
        memory: &mut Allocations,
    ) -> Result<Reply> {
        use SystemFunction::*;
        let (d, a) = (call.d, call.a);
        Ok(match function {
            Forbid => nest(call, FORBIDS, 1),
            Permit => nest(call, FORBIDS, -1),
            Disable => nest(call, DISABLES, 1),
            Enable => nest(call, DISABLES, -1),
            Supervisor => {
                // Its `RTE` comes back to an `RTS`.
                call.cpu.jump(layout::RTS);
                let mask = call.cpu.interrupt_mask();
                call.cpu.push_exception(call.amiga, PRIVILEGE_VECTOR, mask);
                call.cpu.jump(a[5]);
                Reply::Jumped
            }
            SuperState | UserState => change_mode(call, function == SuperState),
            GetCC => Reply::Value(u32::from(call.cpu.status() & 0xFF)),
            // No cache is modelled, so there is none to clear or to turn on.
            CacheClearU | CacheClearE | CloseLibrary | CloseDevice => Reply::Done,
            CacheControl => Reply::Value(0),

            OpenLibrary | OldOpenLibrary => {
                let version = if function == OpenLibrary { d[0] } else { 0 };
                Reply::Value(Library::open(&call.text(a[1]), version).map_or(0, Library::base))
            }
            OpenResource => Reply::Value(open(call, a[1], ".resource")?.base()),
            OpenDevice => {
                let device = open(call, a[0], ".device")?;
                call.set_field(a[1], DEVICE, device.base());
                finish_request(call)
            }
            DoIO | SendIO => command_device(call)?,
            WaitIO | AbortIO => Reply::Value(0),
            CheckIO => Reply::Value(a[1]),

            CreateMsgPort => Reply::Value(memory.allocate(call.amiga, PORT_BYTES, 0)),
            CreateIORequest => {
                let request = memory.allocate(call.amiga, d[0], 0);
                if request != 0 {
                    call.set_field(request, REPLY_PORT, a[0]);
                }
                Reply::Value(request)
            }
            DeleteMsgPort | DeleteIORequest => {
                memory.free(call.amiga, a[0]);
                Reply::Done
            }
            AddPort | RemPort => {
                self.public_ports.retain(|&port| port != a[1]);
                let is_added = function == AddPort && self.public_ports.len() < MOST_PORTS;
                self.public_ports.extend(is_added.then_some(a[1]));
                Reply::Done
            }
            FindPort => {
                let wanted = call.text(a[1]);
                let found = self.public_ports.iter().find(|&&port| {
                    let name = call.field(port, NAME);
                    call.text(name) == wanted
                });
                Reply::Value(found.copied().unwrap_or(0))
            }
        })
    }
}

fn open(call: &mut Request, name: u32, kind: &str) -> Result<Library> {
    let name = call.text(name);
    Library::named(&name, kind)
        .ok_or_else(|| Stop::unsupported(format!("opening {:?}", latin1::decode(&name))))
}

fn nest(call: &mut Request, counter: u32, step: i8) -> Reply {
    let address = Library::EXEC.base() + counter;
    let count = i8::from_be_bytes(call.amiga.peek(address)).wrapping_add(step);
    call.amiga.write(address, &count.to_be_bytes());
    if counter == DISABLES {
        call.amiga.allow_interrupts(count < 0);
    }
    Reply::Done
}

/// Both go on with the caller's stack, and pass the supervisor's through `D0`.
fn change_mode(call: &mut Request, to_supervisor: bool) -> Reply {
    let (cpu, stack) = (&mut *call.cpu, call.a[7]);
    if cpu.is_supervisor() == to_supervisor {
        return Reply::Value(0);
    }
    if !to_supervisor {
        cpu.registers()[15] = call.d[0];
    }
    cpu.set_status(cpu.status() ^ Cpu::SUPERVISOR);
    Reply::Value(std::mem::replace(&mut cpu.registers()[15], stack))
}

/// Carries out the `IORequest` in `A1`.
pub(super) fn command_device(call: &mut Request) -> Result<Reply> {
    let command = u16::from_be_bytes(call.amiga.peek(call.a[1].wrapping_add(COMMAND)));
    let is_audio = call.field(call.a[1], DEVICE) == Library::AUDIO.base();
    if is_audio && CHANNEL_COMMANDS.contains(&command) {
        return Ok(finish_request(call));
    }
    let device = if is_audio { Library::AUDIO.name() } else { "a device that is not open" };
    Err(Stop::unsupported(format!("command {command} of {device}")))
}

fn finish_request(call: &mut Request) -> Reply {
    call.set_field(call.a[1], UNIT, ALL_CHANNELS);
    call.amiga.write(call.a[1].wrapping_add(ERROR), &[0]);
    Reply::Value(0)
}

pub(super) fn call_task(function: TaskFunction, call: &mut Request) -> Reply {
    use TaskFunction::*;
    let (d, a) = (call.d, call.a);
    let mut change = |field: u32, change: &dyn Fn(u32) -> u32| {
        let before = call.field(PROCESS, field);
        call.set_field(PROCESS, field, change(before));
        before
    };
    let asked_bit = 1u32.checked_shl(d[0] & 0xFF);
    Reply::Value(match function {
        FindTask => {
            if a[1] == 0 {
                PROCESS
            } else {
                0
            }
        }
        SetTaskPri => {
            let before = change(PRIORITY, &|word| d[0] << 24 | word & 0xFF_FFFF);
            (before.cast_signed() >> 24).cast_unsigned()
        }
        AllocSignal => {
            // The lower sixteen are the system's.
            let free = !change(SIGNALS_TAKEN, &|taken| taken) & asked_bit.unwrap_or(u32::MAX);
            let bit = (free & 0xFFFF_0000).checked_ilog2();
            change(SIGNALS_TAKEN, &|taken| taken | bit.map_or(0, |bit| 1 << bit));
            bit.unwrap_or(u32::MAX)
        }
        FreeSignal => change(SIGNALS_TAKEN, &|taken| taken & !asked_bit.unwrap_or(0)),
        SetSignal => change(SIGNALS_RECEIVED, &|set| set & !d[1] | d[0] & d[1]),
        Signal => change(SIGNALS_RECEIVED, &|set| set | d[0]),
        Wait => match change(SIGNALS_RECEIVED, &|set| set & !d[0]) & d[0] {
            0 => return Reply::Later,
            received => received,
        },
    })
}
