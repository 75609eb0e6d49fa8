//! One row of a unit list: a counter as it is printed, turned into a unit's keys.

use enumset::EnumSet;
use ezoc_core::rules::read_flag;
use ezoc_core::{Class, Face, Named, Size, Status, Symbol, Trait, Unit, Values, fold};
use ezoc_words::{Arg, Message, msg};

use super::headings::{Column, Printed};
use super::vocabulary::Gist;
use crate::reader::count;
use crate::unit_fields::{DASHES, MAX_STEPS, looks_like_a_date, read_unit};
use crate::{Fault, Faults, Field, Listed, Place};

#[derive(Clone)]
pub(super) struct Entry {
    pub column: Column,
    pub text: String,
    pub place: Place,
}

/// A row's filled cells. Each step takes what it understands, and leaves a unit's keys in its place.
pub(super) struct Row<'a> {
    entries: Vec<Entry>,
    /// The place to blame for what is missing.
    whole: Place,
    faults: &'a Faults,
    traits: EnumSet<Trait>,
    status: EnumSet<Status>,
    is_guessed: bool,
}

/// What a ticked or crossed cell says.
fn tick(text: &str) -> Option<bool> {
    match fold(text).as_str() {
        "x" | "×" | "✓" | "✔" | "•" | "*" | "1" | "yellow" | "jaune" => Some(true),
        "" | "—" | "0" => Some(false),
        _ => read_flag(text),
    }
}

/// What a spreadsheet makes of a designation such as `1/2` or `3-7`.
fn became_a_date(text: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec janv fevr mars avr mai juin juil aout sept";
    let is_month = |part: &str| MONTHS.split(' ').any(|month| month == fold(part.trim_end_matches('.')));
    let is_number = |part: &str| part.parse::<u16>().is_ok();
    let is_year = |part: &str| part.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
    match text.split(['-', '/']).collect::<Vec<_>>()[..] {
        [first, second] => (is_number(first) && is_month(second)) || (is_month(first) && is_number(second)),
        [first, second, third] => is_number(first) && is_number(second) && (is_year(first) || is_year(third)),
        _ => false,
    }
}

impl<'a> Row<'a> {
    pub fn new(entries: Vec<Entry>, whole: Place, faults: &'a Faults) -> Self {
        Self { entries, whole, faults, traits: EnumSet::empty(), status: EnumSet::empty(), is_guessed: false }
    }

    pub fn text(&self, column: Column) -> Option<&str> {
        self.entries.iter().find(|entry| entry.column == column).map(|entry| entry.text.as_str())
    }

    fn has(&self, field: Field) -> bool {
        self.text(Column::Key(field)).is_some()
    }

    fn take(&mut self, column: Column) -> Option<Entry> {
        let at = self.entries.iter().position(|entry| entry.column == column)?;
        Some(self.entries.remove(at))
    }

    fn take_if(&mut self, field: Field, test: impl Fn(&str) -> bool) -> Option<Entry> {
        self.text(Column::Key(field)).filter(|text| test(text))?;
        self.take(Column::Key(field))
    }

    fn put(&mut self, field: Field, text: &str, place: &Place) {
        self.entries.push(Entry { column: Column::Key(field), text: text.to_owned(), place: place.clone() });
    }

    fn warn(&self, message: Message, place: &Place) {
        self.faults.add(Fault::from(message).warning().at(place.clone()));
    }

    fn leave_out(&self, entry: &Entry) {
        self.warn(msg!(SheetUnknownValue { found: Arg::quoted(&entry.text) }), &entry.place);
    }

    fn check_names(&self) {
        let names = [Field::Id, Field::Name, Field::Formation].map(Column::Key);
        for Entry { text, place, .. } in self.entries.iter().filter(|entry| names.contains(&entry.column)) {
            if became_a_date(text) {
                self.warn(msg!(SheetNameDate { found: Arg::quoted(text) }), place);
            }
        }
    }

    /// `heading` is the nation that the sheet is named after, or a title above the row.
    fn read_side(&mut self, heading: Option<Gist>) {
        // `Allied` is said of either side, so the nation has to settle it.
        let has_nation = self.text(Column::Printed(Printed::Nation)).and_then(Gist::of_nation).is_some();
        self.take_if(Field::Side, |text| has_nation && matches!(fold(text).as_str(), "allied" | "allies" | "allie"));
        let given = self.take_if(Field::Side, |text| Gist::of_nation(text).is_some());
        let mut gists = Vec::from_iter(given.and_then(|entry| Gist::of_nation(&entry.text)));
        if let Some(entry) = self.take(Column::Printed(Printed::Nation)) {
            match Gist::of_nation(&entry.text).filter(|own| gists.iter().all(|other| other.side == own.side)) {
                Some(gist) => gists.push(gist),
                None if gists.is_empty() && !self.has(Field::Side) => self.put(Field::Side, &entry.text, &entry.place),
                None => self.leave_out(&entry),
            }
        }
        if gists.is_empty() && !self.has(Field::Side) {
            gists.extend(heading);
        }
        for gist in &gists {
            self.traits.insert_all(gist.traits);
        }
        if let Some(side) = gists.first().and_then(|gist| gist.side).filter(|_| !self.has(Field::Side)) {
            self.put(Field::Side, side.name(), &self.whole.clone());
        }
    }

