//! Passes on what the session's debugger reports, and does what a hit or a jam asks for.

use super::controls::{JamAction, Target};
use super::{Monitor, binary};
use crate::debug::{Cause, Goal, Hit, Report, Stopped};
use crate::host::HostedSession;
use crate::session::Command;

impl Monitor {
    pub(super) fn pass_reports(&mut self, host: &mut HostedSession) {
        // A pause for the sake of a tracepoint's command is no stop that a client should hear of.
        let mut is_hidden = false;
        loop {
            let reports = host.operate(|session| session.debugger_mut().take_reports());
            if reports.is_empty() {
                return;
            }
            for report in reports {
                match report {
                    Report::Hit(hit) => self.pass_hit(host, hit),
                    Report::Jammed => self.follow_jam(host),
                    Report::Stopped(stop) => {
                        is_hidden = self.only_traces(host, stop);
                        if is_hidden { self.run_traces(host) } else { self.pass_stop(host, stop) }
                    }
                    Report::Resumed(_) if std::mem::take(&mut is_hidden) => {}
                    Report::Resumed(address) => self.pass_resumption(host, address),
                }
            }
        }
    }

    fn pass_hit(&mut self, host: &HostedSession, mut hit: Hit) {
        hit.checkpoint.stops = self.controls.stops(hit.number, &hit.checkpoint);
        self.binary.iter_mut().for_each(|client| client.send(&binary::hit_event(&hit)));
        self.announce(&self.shell.describe_hit(host.session(), &self.controls, &hit));
    }

    fn follow_jam(&mut self, host: &mut HostedSession) {
        match self.controls.jam_action {
            JamAction::Ask => self.binary.iter_mut().for_each(|it| it.send(&binary::jam_event())),
            JamAction::Continue | JamAction::Stop => {}
            JamAction::Reset => host.perform(Command::Reset),
            JamAction::PowerCycle => host.perform(Command::PowerCycle),
            JamAction::Quit => self.controls.has_quit = true,
        }
    }

    fn only_traces(&self, host: &HostedSession, stop: Stopped) -> bool {
        let hits = host.session().debugger().last_hits();
        stop.cause == Cause::Checkpoint
            && !self.controls.is_stepping
            && !hits.is_empty()
            && hits.iter().all(|hit| !self.controls.stops(hit.number, &hit.checkpoint))
    }

    fn attached_lines(&self, host: &HostedSession) -> Vec<String> {
        let line = |hit: &Hit| Some(self.controls.attached.get(&hit.number)?.line.clone());
        host.session().debugger().last_hits().iter().filter_map(line).collect()
    }

    fn run_traces(&mut self, host: &mut HostedSession) {
        for line in self.attached_lines(host) {
            let answer =
                self.shell.run(&mut Target { host, controls: &mut self.controls }, &line, 1);
            self.announce(&answer);
        }
        if host.session().stopped().is_some() {
            Target { host, controls: &mut self.controls }.go(Goal::Run);
        }
    }

    fn pass_stop(&mut self, host: &HostedSession, stop: Stopped) {
        let session = host.session();
        self.binary.iter_mut().for_each(|client| client.send(&binary::stop_events(session)));
        self.binary.iter_mut().chain(&mut self.text).for_each(|client| client.knows_stop = true);
        self.owes_prompt = true;
        let words = self.shell.note_stop(session, stop);
        self.announce(&words);
        // The rest of a file waits for the stop that it has asked for, and not for a client's.
        self.shell.playback.is_released |= stop.cause != Cause::Asked;
        if stop.cause == Cause::Checkpoint {
            let lines = self.attached_lines(host);
            self.shell.playback.put_first(lines, 1);
        }
    }

    fn pass_resumption(&mut self, host: &HostedSession, address: u16) {
        self.binary.iter_mut().for_each(|client| client.send(&binary::resume_event(address)));
        self.binary.iter_mut().chain(&mut self.text).for_each(|client| client.knows_stop = false);
        self.console.iter_mut().for_each(|console| console.knows_stop = false);
        self.shell.note_resumption();
        self.begin_grace(host.session());
    }
}
