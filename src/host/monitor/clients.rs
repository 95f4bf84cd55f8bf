//! Who is there, what each has said, and who gets which words.

use std::time::Instant;

use anyhow::{Result, bail};

use super::console::{self, Console};
use super::controls::Target;
use super::socket::Client;
use super::{Message, Monitor, Party, TerminalUse, binary};
use crate::debug::{Cause, Goal, Space};
use crate::host::HostedSession;
use crate::session::Session;

impl Monitor {
    pub(super) fn receive(&mut self, host: &mut HostedSession, message: Message) -> Result<()> {
        self.last_message = Instant::now();
        match message {
            Message::Connected(party, client) => self.greet(host.session(), party, client),
            Message::Request(request) => {
                self.stop_for(host, Party::Binary);
                let frames =
                    binary::answer(Target { host, controls: &mut self.controls }, &request);
                self.binary.iter_mut().for_each(|client| client.send(&frames));
            }
            Message::Line(party, line) => {
                if let Some(console) = self.console.as_mut().filter(|_| party == Party::Console) {
                    console.is_reading = false;
                }
                self.stop_for(host, party);
                let answer = self.shell.take(Target { host, controls: &mut self.controls }, line);
                self.reply(&answer);
                self.owes_prompt |= party == Party::Text;
            }
            Message::HungUp(Party::Console) => self.end_of_input(host)?,
            Message::HungUp(party) => {
                let has_spoken = self.client(party).take().is_some_and(|client| client.has_spoken);
                self.speaker.take_if(|speaker| *speaker == party);
                // A tool that only tries the port must not use up the stop that it is waiting for.
                if has_spoken && self.speaker.is_none() {
                    self.shell.leave_assembly();
                    Target { host, controls: &mut self.controls }.go(Goal::Run);
                }
            }
        }
        Ok(())
    }

    fn client(&mut self, party: Party) -> &mut Option<Client> {
        if party == Party::Binary { &mut self.binary } else { &mut self.text }
    }

    /// A client that comes too late for a breakpoint is told of it.
    fn greet(&mut self, session: &Session, party: Party, mut client: Client) {
        let is_news = |cause| matches!(cause, Cause::Checkpoint | Cause::Jam);
        client.knows_stop =
            self.speaker.is_none() && session.stopped().is_some_and(|stop| is_news(stop.cause));
        if client.knows_stop {
            for hit in session.debugger().last_hits() {
                client.send(&match party {
                    Party::Binary => binary::hit_event(hit),
                    _ => self.shell.describe_hit(session, &self.controls, hit).into(),
                });
            }
        }
        match party {
            Party::Binary if client.knows_stop => client.send(&binary::stop_events(session)),
            Party::Binary => {}
            _ => self.owes_prompt = client.knows_stop,
        }
        *self.client(party) = Some(client);
    }

    /// Any command stops the machine, and its sender hears of that before the answer.
    fn stop_for(&mut self, host: &mut HostedSession, party: Party) {
        self.speaker = Some(party);
        host.operate(Session::stop);
        self.pass_reports(host);
        if party == Party::Console {
            return;
        }
        let Some(client) = self.client(party) else { return };
        client.has_spoken = true;
        let is_news = !std::mem::replace(&mut client.knows_stop, true);
        match party {
            Party::Binary if is_news => client.send(&binary::stop_events(host.session())),
            Party::Binary => {}
            _ => self.owes_prompt |= is_news,
        }
        self.prompt_text_client();
    }

    fn end_of_input(&mut self, host: &mut HostedSession) -> Result<()> {
        self.console = None;
        self.speaker.take_if(|speaker| *speaker == Party::Console);
        let look = host.session().look();
        let place =
            look.place(Space::Computer, look.registers(Space::Computer).unwrap_or_default().pc);
        let message = format!("the machine has stopped at {place}, and no monitor command is left");
        match std::mem::replace(&mut self.terminal, TerminalUse::Never) {
            TerminalUse::Always => self.controls.has_quit = true,
            _ if self.is_headless => bail!(message),
            _ => host.notify(message),
        }
        Ok(())
    }

    /// The machine stands, and nothing is left to do for it.
    pub(super) fn prompt(&mut self, host: &HostedSession) {
        self.prompt_text_client();
        if self.terminal == TerminalUse::AtNeed && !self.controls.listens() {
            self.console.get_or_insert_with(|| Console::open(self.sender.clone()));
        }
        if let Some(console) = self.console.as_mut().filter(|console| !console.is_reading) {
            if host.session().stopped().is_some_and(|stop| stop.cause == Cause::Asked)
                && !std::mem::replace(&mut console.knows_stop, true)
            {
                console.print(&self.shell.describe_position(host.session()));
            }
            console.ask(self.shell.prompt());
        }
    }

    fn prompt_text_client(&mut self) {
        if let Some(client) = self.text.as_mut().filter(|_| std::mem::take(&mut self.owes_prompt)) {
            client.send(self.shell.prompt().as_bytes());
        }
    }

    /// The answer to a line goes to whoever has sent it, or has had its file played.
    pub(super) fn reply(&mut self, text: &str) {
        self.shell.log(text);
        match self.text.as_mut().filter(|_| self.speaker != Some(Party::Console)) {
            Some(client) => client.send(text.as_bytes()),
            None => self.print(text),
        }
    }

    /// News go to everyone who takes text.
    pub(super) fn announce(&mut self, text: &str) {
        self.shell.log(text);
        self.text.iter_mut().for_each(|client| client.send(text.as_bytes()));
        if self.console.is_some() || !self.controls.listens() {
            self.print(text);
        }
    }

    fn print(&mut self, text: &str) {
        match &mut self.console {
            _ if text.is_empty() => {}
            Some(console) => console.print(text),
            None if self.terminal == TerminalUse::Never => {}
            None => console::print(text),
        }
    }

    pub(super) fn flush(&mut self) {
        self.binary.iter_mut().chain(&mut self.text).for_each(Client::flush);
    }
}
