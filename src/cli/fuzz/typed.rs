//! Which options were typed, as one at its default value looks like one that was left out.

use std::collections::BTreeSet;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

/// The names of their fields. It adds no option, and must be the command's first field, as clap
/// takes each option away when it fills that in.
pub struct Typed(BTreeSet<String>);

impl Typed {
    pub fn has(&self, field: &str) -> bool {
        self.0.contains(field)
    }

    /// One of the options of `A` that was typed, as `--name`, apart from these fields.
    pub fn one_of<A: Args>(&self, apart_from: &[&str]) -> Option<String> {
        let command = A::augment_args(Command::new("objemu"));
        let option = command.get_arguments().find(|option| {
            let field = option.get_id().as_str();
            self.has(field) && !apart_from.contains(&field)
        })?;
        let long = option.get_long().map(|name| format!("--{name}"));
        long.or(option.get_short().map(|letter| format!("-{letter}")))
    }
}

impl Args for Typed {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}

impl FromArgMatches for Typed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let fields = matches.ids().map(|id| id.as_str());
        let typed = fields.filter(|it| matches.value_source(it) == Some(ValueSource::CommandLine));
        Ok(Self(typed.map(str::to_owned).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|typed| *self = typed)
    }
}
