//! The terrain cost table.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use ezoc_core::rules::{Cost, Feature, Filter, Origin, RuleError, Rules, Term};
use ezoc_core::{Mp, Named, Weather};
use ezoc_words::{Arg, msg};

use super::Cell;
use super::cells::{Sheet, heading, open};
use crate::rule_fault::explain;
use crate::{FORMAT, Fault, Faults, Store, built_in_rules};

/// The grounds that a heading names: `Mud`, or `Snow/Arctic`.
fn grounds(text: &str) -> Vec<Weather> {
    let words = heading(&text.replace([',', '&', '+'], " "));
    let words = words.split('-').filter(|word| !["or", "ou", "and", "et", "storm", "tempete"].contains(word));
    words.map(Weather::parse).collect::<Option<_>>().unwrap_or_default()
}

/// Sets the costs in a spreadsheet. A figure counts as from the player's card, unless it keeps its `*`
/// or merely repeats one that is no stand-in.
pub fn apply_terrain(rules: &mut Rules, path: &Path, store: &Store, faults: &Faults) {
    let Some(sheets) = open(path, store, faults) else { return };
    let mut typed = Typed::new();
    if sheets.iter().filter_map(|sheet| apply_sheet(rules, sheet, &mut typed, faults)).count() == 0 {
        return faults.add(*Fault::about(path, msg!(SheetNoTerrainHeadings)));
    }
    for sheet in sheets.iter().filter(|sheet| super::is_strange(sheet)) {
        sheet.warn(faults, msg!(SheetNotOfTerrain));
    }
}

/// For each figure's key, what an earlier sheet has for it, and that sheet's name.
type Typed = BTreeMap<String, (String, String)>;

/// The units that a sheet is named after, such as `Foot`; empty if it is named after none.
fn units_of_tab(tab: &str) -> &str {
    let names_units = |term: &Term| !term.words.is_empty() && term.words.iter().all(|word| word.noun != Weather::NOUN);
    if Filter::parse(tab).is_ok_and(|filter| matches!(&filter.0[..], [term] if names_units(term))) { tab } else { "" }
}

fn find(cells: &[String], names: &[&str]) -> Option<usize> {
    cells.iter().position(|cell| names.contains(&heading(cell).as_str()))
}

fn feature_column(cells: &[String]) -> Option<usize> {
    find(cells, &["terrain", "feature", "type", "terrain-type", "type-de-terrain"])
}

/// The place of the row of headings.
pub(super) fn top(sheet: &Sheet) -> Option<usize> {
    sheet.rows.iter().position(|(_, cells)| {
        let weathers = cells.iter().filter(|cell| !grounds(cell).is_empty()).count();
        weathers >= 2 || (weathers == 1 && feature_column(cells).is_some())
    })
}

fn apply_sheet(rules: &mut Rules, sheet: &Sheet, typed: &mut Typed, faults: &Faults) -> Option<()> {
    let top = top(sheet)?;
    let (top_row, headings) = &sheet.rows[top];
    let features = feature_column(headings).unwrap_or(0);
    let units = find(headings, &["units", "unit", "unites", "unite", "who", "pour"]);
    let mut columns: Vec<_> = headings
        .iter()
        .enumerate()
        .flat_map(|(at, text)| grounds(text).into_iter().map(move |ground| (ground, at)))
        .collect();
    columns.sort();
    for (at, text) in
        headings.iter().enumerate().filter(|&(at, text)| !text.is_empty() && at != features && Some(at) != units)
    {
        if grounds(text).is_empty() && !sheet.is_format(text, sheet.place(*top_row, at), faults) {
            faults.add(
                Fault::from(msg!(SheetUnknownColumn { found: Arg::quoted(text) }))
                    .warning()
                    .at(sheet.place(*top_row, at)),
            );
        }
    }
    if let Some(pair) = columns.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        faults.add(Fault::from(msg!(SheetColumnTwice { key: pair[0].0.name() })).at(sheet.place(*top_row, pair[1].1)));
    }
    let before = rules.clone();
    let of_tab = units_of_tab(&sheet.tab);
    let mut seen = HashSet::new();
    for (row, cells) in sheet.rows[top + 1..].iter().filter(|(_, cells)| cells != headings) {
        let cell = |at: usize| cells.get(at).map_or("", String::as_str);
        if columns.iter().all(|&(_, at)| cell(at).is_empty()) {
            continue;
        }
        if cells.len() > headings.len() {
            faults.add(Fault::from(msg!(SheetExtraCells)).at(sheet.place(*row, headings.len())));
        }
        let who = units.map(cell).filter(|who| !who.is_empty()).unwrap_or("all");
        let who = &who.split(',').map(|term| format!("{term} {of_tab}")).collect::<Vec<_>>().join(",");
        let filter = Filter::parse(who).map_err(|wanted| Box::new(explain(&RuleError::Value(wanted), &[], who.trim())));
        let feature = faults.keep(Fault::word::<Feature>(cell(features)), || sheet.place(*row, features));
        let Some((feature, filter)) = feature.zip(faults.keep(filter, || sheet.place(*row, units.unwrap_or(0)))) else {
            continue;
        };
        for term in filter.0 {
            if !seen.insert((feature, term.to_string())) {
                faults.add(
                    Fault::from(msg!(SheetRowTwice { feature: Arg::word(feature) })).at(sheet.place(*row, features)),
                );
            }
            let line = before.terrain().iter().find(|line| line.feature == feature && line.units == term);
            for &(ground, at) in columns.iter().filter(|&&(_, at)| !cell(at).is_empty()) {
                let text = cell(at).trim_end_matches(['*', ' ']);
                let starred = cell(at).ends_with('*');
                let in_force = line.and_then(|line| line.costs[ground]);
                let is_same = in_force.is_some_and(|cost| Cost::read_for(feature, text) == Ok(*cost));
                let is_untouched = starred && is_built_in_stand_in(&before, feature, &term, ground, text);
                let was = in_force.map(|cost| before.entry(cost.rule));
                // Setting Snow has set Arctic too, so what was in force is set again.
                let kept = was.filter(|was| is_untouched && was.is_the_players());
                let text = kept.map_or(text, |kept| &kept.text);
                let origin = match kept.or(was.filter(|_| is_same)).map(|entry| entry.origin) {
                    Some(origin) if starred || origin != Origin::StandIn => origin,
                    _ => Origin::Card,
                };
                let key = ["terrain", feature.name(), &term.to_string(), ground.name()];
                if let Some((other, tab)) = typed.insert(key.join("."), (text.to_owned(), sheet.tab.clone()))
                    && tab != sheet.tab
                    && Cost::read_for(feature, &other) != Cost::read_for(feature, text)
                {
                    let clash = msg!(SheetsDisagree { sheet: Arg::quoted(&tab), other: Arg::quoted(&other) });
                    faults.add(Fault::from(clash).at(sheet.place(*row, at)));
                }
                if let Err(error) = rules.set(&key, text, origin) {
                    faults.add(
                        explain(&error, &key, text)
                            .hint(is_date(text).then(|| msg!(HintHalfDate)))
                            .at(sheet.place(*row, at)),
                    );
                }
            }
        }
    }
    Some(())
}

