//! `objemu completions`.

use clap::{Arg, CommandFactory};
use clap_complete::Shell;

use super::{Command, Failure, print};

/// Print the script with which a shell completes objemu's arguments.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  objemu completions bash > ~/.local/share/bash-completion/completions/objemu
  objemu completions zsh > ~/.zfunc/_objemu
  objemu completions fish > ~/.config/fish/completions/objemu.fish")]
pub struct Completions {
    /// The shell to write it for
    #[arg(value_name = "SHELL", ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> Result<i32, Failure> {
        let mut command = Command::command().mut_subcommands(|each| each.mut_args(without_colons));
        // The generator panics if a write fails, as one to a closed pipe does.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "objemu", &mut script);
        let mut script = String::from_utf8_lossy(&script).into_owned();
        if self.shell == Shell::Zsh {
            // With two colons before a list of files, zsh offers no option after the first file.
            script = script.replace("\n'*::", "\n'*:");
        }
        print(|out| out.write_all(script.as_bytes()))?;
        Ok(0)
    }
}

/// The generator does not escape a value's name, and zsh would run what follows a colon in it.
fn without_colons(argument: Arg) -> Arg {
    match argument.get_value_names() {
        Some([name]) if name.contains(':') => argument.value_name("VALUE"),
        _ => argument,
    }
}
