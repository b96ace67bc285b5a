//! A right solver whose methods can be replaced one at a time.

use std::sync::Arc;
use std::time::Duration;

use queens_core::{
    Capabilities, Constraint, Context, Error, Flow, Outcome, Plan, Problem, Solution, Solver, Square, Task,
    Visitor,
};
use queens_harness::gate::{Reply, reply_of};
use queens_harness::program::{Contract, Program, Routine};
use queens_harness::verify::{Fault, Finding, Report, Settings, SolverReport, Standing, Subject, verify};
use queens_report::verdicts;

pub type Answer<T> = Result<T, Error>;
type Solve = dyn Fn(&Problem, &Context, &mut Visitor) -> Answer<Outcome> + Send + Sync;
type Method<T> = Option<Box<dyn Fn(&Problem, &Context) -> Answer<T> + Send + Sync>>;
type Limited<T> = Option<fn(&Problem, u128) -> T>;

/// Backtracking in which `clash` says whether two queens attack each other.
pub fn search(problem: &Problem, clash: fn(Square, Square) -> bool, visit: &mut Visitor) -> Flow {
    fn fill(
        allowed: &[Vec<u32>],
        placed: &mut Vec<u32>,
        clash: fn(Square, Square) -> bool,
        visit: &mut Visitor,
    ) -> Flow {
        let Some(columns) = allowed.get(placed.len()) else { return visit(placed) };
        for &column in columns {
            let square = Square::new(placed.len() as u32, column);
            if !(0..).zip(&*placed).any(|(row, &column)| clash(Square::new(row, column), square)) {
                placed.push(column);
                fill(allowed, placed, clash, visit)?;
                placed.pop();
            }
        }
        Flow::Continue(())
    }
    let is_spared = |square: Square| {
        problem.queens().iter().all(|&queen| queen.row() <= square.row() || !clash(square, queen))
    };
    let spared = |row: u32| {
        problem.allowed_columns(row).filter(|&column| is_spared(Square::new(row, column))).collect()
    };
    let allowed: Vec<Vec<u32>> = (0..problem.size()).map(spared).collect();
    fill(&allowed, &mut Vec::new(), clash, visit)
}

pub fn on_diagonal(a: Square, b: Square) -> bool {
    a.row().abs_diff(b.row()) == a.column().abs_diff(b.column())
}

pub fn attack(a: Square, b: Square) -> bool {
    a.column() == b.column() || on_diagonal(a, b)
}

pub fn solutions(problem: &Problem) -> Vec<Vec<u32>> {
    let mut boards = Vec::new();
    let _ = search(problem, attack, &mut |columns| {
        boards.push(columns.to_vec());
        Flow::Continue(())
    });
    boards
}

pub fn total(problem: &Problem) -> u128 {
    solutions(problem).len() as u128
}

pub struct Mock {
    pub name: &'static str,
    pub capabilities: Capabilities,
    pub solve: Box<Solve>,
    pub count: Method<u128>,
    pub find_any: Method<Option<Solution>>,
    pub count_unique: Method<u128>,
    pub plan: Method<Box<dyn Plan>>,
    pub count_up_to: Limited<u128>,
    pub first: Limited<Vec<Solution>>,
    pub unique_is_all: bool,
    pub restart: Option<Box<dyn Fn() + Send + Sync>>,
    /// If it stands for an outside program.
    pub contract: Option<Contract>,
}

impl Mock {
    pub fn solving(
        solve: impl Fn(&Problem, &Context, &mut Visitor) -> Answer<Outcome> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: "mock",
            capabilities: Capabilities::new(),
            solve: Box::new(solve),
            count: None,
            find_any: None,
            count_unique: None,
            plan: None,
            count_up_to: None,
            first: None,
            unique_is_all: false,
            restart: None,
            contract: None,
        }
    }

    pub fn right() -> Self {
        Self::clashing(attack)
    }

    pub fn clashing(clash: fn(Square, Square) -> bool) -> Self {
        Self::solving(move |problem, context, visit| context.conclude(search(problem, clash, visit)))
    }

    pub fn listing(boards: impl Fn(&Problem, &Context) -> Vec<Vec<u32>> + Send + Sync + 'static) -> Self {
        Self::solving(move |problem, context, visit| {
            context.conclude(boards(problem, context).iter().try_for_each(|board| visit(board)))
        })
    }

    pub fn counting(count: impl Fn(&Problem, &Context) -> Answer<u128> + Send + Sync + 'static) -> Self {
        Self { count: Some(Box::new(count)), ..Self::right() }.declaring(|all| all.with_tasks(&[Task::Count]))
    }

    pub fn finding(
        find: impl Fn(&Problem, &Context) -> Answer<Option<Solution>> + Send + Sync + 'static,
    ) -> Self {
        Self { find_any: Some(Box::new(find)), ..Self::right() }.declaring(|all| all.with_tasks(&[Task::Any]))
    }

    pub fn declaring(self, change: impl FnOnce(Capabilities) -> Capabilities) -> Self {
        Self { capabilities: change(self.capabilities), ..self }
    }

    pub fn constrained(self) -> Self {
        self.declaring(|capabilities| capabilities.with_constraints(Constraint::ALL))
    }

    pub fn outside(self) -> Self {
        self.declaring(Capabilities::with_own_process)
    }

    pub fn program(self, contract: Contract) -> Self {
        let able = self.capabilities.clone();
        let capabilities =
            if self.restart.is_some() { able.with_kept_process() } else { able.with_own_process() };
        let own_tasks = Task::ALL.iter().copied().filter(|&task| capabilities.does(task)).collect();
        Self { contract: Some(Contract { capabilities, own_tasks, ..contract }), ..self }
    }

    pub fn report(self, sizes: &[u32]) -> SolverReport {
        let problems: Vec<Problem> = sizes.iter().copied().map(Problem::new).collect();
        run(vec![self], Standing::PluggedIn, &problems, None).solvers.remove(0)
    }

    /// The finding of the standard suite, and the text that the user reads.
    pub fn finding_and_text(self, sizes: &[u32]) -> (Finding, String) {
        let report = self.report(sizes);
        let finding = report.finding.clone().expect("the fault went unnoticed");
        let text = told(&report);
        (finding, text)
    }

    #[track_caller]
    pub fn fails_with(self, sizes: &[u32], phrases: &[&str]) -> Finding {
        let (finding, text) = self.finding_and_text(sizes);
        for phrase in phrases {
            assert!(text.contains(phrase), "no `{phrase}` in:\n{text}");
        }
        finding
    }
}

