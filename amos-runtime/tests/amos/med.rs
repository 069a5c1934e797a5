//! Pitch, tempo and volume of MED modules, measured in their sound.

use amos_runtime::{ErrorCode, Options, Sandbox};
use ocs::{PAULA_HZ, SAMPLE_RATE};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::audio::{PERIOD_HERTZ, Recording, assert_pitch, bank, left, square};
use crate::{converse, error_number, fastest, numbers, program};

/// A note, an instrument, a command and its value.
type Line = [u8; 4];
const REST: Line = [0; 4];
/// The note whose period is 428.
const C2: u8 = 13;
const STOP: Line = [0, 0, 0xF, 0xFE];

// The instruments of every module here.
const BLIP: u8 = 1;
const DRONE: u8 = 2;
const THREE_OCTAVES: u8 = 3;
const SYNTHETIC: u8 = 4;
const HYBRID: u8 = 5;

/// Songs of one block each, which is played on voice 0.
#[derive(Clone)]
struct Module {
    version: u8,
    songs: Vec<Vec<Line>>,
    tempo: u16,
    /// Lines to a beat, in BPM mode.
    beat: Option<u8>,
    /// The drone's.
    hold_decay_finetune: [u8; 3],
    volume_list: Vec<u8>,
    wave_list: Vec<u8>,
}

fn song(lines: &[Line]) -> Module {
    Module {
        version: 1,
        songs: vec![lines.into()],
        tempo: 125,
        beat: Some(4),
        hold_decay_finetune: [0; 3],
        volume_list: vec![64],
        wave_list: vec![0],
    }
}

fn bytes(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_be_bytes()).collect()
}

fn sample(kind: u16, data: &[u8]) -> Vec<u8> {
    [&bytes(&[0, data.len() as u16, kind]), data].concat()
}

/// Adds a part to a file, and gives the pointer to it.
fn add(file: &mut Vec<u8>, part: &[u8]) -> [u8; 4] {
    let start = file.len() as u32;
    file.extend(part);
    file.resize(file.len().next_multiple_of(2), 0);
    start.to_be_bytes()
}

fn put(file: &mut [u8], offset: usize, part: &[u8]) {
    file[offset..][..part.len()].copy_from_slice(part);
}

impl Module {
    fn synthetic(&self, kind: i16, parts: [&[u8]; 2]) -> Vec<u8> {
        let mut patch = vec![0xFF; 286];
        put(&mut patch, 4, &kind.to_be_bytes());
        put(&mut patch, 18, &[1, 1, 0, 2]);
        put(&mut patch, 22, &self.volume_list);
        put(&mut patch, 150, &self.wave_list);
        let pointers = parts.map(|part| add(&mut patch, part));
        put(&mut patch, 278, pointers.as_flattened());
        patch
    }

    fn instruments(&self) -> [Vec<u8>; 5] {
        let wave = |half: usize, length: usize| -> Vec<u8> {
            (0..length).map(|at| if (at / half).is_multiple_of(2) { 0x60 } else { 0xA0 }).collect()
        };
        let waveform = |half| [&[0, 8], &wave(half, 16)[..]].concat();
        [
            sample(0, &bytes(&square(40))),
            sample(0, &bytes(&square(8))),
            sample(2, &[wave(8, 16), wave(16, 32), wave(32, 64)].concat()),
            self.synthetic(-1, [&waveform(8), &waveform(4)]),
            self.synthetic(-2, [&sample(0, &wave(8, 16)), &[]]),
        ]
    }

    fn block(&self, lines: &[Line]) -> Vec<u8> {
        let last = lines.len() as u8 - 1;
        let cells = lines.iter().flat_map(|&line| [line, REST, REST, REST]);
        if self.version > 0 {
            return [0, 4, 0, last, 0, 0, 0, 0].into_iter().chain(cells.flatten()).collect();
        }
        let pack =
            |[note, instrument, command, value]: Line| [note, instrument << 4 | command, value];
        [4, last].into_iter().chain(cells.flat_map(pack)).collect()
    }

