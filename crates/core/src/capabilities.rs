//! What a strategy declares about itself.

use crate::error::one_line;
use crate::{Error, Problem, SolverOption};

/// Something that a strategy can be asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum Task {
    /// Visit every solution.
    #[strum(to_string = "list")]
    List,
    /// Say how many solutions there are.
    #[strum(to_string = "count")]
    Count,
    /// Find one solution, or prove that there is none.
    #[strum(to_string = "find any")]
    Any,
}

impl Task {
    /// Every task.
    pub const ALL: &[Self] = &[Self::List, Self::Count, Self::Any];
}

/// A kind of constraint that a [`Problem`] can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[non_exhaustive]
pub enum Constraint {
    /// Queens that every solution contains.
    #[strum(to_string = "fixed queens")]
    FixedQueens,
    /// Squares on which no queen stands.
    #[strum(to_string = "blocked squares")]
    BlockedSquares,
    /// Diagonals on which no queen stands.
    #[strum(to_string = "excluded diagonals")]
    ExcludedDiagonals,
}

impl Constraint {
    /// Every kind. [`Problem::allows`] covers all of them, and will cover any that is added.
    pub const ALL: &[Self] = &[Self::FixedQueens, Self::BlockedSquares, Self::ExcludedDiagonals];
}

/// The order in which a strategy lists solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Order {
    /// No promise.
    Unspecified,
    /// By the top row's column, then the next row's, and so on.
    Lexicographic,
}

/// What a strategy does, which constraints it honours, and how it gets its speed.
///
/// Constraints are opt-in: a strategy is never handed a kind that it did not declare.
///
/// ```
/// use queens_core::{Capabilities, Constraint, Order, Task};
///
/// let capabilities = Capabilities::new()
///     .with_constraints(&[Constraint::BlockedSquares])
///     .with_max_size(32)
///     .with_order(Order::Lexicographic);
/// assert!(capabilities.does(Task::Count));
/// assert!(!capabilities.honours(Constraint::FixedQueens));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Capabilities {
    tasks: u8,
    constraints: u8,
    max_size: u32,
    order: Order,
    threads: bool,
    symmetry: bool,
    vectors: bool,
    seed: bool,
    own_process: bool,
    kept_process: bool,
    events: bool,
    incomplete: bool,
    work_unit: Option<&'static str>,
    notation: Option<&'static str>,
    options: &'static [SolverOption],
}

impl Default for Capabilities {
    fn default() -> Self {
        Self::new()
    }
}

impl Capabilities {
    /// Does every task, on free boards of any size, in no promised order.
    pub fn new() -> Self {
        let plain = Self {
            tasks: 0,
            constraints: 0,
            max_size: u32::MAX,
            order: Order::Unspecified,
            threads: false,
            symmetry: false,
            vectors: false,
            seed: false,
            own_process: false,
            kept_process: false,
            events: false,
            incomplete: false,
            work_unit: None,
            notation: None,
            options: &[],
        };
        plain.with_tasks(Task::ALL)
    }

    /// Does these tasks and no others.
    pub fn with_tasks(self, tasks: &[Task]) -> Self {
        Self { tasks: tasks.iter().fold(0, |bits, &task| bits | 1 << task as u8), ..self }
    }

    /// Honours these kinds of constraint and no others.
    pub fn with_constraints(self, kinds: &[Constraint]) -> Self {
        Self { constraints: kinds.iter().fold(0, |bits, &kind| bits | 1 << kind as u8), ..self }
    }

    /// Takes boards up to this size.
    pub fn with_max_size(self, max_size: u32) -> Self {
        Self { max_size, ..self }
    }

    /// Lists solutions in this order.
    pub fn with_order(self, order: Order) -> Self {
        Self { order, ..self }
    }

    /// Uses [`Context::threads`](crate::Context::threads).
    pub fn with_threads(self) -> Self {
        Self { threads: true, ..self }
    }

    /// Searches only a part of a symmetric board.
    pub fn with_symmetry(self) -> Self {
        Self { symmetry: true, ..self }
    }

    /// Uses vector instructions, as [`Context::simd`](crate::Context::simd) directs.
    pub fn with_vectors(self) -> Self {
        Self { vectors: true, ..self }
    }

