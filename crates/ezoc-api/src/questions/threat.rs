//! `threat`: everywhere that a side can get to, and with which units.

use std::collections::BTreeMap;

use ezoc_core::{Hex, UnitId};
use ezoc_files::{Arg, msg};

use super::outlook::{MAX_PAIRS, Outlook};
use super::threatened::{Threatened, counts};
use crate::report::Report;
use crate::{Assumption, Board, Error, Kind, Mp, Origin, Phase, Side, Weather};

/// The most hexes that the text lists.
const LISTED: usize = 300;
/// Every subset of at most this many units of a stack is tried in an overrun.
const OVERRUNNERS: usize = 6;

request! {
    /// Whose threat, and over what time, for [`Board::threat`].
    pub struct Threat {
        /// By default, the side whose phase it is.
        pub side: Option<Side>,
        /// By default the board's phase if the side moves in it, or else the side's movement phase.
        pub phase: Option<Phase>,
        /// Over the side's whole next turn: its two phases, one after the other.
        pub turn: bool,
        /// Only this hex, with how each unit gets there and who can overrun it.
        pub hex: Option<String>,
        /// Only these kinds of move; by default all.
        pub kinds: Vec<Kind>,
    }
}

setters!(Threat { side: Side, phase: Phase, hex: String });

parts! {
    /// How a unit gets to a hex, or a stack overruns it.
    pub struct Approach {
        /// The unit or the stack.
        pub units: Vec<String>,
        /// The first phase in which it can.
        pub phase: Phase,
        /// Where it starts that phase.
        pub from: String,
        /// The kind of move.
        pub kind: Kind,
        /// Its cost.
        pub cost: Mp,
        /// The hexes entered.
        pub path: Vec<String>,
    }
}

reply! {
    /// Where a side can go, by any kind of move but overrun.
    pub struct ThreatReply {
        /// The side.
        pub side: Side,
        /// The phases counted, in order.
        pub phases: Vec<Phase>,
        /// The weather taken for them. In a game they may lie in the next turn.
        pub weather: Weather,
        /// Whether they lie in a turn whose weather is still to be rolled, so that this turn's stands in.
        pub weather_unknown: bool,
        /// Each hex reached. A unit does not count for the hex where it stands.
        pub hexes: BTreeMap<String, Threatened>,
        /// If one hex was asked about, each way there and each stack that can overrun it.
        pub approaches: Vec<Approach>,
        /// What the answer rests on.
        pub assumes: Vec<Assumption>,
    }
}

impl Board {
    /// For each slot of the grid, how many units can get there.
    pub(crate) fn heat(&self, request: &Threat) -> Result<Vec<u32>, Error> {
        Ok(counts(self.position(), &self.reaches(&self.outlook(request))?))
    }

    fn reaches(&self, outlook: &Outlook<'_>) -> Result<Vec<(UnitId, Vec<Hex>)>, Error> {
        outlook.reaches().ok_or_else(|| self.referee.error(msg!("answer-too-large", limit = MAX_PAIRS)))
    }

    /// Every hex that a side can reach, and with which units.
    ///
    /// ```
    /// use ezoc_api::{Kind, Referee, Side, Threat};
    ///
    /// let board = Referee::default().open("demo")?;
    /// assert!(board.threat(&Threat::default().side(Side::Axis))?.hexes["0502"].units().any(|unit| unit == "11pz"));
    /// let ways = board.threat(&Threat::default().hex("0806"))?.approaches;
    /// assert!(ways.iter().all(|way| way.kind == Kind::Overrun) && !ways.is_empty());
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn threat(&self, request: &Threat) -> Result<ThreatReply, Error> {
        let (outlook, position) = (self.outlook(request), self.position());
        let target = request.hex.as_deref().map(|label| self.hex(label)).transpose()?;
        let mut reaches = self.reaches(&outlook)?;
        target
            .into_iter()
            .for_each(|target| reaches.iter_mut().for_each(|(_, hexes)| hexes.retain(|&hex| hex == target)));

        let lists = Threatened::all(position, &reaches);
        let reached: Vec<_> = lists.iter().map(|&(hex, _)| hex).collect();
        let movers: Vec<_> = reaches.iter().filter(|(_, hexes)| !hexes.is_empty()).map(|&(id, _)| id).collect();
        let mut reply = ThreatReply {
            side: outlook.side,
            phases: outlook.phases.iter().map(|(position, _)| position.phase()).collect(),
            weather: outlook.phases[0].0.sky().weather,
            weather_unknown: outlook.weather_unknown,
            hexes: lists.into_iter().map(|(hex, units)| (self.label(hex), units)).collect(),
            approaches: target.map(|target| self.approaches(&outlook, &movers, target)).unwrap_or_default(),
            assumes: self.broadly_assumes(outlook.phases[0].0.sky().weather, &reached, &movers),
            report: String::new(),
        };
        reply.report = self.threat_report(&outlook, &reply, target, &reached, movers.len());
        Ok(reply)
    }

    /// For an answer about the whole map, which any of the weather's stand-ins may touch.
    fn broadly_assumes(&self, weather: Weather, hexes: &[Hex], units: &[UnitId]) -> Vec<Assumption> {
        let (rules, ending) = (self.position().rules(), format!(".{weather}"));
        let bears =
            |key: &str| key.starts_with("strategic.") || (key.starts_with("terrain.") && key.ends_with(&ending));
        let stand_ins = rules
            .entries()
            .filter(|entry| entry.origin == Origin::StandIn && bears(&entry.key))
            .filter_map(|entry| rules.find(&entry.key));
        self.explainer().assumes(&stand_ins.collect::<Vec<_>>(), hexes, units)
    }

