//! `rules show`: every figure in force, with its origin.

use ezoc_core::rules::Rules;
use ezoc_words::{Arg, msg};

use crate::report::Report;
use crate::{Board, Error, Origin, Referee};

parts! {
    /// One figure of a rule set.
    pub struct Figure {
        /// Its key in a rule set file, with dots between the parts.
        pub key: String,
        /// Its value, as a rule set spells it.
        pub value: String,
        /// Where it comes from.
        pub origin: Origin,
    }
}

reply! {
    /// The rules in force.
    pub struct RulesReply {
        /// The rule set's name or path.
        pub name: String,
        /// Every figure.
        pub figures: Vec<Figure>,
        /// The keys of the figures that are ezoc's own, not the publisher's.
        pub stand_ins: Vec<String>,
    }
}

impl Referee {
    /// Every figure of a rule set: a built-in one's name, or a path.
    pub fn rules(&self, rules: &str) -> Result<RulesReply, Error> {
        Ok(self.list_rules(&*self.rule_set(Some(rules))?))
    }

    fn list_rules(&self, rules: &Rules) -> RulesReply {
        let words = self.words;
        let mut report = Report::default();
        let figures: Vec<_> = rules
            .entries()
            .map(|entry| Figure { key: entry.key.clone(), value: entry.text.clone(), origin: entry.origin })
            .collect();
        report.line(&words.say(msg!(RulesHeading { name: &rules.name }))).gap();
        for (table, own) in by_table(figures.iter()) {
            let mut rows: Vec<(Origin, Vec<String>)> = Vec::new();
            for (key, figure) in own {
                let setting = format!("{key}\u{a0}=\u{a0}{}", figure.value);
                match rows.iter_mut().find(|(origin, _)| *origin == figure.origin) {
                    Some((_, settings)) => settings.push(setting),
                    None => rows.push((figure.origin, vec![setting])),
                }
            }
            report.line(table);
            for (origin, settings) in rows {
                report.item(&format!("  {:18}", format!("[{}]", words.word(origin))), &settings.join("; "));
            }
        }
        let stand_ins = || figures.iter().filter(|figure| figure.origin == Origin::StandIn);
        report
            .gap()
            .line(&words.say(msg!(RulesStandIns { count: stand_ins().count(), origin: Arg::word(Origin::StandIn) })));
        let rows = by_table(stand_ins())
            .into_iter()
            .map(|(table, own)| vec![table.to_owned(), own.iter().map(|(key, _)| *key).collect::<Vec<_>>().join(", ")]);
        report.table("  ", &rows.collect::<Vec<_>>());
        let stand_ins = stand_ins().map(|figure| figure.key.clone()).collect();
        let report = report.text().replace('\u{a0}', " ");
        RulesReply { name: rules.name.clone(), stand_ins, figures, report }
    }
}

impl Board {
    /// Every figure of the rules that this board is under.
    pub fn rules(&self) -> RulesReply {
        self.referee.list_rules(self.position().rules())
    }
}

/// Figures by the table that holds them, each with the last part of its key.
fn by_table<'a>(figures: impl Iterator<Item = &'a Figure>) -> Vec<(&'a str, Vec<(&'a str, &'a Figure)>)> {
    let mut tables: Vec<(&str, Vec<_>)> = Vec::new();
    for (figure, (table, key)) in figures.filter_map(|figure| Some((figure, figure.key.rsplit_once('.')?))) {
        match tables.iter_mut().rfind(|(other, _)| *other == table) {
            Some((_, own)) => own.push((key, figure)),
            None => tables.push((table, vec![(key, figure)])),
        }
    }
    tables
}