    /// Makes random choices from [`Context::seed`](crate::Context::seed).
    pub fn with_seed(self) -> Self {
        Self { seed: true, ..self }
    }

    /// Does its work in another process.
    pub fn with_own_process(self) -> Self {
        Self { own_process: true, ..self }
    }

    /// Does its work in another process, which it keeps from one call to the next until it is
    /// [restarted](crate::Solver::restart).
    pub fn with_kept_process(self) -> Self {
        Self { own_process: true, kept_process: true, ..self }
    }

    /// Reports each step as an [`Event`](crate::Event) when [observed](crate::Solver::observe).
    pub fn with_events(self) -> Self {
        Self { events: true, ..self }
    }

    /// Explains how to read the [`State`](crate::State) that comes with its events. A trace shows this text.
    pub fn with_notation(self, notation: &'static str) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Reports its work in this unit, a plural such as `"squares tested"`, when
    /// [observed](crate::Solver::observe).
    pub fn with_work_unit(self, unit: &'static str) -> Self {
        Self { work_unit: Some(unit), ..self }
    }

    /// Only looks for one solution, and may miss it, as a local search does. Finding nothing is then
    /// [giving up](Error::GaveUp), on any board, and is no fault.
    pub fn with_incomplete_search(self) -> Self {
        Self { incomplete: true, ..self.with_tasks(&[Task::Any]) }
    }

    /// Has these options, which a name such as `mine:depth=3` sets.
    pub fn with_options(self, options: &'static [SolverOption]) -> Self {
        Self { options, ..self }
    }

    /// Whether it does `task`.
    pub fn does(&self, task: Task) -> bool {
        self.tasks & 1 << task as u8 != 0
    }

    /// Whether it honours this kind of constraint.
    pub fn honours(&self, kind: Constraint) -> bool {
        self.constraints & 1 << kind as u8 != 0
    }

    /// The largest n that it takes; `u32::MAX` if it states no limit.
    pub fn max_size(&self) -> u32 {
        self.max_size
    }

    /// The order of its listing.
    pub fn order(&self) -> Order {
        self.order
    }

    /// Whether it uses threads.
    pub fn uses_threads(&self) -> bool {
        self.threads
    }

    /// Whether it uses symmetry.
    pub fn uses_symmetry(&self) -> bool {
        self.symmetry
    }

    /// Whether it uses vector instructions.
    pub fn uses_vectors(&self) -> bool {
        self.vectors
    }

    /// Whether it makes random choices.
    pub fn uses_seed(&self) -> bool {
        self.seed
    }

    /// Whether it works in another process.
    pub fn uses_own_process(&self) -> bool {
        self.own_process
    }

    /// Whether it keeps that process from one call to the next.
    pub fn keeps_process(&self) -> bool {
        self.kept_process
    }

    /// Whether it reports each step when observed.
    pub fn reports_events(&self) -> bool {
        self.events
    }

    /// How to read its state, if it says.
    pub fn notation(&self) -> Option<&'static str> {
        self.notation
    }

    /// The unit in which it reports work, if it does.
    pub fn work_unit(&self) -> Option<&'static str> {
        self.work_unit
    }

    /// Whether it may miss a solution. One that lists or counts never may.
    pub fn is_incomplete(&self) -> bool {
        self.incomplete && !self.does(Task::List) && !self.does(Task::Count)
    }

    /// Its options.
    pub fn options(&self) -> &'static [SolverOption] {
        self.options
    }

    /// Says why a strategy called `name` with these capabilities cannot do `task` on `problem`.
    pub fn check(&self, name: &str, task: Task, problem: &Problem) -> Result<(), Error> {
        let missing = Constraint::ALL.iter().find(|&&kind| problem.has(kind) && !self.honours(kind));
        let reason = if !self.does(task) {
            match task {
                Task::List => "does not list solutions".to_owned(),
                Task::Count => "does not count solutions".to_owned(),
                Task::Any => "does not find single solutions".to_owned(),
            }
        } else if problem.size() > self.max_size {
            format!("takes n up to {}, not {}", self.max_size, problem.size())
        } else if let Some(kind) = missing {
            format!("does not honour {kind}")
        } else {
            return Ok(());
        };
        Err(Error::Unsupported(format!("{} {reason}", one_line(name))))
    }
}
