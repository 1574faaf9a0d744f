use crate::console::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Outcome {
        match self {}
    }
}

#[derive(clap::Args)]
pub struct TopicFlags {}

impl TopicFlags {
    pub fn apply(self, _settings: &mut byline::TopicSettings) {}
}
