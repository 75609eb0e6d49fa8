//! The table of terrain costs, and the part of it that one unit pays.

use enum_map::EnumMap;

use super::figure::{Cited, Figure, RuleId, Wanted};
use super::filter::{Profile, Term};
use crate::{Barrier, Link, Mp, Named, Settlement, Terrain, Weather, fold, named};

named! {
    /// A row of the terrain table.
    pub enum Feature: "feature" {
        Clear = "clear" | "clair" | "degage" | "plaine",
        Hill = "hill" | "hills" | "colline" | "collines",
        Mountain = "mountain" | "mountains" | "montagne" | "montagnes",
        Marsh = "marsh" | "marais",
        Swamp = "swamp" | "marecage" | "marecages",
        Water = "water" | "eau" | "mer",
        Woods = "woods" | "wood" | "forest" | "bois" | "foret",
        Town = "town" | "village",
        Extra = "extra" | "supplement",
        City = "city" | "ville",
        MajorCity = "major-city" | "ville-principale" | "grande-ville",
        Motorway = "motorway" | "autoroute",
        MainRoad = "main-road" | "route-principale",
        MinorRoad = "minor-road" | "route-secondaire",
        Rail = "rail" | "railway" | "railroad" | "voie-ferree",
        RailWoodsSaving = "rail-woods-saving" | "voie-ferree-gain-en-bois",
        RailWhereClosed = "rail-where-closed" | "voie-ferree-si-interdit",
        River = "river" | "riviere",
        MajorRiver = "major-river" | "fleuve",
        LakeSide = "lake-side" | "rive-de-lac" | "lac",
        Fortification = "fortification" | "fortifications",
        Alpine = "alpine" | "alpin" | "haute-montagne",
        ShallowWater = "shallow-water" | "eau-peu-profonde" | "haut-fond",
    }
}

impl Feature {
    /// The terrain that this row prices, if it is one.
    pub fn terrain(self) -> Option<Terrain> {
        Terrain::ALL.iter().copied().find(|&terrain| Self::from(terrain) == self)
    }

    fn takes(self, cost: Cost) -> bool {
        let is_link = Link::ALL.iter().any(|&link| Self::from(link) == self);
        match cost {
            Cost::Points(_) => true,
            Cost::Closed => !matches!(self, Self::RailWoodsSaving | Self::Fortification),
            Cost::OneHex => Barrier::ALL.iter().any(|&barrier| Self::from(barrier) == self),
            Cost::OffRoute | Cost::Plain => is_link,
        }
    }
}

impl From<Terrain> for Feature {
    fn from(terrain: Terrain) -> Self {
        match terrain {
            Terrain::Clear => Self::Clear,
            Terrain::Hill => Self::Hill,
            Terrain::Mountain => Self::Mountain,
            Terrain::Marsh => Self::Marsh,
            Terrain::Swamp => Self::Swamp,
            Terrain::Water => Self::Water,
            Terrain::Alpine => Self::Alpine,
        }
    }
}

impl From<Settlement> for Feature {
    fn from(settlement: Settlement) -> Self {
        match settlement {
            Settlement::Town => Self::Town,
            Settlement::City => Self::City,
            Settlement::MajorCity => Self::MajorCity,
        }
    }
}

impl From<Link> for Feature {
    fn from(link: Link) -> Self {
        match link {
            Link::Motorway => Self::Motorway,
            Link::MainRoad => Self::MainRoad,
            Link::MinorRoad => Self::MinorRoad,
            Link::Rail => Self::Rail,
        }
    }
}

impl From<Barrier> for Feature {
    /// Canals cost as rivers.
    fn from(barrier: Barrier) -> Self {
        match barrier {
            Barrier::Canal | Barrier::River => Self::River,
            Barrier::MajorRiver => Self::MajorRiver,
            Barrier::LakeSide => Self::LakeSide,
            Barrier::ShallowWater => Self::ShallowWater,
        }
    }
}

