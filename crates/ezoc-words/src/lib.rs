//! What ezoc says. A [`Message`] is a value, checked when the code is compiled; [`Words`] puts it into a language.
//!
//! Its interface may change in any release: programs should depend on `ezoc-api`.

mod lang;
mod message;
mod phrases;
mod vocabulary;
mod words;

pub use lang::Lang;
pub use message::{Arg, Message};
pub use phrases::capital;
pub use words::Words;

/// A type for each message of `messages/en.ftl`, for [`msg!`].
pub mod messages {
    use std::borrow::Cow;

    use crate::{Arg, Message};

    include!(concat!(env!("OUT_DIR"), "/messages.rs"));
}
