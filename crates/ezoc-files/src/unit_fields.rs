//! A unit's fields as text, read the same way from a scenario and from a spreadsheet.

use std::collections::BTreeMap;

use enumset::EnumSet;
use ezoc_core::{Class, Face, Named, Side, Toggle, Unit, Values, named};
use ezoc_words::{Arg, msg};

use crate::reader::{count, flag, line};
use crate::{Fault, Faults, Place};

pub(crate) const MAX_STEPS: usize = 9;
pub(crate) const LONGEST_ID: usize = 64;
pub(crate) const DASHES: [char; 5] = ['-', '–', '—', '−', '‑'];

named! {
    /// A key of a `[[unit]]`, or a column of a unit list.
    pub enum Field: "field" {
        Id = "id" | "identifiant" | "unit-id" | "code" | "ref",
        Name = "name" | "nom" | "unit-name" | "designation",
        Side = "side" | "camp" | "cote",
        Class = "class" | "classe" | "colour" | "color" | "couleur" | "ma-colour" | "ma-color" | "couleur-am" | "couleur-de-l-am",
        Hex = "hex" | "hexagone" | "case" | "position" | "location" | "emplacement",
        Attack = "attack" | "attaque" | "att" | "atk",
        Defense = "defense" | "defence" | "def",
        Ma = "ma" | "am" | "movement" | "mouvement" | "move" | "mp" | "pm" | "mvt" | "movement-allowance" | "allocation-de-mouvement",
        Values = "values" | "valeurs" | "factors" | "facteurs" | "strength" | "force" | "a-d-m" | "att-def-ma" | "att-def-am"
            | "attack-defense-ma" | "attaque-defense-am" | "7-4-7",
        Stacking = "stacking" | "empilement" | "stack",
        Traits = "traits" | "trait" | "caracteristiques" | "particularites",
        Status = "status" | "statut" | "etat" | "markers" | "marqueurs",
        Reduced = "reduced" | "reduit" | "reduite" | "verso",
        Losses = "losses" | "pertes",
        Command = "command" | "commandement",
        Recovery = "recovery" | "recuperation",
        Arrives = "arrives" | "arrivee" | "arrive",
        Symbol = "symbol" | "symbole",
        Size = "size" | "taille",
        Guessed = "guessed" | "devine" | "estime",
        Formation = "formation",
        NonOp = "non-op" | "non-operationnel",
        Firing = "firing" | "en-batterie",
        Untried = "untried" | "non-eprouve" | "non-eprouvee",
    }
}

/// A unit as a file lists it, before it is put on a map.
#[derive(Clone, Debug)]
pub struct Listed {
    pub unit: Unit,
    /// The label of its hex, or of where it arrives; empty for a unit that is off the map.
    pub hex: String,
    pub arrives: Option<u32>,
    pub id_at: Place,
    pub hex_at: Place,
}

impl Listed {
    pub fn off_map(unit: Unit) -> Self {
        Self { unit, hex: String::new(), arrives: None, id_at: Place::Nowhere, hex_at: Place::Nowhere }
    }

    /// The fields that differ from their defaults, as text that reads back the same.
    pub fn fields(&self) -> Vec<(Field, String)> {
        fields(self)
    }

    /// A unit with some of its keys set anew. An empty text gives a key its default.
    pub fn amended(before: Option<&Self>, keys: &BTreeMap<String, String>, faults: &Faults) -> Option<Self> {
        let mut texts: BTreeMap<_, _> = before.into_iter().flat_map(fields).collect();
        for (key, text) in keys {
            let Some(field) = faults.keep(Fault::word::<Field>(key), Place::default) else { continue };
            if field == Field::Values && before.is_some() {
                texts.retain(|old, _| !matches!(old, Field::Attack | Field::Defense | Field::Ma));
            }
            texts.insert(field, text.trim().to_owned());
        }
        let given = texts
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(&field, text)| (field, text.as_str(), Place::File(field.to_string())));
        read_unit(&given.collect::<Vec<_>>(), &Place::Nowhere, faults)
    }
}

/// One field's text and where it stands.
pub(crate) type Given<'a> = (Field, &'a str, Place);

