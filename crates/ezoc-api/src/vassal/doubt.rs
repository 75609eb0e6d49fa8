//! Before a move is called illegal, it is given the benefit of every doubt, alone and together.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use ezoc_core::game::History;
use ezoc_core::rules::{Feature, Rules};
use ezoc_core::{
    Barrier, Bridge, Change, Hex, Hexside, Link, Map, Mark, Named, Set, Settlement, Sky, Stage, Terrain, Tile, Unit,
    UnitId, Values,
};
use ezoc_files::spreadsheet::counters::{Column, Part, Role};

use super::claim::{Claim, Route};
use super::replay::{Replay, Sighting};
use crate::{Board, Class, Origin, Phase, Side, Status, Trait, Weather};

/// Something that is not known for certain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    StandIns,
    Phase,
    Weather,
    /// One of the mover's own values.
    Own(Column),
    /// Its markers.
    Markers,
    /// The values or markers of the pieces round it.
    Others,
    /// Which track is the Axis's.
    Track,
    /// Pieces nearby that have no row in the spreadsheet, or are masked.
    Unknown,
    Unpainted,
    /// Hexes that were traced, and neither checked nor accepted.
    Traced,
    /// Enemy units that moved while it was under way.
    EnemyMoved,
}

/// One reading of a unit's drags: each run of them with its phase.
pub(super) type Script = Vec<(Phase, Range<usize>)>;

/// The most favourable versions of the rules and the map, made when first needed.
#[derive(Default)]
pub(super) struct Allowances {
    rules: OnceCell<Option<Arc<Rules>>>,
    maps: OnceCell<Option<[Arc<Map>; 2]>>,
    untraced: OnceCell<Option<Arc<Map>>>,
}

impl Allowances {
    /// Each stand-in at the lowest figure that a card could give. `None` if there is none.
    fn rules(&self, rules: &Rules) -> Option<&Arc<Rules>> {
        let lowest = |key: &[&str]| match key {
            ["terrain", feature, ..] => Some(if Feature::parse(feature)? <= Feature::Water { "1" } else { "0" }),
            ["strategic", "factor"] => Some("2"),
            ["overrun", "city-odds"] => Some("1"),
            _ => None,
        };
        let lowered = || {
            let (mut lenient, mut any) = (rules.clone(), false);
            // Setting Snow sets Arctic too, so every cost is set again in its order.
            for entry in rules.entries() {
                let key: Vec<_> = entry.key.split('.').collect();
                if let Some(lowest) = lowest(&key) {
                    any |= entry.origin == Origin::StandIn;
                    lenient
                        .set(&key, if entry.origin == Origin::StandIn { lowest } else { &entry.text }, entry.origin)
                        .ok()?;
                }
            }
            any.then(|| Arc::new(lenient))
        };
        self.rules.get_or_init(lowered).as_ref()
    }

    /// The map with its unpainted hexes closed, and with them as easy as can be. `None` if all are painted.
    pub fn maps(&self, map: &Map) -> Option<&[Arc<Map>; 2]> {
        let both = || {
            let unpainted: Vec<_> = map.hexes().filter(|&hex| map.tile(hex).unpainted).collect();
            let (mut closed, mut easy) = unpainted.first().map(|_| (map.clone(), map.clone()))?;
            for hex in unpainted {
                closed.tile_mut(hex).terrain = Terrain::Water;
                ease_hex(&mut easy, hex);
            }
            Some([closed, easy].map(Arc::new))
        };
        self.maps.get_or_init(both).as_ref()
    }

    /// The map with its guessed hexes as easy as can be, and its unpainted ones too. `None` if none is guessed.
    fn untraced(&self, map: &Map) -> Option<&Arc<Map>> {
        let eased = || {
            let guessed = Vec::from_iter(map.hexes().filter(|&hex| map.is_guessed(hex)));
            guessed.first()?;
            let mut easy = self.maps(map).map_or(map, |[_, easy]| easy).clone();
            for hex in guessed {
                ease_hex(&mut easy, hex);
            }
            Some(Arc::new(easy))
        };
        self.untraced.get_or_init(eased).as_ref()
    }
}

/// Opens a hex to every road and shields it from every zone, as far as the player has not said otherwise.
fn ease_hex(map: &mut Map, hex: Hex) {
    if map.tile(hex).unpainted || map.survey.holds_tracing(hex) {
        *map.tile_mut(hex) =
            Tile { terrain: Terrain::Clear, woods: false, settlement: Some(Settlement::MajorCity), ..map.tile(hex) };
    }
    for (dir, next) in Vec::from_iter(map.neighbours(hex)) {
        if !map.survey.is_side_checked(hex, next) {
            map.set_barrier(hex, dir, Some(Barrier::MajorRiver));
            for &link in Link::ALL {
                map.set_link(hex, dir, link, true);
            }
        }
    }
}

