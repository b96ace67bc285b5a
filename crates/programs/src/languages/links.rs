//! How the files of a project refer to each other, as far as their text shows.

use std::collections::BTreeSet;
use std::path::Path;

use regex::Regex;

use super::code::blocks;
use super::{Language, Source, compiled, pattern};

/// The most folders that a file is taken to climb by working out a path.
const HIGHEST: usize = 3;

/// What a file asks of others, and offers them.
#[derive(Debug, Default)]
pub(crate) struct Links {
    /// The [labels](Language::labels) of the files that it names.
    pub(crate) names: BTreeSet<String>,
    /// The names of folders that may hold them, in lower case.
    pub(crate) folders: BTreeSet<String>,
    /// Those names that are surely of its own files. Its build may have had them from a folder above.
    pub(crate) own: BTreeSet<String>,
    /// How many folders above its own they may be, unless a folder above has the file `marker`.
    pub(crate) height: usize,
    pub(crate) marker: Option<&'static str>,
    /// What it uses without saying from which file, and what it has for others to use so.
    pub(crate) wants: BTreeSet<String>,
    pub(crate) defines: BTreeSet<String>,
    /// In Java, its package, and those whose classes it can use.
    pub(crate) package: String,
    pub(crate) packages: BTreeSet<String>,
    /// Whether it does something by being built in, as a Go file with `init` does.
    pub(crate) acts_unasked: bool,
    /// Whether it can be built into another program for what it defines.
    pub(crate) can_be_a_part: bool,
    /// Whether it has a main, or looks like a solver that needs none.
    pub(crate) is_a_program: bool,
}

impl Language {
    /// The words by which other files may name the one at `path`.
    pub(crate) fn labels(self, path: &Path) -> Vec<String> {
        let name = |path: Option<&std::ffi::OsStr>| path.unwrap_or_default().to_string_lossy().into_owned();
        let stem = name(path.file_stem());
        let folder = name(path.parent().and_then(Path::file_name));
        match self {
            _ if Self::of_part(path).is_none() => Vec::new(),
            Self::C | Self::Cpp => vec![name(path.file_name()).to_lowercase()],
            Self::Go if stem.ends_with("_test") => Vec::new(),
            Self::Go => vec![folder],
            Self::Java => Vec::new(),
            _ if ["__init__", "index", "mod"].contains(&&*stem) => vec![folder, stem],
            _ => vec![format!("{folder}/{stem}"), stem],
        }
    }
}

impl Source {
    pub(crate) fn links(&self) -> Links {
        let mut links = match self.language {
            Language::Python => python(self),
            Language::JavaScript | Language::TypeScript => javascript(self),
            Language::C | Language::Cpp => c(self),
            Language::Java => java(&self.code),
            Language::Rust => rust(&self.code),
            Language::Go => go(self),
            Language::Command => Links { is_a_program: true, ..Links::default() },
        };
        let judges = pattern!(r"\b((solve|total)(NQueens|_n_queens)|nQueen)\s*[(=]");
        links.is_a_program |= judges.is_match(&self.code) || !self.cells.is_empty();
        links
    }

    /// The first group of each match of `pattern` in its text that does not start in a comment or a string.
    pub(super) fn quoted<'a>(&'a self, pattern: &'a Regex) -> impl Iterator<Item = &'a str> {
        let is_code = |found: &regex::Captures| self.code.as_bytes()[found.get_match().start()] != b' ';
        pattern.captures_iter(&self.text).filter(is_code).filter_map(|found| Some(found.get(1)?.as_str()))
    }
}

impl Links {
    /// Whether it can use what the `other` defines. If that is in no package, its own is dropped.
    pub(crate) fn can_see(&self, other: &Self) -> bool {
        other.package.is_empty() || self.package == other.package || self.packages.contains(&other.package)
    }

    /// Adds the folders in a `path` that a file has spelt out, and gives its last name.
    fn follow<'a>(&mut self, path: &'a str) -> &'a str {
        let parts = || path.split(['/', '\\']);
        self.height = self.height.max(parts().filter(|&part| part == "..").count());
        self.folders.extend(parts().map(str::to_lowercase));
        parts().rfind(|part| !part.is_empty()).unwrap_or_default()
    }
}

fn all(pattern: &Regex, text: &str) -> BTreeSet<String> {
    pattern
        .captures_iter(text)
        .filter_map(|found| Some(found.iter().flatten().last()?.as_str().to_owned()))
        .collect()
}

fn words(text: &str) -> BTreeSet<String> {
    all(pattern!(r"\w+"), text)
}

