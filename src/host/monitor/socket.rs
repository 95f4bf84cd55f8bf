//! A port that serves one client at a time. A thread reads; whoever runs the machine writes.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::mpsc::SyncSender;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::{Message, Party, binary, text};
use crate::media::text::excerpt;

/// A client that takes nothing for this long is dropped, so that it cannot hold the machine up.
const PATIENCE: Duration = Duration::from_secs(10);
/// Output is sent at the end of a turn, or when there is this much.
const BUFFER: usize = 64 << 10;

/// `HOST:PORT`, perhaps behind `ip4://` or `ip6://`. Without a host it is the loopback's.
fn resolve(address: &str, usual_port: u16) -> io::Result<SocketAddr> {
    let (scheme, rest) = address.split_once("://").unwrap_or(("ip4", address));
    let (host, port) = match rest.rsplit_once(':') {
        Some((host, port)) if !port.ends_with(']') => (host, Some(port)),
        _ if rest.starts_with(|c: char| c.is_ascii_digit()) && !rest.contains('.') => {
            ("", Some(rest))
        }
        _ => (rest, None),
    };
    let port = port.map_or(Ok(usual_port), str::parse);
    let port = port.map_err(|_| io::Error::other("a port is a number up to 65535"))?;
    let host = match (scheme, host.trim_matches(['[', ']'])) {
        ("ip4", "") => "127.0.0.1",
        ("ip6", "") => "::1",
        ("ip4" | "ip6", host) => host,
        _ => return Err(io::Error::other("an address starts with ip4:// or ip6://")),
    };
    let found = (host, port).to_socket_addrs()?.min_by_key(|at| at.is_ipv6() != (scheme == "ip6"));
    found.ok_or_else(|| io::Error::other("the host has no address"))
}

/// Returns where it listens.
pub fn listen(party: Party, address: &str, sender: SyncSender<Message>) -> Result<SocketAddr> {
    let (name, usual_port) = if party == Party::Binary { ("binary", 6502) } else { ("text", 6510) };
    let listener = resolve(address, usual_port)
        .and_then(TcpListener::bind)
        .with_context(|| format!("the {name} monitor cannot listen at {:?}", excerpt(address)))?;
    let address = listener.local_addr()?;
    thread::spawn(move || {
        loop {
            match listener.accept() {
                Ok((stream, _)) => {
                    // However a connection ends, the client is gone.
                    let _ = serve(party, &stream, &sender);
                    if sender.send(Message::HungUp(party)).is_err() {
                        return;
                    }
                }
                // Most likely there is no descriptor left, for now.
                Err(_) => thread::sleep(Duration::from_millis(100)),
            }
        }
    });
    Ok(address)
}

fn serve(party: Party, stream: &TcpStream, sender: &SyncSender<Message>) -> io::Result<()> {
    let send = |message| sender.send(message).map_err(|_| io::ErrorKind::BrokenPipe.into());
    stream.set_nodelay(true)?;
    stream.set_write_timeout(Some(PATIENCE))?;
    send(Message::Connected(party, Client::new(stream.try_clone()?)))?;
    let mut input = BufReader::new(stream);
    // Any web page can post to a loopback port, and both monitors write files.
    let start = input.fill_buf()?;
    if ["GET ", "HEAD ", "POST ", "OPTIONS "].iter().any(|verb| start.starts_with(verb.as_bytes()))
    {
        return Ok(());
    }
    loop {
        match party {
            Party::Binary => binary::read_request(&mut input, |it| send(Message::Request(it)))?,
            _ => send(Message::Line(party, text::read_line(&mut input)?))?,
        }
    }
}

pub struct Client {
    stream: TcpStream,
    unsent: Vec<u8>,
    /// It has been told of the present stop.
    pub knows_stop: bool,
    pub has_spoken: bool,
}

impl Client {
    fn new(stream: TcpStream) -> Client {
        Client { stream, unsent: Vec::new(), knows_stop: false, has_spoken: false }
    }

    pub fn send(&mut self, bytes: &[u8]) {
        self.unsent.extend(bytes);
        if self.unsent.len() >= BUFFER {
            self.flush();
        }
    }

    /// A failure ends the connection, which its reader then reports.
    pub fn flush(&mut self) {
        if self.stream.write_all(&std::mem::take(&mut self.unsent)).is_err() {
            let _ = self.stream.shutdown(Shutdown::Both);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_without_a_host_is_the_loopbacks() {
        for (text, address) in [
            ("", "127.0.0.1:6502"),
            ("7000", "127.0.0.1:7000"),
            (":7000", "127.0.0.1:7000"),
            ("ip4://127.0.0.2", "127.0.0.2:6502"),
            ("ip4://0.0.0.0:1", "0.0.0.0:1"),
            ("ip6://:7000", "[::1]:7000"),
            ("ip6://[::1]", "[::1]:6502"),
        ] {
            assert_eq!(resolve(text, 6502).unwrap().to_string(), address, "{text}");
        }
        for text in ["127.0.0.1:70000", "127.0.0.1:", "unix://monitor"] {
            assert!(resolve(text, 6502).is_err(), "{text}");
        }
    }
}
