//! What cargo knows about the workspace.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use xshell::{Shell, cmd};

#[derive(Deserialize)]
pub struct Metadata {
    pub packages: Vec<Package>,
    pub target_directory: PathBuf,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub description: Option<String>,
    pub keywords: Vec<String>,
    pub categories: Vec<String>,
    pub rust_version: Option<String>,
    pub features: BTreeMap<String, Vec<String>>,
    pub dependencies: Vec<Dependency>,
    /// Present only if publishing is restricted.
    publish: Option<Vec<String>>,
}

/// Of any kind: normal, development, build, optional or for one target.
#[derive(Deserialize)]
pub struct Dependency {
    pub name: String,
}

impl Metadata {
    pub fn read(shell: &Shell) -> anyhow::Result<Self> {
        let json = cmd!(shell, "cargo metadata --format-version 1 --no-deps").read()?;
        Ok(serde_json::from_str(&json)?)
    }

    pub fn published(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter().filter(|package| package.publish.is_none())
    }
}