/// A cell that the player has left as it was exported says nothing of their card, and replaces no figure of theirs.
fn is_built_in_stand_in(rules: &Rules, feature: Feature, units: &Term, ground: Weather, text: &str) -> bool {
    let Some(edition) = built_in_rules(&rules.base) else { return false };
    let line = edition.terrain().iter().find(|line| line.feature == feature && line.units == *units);
    let cost = line.and_then(|line| line.costs[ground]);
    cost.is_some_and(|cost| {
        Cost::read_for(feature, text) == Ok(*cost) && edition.entry(cost.rule).origin == Origin::StandIn
    })
}

/// What a spreadsheet makes of `1/2`: `01/02/2026`, `2026-02-01`, `02-Jan`, or the day's number.
fn is_date(text: &str) -> bool {
    text.len() >= 5
        && text.contains(|c: char| c.is_ascii_digit())
        && (text.contains(['-', '/']) || text.parse::<u32>().is_ok())
}

/// The table, with a `*` on each stand-in. `say` words a heading or a value in the user's language.
pub fn terrain_rows(rules: &Rules, say: impl Fn(&'static str, &str) -> String) -> Vec<Vec<Cell>> {
    let headings = ["terrain", "units"]
        .map(|name| say("field", name))
        .into_iter()
        .chain(Weather::ALL.iter().map(|ground| say("weather", ground.name())));
    let mut lines: Vec<_> = rules.terrain().iter().collect();
    lines.sort_by_key(|line| (line.feature, line.units.words.len()));
    let rows = lines.into_iter().map(|line| {
        let costs = line.costs.values().map(|cost| {
            let star = |rule| if rules.entry(rule).origin == Origin::StandIn { "*" } else { "" };
            // ½ is the one spelling that no locale takes for a date or another number.
            let spell = |cost: Cost| match cost.points().map(Mp::halves) {
                Some(1) => "½".to_owned(),
                Some(_) => cost.text().replace(".5", "½"),
                None => say("cost", &cost.text()),
            };
            cost.map(|cost| format!("{}{}", spell(*cost), star(cost.rule))).unwrap_or_default()
        });
        let said =
            Vec::from_iter(line.units.words.iter().map(|word| say(word.noun, word.name).replace(' ', "-"))).join(" ");
        let reads_back = line.units == Default::default()
            || Filter::parse(&said).is_ok_and(|filter| filter.0 == [line.units.clone()]);
        let who = if reads_back { said } else { line.units.to_string() };
        let cells = [say("feature", line.feature.name()), who].into_iter().chain(costs);
        cells.map(|text| text.parse().map_or(Cell::Text(text), Cell::Number)).collect()
    });
    [headings.chain([format!("format {FORMAT}")]).map(Cell::Text).collect()].into_iter().chain(rows).collect()
}