    /// The colour of the MA decides the class, but for what only the type tells apart.
    fn read_class(&mut self) -> Gist {
        let colour = self.take_if(Field::Class, |text| Gist::of_colour(text).is_some());
        let colour = colour.and_then(|entry| Gist::of_colour(&entry.text));
        let type_for_a_class = self.take_if(Field::Class, |text| !Gist::of_type(text).has_strange_word);
        let typed = self.take(Column::Printed(Printed::Type)).or(type_for_a_class);
        let kind = typed.as_ref().map(|entry| Gist::of_type(&entry.text)).unwrap_or_default();
        let place = typed.as_ref().map_or(&self.whole, |entry| &entry.place).clone();
        let found = Arg::quoted(typed.as_ref().map_or("", |entry| &entry.text));
        let class = match (colour.map(|colour| colour.class), kind.class) {
            (Some(Some(Class::RailOnly)), Some(Class::ArmoredTrain)) => kind.class,
            (Some(Some(Class::Orange | Class::Foot)), Some(Class::Supply)) => kind.class,
            (Some(Some(class)), _) | (_, Some(class)) => Some(class),
            // Yellow alone, with no red box.
            (Some(None), None) => Some(Class::Foot),
            (None, None) => kind.usual_class,
        };
        self.traits.insert_all(kind.traits.union(colour.unwrap_or_default().traits));
        match class.filter(|_| !self.has(Field::Class)) {
            Some(class) => {
                self.put(Field::Class, class.name(), &place);
                if kind.has_strange_word {
                    self.warn(msg!(SheetUnknownType { found }), &place);
                } else if colour.is_none() && kind.class.is_none() {
                    self.warn(msg!(SheetClassGuessed { found, class: Arg::word(class) }), &place);
                }
                self.is_guessed |= colour.is_none() && (kind.class.is_none() || kind.has_strange_word);
            }
            None if let Some(entry) = typed.filter(|_| !self.has(Field::Class)) => {
                self.put(Field::Class, &entry.text, &place)
            }
            None => {}
        }
        kind
    }

    fn read_ticks(&mut self) {
        for (field, status) in
            [(Field::Untried, Status::Untried), (Field::NonOp, Status::NonOp), (Field::Firing, Status::Firing)]
        {
            if let Some(entry) = self.take_if(field, |text| tick(text).is_some()) {
                self.entries.push(Entry { column: Column::Status(status), ..entry });
            }
        }
        for entry in self.entries.clone() {
            let names = |own: Trait| Trait::parse(&entry.text) == Some(own);
            match (entry.column, tick(&entry.text)) {
                (Column::Trait(own), ticked) if ticked == Some(true) || names(own) => {
                    self.traits.insert_all(own.into())
                }
                (Column::Status(status), Some(true)) => self.status.insert_all(status.into()),
                (Column::Printed(Printed::Zoc), Some(false)) => self.traits.insert_all(Trait::NoZoc.into()),
                (Column::Trait(_) | Column::Status(_) | Column::Printed(Printed::Zoc), None) => self.leave_out(&entry),
                _ => {}
            }
        }
    }

    /// `Combat` beside an MA is one strength, or two.
    fn read_strengths(&mut self) {
        let is_strengths =
            |text: &str| text.split(DASHES).count() < 3 && !text.contains('/') && !looks_like_a_date(text);
        let has_ma = self.has(Field::Ma) && !self.has(Field::Attack) && !self.has(Field::Defense);
        if let Some(Entry { text, place, .. }) = self.take_if(Field::Values, |text| has_ma && is_strengths(text)) {
            let (attack, defense) = text.split_once(DASHES).unwrap_or((&text, &text));
            self.put(Field::Attack, attack, &place);
            self.put(Field::Defense, defense, &place);
        }
        let figures = [Field::Attack, Field::Defense, Field::Ma];
        let back = figures.map(|field| self.take(Column::Reduced(field)));
        let Some(first) = back.iter().flatten().next() else { return };
        if self.has(Field::Reduced) {
            return self.leave_out(first);
        }
        let front_ma = self.text(Column::Key(Field::Ma)).or(self.text(Column::Key(Field::Values)));
        let front_ma = front_ma.and_then(|text| text.split(DASHES).next_back());
        let [attack, defense, ma] = back.each_ref().map(|entry| entry.as_ref().map(|entry| entry.text.as_str()));
        let face = [attack.or(defense), defense.or(attack), ma.or(front_ma)].map(Option::unwrap_or_default).join("-");
        self.put(Field::Reduced, &face, &first.place);
    }

