//! The Life disk's menu and its article reader.

use crate::common::Headless;

const MENU: &str = "wait-for About this disk\n";

#[test]
fn an_article_is_shown_whole_a_page_at_a_time_and_can_be_turned_back() {
    let article: Vec<&str> = include_str!("../../disks/articles/life.txt").lines().collect();
    let pages = article.chunks(20);
    let read = (1..=pages.len()).map(|page| format!("wait-for Page {page}\nscreen\npress space\n"));
    let back =
        "type a\nwait-for Page 1\ntype {space}\nwait-for Page 2\ntype b\nwait-for Page 1\ntype m\n";
    let script = format!("{MENU}type a\n{}{MENU}{back}{MENU}", read.collect::<String>());
    let run = Headless::new().script(script).succeeds();
    assert_eq!(run.screens().len(), pages.len());
    for (screen, page) in run.screens().iter().zip(pages) {
        let shown = screen[2..].iter().map(|row| row.strip_prefix(' ').unwrap_or(row));
        assert_eq!(shown.take(page.len()).collect::<Vec<_>>(), page);
    }
}

#[test]
fn p_prints_an_article_from_the_menu_or_from_any_of_its_pages() {
    let script = format!(
        "{MENU}type a{{space}}\nwait-for Page 2\ntype p\nwait-for has been printed\n\
         type {{space}}\nwait-for Page 3\ntype m{{up}}p\nwait-for has been printed"
    );
    let run = Headless::new().args(["--printer", "paper.txt"]).script(script).succeeds();
    let life = include_str!("../../disks/articles/life.txt");
    let about = include_str!("../../disks/articles/about.txt");
    assert_eq!(String::from_utf8(run.bytes("paper.txt")).unwrap(), [life, about].concat());
}

#[test]
fn without_a_printer_the_menu_says_so_and_goes_on() {
    let script = format!(
        "{MENU}type p\nwait-for No printer answers as device 4\ntype {{space}}\n\
         wait-for TWO WAYS TO BEGIN\ntype m2\nwait-for GEN 0 POP 0"
    );
    Headless::new().script(script).succeeds();
}

#[test]
fn the_selection_wraps_round_and_a_title_without_a_program_is_read() {
    let script = format!(
        "{MENU}type {{up}}\nwait-for >4 About\ntype {{return}}\nwait-for A MAGAZINE ON A DISK"
    );
    Headless::new().script(script).succeeds();
}

#[test]
fn life_boot_leads_back_to_the_menu_and_run_stop_to_basic() {
    let script = format!(
        "{MENU}type 1\nwait-for Random Life\ntype m\n{MENU}press runstop\nwait-idle\n\
         type print 6*7{{return}}\nwait-for  42\ntype run{{return}}\n{MENU}"
    );
    Headless::new().script(script).succeeds();
}

#[test]
fn a_missing_program_or_article_is_reported_in_the_menu() {
    let script = format!(
        "wait-idle\ntype open 1,8,15,\"s:life.boot,t.life.boot\":close 1:load\"menu\",8{{return}}\n\
         wait-idle\ntype run{{return}}\n{MENU}type {{return}}\nwait-for cannot find that file\n\
         type {{down}}{{up}}\nwait-for Sow a colony\ntype a\nwait-for cannot find that file"
    );
    Headless::new().args(["--no-autostart"]).script(script).succeeds();
}
