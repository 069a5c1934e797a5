//! What commonly causes a run-time error, where its message does not say it all.

pub(super) fn cause(number: u16) -> &'static str {
    match number {
        1 | 2 => "The program has run on into a subroutine; put `End` before it.",
        3 | 8 => "An error handler must leave with `Resume`, `Resume Next` or `Resume Label`.",
        11 => "The variables and strings need more room than `Set Buffer` gives.",
        13 => "Procedures or `Gosub`s are nested too deeply; `Set Stack` allows more.",
        21 => "A string has at most some 65,000 characters.",
        23 => "An argument, or an array's index, is outside its range.",
        24 => "There is no room for a screen, a bank or an image; close or erase another.",
        25 => "An address is odd where it must be even, or has no memory.",
        27 => "The array's `Dim` has not run, or a procedure lacks `Global` or `Shared` for it.",
        28 => "A `Dim` has run twice.",
        32 => "Give `Load Iff` a screen's number, and it opens one that fits.",
        33 => "`Read` has passed the last `Data`; `Restore` goes back. Each procedure has its own.",
        34 => "A string stands where a number must, or the other way round.",
        36 => "Load or reserve the bank first. `Bob` and `Sprite` need bank 1, and icons bank 2.",
        37 => "`Get Fonts` must come first.",
        40 => "A label is known only in its own procedure, or in the main program.",
        47 => "`Screen Open` must come first, or the screen has been closed.",
        49 => "A screen has 2, 4, 8, 16, 32, 64 or 4096 colours, and at most 16 in `Hires`.",
        52 => "A `Flash` string is made of `(rgb,delay)` groups.",
        68 => "`Bob` must first give that bob a position and an image.",
        73 => "`Reserve Zone` must come first.",
        75 => "`Set Rainbow` must come first.",
        76 => "`Copper Off` must come first.",
        80 | 81 => "A program sees its own folder, and the volumes that `--mount` adds.",
        96 => "That channel is in use; `Close` it first.",
        98 => "The file is open for reading and is written to, or the other way round.",
        100 => "The program has read past the end; `Eof` tells when it is there.",
        107..=115 => {
            "`Amalerr` gives the place in the string, and `copperfall check` points at it."
        }
        179 | 180 => "Samples come from bank 5, or from the one that `Sam Bank` names.",
        183 | 184 => "Songs come from bank 3.",
        _ => "",
    }
}