/// A cell of the terrain table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cost {
    Points(Mp),
    Closed,
    /// A hexside crossed only by a one-hex move.
    OneHex,
    /// A link that gives no rate of its own.
    OffRoute,
    /// A link that costs the terrain's plain figure: no woods, no extra, never closed.
    Plain,
}

impl Default for Cost {
    fn default() -> Self {
        Self::Points(Mp::ZERO)
    }
}

impl Cost {
    pub fn points(self) -> Option<Mp> {
        if let Self::Points(points) = self { Some(points) } else { None }
    }

    pub fn read_for(feature: Feature, text: &str) -> Result<Self, Wanted> {
        let cost = match fold(text).as_str() {
            "closed" | "prohibited" | "p" | "x" | "interdit" | "ferme" => Self::Closed,
            "one-hex" | "one-hex-only" | "un-hex" => Self::OneHex,
            "off-route" | "ot" | "hors-route" => Self::OffRoute,
            "plain" | "terrain-seul" => Self::Plain,
            _ => Self::Points(Mp::read(text).map_err(|_| Wanted::Cost)?),
        };
        if feature.takes(cost) { Ok(cost) } else { Err(Wanted::Cost) }
    }

    pub fn text(self) -> String {
        match self {
            Self::Points(points) => points.to_string(),
            Self::Closed => "closed".to_owned(),
            Self::OneHex => "one-hex".to_owned(),
            Self::OffRoute => "off-route".to_owned(),
            Self::Plain => "plain".to_owned(),
        }
    }
}

/// The costs of one feature for some units, by ground.
#[derive(Clone, Debug)]
pub struct CostLine {
    pub feature: Feature,
    pub units: Term,
    pub costs: EnumMap<Weather, Option<Cited<Cost>>>,
}

impl CostLine {
    /// Whether it puts a step at nothing. To add nothing to a step, as a town may, is not that.
    pub(super) fn is_free(&self) -> bool {
        let is_link = Link::ALL.iter().any(|&link| Feature::from(link) == self.feature);
        let is_whole_step = is_link
            || self.feature.terrain().is_some()
            || matches!(self.feature, Feature::City | Feature::MajorCity | Feature::RailWhereClosed);
        is_whole_step && self.costs.values().flatten().any(|cost| cost.points() == Some(Mp::ZERO))
    }
}

/// What each feature costs one unit on one kind of ground.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tariff {
    costs: EnumMap<Feature, Cited<Cost>>,
    /// For each terrain, the figure that remains when `closed` cells are passed over.
    plain: EnumMap<Terrain, Option<Cited<Mp>>>,
}

impl Tariff {
    /// The most precise line that fits the unit wins; between equals, the figure set last.
    pub fn new<'a>(lines: impl IntoIterator<Item = &'a CostLine>, who: Profile, ground: Weather) -> Self {
        let mut tariff = Self::default();
        let mut best = EnumMap::<Feature, (usize, RuleId)>::default();
        let mut best_plain = EnumMap::<Terrain, (usize, RuleId)>::default();
        for line in lines.into_iter().filter(|line| line.units.matches(who)) {
            let Some(cost) = line.costs[ground] else { continue };
            let rank = (line.units.precision(), cost.rule);
            if rank >= best[line.feature] {
                best[line.feature] = rank;
                tariff.costs[line.feature] = cost;
            }
            if let Some(terrain) = line.feature.terrain()
                && let Some(value) = cost.points()
                && rank >= best_plain[terrain]
            {
                best_plain[terrain] = rank;
                tariff.plain[terrain] = Some(Cited { value, rule: cost.rule });
            }
        }
        tariff
    }

    pub fn cost(&self, feature: Feature) -> Cited<Cost> {
        self.costs[feature]
    }

    pub fn plain(&self, terrain: Terrain) -> Option<Cited<Mp>> {
        self.plain[terrain]
    }
}
