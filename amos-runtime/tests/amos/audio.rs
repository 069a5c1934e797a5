//! Pitch, length, channel and tempo, measured in the sound that listings make.

use amos_runtime::{ErrorCode, Runtime};
use ocs::{SAMPLE_RATE, SAMPLES_PER_FRAME};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{error_number, fastest, numbers, start};

const LEFT: usize = 0;
const RIGHT: usize = 1;
/// Above the last of the filters' ringing.
const AUDIBLE: i16 = 50;

/// One side of the sound, frame by frame.
pub(crate) struct Recording(Vec<Vec<i16>>);

impl Recording {
    pub(crate) fn loudness(&self) -> Vec<i16> {
        let middle = |frame: &Vec<i16>| {
            frame[100..SAMPLES_PER_FRAME - 100].iter().map(|sample| sample.abs()).max()
        };
        self.0.iter().filter_map(middle).collect()
    }

    pub(crate) fn audible_frames(&self) -> usize {
        self.loudness().iter().filter(|&&level| level > AUDIBLE).count()
    }

    /// The frames in which sound follows silence.
    pub(crate) fn onsets(&self) -> Vec<usize> {
        let levels = self.loudness();
        (0..levels.len())
            .filter(|&at| levels[at] > AUDIBLE && (at == 0 || levels[at - 1] <= AUDIBLE))
            .collect()
    }

    /// The times, in samples, at which sound follows a hundred samples of silence.
    pub(crate) fn attacks(&self) -> Vec<usize> {
        let samples = self.0.concat();
        let loud: Vec<_> = (0..samples.len()).filter(|&at| samples[at].abs() > 1000).collect();
        let later = loud.windows(2).filter(|pair| pair[1] - pair[0] > 100).map(|pair| pair[1]);
        loud.first().copied().into_iter().chain(later).collect()
    }

    /// The frequency of the rising zero crossings in some frames.
    pub(crate) fn hertz(&self, frames: std::ops::Range<usize>) -> f64 {
        let samples = self.0[frames].concat();
        let rises: Vec<_> =
            (100..samples.len()).filter(|&at| samples[at - 1] < 0 && samples[at] >= 0).collect();
        f64::from(SAMPLE_RATE) * (rises.len() - 1) as f64
            / (rises[rises.len() - 1] - rises[0]) as f64
    }
}

pub(crate) fn record(listing: &str, frames: usize) -> [Recording; 2] {
    let mut runtime: Runtime = start(listing, fastest());
    runtime.set_sound(true);
    let mut sides = [Recording(Vec::new()), Recording(Vec::new())];
    for _ in 0..frames {
        runtime.run_frame().unwrap();
        for (side, recording) in sides.iter_mut().enumerate() {
            recording.0.push(runtime.chipset().sound().iter().map(|sample| sample[side]).collect());
        }
    }
    sides
}

pub(crate) fn left(listing: &str, frames: usize) -> Recording {
    let [left, _] = record(listing, frames);
    left
}

#[track_caller]
pub(crate) fn assert_pitch(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.01, "{found} Hz is not {expected} Hz");
}

/// Lines that reserve a bank and fill it with `words`.
pub(crate) fn bank(number: u8, name: &str, words: &[u16]) -> String {
    let reserve = format!(
        "Reserve As Chip Data {number},{} : Poke$ Start({number})-8,\"{name:8}\"\n",
        2 * words.len()
    );
    let pokes = (0..).step_by(2).zip(words).filter(|&(_, &word)| word != 0);
    reserve
        + &pokes.map(|(at, word)| format!("Doke Start({number})+{at},{word}\n")).collect::<String>()
}

/// A square wave with 16 bytes in a cycle.
pub(crate) fn square(words: usize) -> Vec<u16> {
    (0..words).map(|word| if word % 8 < 4 { 0x6060 } else { 0xA0A0 }).collect()
}

/// Bank 5 with one sample: a fifth of a second of 500 Hz.
pub(crate) fn sample_bank() -> String {
    bank(5, "Samples", &[&[1, 0, 6, 0, 0, 0, 0, 8000, 0, 1600], &square(800)[..]].concat())
}