    fn approaches(&self, outlook: &Outlook<'_>, movers: &[UnitId], target: Hex) -> Vec<Approach> {
        let (position, (mut sweep, mut scout), mut found) = (self.position(), Default::default(), Vec::new());
        let approach = |units: &[UnitId], kind, (phase, from, cost, path): (_, _, _, Vec<Hex>)| Approach {
            units: self.names(units),
            phase,
            from: self.label(from),
            kind,
            cost,
            path: self.labels(&path),
        };
        for (id, start) in movers.iter().filter_map(|&id| Some((id, position.unit(id).hex?))) {
            outlook.sweep(&mut sweep, &mut scout, (id, start), |phase, kind, reach, end| {
                found.extend(
                    (end.hex == target)
                        .then(|| approach(&[id], kind, (phase, reach.origin(end), end.cost, reach.path(end)))),
                );
            });
        }
        if position.is_held_by(target, outlook.side.enemy()) && outlook.allows(Kind::Overrun) {
            let mut overrun = |units: &Vec<UnitId>| {
                outlook.overrun(&mut scout, units, target).map(|way| approach(units, Kind::Overrun, way))
            };
            found.extend(
                self.overrunners(outlook.side).iter().filter_map(|stacks| stacks.iter().find_map(&mut overrun)),
            );
        }
        found
    }

    /// For each hex, the stacks there that could overrun something, largest first.
    pub(crate) fn overrunners(&self, side: Side) -> Vec<Vec<Vec<UnitId>>> {
        let (position, mut stacks) = (self.position(), BTreeMap::<_, Vec<_>>::new());
        let able =
            |unit| position.rules().overrun.units.matches(ezoc_core::rules::Profile::of(unit, position.sky().weather));
        position
            .deployed(side)
            .filter(|(_, unit, _)| able(unit))
            .for_each(|(id, _, hex)| stacks.entry(hex).or_default().push(id));
        let subsets = |units: Vec<UnitId>| {
            let subset = |mask: u32| {
                Vec::from_iter(
                    units
                        .iter()
                        .enumerate()
                        .filter(|&(at, _)| at < OVERRUNNERS && mask >> at & 1 == 1)
                        .map(|(_, &id)| id),
                )
            };
            let mut subsets: Vec<_> = (1..1 << units.len().min(OVERRUNNERS))
                .map(subset)
                .chain((units.len() > OVERRUNNERS).then(|| units.clone()))
                .collect();
            subsets.sort_by_key(|subset| std::cmp::Reverse(subset.len()));
            subsets
        };
        stacks.into_values().map(subsets).collect()
    }

    fn threat_report(
        &self,
        outlook: &Outlook<'_>,
        reply: &ThreatReply,
        target: Option<Hex>,
        reached: &[Hex],
        movers: usize,
    ) -> String {
        let (words, position, mut report) = (self.words(), self.position(), Report::default());
        let moment = format!(
            "{}, {}",
            words.all_of(reply.phases.iter().map(|&phase| words.word(phase))),
            words.sky(outlook.phases[0].0.sky())
        );
        report.line(&crate::words::capital(&moment));
        if reply.weather_unknown {
            report.line(&words.say(msg!("threat-weather-unknown")));
        }
        report.gap();
        if let Some(target) = target {
            let row = |way: &Approach| {
                let how = words.say(msg!("audit-route", kind = Arg::word(way.kind), points = way.cost));
                let start =
                    self.find_unit(&way.units[0]).and_then(|id| position.unit(id).hex).map(|hex| self.label(hex));
                let earlier =
                    start.filter(|start| *start != way.from).map(|start| format!("{start} … ")).unwrap_or_default();
                let when = if reply.phases.len() > 1 { format!(" ({})", words.word(way.phase)) } else { String::new() };
                vec![way.units.join(","), format!("{how}{when} · {earlier}{} → {}", way.from, way.path.join(" "))]
            };
            let overruns = reply.approaches.iter().filter(|way| way.kind == Kind::Overrun).count();
            report.line(&words.say(match position.is_held_by(target, reply.side.enemy()) {
                true => msg!("threat-overruns", hex = self.label(target), count = overruns),
                false => msg!("threat-hex", hex = self.label(target), count = movers),
            }));
            return report.table("  ", &Vec::from_iter(reply.approaches.iter().map(row))).close(&reply.assumes);
        }
        report.line(&words.say(msg!(
            "threat-heading",
            side = Arg::word(reply.side),
            units = movers,
            count = reached.len()
        )));
        let names = &position.map().names;
        let listed = reached.iter().filter(|&&hex| {
            reached.len() <= LISTED || (position.map().tile(hex).is_city() && !position.is_held_by(hex, reply.side))
        });
        let rows = listed.map(|&hex| {
            let (label, name) = (self.label(hex), names.get(&hex).cloned().unwrap_or_default());
            let units = reply.hexes[&label].units();
            vec![label, name, format!("{:>3}", units.len()), words.some_of(units)]
        });
        report.table("  ", &rows.collect::<Vec<_>>()).gap();
        if reached.len() > LISTED {
            report.line(&words.say(msg!("threat-more")));
        }
        report.close(&reply.assumes)
    }
}
