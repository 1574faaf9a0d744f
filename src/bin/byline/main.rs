//! The command line: arguments in, tables out.

mod ask;
mod audit;
mod console;
mod describe;
mod destination;
mod import;
mod outliers;
mod overview;
mod people;
mod reviewers;
mod train;

use std::io;
use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use crate::console::Outcome;

/// Author models for a corpus of papers. Tables go to standard output as CSV.
#[derive(Parser)]
#[command(name = "byline", version)]
enum Command {
    #[command(flatten)]
    Import(import::Command),
    #[command(flatten)]
    Train(train::Command),
    #[command(flatten)]
    Ask(ask::Command),
    #[command(flatten)]
    Describe(describe::Command),
    #[command(flatten)]
    Outliers(outliers::Command),
    #[command(flatten)]
    Overview(overview::Command),
    #[command(flatten)]
    Audit(audit::Command),
    #[command(flatten)]
    People(people::Command),
    #[command(flatten)]
    Reviewers(reviewers::Command),
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Import(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Ask(command) => command.run(),
        Command::Describe(command) => command.run(),
        Command::Outliers(command) => command.run(),
        Command::Overview(command) => command.run(),
        Command::Audit(command) => command.run(),
        Command::People(command) => command.run(),
        Command::Reviewers(command) => command.run(),
    }
}

/// Like every failure, a mistake in the arguments is one line.
fn parse() -> Outcome<Command> {
    Command::try_parse().map_err(|error| {
        if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
            error.exit();
        }
        let message = error.to_string();
        let cause = message.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        format!("{} (see --help)", cause.split_whitespace().collect::<Vec<_>>().join(" ")).into()
    })
}

fn main() -> ExitCode {
    match parse().and_then(run) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough.
        Err(error)
            if error.downcast_ref().is_some_and(|e: &io::Error| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("byline: {error}");
            ExitCode::FAILURE
        }
    }
}
