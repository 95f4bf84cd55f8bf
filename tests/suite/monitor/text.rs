//! The text monitor's commands.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::time::Instant;

use super::{PATIENCE, SAMPLE, Server, Text};
use crate::common::Headless;

/// Each line's answer must hold that text, or be empty if that is.
#[track_caller]
fn converse(text: &mut Text, dialogue: &[(&str, &str)]) {
    for (line, wanted) in dialogue {
        let answer = text.ask(line);
        let is_right = answer.contains(wanted) && answer.is_empty() == wanted.is_empty();
        assert!(is_right, "{line:?} was answered with {answer:?}, not {wanted:?}");
    }
}

#[test]
fn memory_is_shown_as_vice_shows_it() {
    let mut server = Server::start(&[]);
    converse(
        &mut server.text().with_sample(),
        &[
            ("f c200 c212 01 02; > c201 ff $10 +10 %11 a \"Ab\"", ""),
            (
                "m c200 c210",
                ">C:c200  01 ff 10 0a  03 0a 41 62  01 02 01 02  01 02 01 02   a.pjcjaBabababab\n>C:c210  01 ",
            ),
            ("m D c202 c203", ">C:c202   16  10 "),
            ("h c200 c212 0a xx 0a", "c203\n"),
            ("t c200 c203 c201; c c200 c201 c201", "$c201 $c202: 01 ff\n"),
            ("mc c200", ">C:c202 ######## ff\n"),
            ("bank ram; > ffff 1 ; a remark", "ERROR"),
            ("m ffff 0", ">C:ffff  01 "),
            ("radix d; p 10 ; just ten", "\t10\n"),
            ("", "\t10\n"),
            ("radix h; al c100 .count; a c300 lda #<.count : sta .count+1,x : bne *", ""),
            (
                "d c300 c305",
                ".C:c300  A9 00       LDA #$00\n.C:c302  9D 01 C1    STA $C101,X\n.C:c305  D0 FE       BNE $C305\n",
            ),
            ("d c004 c004", "STX .count\n"),
            ("io dc00", "Timer A: "),
            ("> c200 100", "ERROR -- `100` is out of range for a byte"),
            ("m 0 1 2", "ERROR -- `2` is more than the command takes"),
            ("\u{1b}[2J", "ERROR -- there is no command `\\u{1b}`"),
        ],
    );
}

#[test]
fn checkpoints_stop_trace_and_run_their_commands() {
    let mut server = Server::start(&[]);
    converse(
        &mut server.text().with_sample(),
        &[
            ("break c011 if x > 2", "BREAK: 1  C:$c011  (Stop on exec)\n"),
            ("ignore 1 1; trace store c100", "TRACE: 2  C:$c100  (Trace store)\n"),
            ("command 2 \"p @c100 * +100\"", "Setting checkpoint 2 command"),
            ("g", "\t400\n#1 (Stop on  exec c011)"),
            ("bt", "c007 -> c011 [SP +  1] .C:c007  20 11 C0    JSR $C011"),
            ("del; ret", ".C:c00a  E0 0A       CPX #$0A       - A:"),
            ("n 5", " X:05 Y:11 SP:f0 "),
            ("lastwrite c100", ".C:c004  8E 00 C1    STX $C100"),
            ("m c100 c100", ">C:c100  04 "),
            ("break c003 if x == 1; rc", "#1 (Stop on  exec c003)"),
            ("chis 1", ".C:c00c  D0 F5       BNE $C003      A:"),
            ("del; prof on; until c00e", "UNTIL: 1 "),
            ("prof off; prof disass c011", "          18          9  .C:c011  A0 11"),
            ("dev 8:", "ERROR -- drive 8 has no CPU"),
        ],
    );
}