/// Reads a unit, noting each fault. `whole` is the place to blame for a missing field.
pub(crate) fn read_unit(given: &[Given<'_>], whole: &Place, faults: &Faults) -> Option<Listed> {
    let errors = faults.errors();
    let find = |field: Field| given.iter().find(|(other, ..)| *other == field);
    for field in [Field::Id, Field::Side, Field::Class, Field::Hex, Field::Ma] {
        if find(field).is_none() && !(field == Field::Ma && find(Field::Values).is_some()) {
            faults.add(Fault::from(msg!(UnitMissing { key: field.name() })).at(whole.clone()));
        }
    }
    let place = |field: Field| find(field).map_or(whole, |(.., place)| place).clone();
    let unit = Unit::new("", Side::Axis, Class::Foot, 0);
    let mut listed =
        Listed { unit, hex: String::new(), arrives: None, id_at: place(Field::Id), hex_at: place(Field::Hex) };
    // In the order of the fields, so that the reduced faces can borrow from the full one.
    for (field, text, place) in Field::ALL.iter().filter_map(|&field| find(field)) {
        let before = listed.unit.full;
        faults.keep(set(&mut listed, *field, text), || place.clone());
        let after = listed.unit.full;
        let changed = [
            (Field::Attack, before.attack != after.attack),
            (Field::Defense, before.defense != after.defense),
            (Field::Ma, before.ma != after.ma),
        ];
        if let Some((other, _)) =
            changed.iter().find(|&&(other, changed)| *field == Field::Values && changed && find(other).is_some())
        {
            faults.add(
                Fault::from(msg!(UnitValuesDiffer { found: Arg::quoted(text), key: other.name() })).at(place.clone()),
            );
        }
    }
    (faults.errors() == errors).then_some(listed)
}

fn set(listed: &mut Listed, field: Field, text: &str) -> Result<(), Box<Fault>> {
    let unit = &mut listed.unit;
    match field {
        Field::Id => unit.id = id(text)?,
        Field::Name => unit.name = Some(line(text, 120)?).filter(|name| !name.is_empty()),
        Field::Side => unit.side = Fault::word(text)?,
        Field::Class => unit.class = Fault::word(text)?,
        Field::Hex => {
            listed.hex = if matches!(ezoc_core::fold(text).as_str(), "" | "off-map" | "hors-carte") {
                String::new()
            } else {
                line(text, 64)?
            }
        }
        Field::Attack => unit.full.attack = figure(text)?,
        Field::Defense => unit.full.defense = figure(text)?,
        Field::Ma => unit.full.ma = figure(text)?,
        Field::Values => unit.full = values(text, unit.full.stacking)?,
        Field::Stacking => unit.full.stacking = figure(text)?,
        Field::Traits => unit.traits = words(text)?,
        Field::Status => unit.status = words(text)?,
        Field::Reduced => {
            // A stroke parts two faces, unless it parts the figures of one.
            let is_between =
                |sign: char| matches!(sign, ',' | ';' | '|' | '\n') || (sign == '/' && text.split(DASHES).count() > 4);
            let faces = text.split(is_between).map(str::trim).filter(|face| !matches!(*face, "" | "-"));
            unit.reduced = faces.map(|face| values(face, unit.full.stacking)).collect::<Result<_, _>>()?;
            if unit.reduced.len() >= MAX_STEPS {
                return Err(msg!(UnitTooManySteps { limit: MAX_STEPS }).into());
            }
        }
        Field::Losses => unit.losses = count(text, 0..=unit.reduced.len() as u32)? as u8,
        Field::Command => unit.command = figure(text)?,
        Field::Recovery => unit.recovery = figure(text)?,
        Field::Arrives => listed.arrives = Some(count(text, 1..=ezoc_core::Schedule::MAX_TURN)?),
        Field::Symbol => unit.symbol = Some(Fault::word(text)?),
        Field::Size => unit.size = Some(Fault::word(text)?),
        Field::Guessed => unit.guessed = flag(text)?,
        Field::Formation => unit.formation = Some(line(text, 120)?).filter(|name| !name.is_empty()),
        Field::NonOp => unit.faces[Face::NonOp] = Some(values(text, unit.full.stacking)?),
        Field::Firing => unit.faces[Face::Firing] = Some(values(text, unit.full.stacking)?),
        Field::Untried => unit.faces[Face::Untried] = Some(values(&text.replace('?', "0"), unit.full.stacking)?),
    }
    Ok(())
}

/// Commands list units with commas, so an id can hold none.
fn id(text: &str) -> Result<String, Box<Fault>> {
    let id = line(text, LONGEST_ID)?;
    if id.is_empty() || id.contains(',') { Err(msg!(UnitBadId).into()) } else { Ok(id) }
}

/// Counters print some figures in brackets, and an `A` after a strength that serves only in attack.
pub(crate) fn figure(text: &str) -> Result<u16, Box<Fault>> {
    let bare = text.trim().trim_matches(['(', ')', '[', ']']);
    let number = bare.strip_suffix(['A', 'a', 'ᴬ']).filter(|rest| rest.ends_with(|sign: char| sign.is_ascii_digit()));
    Ok(count(number.unwrap_or(bare), 0..=Values::MAX.into())? as u16)
}

/// `7-4-7`: attack, defense and MA. A fourth figure is the stacking value.
fn values(text: &str, stacking: u16) -> Result<Values, Box<Fault>> {
    if looks_like_a_date(text) {
        return Err(Box::new(Fault::from(msg!(UnitDate { found: Arg::quoted(text) })).hint(msg!(HintDate))));
    }
    let figures: Result<Vec<_>, _> = text.split(|sign| sign == '/' || DASHES.contains(&sign)).map(figure).collect();
    match figures.as_deref() {
        Ok(&[attack, defense, ma]) => Ok(Values { attack, defense, ma, stacking }),
        Ok(&[attack, defense, ma, stacking]) => Ok(Values { attack, defense, ma, stacking }),
        _ => Err(msg!(WantValues { found: Arg::quoted(text) }).into()),
    }
}

/// What spreadsheets make of `7-4-7`: `07/04/2007`, `2007-04-07`, `7/4/07`, `04-Jul-07`, or the day's number, `39179`.
pub(crate) fn looks_like_a_date(text: &str) -> bool {
    let parts: Vec<_> = text.split(['-', '/', '.', ' ', 'T']).filter(|part| !part.is_empty()).collect();
    let numeric = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let dated = |part: &&str| numeric(part) && (part.len() == 4 || (part.len() == 2 && part.starts_with('0')));
    match parts[..] {
        [serial] => serial.len() == 5 && numeric(serial),
        [_, _, _, ..] => parts.iter().any(dated),
        _ => false,
    }
}

/// Words apart by commas or the like; failing that, by spaces.
pub(crate) fn words<T: Named>(text: &str) -> Result<EnumSet<T>, Box<Fault>> {
    let mut set = EnumSet::empty();
    for item in text.split([',', ';', '|', '/', '+', '\n']).map(str::trim).filter(|item| !matches!(*item, "" | "-")) {
        let spaced = || item.split_whitespace().map(T::parse).collect::<Option<Vec<_>>>();
        let found = Fault::word(item).map(|word| vec![word]).or_else(|fault| spaced().ok_or(fault))?;
        for word in found {
            set.set(word, true);
        }
    }
    Ok(set)
}

/// The fields of a unit that differ from their defaults, as text that reads back the same.
pub(crate) fn fields(listed: &Listed) -> Vec<(Field, String)> {
    let unit = &listed.unit;
    let blank = Unit::new("", Side::Axis, Class::Foot, 0);
    let face = |face: &Values| {
        let stacking = if face.stacking == unit.full.stacking { String::new() } else { format!("-{}", face.stacking) };
        format!("{}-{}-{}{stacking}", face.attack, face.defense, face.ma)
    };
    let list = |items: Vec<String>| Some(items.join(", ")).filter(|text| !text.is_empty());
    let unless = |value: u16, default: u16| (value != default).then(|| value.to_string());
    let text = |field: Field| match field {
        Field::Id => Some(unit.id.clone()),
        Field::Name => unit.name.clone(),
        Field::Side => Some(unit.side.to_string()),
        Field::Class => Some(unit.class.to_string()),
        Field::Hex => Some(if listed.hex.is_empty() { "-".to_owned() } else { listed.hex.clone() }),
        Field::Attack => Some(unit.full.attack.to_string()),
        Field::Defense => Some(unit.full.defense.to_string()),
        Field::Ma => Some(unit.full.ma.to_string()),
        Field::Values => None,
        Field::Stacking => Some(unit.full.stacking.to_string()),
        Field::Traits => list(unit.traits.iter().map(|word| word.to_string()).collect()),
        Field::Status => list(unit.status.iter().map(|word| word.to_string()).collect()),
        Field::Reduced => list(unit.reduced.iter().map(face).collect()),
        Field::Losses => unless(unit.losses.into(), 0),
        Field::Command => unless(unit.command, blank.command),
        Field::Recovery => unless(unit.recovery, blank.recovery),
        Field::Arrives => listed.arrives.map(|turn| turn.to_string()),
        Field::Symbol => unit.symbol.map(|symbol| symbol.to_string()),
        Field::Size => unit.size.map(|size| size.to_string()),
        Field::Guessed => unit.guessed.then(|| "true".to_owned()),
        Field::Formation => unit.formation.clone(),
        Field::NonOp => unit.faces[Face::NonOp].as_ref().map(face),
        Field::Firing => unit.faces[Face::Firing].as_ref().map(face),
        Field::Untried => unit.faces[Face::Untried].as_ref().map(|own| face(own).replacen("0-0-", "?-?-", 1)),
    };
    Field::ALL.iter().filter_map(|&field| Some((field, text(field)?))).collect()
}
