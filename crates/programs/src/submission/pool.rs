//! Finds, among some files, those that one of them needs.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::{io, iter};

use queens_sys::decode::read_text;

use super::files::entries;
use super::notebook::{self, is_notebook};
use crate::languages::{Links, Source, recipes_above};
use crate::{Language, pattern};

const MAX_SOURCE_BYTES: u64 = 16 << 20;
/// Folders in which a project keeps its parts, though no file names them.
const USUAL_FOLDERS: [&str; 7] = ["src", "source", "include", "inc", "headers", "lib", "cmd"];
/// How many folders higher a header is sought if it is not found.
const MOST_CLIMBS: usize = 2;
/// The most files around a named one that are looked at.
const MOST_FILES: usize = 10_000;

/// Files of code, by their absolute paths. Each is read only if that is needed.
#[derive(Default)]
pub(super) struct Pool {
    files: Vec<Member>,
    by_label: HashMap<String, Vec<usize>>,
    by_definition: OnceCell<HashMap<String, Vec<usize>>>,
}

struct Member {
    path: PathBuf,
    language: Language,
    read: OnceCell<io::Result<(Source, Links)>>,
}

impl Pool {
    /// Adds a file, and gives its number.
    pub(super) fn add(&mut self, path: PathBuf, language: Language) -> usize {
        let number = self.files.len();
        for label in language.labels(&path) {
            self.by_label.entry(label).or_default().push(number);
        }
        self.files.push(Member { path, language, read: OnceCell::new() });
        self.by_definition.take();
        number
    }

    /// The file at `path`, which is number 0, and those around it that it may need. Also gives the folder that
    /// holds them all.
    pub(super) fn around(path: &Path, language: Language) -> (Self, PathBuf) {
        let mut pool = Self::default();
        pool.add(path.to_owned(), language);
        let mut root = path.parent().unwrap_or(path).to_owned();
        let mut searched: BTreeSet<PathBuf> = BTreeSet::new();
        let mut below: Vec<PathBuf> = Vec::new();
        let mut climbs = 0..MOST_CLIMBS;
        loop {
            let needed: Vec<&(Source, Links)> =
                iter::once(0).chain(pool.needs(0)).filter_map(|file| pool.read(file).ok()).collect();
            for (source, links) in &needed {
                let top = top_of(&source.path, links);
                root = if root.starts_with(top) { top.to_owned() } else { root };
            }
            let is_named = |folder: &&PathBuf| {
                let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                USUAL_FOLDERS.contains(&&*name)
                    || needed.iter().any(|(_, links)| links.folders.contains(&name))
            };
            let above = path.ancestors().skip(1).take_while(|folder| folder.starts_with(&root));
            let folders = above.chain(below.iter().filter(is_named).map(PathBuf::as_path));
            let new: Vec<PathBuf> =
                folders.filter(|it| !searched.contains(*it)).map(Path::to_owned).collect();
            let is_lacking =
                |(_, links): &&(Source, Links)| links.own.iter().any(|it| !pool.by_label.contains_key(it));
            if new.is_empty() && needed.iter().any(is_lacking) && climbs.next().is_some() && root.pop() {
                continue;
            } else if new.is_empty() || pool.files.len() + searched.len() > MOST_FILES {
                return (pool, root);
            }
            for folder in new.into_iter().filter(|folder| searched.insert(folder.clone())) {
                for entry in entries(&folder).unwrap_or_default().into_iter().filter(|entry| entry != path) {
                    match Language::of_part(&entry).filter(|other| other.is_akin_to(language)) {
                        Some(language) if entry.is_file() => drop(pool.add(entry, language)),
                        _ if entry.is_dir() => below.push(entry),
                        _ => {}
                    }
                }
            }
        }
    }

    pub(super) fn numbers(&self) -> std::ops::Range<usize> {
        0..self.files.len()
    }

    pub(super) fn path(&self, file: usize) -> &Path {
        &self.files[file].path
    }

    pub(super) fn read(&self, file: usize) -> Result<&(Source, Links), &io::Error> {
        let Member { path, language, read } = &self.files[file];
        let linked = |source: Source| {
            let links = source.links();
            (source, links)
        };
        read.get_or_init(|| source_at(path, *language).map(linked)).as_ref()
    }

    /// The other files that `main` needs, itself or through them.
    pub(super) fn needs(&self, main: usize) -> Vec<usize> {
        self.resolve(main).0
    }

    /// The same, and each name that they want which several files define, with those files. None of them is taken,
    /// since one may be a copy that was left behind.
    pub(super) fn resolve(&self, main: usize) -> (Vec<usize>, Vec<(&str, Vec<usize>)>) {
        let mut chosen: Vec<usize> = vec![main];
        let mut done = 0;
        loop {
            // What a file names may define what it wants, so that comes first.
            while let Some(&file) = chosen.get(done) {
                done += 1;
                for other in self.named_by(file) {
                    if !chosen.contains(&other) {
                        chosen.push(other);
                    }
                }
            }
            let mut open: Vec<(&str, Vec<usize>)> =
                chosen.iter().flat_map(|&file| self.definers(file, &chosen)).collect();
            match open.iter().position(|(_, definers)| definers.len() == 1) {
                Some(sure) => chosen.extend(open.swap_remove(sure).1),
                None => return (chosen.split_off(1), open),
            }
        }
    }