/// The period at which [`square`] sounds at 518 Hz.
pub(crate) const PERIOD: u16 = 428;
pub(crate) const PERIOD_HERTZ: f64 = 517.9;

/// Bank 3 with a song for each pattern, which voice 0 plays once. Instrument 0 is a blip of two
/// frames, and instrument 1 goes on.
fn music_bank(patterns: &[&[u16]]) -> String {
    let record = |sustain| [&[0, 66, 0, 66, 160, sustain, 63][..], &[0; 9]].concat();
    let instruments = [vec![2], record(0), record(160), square(160)].concat();
    let count = patterns.len() as u16;
    let mut songs = vec![count];
    songs.extend((0..count).flat_map(|song| [0, 2 + 4 * count + 12 * song]));
    songs.extend((0..count).flat_map(|song| [8, 10, 10, 10, song, 0xFFFF]));
    let (mut table, mut streams) = (vec![count], Vec::new());
    for pattern in patterns {
        table.extend([2 + 8 * count + 2 * streams.len() as u16, 0, 0, 0]);
        streams.extend([pattern, &[0x8000][..]].concat());
    }
    let songs_at = 16 + 2 * instruments.len() as u16;
    let header = vec![0, 16, 0, songs_at, 0, songs_at + 2 * songs.len() as u16, 0, 0];
    bank(3, "Music", &[header, instruments, songs, table, streams].concat())
}

const BLIPS: &[u16] = &[0x8900, PERIOD, 0x9002, PERIOD, 0x9002, PERIOD, 0x9002];
const DRONE: &[u16] = &[0x8901, PERIOD, 0x90FF];

/// Bank 6 with a module of one pattern, from cells of row, voice, period, and instrument with
/// effect. Instrument 1 is a blip of two frames, and instrument 2 goes on.
fn module(cells: &[(usize, usize, u16, u16)]) -> String {
    let mut words = vec![0; (1084 + 1024) / 2];
    words[21..25].copy_from_slice(&[160, 64, 0, 1]);
    words[36..40].copy_from_slice(&[160, 64, 0, 160]);
    words[475] = 0x017F;
    for &(row, voice, period, command) in cells {
        words[542 + 8 * row + 2 * voice..][..2].copy_from_slice(&[period, command]);
    }
    bank(6, "Tracker", &[words, square(320)].concat())
}

#[test]
fn note_46_is_440_hertz_and_twelve_notes_are_an_octave() {
    for (note, hertz) in [(10, 55.0), (34, 220.0), (37, 262.0), (46, 440.0), (82, 3520.0)] {
        assert_pitch(left(&format!("Play {note},0"), 12).hertz(2..12), hertz);
    }
    assert_pitch(left("Bell", 12).hertz(2..12), 1760.0);
}

#[test]
fn voices_0_and_3_are_on_the_left() {
    for (mask, side) in [(1, LEFT), (2, RIGHT), (4, RIGHT), (8, LEFT)] {
        let sides = record(&format!("Play {mask},46,0"), 5);
        assert_eq!((sides[side].audible_frames(), sides[1 - side].audible_frames()), (4, 0));
    }
}

#[test]
fn a_note_lasts_as_long_as_its_envelope_unless_it_is_stopped() {
    let length = |listing| left(listing, 100).audible_frames();
    assert_eq!(length("Play 46,0"), 34);
    assert_eq!(length("Bell 46"), 29);
    assert_eq!(length("Set Envel 1,0 To 1,63 : Set Envel 1,1 To 49,63 : Play 46,0"), 50);
    assert_eq!(length("Set Envel 1,0 To 1,63 : Set Envel 1,1 To -1,0 : Play 46,0"), 99);
    assert_eq!(length("Play 46,11 : Play Off"), 10);
    assert_eq!(length("Play 46,11 : Play 0,0"), 10);
    assert_eq!(length("Play 46,11 : Default"), 10);
}

#[test]
fn volume_scales_a_note() {
    let peak = |volume| f64::from(left(&format!("Volume {volume} : Play 1,34,0"), 2).loudness()[1]);
    assert!((peak(60) / peak(15) - 4.0).abs() < 0.05);
}

