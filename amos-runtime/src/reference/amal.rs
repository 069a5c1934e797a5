//! The words of the AMAL language.

/// Each with its usage and its help. Only their capital letters count.
pub(super) const WORDS: &[(&str, &str)] = &[
    ("Move dx,dy,steps", "Moves the object by so much, spread over so many frames."),
    (
        "Anim times,(image,delay)...",
        "Shows each image for its delay in frames, while the program goes on. 0 times is for ever.",
    ),
    (
        "Let register=value",
        "Sets a register, or `X`, `Y` or `A`. A value has 16 bits and no brackets, and is worked \
         out from left to right with `+ - * / & | !` (exclusive or) and `= <> < >`.",
    ),
    ("Jump label", "Goes on at a label, which is one capital letter and a colon."),
    (
        "If test Jump label",
        "Jumps unless the test is 0. In an `AUtotest`, `Direct` or `eXit` may follow.",
    ),
    ("For register=first To last", "Repeats up to its `Next`, once in each frame."),
    ("Next register", "Ends a `For` loop."),
    ("Pause", "Waits for the next frame."),
    ("PLay path", "Follows a path of the AMAL bank. `R0` is its delay and `R1` its direction."),
    ("End", "Stops the program and its `AUtotest`."),
    (
        "AUtotest(instructions)",
        "Runs these in each frame, before the program. `AUtotest()` ends that.",
    ),
    ("Direct label", "In an `AUtotest`: leaves it, and sends the program to a label."),
    ("eXit", "In an `AUtotest`: leaves it."),
    ("Wait", "Holds the program, and leaves its `AUtotest` running."),
    ("On -> int", "Whether a `Move` is under way."),
    ("X", "The object's position across, to read or set."),
    ("Y", "The object's position down, to read or set."),
    ("A", "The object's image, to read or set."),
    ("R0", "`R0` to `R9` are the channel's own registers. `Amreg(channel,n)` reaches them."),
    ("RA", "`RA` to `RZ` are the registers that all channels share. `Amreg(n)` reaches them."),
    ("XM -> int", "The mouse's position across, in hardware coordinates."),
    ("YM -> int", "The mouse's position down, in hardware coordinates."),
    ("K1 -> int", "Whether the left mouse button is down."),
    ("K2 -> int", "Whether the right mouse button is down."),
    ("J0 -> int", "The joystick in the mouse's port, as `Joy(0)` gives it."),
    ("J1 -> int", "The joystick, as `Joy(1)` gives it."),
    ("XS(screen,x) -> int", "A hardware position across as one on a screen."),
    ("YS(screen,y) -> int", "A hardware position down as one on a screen."),
    ("XH(screen,x) -> int", "A screen's position across as a hardware one."),
    ("YH(screen,y) -> int", "A screen's position down as a hardware one."),
    (
        "BC(bob,first,last) -> int",
        "Whether a bob collides with some others. It needs `Synchro Off`.",
    ),
    (
        "SC(sprite,first,last) -> int",
        "Whether a sprite collides with some others. It needs `Synchro Off`.",
    ),
    ("C(number) -> int", "Whether that object was hit in the last `BC` or `SC`."),
    ("Z(mask) -> int", "A random number, with only the bits of the mask: `Z(255)` is 0 to 255."),
    (
        "V(voice) -> int",
        "The volume of the note that music has begun on a voice, as `Vumeter` gives it.",
    ),
];
