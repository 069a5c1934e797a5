//! Interface.

use amos_syntax::{Keyword, latin1};
use amos_system::drawing::Point;
use amos_system::interface::{
    DEFAULT_VARIABLES, Item, READER_SIZE, REQUESTER_SCREEN, Resources, SELECTOR_SIZE, dress_screen,
};
use amos_system::memory;
use amos_system::screens::screen_number;
use amos_vm::{ErrorCode, OMITTED, Result, Stop, Value, require, within};

use crate::parts::Amos;
use crate::sequences::{console, screens};
use crate::table::keywords;

/// AMOS refuses a smaller buffer. Beyond that, its size makes no difference here.
const SMALLEST_BUFFER: i32 = 257;
/// A smaller number names a program in the resource bank; a larger one is a string's address.
const FIRST_ADDRESS: i32 = 1024;
const READER_TITLE: i32 = 20;

type Given = Option<i32>;

pub(crate) static KEYWORDS: &[Keyword] = keywords! {
    /// Lets the user choose a file. Gives its path, or an empty string for Cancel.
    "Fsel$" {
        0x1954 "(path$) -> text" [Asks] => select_file,
        0x1962 "(path$,name$) -> text" [Asks] => select_file,
        0x196C "(path$,name$,title$) -> text" [Asks] => select_file,
        0x1978 "(path$,name$,title$,subtitle$) -> text" [Asks] => select_file,
    }
    /// Shows a file, or text in memory, until the user closes it. A clicked link goes to `Param$`.
    "Read Text" {
        0x292A "file$" [Leaves] => read_file,
        0x293A "title$,address,length" [Leaves] => read_memory,
    }
    /// Runs an Interface program with two values in its variables 0 and 1. Gives the zone that
    /// ended it.
    "Dialog Box" {
        0x26E8 "(program?) -> int" [Asks] => dialog_box,
        0x26FA "(program?,number) -> int" [Asks] => dialog_box,
        0x2704 "(program?,number,text$) -> int" [Asks] => dialog_box,
        0x2710 "(program?,number,text$,x,y) -> int" [Asks] => dialog_box,
    }
    /// Gives a channel an Interface program: a string, or a number in the resource bank.
    "Dialog Open" {
        0x2720 "channel,program?" => open,
        0x2736 "channel,program?,variables" => open,
        0x2742 "channel,program?,variables,buffer" => open,
    }
    /// Runs a channel's program. Gives the zone that ended it, if it waits with `RU`.
    "Dialog Run" {
        0x276C "(channel) -> int" [Asks] => run,
        0x277E "(channel,label) -> int" [Asks] => run,
        0x2788 "(channel,label,x,y) -> int" [Asks] => run,
    }
    /// Removes all dialogs, or one, and frees their channels.
    "Dialog Close" {
        0x2750 "" [Rearranges] => close_all,
        0x2764 "channel" [Rearranges] => close,
    }
    /// Removes a dialog from the screen, and keeps its channel.
    "Dialog Clr" { 0x2812 "channel" [Rearranges] => erase }
    /// The zone that was used since the last call, 0 for none, or -1 if the dialog has gone.
    "Dialog" { 0x2796 "(channel) -> int" [Points] => answer }
    /// Reads or sets a number in a dialog's variable.
    "Vdialog" {
        0x27A4 "(channel,variable) -> int" => number_variable,
        0x27A4 "(channel,variable)=number" => set_number_variable,
    }
    /// Reads or sets a string in a dialog's variable.
    "Vdialog$" {
        0x27B6 "(channel,variable) -> text" => text_variable,
        0x27B6 "(channel,variable)=text$" => set_text_variable,
    }
    /// The position or number in a zone. Zones that share a number are ranked from 1.
    "Rdialog" {
        0x27C8 "(channel,zone) -> int" => zone_number,
        0x27DA "(channel,zone,rank) -> int" => zone_number,
    }
    /// The text in a zone.
    "Rdialog$" {
        0x27E6 "(channel,zone) -> text" => zone_text,
        0x27F8 "(channel,zone,rank) -> text" => zone_text,
    }
    /// The zone at a point of the screen, or -1.
    "Zdialog" { 0x2BE2 "(channel,x,y) -> int" => zone_at }
    /// Where in its Interface program the last error was.
    "Edialog" { 0x2804 "-> int" => |amos: &mut Amos| amos.interface.error_position as i32 }
    /// Redraws a zone with a new value, and a slider's size and total or a list's choice and limit.
    "Dialog Update" {
        0x2824 "channel,zone" [Rearranges] => update,
        0x283C "channel,zone,value?" [Rearranges] => update,
        0x2848 "channel,zone,value?,size" [Rearranges] => update,
        0x2856 "channel,zone,value?,size,total" [Rearranges] => update,
    }
    /// Stops all dialogs, or one, from answering the user.
    "Dialog Freeze" {
        0x2866 "" => freeze::<true>,
        0x287A "channel" => freeze::<true>,
    }
    /// Lets all dialogs, or one, answer the user again.
    "Dialog Unfreeze" {
        0x2882 "" => freeze::<false>,
        0x2898 "channel" => freeze::<false>,
    }
    /// Chooses the bank of images, messages and programs; 0 for the built-in one.
    "Resource Bank" { 0x28CA "bank" => choose_bank }
    /// A message of the resource bank, or from 0 down the path of one of AMOS's own files.
    "Resource$" { 0x28DE "(number) -> text" => message }
    /// Opens a screen with the resource bank's colours, and a cursor in the given one unless it is
    /// 0.
    "Resource Screen Open" { 0x28EE "screen,width,height,cursor" => open_screen }
    /// Draws an image of the resource bank.
    "Resource Unpack" { 0x2910 "image,x,y" => unpack }
};

