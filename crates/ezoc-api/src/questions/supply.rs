//! `supply`: each unit's line, or where it is cut and by whom.

use std::collections::BTreeMap;

use ezoc_core::supply::{Line, Lines};
use ezoc_core::{Hex, UnitId};
use ezoc_files::{Arg, msg};

use super::cores::both;
use crate::report::Report;
use crate::{Assumption, Board, Side};

parts! {
    /// One unit's supply.
    pub struct Supply {
        /// Whether it can trace to a source now. Trains and flotillas always can.
        pub traced: bool,
        /// False if its side has no source, which leaves its markers to the players.
        pub judged: bool,
        /// The hexes that its line enters overland, by road and by rail; if it is cut, the line that it would have.
        pub line: Option<[Vec<String>; 3]>,
        /// The hexes where the enemy cuts that line.
        pub cut_at: Vec<String>,
        /// The enemy units that cut it.
        pub cut_by: Vec<String>,
        /// The same in words.
        pub text: String,
    }
}

reply! {
    /// Who can trace supply now.
    pub struct SupplyReply {
        /// Each unit on the map, by id.
        pub units: BTreeMap<String, Supply>,
        /// What the answer rests on.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub assumes: Vec<Assumption>,
    }
}

/// A ground unit's line, before it is labelled.
pub(crate) struct Traced {
    pub unit: UnitId,
    pub hex: Hex,
    pub line: Option<Line>,
    /// The hexes of the line that the enemy cuts, each with the units that do.
    pub cuts: Vec<(Hex, Vec<UnitId>)>,
}

impl Board {
    /// `None` if the side has no source.
    pub(crate) fn trace(&self, side: Side) -> Option<Vec<Traced>> {
        let (position, unhindered) = (self.position(), std::cell::OnceCell::new());
        let lines = Lines::new(position, side)?;
        let traced = position.deployed(side).filter(|(_, unit, _)| unit.class.is_ground()).map(|(unit, _, hex)| {
            let line = lines
                .from(hex)
                .or_else(|| unhindered.get_or_init(|| Lines::without_enemy(position, side)).as_ref()?.from(hex));
            let cuts = line
                .iter()
                .flatten()
                .flatten()
                .filter(|&&at| !lines.serve(hex) && lines.is_cut(at))
                .map(|&at| (at, lines.cutters(at)));
            Traced { unit, hex, cuts: cuts.collect(), line }
        });
        Some(traced.collect())
    }

    /// Each unit's supply line, or where it is cut and by whom.
    pub fn supply(&self) -> SupplyReply {
        let (position, words, mut report) = (self.position(), self.words(), Report::default());
        let mut units = BTreeMap::new();
        let plain = |traced: bool, judged: bool, text: String| Supply {
            traced,
            judged,
            line: None,
            cut_at: Vec::new(),
            cut_by: Vec::new(),
            text,
        };
        let [axis, soviet] =
            both(position.units().count(), || self.supply_rows(Side::Axis), || self.supply_rows(Side::Soviet));
        for (side, rows) in [(Side::Axis, axis), (Side::Soviet, soviet)] {
            let unjudged = words.say(msg!("supply-no-source", side = Arg::word(side)));
            for (_, unit, _) in position.deployed(side) {
                let craft = !unit.class.is_ground();
                units.insert(
                    unit.id.clone(),
                    plain(craft, craft, if craft { words.say(msg!("supply-always")) } else { unjudged.clone() }),
                );
            }
            let Some(mut rows) = rows else {
                report.line(&unjudged).gap();
                continue;
            };
            rows.sort_by_key(|(.., supply)| supply.traced);
            let cut = rows.iter().filter(|(.., supply)| !supply.traced).count();
            let origin = Arg::word(self.explainer().origin(Some(position.rules().supply.overland.rule)));
            report.line(&words.say(msg!(
                "supply-heading",
                side = Arg::word(side),
                cut = cut,
                count = rows.len(),
                origin = origin
            )));
            report
                .table(
                    "  ",
                    &rows
                        .iter()
                        .map(|(id, hex, supply)| vec![id.clone(), hex.clone(), supply.text.clone()])
                        .collect::<Vec<_>>(),
                )
                .gap();
            units.extend(rows.into_iter().map(|(id, _, supply)| (id, supply)));
        }
        let map = position.map();
        let lines = units.values().flat_map(|supply| supply.line.iter().flatten().flatten());
        let starts = position.units().filter_map(|(_, unit)| unit.hex);
        let assumes = Vec::from_iter(self.explainer().traced(starts.chain(lines.filter_map(|label| map.find(label)))));
        SupplyReply { units, report: report.close(&assumes), assumes }
    }

    /// Each ground unit's id, hex and supply.
    fn supply_rows(&self, side: Side) -> Option<Vec<(String, String, Supply)>> {
        let row = |traced: &Traced| (self.name(traced.unit), self.label(traced.hex), self.supply_of(traced));
        Some(self.trace(side)?.iter().map(row).collect())
    }

    fn supply_of(&self, Traced { hex, line, cuts, .. }: &Traced) -> Supply {
        let (words, cut_at) = (self.words(), cuts.iter().map(|&(hex, _)| self.label(hex)).collect::<Vec<_>>());
        let cut_by = self.names(&Vec::from_iter(
            cuts.iter().flat_map(|(_, units)| units.iter().copied()).collect::<std::collections::BTreeSet<_>>(),
        ));
        let text = words.say(match line {
            None => msg!("supply-too-far"),
            Some(_) if !cuts.is_empty() => {
                let by = if cut_by.is_empty() { words.say(msg!("supply-strongpoint")) } else { words.all_of(&cut_by) };
                msg!("supply-cut", hexes = words.all_of(&cut_at), by = by)
            }
            Some(legs @ [overland, road, rail]) => {
                let source = self.label(*legs.iter().flatten().last().unwrap_or(hex));
                msg!("supply-line", source = source, overland = overland.len(), road = road.len(), rail = rail.len())
            }
        });
        let labelled = line.as_ref().map(|legs| [0, 1, 2].map(|leg| self.labels(&legs[leg])));
        Supply { traced: line.is_some() && cuts.is_empty(), judged: true, line: labelled, cut_at, cut_by, text }
    }
}
