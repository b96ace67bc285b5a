//! Finds the programs among the files of a submission.

use std::collections::HashSet;
use std::iter;
use std::path::{Path, PathBuf};

use queens_oracle::Fault;
use queens_sys::text::{clip, clipped};

use super::pool::Pool;
use super::{foreign, language_of};
use crate::{Language, pattern};

/// The most files that a message names.
const MOST_NAMES: usize = 20;

/// The files of a submission in its copy.
pub(super) struct Contents<'a> {
    pub(super) root: &'a Path,
    /// The name of that folder in messages.
    pub(super) shown: &'a Path,
    pub(super) files: Vec<PathBuf>,
    /// Those that the user supplies to every submission.
    pub(super) supplied: Vec<PathBuf>,
    pub(super) is_in_a_class: bool,
}

impl Contents<'_> {
    /// All its code, and the number of the file with which its one program starts. The user may have given the
    /// name of that, and its language.
    pub(super) fn program(
        &self,
        main: Option<&Path>,
        language: Option<Language>,
    ) -> Result<(Pool, usize), Fault> {
        let named = self.named(main, language)?;
        let mut pool = Pool::default();
        let mut main: Option<usize> = None;
        for file in self.files.iter().chain(&self.supplied) {
            if named == Some(file) {
                let language = language.or_else(|| language_of(file));
                main = Some(pool.add(file.clone(), language.ok_or_else(|| self.without_code(&[file]))?));
            } else if let Some(language) = language_of(file).or_else(|| Language::of_part(file)) {
                pool.add(file.clone(), language);
            }
        }
        let programs = main.map_or_else(|| self.programs(&pool, language), |main| vec![main]);
        match programs[..] {
            [main] => Ok((pool, main)),
            [] => Err(self.without_code(&Vec::from_iter(&self.files))),
            _ => {
                let paths: Vec<&Path> = programs.iter().map(|&file| pool.path(file)).collect();
                Err(self.several(&paths))
            }
        }
    }

    /// The file with this `name`. If only a `language` is given, that is a lone file.
    fn named(&self, name: Option<&Path>, language: Option<Language>) -> Result<Option<&PathBuf>, Fault> {
        let Some(name) = name else {
            return Ok(self.files.first().filter(|_| self.files.len() == 1 && language.is_some()));
        };
        let all = || self.files.iter().chain(&self.supplied);
        let lower = |path: &Path| PathBuf::from(path.to_string_lossy().to_lowercase());
        let fitting: Vec<&PathBuf> = match all().find(|file| **file == self.root.join(name)) {
            Some(exact) => vec![exact],
            None => all().filter(|file| lower(file).ends_with(lower(name))).collect(),
        };
        match fitting[..] {
            [file] if self.files.iter().any(|own| Language::of_part(own).is_some() || own == file) => {
                Ok(Some(file))
            }
            [] if !self.is_in_a_class => {
                Err(Fault::Unchosen(clip(&format!("it has no file {}", name.display()))))
            }
            // One option serves a whole class, in which others may have called their only program otherwise.
            [] | [_] => Ok(None),
            _ => Err(self.several(&fitting)),
        }
    }

    /// The files that look most like the start of a program, less those that another of them needs.
    fn programs(&self, pool: &Pool, language: Option<Language>) -> Vec<usize> {
        let is_own = |file: &usize| self.files.iter().any(|own| own == pool.path(*file));
        // A script or an executable beside source code only builds it, or was built from it.
        let is_source = |file: &PathBuf| language_of(file) != Some(Language::Command);
        let is_code = |file: &PathBuf| language_of(file).is_some() || foreign::advice(file).is_some();
        let has_source = self.files.iter().any(|file| is_source(file) && is_code(file));
        let likeness = |file: usize| {
            let path = pool.path(file);
            let name = self.name(path).replace('\\', "/");
            let read = pool.read(file).ok();
            let is_empty =
                read.is_some_and(|(it, _)| it.language != Language::Command && it.code.trim().is_empty());
            let is_compiled =
                path.extension().is_some_and(|it| it == "js") && path.with_extension("ts").exists();
            let is_data = is_compiled || path.extension().is_some_and(|extension| extension == "json");
            let is_taking_part = !is_data
                && (!has_source || is_source(&path.to_owned()))
                && (is_own(&file) || pool.needs(file).iter().any(is_own));
            is_taking_part.then(|| {
                (
                    language.is_some_and(|language| Language::of(path) == Some(language)),
                    !is_empty,
                    !is_aside(&name),
                    language_of(path).is_some(),
                    read.is_none_or(|(_, links)| links.is_a_program),
                    !pattern!(r"(?i)(\A|/)(bench(es|marks?)?|examples?)/").is_match(&name),
                )
            })
        };
        let likenesses: Vec<_> = pool.numbers().map(likeness).collect();
        let best = likenesses.iter().flatten().max();
        let likely = pool.numbers().filter(|&file| best.is_some() && likenesses[file].as_ref() == best);
        let needs: Vec<(usize, Vec<usize>)> = likely.map(|file| (file, pool.needs(file))).collect();
        let is_a_part = |(file, own): &(usize, Vec<usize>)| {
            needs.iter().any(|(other, theirs)| theirs.contains(file) && !own.contains(other))
        };
        // The same work may be there twice, as in a zip beside what was unpacked from it.
        let mut seen: HashSet<Vec<Option<&str>>> = HashSet::new();
        let is_new = |(file, own): &&(usize, Vec<usize>)| {
            let text = |file: &usize| pool.read(*file).ok().map(|(source, _)| &*source.text);
            text(file).is_none_or(str::is_empty)
                || seen.insert(iter::once(file).chain(own).map(text).collect())
        };
        needs.iter().filter(|it| !is_a_part(it)).filter(is_new).map(|&(file, _)| file).collect()
    }

    fn several(&self, programs: &[impl AsRef<Path>]) -> Fault {
        let names = || programs.iter().map(|program| self.name(program.as_ref()));
        let likeliest =
            names().find(|name| pattern!(r"(?i)main|queen|solv").is_match(name)).or(names().next());
        Fault::Unchosen(format!(
            "it holds {} programs: {}. Name one with --main, as in --main {}",
            programs.len(),
            self.listed(programs),
            crate::feed::typed(likeliest.as_slice())
        ))
    }

    fn without_code(&self, files: &[&PathBuf]) -> Fault {
        match files
            .iter()
            .filter(|file| language_of(file).is_none())
            .find_map(|file| foreign::advice(&self.shown.join(self.name(file))))
        {
            Some(advice) => Fault::Unchosen(queens_sys::text::printable(&clipped(&advice, 600))),
            None if files.is_empty() => Fault::NoProgram("it holds no program: it is empty".to_owned()),
            None => Fault::NoProgram(format!("it holds no program, only {}", self.listed(files))),
        }
    }

    fn name(&self, file: &Path) -> String {
        file.strip_prefix(self.root).unwrap_or(file).to_string_lossy().into_owned()
    }

    pub(super) fn listed(&self, files: &[impl AsRef<Path>]) -> String {
        let names: Vec<String> =
            files.iter().take(MOST_NAMES).map(|file| clip(&self.name(file.as_ref()))).collect();
        match files.len() - names.len() {
            0 => names.join(", "),
            more => format!("{} and {more} more", names.join(", ")),
        }
    }
}

/// Whether a file with this `path` in its project only tests, builds or documents it.
fn is_aside(path: &str) -> bool {
    let aside = pattern!(
        r"(?x) (?i: (\A|/) (_*(unit_?)?tests?_*|spec|docs?|vendor|third_party) / )
          | (?i: (\A|/) (tests?[_.-]|conftest\.|setup\.py|build\.rs|gruntfile|gulpfile) [^/]* \z )
          | (?i: [_.-] (tests?|spec|config|min|d) \.\w+ \z )
          | (Tests?|Spec) \.\w+ \z | (\A|/) Test[A-Z][^/]* \z"
    );
    aside.is_match(path)
}
