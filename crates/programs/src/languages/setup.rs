//! Tells a fault of our own set-up from a fault of the user's file.

use queens_core::{Error, Failure};
use queens_sys::paths::without_folders;
use queens_sys::text::excerpt;

use crate::languages::{BuildSite, EntryPoint, Language, MARK, Source, Unbuilt};

impl Language {
    /// Builds and runs a tiny program that is known to be right, by itself and in the driver. If that fails,
    /// the error is [`Failure::Setup`], and nothing is known against any other file.
    pub fn check_setup(self, site: &BuildSite) -> Result<(), Error> {
        let definition = self.definition();
        let Some(wanted_tool) = definition.tool else { return Ok(()) };
        let tool = wanted_tool.find(site)?;
        let path = site.folder.join("sample").with_extension(definition.extensions[0]);
        let sample = Source::new(path, self, definition.sample.to_owned());
        let folder = site.folder.join("set-up");
        let site = BuildSite { folder: &folder, ..*site };

        let check = |entry: EntryPoint, wanted: &str| -> Result<(), Unbuilt> {
            let mut command = sample.build(entry, &site)?.command;
            match (site.run)(command.args(["twice", "-"]).current_dir(&folder))? {
                (said, true) if said.lines().any(|line| line == wanted) => Ok(()),
                (said, _) => Err(Error::Failed(Failure::Crash, excerpt(&said)).into()),
            }
        };
        let driver = EntryPoint::Functions(&["twice".to_owned()]);
        let said =
            match check(EntryPoint::Main, "42").and_then(|()| check(driver, &format!("{MARK}tasks list"))) {
                Ok(()) => return Ok(()),
                Err(Unbuilt::NoMain) => "its main was not found".to_owned(),
                Err(Unbuilt::Failed(Error::Failed(_, said))) => said,
                Err(Unbuilt::Failed(other)) => return Err(other),
            };
        let details = format!(
            "a small program that is known to be right fails with {} too:\n{}\n\
             Mend `{}` or the variables that it reads, or give another command in {}. If it only lacks the right to \
             some file, give --no-sandbox.",
            tool.version,
            without_folders(said.trim_end()),
            tool.name,
            wanted_tool.variable
        );
        Err(Error::Failed(Failure::Setup, details))
    }
}
