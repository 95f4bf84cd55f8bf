//! Hands a pasted pattern to a running BIG LIFE, which finds the room for it.

use std::sync::Arc;

use crate::base::time::Cycle;
use crate::life::big_life::{self, Field, Handover};
use crate::machine::Machine;
use crate::session::big_life::running;

/// The program answers between generations and not in a list or at a prompt.
pub const PATIENCE: Cycle = 15_000_000;

#[derive(Clone, Debug)]
pub struct Delivery {
    field: Arc<Field>,
    /// What the program has been left with, and has to move on from.
    stage: Option<Handover>,
}

impl Delivery {
    pub fn of(field: Field) -> Delivery {
        Delivery { field: field.into(), stage: None }
    }

    /// Whether it is the program's turn.
    pub fn waits(&self, machine: &Machine) -> bool {
        running(machine).is_some_and(|program| match self.stage {
            // One that was cancelled has to run out first.
            None => program.handover() != Handover::Idle,
            Some(stage) => program.handover() == stage,
        })
    }

    /// Takes the host's turn. Returns what is left to do, and what the user should be told.
    pub fn advance(&self, machine: &mut Machine) -> (Option<Delivery>, Option<String>) {
        let next = |stage| Some(Delivery { field: self.field.clone(), stage: Some(stage) });
        let failure = |cause: &str| (None, Some(format!("nothing was pasted: BIG LIFE {cause}")));
        let Some(program) = running(machine) else { return failure("has stopped") };
        match (self.stage, program.handover()) {
            (None, Handover::Idle) => {
                self.field.ask_for_room(machine);
                (next(Handover::Asked), None)
            }
            (Some(Handover::Asked), Handover::HasRoom) => {
                let (rule, fields_rule) = (self.field.rule, program.rule());
                let notice = match program.would_stamp() {
                    false => Some(
                        "the pasted pattern has replaced the field; U brings the old one back. \
                         Paste in Edit to add a pattern"
                            .into(),
                    ),
                    true => (rule != fields_rule).then(|| {
                        format!("the pasted pattern is for {rule}; the field keeps {fields_rule}")
                    }),
                };
                self.field.fill_room(machine);
                (next(Handover::Filled), notice)
            }
            (Some(Handover::Asked), Handover::Idle) => failure("has no room for it"),
            (Some(Handover::Filled), _) => (None, None),
            (_, stage) => {
                if stage == Handover::Asked {
                    big_life::withdraw(machine);
                }
                failure("is busy; leave its list or prompt, and paste again")
            }
        }
    }
}