#[test]
fn basic_is_stopped_by_line_and_shows_its_variables() {
    let mut server = Server::start(&["-initbreak", "reset"]);
    let mut text = server.text();
    text.ask("bb 20");
    text.answer();
    converse(
        &mut text,
        &[
            (r#"keybuf 10 a=1:b$="x"\n20 a=a+1:goto 20\nrun\n"#, ""),
            ("x", "#1 (Stop on line 20)\n20 "),
            ("vars", "a = 1\nb$ = \"x\"\n"),
            ("del; bn 3", "20 "),
            ("vars a", "a = 3\n"),
            ("bp 2", "20 "),
            ("vars a", "a = 2\n"),
        ],
    );
}

#[test]
fn the_drive_has_its_own_cpu_and_chips() {
    let mut server = Server::start(&["-drive8truedrive"]);
    converse(
        &mut server.text().with_sample(),
        &[
            ("dev 8:", "`Disk8'"),
            ("a 500 sei : ldx #33 : jmp *", ""),
            ("r pc=500; z 2", ".8:0503  4C 03 05    JMP $0503      - A:"),
            ("r", " 33 "),
            ("io 1c00", "Motor off"),
            ("d c:c000 c000", ".C:c000  78 "),
        ],
    );
}

#[test]
fn files_go_to_and_from_the_host_and_a_disk() {
    let mut server = Server::start(&[]);
    let folder = server.folder.path().to_owned();
    assert!(
        crate::common::life64(&folder).args(["disk", "new", "a.d64"]).status().unwrap().success()
    );
    converse(
        &mut server.text().with_sample(),
        &[
            ("l \"program.prg\" 0", "Loading 'program.prg' from 0801 to 0814 (0014 bytes)\n"),
            (
                "bs \"two.bin\" 0 80d 80e; bv \"two.bin\" 0 80e",
                "080e: 5a a9\n080f: 8d 5a\n2 byte(s) different\n",
            ),
            ("attach \"a.d64\" 8; s \"one\" 8 801 814; @r:two=one", "00, OK,00,00\n"),
            ("s \"a.d64\" 0 801 814", "ERROR -- cannot write a.d64"),
            ("detach 8; list", "ERROR -- Drive 8 not ready."),
            ("attach \"a.d64\" 8; list", "1    \"TWO\"              PRG\n663 BLOCKS FREE.\n"),
            ("dump \"s.snap\"; r pc=0; undump \"s.snap\"; r", ".;c000 "),
            ("f 801 814 0; break 812; autostart \"a.d64\" 1", "#1 (Stop on  exec 0812)"),
            ("scrsh \"shot\"; scrsh \"shot\" 2", ""),
        ],
    );
    assert_eq!(fs::read(folder.join("two.bin")).unwrap(), [0xA9, 0x5A]);
    let bitmap = fs::read(folder.join("shot.bmp")).unwrap();
    let picture = crate::common::Picture::from_png(&fs::read(folder.join("shot.png")).unwrap());
    let colour = |index: &u8| {
        u32::from_le_bytes(*bitmap[54 + 4 * usize::from(*index)..].first_chunk().unwrap())
    };
    assert!(bitmap[118..].chunks(384).rev().flatten().map(colour).eq(picture.pixels));
}

#[test]
fn lines_in_one_packet_are_all_answered() {
    let mut server = Server::start(&[]);
    let mut text = server.text().with_sample();
    text.0.write_all(b"z\r\nz\r\np x\r\n").unwrap();
    assert!(text.answer().starts_with(".C:c001") && text.answer().starts_with(".C:c003"));
    assert_eq!(text.answer(), "\t0\n");
}

#[test]
fn a_file_of_commands_goes_on_at_each_stop_and_lets_the_machine_run_at_its_end() {
    let commands = "\u{feff}; a remark\r\nidle = $812 ; unused\r\nlogname \"log\"\r\nlog on\r\nuntil .idle\r\n\
                    m c100 c100\r\na 812\r\nsta d7ff\r\n";
    let run = Headless::open("a.prg", super::PROGRAM).file("a.mon", commands);
    let run = run.args(["-warp", "-debugcart", "-moncommands", "a.mon"]).run();
    assert_eq!(run.status, Some(0x5A), "{}", run.stderr);
    assert!(run.stdout.contains("\n>C:c100  5a ") && run.bytes("log") == run.stdout.as_bytes());
}

#[test]
fn a_stop_that_nobody_can_end_fails_the_run() {
    let commands = format!("{SAMPLE}\npb \"a.mon\"\n");
    let run = Headless::new().file("a.mon", commands).file("b.mon", "break c00e\npb \"a.mon\"\n");
    let run = run
        .args(["-warp", "-moncommands", "b.mon", "-keybuf", "rem\\n", "-limitcycles", "1"])
        .run();
    assert!(run.stdout.contains("nest 16 deep"), "{}", run.stdout);
    let run = Headless::open("a.prg", super::PROGRAM).args(["-warp", "-initbreak", "$812"]);
    run.fails_with("the machine has stopped at $0812, and no monitor command is left");
}

#[test]
fn a_line_is_answered_while_checkpoints_are_hit_without_end() {
    for setup in ["trace 0 ffff; trace load 0 ffff", "break 0 ffff; command 1 \"x\""] {
        let mut server = Server::start(&[]);
        let mut client = server.text();
        client.0.write_all(format!("{setup}\nx\n").as_bytes()).unwrap();
        let mut rows = BufReader::new(client.0.try_clone().unwrap()).lines().map(Result::unwrap);
        rows.by_ref().filter(|row| row.contains("#1 (")).nth(20);
        client.0.write_all(b"p +1234567\n").unwrap();
        let began = Instant::now();
        let is_last = |row: &String| row.ends_with("\t1234567") || began.elapsed() > PATIENCE;
        assert!(rows.find(is_last).unwrap().ends_with("\t1234567"), "{setup}");
    }
}