pub(crate) fn select_file(
    amos: &mut Amos,
    path: &[u8],
    name: Option<&[u8]>,
    title: Option<&[u8]>,
    subtitle: Option<&[u8]>,
) -> Result<Vec<u8>> {
    if let Some(typed) = console::typed_line(amos)? {
        return Ok(typed);
    }
    if !amos.interface.has_requester() {
        open_requester_screen(amos, SELECTOR_SIZE)?;
        let titles = [title, subtitle].map(Option::unwrap_or_default);
        let (interface, mut desk) = amos.interface_at_desk();
        interface.open_selector(&mut desk, path, name.unwrap_or_default(), titles)?;
        return Err(Stop::Blocked);
    }
    await_requester(amos)
}

fn read_file(amos: &mut Amos, name: &[u8]) -> Result {
    let title = Resources::default().message(&mut amos.amiga, READER_TITLE).unwrap_or_default();
    read_text(amos, &title, |amos| amos.files.read(name))
}

fn read_memory(amos: &mut Amos, title: &[u8], address: i32, length: i32) -> Result {
    read_text(amos, title, |amos| {
        memory::read(&mut amos.amiga, address as u32, within(length, 0..)?)
    })
}

fn read_text(
    amos: &mut Amos,
    title: &[u8],
    load: impl FnOnce(&mut Amos) -> Result<Vec<u8>>,
) -> Result {
    if !amos.interface.has_requester() {
        let text = load(amos)?;
        let text = latin1::until_nul(&text);
        if amos.console.is_some() {
            console::show(amos, text);
            return Ok(());
        }
        open_requester_screen(amos, READER_SIZE)?;
        let (interface, mut desk) = amos.interface_at_desk();
        interface.open_reader(&mut desk, title, text)?;
    }
    let answer = await_requester(amos)?;
    amos.program.new_params.push(amos_vm::Value::Text(answer));
    amos.waits.sleep(1);
    Ok(())
}

pub(crate) fn open_requester_screen(amos: &mut Amos, size: Point) -> Result {
    amos.waits.screen_before_requester = amos.screens.current_number().ok();
    open_resource_screen(amos, Resources::default(), REQUESTER_SCREEN, size, 0)
}

/// Blocks until the user has finished, and then gives the program its screen back.
fn await_requester(amos: &mut Amos) -> Result<Vec<u8>> {
    let (interface, mut desk) = amos.interface_at_desk();
    let answer = interface.await_requester(&mut desk)?;
    close_requester_screen(amos).map(|()| answer)
}

pub(crate) fn close_requester_screen(amos: &mut Amos) -> Result {
    screens::close(amos, REQUESTER_SCREEN)?;
    amos.waits.screen_before_requester.map_or(Ok(()), |screen| amos.screens.select(screen))
}

fn open_resource_screen(
    amos: &mut Amos,
    resources: Resources,
    number: usize,
    size: Point,
    cursor: i32,
) -> Result {
    let (format, palette) = resources.screen(&mut amos.amiga, &amos.screens, size);
    screens::open(amos, number, format)?;
    dress_screen(&mut amos.amiga, &mut amos.screens, &palette, cursor)
}

/// Those of the bank that `Resource Bank` has chosen.
fn resources(amos: &mut Amos) -> Result<Resources> {
    Resources::of_bank(&mut amos.amiga, &amos.banks, amos.interface.resource_bank)
}

fn source(amos: &mut Amos, program: &Value) -> Result<Vec<u8>> {
    match (program.as_text(), program.to_int()) {
        (Some(text), _) => Ok(text.to_vec()),
        (None, address @ FIRST_ADDRESS..) => Item::Number(address).to_text(&mut amos.amiga),
        (None, number) => resources(amos)?.program(&mut amos.amiga, number),
    }
}

fn dialog_box(
    amos: &mut Amos,
    program: &Value,
    number: Given,
    text: Option<&[u8]>,
    x: Given,
    y: Given,
) -> Result<i32> {
    let source = source(amos, program)?;
    let values = [Item::Number(number.unwrap_or(OMITTED)), Item::text(text.unwrap_or_default())];
    let (interface, mut desk) = amos.interface_at_desk();
    interface.run_box(&mut desk, &source, values, [x, y])
}