    /// The files that `file` names. In Go, also those beside it that act unasked, unless they clash with it.
    fn named_by(&self, file: usize) -> Vec<usize> {
        let Some(links) = self.links(file) else { return Vec::new() };
        let labelled =
            |label: &String| self.nearest(file, self.by_label.get(label).into_iter().flatten().copied());
        let acts = |other: &usize| {
            let fits = |theirs: &Links| {
                theirs.acts_unasked && theirs.can_be_a_part && theirs.defines.is_disjoint(&links.defines)
            };
            self.files[file].language == Language::Go
                && self.can_link(file, *other)
                && self.links(*other).is_some_and(fits)
        };
        links.names.iter().flat_map(labelled).chain(self.numbers().filter(acts)).collect()
    }

    fn links(&self, file: usize) -> Option<&Links> {
        self.read(file).ok().map(|(_, links)| links)
    }

    /// Each name that `file` wants and none of the `chosen` has, with the likeliest files that define it.
    fn definers(&self, file: usize, chosen: &[usize]) -> Vec<(&str, Vec<usize>)> {
        let Some(links) = self.links(file) else { return Vec::new() };
        let linked =
            chosen.iter().filter(|&&other| self.can_link(file, other)).filter_map(|&it| self.links(it));
        let is_defined = |name: &String| {
            linked.clone().any(|theirs| theirs.defines.contains(name) && links.can_see(theirs))
        };
        let likeliest = |name: &String| {
            let fits = |other: &usize| {
                let is_a_part =
                    self.links(*other).is_some_and(|theirs| theirs.can_be_a_part && links.can_see(theirs));
                is_a_part && !chosen.contains(other) && self.can_link(file, *other)
            };
            let mut all = self.nearest(file, self.definitions().get(name)?.iter().copied().filter(fits));
            let is_called_so =
                |other: &usize| self.path(*other).file_stem().is_some_and(|stem| stem == &**name);
            for is_meant in
                [&is_called_so as &dyn Fn(&usize) -> bool, &|other| is_in_a_recipe(self.path(*other))]
            {
                if all.len() > 1 && all.iter().any(is_meant) {
                    all.retain(is_meant);
                }
            }
            all.dedup_by_key(|other| self.read(*other).ok().map(|(source, _)| &source.text));
            // Any file of a package shows that there is one.
            all.truncate(if name.ends_with('*') { 1 } else { usize::MAX });
            Some(all).filter(|all| !all.is_empty())
        };
        let open = links.wants.iter().filter(|name| !is_defined(name));
        open.filter_map(|name| Some((&**name, likeliest(name)?))).collect()
    }

    /// In Go, only the files of one folder share their names.
    fn can_link(&self, file: usize, other: usize) -> bool {
        self.files[file].language != Language::Go || self.path(file).parent() == self.path(other).parent()
    }

    fn definitions(&self) -> &HashMap<String, Vec<usize>> {
        self.by_definition.get_or_init(|| {
            let mut all: HashMap<String, Vec<usize>> = HashMap::new();
            for file in self.numbers() {
                for name in self.links(file).iter().flat_map(|links| &links.defines) {
                    all.entry(name.clone()).or_default().push(file);
                }
            }
            all
        })
    }

    /// Those of the `others`, in a language like that of `file`, whose folders are fewest steps from its own.
    fn nearest(&self, file: usize, others: impl Iterator<Item = usize>) -> Vec<usize> {
        let Member { path, language, .. } = &self.files[file];
        let distance = |&other: &usize| {
            let shared = path.iter().zip(self.path(other)).take_while(|(one, other)| one == other).count();
            (path.iter().count() - shared, self.path(other).iter().count() - shared)
        };
        let mut others: Vec<usize> = others
            .filter(|&other| other != file && self.files[other].language.is_akin_to(*language))
            .collect();
        let least = others.iter().map(distance).min();
        others.retain(|other| Some(distance(other)) == least);
        others
    }
}

/// Whether a Makefile or the like, beside the file at `path` or a folder or two above, names it.
fn is_in_a_recipe(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let file_names = pattern!(r"([\w-]+)\.\w+");
    recipes_above(path).any(|(_, text)| file_names.captures_iter(&text).any(|found| found[1] == *stem))
}

/// The highest folder in which a file at `path` may have its parts.
fn top_of<'a>(path: &'a Path, links: &Links) -> &'a Path {
    let folders = || path.ancestors().skip(1);
    let marked = links.marker.and_then(|marker| folders().find(|folder| folder.join(marker).is_file()));
    let is_inner = |folder: &&Path| {
        USUAL_FOLDERS.iter().any(|name| folder.ends_with(name)) || folder.join("__init__.py").exists()
    };
    marked
        .or_else(|| folders().skip(links.height).find(|folder| !is_inner(folder)))
        .or(folders().last())
        .unwrap_or(path)
}

fn source_at(path: &Path, language: Language) -> io::Result<Source> {
    if language == Language::Command && !super::has_mark(path, &[b"#!"]) {
        return Ok(Source::new(path.to_owned(), language, String::new()));
    }
    if !is_notebook(path) {
        return Ok(Source::new(path.to_owned(), language, read_text(File::open(path)?, MAX_SOURCE_BYTES)?));
    }
    let notebook = notebook::open(path)?;
    let mut source = Source::new(path.to_owned(), notebook.language, notebook.text);
    source.cells = notebook.cells;
    Ok(source)
}