    fn settings(&self, file: &mut Vec<u8>) -> Vec<u8> {
        let mut song = vec![0; 788];
        for (number, loop_words) in [0, 8, 8, 0, 8].into_iter().enumerate() {
            put(&mut song, 8 * number, &[0, 0, 0, loop_words, 0, 0, 64, 0]);
        }
        put(&mut song, 504, &[0, 1, 0, 1]);
        if self.version == 2 {
            let sequence = add(file, &[&[0; 40][..], &bytes(&[2, 0x8000, 0])].concat());
            let tables = [&sequence[..], &[0, 0], &[64; 4]].map(|table| add(file, table));
            put(&mut song, 508, tables.as_flattened());
        }
        put(&mut song, 764, &self.tempo.to_be_bytes());
        put(&mut song, 768, &[self.beat.map_or(0, |lines| 0x20 + lines - 1), 6]);
        put(&mut song, 770, &[64; 17]);
        song[787] = 5;
        song
    }

    fn file(&self) -> Vec<u8> {
        let mut file = vec![0; 52 * self.songs.len()];
        let instruments = self.instruments().map(|instrument| add(&mut file, &instrument));
        let instruments = add(&mut file, instruments.as_flattened());
        let [hold, decay, finetune] = self.hold_decay_finetune;
        let extras = add(&mut file, &[0, 0, 0, 0, hold, decay, 0, finetune]);
        for (number, lines) in self.songs.iter().enumerate() {
            let block = add(&mut file, &self.block(lines));
            let settings = self.settings(&mut file);
            let next = (52 * (number + 1) % (52 * self.songs.len())) as u32;
            let expansion = [next.to_be_bytes(), extras, [0, 2, 0, 4]];
            let [settings, blocks, expansion] =
                [&settings, &block[..], expansion.as_flattened()].map(|part| add(&mut file, part));
            let id = [b'M', b'M', b'D', b'0' + self.version];
            let header = [id, settings, blocks, instruments, expansion].map(|it| [it, [0; 4]]);
            put(&mut file, 52 * number, header.as_flattened().as_flattened());
        }
        file
    }

    /// Lines that put it into bank 7.
    fn in_bank(&self) -> String {
        let file = self.file();
        bank(7, "Med", &Vec::from_iter(file.as_chunks().0.iter().copied().map(u16::from_be_bytes)))
    }

    fn play(&self, frames: usize) -> Recording {
        left(&(self.in_bank() + "Med Play"), frames)
    }

    /// The seconds that a line lasts, where each has a blip.
    fn line_seconds(&self) -> f64 {
        let attacks = self.play(100).attacks();
        let samples = (attacks[attacks.len() - 1] - attacks[1]) as f64;
        samples / (attacks.len() - 2) as f64 / f64::from(SAMPLE_RATE)
    }
}

/// A note that goes on.
fn held(note: u8, instrument: u8) -> Module {
    song(&[[note, instrument, 0, 0], REST, REST, REST, REST])
}

fn hertz_at(period: u32) -> f64 {
    f64::from(PAULA_HZ) / f64::from(16 * period)
}

#[test]
fn every_version_of_the_format_plays_its_notes_at_their_pitch() {
    for version in 0..=2 {
        for (note, hertz) in [(1, PERIOD_HERTZ / 2.0), (C2, PERIOD_HERTZ), (C2 + 7, hertz_at(285))]
        {
            assert_pitch(Module { version, ..held(note, DRONE) }.play(20).hertz(3..20), hertz);
        }
    }
    let flat = Module { hold_decay_finetune: [0, 0, 0xF8], ..held(C2, DRONE) };
    assert_pitch(flat.play(20).hertz(3..20), hertz_at(453));
}

#[test]
fn a_line_lasts_as_the_tempo_and_its_mode_say() {
    let blips = song(&[[C2, BLIP, 0, 0]]);
    let by_tempo = |tempo: f64| 6.0 * 470_000.0 / tempo / 709_379.0;
    for (module, seconds) in [
        (blips.clone(), 0.12),
        (Module { tempo: 150, beat: Some(8), ..blips.clone() }, 0.05),
        (Module { tempo: 33, beat: None, ..blips.clone() }, by_tempo(33.0)),
        (Module { tempo: 80, beat: None, ..blips.clone() }, by_tempo(80.0)),
        (Module { tempo: 3, beat: None, ..blips }, 6.0 * 7250.0 / 709_379.0),
        (song(&[[C2, BLIP, 0xF, 100]]), 0.15),
        (song(&[[C2, BLIP, 9, 3]]), 0.06),
        (song(&[[C2, BLIP, 0x1E, 1]]), 0.24),
        (song(&[[C2, BLIP, 0xF, 0xF1]]), 0.06),
        (song(&[[C2, BLIP, 0x1F, 2]]), 0.04),
        (song(&[[C2, BLIP, 0xF, 0], REST]), 0.12),
        (song(&[[C2, BLIP, 0, 0], [0, 0, 0xB, 0], REST]), 0.24),
        (song(&[REST, REST, [C2, BLIP, 0x1D, 2]]), 0.12),
        (song(&[[C2, BLIP, 0, 0], [0, 0, 0x16, 0], [0, 0, 0x16, 1]]), 0.6),
    ] {
        let found = module.line_seconds();
        assert!(
            (found / seconds - 1.0).abs() < 0.002,
            "{found} is not {seconds}: {:?}",
            module.songs
        );
    }
}

