//! Declares the kinds of operation.

use super::Flow;

/// Each kind has a name, the pattern of its operations, and its work, which gives a [`Flow`] or
/// nothing. An operation is of the first kind that fits. A narrower pattern with the same work gets
/// a routine that is compiled for those values, and `quick if` one for the case that it names.
macro_rules! operations {
    (|$vm:ident, $context:ident| $($kind:ident: $pattern:pat $(, quick if $is_quick:expr)? => $work:expr,)*) => {
        #[derive(Clone, Copy)]
        pub(super) enum Kind {
            $($kind,)*
        }

        impl Kind {
            #[allow(unused_variables, reason = "only the work uses them")]
            pub(super) fn of(op: &Op) -> Self {
                match *op {
                    $($pattern => Self::$kind,)*
                }
            }

            /// As its routine does, but in line.
            #[cfg(target_family = "wasm")]
            #[inline(always)]
            pub(super) unsafe fn call<W: Word>(self, at: *const super::Instruction<W>, vm: &mut Vm<W>, time: i64) {
                match self {
                    // SAFETY: the caller's, as for a routine.
                    $(Self::$kind => unsafe { Then::<$kind, Dispatch>::follow(at, vm, time, 1) },)*
                }
            }

            /// The one that does nothing else.
            #[cfg(not(target_family = "wasm"))]
            pub(super) fn routine<W: Word>(self) -> super::Routine<W> {
                match self {
                    $(Self::$kind => Then::<$kind, Dispatch>::follow,)*
                }
            }
        }

        $(
            pub(super) struct $kind;

            impl Operation for $kind {
                #[inline(always)]
                #[allow(unused_variables, unused_parens, reason = "some kinds need them")]
                unsafe fn is_quick<W: Word>(op: &Op, $context: Context<W>) -> bool {
                    // SAFETY: `Kind::of` has matched the same pattern.
                    let ($pattern) = *op else { unsafe { std::hint::unreachable_unchecked() } };
                    let $vm = $context.vm;
                    true $(&& $is_quick)?
                }

                #[inline(always)]
                #[allow(unused_variables, unused_parens, reason = "some kinds need them")]
                unsafe fn run<'a, W: Word>(op: &'a Op, $context: Context<W>) -> Result<Flow<'a>> {
                    // SAFETY: `Kind::of` has matched the same pattern.
                    let ($pattern) = *op else { unsafe { std::hint::unreachable_unchecked() } };
                    let $vm = $context.vm;
                    Ok(Flow::from($work))
                }
            }
        )*
    };
}
pub(super) use operations;

impl From<()> for Flow<'_> {
    #[inline(always)]
    fn from((): ()) -> Self {
        Self::Next
    }
}
