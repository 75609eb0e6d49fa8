//! The languages. Each has a message file, which also holds its habits, such as its decimal mark.

use ezoc_core::named;

named! {
    /// The language of answers and errors.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Lang: "lang" {
        #[default]
        English = "en" | "english" | "anglais",
        French = "fr" | "french" | "francais",
    }
}

impl Lang {
    pub(crate) const fn messages(self) -> &'static str {
        match self {
            Self::English => include_str!("../messages/en.ftl"),
            Self::French => include_str!("../messages/fr.ftl"),
        }
    }

    /// A commented scenario to start from.
    #[doc(hidden)]
    pub const fn starter_scenario(self) -> &'static str {
        match self {
            Self::English => include_str!("../templates/scenario.en.toml"),
            Self::French => include_str!("../templates/scenario.fr.toml"),
        }
    }

    /// A commented rule set to start from.
    #[doc(hidden)]
    pub const fn starter_rules(self) -> &'static str {
        match self {
            Self::English => include_str!("../templates/rules.en.toml"),
            Self::French => include_str!("../templates/rules.fr.toml"),
        }
    }
}
