//! What the map charges for a step, whoever else is on it: hex, hexside and fortification.

use super::ledger::OffBill;
use super::{Detail, Item, Kind, Ledger, Reason, Refusal, Tally};
use crate::rules::{Cited, Cost, Feature, Profile, RuleId, Tariff};
use crate::{Barrier, Bridge, Class, Dir, Edge, Hex, Link, Mark, Mp, Position, Side, Stage, Terrain, Unit, Weather};

/// A step's cost has to fit a byte of half points.
const MAX_FERRY_STEPS: u32 = 120;

/// All that sets a unit's terrain costs for one kind of move. Equal travellers pay the same everywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Traveller {
    kind: Kind,
    side: Side,
    /// On the turn's ground, and where mud lingers.
    tariffs: [Tariff; 2],
    road_bound: bool,
    restricted: bool,
    crosses_in_one_hex: bool,
    barred_by_interdiction: bool,
    least_cost: Option<Cited<Mp>>,
    woods_saving: Option<Cited<Mp>>,
}

/// The price of a step that the map allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Passage {
    pub cost: Mp,
    /// Whether the step follows a link, and so keeps the rate paid for the hex it leaves.
    pub linked: bool,
    /// What turning off in the hex entered would add; `None` where the hex is closed off route.
    pub turn_off: Option<Mp>,
}

impl Traveller {
    pub fn new(position: &Position, unit: &Unit, kind: Kind) -> Self {
        let rules = position.rules();
        let turn_weather = position.turn_weather();
        let stage = Stage::of(position.phase());
        let who = Profile::of(unit, turn_weather.weather);
        let switches = &rules.switches;
        // On track or water only closed water matters, so that all who go that way share one table.
        let lines = || {
            rules.terrain().iter().filter(move |line| {
                line.feature == Feature::Water || !matches!(kind, Kind::Rail | Kind::ArmoredTrain | Kind::Flotilla)
            })
        };
        let tariff = |ground: Weather| Tariff::new(lines(), Profile::of(unit, ground), ground);
        Self {
            // The two phases' own kinds pay alike, so they share a table.
            kind: if kind == Kind::Motorized { Kind::Regular } else { kind },
            side: unit.side,
            tariffs: [
                tariff(turn_weather.weather),
                if turn_weather.mud_lingers() { tariff(Weather::Mud) } else { Tariff::default() },
            ],
            road_bound: rules.routes.units.matches(who),
            restricted: kind == Kind::Strategic && rules.strategic.restricted_units.matches(who),
            crosses_in_one_hex: kind == Kind::OneHex
                && stage == Stage::Movement
                && !rules.one_hex.never_cross.matches(who),
            barred_by_interdiction: kind.is_barred_by_interdiction(position.phase()),
            least_cost: (*switches.green_minimum && unit.class == Class::Green).then_some(switches.green_minimum_cost),
            woods_saving: (*switches.soviet_woods && unit.side == Side::Soviet).then_some(switches.soviet_woods_saving),
        }
    }

    /// The price of the step from `from` to its neighbour `to`, or `None` after refusing it.
    pub fn passage(
        &self,
        position: &Position,
        from: Hex,
        dir: Dir,
        to: Hex,
        ledger: &mut impl Ledger,
    ) -> Option<Passage> {
        match self.kind {
            Kind::Rail | Kind::ArmoredTrain => self.by_rail(position, from, dir, to, ledger),
            Kind::Flotilla => self.by_water(position, from, dir, to, ledger),
            _ => self.overland(position, from, dir, to, ledger),
        }
    }

    /// Whether a side with no link is closed to it, whatever else is there.
    pub fn keeps_to_links(&self) -> bool {
        matches!(self.kind, Kind::Rail | Kind::ArmoredTrain | Kind::Strategic)
    }