#[test]
fn commands_bend_a_note() {
    let period_after = |line: Line| {
        let lines = [[C2, DRONE, 0, 0], line, REST, REST, REST];
        hertz_at(1) / song(&lines).play(28).hertz(15..28)
    };
    for (line, period) in [
        ([0, 0, 1, 10], 368.0),
        ([0, 0, 2, 10], 488.0),
        ([0, 0, 0x11, 10], 418.0),
        ([C2 + 12, 0, 3, 20], 308.0),
        ([C2 + 1, 0, 3, 20], 404.0),
        ([C2 + 12, 0, 0xF, 0xFD], 214.0),
        ([0, 0, 4, 0x8F], 428.0),
    ] {
        assert!((period_after(line) - period).abs() < 1.0, "{line:?}: {}", period_after(line));
    }
}

#[test]
fn an_arpeggio_begins_with_its_low_digit() {
    let slow = Module { tempo: 25, ..song(&[[C2, DRONE, 0, 0x7C]]) }.play(21);
    let start = slow.onsets()[0];
    for (tick, period) in [214, 285, 428].into_iter().enumerate() {
        assert_pitch(slow.hertz(start + 5 * tick + 1..start + 5 * tick + 4), hertz_at(period));
    }
}

#[test]
fn volumes_are_decimal_and_fades_begin_at_once() {
    let level = |line| f64::from(song(&[line, REST, REST]).play(12).loudness()[10]);
    let volume = |line| (64.0 * level(line) / level([C2, DRONE, 0, 0])).round();
    assert_eq!(volume([C2, DRONE, 0xC, 0x32]), 32.0);
    assert_eq!(volume([C2, DRONE, 0xD, 4]), 40.0);
    assert_eq!(volume([C2, DRONE, 0x1B, 4]), 60.0);
    assert_eq!(volume([C2, DRONE, 0x18, 3]), 0.0);
}

#[test]
fn a_note_is_held_and_then_decays() {
    let frames = |hold, decay, second: Line| {
        let module = song(&[[C2, DRONE, 0, 0], second, REST, REST, STOP]);
        Module { hold_decay_finetune: [hold, decay, 0], ..module }.play(40).audible_frames()
    };
    let whole = frames(0, 0, REST);
    assert!((24..=25).contains(&whole));
    assert_eq!(whole - frames(4, 0, REST), 20);
    assert_eq!(whole - frames(4, 0, [0, DRONE, 0, 0]), 14);
    assert_eq!(whole - frames(4, 8, REST), 13);
    assert_eq!(whole - frames(0, 0, [0, 0, 0xF, 0xFF]), 18);
}

#[test]
fn a_sample_of_three_octaves_and_a_synthetic_sound_span_five() {
    for (instrument, octave) in
        [THREE_OCTAVES, SYNTHETIC].into_iter().flat_map(|it| (0..5).map(move |n| (it, n)))
    {
        let hertz = held(1 + 12 * octave, instrument).play(28).hertz(3..28);
        assert_pitch(hertz, PERIOD_HERTZ / 8.0 * f64::from(1 << octave));
    }
}

