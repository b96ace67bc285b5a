//! Takes the verdicts as they come. What can be written at once is, so that an interrupt loses none.

use std::io::{self, Write};

use queens_harness::Instance;
use queens_harness::verify::{Report, marked_sizes};
use queens_report::verdicts::write_junit;

use super::reproduce::{Commands, Invocation};
use super::{Args, Format, Verdicts, csv, feedback, json, status_of, text};
use crate::cli::options::plugins::Plugged;
use crate::cli::options::targets::arguments_of;
use crate::cli::status::{Status, was_read};

pub(super) struct Sheet<'a> {
    args: &'a Args,
    instances: Vec<Instance>,
    plugged: &'a [Plugged],
    /// If the rows come one by one, the width of the names.
    widest: Option<usize>,
    report: Report,
    commands: Vec<Commands>,
}

impl<'a> Sheet<'a> {
    pub(super) fn begin(
        args: &'a Args,
        instances: Vec<Instance>,
        plugged: &'a [Plugged],
        widest: Option<usize>,
    ) -> anyhow::Result<Self> {
        print(|out| match (args.format, widest) {
            (Format::Csv, _) => csv::write_titles(&marked_sizes(&instances), out),
            (Format::Text, Some(widest)) => text::write_row(None, widest, out),
            _ => Ok(()),
        })?;
        let unchecked_targets = (0..instances.len()).collect();
        let report = Report { solvers: Vec::new(), agreements: Vec::new(), unchecked_targets };
        Ok(Self { args, instances, plugged, widest, report, commands: Vec::new() })
    }

    pub(super) fn add(&mut self, report: Report) -> anyhow::Result<()> {
        self.report.agreements.extend(report.agreements);
        self.report.unchecked_targets.retain(|target| report.unchecked_targets.binary_search(target).is_ok());
        for solver in report.solvers {
            // An instance without a file of its own is spelt out, which takes too much room to do for all.
            let target = solver.finding.as_ref().and_then(|finding| finding.target);
            if let Some(instance) = target.map(|index| &mut self.instances[index])
                && instance.arguments.is_empty()
            {
                instance.arguments = arguments_of(&instance.problem);
            }
            let run = Invocation {
                args: self.args,
                instances: &self.instances,
                plugged: self.plugged,
                is_at_home: false,
            };
            let commands = run.commands(&solver);
            print(|out| match (self.args.format, self.widest) {
                (Format::Csv, _) => csv::write_row(&solver, &commands, out),
                (Format::Text, Some(widest)) => text::write_row(Some(&solver), widest, out),
                _ => Ok(()),
            })?;
            if let Some(folder) = &self.args.feedback {
                feedback::write(folder, &solver, &Invocation { is_at_home: true, ..run })?;
            }
            self.report.solvers.push(solver);
            self.commands.push(commands);
        }
        Ok(())
    }

    /// Writes what needs all the verdicts. The `status` is that of all else in the run.
    pub(super) fn finish(self, status: Status) -> anyhow::Result<Status> {
        let Self { args, instances, plugged, widest, mut report, commands } = self;
        let mut rows: Vec<_> = report.solvers.drain(..).zip(commands).collect();
        let student =
            |name: &str| plugged.iter().position(|it| it.spec.name == name && it.spec.is_a_student());
        rows.sort_by_cached_key(|(solver, _)| student(&solver.name));
        let commands: Vec<Commands>;
        (report.solvers, commands) = rows.into_iter().unzip();

        let unchecked = report.unchecked_targets.iter().map(|&index| instances[index].name.clone()).collect();
        let found = Verdicts { status: status.max(status_of(&report)), report, commands, unchecked };
        print(|out| match args.format {
            Format::Text if widest.is_some() => text::write_details(&found, args.verbose, out),
            Format::Text => text::write_table(&found.report.solvers, out)
                .and_then(|()| text::write_details(&found, args.verbose, out)),
            Format::Json => json::write(&found, args.run.seed, out),
            Format::Junit => write_junit(&found.report.solvers, out),
            Format::Csv => Ok(()),
        })?;
        Ok(found.status)
    }
}

fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let out = &mut io::stdout().lock();
    was_read(write(out).and_then(|()| out.flush())).map(drop)
}
