//! TOME, where a probe cannot judge.

use super::turbo::survives_any_numbers;
use super::*;

/// A map of 3 by 2 with the tiles 0 to 5, each of which is one colour higher.
const MAP: &str = "Screen Open 0,320,200,16,Lowres : Curs Off : Flash Off : Locate 0,20
    For I=1 To 6 : Cls I,0,0 To 16,16 : Get Icon I,0,0 To 16,16 : Next : Cls 0 : Tile Size 16,16
    Reserve As Work 6,Map Length(3,2) : Doke Start(6),3 : Doke Start(6)+2,2
    For I=0 To 5 : Map Plot I,I mod 3,I/3 : Next";

#[track_caller]
fn with_map(listing: &str) -> Vec<i32> {
    numbers(&format!("{MAP}\n{listing}"))
}

#[test]
fn the_map_repeats_from_any_start() {
    let listing = "Map View 0,0 To 32,32 : Map Do -4,7
        Print Point(0,0);Point(16,0);Point(0,16);Point(16,16)";
    assert_eq!(with_map(listing), [6, 4, 3, 1]);
}

#[test]
fn tiny_map_shows_the_icons_of_its_own_bank() {
    let listing = "Bank Swap 2,11 : Cls 9 : Get Icon 1,0,0 To 2,2 : Cls 10 : Get Icon 2,0,0 To 2,2
        Bank Swap 2,11 : Tiny Bank 11 : Cls 0
        Reserve As Work 12,256 : Poke Start(12)+1,16 : Tile Val Bank 12
        Tiny Map 0,0,2 : Print Point(0,0);Point(2,0);Point(4,2);Point(0,4)";
    assert_eq!(with_map(listing), [9, 10, 9, 0]);
}

#[test]
fn an_update_tells_where_it_met_a_tag() {
    let listing = "Reserve As Work 9,Map Ab Length(4,0) : Map Anim Bank 9,4,0 : Map Update On
        Tile Tag Set 4,3 : Tile Tags On : Map Plot 4,2,1 : Map Update 0,0
        Print Tile Tag;Tile Tag X(3);Tile Tag Y(3);Point(32,16)";
    assert_eq!(with_map(listing), [4, 2, 1, 5]);
}

#[test]
fn default_ends_tags_and_updates() {
    let listing = "Tile Tag Set 1,1 : Tile Tags On : Map Update On : Default
        Map Plot 1,0,0 : Map Do 0,0 : Print Tile Tag";
    assert_eq!(with_map(listing), [0]);
}

#[test]
fn it_names_its_release_and_its_author() {
    let printed = output("Print Tme Ver$;Tme Credit$;Map Length(1,1)");
    assert!(printed.starts_with("TOME V4.24Plus") && printed.contains("Aaron Fothergill"));
}

#[test]
fn a_view_takes_about_as_long_as_with_the_original() {
    let timed = "T=Timer : For I=1 To 10 : Map Do 0,0 : Next : Print Timer-T";
    let printed = converse(&program(&format!("{MAP}\n{timed}")), Options::default(), &[]).unwrap();
    assert!(printed.trim().parse::<i32>().unwrap().abs_diff(114) < 8, "{printed}");
}

#[test]
fn what_is_too_large_is_refused_at_once() {
    assert_eq!(error_number(&format!("{MAP}\nLoke Start(6),-1 : Print Tile Count(1)")), 23);
    assert_eq!(error_number(&format!("{MAP}\nMap View 0,0 To 999999,999999 : Map Do 0,0")), 23);
}

#[test]
fn no_numbers_bring_it_down() {
    let banks = "Reserve As Work 8,512 : Reserve As Work 9,999 : Reserve As Work 12,99
        Reserve As Work 7,32 : Doke Start(7),1 : Loke Start(7)+2,6 : Loke Start(7)+6,$20002
        Map Anim Bank 9,4,4 : Map Update On : Map Anim On : Map View 0,0 To 32,32";
    survives_any_numbers(
        &format!("{MAP}\n{banks}"),
        &[
            "Tile Size ?,? : Map Do ?,? : Trap Map Handle ?,?,?",
            "Map View ?,? To ?,? : Trap Map Right ?,? : Trap Tiny Map ?,?,? : Trap V=Xtile(?)",
            "Map Plot ?,?,? : Trap Map Update ?,?",
            r#"Map Anim ?,?,?,?,?,Chr$(1)+Chr$(2)+Chr$(3)+Chr$(4) : Trap Map Update ?,?"#,
            "Map Brik ?,?,? : Trap Paste Brik ?,?,?",
            "V=Map Scan X(?,?,? To ?,?,?) : Trap V=Tile Val(?,?,?)",
            "Map Zone Bank 12,3 : Map Set Zone ?,?,? To ?,? : V=Map Zone(?,?)+Map Zb Length(?)",
        ],
    );
}
