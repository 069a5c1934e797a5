//! Dates, which count days from 1 January 1978.

use amos_syntax::Keyword;
use amos_system::calendar::{self, MONTH_LENGTHS, Stamp};

use crate::parts::Amos;
use crate::table::keywords;

const FIRST_YEAR: i32 = 1978;

pub(super) static KEYWORDS: &[Keyword] = keywords! {
    /// A count of days since 1978 began, as `YYMMDD`. LDos writes the year 2000 as `:0`.
    "Ldate" { 0x00DE "(days) -> text" => |_: &mut Amos, days: i32| digits(calendar::date(days)) }
    /// The days from the start of 1978 to a date. LDos is a day late before March of a leap year.
    "Lstamp" { 0x00EA "(year,month,day) -> int" => days_until }
    /// Today, in days since 1978 began. Every run starts at noon on 1 January 1995.
    "Lsys Stamp" { 0x02D4 "-> int" => |amos: &mut Amos| Stamp::now(&amos.amiga.clock).days }
    /// The time of day, as `HHMMSS`.
    "Lsys Time" {
        0x02C4 "-> text" => |amos: &mut Amos| digits(Stamp::now(&amos.amiga.clock).time()),
    }
};

/// Two characters for each number, of which a whole hundred is ten tens.
fn digits(numbers: [i32; 3]) -> Vec<u8> {
    let pair = |number: i32| [number / 10, number % 10].map(|digit| b'0' + digit as u8);
    numbers.into_iter().flat_map(|number| pair((number - 1) % 100 + 1)).collect()
}

fn days_until(_: &mut Amos, year: i32, month: i32, day: i32) -> i32 {
    let years = year.clamp(FIRST_YEAR, u16::MAX.into()) - FIRST_YEAR;
    let leap_days = (years + FIRST_YEAR % 4) / 4;
    let months: i32 = MONTH_LENGTHS.iter().take(month.max(1) as usize - 1).sum();
    years * 365 + leap_days + months + i32::from((day.max(1) - 1) as u8)
}