    /// Whether the cost of entering `to` over a bare side depends on nothing but the tile there.
    pub fn pays_by_tile_alone(&self, position: &Position, to: Hex) -> bool {
        self.kind != Kind::Flotilla
            && !position.is_fortified_by(to, self.side.enemy())
            && position.interdiction(to, self.side) == 0
    }

    /// Whether entering `to` over this edge pays the fortification point.
    pub fn meets_fortification(&self, position: &Position, edge: Edge, to: Hex) -> bool {
        position.is_fortified_by(to, self.side.enemy()) || (edge.fortified && self.side == Side::Axis)
    }

    fn tariff(&self, position: &Position, hex: Hex) -> &Tariff {
        &self.tariffs[usize::from(position.ground(hex) != position.weather())]
    }

    /// Closed water is closed whatever link or city is drawn on it.
    fn drowns(&self, position: &Position, hex: Hex) -> Option<Refusal> {
        let water = self.tariff(position, hex).cost(Feature::Water);
        (position.map().tile(hex).terrain == Terrain::Water && *water == Cost::Closed)
            .then(|| closed(Feature::Water, water.rule))
    }

    fn by_rail(&self, position: &Position, from: Hex, dir: Dir, to: Hex, ledger: &mut impl Ledger) -> Option<Passage> {
        let rules = position.rules();
        let by_ferry = self.kind == Kind::Rail && position.has_ferry(from, dir, self.side);
        let is_cut = |hex: Hex| position.has(hex, Mark::RailCut);
        let off_route = if !position.edge(from, dir).links.contains(Link::Rail) && !by_ferry {
            Some(Reason::NoRail)
        } else if is_cut(from) || is_cut(to) {
            Some(Reason::TrackCut)
        } else if !position.is_friendly_track(from, self.side) {
            Some(Reason::StartTrack)
        } else {
            (!position.is_friendly_track(to, self.side)).then_some(Reason::EnemyTrack)
        };
        let refusals = [off_route.map(Refusal::new), self.drowns(position, to).filter(|_| self.kind == Kind::Rail)];
        if !none_of(refusals, ledger) {
            return None;
        }
        if by_ferry {
            let steps = rules.rail.ferry_steps;
            let cost = ledger.charge(Item::Ferry, Mp::whole(steps.min(MAX_FERRY_STEPS)), steps.rule);
            return Some(Passage { cost, linked: true, turn_off: Some(Mp::ZERO) });
        }
        let cost = if self.kind == Kind::Rail { rules.rail.cost } else { rules.armored_train.cost };
        Some(self.flat_rate(position, to, cost, ledger))
    }

    fn by_water(&self, position: &Position, from: Hex, dir: Dir, to: Hex, ledger: &mut impl Ledger) -> Option<Passage> {
        let map = position.map();
        let rules = position.rules();
        let wet = |hex: Hex, dir: Dir| {
            map.neighbour(hex, dir).is_some_and(|next| {
                let edge = map.edge(hex, dir);
                edge.is_wide_water()
                    || (edge.barrier == Some(Barrier::Canal) && *rules.readings.canals_carry_flotillas)
                    || [hex, next].iter().any(|&bank| map.tile(bank).terrain == Terrain::Water)
            })
        };
        let banks = rules.readings.flotillas_follow_banks;
        let along_bank =
            || *banks && [(1, 2), (5, 4)].iter().any(|&(a, b)| wet(from, dir.turned(a)) && wet(to, dir.turned(b)));
        let dry = !wet(from, dir) && !along_bank();
        none_of([dry.then(|| Refusal::by(Reason::NoWaterway, banks.rule))], ledger)
            .then(|| self.flat_rate(position, to, rules.flotilla.cost, ledger))
    }

    fn flat_rate(&self, position: &Position, to: Hex, usual: Cited<Mp>, ledger: &mut impl Ledger) -> Passage {
        let interdicted =
            position.rules().interdicted_step(self.kind).filter(|_| position.interdiction(to, self.side) > 0);
        let (item, cost) = match interdicted {
            Some(cost) => (Item::Interdiction, cost),
            None => (Item::Step, usual),
        };
        Passage { cost: ledger.charge(item, *cost, cost.rule), linked: true, turn_off: Some(Mp::ZERO) }
    }

