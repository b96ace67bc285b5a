//! The tables that sum up many instances.

use queens_sys::text::counted;

use crate::units::{amount, percent, percent_interval, set_name, time};
use crate::{Sheet, Table};

impl Sheet<'_> {
    pub(crate) fn sweeps(&self) -> Table {
        let sweeps = &self.summary.sweeps;
        let mut efforts = Vec::new();
        for sweep in sweeps {
            for level in &sweep.levels {
                efforts.extend(level.efforts.iter().map(|effort| (sweep, level, effort)));
            }
        }
        let parameter = sweeps.first().map_or("", |sweep| &sweep.parameter);
        let table = Table::of(efforts).text("sweep", |(sweep, ..)| (sweeps.len() > 1).then(|| sweep.title()));
        let table = if sweeps.iter().all(|sweep| sweep.parameter == parameter) {
            table.number(parameter, |(_, level, _)| level.value.to_string())
        } else {
            table.number("parameter", |(sweep, level, _)| sweep.place(level))
        };
        table
            .text("strategy", |(.., effort)| self.results.label(effort.contender))
            .keys()
            .number("solvable", |(_, level, _)| percent(level.share()))
            .number("95% interval", |(_, level, _)| percent_interval(level.interval()))
            .spare(1)
            .number("undecided", |(_, level, _)| if_any(level.undecided))
            .number("answered", |(.., effort)| format!("{} of {}", effort.answered, effort.runs))
            .spare(2)
            .number("median work", |(.., effort)| effort.median_work.map(amount))
            .spare(4)
            .text("unit", |(.., it)| {
                it.median_work.and(self.results.contenders[it.contender].work_unit.clone())
            })
            .spare(3)
            .number("median time", |(.., effort)| effort.median_seconds.map(time))
            .finish()
    }

    pub(crate) fn sets(&self) -> Table {
        let limit = self.results.settings.timeout_seconds;
        Table::of(&self.summary.scores)
            .text("set", |score| score.set.map_or("files", set_name).to_owned())
            .text("strategy", |score| self.results.label(score.contender))
            .keys()
            .alert(|score| (score.timeouts > 0).then(|| counted(score.timeouts, "timeout")))
            .number("solved", |score| format!("{} of {}", score.solved.len(), score.runs))
            .number("total time", |score| score.solved.first().map(|_| time(score.total())))
            .spare(2)
            .number("timeouts", |score| score.timeouts.to_string())
            .number("gave up", |score| if_any(score.gave_up))
            .number("with failures", |it| (it.solved.len() < it.runs).then(|| time(it.penalised(limit))))
            .spare(1)
            .number("PAR-2", |score| time(score.par2(limit)))
            .finish()
    }
}

pub(super) fn if_any(number: usize) -> Option<String> {
    (number > 0).then(|| number.to_string())
}
