//! The words in which players copy a counter: its nation, its type and the colour of its MA.

use enumset::EnumSet;
use ezoc_core::{Class, Named, Side, Symbol, Trait, fold};

/// What some words say of a unit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Gist {
    pub side: Option<Side>,
    pub class: Option<Class>,
    /// The class of most such units, where the words do not settle it.
    pub usual_class: Option<Class>,
    pub traits: EnumSet<Trait>,
    pub symbol: Option<Symbol>,
    pub is_dump: bool,
    /// Some word was not understood.
    pub has_strange_word: bool,
}

#[derive(Clone, Copy)]
enum Says {
    Side(Side),
    Class(Class),
    UsualClass(Class),
    Trait(Trait),
    Symbol(Symbol),
    Dump,
}

/// Folded phrases, and what each of them says. A phrase is taken before any that is listed after it, and what is
/// listed first decides the class and the symbol.
type Vocabulary = &'static [(&'static str, &'static [Says])];

const NATIONS: Vocabulary = &[
    (
        "axis-allied axis-ally axis-minor allie-de-l-axe romanian rumanian romania rumania roumain roumaine roumanie \
         rom rum ro hungarian hungary hongrois hongroise hongrie hun hu italian italy italien italienne italie ita it \
         slovak slovakian slovakia slovaque slovaquie slo finnish finn finland finlandais finlandaise finlande fin \
         croatian croat croate",
        &[Says::Side(Side::Axis), Says::Trait(Trait::Allied)],
    ),
    (
        "axis axe german germans germany allemand allemande allemands allemagne ger ge de wehrmacht heer waffen ss \
         luftwaffe lw kriegsmarine",
        &[Says::Side(Side::Axis)],
    ),
    ("nkvd", &[Says::Side(Side::Soviet), Says::Trait(Trait::Nkvd)]),
    ("guards guard garde gardes", &[Says::Side(Side::Soviet), Says::Trait(Trait::Guards)]),
    (
        "soviet-union red-army armee-rouge soviet soviets sovietique sovietiques sov su ussr urss russian russia russe \
         russie rus ru",
        &[Says::Side(Side::Soviet)],
    ),
];

const TYPES: Vocabulary = &[
    (
        "armored-train armoured-train arm-train train-blinde panzerzug",
        &[Says::Class(Class::ArmoredTrain), Says::Symbol(Symbol::Train)],
    ),
    ("flotilla flottille flotille gunboat gunboats", &[Says::Class(Class::Flotilla)]),
    (
        "railroad-artillery railway-artillery rail-artillery rr-artillery rr-art rr-arty railway-gun railroad-gun \
         rail-gun artillerie-sur-rail artillerie-ferroviaire canon-sur-rail",
        &[Says::Class(Class::RailOnly), Says::Trait(Trait::Artillery)],
    ),
    ("dump depot", &[Says::Class(Class::Supply), Says::Dump]),
    ("supply ravitaillement msu truck camion", &[Says::Class(Class::Supply)]),
    (
        "panzer-grenadier panzergrenadier pz-gren pzgren pzgr pzg motorized motorised motorise motorisee mot \
         mechanized mechanised mecanise mecanisee mech motorcycle motocycliste moto",
        &[Says::Class(Class::Motorized)],
    ),
    (
        "anti-tank antitank anti-char antichar at pak panzerjager",
        &[Says::UsualClass(Class::Orange), Says::Symbol(Symbol::AntiTank)],
    ),
    (
        "anti-aircraft antiaircraft anti-aerien anti-aerienne antiaerienne aa flak dca",
        &[Says::UsualClass(Class::Orange)],
    ),
    (
        "armored-car armoured-car automitrailleuse recon reconnaissance reco recce",
        &[Says::UsualClass(Class::Motorized), Says::Symbol(Symbol::Recon)],
    ),
    (
        "assault-gun assault-guns canon-d-assaut canons-d-assaut stug armor armour armored armoured arm panzer pz tank \
         tanks tk blinde blindee blindes char chars",
        &[Says::Class(Class::Motorized), Says::Trait(Trait::Armor)],
    ),
    ("super-heavy superheavy super-lourde siege", &[Says::UsualClass(Class::Green), Says::Trait(Trait::Artillery)]),
    (
        "artillery artillerie art arty rocket rockets lance-roquettes roquettes katyusha katioucha nebelwerfer mortar \
         mortier howitzer obusier",
        &[Says::UsualClass(Class::Orange), Says::Trait(Trait::Artillery), Says::Symbol(Symbol::Artillery)],
    ),
    ("hq qg headquarters quartier-general etat-major", &[Says::UsualClass(Class::Foot), Says::Trait(Trait::Hq)]),
    (
        "engineer engineers eng engr genie pioneer pioneers pionier pio sapper sapeurs",
        &[Says::UsualClass(Class::Foot), Says::Trait(Trait::Engineer)],
    ),
    ("cavalry cavalerie cav", &[Says::Class(Class::Foot), Says::Trait(Trait::Cavalry)]),
    ("mountain montagne mtn geb gebirgs alpini alpine", &[Says::Class(Class::Foot), Says::Trait(Trait::Mountain)]),
    ("ski skis skieurs", &[Says::Class(Class::Foot), Says::Trait(Trait::Ski)]),
    ("airborne parachute parachutiste parachutistes para", &[Says::Class(Class::Foot), Says::Symbol(Symbol::Airborne)]),
    ("marine marines marins", &[Says::Class(Class::Foot), Says::Symbol(Symbol::Marines)]),
    (
        "machine-gun infantry infanterie inf rifle rifles fusiliers security securite sec militia milice police border \
         bicycle cycliste jager jaeger chasseurs mg partisan partisans zap",
        &[Says::Class(Class::Foot)],
    ),
    ("guards guard gds gd garde gardes", &[Says::Trait(Trait::Guards)]),
    ("nkvd", &[Says::Trait(Trait::Nkvd)]),
    (
        "light leger legere heavy lourd lourde field campagne coast coastal cotiere naval navale ss division div \
         brigade bde regiment rgt battalion bataillon bn company compagnie corps army armee unit unite de d du la a",
        &[],
    ),
];

