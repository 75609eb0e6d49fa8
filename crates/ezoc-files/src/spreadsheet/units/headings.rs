//! Finds a unit list's headings, in one row or two, and what each means.

use std::collections::BTreeMap;

use ezoc_core::{Named, Status, Trait, fold, named};
use ezoc_words::{Arg, msg};

use crate::spreadsheet::cells::{Sheet, heading};
use crate::{Fault, Faults, Field, suggest};

/// What the player has said that some headings mean: for each, one that ezoc knows.
pub type Meanings = BTreeMap<String, String>;

named! {
    /// What a counter shows that is no key of a unit.
    pub enum Printed: "field" {
        Nation = "nationality" | "nationalite" | "nation" | "nat" | "country" | "pays",
        Type = "type" | "unit-type" | "type-d-unite" | "branch" | "arme",
        Steps = "steps" | "step" | "pas" | "pas-de-pertes" | "nombre-de-pas",
        /// Whether it has a zone:
        Zoc = "zoc" | "zdc" | "has-zoc",
        Ignored = "ignore" | "ignorer",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Key(Field),
    Printed(Printed),
    /// One figure of the first reduced face.
    Reduced(Field),
    /// Ticked for the units that have it.
    Trait(Trait),
    Status(Status),
}

/// Headings that mean the id if no other column does, and else the name.
const UNIT: &str = "unit unite counter pion units";
/// Further headings. Each gives way to a column that is headed by the key's own name.
const FURTHER: [(Column, &str); 13] = [
    (Column::Key(Field::Id), "number numero no n° num unit-number unit-no"),
    (
        Column::Key(Field::Hex),
        "setup set-up setup-hex set-up-hex start-hex starting-hex at-start hex-de-depart placement mise-en-place",
    ),
    (
        Column::Key(Field::Values),
        "combat combat-strength combat-factor cf str front recto full full-strength front-values",
    ),
    (Column::Key(Field::Attack), "attack-strength attack-factor af"),
    (Column::Key(Field::Defense), "defense-strength defence-strength defense-factor df"),
    (Column::Key(Field::Ma), "movement-points movement-factor mf mov points-de-mouvement"),
    (Column::Key(Field::Stacking), "stacking-points stacking-value points-d-empilement"),
    (Column::Key(Field::Reduced), "back reverse reduced-values reduced-side back-values valeurs-reduites"),
    (Column::Key(Field::Formation), "division div corps parent parent-formation"),
    (Column::Key(Field::Arrives), "arrival arrival-turn entry-turn tour-d-arrivee"),
    (Column::Key(Field::Size), "unit-size echelon"),
    (Column::Key(Field::Class), "ma-box movement-type type-de-mouvement"),
    (
        Column::Trait(Trait::NoZoc),
        "sans-zdc pas-de-zoc pas-de-zdc no-zone no-zoc-band band bande yellow-band bande-jaune",
    ),
];
const BACK: &str = "reduced reduit reduite back verso reverse flipped";
const FRONT: &str = "full front recto";
const FIGURES: [Field; 3] = [Field::Attack, Field::Defense, Field::Ma];

/// Whether a folded word is in a list. `UnitType` is `unit-type`.
fn is_among(list: &str, word: &str) -> bool {
    let is_letter = |&byte: &u8| byte != b'-';
    list.split(' ').any(|known| known.bytes().filter(is_letter).eq(word.bytes().filter(is_letter)))
}

fn named<T: Named>(word: &str) -> Option<T> {
    T::ALL.iter().copied().find(|value| value.spellings().iter().any(|known| is_among(known, word)))
}

/// A figure of one face: `Reduced attack`, `MA (back)`, `Front defense`.
fn figure_of_a_face(text: &str) -> Option<Column> {
    let folded = heading(&text.replace(['(', ')'], " "));
    let (faces, rest): (Vec<_>, Vec<_>) =
        folded.split('-').partition(|word| is_among(BACK, word) || is_among(FRONT, word));
    let figure = Field::parse(&rest.join("-")).filter(|field| FIGURES.contains(field))?;
    Some(if is_among(BACK, faces.first()?) { Column::Reduced(figure) } else { Column::Key(figure) })
}

/// `Movement color`, `Couleur des PM`, `MA box colour`.
fn is_colour_of_ma(word: &str) -> bool {
    let names_colour = word.split('-').any(|part| is_among("colour color couleur", part));
    names_colour && word.split('-').any(|part| Field::parse(part) == Some(Field::Ma))
}

/// What a heading means that is not the name of a key.
fn further(text: &str) -> Option<Column> {
    let word = heading(text);
    let listed = || FURTHER.iter().find(|(_, list)| is_among(list, &word)).map(|&(column, _)| column);
    figure_of_a_face(text)
        .or_else(listed)
        .or_else(|| is_colour_of_ma(&word).then_some(Column::Key(Field::Class)))
        .or_else(|| named(&word).map(Column::Key))
        .or_else(|| named(&word).map(Column::Printed))
        .or_else(|| named(&word).map(Column::Trait))
        .or_else(|| named(&word).map(Column::Status))
}

/// Longer text is no heading, and is not worth the folding.
const LONGEST_HEADING: usize = 80;

fn is_known(text: &str) -> bool {
    text.len() <= LONGEST_HEADING && (further(text).is_some() || is_among(UNIT, &heading(text)))
}

fn is_figures(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_ascii_digit()) && !text.contains(char::is_alphabetic) && !is_known(text)
}

