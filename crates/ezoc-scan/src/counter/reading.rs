//! From what is printed on a counter to what it means in this series.

use enumset::EnumSet;
use ezoc_core::{Class, Field, Side, Toggle, Trait};

use super::outputs::{Army, Emblem, Fill, Ink, Outputs, Role, SIGNS, Slot};

/// A glyph that the network sees at all is at least this likely, and one that it does not is less so.
const PRESENT: f32 = 0.5;
/// Between these, it cannot tell whether a figure has a tens.
const FAINT: std::ops::Range<f32> = 0.25..0.7;

/// A figure is `None` where the counter has none, or a question mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    pub role: Role,
    pub side: Option<Side>,
    pub class: Option<Class>,
    pub attack: Option<u16>,
    pub defense: Option<u16>,
    pub ma: Option<u16>,
    pub stacking: Option<u16>,
    pub command: Option<u16>,
    pub recovery: Option<u16>,
    pub traits: EnumSet<Trait>,
    pub emblem: Option<Emblem>,
    pub attack_only: bool,
    pub unsure: EnumSet<Field>,
}

struct Reader<'a> {
    outputs: &'a Outputs,
    /// The chance that an answer needs, to be sure.
    bar: f32,
    unsure: EnumSet<Field>,
}

impl Reader<'_> {
    fn doubt(&mut self, field: Field, doubtful: bool) {
        self.unsure.set(field, doubtful || self.unsure.contains(field));
    }

    fn decide(&mut self, field: Field, chance: f32) -> bool {
        self.doubt(field, chance.max(1.0 - chance) < self.bar);
        chance > 0.5
    }

    fn digit(&mut self, field: Field, slot: Slot) -> Option<u16> {
        let glyph = self.outputs.glyph(slot);
        self.doubt(field, FAINT.contains(&glyph.present));
        if glyph.present < PRESENT {
            return None;
        }
        let (sign, chance) = glyph.sign.likeliest();
        self.doubt(field, chance < self.bar);
        (sign < SIGNS - 1).then_some(sign as u16)
    }

    fn figure(&mut self, field: Field, tens: Slot, units: Slot) -> Option<u16> {
        self.doubt(field, self.outputs.glyph(units).present < PRESENT);
        let tens = self.digit(field, tens).unwrap_or(0);
        Some(10 * tens + self.digit(field, units)?)
    }

    fn role(&mut self) -> Role {
        let outputs = self.outputs;
        let figures = [Slot::Attack, Slot::Defense, Slot::Ma].map(|slot| outputs.glyph(slot).present >= PRESENT);
        let looks_like_one = self.decide(Field::Role, outputs.role.of(Role::Unit));
        let has_figures = figures == [true; 3];
        self.doubt(Field::Role, looks_like_one != has_figures);
        if has_figures || (looks_like_one && figures.contains(&true)) {
            Role::Unit
        } else if outputs.role.best::<Role>() == Role::Aircraft {
            Role::Aircraft
        } else {
            Role::Marker
        }
    }

    fn side(&mut self) -> Option<Side> {
        let army = &self.outputs.army;
        let soviet = army.of(Army::Soviet);
        let axis = 1.0 - soviet - army.of(Army::Unknown);
        self.doubt(Field::Side, soviet.max(axis) < self.bar);
        (army.best::<Army>() != Army::Unknown).then_some(if soviet > axis { Side::Soviet } else { Side::Axis })
    }

    /// The MA's colour decides, and the symbol must not gainsay it.
    fn class(&mut self, emblem: Emblem) -> Class {
        let ma = self.outputs.glyph(Slot::Ma);
        if self.decide(Field::Class, ma.framed.yes()) {
            return Class::Motorized;
        }
        let ink: Ink = ma.ink.best();
        self.doubt(Field::Class, ma.ink.of(ink) < self.bar);
        let class = match ink {
            Ink::Plain | Ink::Yellow => Class::Foot,
            Ink::Orange | Ink::Red if emblem == Emblem::Truck => Class::Supply,
            Ink::Orange | Ink::Red => Class::Orange,
            Ink::Green => Class::Green,
            Ink::Grey if emblem == Emblem::Train => Class::ArmoredTrain,
            Ink::Grey => Class::RailOnly,
            Ink::Blue => Class::Flotilla,
        };
        let by_symbol = match emblem {
            Emblem::Train => Some(Class::ArmoredTrain),
            Emblem::RailwayGun => Some(Class::RailOnly),
            Emblem::Flotilla => Some(Class::Flotilla),
            Emblem::Truck => Some(Class::Supply),
            _ => None,
        };
        let has_own_symbol = !class.is_ground() || by_symbol.is_some();
        self.doubt(Field::Class, has_own_symbol && by_symbol != Some(class));
        class
    }

    fn traits(&mut self, side: Option<Side>) -> EnumSet<Trait> {
        let outputs = self.outputs;
        let soviet = f32::from(side == Some(Side::Soviet));
        let chances = [
            (Trait::Cavalry, outputs.emblem.of(Emblem::Cavalry)),
            (Trait::Hq, outputs.emblem.of(Emblem::Hq)),
            (Trait::Mountain, outputs.emblem.of(Emblem::Mountain)),
            (Trait::Engineer, outputs.emblem.of(Emblem::Engineer)),
            (Trait::Artillery, outputs.emblem.of(Emblem::Artillery) + outputs.emblem.of(Emblem::RailwayGun)),
            (Trait::Yellow, outputs.glyph(Slot::Ma).ink.of(Ink::Yellow)),
            (Trait::Armor, outputs.glyph(Slot::Attack).ink.of(Ink::Red)),
            (Trait::NoZoc, outputs.band.yes()),
            (Trait::Guards, soviet * outputs.fill.of(Fill::Red)),
            (Trait::Nkvd, soviet * outputs.fill.of(Fill::Green)),
            (Trait::Allied, outputs.army.of(Army::Allied) + outputs.army.of(Army::Finnish)),
        ];
        chances.into_iter().filter(|&(_, chance)| self.decide(Field::Traits, chance)).map(|(own, _)| own).collect()
    }

    fn unit(&mut self, reading: &mut Reading) {
        let emblem = self.outputs.emblem.best();
        reading.emblem = Some(emblem).filter(|&emblem| emblem != Emblem::Other);
        reading.side = self.side();
        reading.class = Some(self.class(emblem));
        reading.traits = self.traits(reading.side);
        reading.attack = self.figure(Field::Attack, Slot::AttackTens, Slot::Attack);
        reading.defense = self.figure(Field::Defense, Slot::DefenseTens, Slot::Defense);
        reading.ma = self.figure(Field::Ma, Slot::MaTens, Slot::Ma);
        reading.attack_only = self.outputs.glyph(Slot::AttackOnly).present >= PRESENT;
        if !reading.traits.contains(Trait::Hq) {
            reading.stacking = self.digit(Field::Stacking, Slot::Left);
        } else if self.outputs.glyph(Slot::Left).framed.yes() > 0.5 {
            reading.recovery = self.digit(Field::Recovery, Slot::Left);
        } else {
            reading.command = self.digit(Field::Command, Slot::Left);
        }
    }
}

impl Reading {
    pub(super) fn of(outputs: &Outputs, bar: f32) -> Self {
        let mut reader = Reader { outputs, bar, unsure: EnumSet::empty() };
        let mut reading = Self::blank(reader.role());
        if reading.role == Role::Unit {
            reader.unit(&mut reading);
        }
        Self { unsure: reader.unsure, ..reading }
    }

    /// A piece with no values.
    pub fn blank(role: Role) -> Self {
        Self {
            role,
            side: None,
            class: None,
            attack: None,
            defense: None,
            ma: None,
            stacking: None,
            command: None,
            recovery: None,
            traits: EnumSet::empty(),
            emblem: None,
            attack_only: false,
            unsure: EnumSet::empty(),
        }
    }
}
