//! The proof that a program's display will grow no further.

use ocs::Scale;

use crate::{fastest, start};

const GROW: &str = "Screen Open 1,640,200,2,Hires";

/// The first of 60 frames at which the proof holds. It must then be true of all that follow.
#[track_caller]
fn proved_at(listing: &str) -> Option<usize> {
    let (mut runtime, mut proof) = (start(listing, fastest()), None);
    for frame in 0..60 {
        proof = proof.or_else(|| Some((frame, runtime.lasting_view()?)));
        runtime.run_frame().unwrap();
        if let Some((_, (area, scale))) = proof.filter(|&(since, _)| frame > since) {
            let shown = runtime.default_view();
            assert_eq!(area.union(shown.0), area, "frame {frame} of {listing}");
            assert!(scale == Scale::Doubled || shown.1 == scale, "frame {frame} of {listing}");
        }
    }
    proof.map(|(frame, _)| frame)
}

#[test]
fn it_holds_once_the_screens_are_set_up() {
    let draw = "Do : Plot Rnd(300),Rnd(99) : Add X,1,0 To 40 : Screen Offset 1,X,0 : TICK : Loop";
    for set_up in [
        "Screen Open 1,640,256,2,Lowres",
        "Screen Open 1,352,290,2,Lowres",
        "Screen Open 1,64,50,2,Lowres : Screen Display 1,100,280,,",
        "Screen Open 1,700,600,2,Hires+Laced : Screen Display 1,,30,,",
        "Screen Open 1,640,100,2,Hires : Screen Hide : Every 20 Proc UNHIDE",
    ] {
        let procedures = "Procedure TICK\nWait Vbl\nEnd Proc\n\
                          Procedure UNHIDE\nScreen Show 1\nEnd Proc";
        let listing = format!("Wait 5 : {set_up}\n{draw}\n{procedures}");
        assert!(matches!(proved_at(&listing), Some(5..10)), "{set_up}");
    }
}

#[test]
fn it_waits_for_whatever_may_still_change_the_display() {
    for listing in [
        format!("Wait 20 : {GROW}"),
        format!("Gosub L : {GROW} : End\nL: Wait 20 : Return"),
        format!("P : {GROW}\nProcedure P\nWait 20\nEnd Proc"),
        format!("Wait 20 : P\nProcedure P\n{GROW}\nEnd Proc"),
        format!("Wait 20 : P[\"a\"]\nProcedure P[A$]\nDim B(3) : {GROW}\nEnd Proc"),
        format!("Wait 20 : On 2 Goto A,B\nA: End\nB: {GROW}"),
        format!("Wait 20 : Goto \"L\"+\"\" : End\nL: {GROW}"),
        format!("On Error Goto L\nWait 20 : Error 23\nDo : Loop\nL: {GROW}"),
        format!("Every 20 Gosub L\nDo : Wait Vbl : Loop\nL: {GROW} : Return"),
        "Wait 20 : Screen Display 0,,20,,".into(),
        "Channel 1 To Screen Display 0 : Amal 1,\"M 0,0,20; M 0,-20,9\" : Amal On : Wait 30".into(),
        "Wait 20 : Doke Screen Base+80,8".into(),
        "Wait 20 : Copper Off : Cop Move $100,$9200 : Cop Swap".into(),
    ] {
        assert!(proved_at(&listing).is_none_or(|frame| frame >= 20), "{listing}");
    }
}