    fn overland<L: Ledger>(
        &self,
        position: &Position,
        from: Hex,
        dir: Dir,
        to: Hex,
        ledger: &mut L,
    ) -> Option<Passage> {
        let edge = position.edge(from, dir);
        let tariff = self.tariff(position, to);
        let off_route = self.off_route(position, to, &mut Tally::default());
        let rates = edge
            .links
            .iter()
            .filter_map(|link| Some((self.along(link, position, to, &mut Tally::default())?, Some(link))));
        // A link wins a tie, as its rate is the better known.
        let best = rates.chain(off_route.ok().map(|cost| (cost, None))).min_by_key(|&(cost, _)| cost);
        let barrier = edge.barrier.filter(|&barrier| {
            let pontoon = barrier != Barrier::LakeSide && position.has_bridge(from, dir, Bridge::pontoon(self.side));
            edge.links.is_empty() && !pontoon
        });
        let crossing = barrier.map(|barrier| (Feature::from(barrier), tariff.cost(barrier.into())));
        let uncrossable = crossing.and_then(|(feature, cost)| {
            let reason = match *cost {
                Cost::Closed => Reason::SideClosed,
                Cost::OneHex if !self.crosses_in_one_hex => Reason::OneHexOnly,
                _ => return None,
            };
            Some(Refusal::by(reason, cost.rule).with(Detail::Feature(feature)))
        });
        let interdicted = self.barred_by_interdiction && position.interdiction(to, self.side) > 0;
        let refusals = [
            self.leaves_route(position, edge, to),
            self.drowns(position, to).or(off_route.err().filter(|_| best.is_none())),
            uncrossable,
            interdicted.then(|| Refusal::new(Reason::Interdicted)),
        ];
        let (rate, link) = none_of(refusals, ledger).then_some(best)??;
        if L::ITEMISES {
            match link {
                Some(link) => self.along(link, position, to, ledger),
                None => self.off_route(position, to, ledger).ok(),
            };
        }
        let rate = rate
            + self.least_cost.map_or(Mp::ZERO, |least| ledger.charge(Item::GreenMinimum, least.less(rate), least.rule));
        let fortification = self
            .meets_fortification(position, edge, to)
            .then(|| (Feature::Fortification, tariff.cost(Feature::Fortification)));
        let extras = crossing.into_iter().chain(fortification);
        let extras: Mp = extras
            .map(|(feature, cost)| ledger.charge(Item::Feature(feature), cost.points().unwrap_or_default(), cost.rule))
            .sum();
        Some(Passage {
            cost: rate + extras,
            linked: !edge.links.is_empty(),
            turn_off: off_route.ok().map(|cost| cost.less(rate)),
        })
    }

    fn leaves_route(&self, position: &Position, edge: Edge, to: Hex) -> Option<Refusal> {
        let routes = &position.rules().routes;
        let strategic = &position.rules().strategic;
        let roads = if self.restricted { strategic.restricted_links } else { strategic.links };
        if self.kind == Kind::Strategic && edge.links.is_disjoint(*roads) {
            return Some(Refusal::by(Reason::NoRoad, roads.rule));
        }
        let grounds = |link: Link| match link {
            Link::Motorway => routes.motorway,
            Link::MainRoad => routes.main_road,
            Link::MinorRoad => routes.minor_road,
            Link::Rail => routes.rail,
        };
        (self.road_bound && !edge.links.iter().any(|link| grounds(link).contains(position.ground(to))))
            .then(|| Refusal::by(Reason::RoadBound, routes.units.rule))
    }

