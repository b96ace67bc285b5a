//! Charts as SVG, at any width. Each series has its own marker as well as its own colour.

mod axis;
mod bars;
mod drawing;
mod key;
mod lines;
mod scale;
mod text;

pub(crate) use self::axis::Axis;
use self::bars::Bars;
pub(crate) use self::bars::{Bar, bars, factor_bars};
use self::drawing::Drawing;
use self::lines::Lines;
pub(crate) use self::lines::{Point, Series, lines};
use self::scale::Scale;

const MARGIN: f64 = 14.0;
const COLOURS: usize = 12;

/// Where a chart is shown, which decides its width.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    /// Half of a page, or a phone, on which the text of a wider chart would be too small.
    Column,
    Page,
    /// A file of its own, to go into a document.
    File,
}

pub(crate) struct Chart {
    title: String,
    plot: Plot,
}

enum Plot {
    Lines(Box<Lines>),
    Bars(Bars),
}

impl Chart {
    pub(crate) fn drawn(&self, place: Place) -> Drawing {
        let width = match place {
            Place::Column => 440.0,
            Place::Page => 900.0,
            Place::File => 660.0,
        };
        let mut drawing = Drawing::new(&self.title, width);
        match &self.plot {
            Plot::Lines(lines) => lines.draw(&mut drawing),
            Plot::Bars(bars) => bars.draw(&mut drawing),
        }
        drawing.can_pick &= place != Place::File;
        drawing
    }

    /// Whether its names take so much room that it should have the width of a page.
    pub(crate) fn is_crowded(&self) -> bool {
        match &self.plot {
            Plot::Lines(lines) => lines.is_crowded(),
            Plot::Bars(bars) => bars.is_crowded(),
        }
    }
}
