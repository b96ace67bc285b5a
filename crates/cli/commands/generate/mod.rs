//! `queens generate`.

mod sheet;

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;
use queens::{Family, Generator};
use queens_formats::ExportFormat;
use queens_formats::limits::MAX_INSTANCES;
use strum::VariantNames;

use crate::cli::App;
use crate::cli::commands::convert::ALL_DIAGONALS;
use crate::cli::options::targets::range;
use crate::cli::status::{Status, remark};

const AFTER_HELP: &str = "\
One seed gives the same instances in every release and on every machine.

Examples:
  queens generate diagonals 21 --with 15..23 --count 100 --seed 1 > sweep.json
  queens generate completion 30 --with 20
  queens generate puzzle 8 --count 12 --format svg > sheet.svg";

/// Make random instances, or puzzles
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// What the instances have
    #[arg(ignore_case = true)]
    family: Family,
    /// The size of the board, or an inclusive range such as 10..21
    #[arg(value_name = "N", value_parser = range)]
    sizes: RangeInclusive<u32>,
    /// The number of queens, squares or diagonals, or a range of them [default for a puzzle: any]
    #[arg(long, value_name = "M", value_parser = range)]
    with: Option<RangeInclusive<u32>>,
    /// How many instances to make for each size and each of those numbers
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    count: u32,
    /// Another seed gives other instances
    #[arg(long, value_name = "X", default_value_t = 0)]
    seed: u64,
    /// The open squares that each row and column keeps, in blocked and diagonals [default: 4]
    #[arg(long, value_name = "K")]
    keep: Option<u32>,
    /// Only json keeps each instance's name and parameters; svg is a sheet to print
    #[arg(long, short, default_value = "json", ignore_case = true, value_parser = format())]
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Instances(ExportFormat),
    Sheet,
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(ExportFormat::VARIANTS.iter().chain(&["svg"]))
        .map(|name: String| name.parse().map_or(Format::Sheet, Format::Instances))
}

pub(crate) fn run(args: Args, app: &App) -> anyhow::Result<Status> {
    let (family, noun) = (args.family, args.family.plural());
    ensure!(
        args.with.is_some() || family == Family::Puzzle,
        "say how many {noun}, as in --with 5 or --with 3..8"
    );
    ensure!(args.keep.is_none() || family.keeps_squares(), "--keep is for blocked and diagonals");
    let numbers = args.with.clone().map_or(1, Iterator::count);
    let total = args.sizes.clone().count() as u64 * numbers as u64 * u64::from(args.count);
    let (most, holder) = match args.format {
        Format::Sheet => (sheet::MOST_BOARDS, "a sheet".to_owned()),
        Format::Instances(format) if format.holds_several() => (MAX_INSTANCES, "a file".to_owned()),
        Format::Instances(format) => (1, format!("a {format} file")),
    };
    ensure!(
        total <= most as u64,
        "that is {total} instances, and {holder} holds {most}; ask for fewer, or for another --format"
    );
    if let Format::Sheet = args.format {
        sheet::admit(*args.sizes.end())?;
    }

    let mut generator = Generator::new(family, args.sizes).with_count(args.count);
    if let Some(numbers) = args.with {
        generator = generator.with_constraints(numbers);
    }
    if let Some(open_squares) = args.keep {
        generator = generator.with_open_squares(open_squares);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let context = &app.context.child().with_seed(args.seed);
    if let Format::Instances(format) = args.format {
        generator.each(context, |problem, label| anyhow::Ok(format.append(&problem, &label, &mut out)?))?;
        format.finish(&mut out)?;
    } else {
        let (boards, count) = generator.for_a_sheet(context)?;
        sheet::write(family, args.seed, &boards, &mut out).and_then(|()| out.flush())?;
        if count > u64::from(args.count) {
            remark(&format!(
                "a puzzle with the answer of an earlier one is left out, with its number; in other formats, give \
                 --count {count} to get every puzzle of this sheet"
            ));
        }
    }
    if matches!(args.format, Format::Instances(ExportFormat::Param)) && family == Family::Diagonals {
        remark(ALL_DIAGONALS);
    }
    Ok(Status::Answered)
}
