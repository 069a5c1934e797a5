//! The file selector and the text reader: Interface programs on a screen of their own, which the
//! caller opens before and closes after.

use std::rc::Rc;

use amos_vm::{ErrorCode, Result, Stop};

use super::item::Item;
use super::{DEFAULT_VARIABLES, Interface, REQUESTER_CHANNEL, Resources};
use crate::desk::Desk;
use crate::drawing::Point;
use crate::files::{Files, split_pattern};
use crate::screens::Screens;

/// One of the screens beyond those that a program can name.
pub const REQUESTER_SCREEN: usize = 10;

pub const SELECTOR_SIZE: Point = [448, 158];
const SELECTOR_CORNER: [i16; 2] = [177, 70];
/// Variables: 0 and 1 the titles, 2 the path, 3 the name, 4 the entries.
const SELECTOR: &[u8] = b"
    SIze SW,SH; BOx 0,0,1,SX,SY; SSlider 2,2,2,1,5,5,5,1;
    POutline 0VA CX,4,0VA,0,7; POutline 1VA CX,13,1VA,0,3;
    BOx 8,22,79,328,SY 32-; BOx 56,SY 29-,79,SX 8-,SY 17-; BOx 56,SY 15-,79,SX 8-,SY 3-;
    PRint 12,SY 27-,23ME,0; PRint 12,SY 13-,24ME,0;
    AList 6,16,26,38,12,4VA,0,0,2,3;[]
    VSlider 7,336,22,16,SY 54-,0,12,4VA AS,11;[ZChange 6,ZP;]
    EDit 8,64,SY 13-,46,100,3VA,2,3; EDit 9,64,SY 27-,46,100,2VA,2,3;
    TButton 1,22,3ME; TButton 2,40,4ME; KY $C5,0;
    TButton 3,74,5ME; TButton 4,92,6ME; TButton 5,110,12ME;
    EXit;
    UserInstruction TB,3;[
        SZone P3;
        BUtton P1,368,P2,64,16,0,0,1;[UNpack 0,0,13BP+; PRint ZV CX BP+,4,ZV,0;][BReturn 0;]]";
const OK: i32 = 1;
const CANCEL: i32 = 2;
const PARENT: i32 = 3;
const DEVICES: i32 = 4;
const ASSIGNS: i32 = 5;
const LIST: i32 = 6;
const NAME: i32 = 8;
const PATH: i32 = 9;
const NAME_COLUMNS: usize = 29;

pub const READER_SIZE: Point = [640, 200];
const READER_CORNER: [i16; 2] = [129, 50];
/// Variables: 0 the title, 1 the text, 2 whether it has links, 3 the first line, 4 the last first
/// line.
const READER: &[u8] = b"
    SIze SW,SH; LIne 0,0,28,SX; POutline 0VA CX,1,0VA,0,3;
    BUtton 1,0,0,24,10,0,0,1;[UNpack 0,0,22BP+;][BQuit;] KY $C5,0;
    INk 2,0,0; GBox 0,10,SX,SY;
    HText 2,0,13,78,23,1VA,0,2VA,2,3;[]
    SVar 4,ZV 23- 0MAx; SSlider 0,0,0,1,5,5,5,1;
    VSlider 3,SX 16-,10,16,SY 26-,0,23,ZV,22;[SVar 3,ZP; ZChange 2,ZP;]
    BUtton 4,SX 16-,SY 16-,16,8,0,0,1;[UNpack 0,0,63BP+;][MOve 1NEg;] KY $CC,0;
    BUtton 4,SX 16-,SY 8-,16,8,0,0,1;[UNpack 0,0,65BP+;][MOve 1;] KY $CD,0;
    BUtton 4,0,0,0,0,0,0,0;[][MOve 22NEg;] KY $CC,1;
    BUtton 4,0,0,0,0,0,0,0;[][MOve 22;] KY $CD,1;
    EXit;
    UserInstruction MO,1;[ZChange 3,3VA P1+ 0MAx 4VA MIn; BReturn 0; NoWait;]";
const PAGE: i32 = 2;
/// A text with links begins with this, a digit and three more characters.
const HYPERTEXT_MARK: &[u8] = b"#HYP";
const HYPERTEXT_HEADER: usize = 8;

