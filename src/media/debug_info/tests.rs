use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::debug::{Space, Symbols};

const COMMANDS: &str = "; made by hand\nal C:0810 .start\nal 000840 ._main\n\nadd_label $c100 .Game::count
al 812 .block:inner\nal 8:0300 .job\nal 010000 .far\nbreak $812\nbreak .start\nwatch store 400 if a == 1\n";
const LISTS: &str =
    "\tstart\t= $810\t; unused\nw = 2064\n!addr border = $d020\ntitle = \"a b\"\nstep := %11\n";
const KICK_SYMBOLS: &str = ".label start=$810\n.label draw=$900 {\n  .label loop=$902\n}\n.namespace vic {\n.label border=$d020\n}\n";
const KICK: &str = r#"<C64debugger version="1.0">
   <Sources values="INDEX,FILE">
      0,KickAss.jar:/include/autoinclude.asm
      1,C:\games, R&amp;D\main.asm
   </Sources>
   <Segment name="Default" dest="" values="START,END,FILE_IDX,LINE1,COL1,LINE2,COL2">
      <Block name="Basic">
         $0801,$0802,0,56,2,56,6
      </Block>
      <Block name="Main">
         $0810,$0811,1,4,9,4,11
         $0812,$0812,1,6,9,6,13
      </Block>
   </Segment>
   <Labels values="SEGMENT,ADDRESS,NAME,START,END,FILE_IDX,LINE1,COL1,LINE2,COL2">
      Default,$0810,start,1,3,1,3,6
   </Labels>
   <Breakpoints values="SEGMENT,ADDRESS,ARGUMENT">
      Default,$0812,
   </Breakpoints>
   <Watchpoints values="SEGMENT,ADDRESS1,ADDRESS2,ARGUMENT">
      Default,$d020,$d021,store
   </Watchpoints>
</C64debugger>
"#;
const LD65: &str = r#"version	major=2,minor=0
info	csym=0,file=4,lib=0,line=6,mod=2,scope=2,seg=1,span=4,sym=5,type=1
file	id=0,name="main.s",size=1,mtime=0x6B345955,mod=0
file	id=1,name="src/main, new.c",size=1,mtime=0x6B345955,mod=0
file	id=2,name="draw.s",size=1,mtime=0x6B345955,mod=1
file	id=3,name="macros.inc",size=1,mtime=0x6B345955,mod=0+1
line	id=0,file=0,line=30,span=0
line	id=1,file=1,line=7,type=1,span=0+2
line	id=2,file=3,line=2,type=2,count=1,span=1
line	id=3,file=2,line=9,span=1
line	id=4,file=2,line=10,span=3
line	id=5,file=2,line=11
seg	id=0,name="CODE",start=0x000840,size=0x0010,addrsize=absolute,type=ro,oname="a.prg",ooffs=65
span	id=0,seg=0,start=0,size=3
span	id=1,seg=0,start=3,size=2
span	id=2,seg=0,start=5,size=1
span	id=3,seg=0,start=6,size=4,type=0
scope	id=0,name="",mod=1,size=6
scope	id=1,name="draw",mod=1,type=scope,size=2,parent=0
sym	id=0,name="_main",addrsize=absolute,scope=0,def=1,val=0x840,seg=0,type=lab
sym	id=1,name="loop",addrsize=absolute,scope=1,def=3,val=0x843,seg=0,type=lab
sym	id=2,name="@next",addrsize=absolute,parent=1,def=3,val=0x845,seg=0,type=lab
sym	id=3,name="ROWS",addrsize=zeropage,scope=0,def=3,val=0x19,type=equ
sym	id=4,name="pusha",addrsize=absolute,scope=0,def=3,type=imp
"#;
const SAMPLES: [&str; 5] = [COMMANDS, LISTS, KICK_SYMBOLS, KICK, LD65];

fn labels(text: &str) -> String {
    let labels = read(text.as_bytes()).unwrap().labels;
    labels
        .iter()
        .map(|label| format!("{}={:x}", label.name, label.address))
        .collect::<Vec<_>>()
        .join(" ")
}

fn loaded(text: &str) -> Symbols {
    let mut symbols = Symbols::default();
    symbols.load(Space::Computer, text.as_bytes()).unwrap();
    symbols
}

fn lines(symbols: &Symbols) -> Vec<String> {
    symbols.code_lines().map(|(address, line)| format!("{address:x} {line}")).collect()
}

