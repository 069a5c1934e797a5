//! The keyword table. Each keyword is declared once, with [`keywords!`]; tokenising, listing,
//! checking, dispatch, help and the reference page all read that declaration.
//!
//! ```text
//! pub(crate) static KEYWORDS: &[Keyword] = keywords! {
//!     /// Sets or reads one colour of the current screen.
//!     "Colour" {
//!         0x0D1C "index,rgb" => set_colour,
//!         0x0D2C "(index) -> int" => colour,
//!     }
//!     /// Stops all flashing on the current screen.
//!     "Flash Off" { 0x0D34 "" => |amos: &mut Amos| amos.screens.stop_flashes() }
//! };
//!
//! fn colour(amos: &mut Amos, index: i32) -> Result<i32> { … }
//! ```
//!
//! A form is a token, a [usage](amos_syntax::Usage) and a plain
//! [typed function](amos_vm::NativeFn). Forms may share a token or a function. A form with no
//! function is listed and checked, and stops the program when it is reached. After `;` comes any
//! other [`Action`](amos_syntax::Action).
//!
//! A form that reads input, prints, saves or ends the program says so in brackets after its usage,
//! with a [`Role`](amos_vm::Role): `0x1E32 "-> int" [Polls] => mouse_key`.
//!
//! In a table that opens with `with_state;`, each function takes its extension's state first.

/// The action that calls `$function` with AMOS's parts, with a state and those, or with the world.
macro_rules! call {
    (parts [$($role:tt)*] $function:expr) => {
        $crate::table::call!(NativeFn, [$($role)*], $function, |world| &mut world.amos)
    };
    (with_state [$($role:tt)*] $function:expr) => {
        $crate::table::call!(
            NativeMethod, [$($role)*], $function, |world| world.extensions.get()?, &mut world.amos
        )
    };
    (world [$($role:tt)*] $function:expr) => {
        $crate::table::call!(NativeFn, [$($role)*], $function, |world| world)
    };
    ($Trait:ident, [], $($rest:tt)*) => { $crate::table::call!($Trait, [Plain], $($rest)*) };
    ($Trait:ident, [$($role:tt)+], $function:expr, |$world:ident| $($lent:expr),*) => {
        amos_syntax::Action::Call(&amos_vm::Native::<$crate::world::World> {
            call: |$world, args| amos_vm::$Trait::invoke(&$function, $($lent,)* args),
            signature: || amos_vm::$Trait::signature(&$function),
            role: amos_vm::Role::$($role)+,
        })
    };
}

macro_rules! keywords {
    (@action $lent:ident) => { amos_syntax::Action::Unbuilt };
    (@action $lent:ident => $function:expr) => { $crate::table::call!($lent [] $function) };
    (@action $lent:ident [$($role:tt)+] => $function:expr) => {
        $crate::table::call!($lent [$($role)+] $function)
    };
    (@action $lent:ident = $action:expr) => { $action };
    ($lent:ident; $(
        $(#[doc = $help:literal])*
        $name:literal {
            $(
                $token:literal $usage:literal $([$($role:tt)+])?
                $(=> $function:expr)? $(; $action:expr)?
            ),+ $(,)?
        }
    )*) => {
        &[$(amos_syntax::Keyword {
            name: $name,
            help: concat!($($help),*),
            forms: &[$(amos_syntax::Form {
                token: $token,
                usage: $usage,
                action: $crate::table::keywords!(
                    @action $lent $([$($role)+])? $(=> $function)? $(= $action)?
                ),
            }),+],
        }),*]
    };
    ($($table:tt)*) => { $crate::table::keywords!(parts; $($table)*) };
}

pub(crate) use {call, keywords};
