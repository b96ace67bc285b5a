//! Rust.

use std::ops::Range;
use std::path::Path;
use std::process::Command;

use super::cargo;
use crate::languages::code::{Edit, blocks, edited, end_of_block};
use crate::languages::site::{TREE, left_out, misfit, missing};
use crate::languages::{
    BuildSite, Built, Definition, EntryPoint, Explained, Outline, Source, Unbuilt, pattern, tool,
};

pub(crate) static RUST: Definition = Definition {
    extensions: &["rs"],
    parts: &[],
    not_code: r##"(?s)//[^\n]*|/\*.*?\*/|\br#".*?"#|\br"[^"]*"|"(?:\\.|[^"\\])*"|'(?:\\.[\w{}]*|[^'\\\n])'"##,
    sample: r#"fn twice(n: i32) -> i32 { 2 * n } fn main() { println!("{}", twice(21)) }"#,
    tool: Some(&tool::RUSTC),
    outline: |source, _| Ok(outline(source)),
    build,
    flags: |_| "-O".to_owned(),
};

/// In the order in which they are tried.
const EDITIONS: [&str; 3] = ["2021", "2015", "2024"];

/// A function that takes n alone.
struct Function {
    name: String,
    /// What to write before its name in a call: its path, or a fresh object.
    before: String,
}

fn outline(source: &Source) -> Outline {
    let code = &source.code;
    Outline {
        functions: within(code, 0..code.len(), "", None).into_iter().map(|function| function.name).collect(),
        has_main: main_name(code).is_some(),
        has_stray_status: false,
        has_threads: source.has(pattern!(r"\bspawn(_scoped)?\s*\(|\brayon\b")),
        has_judge_class: pattern!(r"\bimpl\s+Solution\b").is_match(code),
    }
}

/// Where the name of the file's own `main` is.
fn main_name(code: &str) -> Option<Range<usize>> {
    blocks(code, 0..code.len()).into_iter().find_map(|block| {
        let name = pattern!(r"\bfn\s+(main)\s*\(").captures(&code[block.head.clone()])?.get(1)?;
        Some(block.head.start + name.start()..block.head.start + name.end())
    })
}

/// The functions in one `part` of the code, which is in `module` and may be an `impl` of `owner`.
fn within(code: &str, part: Range<usize>, module: &str, owner: Option<&str>) -> Vec<Function> {
    let mut functions = Vec::new();
    for block in blocks(code, part) {
        let head = &code[block.head];
        let is_visible = module.is_empty() || pattern!(r"\bpub\b").is_match(head);
        if pattern!(r"#\[(cfg\(test\)|test|bench)\]").is_match(head) {
            continue;
        } else if is_visible && let Some(found) = pattern!(r"\bmod\s+(\w+)\s*\z").captures(head) {
            functions.extend(within(code, block.body, &format!("{module}{}::", &found[1]), None));
        } else if pattern!(r"\bfn\b").is_match(head) {
            functions.extend(function(code, head, module, owner).filter(|_| is_visible));
        } else if let Some(found) = pattern!(r"\bimpl\s+(?:\w+\s+for\s+)?(\w+)\s*\z").captures(head) {
            functions.extend(within(code, block.body, module, Some(&found[1])));
        }
    }
    functions
}

fn function(code: &str, head: &str, module: &str, owner: Option<&str>) -> Option<Function> {
    let signature =
        pattern!(r"\bfn\s+(\w+)\s*(?:<'\w+>)?\s*\(\s*([&\w\s]*\bself\s*,)?[\w\s]+:\s*(\w+)\s*,?\s*\)");
    let found = signature.captures(head)?;
    if pattern!(r"\b(unsafe|async)\b").is_match(head) {
        return None;
    }
    let is_integer = pattern!(r"\A[iu](\d+|size)\z").is_match(&found[3])
        || pattern!(r"\btype\s+(\w+)\s*=\s*[iu](\d+|size)\s*;")
            .captures_iter(code)
            .any(|it| it[1] == found[3]);
    let before = match owner {
        Some(owner) if found.get(2).is_some() => format!("{module}{}.", fresh(code, owner)?),
        Some(owner) => format!("{module}{owner}::"),
        None => module.to_owned(),
    };
    is_integer.then(|| Function { name: found[1].to_owned(), before })
}

/// An expression for a fresh object of the type `owner`, if one can be made from nothing.
fn fresh(code: &str, owner: &str) -> Option<String> {
    let has = |pattern: String| regex::Regex::new(&pattern).is_ok_and(|pattern| pattern.is_match(code));
    let is_impl = |head: &str| head.split_whitespace().rev().take(2).eq([owner, "impl"]);
    let has_new = blocks(code, 0..code.len()).into_iter().any(|block| {
        is_impl(&code[block.head]) && pattern!(r"\bfn\s+new\s*\(\s*\)").is_match(&code[block.body])
    });
    if has_new {
        Some(format!("{owner}::new()"))
    } else if has(format!(r"\bDefault\b([^;{{}}]*\bstruct|\s+for)\s+{owner}\b")) {
        Some(format!("{owner}::default()"))
    } else if has(format!(r"\bstruct\s+{owner}\s*(\([^)]|\{{\s*[^\s}}])")) {
        None
    } else {
        Some(format!("{owner} {{}}"))
    }
}