/// The requester that is open.
pub(super) enum Requester {
    Reader,
    Selector(Selector),
}

#[derive(Default)]
pub(super) struct Selector {
    titles: [Vec<u8>; 2],
    /// The folder that is shown, ready to have a name put after it.
    folder: Vec<u8>,
    pattern: Vec<u8>,
    entries: Vec<Choice>,
}

#[derive(Clone)]
enum Choice {
    File(Vec<u8>),
    /// The path that it leads to.
    Folder(Vec<u8>),
}

impl Interface {
    pub fn has_requester(&self) -> bool {
        self.requester.is_some()
    }

    /// Opens the reader on `text`.
    pub fn open_reader(&mut self, desk: &mut Desk, title: &[u8], text: &[u8]) -> Result {
        let has_links = matches!(text.strip_prefix(HYPERTEXT_MARK), Some([b'1'..=b'9', ..]));
        let text = if has_links { text.get(HYPERTEXT_HEADER..).unwrap_or_default() } else { text };
        self.open_requester(desk.screens, READER, READER_CORNER)?;
        self.requester = Some(Requester::Reader);
        self.show_requester(
            desk,
            [Item::text(title), Item::text(text), Item::Number(has_links.into())],
        )
    }

    /// Opens the file selector on a folder, with a name filled in.
    pub fn open_selector(
        &mut self,
        desk: &mut Desk,
        path: &[u8],
        name: &[u8],
        titles: [&[u8]; 2],
    ) -> Result {
        self.open_requester(desk.screens, SELECTOR, SELECTOR_CORNER)?;
        let mut selector = Selector { titles: titles.map(<[u8]>::to_vec), ..Selector::default() };
        if titles.iter().all(|title| title.is_empty()) {
            selector.titles[0] = Resources::default().message(desk.amiga, 1).unwrap_or_default();
        }
        let shown = selector.visit(self, desk, path, name);
        self.requester = Some(Requester::Selector(selector));
        shown
    }

    /// Blocks until the user has finished with the requester, and closes it. Gives the chosen path
    /// or the key of the link that closed the reader, and is empty if there is none.
    pub fn await_requester(&mut self, desk: &mut Desk) -> Result<Vec<u8>> {
        let mut requester =
            self.requester.take().ok_or(ErrorCode::INTERFACE_CHANNEL_NOT_DEFINED)?;
        let answer = match &mut requester {
            Requester::Reader => self.poll_reader(desk),
            Requester::Selector(selector) => selector.respond(self, desk),
        };
        if let Ok(Some(answer)) = answer {
            return self.close(desk, REQUESTER_CHANNEL).map(|()| answer);
        }
        self.requester = Some(requester);
        answer.and(Err(Stop::Blocked))
    }

    fn open_requester(&mut self, screens: &mut Screens, source: &[u8], [x, y]: [i16; 2]) -> Result {
        let placement = screens.place(REQUESTER_SCREEN)?;
        (placement.x, placement.y) = (x, y);
        self.open(screens, REQUESTER_CHANNEL, source, Resources::default(), DEFAULT_VARIABLES)
    }

    fn show_requester<const N: usize>(&mut self, desk: &mut Desk, variables: [Item; N]) -> Result {
        self.dialog(REQUESTER_CHANNEL)?.variables.splice(..N, variables);
        self.run(desk, REQUESTER_CHANNEL, None, [None, None]).map(drop)
    }

    /// The zone that the user has just used, as `Dialog` gives it.
    fn poll_requester(&mut self, desk: &mut Desk) -> Result<i32> {
        self.hold_others(&desk.amiga.clock);
        self.serve(desk, REQUESTER_CHANNEL)?;
        Ok(self.dialog(REQUESTER_CHANNEL)?.take_answer())
    }

    fn poll_reader(&mut self, desk: &mut Desk) -> Result<Option<Vec<u8>>> {
        Ok(match (self.poll_requester(desk)?, self.requester_value(PAGE)?) {
            (..0, _) => Some(Vec::new()),
            (PAGE, Item::Text(key)) => Some(key.to_vec()),
            _ => None,
        })
    }

    fn requester_value(&mut self, zone: i32) -> Result<Item> {
        self.dialog(REQUESTER_CHANNEL)?.value(zone, 1)
    }
}

