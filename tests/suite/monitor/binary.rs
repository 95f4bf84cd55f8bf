//! The binary protocol.

use std::io::{Read, Write};

use super::{Frame, Server, request};
use crate::waiting::until;

const STOPPED: u8 = 0x62;
const PING: u8 = 0x81;
const EXIT: u8 = 0xAA;

fn kinds(frames: &[Frame]) -> Vec<u8> {
    frames.iter().map(|frame| frame.kind).collect()
}

fn counted(text: &str) -> Vec<u8> {
    [&[text.len() as u8], text.as_bytes()].concat()
}

#[test]
fn an_editor_starts_a_program_stops_in_it_and_steps() {
    let mut server = Server::start(&[]);
    let mut client = server.binary();
    assert_eq!(kinds(&client.exchange(PING, &[])), [0x31, STOPPED, PING]);
    assert_eq!(client.ask(0x12, &[0x0D, 8, 0x0D, 8, 1, 1, 4, 0])[..5], [1, 0, 0, 0, 0]);
    client.ask(0xDD, &[&[1, 0, 0], &counted("program.prg")[..]].concat());
    let frames = client.until(|frame| frame.kind == STOPPED);
    assert_eq!(
        (kinds(&frames), &frames[3].body[..]),
        (vec![0x63, 0x11, 0x31, STOPPED], &[0x0D, 8][..])
    );

    // The read that follows in the same packet must not cut the steps short.
    let packet = [request(2, 0x71, &[0, 2, 0]), request(3, 1, &[0, 0, 0xC1, 0, 0xC1, 0, 0, 0])];
    client.0.write_all(&packet.concat()).unwrap();
    let frames = client.until(|frame| frame.id == 3);
    assert_eq!(kinds(&frames), [0x71, 0x63, 0x31, STOPPED, 1]);
    assert_eq!((&frames[3].body[..], &frames[4].body[..]), (&[0x12, 8][..], &[1, 0, 0x5A][..]));

    let history = client.ask(0x86, &[0, 1, 0, 0, 0]);
    assert_eq!(
        (&history[..5], &history[47..]),
        (&[1, 0, 0, 0, 47][..], &[4, 0x8D, 0, 0xC1, 0xFF][..])
    );
    client.ask(0xBB, &[]);
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_bad_request_gets_its_error_and_the_next_its_answer() {
    let mut server = Server::start(&[]);
    let mut client = server.binary();
    for (command, body, error) in [
        (0x7E, &[][..], 0x83),
        (0x01, &[0, 4, 0], 0x80),
        (0x01, &[0, 5, 0, 4, 0, 0, 0, 0], 0x81),
        (0x01, &[0, 4, 0, 5, 0, 9, 0, 0], 0x02),
        (0x31, &[1], 0x02),
        (0x13, &[9, 0, 0, 0], 0x01),
        (0x42, &counted("program.prg"), 0x8F),
        (PING, &vec![2; 1 << 20], 0x80),
    ] {
        let response = client.exchange(command, body).pop().unwrap();
        assert_eq!((response.kind, response.error), (0, error), "command {command:#x}");
    }
    for (header, error) in [([2, 3, 0, 0, 0, 0], 0x82), ([2, 2, 0xFF, 0xFF, 0xFF, 0xFF], 0x80)] {
        client.0.write_all(&[&header[..], &[7, 0, 0, 0, PING]].concat()).unwrap();
        assert_eq!(client.until(|frame| frame.id == 7)[0].error, error);
    }
    assert_eq!(kinds(&client.exchange(PING, &[])), [PING]);
    until("the cause", || server.errors(), |said| said.contains("program.prg is no snapshot"));
}

#[test]
fn a_client_that_hangs_up_leaves_the_machine_running() {
    let mut server =
        Server::start(&["-debugcart", "-initbreak", "reset", "-keybuf", "poke55295,7\\n"]);
    drop(server.binary());
    let mut client = server.binary();
    assert_eq!(
        client.exchange(PING, &[])[1].body,
        [0xE2, 0xFC],
        "a try of the port has resumed it"
    );
    client.0.write_all(&request(2, PING, &[1, 2, 3])[..12]).unwrap();
    drop(client);
    assert_eq!(server.child.wait().unwrap().code(), Some(7));
}

#[test]
fn a_client_that_comes_late_is_told_of_the_breakpoint() {
    let mut server = Server::start(&["-initbreak", "0x812", "program.prg"]);
    assert!(server.text().answer().starts_with("#1 (Stop on  exec 0812)"));
    let frames = server.binary().until(|frame| frame.kind == STOPPED);
    assert_eq!(kinds(&frames), [0x11, 0x31, STOPPED]);
}

#[test]
fn each_monitor_hears_of_the_others_stops_and_of_going_back() {
    let mut server = Server::start(&[]);
    let (mut text, mut client) = (server.text().with_sample(), server.binary());
    text.ask("watch store c100");
    client.ask(EXIT, &[]);
    assert!(text.answer().starts_with("#1 (Stop on store c100)"));
    assert_eq!(client.until(|frame| frame.kind == STOPPED)[3].body, [0x07, 0xC0]);
    text.ask("back 2");
    assert_eq!(client.until(|frame| frame.kind == STOPPED)[2].body, [0x03, 0xC0]);
}

#[test]
fn the_display_has_the_picture_where_its_header_says() {
    let mut server = Server::start(&["-initbreak", "0x812", "program.prg"]);
    let mut client = server.binary();
    client.until(|frame| frame.kind == STOPPED);
    let body = client.ask(0x84, &[1, 0]);
    let [width, height, left, top] =
        [4, 6, 8, 10].map(|at| usize::from(body[at]) | usize::from(body[at + 1]) << 8);
    assert_eq!((width, height, body.len()), (504, 312, 21 + 504 * 312));
    let corner = |x: usize, y: usize| body[21 + (top + y - 1) * width + left + x - 1];
    assert_eq!(
        [(0, 1), (1, 0), (1, 1), (320, 200), (321, 200), (320, 201)].map(|(x, y)| corner(x, y)),
        [14, 14, 6, 6, 14, 14]
    );
}

#[test]
fn a_web_page_that_posts_to_a_port_is_not_heard() {
    let mut server = Server::start(&[]);
    let mut stream = server.text().0;
    stream.write_all(b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\nquit\n").unwrap();
    assert_eq!(stream.read(&mut [0]).unwrap_or(0), 0);
    server.binary().ask(PING, &[]);
}