#[test]
fn boom_and_shoot_are_bursts_of_noise_that_differ_from_side_to_side() {
    for (keyword, frames) in [("Boom", 22), ("Shoot", 5)] {
        let [left, right] = record(keyword, 70);
        assert_eq!(left.audible_frames(), frames, "{keyword}");
        assert_ne!(left.0, right.0);
    }
    assert_eq!(left("Noise To 15 : Play 90,0", 70).audible_frames(), 34);
}

#[test]
fn a_wave_of_two_cycles_sounds_an_octave_higher() {
    let listing = "A$=String$(Chr$(100),64)+String$(Chr$(156),64) : Set Wave 2,A$+A$ : Wave 2 To 1 : Play 1,34,0";
    assert_pitch(left(listing, 12).hertz(2..12), 440.0);
}

#[test]
fn the_filter_is_on_until_led_off() {
    let peak = |listing| left(listing, 2).loudness()[1];
    assert!(peak("Led Off : Play 1,94,0") > 4 * peak("Play 1,94,0"));
    assert_eq!(peak("Poke $BFE001,2 : Play 1,94,0"), peak("Led Off : Play 1,94,0"));
    assert_eq!(
        numbers("Led Off : Print Peek($BFE001) and 2 : Led On : Print Peek($BFE001) and 2"),
        [2, 0]
    );
}

#[test]
fn a_sample_plays_once_at_its_own_rate_or_another() {
    for (play, hertz, frames) in [
        ("Sam Play 1", 500.0, 10),
        ("Sam Play 1,1,16000", 1000.0, 5),
        ("Sample 1 To 1 : Play 1,34,0", 250.0, 20),
    ] {
        let sound = left(&(sample_bank() + play), 40);
        assert_pitch(sound.hertz(1..4), hertz);
        assert_eq!(sound.audible_frames(), frames, "{play}");
    }
}

#[test]
fn a_looping_sample_ends_with_its_round_or_at_sam_stop() {
    for (end, frames) in [("Sam Loop Off", 30), ("Sam Stop", 25), ("", 50)] {
        let listing = sample_bank() + "Sam Loop On : Sam Play 1 : Wait 25 : " + end;
        assert_eq!(left(&listing, 50).audible_frames(), frames, "{end}");
    }
}

#[test]
fn a_sample_longer_than_paula_can_count_plays_whole_from_any_ram() {
    for kind in ["Chip Work", "Work"] {
        let listing = format!(
            "Reserve As {kind} 9,140000 : Fill Start(9) To Start(9)+140000,$6060A0A0 : Sam Raw 1,Start(9),140000,14000"
        );
        let sound = left(&listing, 520);
        assert_eq!((sound.onsets(), sound.audible_frames()), (vec![0], 500), "{kind}");
    }
}

#[test]
fn sam_swap_follows_without_a_gap_and_sam_swapped_tells_when() {
    let listing = sample_bank() + "Sam Play 1,1 : Sam Swap 1 To Start(5)+20,800\n";
    let sound = left(&listing, 30);
    assert_eq!((sound.onsets(), sound.audible_frames()), (vec![0], 15));
    assert_eq!(
        numbers(&(listing + "For I=1 To 3 : Wait 6 : Print Sam Swapped(0) : Next")),
        [0, -1, 1]
    );
}

#[test]
fn a_song_takes_tempo_steps_in_a_hundred_frames() {
    let sound = left(&(music_bank(&[BLIPS]) + "Music 1 : Tempo 25"), 60);
    assert_eq!(sound.onsets(), [1, 8, 16]);
    assert_pitch(sound.hertz(8..9), PERIOD_HERTZ);
    let own_tempo = [&[0x8814], BLIPS].concat();
    assert_eq!(left(&(music_bank(&[&own_tempo]) + "Music 1"), 60).onsets(), [1, 11, 21]);
}

#[test]
fn music_stops_with_its_voice_its_bank_or_music_off() {
    for stop in ["Voice 14", "Erase 3", "Music Off", "Music Stop", "Mvolume 0"] {
        let frames =
            left(&(music_bank(&[DRONE]) + "Music 1 : Wait 11 : " + stop), 30).audible_frames();
        assert!((10..=11).contains(&frames), "{stop}: {frames}");
    }
}

