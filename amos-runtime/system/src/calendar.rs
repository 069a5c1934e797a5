//! AmigaDOS's dates. The clock is emulated: every run begins at the same moment.

use amiga::Clock;

const FIRST_YEAR: i32 = 1978;
const TICKS_PER_SECOND: i32 = 50;
const TICKS_PER_MINUTE: u64 = 60 * TICKS_PER_SECOND as u64;
const MINUTES_PER_DAY: u64 = 24 * 60;
/// The days of each month, in a year that is not a leap year.
pub const MONTH_LENGTHS: [i32; 12] = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_IN_FOUR_YEARS: i32 = 4 * 365 + 1;

/// A moment, as in a `DateStamp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Since 1 January 1978.
    pub days: i32,
    /// Since midnight.
    pub minutes: i32,
    /// Fiftieths of a second since the minute began.
    pub ticks: i32,
}

impl Stamp {
    /// When a program starts: noon on 1 January 1995.
    pub const START: Self = Self { days: 6209, minutes: 12 * 60, ticks: 0 };

    pub fn now(clock: &Clock) -> Self {
        let ticks = clock.present_frame();
        let minutes = Self::START.minutes as u64 + ticks / TICKS_PER_MINUTE;
        Self {
            days: Self::START.days + (minutes / MINUTES_PER_DAY) as i32,
            minutes: (minutes % MINUTES_PER_DAY) as i32,
            ticks: (ticks % TICKS_PER_MINUTE) as i32,
        }
    }

    /// The hour, the minute and the second.
    pub fn time(self) -> [i32; 3] {
        [self.minutes / 60, self.minutes % 60, self.ticks / TICKS_PER_SECOND]
    }
}

/// The year, month and day of a count of days. Every fourth year is a leap year, as is true until
/// 2099, and there is no day before the first.
pub fn date(days: i32) -> [i32; 3] {
    let days = days.max(0);
    let (mut year, mut month) = (FIRST_YEAR + days / DAYS_IN_FOUR_YEARS * 4, 0);
    let mut day = days % DAYS_IN_FOUR_YEARS;
    loop {
        let length = MONTH_LENGTHS[month] + i32::from(month == 1 && year % 4 == 0);
        if day < length {
            return [year, month as i32 + 1, day + 1];
        }
        (day, month) = (day - length, (month + 1) % MONTH_LENGTHS.len());
        year += i32::from(month == 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_count_from_1978() {
        let dates = [-5, 789, 790, Stamp::START.days, 8034].map(date);
        let expected = [[1978, 1, 1], [1980, 2, 29], [1980, 3, 1], [1995, 1, 1], [1999, 12, 31]];
        assert_eq!(dates, expected);
    }
}
