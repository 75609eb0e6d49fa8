//! Puts messages into a language.

use std::sync::OnceLock;

use ezoc_core::{Mp, Named};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

use crate::{Arg, Lang, Message, msg};

/// The sentences of one language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Words(pub Lang);

fn bundle_of(lang: Lang, source: &str) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new_concurrent(lang.name().parse().into_iter().collect());
    bundle.set_use_isolating(false);
    // The build has refused any file with an error in it.
    bundle.add_resource_overriding(FluentResource::try_new(source.to_owned()).unwrap_or_else(|(whole, _)| whole));
    bundle
}

impl Words {
    /// The message file, which the page reads too.
    pub const fn source(self) -> &'static str {
        self.0.messages()
    }

    fn bundle(self) -> &'static FluentBundle<FluentResource> {
        static BUNDLES: [OnceLock<FluentBundle<FluentResource>>; Lang::ALL.len()] =
            [const { OnceLock::new() }; Lang::ALL.len()];
        BUNDLES[self.0.index()].get_or_init(|| bundle_of(self.0, self.source()))
    }

    /// A message in this language.
    pub fn say(self, message: Message) -> String {
        let text = self.find(&message);
        debug_assert!(text.is_some(), "no message {}", message.id);
        text.unwrap_or_else(|| message.id.into_owned())
    }

    /// The same for a message that need not exist.
    pub fn find(self, message: &Message) -> Option<String> {
        let pattern = self.bundle().get_message(&message.id)?.value()?;
        let args: FluentArgs<'_> = message.args.iter().map(|(name, arg)| (*name, self.value(arg))).collect();
        let mut errors = Vec::new();
        let text = self.bundle().format_pattern(pattern, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{}: {errors:?}", message.id);
        Some(text)
    }

    fn value(self, arg: &Arg) -> FluentValue<'static> {
        match arg {
            Arg::Text(text) => text.replace(char::is_control, "\u{fffd}").into(),
            Arg::Number(number) => (*number).into(),
            Arg::Points(points) => self.mp(*points).into(),
            Arg::Word(noun, name) => self.term(noun, name).into(),
            Arg::Choices(noun, names) => {
                Vec::from_iter(names.iter().map(|name| self.glossed(noun, name))).join(", ").into()
            }
        }
    }

    /// A value as it is typed, and what it means to a reader of another language.
    fn glossed(self, noun: &str, name: &str) -> String {
        match self.translation(noun, name) {
            Some(word) if word != name => format!("{name} ({word})"),
            _ => name.to_owned(),
        }
    }

    /// The word for a name, unless this language is English, in which the names are.
    pub fn translation(self, noun: &str, name: &str) -> Option<String> {
        self.find(&Message::named(noun, name)).filter(|_| self.0 != Lang::English)
    }

    /// A word that is known only by its name.
    pub fn term(self, noun: &str, name: &str) -> String {
        self.say(Message::named(noun, name))
    }

    /// A word of the game.
    pub fn word<T: Named>(self, value: T) -> String {
        self.say(Message::about(value))
    }

    /// Whether spreadsheets in this language part their cells by semicolons, as the comma is taken.
    pub fn has_decimal_comma(self) -> bool {
        self.say(msg!(DecimalMark)) == ","
    }

    pub fn decimal(self, number: impl ToString) -> String {
        let text = number.to_string();
        if text.contains('.') { text.replace('.', &self.say(msg!(DecimalMark))) } else { text }
    }

    pub fn mp(self, points: Mp) -> String {
        self.decimal(points)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_can_use_a_term_and_another_message() {
        let bundle = bundle_of(Lang::French, "-mp = PM\ncost = 2 { -mp }\nbill = Total : { cost }\n");
        let pattern = bundle.get_message("bill").unwrap().value().unwrap();
        assert_eq!(bundle.format_pattern(pattern, None, &mut Vec::new()), "Total : 2 PM");
    }

    #[test]
    fn points_take_the_decimal_mark_of_the_language() {
        let half = msg!(Points { points: Mp::from_halves(3) });
        assert!(Words(Lang::English).say(half.clone()).starts_with("1.5"));
        assert!(Words(Lang::French).say(half).starts_with("1,5"));
    }
}