fn meanings_of(texts: &[String]) -> Vec<Option<Column>> {
    let own = |text: &String| match figure_of_a_face(text) {
        Some(Column::Reduced(_)) => None,
        _ => Field::parse(&heading(text)).map(Column::Key),
    };
    let mut columns: Vec<_> = texts.iter().map(own).collect();
    let has = |columns: &[Option<Column>], field: Field| columns.contains(&Some(Column::Key(field)));
    if let Some(at) = texts.iter().position(|text| is_among(UNIT, &heading(text))) {
        columns[at] = [Field::Id, Field::Name].into_iter().find(|&field| !has(&columns, field)).map(Column::Key);
    }
    let stand_in_for_the_id = |columns: &mut Vec<Option<Column>>, field: Field| {
        let at = columns.iter().position(|&column| column == Some(Column::Key(field)));
        if let Some(at) = at.filter(|_| !has(columns, Field::Id)) {
            columns[at] = Some(Column::Key(Field::Id));
        }
    };
    stand_in_for_the_id(&mut columns, Field::Name);
    for (at, text) in texts.iter().enumerate() {
        let is_free = |&column: &Column| match column {
            Column::Printed(Printed::Ignored) => true,
            Column::Key(Field::Values) => !has(&columns, Field::Values) && !has(&columns, Field::Attack),
            _ => !columns.contains(&Some(column)),
        };
        columns[at] = columns[at].or_else(|| further(text).filter(is_free));
    }
    stand_in_for_the_id(&mut columns, Field::Formation);
    columns
}

/// A row of data can hold a word or two that are headings too, but seldom beside no figures.
fn are_headings(texts: &[String]) -> bool {
    if texts.iter().filter(|text| is_known(text)).count() < 3 {
        return false;
    }
    let mut columns = meanings_of(texts);
    columns.retain(|column| matches!(column, Some(Column::Key(_) | Column::Printed(_))));
    let different = (0..columns.len()).filter(|&at| !columns[..at].contains(&columns[at])).count();
    different >= 5 || (different >= 3 && !texts.iter().any(|text| is_figures(text)))
}

/// Two rows of headings as one, if that is what they are: `Strength` over `Attack` and `Defense`.
fn stacked(upper: &[String], lower: &[String]) -> Option<Vec<String>> {
    let known_in = |row: &[String]| row.iter().filter(|text| is_known(text)).count();
    if known_in(upper) < 2 || known_in(lower) < 2 || lower == upper || lower.iter().any(|text| is_figures(text)) {
        return None;
    }
    let mut texts = Vec::new();
    let mut group = "";
    let mut is_shared = false;
    for at in 0..upper.len().max(lower.len()) {
        let above = upper.get(at).map_or("", String::as_str);
        let below = lower.get(at).map_or("", String::as_str);
        if !above.is_empty() {
            group = above;
        }
        let both = format!("{group} {below}");
        let stands_alone = below.is_empty() || below == above;
        is_shared |= above.is_empty() != below.is_empty() || (stands_alone && !above.is_empty());
        texts.push(match figure_of_a_face(&both) {
            _ if stands_alone => above.to_owned(),
            Some(_) => both,
            None => below.to_owned(),
        });
    }
    is_shared.then_some(texts)
}

pub(super) struct Headings {
    /// The places of their first row, and of the first row below them, among the sheet's rows.
    pub top: usize,
    pub below: usize,
    /// As they are typed.
    pub texts: Vec<String>,
    pub columns: Vec<Option<Column>>,
}

impl Headings {
    /// They are looked for in this many rows.
    const MOST_ROWS_ABOVE: usize = 200;

    pub fn find(sheet: &Sheet, meanings: &Meanings) -> Option<Self> {
        let meant =
            |texts: &[String]| Vec::from_iter(texts.iter().map(|text| meanings.get(text).unwrap_or(text).clone()));
        sheet.rows.iter().take(Self::MOST_ROWS_ABOVE).enumerate().find_map(|(top, (_, upper))| {
            let two_rows = sheet.rows.get(top + 1).and_then(|(_, lower)| stacked(upper, lower));
            let below = top + 1 + usize::from(two_rows.is_some());
            let texts = two_rows.unwrap_or_else(|| upper.clone());
            let meant = meant(&texts);
            are_headings(&meant).then(|| Self::new(sheet, top, below, texts, meanings_of(&meant)))
        })
    }

