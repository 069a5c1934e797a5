//! Dates and times. A date counts days from 1 January 1978. A time has the minutes since midnight
//! in its high word, and fiftieths of a second in its low one.

use amos_syntax::Keyword;
use amos_system::calendar::{self, Stamp};

use crate::parts::Amos;
use crate::table::keywords;

const TICKS_A_SECOND: i32 = 50;
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// Days since 1 January 1978. Each run starts on 1 January 1995.
    "Current Date" { 0x07CE "-> int" => |amos: &mut Amos| today(amos) }
    /// Minutes since midnight times 65536, plus fiftieths of a second. Each run starts at noon.
    "Current Time" { 0x07E0 "-> int" => |amos: &mut Amos| time_of(Stamp::now(&amos.amiga.clock)) }
    /// The year of a date.
    "Cd Year" { 0x07F2 "(date) -> int" [Computes] => date_part::<0> }
    /// The month of a date, from 1.
    "Cd Month" { 0x0800 "(date) -> int" [Computes] => date_part::<1> }
    /// The day of a date in its month, from 1.
    "Cd Day" { 0x0810 "(date) -> int" [Computes] => date_part::<2> }
    /// The day of the week: 1 is Monday.
    "Cd Weekday" { 0x081E "(date) -> int" [Computes] => |_: &mut Amos, date: i32| weekday(date) + 1 }
    /// A date as text, such as `Sun 01-Jan-78`.
    "Cd Date$" { 0x0F0A "(date) -> text" [Computes] => date_text }
    /// The date for `DD-MMM-YY`, `Today`, `Yesterday`, `Tomorrow` or the last such weekday; or -1.
    "Cd String" { 0x174A "(text$) -> int" => parse_date }
    /// The hour of a time.
    "Ct Hour" { 0x0830 "(time) -> int" [Computes] => time_part::<0> }
    /// The minute of a time.
    "Ct Minute" { 0x083E "(time) -> int" [Computes] => time_part::<1> }
    /// The second of a time.
    "Ct Second" { 0x084E "(time) -> int" [Computes] => time_part::<2> }
    /// The fiftieths of a second that a time has beyond its second.
    "Ct Tick" { 0x085E "(time) -> int" [Computes] => time_part::<3> }
    /// A time as `HH:MM:SS`.
    "Ct Time$" { 0x0F1A "(time) -> text" [Computes] => time_text }
    /// The time for `HH:MM:SS` or `HH:MM`, or -1.
    "Ct String" { 0x173A "(text$) -> int" [Computes] => parse_time }
};

pub(super) fn time_of(stamp: Stamp) -> i32 {
    stamp.minutes << 16 | stamp.ticks
}

pub(super) fn stamp_of(days: i32, time: i32) -> Stamp {
    Stamp { days, minutes: time >> 16 & 0xFFFF, ticks: time & 0xFFFF }
}

fn today(amos: &Amos) -> i32 {
    Stamp::now(&amos.amiga.clock).days
}

fn date_part<const PART: usize>(_: &mut Amos, date: i32) -> i32 {
    calendar::date(date)[PART]
}

/// The date of a year, a month and a day, if there is such a day before 2100.
fn date_of(day: [i32; 3]) -> Option<i32> {
    let earliest = 365 * (day[0].clamp(1978, 2099) - 1978);
    (earliest..earliest + 400).find(|&date| calendar::date(date) == day)
}

/// From 0 for Monday.
fn weekday(date: i32) -> i32 {
    (date.rem_euclid(7) + 6) % 7
}

fn date_text(_: &mut Amos, date: i32) -> Vec<u8> {
    let [year, month, day] = calendar::date(date);
    let (weekday, month) = (WEEKDAYS[weekday(date) as usize], MONTHS[month as usize - 1]);
    format!("{weekday:.3} {day:02}-{month}-{:02}", year % 100).into()
}

fn parse_date(amos: &mut Amos, text: &[u8]) -> i32 {
    let (text, today) = (str::from_utf8(text).unwrap_or_default().trim(), today(amos));
    let among = |names: &[&str], word: &str| {
        names.iter().position(|name| name.eq_ignore_ascii_case(word)).map(|at| at as i32)
    };
    let near = among(&["Yesterday", "Today", "Tomorrow"], text).map(|at| today + at - 1);
    let recent = among(&WEEKDAYS, text).map(|day| today - 1 - (weekday(today) - day + 6) % 7);
    let written = || {
        let [day, month, year] = *text.split('-').collect::<Vec<_>>() else {
            return None;
        };
        let number = |text: &str| text.parse::<u16>().ok().map(i32::from);
        let by_number = || number(month).filter(|month| (1..=12).contains(month));
        let month = among(&MONTHS, month).map(|at| at + 1).or_else(by_number)?;
        let year = match number(year)? {
            year @ ..78 => 2000 + year,
            year @ 78..100 => 1900 + year,
            year => year,
        };
        date_of([year, month, number(day)?])
    };
    near.or(recent).or_else(written).unwrap_or(-1)
}

/// The hour, the minute, the second and the tick.
fn time_parts(time: i32) -> [i32; 4] {
    let stamp = stamp_of(0, time);
    let [hour, minute, second] = stamp.time();
    [hour, minute, second, stamp.ticks % TICKS_A_SECOND]
}

fn time_part<const PART: usize>(_: &mut Amos, time: i32) -> i32 {
    time_parts(time)[PART]
}

fn time_text(_: &mut Amos, time: i32) -> Vec<u8> {
    let [hour, minute, second, _] = time_parts(time).map(|part| part % 100);
    format!("{hour:02}:{minute:02}:{second:02}").into()
}

fn parse_time(_: &mut Amos, text: &[u8]) -> i32 {
    let parts = str::from_utf8(text).unwrap_or_default().trim().split(':');
    let parts: Option<Vec<i32>> = parts.map(|part| part.parse().ok()).collect();
    match parts.unwrap_or_default()[..] {
        [hour @ 0..24, minute @ 0..60] => (60 * hour + minute) << 16,
        [hour @ 0..24, minute @ 0..60, second @ 0..60] => {
            ((60 * hour + minute) << 16) + second * TICKS_A_SECOND
        }
        _ => -1,
    }
}