    /// The cost of a hex entered off any link.
    fn off_route(&self, position: &Position, hex: Hex, ledger: &mut impl Ledger) -> Result<Mp, Refusal> {
        let tile = position.map().tile(hex);
        let tariff = self.tariff(position, hex);
        let mut pay = |feature: Feature| {
            let cost = tariff.cost(feature);
            cost.points()
                .map(|points| ledger.charge(Item::Feature(feature), points, cost.rule))
                .ok_or_else(|| closed(feature, cost.rule))
        };
        if let Some(city) = tile.settlement.filter(|_| tile.is_city()) {
            return pay(city.into());
        }
        let parts = [
            Some(tile.terrain.into()),
            tile.woods.then_some(Feature::Woods),
            tile.settlement.map(Feature::from),
            Some(Feature::Extra),
        ];
        let cost: Mp = parts.into_iter().flatten().map(pay).sum::<Result<_, _>>()?;
        let saving = self.woods_saving.filter(|_| tile.woods);
        Ok(cost.less(
            saving.map_or(Mp::ZERO, |saving| ledger.charge(Item::SovietWoods, saving.min(woods(tariff)), saving.rule)),
        ))
    }

    /// The cost of a hex entered along one link, if that link gives a way in.
    fn along(&self, link: Link, position: &Position, hex: Hex, ledger: &mut impl Ledger) -> Option<Mp> {
        let tile = position.map().tile(hex);
        let tariff = self.tariff(position, hex);
        let rate = tariff.cost(link.into());
        let open = self.off_route(position, hex, &mut Tally::default()).is_ok();
        let interdicted = *position.rules().interdiction.roads_lose_rates
            && link != Link::Rail
            && !tile.woods
            && position.interdiction(hex, self.side) > 0;
        match *rate {
            Cost::Closed | Cost::OneHex => None,
            _ if interdicted && open => None,
            Cost::Points(points) if !interdicted => Some(ledger.charge(Item::Feature(link.into()), points, rate.rule)),
            // Under interdiction a road loses its rate, but still leads through a closed hex.
            Cost::Points(_) | Cost::Plain => {
                tariff.plain(tile.terrain).map(|plain| ledger.charge(Item::Feature(link.into()), *plain, plain.rule))
            }
            Cost::OffRoute if link != Link::Rail => None,
            Cost::OffRoute if !open => {
                let cost = tariff.cost(Feature::RailWhereClosed);
                cost.points().map(|points| ledger.charge(Item::Feature(Feature::Rail), points, cost.rule))
            }
            Cost::OffRoute => {
                let cost = self.off_route(position, hex, ledger).ok()?;
                let saving = tariff.cost(Feature::RailWoodsSaving);
                // A saving takes back no more than the woods still cost.
                let left = woods(tariff).less(self.woods_saving.map_or(Mp::ZERO, |saving| *saving));
                let points = saving.points().filter(|_| tile.woods && !tile.is_city()).unwrap_or_default().min(left);
                Some(cost.less(ledger.charge(Item::Feature(Feature::RailWoodsSaving), points, saving.rule)))
            }
        }
    }

    /// Notes the figures behind the off-route cost of a hex, and gives the refusal if it is closed.
    pub fn review_off_route(&self, position: &Position, hex: Hex, ledger: &mut impl Ledger) -> Option<Refusal> {
        self.off_route(position, hex, &mut OffBill { ledger, consults: true }).err()
    }
}

fn woods(tariff: &Tariff) -> Mp {
    tariff.cost(Feature::Woods).points().unwrap_or_default()
}

fn closed(feature: Feature, rule: RuleId) -> Refusal {
    Refusal::by(Reason::HexClosed, rule).with(Detail::Feature(feature))
}

/// Writes down each refusal, and tells whether there was none.
fn none_of<const N: usize>(refusals: [Option<Refusal>; N], ledger: &mut impl Ledger) -> bool {
    for &refusal in refusals.iter().flatten() {
        ledger.refuse(refusal);
    }
    refusals.iter().all(Option::is_none)
}