fn open(amos: &mut Amos, channel: i32, program: &Value, variables: Given, buffer: Given) -> Result {
    require(buffer.is_none_or(|size| size >= SMALLEST_BUFFER), ErrorCode::ILLEGAL_CALL)?;
    let variables = variables.map_or(Ok(DEFAULT_VARIABLES), |count| within(count, ..))?;
    let (resources, source) = (resources(amos)?, source(amos, program)?);
    amos.interface.open(&amos.screens, within(channel, 1..)?, &source, resources, variables)
}

fn run(amos: &mut Amos, channel: i32, label: Given, x: Given, y: Given) -> Result<i32> {
    require(label <= Some(u16::MAX.into()), ErrorCode::ILLEGAL_CALL)?;
    let (interface, mut desk) = amos.interface_at_desk();
    interface.run(&mut desk, within(channel, 1..)?, label, [x, y])
}

fn close_all(amos: &mut Amos) -> Result {
    let (interface, mut desk) = amos.interface_at_desk();
    interface.close_all(&mut desk)
}

fn close(amos: &mut Amos, channel: i32) -> Result {
    let (interface, mut desk) = amos.interface_at_desk();
    interface.close(&mut desk, within(channel, 1..)?)
}

fn erase(amos: &mut Amos, channel: i32) -> Result {
    let (interface, mut desk) = amos.interface_at_desk();
    interface.erase(&mut desk, within(channel, 1..)?)
}

fn answer(amos: &mut Amos, channel: i32) -> Result<i32> {
    Ok(amos.interface.dialog(within(channel, 1..)?)?.take_answer())
}

fn number_variable(amos: &mut Amos, channel: i32, index: i32) -> Result<i32> {
    Ok(amos.interface.dialog(channel)?.variable(index)?.number())
}

fn text_variable(amos: &mut Amos, channel: i32, index: i32) -> Result<Vec<u8>> {
    amos.interface.dialog(channel)?.variable(index)?.clone().to_text(&mut amos.amiga)
}

fn set_number_variable(amos: &mut Amos, channel: i32, index: i32, number: i32) -> Result {
    set_variable(amos, channel, index, Item::Number(number))
}

fn set_text_variable(amos: &mut Amos, channel: i32, index: i32, text: &[u8]) -> Result {
    set_variable(amos, channel, index, Item::text(text))
}

fn set_variable(amos: &mut Amos, channel: i32, index: i32, value: Item) -> Result {
    *amos.interface.dialog(channel)?.variable(index)? = value;
    Ok(())
}

fn zone_number(amos: &mut Amos, channel: i32, zone: i32, rank: Given) -> Result<i32> {
    Ok(amos.interface.dialog(channel)?.value(zone, rank.unwrap_or(1))?.number())
}

fn zone_text(amos: &mut Amos, channel: i32, zone: i32, rank: Given) -> Result<Vec<u8>> {
    Ok(match amos.interface.dialog(channel)?.value(zone, rank.unwrap_or(1))? {
        Item::Text(text) => text.to_vec(),
        _ => Vec::new(),
    })
}

fn zone_at(amos: &mut Amos, channel: i32, x: i32, y: i32) -> Result<i32> {
    Ok(amos.interface.dialog(channel)?.zone_at([x, y]))
}

fn update(
    amos: &mut Amos,
    channel: i32,
    zone: i32,
    value: &Value,
    size: Given,
    total: Given,
) -> Result {
    let value = match (value.as_text(), value.to_int()) {
        (Some(text), _) => Some(Item::text(text)),
        (None, OMITTED) => None,
        (None, number) => Some(Item::Number(number)),
    };
    let (interface, mut desk) = amos.interface_at_desk();
    interface.update(&mut desk, within(channel, 1..)?, zone, value.as_ref(), [size, total])
}

fn freeze<const IS_FROZEN: bool>(amos: &mut Amos, channel: Given) -> Result {
    match channel {
        Some(channel) => amos.interface.dialog(within(channel, 1..)?)?.is_frozen = IS_FROZEN,
        None => amos.interface.freeze_all(IS_FROZEN),
    }
    Ok(())
}

fn choose_bank(amos: &mut Amos, bank: i32) -> Result {
    amos.interface.resource_bank = within(bank, 0..)?;
    Ok(())
}

fn message(amos: &mut Amos, number: i32) -> Result<Vec<u8>> {
    Ok(match number {
        ..=0 => Resources::system_path(number).into(),
        _ => resources(amos)?.message(&mut amos.amiga, number).unwrap_or_default(),
    })
}

fn open_screen(amos: &mut Amos, screen: i32, width: i32, height: i32, cursor: i32) -> Result {
    let resources = resources(amos)?;
    open_resource_screen(amos, resources, screen_number(screen)?, [width, height], cursor)
}

fn unpack(amos: &mut Amos, image: i32, x: i32, y: i32) -> Result {
    let (resources, bitmap) = (resources(amos)?, amos.screens.current()?.logic);
    resources.draw_image(&mut amos.amiga, bitmap, image, [x, y]).map(drop)
}
