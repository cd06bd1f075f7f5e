//! One request to the engine, with every way of not being answered in one type.

use protocol::{Failure, Reply, Request};

use crate::engine::{Asker, EngineError};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unanswered {
    /// A newer request's answer will follow.
    Superseded,
    Stopped,
    /// The engine has dropped the picture that the request names.
    Forgotten,
    Failed(String),
}

/// `pick` takes the answer out of the reply that matches the request.
pub async fn ask_for<T>(
    asker: Asker,
    request: Request,
    pick: fn(Reply) -> Option<T>,
) -> Result<T, Unanswered> {
    match asker.ask(request).await {
        Ok(Reply::Failed(Failure::Stopped)) | Err(EngineError::Stopped) => Err(Unanswered::Stopped),
        Ok(Reply::Failed(Failure::Forgotten)) => Err(Unanswered::Forgotten),
        Ok(Reply::Failed(Failure::Refused(reason))) | Err(EngineError::Failed(reason)) => {
            Err(Unanswered::Failed(reason))
        }
        Err(EngineError::Superseded) => Err(Unanswered::Superseded),
        Ok(reply) => pick(reply)
            .ok_or_else(|| Unanswered::Failed("The engine answered another question.".into())),
    }
}

impl Unanswered {
    /// A sentence for the reader.
    pub fn reason(&self) -> String {
        match self {
            Unanswered::Superseded => EngineError::Superseded.to_string(),
            Unanswered::Stopped => Failure::Stopped.to_string(),
            Unanswered::Forgotten => Failure::Forgotten.to_string(),
            Unanswered::Failed(reason) => reason.clone(),
        }
    }
}