    /// `?-?-4` is the untried face. If it is the front, the unit shows it, and its strengths are on the back.
    fn read_untried(&mut self) {
        let is_hidden = |text: &str| text.starts_with('?');
        if let Some(back) = self.take_if(Field::Reduced, |text| is_hidden(text.trim_start_matches('('))) {
            self.put(Field::Untried, &back.text, &back.place);
        }
        let mut hidden = None;
        for field in [Field::Values, Field::Attack, Field::Defense] {
            if let Some(entry) = self.take_if(field, is_hidden) {
                self.put(field, &entry.text.replace('?', "0"), &entry.place);
                hidden = Some(entry.place);
            }
        }
        let Some(place) = hidden else { return };
        self.status.insert(Status::Untried);
        if !self.has(Field::Reduced) {
            self.is_guessed = true;
            self.warn(msg!(SheetUntried), &place);
        }
    }

    /// With no hex, a unit is off the map, and no turn can bring it on.
    fn read_hex(&mut self, blank_hex: Option<Place>) {
        if self.has(Field::Hex) {
            return;
        }
        if let Some(place) = blank_hex {
            self.warn(msg!(SheetBlankHex), &place);
        }
        if let Some(turn) = self.take(Column::Key(Field::Arrives)) {
            self.warn(msg!(SheetArrivesNowhere), &turn.place);
        }
        self.put(Field::Hex, "-", &self.whole.clone());
    }

    /// Tells a unit's steps from its other faces, and makes up the steps that are counted but not given.
    fn read_steps(&mut self, unit: &mut Unit, has_type: bool) {
        if unit.is_untried()
            && unit.full.attack + unit.full.defense == 0
            && unit.losses == 0
            && !unit.reduced.is_empty()
        {
            unit.faces[Face::Untried] = Some(unit.full);
            unit.full = unit.reduced.remove(0);
        }
        let entry = self.take(Column::Printed(Printed::Steps));
        let steps = entry.as_ref().and_then(|entry| count(&entry.text, 1..=MAX_STEPS as u32).ok());
        let steps = steps.map(|steps| steps as usize);
        let has_other_face = steps.map_or(has_type, |steps| steps == unit.reduced.len());
        if let Some(&back) = unit.reduced.last().filter(|_| has_other_face && unit.losses == 0) {
            let fires = back.ma == 0 && unit.full.ma > 0 && unit.traits.contains(Trait::Artillery);
            let face = if unit.is_hq() { Some(Face::NonOp) } else { fires.then_some(Face::Firing) };
            if let Some(face) = face.filter(|&face| unit.faces[face].is_none()) {
                unit.faces[face] = unit.reduced.pop();
            }
        }
        let Some(entry) = entry.filter(|entry| tick(&entry.text) != Some(false)) else { return };
        let given = unit.reduced.len() + 1;
        match steps {
            Some(steps) if steps > given => {
                let last = unit.reduced.last().copied().unwrap_or(unit.full);
                let steps_at_last = (steps - given + 1) as u16;
                for left in (1..steps_at_last).rev() {
                    let share = |strength: u16| (strength * left).div_ceil(steps_at_last);
                    unit.reduced.push(Values { attack: share(last.attack), defense: share(last.defense), ..last });
                }
                self.is_guessed = true;
                self.warn(msg!(SheetStepsMadeUp { steps, given }), &entry.place);
            }
            Some(steps) if steps < given => self.warn(msg!(SheetStepsFewer { steps, given }), &entry.place),
            Some(_) => {}
            None => self.leave_out(&entry),
        }
    }

    /// `blank_hex` is the place of its cell under `hex`, if the list has that column.
    pub fn read(mut self, heading: Option<Gist>, blank_hex: Option<Place>) -> Option<Listed> {
        let has_type = self.text(Column::Printed(Printed::Type)).is_some();
        self.check_names();
        self.read_side(heading);
        let kind = self.read_class();
        self.read_ticks();
        self.read_strengths();
        self.read_untried();
        self.read_hex(blank_hex);
        // A dump has no figures printed on it.
        let is_dump = kind.is_dump || self.text(Column::Key(Field::Id)).is_some_and(|id| Gist::of_type(id).is_dump);
        if is_dump && !self.has(Field::Ma) && !self.has(Field::Values) {
            self.put(Field::Ma, "0", &self.whole.clone());
        }
        // These are only drawn, so one that is unknown spoils nothing.
        let size = self.take_if(Field::Size, |text| Size::parse(text).is_none());
        let symbol = self.take_if(Field::Symbol, |text| Symbol::parse(text).is_none());
        for entry in size.iter().chain(&symbol) {
            self.leave_out(entry);
        }

        let keys = self.entries.iter().filter_map(|Entry { column, text, place }| match column {
            Column::Key(field) => Some((*field, text.as_str(), place.clone())),
            _ => None,
        });
        let mut listed = read_unit(&keys.collect::<Vec<_>>(), &self.whole, self.faults)?;
        let unit = &mut listed.unit;
        unit.traits.insert_all(self.traits);
        unit.status.insert_all(self.status);
        unit.symbol = unit.symbol.or(kind.symbol.filter(|&symbol| symbol != unit.drawn_as()));
        self.read_steps(unit, has_type);
        unit.guessed |= self.is_guessed;
        Some(listed)
    }
}
