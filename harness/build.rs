//! Rebuilds the binary when a file that it embeds changes.

fn main() {
    for folder in ["scenarios", "fixtures", "snapshots"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
