//! The tables that sum up many instances.

use super::cell;
use crate::finding::set_name;
use crate::units::{amount, percent, percent_interval, time};
use crate::{Sheet, Table};

impl Sheet<'_> {
    pub(crate) fn sweeps(&self) -> Table {
        let (results, sweeps) = (self.summary.results, &self.summary.sweeps);
        let parameter = sweeps.first().map_or("", |sweep| &sweep.parameter);
        let is_shared = sweeps.iter().all(|sweep| sweep.parameter == parameter);
        let mut table = Table::new([
            "sweep",
            &format!(">{}", if is_shared { parameter } else { "parameter" }),
            "strategy",
            ">solvable",
            ">95% interval",
            ">undecided",
            ">answered",
            ">median work",
            "unit",
            ">median time",
        ])
        .with_keys(3);
        for (sweep, level) in
            sweeps.iter().flat_map(|sweep| sweep.levels.iter().map(move |level| (sweep, level)))
        {
            let of_level = [
                cell((sweeps.len() > 1).then_some(sweep), |sweep| sweep.title()),
                if is_shared {
                    level.value.to_string()
                } else {
                    format!("{} = {}", sweep.parameter, level.value)
                },
                percent(level.share()),
                percent_interval(level.interval()),
                cell((level.undecided > 0).then_some(level.undecided), |number| number.to_string()),
            ];
            for effort in &level.efforts {
                let (place, share) = of_level.split_at(2);
                table.push([place, &[results.label(effort.contender)], share].concat().into_iter().chain([
                    format!("{} of {}", effort.answered, effort.runs),
                    cell(effort.median_work, amount),
                    cell(
                        effort.median_work.and(results.contenders[effort.contender].work_unit.clone()),
                        |unit| unit,
                    ),
                    cell(effort.median_seconds, time),
                ]));
            }
        }
        let [interval, answered, median_work, unit] = [4, 6, 7, 8];
        table.with_spare(&[interval, answered, unit, median_work])
    }

    pub(crate) fn sets(&self) -> Table {
        let results = self.summary.results;
        let mut table = Table::new([
            "set",
            "strategy",
            ">solved",
            ">total time",
            ">timeouts",
            ">gave up",
            ">with failures",
            ">PAR-2",
        ])
        .with_keys(2);
        for score in &self.summary.scores {
            let limit = results.settings.timeout_seconds;
            table.push([
                score.set.map_or("files", set_name).to_owned(),
                results.label(score.contender),
                format!("{} of {}", score.solved.len(), score.runs),
                cell(score.solved.first(), |_| time(score.total())),
                score.timeouts.to_string(),
                cell((score.gave_up > 0).then_some(score.gave_up), |number| number.to_string()),
                cell((score.solved.len() < score.runs).then(|| score.penalised(limit)), time),
                time(score.par2(limit)),
            ]);
        }
        let [total_time, with_failures] = [3, 6];
        table.with_spare(&[with_failures, total_time])
    }
}
