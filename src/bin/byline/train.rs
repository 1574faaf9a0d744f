use std::path::PathBuf;

use byline::{Model, People, Project, Settings};
use clap::{Args, Subcommand};

use crate::console::{Outcome, open_project, progress_bar, table};
use crate::destination::Destination;
use crate::import::warn;
use crate::outliers::TopicFlags;

#[derive(Subcommand)]
pub enum Command {
    /// Train models on all the papers and authors of the files, and write a project file
    Train {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The project file to write
        #[arg(long, value_name = "PROJECT")]
        out: PathBuf,
        /// The models to train
        #[arg(long, value_delimiter = ',', default_value = "ranking,match,topics")]
        models: Vec<Model>,
        #[command(flatten)]
        flags: SettingFlags,
    },
    /// List the words that the ranking model associates with an author: word,score,papers
    Words {
        project: PathBuf,
        author: String,
        /// How many words to list
        #[arg(long, value_name = "N", default_value_t = 20)]
        top: usize,
    },
}

#[derive(Args, Clone)]
pub struct SettingFlags {
    /// The same seed gives the same models [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// How names become people [default: resolve]
    #[arg(long, value_name = "HOW")]
    people: Option<People>,
    /// How strongly the ranking model holds back common words [default: 0.1]
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    lambda_c: Option<f32>,
    /// Passes of the ranking model over the papers [default: by the size of the corpus]
    #[arg(long, value_name = "N")]
    epochs: Option<u32>,
    #[command(flatten)]
    topics: TopicFlags,
    /// Leave the titles out
    #[arg(long)]
    no_titles: bool,
    /// The languages whose stop lists apply, such as en,de [default: en, and the texts' own]
    #[arg(long, value_name = "CODES", value_delimiter = ',')]
    stop_lists: Option<Vec<String>>,
    /// Keep stop words, numbers and single letters
    #[arg(long, conflicts_with = "stop_lists")]
    no_stop_words: bool,
    /// The fewest papers that must hold a word; 1 keeps all [default: 2]
    #[arg(long, value_name = "N")]
    min_papers: Option<u32>,
}

impl SettingFlags {
    fn apply(self, mut settings: Settings) -> Settings {
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.people = self.people.unwrap_or(settings.people);
        settings.ranking.lambda_c = self.lambda_c.unwrap_or(settings.ranking.lambda_c);
        settings.ranking.epochs = self.epochs;
        self.topics.apply(&mut settings.topics);
        settings.words.use_titles = !self.no_titles;
        settings.words.min_papers = self.min_papers;
        if let Some(languages) = self.stop_lists {
            settings.words.stop_lists = languages;
        }
        if self.no_stop_words {
            settings.words.keep_stop_words();
        }
        settings
    }
}

impl Command {
    pub fn run(self) -> Outcome {
        match self {
            Self::Train { files, out, models, flags } => {
                let destination = Destination::check(out, &files)?;
                let mut project = Project::default();
                // Once to refuse a mistake at once, and again to overrule the stop list that comes with the papers.
                project.set_settings(flags.clone().apply(Settings::default()))?;
                warn(&project.add_files(&files, progress_bar())?);
                project.set_settings(flags.apply(project.settings().clone()))?;
                project.train(&models, progress_bar())?;
                destination.write(&project)
            }
            Self::Words { project, author, top } => {
                let words = open_project(&project)?.author_words(&author, top)?;
                let mut table = table(&["word", "score", "papers"])?;
                for word in words {
                    table.row([
                        word.word,
                        word.score.to_string(),
                        word.papers.unwrap_or_default().to_string(),
                    ])?;
                }
                Ok(table.finish()?)
            }
        }
    }
}