/// What the user reads about a solver that did not pass.
pub fn told(report: &SolverReport) -> String {
    let finding = report.finding.as_ref().expect("the fault went unnoticed");
    format!("{}\n{}", verdicts::headline(finding), verdicts::explanation(report, finding))
}

pub fn run(mocks: Vec<Mock>, standing: Standing, problems: &[Problem], timeout: Option<Duration>) -> Report {
    // Programs are verified as on the command line, and other mocks as in the library.
    let keeps_sizes = mocks.iter().any(|mock| mock.contract.is_some());
    let subject = |mock: Mock| match mock.contract {
        Some(_) => Subject::Program(Arc::new(Program::new(mock.name.to_owned(), Ok(Arc::new(mock))))),
        None => Subject::Strategy { solver: Arc::new(mock), standing, launcher: None },
    };
    judge(&mocks.into_iter().map(subject).collect::<Vec<Subject>>(), problems, timeout, keeps_sizes)
}

pub fn judge(
    subjects: &[Subject],
    problems: &[Problem],
    timeout: Option<Duration>,
    keeps_sizes: bool,
) -> Report {
    let targets: Vec<queens_harness::Instance> = problems.iter().cloned().map(Into::into).collect();
    let settings = Settings {
        context: Context::new(),
        threads: None,
        timeout,
        repeat: 1,
        keeps_sizes,
        experts: &|_, _| Vec::new(),
        watch: &|_| {},
    };
    verify(subjects, &targets, &settings).unwrap()
}

/// The mock with only `solve` and `count` of its own, for the trait's provided methods.
struct Provided<'a>(&'a Mock);

impl Solver for Provided<'_> {
    fn name(&self) -> &str {
        self.0.name
    }

    fn capabilities(&self) -> Capabilities {
        self.0.capabilities()
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Answer<Outcome> {
        self.0.solve(problem, context, visit)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Answer<u128> {
        self.0.count(problem, context)
    }
}

impl Solver for Mock {
    fn name(&self) -> &str {
        self.name
    }

    fn capabilities(&self) -> Capabilities {
        self.capabilities.clone()
    }

    fn solve(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Answer<Outcome> {
        (self.solve)(problem, context, visit)
    }

    fn count(&self, problem: &Problem, context: &Context) -> Answer<u128> {
        match &self.count {
            Some(count) => count(problem, context),
            None => queens_core::internal::count_listed(u128::MAX, context, |visit| {
                self.solve(problem, context, visit)
            }),
        }
    }

    fn count_up_to(&self, problem: &Problem, limit: u128, context: &Context) -> Answer<u128> {
        self.count_up_to.map_or_else(
            || Provided(self).count_up_to(problem, limit, context),
            |own| Ok(own(problem, limit)),
        )
    }

    fn first(&self, problem: &Problem, limit: usize, context: &Context) -> Answer<Vec<Solution>> {
        self.first.map_or_else(
            || Provided(self).first(problem, limit, context),
            |own| Ok(own(problem, limit as u128)),
        )
    }

    fn find_any(&self, problem: &Problem, context: &Context) -> Answer<Option<Solution>> {
        self.find_any
            .as_ref()
            .map_or_else(|| Provided(self).find_any(problem, context), |own| own(problem, context))
    }

    fn count_unique(&self, problem: &Problem, context: &Context) -> Answer<u128> {
        self.count_unique
            .as_ref()
            .map_or_else(|| Provided(self).count_unique(problem, context), |own| own(problem, context))
    }

    fn solve_unique(&self, problem: &Problem, context: &Context, visit: &mut Visitor) -> Answer<Outcome> {
        if self.unique_is_all {
            self.solve(problem, context, visit)
        } else {
            Provided(self).solve_unique(problem, context, visit)
        }
    }

    fn plan(&self, problem: &Problem, scheme: Option<&str>, context: &Context) -> Answer<Box<dyn Plan>> {
        self.plan
            .as_ref()
            .map_or_else(|| Provided(self).plan(problem, scheme, context), |own| own(problem, context))
    }

    fn restart(&self) -> bool {
        self.restart.as_ref().map(|restart| restart()).is_some()
    }
}

impl Routine for Mock {
    fn contract(&self) -> &Contract {
        self.contract.as_ref().unwrap()
    }

    fn ask(
        &self,
        task: Task,
        problem: &Problem,
        context: &Context,
        visit: &mut Visitor,
    ) -> Result<Reply, Fault> {
        reply_of(self, task, problem, context, visit).map_err(|fault| match fault {
            Fault::Unsupported(words) => Fault::Refused { words },
            other => other,
        })
    }

    fn stop(&self) {
        self.restart();
    }
}