#[test]
fn a_song_that_was_interrupted_goes_on() {
    let high = [0x8901, PERIOD / 2, 0x9002];
    let low = [0x8901, PERIOD, 0x9002, PERIOD, 0x9009];
    let sound = left(&(music_bank(&[&low, &high]) + "Music 1 : Wait 3 : Music 2"), 50);
    assert_pitch(sound.hertz(5..12), 2.0 * PERIOD_HERTZ);
    assert_pitch(sound.hertz(35..50), PERIOD_HERTZ);
}

#[test]
fn an_effect_borrows_a_voice_from_the_music() {
    let notes = [&[0x8901][..], &[PERIOD, 0x9001].repeat(20)].concat();
    let sound = left(&(music_bank(&[&notes]) + "Music 1 : Wait 5 : Play 1,34,0"), 60);
    assert_pitch(sound.hertz(7..30), 220.0);
    assert_pitch(sound.hertz(49..52), PERIOD_HERTZ);
}

#[test]
fn a_song_s_slides_bend_its_notes() {
    let slide = [0x8901, PERIOD, 0x8EFF, 0x90FF];
    let portamento = [0x8901, PERIOD, 0x8B40, PERIOD / 2, 0x90FF];
    let bank = music_bank(&[&slide, &portamento]);
    assert_pitch(left(&(bank.clone() + "Music 1"), 20).hertz(10..20), PERIOD_HERTZ * 428.0 / 113.0);
    assert_pitch(left(&(bank + "Music 2"), 20).hertz(10..20), 2.0 * PERIOD_HERTZ);
}

#[test]
fn vumeter_gives_each_note_s_volume_once() {
    let listing = music_bank(&[DRONE])
        + "Music 1 : Wait 2 : Print Peek(Mubase);Vumeter(0);Vumeter(0);Vumeter(1)";
    assert_eq!(numbers(&listing), [55, 55, 0, 0]);
    let listing = music_bank(&[DRONE])
        + "Music 1 : Wait 2 : Amal 0,\"LRA=V(0)\" : Amal On : Wait 2 : Print Amreg(0)";
    assert_eq!(numbers(&listing), [55]);
}

#[test]
fn a_module_plays_a_row_every_six_frames_until_it_sets_a_speed() {
    let cells = [
        (0, 0, PERIOD, 0x1000),
        (1, 1, PERIOD, 0x1000),
        (2, 0, PERIOD, 0x1F04),
        (3, 3, PERIOD, 0x1000),
    ];
    let [left, right] = record(&(module(&cells) + "Track Play"), 60);
    assert_eq!((left.onsets(), right.onsets()), (vec![6, 18, 22], vec![12]));
    assert_pitch(left.hertz(6..7), PERIOD_HERTZ);
}

#[test]
fn a_module_repeats_only_after_track_loop_on() {
    let song = module(&[(0, 0, PERIOD, 0x1000), (1, 2, 0, 0x0D00)]);
    assert_eq!(left(&(song.clone() + "Track Play"), 40).onsets(), [6]);
    assert_eq!(left(&(song.clone() + "Track Loop On : Track Play 6"), 40).onsets(), [6, 18, 30]);
    assert_eq!(
        left(&(song + "Track Loop On : Track Play 6 : Wait 25 : Track Stop"), 40).onsets(),
        [6, 18]
    );
}

#[test]
fn a_module_s_effects_work_between_rows() {
    let play = |command| left(&(module(&[(0, 0, PERIOD, command)]) + "Track Play"), 20);
    let arpeggio = play(0x20C7);
    for (frame, period) in [(6, 428.0), (7, 214.0), (8, 285.0), (9, 428.0)] {
        assert_pitch(arpeggio.hertz(frame..frame + 1), PERIOD_HERTZ * 428.0 / period);
    }
    assert_pitch(play(0x2210).hertz(12..20), PERIOD_HERTZ * 428.0 / 508.0);
    let fade = play(0x2A08).loudness();
    assert!((f64::from(fade[15]) / f64::from(fade[6]) - 24.0 / 64.0).abs() < 0.01);
}