impl Selector {
    /// Acts on this frame's input, and gives the result once there is one.
    fn respond(&mut self, interface: &mut Interface, desk: &mut Desk) -> Result<Option<Vec<u8>>> {
        let answer = interface.poll_requester(desk)?;
        let name = interface.requester_value(NAME)?.to_text(desk.amiga)?;
        let typed = interface.requester_value(PATH)?.to_text(desk.amiga)?;
        let path_of = |folder: &[u8], name: &[u8]| match name {
            [] => Vec::new(),
            _ if name.contains(&b':') => name.to_vec(),
            _ => [folder, name].concat(),
        };
        let with_pattern = |folder: &[u8]| [folder, &self.pattern].concat();
        match answer {
            CANCEL => return Ok(Some(Vec::new())),
            OK | NAME => {
                return Ok(Some(path_of(&full_path(desk.files, split_pattern(&typed).0), &name)));
            }
            PATH => self.visit(interface, desk, &typed, &name)?,
            PARENT => {
                let parent = desk.files.full_path(&[&self.folder[..], b"/"].concat());
                self.visit(
                    interface,
                    desk,
                    &with_pattern(parent.as_ref().unwrap_or(&self.folder)),
                    &name,
                )?;
            }
            DEVICES | ASSIGNS => {
                let devices =
                    desk.files.devices().filter(|&(_, is_volume)| is_volume == (answer == DEVICES));
                let names: Vec<_> =
                    devices.map(|(name, _)| [name.as_bytes(), b":"].concat()).collect();
                self.entries = names.iter().cloned().map(Choice::Folder).collect();
                self.show(interface, desk, names.into(), &name)?;
            }
            LIST => {
                let index = usize::try_from(interface.requester_value(LIST)?.number()).ok();
                match index.and_then(|index| self.entries.get(index)).cloned() {
                    Some(Choice::Folder(path)) => {
                        self.visit(interface, desk, &with_pattern(&path), &name)?
                    }
                    // A second click on a file takes it.
                    Some(Choice::File(file)) if file == name => {
                        return Ok(Some(path_of(&self.folder, &file)));
                    }
                    Some(Choice::File(file)) => {
                        interface.update(
                            desk,
                            REQUESTER_CHANNEL,
                            NAME,
                            Some(&Item::text(&file)),
                            [None, None],
                        )?;
                    }
                    None => {}
                }
            }
            _ => {}
        }
        Ok(None)
    }

    /// Shows a folder. One that cannot be read looks empty.
    fn visit(
        &mut self,
        interface: &mut Interface,
        desk: &mut Desk,
        path: &[u8],
        name: &[u8],
    ) -> Result {
        let (folder, pattern) = split_pattern(path);
        (self.folder, self.pattern) = (full_path(desk.files, folder), pattern.to_vec());
        let entries = desk.files.list(path).unwrap_or_default();
        let (mut lines, mut choices) = (Vec::new(), Vec::new());
        for entry in entries {
            let mut line = [&[entry.mark()], entry.name.as_bytes()].concat();
            line.resize(NAME_COLUMNS, b' ');
            line.extend(entry.size.map(|size| format!("{size:9}")).unwrap_or_default().bytes());
            lines.push(line);
            choices.push(match entry.size {
                Some(_) => Choice::File(entry.name.as_bytes().to_vec()),
                None => Choice::Folder([&self.folder, entry.name.as_bytes(), b"/"].concat()),
            });
        }
        self.entries = choices;
        self.show(interface, desk, lines.into(), name)
    }

    fn show(
        &self,
        interface: &mut Interface,
        desk: &mut Desk,
        lines: Rc<[Vec<u8>]>,
        name: &[u8],
    ) -> Result {
        let path = [&self.folder[..], &self.pattern].concat();
        let [first, second] = self.titles.each_ref().map(|title| Item::text(title));
        interface.show_requester(
            desk,
            [first, second, Item::text(&path), Item::text(name), Item::Lines(lines)],
        )
    }
}

/// A folder's path from its volume, or as it was typed if there is no such folder.
fn full_path(files: &Files, folder: &[u8]) -> Vec<u8> {
    files.full_path(folder).unwrap_or_else(|_| match folder {
        [.., b'/' | b':'] | [] => folder.to_vec(),
        _ => [folder, b"/"].concat(),
    })
}
