//! The extensions. Each is a folder that declares an `EXTENSION`, and one line here.

use crate::extension::Extension;

macro_rules! extensions {
    ($($folder:ident,)*) => {
        $(mod $folder;)*

        pub(crate) static EXTENSIONS: &[&Extension] = &[$(&$folder::EXTENSION),*];
    };
}

extensions! {
    music,
    compact,
    request,
    compiler,
    io_ports,
    turbo,
    tome,
    ldos,
    craft,
    amcaf,
    musicraft,
}