#[test]
fn a_synthetic_sound_follows_its_lists() {
    let (note, wait) = (held(C2 + 24, SYNTHETIC), 0xF1);
    let changing = Module { wave_list: vec![0, wait, 10, 1], ..note.clone() }.play(28);
    assert_pitch(changing.hertz(3..11), PERIOD_HERTZ);
    assert_pitch(changing.hertz(15..28), 2.0 * PERIOD_HERTZ);
    let raised = Module { wave_list: vec![0xFC, 7, 0xFD, 0], ..note.clone() };
    assert_pitch(raised.play(20).hertz(3..20), hertz_at(285));
    let slid = Module { wave_list: vec![0, 0xF2, 10, wait, 5, 0xF2, 0], ..note.clone() };
    assert_pitch(slid.play(25).hertz(12..25), hertz_at(478));

    assert!(song(&[[C2 + 24, SYNTHETIC, 0xC, 0]]).play(10).audible_frames() > 5);

    let fading = vec![64, 0xF2, 8];
    for instrument in [SYNTHETIC, HYBRID] {
        let module = Module { volume_list: fading.clone(), ..held(C2 + 12, instrument) };
        assert!((9..=10).contains(&module.play(25).audible_frames()));
    }
    let endless = Module { volume_list: vec![0xFE, 0], wave_list: vec![0xFE, 0], ..note };
    assert_eq!(endless.play(10).audible_frames(), 0);
}

#[test]
fn a_module_has_several_songs() {
    let songs = [C2, C2 + 12].map(|note| held(note, DRONE).songs.concat()).into();
    let module = Module { songs, ..song(&[]) }.in_bank();
    for (song, octaves) in [(0, 1.0), (1, 2.0), (9, 2.0)] {
        let sound = left(&format!("{module}Med Midi On : Med Play 7,{song}"), 20);
        assert_pitch(sound.hertz(3..20), PERIOD_HERTZ * octaves);
    }
}

#[test]
fn a_song_stops_goes_on_and_shows_its_line() {
    let module = song(&[[C2, DRONE, 0, 0]; 20]).in_bank();
    let look = "Print Deek(Start(7)+40);Deek(Start(7)+44)";
    let listing = format!(
        "{module}Med Play : Wait 16 : {look} : Med Stop : Wait 50 : {look} : Med Cont : Wait 4 : {look}"
    );
    assert_eq!(numbers(&listing), [65535, 3, 0, 3, 65535, 4]);
    for end in ["Med Stop", "Erase 7", "Default"] {
        let sound = left(&format!("{module}Med Play : Wait 10 : {end}"), 30);
        assert!((8..=11).contains(&sound.audible_frames()), "{end}");
    }
}

#[test]
fn only_a_module_is_loaded_and_played() {
    let file = held(C2, DRONE).file();
    let run = |file: &[u8]| {
        let options = Options { sandbox: Sandbox::in_memory([("tune", file)]), ..fastest() };
        converse(&program("Med Load \"tune\",9 : Med Play : Print Length(9)"), options, &[])
    };
    assert_eq!(run(&file).unwrap(), format!(" {}\n", file.len() + 8));
    let message = run(&file[..900]).unwrap_err().to_string();
    assert!(
        message.contains("Not a med module (error 189): \"tune\": it is cut short"),
        "{message}"
    );
    assert_eq!(error_number("Reserve As Work 7,99 : Med Play"), ErrorCode::NOT_A_MED_MODULE.0);
    assert_eq!(error_number("Med Play"), ErrorCode::BANK_NOT_RESERVED.0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_damaged_module_plays_or_is_refused(
        version in 0..=2_u8,
        lines in prop::collection::vec((any::<u8>(), 0..=5_u8, 0..32_u8, any::<u8>()), 1..12),
        lists in any::<[[u8; 8]; 2]>(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 0..40),
    ) {
        let lines = Vec::from_iter(lines.into_iter().map(Line::from));
        // Half of a list's bytes are commands.
        let [volume_list, wave_list] =
            lists.map(|list| list.map(|byte| if byte < 0x80 { byte % 8 } else { byte | 0xF0 }).into());
        let mut file = Module { version, volume_list, wave_list, tempo: 240, ..song(&lines) }.file();
        for (index, byte) in damage {
            *index.get_mut(&mut file) = byte;
        }
        let options = Options { sandbox: Sandbox::in_memory([("tune", &file[..])]), ..fastest() };
        let listing = "Trap Med Load \"tune\",7 : E=Errtrap : Trap Med Play : Wait 40 : Print E";
        let error = converse(&program(listing), options, &[]).unwrap();
        prop_assert!(matches!(error.trim(), "0" | "189"), "{}", error);
    }
}
