use std::fmt;

/// What went wrong and where. It displays as one sentence for the user: the place, the cause and what to do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    place: Place,
    message: String,
}

/// The cause of an [`Error`], for programs that treat causes differently.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file does not hold what it should.
    InvalidInput,
    /// A setting or an argument is not allowed.
    InvalidArgument,
    /// The author, paper or word that was named is not there.
    NotFound,
    /// There are too few papers, authors or words for what was asked.
    TooLittleData,
    /// A model that is needed has not been trained.
    Untrained,
    /// The project changed after a result was asked for.
    OutOfDate,
    /// No assignment meets the constraints.
    Infeasible,
    /// The input is past a stated limit.
    Limit,
    /// A job was stopped before it had a result.
    Stopped,
    /// Reading or writing failed.
    Io,
}

/// Where in the user's files an [`Error`] lies, as far as that is known.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<usize>,
}

/// The result of anything in Byline that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Self { kind, place: Place::default(), message }
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub(crate) fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.place.file = Some(file.to_string());
        self
    }

    pub(crate) fn at_line(mut self, line: usize) -> Self {
        self.place.line = Some(line);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.place.file, self.place.line) {
            (Some(file), Some(line)) => write!(formatter, "{file}, line {line}: ")?,
            (Some(file), None) => write!(formatter, "{file}: ")?,
            (None, Some(line)) => write!(formatter, "Line {line}: ")?,
            (None, None) => {}
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// An [`Error`] of a kind, with a formatted message.
macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format!($($message)+))
    };
}

/// Returns an [`error!`] unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($error:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($($error)+));
        }
    };
}

pub(crate) use {ensure, error};

/// Refuses a setting outside its range. NaN is outside every range.
pub(crate) fn check_range<T: PartialOrd + fmt::Display>(name: &str, value: T, low: T, high: T) -> Result<()> {
    let is_within = value >= low && value <= high;
    ensure!(is_within, InvalidArgument, "{name} must be between {low} and {high}, but is {value}.");
    Ok(())
}
