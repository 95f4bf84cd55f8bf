//! The monitors and VICE's options, through the binary and its sockets.

mod binary;
mod fuzz;
mod manual;
mod options;
mod text;

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::common::life64;

const PATIENCE: Duration = Duration::from_secs(120);

/// What most tests run at $C000, with interrupts off.
const SAMPLE: &str = "a c000 sei : ldx #0 : inx : stx c100 : jsr c011 : cpx #a : bne c003 : jmp * : \
                      ldy #11 : rts";
/// `10 SYS2061`, and there a store of $5A to $C100 and a jump to itself at $0812.
const PROGRAM: &[u8] = b"\x01\x08\x0b\x08\x0a\x00\x9e2061\0\0\0\xa9\x5a\x8d\x00\xc1\x4c\x12\x08";

/// A headless life64 in warp with both sockets, and `program.prg` in its folder.
struct Server {
    child: Child,
    folder: TempDir,
    ports: [u16; 2],
}

impl Server {
    fn start(options: &[&str]) -> Server {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("program.prg"), PROGRAM).unwrap();
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let ports = listeners.map(|listener| listener.local_addr().unwrap().port());
        let child = life64(folder.path())
            .args(["-console", "-warp", "-binarymonitor", "-remotemonitor"])
            .args(["-binarymonitoraddress", &format!("ip4://127.0.0.1:{}", ports[0])])
            .args(["-remotemonitoraddress", &format!("127.0.0.1:{}", ports[1])])
            .args(options)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(folder.path().join(".errors")).unwrap())
            .spawn()
            .unwrap();
        Server { child, folder, ports }
    }

    fn errors(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.folder.path().join(".errors")).unwrap()).into()
    }

    fn connect(&mut self, port: u16) -> TcpStream {
        loop {
            assert!(self.child.try_wait().unwrap().is_none(), "{}", self.errors());
            if let Ok(stream) = TcpStream::connect(("127.0.0.1", port)) {
                stream.set_nodelay(true).unwrap();
                stream.set_read_timeout(Some(PATIENCE)).unwrap();
                return stream;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn binary(&mut self) -> Binary {
        Binary(self.connect(self.ports[0]))
    }

    fn text(&mut self) -> Text {
        Text(self.connect(self.ports[1]))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[derive(Debug)]
struct Frame {
    kind: u8,
    error: u8,
    id: u32,
    body: Vec<u8>,
}

struct Binary(TcpStream);

fn request(id: u32, command: u8, body: &[u8]) -> Vec<u8> {
    [&[2, 2], &(body.len() as u32).to_le_bytes()[..], &id.to_le_bytes(), &[command], body].concat()
}

impl Binary {
    fn try_frame(&mut self) -> std::io::Result<Frame> {
        let mut header = [0; 12];
        self.0.read_exact(&mut header)?;
        let [2, 2, a, b, c, d, kind, error, id @ ..] = header else { panic!("{header:?}") };
        let mut body = vec![0; u32::from_le_bytes([a, b, c, d]) as usize];
        self.0.read_exact(&mut body)?;
        Ok(Frame { kind, error, id: u32::from_le_bytes(id), body })
    }

    fn until(&mut self, is_last: impl Fn(&Frame) -> bool) -> Vec<Frame> {
        let mut frames = Vec::new();
        while !frames.last().is_some_and(&is_last) {
            frames.push(self.try_frame().unwrap());
        }
        frames
    }

    /// All that comes up to the response.
    fn exchange(&mut self, command: u8, body: &[u8]) -> Vec<Frame> {
        self.0.write_all(&request(1, command, body)).unwrap();
        self.until(|frame| frame.id == 1)
    }

    #[track_caller]
    fn ask(&mut self, command: u8, body: &[u8]) -> Vec<u8> {
        let response = self.exchange(command, body).pop().unwrap();
        assert_eq!(response.error, 0, "command {command:#x}");
        response.body
    }
}

struct Text(TcpStream);

impl Text {
    /// What comes before the next prompt.
    fn answer(&mut self) -> String {
        let (mut text, mut byte) = (String::new(), [0]);
        while !(text.ends_with(") ") && text.rsplit_once(":$").is_some_and(|it| it.1.len() == 6)) {
            self.0.read_exact(&mut byte).unwrap_or_else(|error| panic!("{error} after {text}"));
            text.push(byte[0].into());
        }
        text[..text.len() - "(C:$0000) ".len()].into()
    }

    fn ask(&mut self, line: &str) -> String {
        writeln!(self.0, "{line}").unwrap();
        self.answer()
    }

    /// Stops a running machine, and leaves it at the start of the sample.
    fn with_sample(mut self) -> Text {
        assert_eq!([self.ask(SAMPLE), self.answer(), self.ask("r pc=c000, sp=f0, fl=24")], [""; 3]);
        self
    }
}