const COLOURS: Vocabulary = &[
    ("yellow jaune", &[Says::Trait(Trait::Yellow)]),
    ("red rouge", &[Says::Class(Class::Motorized)]),
    ("orange", &[Says::Class(Class::Orange)]),
    ("green vert verte", &[Says::Class(Class::Green)]),
    ("grey gray gris grise", &[Says::Class(Class::RailOnly)]),
    ("blue bleu bleue", &[Says::Class(Class::Flotilla)]),
    ("white black blanc blanche noir noire", &[Says::Class(Class::Foot)]),
    ("box boxed circle case carre cercle on in sur dans and et", &[]),
];

/// Longer text is none of these.
const LONGEST: usize = 120;

impl Gist {
    fn of(text: &str, vocabulary: Vocabulary) -> Self {
        let mut gist = Self { has_strange_word: true, ..Self::default() };
        if text.len() > LONGEST {
            return gist;
        }
        let mut rest = format!("-{}-", fold(&text.replace(|sign: char| sign.is_ascii_punctuation(), " ")));
        for (phrases, meaning) in vocabulary {
            for phrase in phrases.split(' ') {
                let is_whole = |&at: &usize| rest[..at].ends_with('-') && rest[at + phrase.len()..].starts_with('-');
                let Some(at) = rest.match_indices(phrase).map(|(at, _)| at).find(is_whole) else { continue };
                rest.replace_range(at..at + phrase.len(), "");
                for &says in *meaning {
                    gist.hear(says);
                }
            }
        }
        gist.has_strange_word = rest.contains(char::is_alphabetic);
        gist
    }

    fn hear(&mut self, says: Says) {
        match says {
            Says::Side(side) => self.side = self.side.or(Some(side)),
            // Mountain artillery is not foot for certain.
            Says::Class(Class::Foot) if self.usual_class.is_some_and(|usual| usual != Class::Foot) => {}
            Says::Class(class) => self.class = self.class.or(Some(class)),
            Says::UsualClass(class) => self.usual_class = self.usual_class.or(Some(class)),
            Says::Trait(own) => self.traits.insert_all(EnumSet::only(own)),
            Says::Symbol(symbol) => self.symbol = self.symbol.or(Some(symbol)),
            Says::Dump => self.is_dump = true,
        }
    }

    /// `None` unless all of it names a side or a nation.
    pub fn of_nation(text: &str) -> Option<Self> {
        let gist = Side::parse(text)
            .map_or_else(|| Self::of(text, NATIONS), |side| Self { side: Some(side), ..Self::default() });
        Some(gist).filter(|gist| gist.side.is_some() && !gist.has_strange_word)
    }

    pub fn of_type(text: &str) -> Self {
        Self::of(text, TYPES)
    }

    /// `None` unless all of it is a class, or colours such as `red/yellow`.
    pub fn of_colour(text: &str) -> Option<Self> {
        if let Some(class) = Class::parse(text) {
            return Some(Self { class: Some(class), ..Self::default() });
        }
        Some(Self::of(text, COLOURS))
            .filter(|gist| !gist.has_strange_word && (gist.class.is_some() || !gist.traits.is_empty()))
    }
}
