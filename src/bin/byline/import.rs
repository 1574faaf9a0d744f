use crate::console::Outcome;

#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self) -> Outcome {
        match self {}
    }
}

/// Reads files as one corpus, with warnings on standard error.
pub fn read_records(paths: &[std::path::PathBuf]) -> Outcome<Vec<byline::Record>> {
    use std::io::BufRead;
    let mut records = Vec::new();
    for path in paths {
        for line in std::io::BufReader::new(flate2::read::GzDecoder::new(std::fs::File::open(path)?)).lines()
        {
            let value: serde_json::Value = serde_json::from_str(&line?)?;
            let text = |key: &str| value[key].as_str().unwrap_or_default();
            let names = value["authors"].as_array().into_iter().flatten().filter_map(|name| name.as_str());
            let mut record = byline::Record::new(text("id"), text("text"), names);
            record.title = text("title").to_owned();
            record.year = value["year"].as_i64().map(|year| year as i32);
            records.push(record);
        }
    }
    Ok(records)
}
