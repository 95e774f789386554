//! Asks Cargo for the packages of a workspace and their dependencies. It neither writes a file nor uses the network.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde::Deserialize;

use super::Answer;
use super::project::Stamps;

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    resolve: Option<Graph>,
}

#[derive(Deserialize)]
pub(super) struct Package {
    id: String,
    pub(super) name: String,
    pub(super) manifest_path: PathBuf,
    pub(super) targets: Vec<Target>,
    dependencies: Vec<Dependency>,
    #[serde(skip)]
    pub(super) is_member: bool,
}

#[derive(Deserialize)]
pub(super) struct Target {
    name: String,
    kind: Vec<String>,
    pub(super) src_path: PathBuf,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    rename: Option<String>,
    path: Option<PathBuf>,
}

#[derive(Default, Deserialize)]
struct Graph {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    /// The name of the crate in Rust.
    name: String,
    pkg: String,
}

impl Package {
    pub(super) fn dir(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    pub(super) fn library(&self) -> Option<&Target> {
        self.targets.iter().find(|target| target.kind.iter().any(|kind| kind.ends_with("lib")))
    }

    fn dependency(&self, name: &str) -> Option<&Dependency> {
        self.dependencies.iter().find(|it| it.rename.as_ref().unwrap_or(&it.name).replace('-', "_") == name)
    }

    pub(super) fn depends_on(&self, name: &str) -> bool {
        self.dependency(name).is_some()
    }

    pub(super) fn can_call_the_macro(&self) -> bool {
        self.dependencies.iter().any(|it| matches!(it.name.as_str(), "opsmith" | "opsmith-macros"))
    }
}

pub(super) struct Packages {
    /// The members of the workspace, and then those others that were needed.
    pub(super) all: Vec<Package>,
    manifest: PathBuf,
    /// It is slow to get and needs a lock file, so it is asked for only when a dependency has no path.
    graph: Option<Graph>,
}

impl Packages {
    pub(super) fn of_workspace(manifest: &Path, stamps: &mut Stamps) -> Answer<Packages> {
        // Any of these may be the workspace's, and be the reason for a failure.
        manifest.ancestors().skip(1).for_each(|folder| stamps.add(folder.join("Cargo.toml")));
        let Metadata { mut packages, workspace_root, .. } = metadata(manifest, &["--no-deps"])?;
        stamps.add(workspace_root.join("Cargo.lock"));
        for package in &mut packages {
            package.is_member = true;
            // Cargo finds further targets in these folders.
            for name in ["Cargo.toml", "src/lib.rs", "src/main.rs", "src/bin", "tests", "examples", "benches"] {
                stamps.add(package.dir().join(name));
            }
        }
        Ok(Packages { all: packages, manifest: manifest.to_owned(), graph: None })
    }

    /// The package whose library the code of the package `user` calls `name`.
    pub(super) fn named(&mut self, user: usize, name: &str) -> Option<usize> {
        let package = &self.all[user];
        if package.library().is_some_and(|library| library.name == name) {
            return Some(user);
        }
        if let Some(dir) = package.dependency(name).and_then(|it| it.path.clone()) {
            if self.all.iter().all(|known| known.dir() != dir) {
                self.add(metadata(&dir.join("Cargo.toml"), &["--no-deps"]).ok()?.packages);
            }
            return self.all.iter().position(|known| known.dir() == dir);
        }
        if self.graph.is_none() && !matches!(name, "std" | "core" | "alloc") {
            let whole = metadata(&self.manifest, &["--filter-platform", "host-tuple", "--all-features"]);
            let whole = whole.or_else(|_| metadata(&self.manifest, &["--filter-platform", "host-tuple"]));
            let (packages, graph) = whole.map(|it| (it.packages, it.resolve)).unwrap_or_default();
            self.add(packages);
            self.graph = Some(graph.unwrap_or_default());
        }
        let node = self.graph.as_ref()?.nodes.iter().find(|node| node.id == self.all[user].id)?;
        let edge = node.deps.iter().find(|edge| edge.name == name)?;
        self.all.iter().position(|known| known.id == edge.pkg)
    }

    fn add(&mut self, mut packages: Vec<Package>) {
        packages.retain(|package| self.all.iter().all(|known| known.id != package.id));
        self.all.extend(packages);
    }
}

fn metadata(manifest: &Path, flags: &[&str]) -> Answer<Metadata> {
    let mut command = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    command.args(["metadata", "--format-version=1", "--frozen", "--color=never"]).args(flags);
    // Cargo looks for its configuration from where it runs.
    command.current_dir(manifest.parent().unwrap_or(manifest)).stdin(Stdio::null());
    let output = command.output().map_err(|error| format!("cannot run `cargo`: {error}"))?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let messages = String::from_utf8_lossy(&output.stderr);
        let reason = messages.lines().find_map(|line| line.strip_prefix("error: ")).unwrap_or(messages.trim());
        format!("`cargo metadata` failed: {reason}")
    })
}
