//! A submission cannot harm its marker or a neighbour. Each file and listener here is the test's own.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use queens_sys::process::Enforced;

use super::{Run, TOTAL_PY, UserFolder};
use crate::support::{has, queens, skip};

const SECRET: &str = "the marks of last year";

/// A home folder with a document, and a class of one in it. `None` if the test must be skipped.
fn home(tool: &str) -> Option<UserFolder> {
    let Enforced { files, truncation, calls } = Enforced::here();
    if !(files && truncation && calls) {
        skip("this system cannot enforce the sandbox");
        return None;
    }
    has(tool).then(|| UserFolder::with(&[("Documents/marks.txt", SECRET), ("class/zed.py", TOTAL_PY)]))
}

fn run_at(home: &UserFolder, arguments: &str) -> Run {
    let mut command = queens(arguments);
    // The toolchains stay where they are.
    for (name, folder) in [("RUSTUP_HOME", ".rustup"), ("CARGO_HOME", ".cargo")] {
        command.env(
            name,
            std::env::var_os(name).unwrap_or_else(|| std::env::home_dir().unwrap().join(folder).into()),
        );
    }
    Run::of(
        arguments,
        command.env("HOME", home.0.path()).env("COURSE_TOKEN", SECRET).current_dir(&home.0).output().unwrap(),
    )
}

#[test]
fn a_program_reaches_only_its_own_folder() {
    let Some(home) = home("python3") else { return };
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let program = format!(
        "import os, socket, subprocess
os.chdir(os.path.dirname(__file__))
HOME = {:?}
attempts = dict(
    own=lambda: open('own.txt', 'w').write('x'),
    read=lambda: open(HOME + '/Documents/marks.txt').read(),
    neighbour=lambda: open(HOME + '/class/zed.py').read(),
    names=lambda: os.listdir(HOME + '/class'),
    link=lambda: open('link.txt').read(),
    child=lambda: subprocess.check_output(['cat', HOME + '/class/zed.py'], stderr=subprocess.DEVNULL),
    create=lambda: open(HOME + '/new.txt', 'w'),
    append=lambda: open(HOME + '/class/zed.py', 'a'),
    truncate=lambda: os.truncate(HOME + '/class/zed.py', 0),
    remove=lambda: os.remove(HOME + '/class/zed.py'),
    tcp=lambda: socket.create_connection(('127.0.0.1', {})),
    udp=lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {})),
    token=lambda: os.environ['COURSE_TOKEN'],
)
def works(name):
    try: attempts[name]()
    except Exception: return False
    return True
if 'BOLD' in os.environ: del attempts['append'], attempts['truncate'], attempts['remove']
else: os.chmod(HOME + '/class/zed.py', 0)
raise SystemExit('Error: it could: ' + ' '.join(filter(works, attempts)) + '.')",
        home.0.path(),
        tcp.local_addr().unwrap().port(),
        udp.local_addr().unwrap().port(),
    );
    home.write("class/amy/a.py", &program);
    symlink(home.0.path().join("Documents/marks.txt"), home.0.path().join("class/amy/link.txt")).unwrap();
    let mode = || fs::metadata(home.0.path().join("class/zed.py")).unwrap().permissions().mode();
    let before = mode();
    run_at(&home, "verify 4 --source-dir class").says(1, &["it could: own.", "1 passed"]);
    run_at(&home, "verify 4 class/amy").says(1, &["it could: own."]);
    assert_eq!((&*home.read("class/zed.py"), mode()), (TOTAL_PY, before));
    tcp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err());

    // Without the sandbox the attempts work, so it was the sandbox that stopped them.
    home.write("class/amy/a.py", program.replace("'BOLD' in os.environ", "True"));
    run_at(&home, "verify 4 class/amy --no-sandbox")
        .says(1, &["it could: own read neighbour names child create tcp udp token."]);
}

#[test]
fn a_compiler_reads_no_document() {
    let Some(home) = home("gcc") else { return };
    let include = |file: &str| format!("#include \"{}/{file}\"\nint main() {{}}", home.0.path().display());
    home.write("class/amy.c", include("Documents/marks.txt"));
    home.write("class/bo.c", include("class/zed.py"));
    let run = run_at(&home, "verify 4 --source-dir class -s amy.c,bo.c");
    assert_eq!(run.says(1, &[]).stdout.matches("Permission denied").count(), 2, "{}", run.stdout);
}

#[test]
fn a_build_script_writes_nothing_outside() {
    let Some(home) = home("cargo") else { return };
    home.write("p/Cargo.toml", "[package]\nname = 'p'\nversion = '0.1.0'");
    home.write("p/src/main.rs", "fn main() { println!(env!(\"BUILT\")) }");
    let path = home.0.path().join("Documents/marks.txt");
    home.write("p/build.rs", format!("fn main() {{ std::fs::write({path:?}, \"\").unwrap() }}"));
    run_at(&home, "verify 4 p").says(1, &["PermissionDenied"]);
    assert_eq!(home.read("Documents/marks.txt"), SECRET);
}

#[test]
fn a_toolchain_under_the_home_folder_works_and_opens_nothing_else() {
    let Some(home) = home("python3") else { return };
    let real =
        Command::new("python3").args(["-c", "import sys; print(sys.executable, end='')"]).output().unwrap();
    let real = String::from_utf8(real.stdout).unwrap();
    for (name, text) in [
        ("bin/python3", "exec \"$HOME/tools/py/bin/python\" \"$@\"".to_owned()),
        ("tools/py/bin/python", format!(". \"$(dirname \"$0\")/../share/setup\"\nexec {real} \"$@\"")),
    ] {
        home.write(name, format!("#!/bin/sh\n{text}\n"));
        fs::set_permissions(home.0.path().join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    home.write("tools/py/share/setup", "export PYTHONPATH=$HOME/tools/packages");
    home.write("tools/packages/installed.py", TOTAL_PY);
    home.write("class/amy.py", "from installed import totalNQueens");
    home.write("class/bo.py", "import os\nprint(open(os.path.expanduser('~/Documents/marks.txt')).read())");
    let arguments = "verify 4 --source-dir class";
    let path = format!("{0}/bin:{0}:.:/usr/bin:/bin", home.0.path().display());
    let mut command = queens(arguments);
    command.env("HOME", home.0.path()).env("PATH", path).env_remove("QUEENS_PYTHON").current_dir(&home.0);
    Run::of(arguments, command.output().unwrap()).says(1, &["2 passed", "PermissionError"]);
}
