//! Which of our crates may depend on which.

use xshell::Shell;

use crate::metadata::{Dependency, Metadata, Package};

fn violations(metadata: &Metadata) -> Vec<String> {
    let is_ours = |name: &str| metadata.packages.iter().any(|package| package.name == name);
    let mut violations = Vec::new();
    for Package { name: user, dependencies, .. } in &metadata.packages {
        for Dependency { name: used } in dependencies {
            if is_ours(used) && (user == "dem-grid" || layer(used) >= layer(user)) {
                violations.push(format!("{user} must not depend on {used}"));
            }
        }
    }
    violations
}

/// A crate may depend only on lower layers, and `dem-grid` on none.
fn layer(name: &str) -> u8 {
    match name {
        "noise-hash" => 0,
        "gloaming" => 2,
        "scenes" => 3,
        "xtask" => 4,
        _ => 1,
    }
}

pub fn check(shell: &Shell) -> anyhow::Result<()> {
    let violations = violations(&Metadata::read(shell)?);
    anyhow::ensure!(violations.is_empty(), "{}", violations.join("\n"));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_workspace_is_layered() {
        check(&crate::workspace_shell().unwrap()).unwrap();
    }

    #[test]
    fn sideways_and_upward_dependencies_are_named() {
        let json = r#"{"target_directory": "", "packages": [
            {"name": "noise-hash", "dependencies": [{"name": "libm"}, {"name": "sea-rays"}]},
            {"name": "sea-rays", "dependencies": [{"name": "noise-hash"}, {"name": "dem-grid"}]},
            {"name": "dem-grid", "dependencies": [{"name": "noise-hash"}]},
            {"name": "fuel-bed", "dependencies": [{"name": "sea-rays", "kind": "dev"}]}]}"#;
        assert_eq!(
            violations(&serde_json::from_str(json).unwrap()),
            [
                "noise-hash must not depend on sea-rays",
                "sea-rays must not depend on dem-grid",
                "dem-grid must not depend on noise-hash",
                "fuel-bed must not depend on sea-rays"
            ]
        );
    }
}
