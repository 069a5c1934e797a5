//! The numbers of the commands in a block.

pub(super) const ARPEGGIO: u8 = 0x00;
pub(super) const SLIDE_UP: u8 = 0x01;
pub(super) const SLIDE_DOWN: u8 = 0x02;
pub(super) const PORTAMENTO: u8 = 0x03;
pub(super) const VIBRATO: u8 = 0x04;
pub(super) const PORTAMENTO_AND_FADE: u8 = 0x05;
pub(super) const VIBRATO_AND_FADE: u8 = 0x06;
pub(super) const TREMOLO: u8 = 0x07;
pub(super) const HOLD_AND_DECAY: u8 = 0x08;
pub(super) const TICKS_A_LINE: u8 = 0x09;
pub(super) const TRACKER_FADE: u8 = 0x0A;
pub(super) const POSITION_JUMP: u8 = 0x0B;
pub(super) const SET_VOLUME: u8 = 0x0C;
pub(super) const FADE: u8 = 0x0D;
pub(super) const SYNTH_JUMP: u8 = 0x0E;
/// A tempo, or one of the values below.
pub(super) const SPECIAL: u8 = 0x0F;
pub(super) const FINE_SLIDE_UP: u8 = 0x11;
pub(super) const FINE_SLIDE_DOWN: u8 = 0x12;
/// The vibrato of MED 2, which only alternates between two pitches.
pub(super) const TRILL: u8 = 0x13;
pub(super) const FINE_VIBRATO: u8 = 0x14;
pub(super) const SET_FINETUNE: u8 = 0x15;
pub(super) const LOOP: u8 = 0x16;
pub(super) const CUT: u8 = 0x18;
pub(super) const SAMPLE_OFFSET: u8 = 0x19;
pub(super) const FINE_VOLUME_UP: u8 = 0x1A;
pub(super) const FINE_VOLUME_DOWN: u8 = 0x1B;
pub(super) const NEXT_BLOCK_AT: u8 = 0x1D;
pub(super) const REPEAT_LINE: u8 = 0x1E;
pub(super) const DELAY_AND_RETRIGGER: u8 = 0x1F;

// The values of `SPECIAL`.
pub(super) const NEXT_BLOCK: u8 = 0x00;
pub(super) const FASTEST_TEMPO: u8 = 0xF0;
pub(super) const TWICE: u8 = 0xF1;
pub(super) const HALF_LATE: u8 = 0xF2;
pub(super) const THRICE: u8 = 0xF3;
pub(super) const THIRD_LATE: u8 = 0xF4;
pub(super) const TWO_THIRDS_LATE: u8 = 0xF5;
pub(super) const FILTER_OFF: u8 = 0xF8;
pub(super) const FILTER_ON: u8 = 0xF9;
pub(super) const ONLY_PITCH: u8 = 0xFD;
pub(super) const STOP_SONG: u8 = 0xFE;
pub(super) const STOP_NOTE: u8 = 0xFF;