fn python(source: &Source) -> Links {
    let runs = pattern!(
        r"(?mi)^(if\b|for\b|while\b|with\b|print\b|[\w.]+ *\(|\w.*\binput *\()|\bdef +\w*(queen|solve)"
    );
    let mut links = Links { is_a_program: runs.is_match(&source.code), ..Links::default() };
    let import = pattern!(r"(?m)(?:\bfrom +(\.*)([\w.]*) +|\b)import\b *(\([^)]*\)|(?:\\\n|[^;\n])*)");
    for found in import.captures_iter(&source.code) {
        let imported = words(&found[3]);
        let module = found.get(2).map_or("", |module| module.as_str());
        links.height = links.height.max(found.get(1).map_or(0, |dots| dots.len()));
        links.names.extend(words(module));
        links.folders.extend(words(&found[0].to_lowercase()));
        match module.rsplit('.').next().filter(|package| !package.is_empty()) {
            Some(package) => links.names.extend(imported.iter().map(|name| format!("{package}/{name}"))),
            None => links.names.extend(imported),
        }
    }
    for module in source.quoted(pattern!(r#"(?:import_module|__import__)\(\s*["']([\w.]+)"#)) {
        links.names.extend(words(module));
        links.folders.extend(words(&module.to_lowercase()));
    }
    if source.code.contains("sys.path") {
        // The folder that it adds may be worked out anywhere, in any of these ways.
        let climb = pattern!(r"\.\.|\.parent\b|dirname\(");
        let climbs = source.text.lines().map(|line| climb.find_iter(line).count());
        let parents = all(pattern!(r"\.parents\[(\d)"), &source.code).into_iter().flat_map(|it| it.parse());
        links.height = climbs.chain(parents).fold(links.height, usize::max).min(HIGHEST);
        links.folders.extend(all(pattern!(r"[\w-]+"), &source.text.to_lowercase()));
    }
    links
}

fn javascript(source: &Source) -> Links {
    let runs = pattern!(r"(?mi)^((if|for|while)\b|[\w.$]+ *\(|\()|(queen|solve)\w* *[(=]");
    let mut links = Links { is_a_program: runs.is_match(&source.code), ..Links::default() };
    // It says whether the others are modules.
    links.names.insert("package".to_owned());
    let import = pattern!(r#"\b(?:require|import|from|Worker|URL|fork)[\s(]*["'`](\.[^"'`\n]*)"#);
    let worked_out = pattern!(r#"\b__dirname\b[\s,+}"'`]*([./\w][^`)\n]*)"#);
    let worked_out = worked_out
        .captures_iter(&source.text)
        .map(|found| found[1].replace(['"', '\'', ' '], "").replace(',', "/"));
    for path in source.quoted(import).map(str::to_owned).chain(worked_out) {
        let name = links.follow(&path);
        let stem = pattern!(r"\.([cm]?[jt]s|json)\z").replace(name, "");
        links.names.insert(if name.ends_with('.') { "index".to_owned() } else { stem.into_owned() });
    }
    links
}

fn c(source: &Source) -> Links {
    let mut links = compiled::c_links(source);
    for path in source.quoted(pattern!(r#"#\s*include\s*(["<][^">\n]+)"#)) {
        let name = links.follow(&path[1..]).to_lowercase();
        links.own.extend(path.starts_with('"').then(|| name.clone()));
        links.names.insert(name);
    }
    links
}

fn java(code: &str) -> Links {
    let class = pattern!(r"\b(?:class|interface|enum|record)\s+([\w$]+)");
    let heads = blocks(code, 0..code.len()).into_iter().map(|block| &code[block.head]);
    let mut defines: BTreeSet<String> = heads.flat_map(|head| all(class, head)).collect();
    let package = all(pattern!(r"\bpackage\s+([\w.]+)"), code).pop_first();
    defines.extend(package.iter().map(|package| format!("{package}.*")));
    let mut wants = &words(code) - &all(class, code);
    wants.extend(all(pattern!(r"\bimport\s+([\w.]+\*)"), code));
    let lines = all(pattern!(r"\b(?:package|import)\s[^;]*"), code);
    Links {
        folders: lines.iter().flat_map(|line| words(&line.to_lowercase())).collect(),
        height: package.as_ref().map_or(0, |package| package.split('.').count()),
        package: package.unwrap_or_default(),
        packages: all(pattern!(r"\b([\w.]+?)\.[A-Z*]"), code),
        wants,
        defines,
        can_be_a_part: true,
        is_a_program: pattern!(r"\bvoid\s+main\s*\(").is_match(code),
        ..Links::default()
    }
}

fn rust(code: &str) -> Links {
    let mut names = all(pattern!(r"\bmod\s+(\w+)\s*;"), code);
    let is_a_program = pattern!(r"\bfn\s+main\s*\(").is_match(code);
    let folders = names.iter().map(|name| name.to_lowercase()).collect();
    // A package's programs may use its library.
    names.extend(is_a_program.then(|| "src/lib".to_owned()));
    Links { names, folders, is_a_program, ..Links::default() }
}

fn go(source: &Source) -> Links {
    let code = &source.code;
    let has_main = pattern!(r"\bfunc\s+main\s*\(").is_match(code);
    let is_test = source.file.to_string_lossy().ends_with("_test.go");
    let mut defines = all(pattern!(r"(?m)^(?:func(?: *\([^)]*\))?|type|var|const) +(\w+)"), code);
    for group in all(pattern!(r"(?ms)^(?:type|var|const) *\((.*?)^\)"), code) {
        defines.extend(all(pattern!(r"(?m)^\s*(\w+)"), &group));
    }
    // A method may be called through an interface, so it goes with its type.
    let methods = |name: String| format!("methods of {name}");
    let implicit = pattern!(r"(?m)^func *\([^)]*?(\w+) *\) *(?:String|Error|Len) *\(");
    defines.extend(all(implicit, code).into_iter().map(methods));
    let mut wants = words(code);
    wants.extend(all(pattern!(r"(?m)^type +(\w+)"), code).into_iter().map(methods));
    let mut links = Links {
        marker: Some("go.mod"),
        acts_unasked: defines.remove("init"),
        wants,
        defines,
        can_be_a_part: !has_main && !is_test && pattern!(r"\A\s*package\b").is_match(code),
        is_a_program: has_main,
        ..Links::default()
    };
    for path in compiled::go_imports(source).into_iter().filter(|path| path.contains('/')) {
        let name = links.follow(path).to_owned();
        links.names.insert(name);
    }
    links
}