    /// The first row of a table, if it is all words: headings that ezoc does not know, perhaps in another language.
    pub fn presume(sheet: &Sheet) -> Option<Self> {
        let top = sheet.first_wide_row()?;
        let (_, texts) = &sheet.rows[top];
        let is_words = !texts.iter().any(|text| is_figures(text) || text.len() > LONGEST_HEADING);
        is_words.then(|| Self::new(sheet, top, top + 1, texts.clone(), meanings_of(texts)))
    }

    fn new(sheet: &Sheet, top: usize, below: usize, texts: Vec<String>, columns: Vec<Option<Column>>) -> Self {
        let mut headings = Self { top, below, texts, columns };
        let three_figures = |cell: &str| cell.split('-').count() == 3 && cell.len() < 9 && is_figures(cell);
        for at in 0..headings.texts.len() {
            let lacks_ma = !headings.has(Field::Values) && !headings.has(Field::Ma);
            let repeats_the_last = |(_, cells): &(usize, Vec<String>)| {
                cells.get(at).is_none_or(|cell| cell.is_empty() || *cell == cells[at - 1])
            };
            if at > 0 && !headings.texts[at].is_empty() && sheet.rows[top..].iter().all(repeats_the_last) {
                // One column that is merged over two.
                if headings.texts[at] == headings.texts[at - 1] {
                    headings.columns[at] = Some(Column::Printed(Printed::Ignored));
                }
            } else if headings.is_unknown(at) && lacks_ma && headings.cells(sheet, at).any(three_figures) {
                headings.columns[at] = Some(Column::Key(Field::Values));
            }
        }
        headings
    }

    pub fn has(&self, field: Field) -> bool {
        self.columns.contains(&Some(Column::Key(field)))
    }

    pub fn is_unknown(&self, at: usize) -> bool {
        self.columns[at].is_none() && !self.texts[at].is_empty() && !fold(&self.texts[at]).starts_with("format-")
    }

    /// The filled cells of a column.
    pub fn cells<'a>(&self, sheet: &'a Sheet, at: usize) -> impl Iterator<Item = &'a str> {
        let cells = sheet.rows[self.below..].iter().filter_map(move |(_, cells)| cells.get(at));
        cells.map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// Reports what is unknown, repeated or missing. `has_side` is whether the sheet's name or a title gives one.
    pub fn check(&self, sheet: &Sheet, has_side: bool, faults: &Faults) {
        let place = |at: usize| sheet.place(sheet.rows[self.top].0, at);
        for (at, text) in self.texts.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            match self.columns[at] {
                Some(column @ Column::Key(field)) if self.columns[..at].contains(&Some(column)) => {
                    faults.add(Fault::from(msg!(SheetColumnTwice { key: field.name() })).at(place(at)));
                }
                Some(_) => {}
                None if sheet.is_format(text, place(at), faults) => {}
                None => {
                    let unused = Field::ALL.iter().filter(|&&field| !self.has(field));
                    let words = unused.flat_map(|field| field.spellings()).copied().filter(|word| word.len() > 4);
                    let fault = Fault::from(msg!(SheetUnknownColumn { found: Arg::quoted(text) })).warning();
                    faults.add(fault.hint(suggest(text, words)).at(place(at)));
                }
            }
        }
        let shows = |printed: Printed| self.columns.contains(&Some(Column::Printed(printed)));
        let needs = [
            (Field::Id, false),
            (Field::Side, has_side || shows(Printed::Nation)),
            (Field::Class, shows(Printed::Type)),
            (Field::Ma, self.has(Field::Values)),
        ];
        let nearest = |field: Field| {
            let is_near = |&at: &usize| suggest(&self.texts[at], field.spellings().iter().copied()).is_some();
            (0..self.texts.len()).filter(|&at| self.is_unknown(at)).find(is_near)
        };
        for (field, _) in needs.into_iter().filter(|&(field, is_given)| !is_given && !self.has(field)) {
            let missing = Fault::from(msg!(SheetMissingColumn { key: field.name() }));
            faults.add(missing.at(place(nearest(field).unwrap_or(0))));
        }
        if !self.has(Field::Hex) {
            faults.add(Fault::from(msg!(SheetNoHexes)).warning().at(place(nearest(Field::Hex).unwrap_or(0))));
        }
    }
}

/// What a heading can be said to mean: its spelling, with the noun under which it has a word in each language.
pub fn heading_choices() -> Vec<(&'static str, &'static str)> {
    let keys = Field::ALL.iter().filter(|&&field| field != Field::Guessed).map(|field| field.name());
    let printed = [Printed::Nation, Printed::Type, Printed::Steps].map(Printed::name);
    let columns = keys.chain(printed).map(|name| (name, Field::NOUN));
    columns.chain(Trait::ALL.iter().map(|own| (own.name(), Trait::NOUN))).collect()
}
