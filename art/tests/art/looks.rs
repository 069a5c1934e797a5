use art::{Control, Effect, Error, Look, Picture, Preset, Ramp, Setting};

use crate::support::{draw, look};

fn stage() -> Picture {
    Picture::empty(192, 108).unwrap()
}

fn failure(toml: &str) -> Error {
    let mut effect = Effect::new(look(toml), 0);
    effect.draw(&stage(), 0.0, &mut Vec::new()).unwrap_err()
}

#[test]
fn a_value_out_of_range_is_clamped_and_reported() {
    let mut look = Look::default();
    let said = look.set(Setting::Number(Control::Trail), "0s=-1,1s=0.5,2s=7").unwrap();
    assert_eq!(said.len(), 2);
    assert_eq!(said[1].to_string(), "trail 7 is outside 0 to 1; clamped to 1");
    assert_eq!([0.0, 2.0].map(|at| look.track(Control::Trail).at(at)), [0.0, 1.0]);
}

#[test]
fn keyframes_are_joined_by_lines_in_any_order_and_held_at_the_ends() {
    let look = look("amount = '3s=0, 1000ms=0.5, 2=1'");
    let values = [0.0, 1.5, 2.0, 2.25, 9.0].map(|at| look.track(Control::Amount).at(at));
    assert_eq!(values, [0.5, 0.75, 1.0, 0.75, 0.0]);
}

#[test]
fn what_is_not_a_number_is_refused() {
    for value in ["", "fast", "NaN", "inf", "0s=1,", "-1s=1", "1s=2=3", "0,5"] {
        let outcome = Look::default().set(Setting::Number(Control::Speed), value);
        assert!(matches!(outcome, Err(Error::BadValue { .. })), "{value}");
    }
}

#[test]
fn a_preset_file_may_be_saved_on_windows_but_may_not_misname_a_setting() {
    let tidy = look("cell-size = 20\ncolor = '#ff0000'");
    assert_eq!(look("\u{FEFF}Cell_Size = 20.0\r\ncolour = 'red'\r\n"), tidy);
    let error = Look::default().apply_toml("sped = 2").unwrap_err();
    assert!(error.to_string().contains("no setting \"sped\""));
}

#[test]
fn a_custom_ramp_wins_until_a_ramp_is_chosen_and_ignores_spaces_at_its_end() {
    let mut custom = look("custom-ramp = 'ab  '\nramp = 'bars'");
    assert_eq!(custom, look("ramp = 'bars'\ncustom-ramp = 'ab'"));
    assert_ne!(custom, look("ramp = 'bars'"));
    custom.set(Setting::Ramp, "Blocks").unwrap();
    assert_eq!(custom, look("ramp = 'blocks'"));
}

#[test]
fn a_long_ramp_is_thinned_from_its_first_character_to_its_last() {
    let mut thinned = Preset::Plain.look();
    let said = thinned.set(Setting::CustomRamp, &format!("a{}z", "m".repeat(999)));
    assert!(said.unwrap()[0].to_string().contains("thinned to 256"));
    assert_eq!(thinned, look(&format!("custom-ramp = 'a{}z'", "m".repeat(254))));
}

#[test]
fn every_ramp_and_preset_draws_something_of_its_own() {
    let ramps = Ramp::ALL.map(|ramp| look(&format!("base = 'default'\nramp = '{}'", ramp.name())));
    let looks = ramps.into_iter().chain(Preset::ALL.map(Preset::look));
    let draw = |look| crate::support::frame(&mut Effect::new(look, 0), &stage(), 1.0);
    let frames = std::collections::HashSet::<_>::from_iter(looks.map(draw));
    assert_eq!(frames.len(), Ramp::ALL.len() + Preset::ALL.len());
}

#[test]
fn heavier_strokes_carry_more_light() {
    let light = |weight| -> u64 {
        let pixels = draw(&format!("cell-size = 72\nweight = {weight}"), &stage(), 0.0);
        pixels.into_iter().map(u64::from).sum()
    };
    assert!([200, 400, 700].map(light).is_sorted_by(|thin, thick| thin < thick));
}

#[test]
fn a_missing_character_or_font_is_named() {
    let message = failure("custom-ramp = \"1\\U0010FFFD\"").to_string();
    assert!(message.starts_with("no font has") && message.contains("U+10FFFD"));
    assert!(matches!(failure("font = 'No Such Family'"), Error::NoSuchFont(_)));
    assert!(matches!(failure("font = 'Cargo.toml'"), Error::NotAFont(_)));
}

#[test]
fn a_font_file_is_used_as_it_is() {
    let from_file = draw("font = 'fonts/mplus1code-200.otf'", &stage(), 0.0);
    assert!(from_file == draw("weight = 200", &stage(), 0.0));
}

#[test]
fn a_look_written_as_a_preset_file_reads_back_the_same() {
    let awkward = look(
        r#"speed = "0s=0.1,1500ms=3,1.5s=0"
        amount = "2s=0.3333333333333333"
        color = "rebeccapurple"
        custom-ramp = " '\"\\ｱ#"
        invert-ramp = true
        palette = "navy, rgb(1,2,3), #fff"
        slant = -12.5
        font = 'C:\Fonts\a "b".otf'
        text = "one\nspeed = 5 '''\u001b""#,
    );
    for look in Preset::ALL.map(Preset::look).into_iter().chain([Look::default(), awkward]) {
        assert_eq!(Look::from_toml(&look.to_toml()).unwrap(), (look, vec![]));
    }
}
