//! Puts messages into English or French, from one Fluent file per language.

use std::collections::HashMap;
use std::sync::OnceLock;

use ezoc_core::rules::{Filter, Term};
use ezoc_core::{Mp, Named, Phase, Set, Sky, named};
use ezoc_files::{Arg, Message, msg};
use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};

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

type Bundle = Box<FluentBundle<FluentResource>>;

/// The sentences of one language.
#[derive(Clone, Copy, Debug, Default)]
pub struct Words(pub Lang);

impl Words {
    /// The message file, which the page reads too.
    pub const fn source(self) -> &'static str {
        match self.0 {
            Lang::English => include_str!("../messages/en.ftl"),
            Lang::French => include_str!("../messages/fr.ftl"),
        }
    }

    /// A bundle of one message. Parsing the whole file would take longer than most commands do.
    fn bundle(self, id: &str) -> Option<&'static Bundle> {
        type Entries = HashMap<&'static str, (&'static str, OnceLock<Bundle>)>;
        static FILES: [OnceLock<Entries>; 2] = [const { OnceLock::new() }; 2];
        let entries = FILES[self.0.index()].get_or_init(|| {
            let source = self.source();
            let ends = source.match_indices('\n').map(|(at, _)| at + 1).filter(|&at| !source[at..].starts_with(' '));
            let entries = ends.scan(0, |start, end| Some(&source[std::mem::replace(start, end)..end]));
            entries.filter_map(|entry| Some((entry.split_once(' ')?.0, (entry, OnceLock::new())))).collect()
        });
        let (entry, bundle) = entries.get(id)?;
        Some(bundle.get_or_init(|| {
            let mut bundle = FluentBundle::new_concurrent(self.0.name().parse().into_iter().collect());
            bundle.set_use_isolating(false);
            bundle.add_resource_overriding(
                FluentResource::try_new((*entry).to_owned()).unwrap_or_else(|(partial, _)| partial),
            );
            Box::new(bundle)
        }))
    }

    /// The sentence with this id, if there is one.
    pub fn find(self, id: &str, args: &[(&'static str, Arg)]) -> Option<String> {
        let values = args.iter().map(|(name, arg)| {
            let value = match arg {
                Arg::Text(text) => FluentValue::from(text.replace(char::is_control, "\u{fffd}")),
                Arg::Number(number) => FluentValue::from(*number),
                Arg::Points(points) => FluentValue::from(self.mp(*points)),
                Arg::Word(noun, name) => FluentValue::from(self.term(noun, name)),
                Arg::Choices(noun, names) => {
                    let gloss = |name: &str| {
                        self.find(&format!("{noun}-{name}"), &[]).filter(|word| self.0 != Lang::English && word != name)
                    };
                    Vec::from_iter(
                        names
                            .iter()
                            .map(|name| gloss(name).map_or((*name).to_owned(), |word| format!("{name} ({word})"))),
                    )
                    .join(", ")
                    .into()
                }
            };
            (*name, value)
        });
        let (bundle, args, mut errors) = (self.bundle(id)?, values.collect::<FluentArgs<'_>>(), Vec::new());
        let text = bundle.format_pattern(bundle.get_message(id)?.value()?, Some(&args), &mut errors).into_owned();
        debug_assert!(errors.is_empty(), "{id}: {errors:?}");
        Some(text)
    }

    pub(crate) fn filled(self, id: &str, args: &[(&'static str, Arg)]) -> String {
        let text = self.find(id, args);
        debug_assert!(text.is_some(), "no message {id}");
        text.unwrap_or_else(|| id.to_owned())
    }

    /// A message in this language.
    pub fn say(self, message: Message) -> String {
        self.filled(message.id, &message.args)
    }

    pub(crate) fn term(self, noun: &str, name: &str) -> String {
        self.filled(&format!("{noun}-{name}"), &[])
    }

    /// A word of the game.
    pub fn word<T: Named>(self, value: T) -> String {
        self.term(T::NOUN, value.name())
    }

    pub(crate) fn decimal(self, number: impl ToString) -> String {
        if self.0 == Lang::French { number.to_string().replace('.', ",") } else { number.to_string() }
    }

    pub(crate) fn mp(self, points: Mp) -> String {
        self.decimal(points)
    }

    fn join(self, mut items: Vec<String>, last: Message) -> String {
        match items.pop() {
            Some(end) if !items.is_empty() => format!("{} {} {end}", items.join(", "), self.say(last)),
            only => only.unwrap_or_else(|| self.say(msg!("none"))),
        }
    }

    /// `a, b and c`.
    pub(crate) fn all_of(self, items: impl IntoIterator<Item = impl ToString>) -> String {
        self.join(items.into_iter().map(|item| item.to_string()).collect(), msg!("and"))
    }

    /// The first few, and a sign if there are more.
    pub(crate) fn some_of(self, items: impl IntoIterator<Item = impl ToString>) -> String {
        const FEW: usize = 8;
        let items: Vec<_> = items.into_iter().take(FEW + 1).map(|item| item.to_string()).collect();
        if items.len() > FEW { items[..FEW].join(", ") + "…" } else { self.all_of(items) }
    }

    /// `a, b or c`.
    pub(crate) fn any_of(self, items: impl IntoIterator<Item = String>) -> String {
        self.join(items.into_iter().collect(), msg!("or"))
    }

    pub(crate) fn any_word<T: Named>(self, set: Set<T>) -> String {
        self.any_of(set.iter().map(|value| self.word(value)))
    }

    /// The units that a rule speaks of.
    pub(crate) fn units(self, filter: &Filter) -> String {
        let term = |term: &Term| {
            let words = |negated: bool| {
                term.words
                    .iter()
                    .filter(move |word| word.negated == negated)
                    .map(|word| self.term(word.noun, word.name))
            };
            let wanted: Vec<_> = words(false)
                .chain((term.least_ma > 0).then(|| self.say(msg!("units-ma", ma = term.least_ma))))
                .collect();
            let wanted = if wanted.is_empty() { self.say(msg!("units-all")) } else { wanted.join(" + ") };
            if words(true).next().is_none() {
                wanted
            } else {
                self.say(msg!("units-except", units = wanted, except = self.any_of(words(true))))
            }
        };
        if filter.0.is_empty() {
            self.say(msg!("none"))
        } else {
            filter.0.iter().map(term).collect::<Vec<_>>().join(&self.say(msg!("units-or")))
        }
    }

    pub(crate) fn sky(self, sky: Sky) -> String {
        let extras = [(sky.storm, msg!("column-storm")), (sky.mud_lingers(), msg!("lingering-mud"))];
        let extras = extras.into_iter().filter(|(on, _)| *on).map(|(_, extra)| self.say(extra));
        [self.word(sky.weather)].into_iter().chain(extras).collect::<Vec<_>>().join(" + ")
    }

    /// `Axis movement phase, Frost`.
    pub(crate) fn moment(self, phase: Phase, sky: Sky) -> String {
        format!("{}, {}", self.word(phase), self.sky(sky))
    }
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}
