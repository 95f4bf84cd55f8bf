//! What can be changed only while the C64 is off.

use egui::Ui;

use super::{Work, labelled, scrolling};
use crate::expansion::{ExtraRam, RamSize};
use crate::frontend::LiveRun;
use crate::frontend::window::gui::style::{self, one_of};
use crate::host::shown;
use crate::machine::{CiaRevision, Model, SidRevision, VicRevision};
use crate::serial::DriveKind;
use crate::ui::menus::{Choice, Question};
use crate::ui::settings::Settings;

const SIZES: [&str; 8] = ["128K", "256K", "512K", "1M", "2M", "4M", "8M", "16M"];
const USUAL_SIZE: &str = "512K";

pub struct Hardware {
    drives: usize,
}

impl Hardware {
    pub fn of(run: &LiveRun) -> Hardware {
        Hardware { drives: run.machine().drives().count() }
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Work) {
        let mut settings = work.run.settings.clone();
        scrolling(ui, 44.0, |ui| {
            show_chips(ui, &mut settings);
            show_memory(ui, &mut settings.extra_ram);
            labelled(ui, "Kind of drive", |ui| {
                use DriveKind::*;
                one_of(
                    ui,
                    &mut settings.drive,
                    &[
                        ("Automatic", Auto),
                        ("Quick, no CPU", Dos),
                        ("1541", C1541),
                        ("1581", C1581),
                    ],
                );
            });
            labelled(ui, "Drives", |ui| {
                one_of(ui, &mut self.drives, &[("8", 1), ("8 and 9", 2), ("None", 0)]);
                style::remark(ui, "for this run");
            });
            labelled(ui, "ROMs", |ui| {
                one_of(ui, &mut settings.roms, &[("life64's own", None)]);
                let label = settings.roms.as_deref().map_or("From a folder…".into(), shown);
                if style::toggle(ui, &label, settings.roms.is_some()).clicked() {
                    work.choice = Some(Choice::Ask(Question::Roms));
                }
            });
        });
        if settings != work.run.settings {
            work.run.change_settings(settings.clone());
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if style::button(ui, "Switch off and on").clicked() {
                let result = work.run.switch_on(|host| host.switch_on(&settings, self.drives));
                work.run.report(result);
                work.is_done = true;
            }
            style::remark(
                ui,
                "Changes wait for this, or for the next start. It clears the memory.",
            );
        });
    }
}

fn show_chips(ui: &mut Ui, Settings { model, chips, .. }: &mut Settings) {
    labelled(ui, "Model", |ui| {
        let first = one_of(
            ui,
            model,
            &[("PAL", Model::Pal), ("NTSC", Model::Ntsc), ("Early NTSC", Model::NtscOld)],
        );
        first.inspect(style::focus_if_none);
    });
    let names = match model {
        Model::Pal => &["6569", "8565, of the C64C"][..],
        Model::Ntsc => &["6567", "8562, of the C64C"],
        Model::NtscOld => &["6567R56A"],
    };
    chips.vic = if chips.check_for(*model).is_ok() { chips.vic } else { VicRevision::Old };
    let vics: Vec<_> = names.iter().copied().zip([VicRevision::Old, VicRevision::New]).collect();
    labelled(ui, "Video chip", |ui| drop(one_of(ui, &mut chips.vic, &vics)));
    let sids = [("6581", SidRevision::Old), ("8580, of the C64C", SidRevision::New)];
    labelled(ui, "Sound chip", |ui| drop(one_of(ui, &mut chips.sid, &sids)));
    let cias = [
        ("6526", CiaRevision::Old),
        ("8521, of the C64C", CiaRevision::New),
        ("6526 dated 4485", CiaRevision::Batch4485),
    ];
    labelled(ui, "CIAs", |ui| drop(one_of(ui, &mut chips.cia, &cias)));
}

fn show_memory(ui: &mut Ui, ram: &mut Option<ExtraRam>) {
    let size = ram.map(ExtraRam::size).or(USUAL_SIZE.parse().ok());
    let kinds =
        [("None", None), ("REU", size.map(ExtraRam::Reu)), ("GeoRAM", size.map(ExtraRam::GeoRam))];
    labelled(ui, "More memory", |ui| drop(one_of(ui, ram, &kinds)));
    if let Some(ExtraRam::Reu(size) | ExtraRam::GeoRam(size)) = ram {
        let sizes: Vec<(_, RamSize)> =
            SIZES.iter().filter_map(|&name| Some((name, name.parse().ok()?))).collect();
        labelled(ui, "", |ui| drop(one_of(ui, size, &sizes)));
    }
}
