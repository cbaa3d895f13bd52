//! `include_dir!` does not tell cargo about the folder that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=guest/sdk/include");
}