fn build(source: &Source, entry: EntryPoint, site: &BuildSite) -> Result<Built, Unbuilt> {
    let program = site.executable("program");
    let copy = site.folder.join(TREE).join(source.within(source)).with_file_name("queens_program.rs");
    for module in &source.project.companions {
        site.write(Path::new(TREE).join(source.within(module)), &module.text)?;
    }
    let built = |program: &Path| {
        let mut command = Command::new(program);
        command.env("RUST_BACKTRACE", "0");
        Built::new(command, explain)
    };
    let compile = |entry: EntryPoint, edition: &str, flags: &[&str]| {
        site.write(&copy, &unit(source, entry))?;
        let mut rustc = tool::RUSTC.find(site)?.command();
        rustc.args(["-O", "--cap-lints=allow", "--edition", edition]).args(flags);
        // Of two that fit, the later one holds.
        for (real, shown) in [(&site.folder.join(TREE), &source.project.shown), (&copy, &source.path)] {
            rustc.arg(format!("--remap-path-prefix={}={}", real.display(), shown.display()));
        }
        (site.run)(rustc.arg(&copy).arg("-o").arg(&program))
    };
    let mut failures = Vec::new();
    for edition in EDITIONS {
        match compile(entry, edition, &[])? {
            (_, true) => return Ok(built(&program)),
            // An older compiler lacks the newest edition.
            (messages, false) if messages.contains("`--edition`") && !failures.is_empty() => {}
            (messages, false) => failures.push((edition, messages)),
        }
    }

    if cargo::is_in_a_package(source) && !failures[0].1.contains("error[E0601]") {
        return match cargo::build(source, &unit(source, entry), site)? {
            Ok(program) => Ok(built(&program)),
            Err(messages) => Err(site.rejection("cargo", &messages, &copy, source).into()),
        };
    }
    let best = failures.iter().min_by_key(|(_, messages)| pattern!("(?m)^error").find_iter(messages).count());
    let (edition, messages) = best.expect("there are editions");
    let absent =
        pattern!(r"(?:unlinked crate|undeclared crate or module|missing crate|find crate for) `(\w+)`");
    if let Some(found) = pattern!(r"not found for module (`\w+`)").captures(messages) {
        return Err(left_out(source, &format!("the module {}", &found[1])).into());
    } else if let Some(found) = absent.captures(messages).filter(|found| !source.owns(&found[1])) {
        return Err(missing(source, &format!("the crate or module `{}`", &found[1])).into());
    } else if messages.contains("error[E0554]") {
        return Err(missing(source, "a nightly compiler").into());
    }
    // Without the driver, the messages are about the user's code alone.
    Err(match compile(EntryPoint::Main, edition, &["--crate-type=lib", "--emit=metadata"])? {
        (_, true) if messages.contains("error[E0601]") => Unbuilt::NoMain,
        (_, true) => misfit(source, messages).into(),
        (messages, false) => site.rejection("rustc", &messages, &copy, source).into(),
    })
}

/// The user's text, followed by what the judge supplies and by the driver.
fn unit(source: &Source, entry: EntryPoint) -> String {
    let code = &source.code;
    let mut edits = Vec::<Edit>::new();
    let mut rest = String::new();
    let is_a_judges = pattern!(r"\bimpl\s+Solution\b|\buse\s+(crate|super)::").is_match(code);
    if is_a_judges && !pattern!(r"\b(struct|enum|type|trait|mod)\s+Solution\b").is_match(code) {
        // In its author's crate, it came from another module.
        let import = pattern!(r"\b(pub\s+)?use\s+(crate|super)::([\w:]*\bSolution|\*)\s*;");
        let is_outermost = |found: &regex::Match| end_of_block(code, found.end()) == code.len();
        edits.extend(import.find_iter(code).filter(is_outermost).map(|found| (found.range(), String::new())));
        rest += "pub struct Solution;\n";
    }
    if let EntryPoint::Functions(names) = entry {
        edits.extend(main_name(code).map(|name| (name, "queens_driver_users_main".to_owned())));
        let offer = |Function { name, before }: Function| {
            format!(
                "({name:?}, |queens_driver_n| queens_driver::time(|| {before}{name}(queens_driver_n as _)).reply()),"
            )
        };
        let functions = within(code, 0..code.len(), "", None).into_iter();
        let offers: String = functions.filter(|function| names.contains(&function.name)).map(offer).collect();
        rest += &format!("mod queens_driver {{\n{}}}\n", include_str!("../../../drivers/driver.rs"));
        rest += &format!("fn main() {{ use queens_driver::Unknown; queens_driver::serve(&[{offers}]) }}\n");
    }
    format!("{}\n{rest}", edited(&source.text, edits))
}

/// Leaves out the advice to ask for a backtrace.
fn explain(errors: &str, _: &Source) -> Explained {
    pattern!("note: run with `RUST_BACKTRACE.*").replace(errors, "").trim().to_owned().into()
}