/// A move that has failed, with all that is uncertain about it.
pub(super) struct Appeal<'a> {
    pub replay: &'a Replay,
    pub claim: &'a Claim,
    pub allowances: &'a Allowances,
    /// The other readings of its phases. A run in a combat phase is a retreat or an advance.
    pub scripts: Vec<Script>,
    pub weather_known: bool,
    pub enemies_moved: Vec<UnitId>,
}

/// How the move would be legal.
pub(super) struct Relief {
    pub doubts: Vec<Doubt>,
    pub sky: Sky,
    pub script: Script,
    /// `None` if no search was needed.
    pub route: Option<Route>,
}

fn is_unsure(seen: &Sighting) -> bool {
    let figures =
        [Column::Role, Column::Side, Column::Class, Column::Traits, Column::Defense, Column::Command, Column::Recovery];
    seen.reading.markers.iter().any(|&(_, guessed)| guessed)
        || figures.into_iter().any(|column| seen.reading.doubts(column))
}

impl Appeal<'_> {
    /// The pieces that could have a say in the move, the movers aside.
    pub fn bystanders(&self) -> impl Iterator<Item = (Option<UnitId>, &Sighting)> {
        let (origin, ids) = (self.claim.origin(), self.claim.ids());
        let range = self.replay.board.position().map().distance(origin, self.claim.goal()) + 6;
        self.replay.around(origin, range).filter(move |(id, _)| id.is_none_or(|id| !ids.contains(&id)))
    }

    pub fn unsure(&self) -> impl Iterator<Item = (Option<UnitId>, &Sighting)> {
        self.bystanders().filter(|(_, seen)| is_unsure(seen))
    }

    fn doubts(&self) -> Vec<Doubt> {
        let (position, movers) = (self.replay.board.position(), &self.claim.movers);
        let on_track = |hex: Hex| {
            position.map().neighbours(hex).any(|(dir, _)| position.map().edge(hex, dir).links.has(Link::Rail))
        };
        let by_rail = movers[0].unit.side == Side::Axis && on_track(self.claim.origin()) && on_track(self.claim.goal());
        let own = [Column::Ma, Column::Class, Column::Traits, Column::Attack, Column::Stacking];
        let own = own.map(|column| (Doubt::Own(column), movers.iter().any(|mover| mover.reading.guessed.has(column))));
        let first = [
            (Doubt::Phase, !self.scripts.is_empty()),
            (Doubt::StandIns, self.allowances.rules(position.rules()).is_some()),
            (Doubt::Weather, !self.weather_known),
        ];
        let last = [
            (Doubt::Markers, movers.iter().any(|mover| !mover.unsure.is_empty())),
            (Doubt::Others, self.unsure().next().is_some()),
            (Doubt::Track, by_rail && !self.replay.knows(Mark::ConvertedRail)),
            (Doubt::Unknown, self.bystanders().any(|(_, seen)| seen.reading.unknown)),
            (Doubt::Unpainted, self.allowances.maps(position.map()).is_some()),
            (Doubt::Traced, self.allowances.untraced(position.map()).is_some()),
            (Doubt::EnemyMoved, !self.enemies_moved.is_empty()),
        ];
        [&first[..], &own, &last].concat().into_iter().filter(|&(_, holds)| holds).map(|(doubt, _)| doubt).collect()
    }

    /// The fewest doubts that make the move legal, or `None` if none do.
    pub fn hear(&self) -> Option<Relief> {
        let all = self.doubts();
        // Lifting an enemy can spoil an infiltration or an overrun, so more doubts are not always better.
        let keeping_enemies: Vec<_> =
            all.iter().copied().filter(|doubt| !matches!(doubt, Doubt::Others | Doubt::EnemyMoved)).collect();
        let mut relief =
            self.grant(&all).or_else(|| (keeping_enemies != all).then(|| self.grant(&keeping_enemies)).flatten())?;
        if let Some(single) = relief.doubts.iter().find_map(|&doubt| self.grant(&[doubt])) {
            return Some(single);
        }
        for doubt in all.into_iter().rev() {
            let fewer: Vec<_> = relief.doubts.iter().copied().filter(|&other| other != doubt).collect();
            relief = self.grant(&fewer).unwrap_or(relief);
        }
        Some(relief)
    }

    fn grant(&self, doubts: &[Doubt]) -> Option<Relief> {
        doubts.first()?;
        let (mut board, has) = (self.replay.board.fork(), |doubt: Doubt| doubts.contains(&doubt));
        let (phase, sky, side) = (board.position().phase(), board.position().sky(), self.claim.movers[0].unit.side);
        let own_script = vec![(phase, 0..self.claim.drops.len())];
        let relief = |sky: Sky, script: &Script, route| {
            Some(Relief { doubts: doubts.to_vec(), sky, script: script.clone(), route })
        };
        let unknown_hq = || {
            self.replay
                .around(self.claim.origin(), *board.position().rules().command.range)
                .any(|(_, seen)| seen.reading.unknown)
        };
        if has(Doubt::Unknown)
            && side == Side::Soviet
            && matches!(phase, Phase::SovietMotorized | Phase::SovietReaction)
            && unknown_hq()
        {
            return relief(sky, &own_script, None);
        }
        doubts.iter().for_each(|&doubt| self.ease(&mut board, doubt));
        let scripts: Vec<_> =
            if has(Doubt::Phase) { &self.scripts[..] } else { &[] }.iter().chain([&own_script]).collect();
        let others = Weather::ALL.iter().map(|&weather| Sky { weather, ..sky }).chain([Sky {
            weather: Weather::Dry,
            lingering_mud: true,
            ..sky
        }]);
        let claims = self.variants(doubts);
        for sky in [sky].into_iter().chain(others.filter(|&other| has(Doubt::Weather) && other != sky)) {
            board.change(Change::Sky(sky));
            for (claim, script) in claims.iter().flat_map(|claim| scripts.iter().map(move |script| (claim, *script))) {
                if let Some(route) = self.follow(&mut board, claim, script, std::ptr::eq(script, &own_script)) {
                    return relief(sky, script, route);
                }
            }
        }
        None
    }

    /// Whether each run of a script is legal, with the last one's route.
    fn follow(&self, board: &mut Board, claim: &Claim, script: &Script, proposed: bool) -> Option<Option<Route>> {
        let mut last = None;
        for (phase, run) in script.iter().filter(|(phase, _)| proposed || Stage::of(*phase) != Stage::Combat) {
            let mut part = Claim { drops: claim.drops[run.clone()].to_vec(), ..claim.clone() };
            for mover in part.movers.iter_mut().filter(|_| run.start > 0) {
                (mover.unit.hex, mover.unit.began, mover.progress) =
                    (Some(claim.drops[run.start - 1]), Some(claim.drops[run.start - 1]), None);
            }
            board.change(Change::Phase(*phase));
            if part.goal() != part.origin() {
                last = Some(part.find(board)?);
            }
        }
        Some(last)
    }

    /// The claim with its movers' doubtful values at their best, in each way that they could be.
    fn variants(&self, doubts: &[Doubt]) -> Vec<Claim> {
        let own = |column: Column| doubts.contains(&Doubt::Own(column));
        let classes = [Class::Motorized, Class::Foot, Class::ArmoredTrain, Class::Flotilla].map(Some);
        let traits = [&[Trait::Cavalry, Trait::Armor][..], &[Trait::Hq, Trait::Ski]];
        let traits = traits.map(|some| {
            Some(
                [Trait::Yellow, Trait::Mountain, Trait::Engineer, Trait::Guards]
                    .iter()
                    .chain(some)
                    .copied()
                    .collect::<Set<_>>(),
            )
        });
        let far = self
            .replay
            .board
            .position()
            .map()
            .distance(self.claim.origin(), self.claim.goal())
            .saturating_mul(8)
            .saturating_add(16);
        let variant = |class: Option<Class>, traits: Option<Set<Trait>>| {
            let mut claim = self.claim.clone();
            for mover in &mut claim.movers {
                let (unit, open) = (&mut mover.unit, |column: Column| own(column) && mover.reading.guessed.has(column));
                unit.class = class.filter(|_| open(Column::Class)).unwrap_or(unit.class);
                unit.traits = traits.filter(|_| open(Column::Traits)).unwrap_or(unit.traits);
                unit.full.ma =
                    if open(Column::Ma) { unit.full.ma.max(far.min(Values::MAX.into()) as u16) } else { unit.full.ma };
                unit.full.attack = if open(Column::Attack) { Values::MAX } else { unit.full.attack };
                unit.full.stacking = if open(Column::Stacking) { 0 } else { unit.full.stacking };
                mover
                    .unsure
                    .iter()
                    .filter(|_| doubts.contains(&Doubt::Markers))
                    .for_each(|status| unit.status.set(status, false));
                unit.status
                    .set(Status::Activated, unit.status.has(Status::Activated) && !doubts.contains(&Doubt::Phase));
            }
            claim
        };
        let classes = [None].into_iter().chain(classes.into_iter().filter(|_| own(Column::Class)));
        classes
            .flat_map(|class| {
                [None]
                    .into_iter()
                    .chain(traits.into_iter().filter(|_| own(Column::Traits)))
                    .map(move |traits| variant(class, traits))
            })
            .collect()
    }

    /// Changes the board as a doubt allows.
    fn ease(&self, board: &mut Board, doubt: Doubt) {
        let map = self.replay.board.position().map().clone();
        let side = self.claim.movers[0].unit.side;
        match doubt {
            Doubt::StandIns if let Some(rules) = self.allowances.rules(board.position().rules()) => {
                board.position_mut().set_rules(rules.clone())
            }
            Doubt::Unpainted if let Some([_, easy]) = self.allowances.maps(&map) => {
                board.position_mut().set_map(easy.clone());
                map.hexes()
                    .filter(|&hex| map.tile(hex).unpainted)
                    .for_each(|hex| board.change(Change::Mark(hex, Mark::ConvertedRail, side == Side::Axis)));
            }
            Doubt::Traced if let Some(easy) = self.allowances.untraced(&map) => {
                board.position_mut().set_map(easy.clone());
                for hex in map.hexes().filter(|&hex| map.is_guessed(hex)) {
                    board.change(Change::Mark(hex, Mark::ConvertedRail, side == Side::Axis));
                }
            }
            Doubt::Track => map.hexes().for_each(|hex| board.change(Change::Mark(hex, Mark::ConvertedRail, true))),
            Doubt::Phase => {
                board.history = Some(History::new(board.position(), &board.scenario.schedule));
                self.replay.activated.iter().for_each(|&id| board.change(Change::Status(id, Status::Activated, false)));
            }
            Doubt::EnemyMoved => self.enemies_moved.iter().for_each(|&id| board.change(Change::Place(id, None))),
            Doubt::Unknown => {
                for (_, seen) in self.bystanders().filter(|(_, seen)| seen.reading.unknown) {
                    map.neighbours(seen.hex).for_each(|(_, next)| {
                        board.change(Change::Bridge(Hexside::new(seen.hex, next), Bridge::pontoon(side), true))
                    });
                }
            }
            Doubt::Others => self.unsure().for_each(|(id, seen)| ease_piece(board, id, seen, side)),
            _ => {}
        }
    }
}

