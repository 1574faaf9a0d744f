use std::fmt;

/// What went wrong, in one sentence meant for the user: the cause, the place and what to do.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

/// The result of anything in Byline that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Returns an [`Error`] with the formatted message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::Error::new(format!($($message)+)));
        }
    };
}
pub(crate) use ensure;

/// Refuses a setting outside its range. NaN is outside every range.
pub(crate) fn check_range<T: PartialOrd + fmt::Display>(name: &str, value: T, low: T, high: T) -> Result<()> {
    ensure!(value >= low && value <= high, "{name} must be between {low} and {high}, but is {value}.");
    Ok(())
}
