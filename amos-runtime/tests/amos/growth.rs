//! Work that must not grow with the square of the job. It is counted, never timed.

use std::cell::Cell;
use std::io;
use std::rc::Rc;

use amos_runtime::{Entry, MemoryStore, Name, Options, Sandbox, Store};

use crate::{converse, fastest, numbers, program};

/// Saves in memory, which count the bytes that are read from them.
#[derive(Default)]
struct Counted {
    files: MemoryStore,
    read: Cell<usize>,
}

impl Store for Counted {
    fn find(&self, path: &[Name]) -> Option<Entry> {
        self.files.find(path)
    }

    fn list(&self, folder: &[Name]) -> Vec<Entry> {
        self.files.list(folder)
    }

    fn read(&self, path: &[Name]) -> io::Result<Vec<u8>> {
        self.files.read(path).inspect(|bytes| self.read.update(|read| read + bytes.len()))
    }

    fn describe(&self, path: &[Name]) -> String {
        self.files.describe(path)
    }

    fn write(&self, path: &[Name], bytes: &[u8]) -> io::Result<()> {
        self.files.write(path, bytes)
    }

    fn make_folder(&self, path: &[Name]) -> io::Result<()> {
        self.files.make_folder(path)
    }

    fn write_at(&self, path: &[Name], offset: usize, bytes: &[u8]) -> io::Result<()> {
        self.files.write_at(path, offset, bytes)
    }
}

#[test]
fn a_log_is_not_read_again_for_each_line() {
    let listing = "For I=1 To 100 : For F=1 To 2 : Append F,Str$(F) : Print #F,String$(\"x\",8)
        Close F : Next F : Next I : Append 1,\" 1\" : Print Lof(1)";
    let saves = Rc::new(Counted::default());
    let sandbox = Sandbox::default().with_saves(saves.clone(), || {});
    let printed = converse(&program(listing), Options { sandbox, ..fastest() }, &[]);
    assert_eq!((printed.unwrap().trim(), saves.read.get()), ("1000", 0));
}

#[test]
fn a_bank_of_images_grows_where_it_is() {
    let listing = "Get Bob 1,0,0 To 16,1 : A=Start(1)
        For I=2 To 3000 : Get Bob I,0,0 To 16,1 : Next I : Print Start(1)-A;Length(1)";
    assert_eq!(numbers(listing), [0, 3000]);
}

#[test]
fn a_crowd_of_many_images_collides_by_each_one_s_own() {
    // Images 1 and 17 take turns, and only the wider reaches bob 0.
    let listing = "Cls 3 : Get Bob 1,0,0 To 16,8 : Get Bob 17,0,0 To 48,8 : Make Mask
        Bob 0,40,0,1 : For I=1 To 200 : Bob I,0,0,1+(I mod 2)*16 : Next I
        Print Bob Col(0,3 To 150) : For I=1 To 200 : Add N,-Col(I) : Next I : Print N;Col(-4)";
    assert_eq!(numbers(listing), [-1, 74, 5]);
}