/// Makes a piece that is partly guessed as little of an obstacle, and as much of a help, as it could be.
fn ease_piece(board: &mut Board, id: Option<UnitId>, seen: &Sighting, mover: Side) {
    for &(role, _) in seen.reading.markers.iter().filter(|&&(_, guessed)| guessed) {
        match role {
            Role::Mark(mark @ (Mark::AxisStrongpoint | Mark::SovietStrongpoint)) => {
                board.change(Change::Mark(seen.hex, mark, false))
            }
            Role::Is(Part::Interdiction) => board.change(Change::Interdiction(seen.hex, 0)),
            Role::Status(Status::NonOp) => Vec::from_iter(board.position().stack(seen.hex))
                .into_iter()
                .for_each(|id| board.change(Change::Status(id, Status::NonOp, false))),
            _ => {}
        }
    }
    let Some(id) = id else { return };
    let (mut unit, doubts): (Unit, _) =
        (board.position().unit(id).clone(), |column: Column| seen.reading.doubts(column));
    if unit.side == mover {
        unit.traits.set(Trait::Hq, unit.is_hq() || doubts(Column::Traits));
        unit.command = if doubts(Column::Command) || doubts(Column::Traits) { Values::MAX } else { unit.command };
        unit.recovery = if doubts(Column::Recovery) { Values::MAX } else { unit.recovery };
    } else {
        unit.traits.set(Trait::NoZoc, unit.traits.has(Trait::NoZoc) || doubts(Column::Traits));
        unit.full.defense = if doubts(Column::Defense) { 0 } else { unit.full.defense };
        unit.hex = unit.hex.filter(|_| !doubts(Column::Side) && !doubts(Column::Role));
    }
    let _ = board.position_mut().replace(id, unit);
}