#[test]
fn sound_is_saved_and_loaded_through_files() {
    let song = module(&[(0, 0, PERIOD, 0x1000)]);
    let saved = song
        + "Open Out 1,\"ram:song\" : Ssave 1,Start(6) To Start(6)+Length(6) : Close 1 : Erase 6\n";
    assert_eq!(left(&(saved.clone() + "Track Load \"ram:song\",9 : Track Play"), 20).onsets(), [6]);
    let read = "Reserve As Work 9,4000 : Open In 1,\"ram:song\" : Sload 1 To 9,42 : Sload 1 To 9,4000 : Sload 1 To 9,2 : Print Deek(Start(9))";
    assert_eq!(numbers(&(saved + read)), [160]);
}

#[test]
fn mistakes_are_amos_s_errors() {
    let cases = [
        ("Play 97,0".into(), ErrorCode::ILLEGAL_CALL),
        ("Volume 64".into(), ErrorCode::ILLEGAL_CALL),
        ("Set Envel 1,7 To 1,1".into(), ErrorCode::ILLEGAL_CALL),
        ("Wave 2 To 15".into(), ErrorCode::WAVE_NOT_DEFINED),
        ("Set Wave 2,\"short\"".into(), ErrorCode::WAVE_TOO_SHORT),
        ("Del Wave 1".into(), ErrorCode::WAVE_RESERVED),
        ("Sam Play 1".into(), ErrorCode::SAMPLE_BANK_NOT_FOUND),
        (sample_bank() + "Sam Play 2", ErrorCode::SAMPLE_NOT_DEFINED),
        ("Music 1".into(), ErrorCode::MUSIC_BANK_NOT_FOUND),
        (music_bank(&[DRONE]) + "Music 2", ErrorCode::MUSIC_NOT_DEFINED),
        (sample_bank() + "Track Play 5", ErrorCode::NOT_A_TRACKER_MODULE),
    ];
    for (listing, code) in cases {
        assert_eq!(error_number(&listing), code.0, "{:?}", listing.lines().last());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_bank_plays_or_is_refused(
        commands in prop::collection::vec(prop_oneof![any::<u16>(), 0x8000..0x9200_u16], 200),
        cells in prop::collection::vec((0..64_usize, 0..4_usize, any::<u16>(), any::<u16>()), 200),
        damage in prop::collection::vec((0..1100_u16, any::<u8>()), 0..40),
    ) {
        let banks = [(3, music_bank(&[&commands]), "Music 1"), (6, module(&cells), "Track Play"), (5, sample_bank(), "Sam Play 1")];
        for (number, bank, play) in banks {
            let pokes = damage.iter().map(|(at, byte)| format!("Poke Start({number})+{at} mod Length({number}),{byte}\n"));
            let listing = format!("{bank}{}Track Loop On : Trap {play}", pokes.collect::<String>());
            prop_assert_eq!(left(&listing, 60).0.len(), 60);
        }
    }
}

#[test]
fn sam_bank_chooses_where_samples_come_from() {
    let moved = format!("{}Bank Swap 5,7\n", sample_bank());
    assert_pitch(left(&format!("{moved}Sam Bank 7 : Sam Play 1"), 12).hertz(3..8), 500.0);
    assert_eq!(error_number(&format!("{moved}Sam Play 1")), 180);
    assert_eq!(["Sam Bank 0", "Sam Bank 17"].map(error_number), [23, 23]);
}

#[test]
fn a_module_plays_once_after_track_loop_off_in_either_spelling() {
    // The second row breaks off the pattern, so that the song lasts twelve frames.
    let song = module(&[(0, 0, PERIOD, 0x1000), (1, 0, 0, 0x0D00)]);
    let blips = |off| left(&format!("{song}Track Loop On\n{off}\nTrack Play 6"), 45).onsets().len();
    assert!(blips("") > 2);
    assert_eq!(["Track Loop Of", "Track Loop Off"].map(blips), [1, 1]);
}
