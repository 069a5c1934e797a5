use art::{Crt, Error};

fn show(input: [usize; 2], output: [usize; 2], pixel: impl Fn(usize, usize) -> u8) -> Vec<u8> {
    let rgb = (0..input[0] * input[1]).flat_map(|at| [pixel(at % input[0], at / input[0]); 3]);
    let mut out = Vec::new();
    Crt::new(input, output).unwrap().draw(&Vec::from_iter(rgb), &mut out).unwrap();
    out
}

#[test]
fn small_frames_get_whole_scanlines_and_large_ones_keep_their_size() {
    assert_eq!(Crt::wanted_size([320, 256], 1.0), [1280, 1024]);
    assert_eq!(Crt::wanted_size([640, 256], 0.5), [1280, 1024]);
    assert_eq!(Crt::wanted_size([640, 512], 1.0), [1920, 1536]);
    assert_eq!(Crt::wanted_size([1920, 1080], 1.0), [1920, 1080]);
}

#[test]
fn a_flat_grey_gains_scanlines_and_a_grille_but_keeps_its_light() {
    let out = show([30, 30], [120, 120], |_, _| 128);
    let level = |x: usize, y: usize, colour: usize| out[(y * 120 + x) * 3 + colour];
    assert!(level(60, 60, 1) < level(60, 62, 1) / 3 * 2);
    assert!((0..3).all(|colour| level(60 + colour, 62, colour) > level(61 + colour, 62, colour)));
    let light =
        out.iter().map(|&level| f64::from(u16::from(level).pow(2))).sum::<f64>() / out.len() as f64;
    assert!((124.0..140.0).contains(&light.sqrt()), "{}", light.sqrt());
}

#[test]
fn light_glows_into_the_dark_and_black_stays_black() {
    let out = show([100, 100], [400, 400], |x, _| if x < 20 { 255 } else { 0 });
    let [near, further, far] = [84, 100, 399].map(|x| out[(200 * 400 + x) * 3]);
    assert!(near > further && further > 0 && far == 0, "{near} {further} {far}");
}

#[test]
fn any_size_is_drawn_and_a_wrong_one_refused() {
    for (input, output) in [([1, 1], [1, 1]), ([7, 900], [3, 2]), ([2, 3], [725, 363])] {
        assert_eq!(show(input, output, |_, _| 255).len(), output[0] * output[1] * 3);
    }
    assert!(matches!(Crt::new([0, 1], [1, 1]), Err(Error::Size { .. })));
    let outcome = Crt::new([2, 2], [8, 8]).unwrap().draw(&[0; 11], &mut Vec::new());
    assert!(matches!(outcome, Err(Error::FrameLength { .. })));
}
