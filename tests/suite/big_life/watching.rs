//! Going to a generation, zooming and following.

use super::*;
use crate::common::Picture;

/// The lit pixels of the field, from its top left corner.
fn lit_pixels(picture: &Picture) -> Plane {
    let places = (0..192).flat_map(|y| (0..320).map(move |x| (y, x)));
    Plane(places.filter(|&(y, x)| picture.at(32 + x as usize, 35 + y as usize) != 0).collect())
}

/// The pixels for a pattern that BIG LIFE has put in the middle of the plane, from two to a cell
/// at zoom 2 to one for 512 cells at zoom 12.
fn pixels_of(pattern: &Plane, (width, height): (i64, i64), zoom: u32) -> Plane {
    let shift = zoom.saturating_sub(3);
    let view = if zoom == 2 { (160, 95) } else { (320, 190) };
    let place = |cell: i64, size: i64, view: i64| {
        let first = (65535 - size) / 2;
        ((first + cell) >> shift) - ((first + size / 2) >> shift) + view / 2
    };
    let dots = pattern.mapped(|x, y| (place(x, width, view.0), place(y, height, view.1)));
    let dots = dots.within(view.0, view.1);
    match zoom {
        2 => (0..4).fold(Plane::default(), |pixels, part| {
            pixels.with(dots.mapped(|x, y| (2 * x + part % 2, 2 * y + part / 2)))
        }),
        _ => dots,
    }
}

#[test]
fn n_runs_to_a_generation_and_0_goes_back() {
    let acorn = Plane::from_library("acorn");
    let to = |generation| run_to(generation) + "wait 20f\n";
    let pieces = [to(130), to(131), to(20), keys("0") + "expect GEN 0 POP 7", keys("u"), to(0)];
    let expected = [130, 131, 20, 0, 20, 0].map(|generation| acorn.after(generation).at_origin());
    assert_eq!(planes_after(&acorn, &pieces), expected);
}

#[test]
fn a_key_stops_the_way_to_a_generation_and_the_prompt_can_be_left() {
    let script = "type rn5x_\nwait 1s\nexpect GEN 0 POP\ntype n999999999999{return}\nwait 2f\nexpect ANY KEY STOPS\ntype x\nwait-for STEP GO";
    with_pattern(&Plane::from_library("blinker"), script);
}

#[test]
fn every_zoom_shows_the_cells_where_they_are() {
    let scales = [1, 2, 7, 40, 400].into_iter().zip(1..);
    let clouds = scales.map(|(scale, seed)| {
        Plane::random(160, 100, 2, seed).mapped(|x, y| ((x - 80) * scale, (y - 50) * scale))
    });
    // They put the middle of the pattern's box among live cells, so that the window starts there.
    let corners = Plane([(-20_000, -32_000), (20_000, 32_000)].into());
    let pattern = clouds.fold(Plane::random(9, 9, 50, 6).with(corners), Plane::with).at_origin();
    let looks = (2..=12).map(|zoom| format!("{}wait 1s\nscreenshot {zoom}.png\n", keys("o")));
    let run = with_pattern(&pattern, &format!("wait 20f\ntype z\n{}", String::from_iter(looks)));
    for zoom in 2..=12 {
        let seen = lit_pixels(&run.picture(&format!("{zoom}.png")));
        let expected = pixels_of(&pattern, pattern.size(), zoom);
        // Where the whole plane is in sight, that is what is in the middle.
        let aligned = |plane: Plane| if zoom > 10 { plane.at_origin() } else { plane };
        assert!(aligned(seen) == aligned(expected), "zoom {zoom}");
    }
}

#[test]
fn the_bitmap_follows_the_generations_and_gives_way_to_text() {
    let soup = Plane::random(30, 20, 40, 8);
    let script = [
        keys("oo") + &run_to(30) + "wait 5f\nscreenshot 2.png\n",
        keys("o") + &step(30, 35) + "wait 5f\nscreenshot 3.png\n",
        "type ?\nwait-for PAN DIAGONALLY\ntype z\nwait 20f\nscreen".into(),
    ];
    let run = with_pattern(&soup, &script.concat());
    for (zoom, generation) in [(2, 30), (3, 35)] {
        let expected = pixels_of(&soup.after(generation), soup.size(), zoom);
        assert!(lit_pixels(&run.picture(&format!("{zoom}.png"))) == expected, "zoom {zoom}");
    }
    assert_eq!(Plane::from_screen(&run.screens()[0]), soup.after(35).moved(5, 2).within(40, 24));
}

#[test]
fn a_chooses_the_nearest_zoom_that_shows_everything() {
    let breeder = Plane::from_library("breeder");
    let run = with_pattern(&breeder, &format!("wait 1s\n{}wait 1s\nscreenshot all.png", keys("a")));
    assert!(lit_pixels(&run.picture("all.png")) == pixels_of(&breeder, breeder.size(), 5));

    let frame = Plane::from_rle("o38bo23$o38bo!");
    let run = with_pattern(&frame, &(keys("oooo333a") + "screen"));
    assert_eq!(Plane::from_screen(&run.screens()[0]), frame);
}

#[test]
fn l_follows_the_ship_that_is_in_the_window() {
    let ship = Plane::from_library("light_ship");
    let pattern = ship.clone().with(Plane::from_library("tub").moved(-900, 500));
    let looks = [100, 333, 1000].map(|generation| run_to(generation) + "wait 5f\nscreen\n");
    let script = "type l\nwait-for FOLLOWING\n".to_owned() + &looks.concat();
    let run = with_pattern(&pattern, &(script + "type l\n" + &run_to(1100) + "wait 5f\nscreen"));
    let seen = run.screens().into_iter().map(|screen| Plane::from_screen(&screen).at_origin());
    let expected = [ship.clone(), ship.after(1).at_origin(), ship, Plane::default()];
    assert_eq!(Vec::from_iter(seen), expected);
}

#[test]
fn after_a_it_keeps_the_whole_pattern_in_sight() {
    let gun = Plane::from_library("gosper_gun");
    let run = with_pattern(&gun, &(keys("al") + &run_to(600) + "wait 5f\nscreenshot end.png"));
    assert!(lit_pixels(&run.picture("end.png")).at_origin() == gun.after(600).at_origin());
}

#[test]
fn a_field_that_needs_the_bitmaps_memory_gets_it() {
    let blocks = (0..1900).map(|row| Plane::from_library("block").moved(0, 3 * row));
    let field = blocks.fold(Plane::default(), Plane::with);
    let script = "wait 1s\ntype ars\nwait-for NO MEMORY TO ZOOM\nwait-for GEN 1 POP 7600";
    assert!(planes_after(&field, &[script]) == [field]);
}