#[test]
fn each_kind_gives_its_labels() {
    assert_eq!(labels(COMMANDS), "start=810 _main=840 Game::count=c100 block:inner=812 job=300");
    assert_eq!(labels(LISTS), "start=810 w=810 border=d020 step=3");
    assert_eq!(labels(KICK_SYMBOLS), "start=810 draw=900 draw.loop=902 vic.border=d020");
    assert_eq!(labels(KICK), "start=810");
    assert_eq!(labels(LD65), "_main=840 draw::loop=843 draw::loop@next=845 ROWS=19");
}

#[test]
fn breakpoints_come_along_and_a_drives_label_goes_to_the_drive() {
    let breaks = |text: &str| -> Vec<_> {
        let checkpoints = Symbols::default().load(Space::Computer, text.as_bytes()).unwrap();
        checkpoints.iter().map(|it| (it.start, it.end, it.operations.0)).collect()
    };
    assert_eq!(breaks(COMMANDS), [(0x812, 0x812, 4), (0x810, 0x810, 4)]);
    assert_eq!(breaks(KICK), [(0x812, 0x812, 4), (0xD020, 0xD021, 2)]);
    assert_eq!(
        Space::ALL.map(|space| loaded(COMMANDS).address_of(space, "job")),
        [None, Some(0x300), None]
    );
}

#[test]
fn an_address_has_the_line_that_a_reader_wants() {
    let symbols = loaded(LD65);
    let [c, assembly] = ["main, new.c:7", "draw.s:9"];
    let expected =
        (0x840..).zip([c, c, c, assembly, assembly, c]).map(|(at, line)| format!("{at:x} {line}"));
    assert_eq!(lines(&symbols), expected.collect::<Vec<_>>());
    assert_eq!(symbols.addresses_of_line("main, new.c", 7), [0x840, 0x845]);
    assert_eq!(symbols.addresses_of_line("new.c", 7), []);
    assert_eq!(symbols.label_before(Space::Computer, 0x846), Some((0x843, "draw::loop")));
    assert_eq!(symbols.label_at(Space::Computer, 0x19), None);

    let symbols = loaded(KICK);
    assert_eq!(lines(&symbols), ["810 main.asm:4", "811 main.asm:4"]);
    assert_eq!(
        symbols.source_at(0x812).map(|at| (at.file, at.line)),
        Some((r"C:\games, R&D\main.asm", 6))
    );
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    for text in SAMPLES {
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide: Vec<u8> = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!([saved.as_bytes(), &wide].iter().all(|file| read(file) == read(text.as_bytes())));
    }
}

#[test]
fn a_fault_is_named() {
    for (text, cause) in [
        ("al 810 .a\n10 print", "line 2, `10 print`, is not a label"),
        ("al xyz .a", "line 1"),
        ("}", "line 1"),
        ("<html>", "Kick Assembler"),
        (&KICK.replace("$0811,1,4", "$0811,1,x"), "line 11"),
        (&KICK[..KICK.len() - 15], "cut short"),
        (&LD65[..LD65.find("sym\tid=4").unwrap()], "cut short"),
        (&format!("{LD65}sym"), "line 25"),
        (&".namespace long {\n".repeat(99), "line 51"),
    ] {
        let error = read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// `PROPTEST_CASES` makes it run for longer.
#[test]
fn a_mangled_file_is_read_or_gets_one_printable_line() {
    let config = ProptestConfig {
        rng_seed: RngSeed::Fixed(64),
        failure_persistence: None,
        ..ProptestConfig::default()
    };
    let junk =
        r#"[0-9]{0,3}|(0x|\$|)(ffff|10000|f{16})|[-+=,;:."{}<>/\n\t @]|parent=[0-2],|(?s:.)"#;
    let edits =
        prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, junk, 0..9_u8), 1..6);
    proptest!(config, |(sample in 0..SAMPLES.len(), edits in edits)| {
        let mut file = SAMPLES[sample].as_bytes().to_vec();
        for (place, length, junk, kind) in edits {
            let (at, other) = (place.index(file.len()), SAMPLES[length].as_bytes());
            let new = if kind == 0 { &other[at % other.len()..] } else { junk.as_bytes() };
            file.splice(at..(at + length).min(file.len()), new.iter().copied());
        }
        let mut symbols = Symbols::default();
        let mut shown = vec![symbols.load(Space::Computer, &file).err().unwrap_or_default()];
        for (name, address) in symbols.labels(Space::Computer) {
            prop_assert_eq!(symbols.address_of(Space::Computer, name), Some(address));
            shown.extend(symbols.label_before(Space::Computer, address).map(|label| label.1.into()));
        }
        shown.extend(symbols.code_lines().take(20).map(|(_, line)| line.to_string()));
        prop_assert!(!shown.concat().contains(char::is_control));
    });
}
