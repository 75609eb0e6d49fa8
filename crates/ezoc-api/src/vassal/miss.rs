//! Why a move fails, and what would excuse it, in words.

use std::collections::BTreeSet;

use ezoc_core::{Hex, Link, Stage};
use ezoc_files::{Arg, Message, msg};

use super::claim::Claim;
use super::doubt::{Appeal, Doubt, Relief};
use super::{AuditedMove, Verdict};
use crate::{Basis, Board, Check, Code, Kind, Render, Why};

/// A doubt in words, with the verdict that it leads to.
pub(super) fn cause(appeal: &Appeal<'_>, relief: &Relief, doubt: Doubt) -> (Verdict, Message) {
    let (board, claim, words) = (&appeal.replay.board, appeal.claim, appeal.replay.board.words());
    let (map, path) = (board.position().map(), relief.route.as_ref().map_or(&[][..], |route| &route.path));
    let by_the_way = |hex: Hex| path.iter().chain([&claim.origin()]).any(|&step| map.distance(step, hex) <= 1);
    let named = |pieces: Vec<&super::replay::Sighting>| {
        let near = pieces.iter().any(|seen| by_the_way(seen.hex));
        words.some_of(
            pieces
                .iter()
                .filter(|seen| !near || by_the_way(seen.hex))
                .map(|seen| &seen.reading.name)
                .collect::<BTreeSet<_>>(),
        )
    };
    let message = match doubt {
        Doubt::Phase if relief.script.iter().any(|(phase, _)| Stage::of(*phase) == Stage::Combat) => {
            return (Verdict::NotJudged, msg!("cause-combat"));
        }
        Doubt::Unpainted => {
            let hexes = path
                .iter()
                .flat_map(|&hex| map.within(hex, 1))
                .filter(|&hex| map.tile(hex).unpainted)
                .collect::<BTreeSet<_>>();
            return (
                Verdict::NotJudged,
                msg!("cause-unpainted", hexes = words.some_of(hexes.into_iter().map(|hex| map.label(hex)))),
            );
        }
        Doubt::Unknown => {
            return (
                Verdict::NotJudged,
                msg!(
                    "cause-unknown",
                    pieces =
                        named(appeal.bystanders().map(|(_, seen)| seen).filter(|seen| seen.reading.unknown).collect())
                ),
            );
        }
        Doubt::EnemyMoved => return (Verdict::NotJudged, msg!("cause-enemy-moved")),
        Doubt::Phase => {
            msg!("cause-phase", phases = words.all_of(relief.script.iter().map(|(phase, _)| words.word(*phase))))
        }
        Doubt::Weather => msg!("cause-weather", weather = words.sky(relief.sky)),
        Doubt::Own(column) => msg!("cause-guess", value = Arg::word(column)),
        Doubt::Markers => msg!(
            "cause-marker",
            markers = words.all_of(
                claim
                    .movers
                    .iter()
                    .flat_map(|mover| mover.unsure.iter())
                    .map(|status| words.word(status))
                    .collect::<BTreeSet<_>>()
            )
        ),
        Doubt::Others => msg!("cause-others", pieces = named(appeal.unsure().map(|(_, seen)| seen).collect())),
        Doubt::Traced => traced(board, claim, path),
        Doubt::Track => msg!("cause-track"),
        Doubt::StandIns => msg!("cause-stand-in", figures = stand_ins(appeal, relief)),
    };
    (Verdict::Doubtful, message)
}

/// The hexes to check first: those of a route, or else those beside it.
pub(super) fn traced(board: &Board, claim: &Claim, path: &[Hex]) -> Message {
    let map = board.position().map();
    let route = Vec::from_iter([claim.origin()].iter().chain(path).chain(&claim.drops).copied());
    let guessed = |range: u32| -> BTreeSet<Hex> {
        route.iter().flat_map(|&hex| map.within(hex, range)).filter(|&hex| map.is_guessed(hex)).collect()
    };
    let hexes = Some(guessed(0)).filter(|on_route| !on_route.is_empty()).unwrap_or_else(|| guessed(1));
    msg!("cause-traced", hexes = board.words().some_of(hexes.into_iter().map(|hex| map.label(hex))))
}

/// The stand-ins that the route would have to pay, as the rules have them.
fn stand_ins(appeal: &Appeal<'_>, relief: &Relief) -> String {
    let (mut board, claim) = (appeal.replay.board.fork(), appeal.claim);
    board.change(ezoc_core::Change::Sky(relief.sky));
    let _ = claim.stage(&mut board);
    let party =
        relief.route.as_ref().and_then(|route| Some((route, board.form(&claim.ids(), route.ruling.kind).ok()?)));
    let rules = party.iter().flat_map(|(route, party)| {
        let steps = [party.start].into_iter().chain(route.path.iter().copied()).zip(&route.path);
        steps.flat_map(|(from, &to)| party.figures_for(from, to)).chain(party.judge(&route.path).rules)
    });
    let (explainer, rules) = (board.explainer(), rules.collect::<Vec<_>>());
    let keys = explainer
        .assumes(&rules, &[], &[])
        .into_iter()
        .filter(|given| given.basis == Basis::StandIn)
        .flat_map(|given| given.items);
    let names: BTreeSet<_> = keys.map(|key| explainer.figure_name(&key)).collect();
    if names.is_empty() { board.words().say(msg!("audit-terrain-table")) } else { board.words().all_of(names) }
}

impl Board {
    /// Fills in what stops a move, and returns the picture that shows it.
    pub(super) fn nearest_miss(&mut self, claim: &Claim, ruled: &mut AuditedMove) -> Render {
        let (ids, map) = (claim.ids(), self.position().map().clone());
        let kind = if claim.overrun { Kind::Overrun } else { self.kinds(&ids, None)[0] };
        let (why, traced) = (Why::new(self.names(&ids), self.label(claim.goal())).kind(kind), claim.is_traced(self));
        if let Err(denied) = claim.stage(self) {
            ruled.refusals.extend(denied.map(|denied| self.denial(denied)));
            return Render::default().around(self.label(claim.origin())).radius(5u32);
        }
        if traced {
            let check = Check {
                kind: claim.overrun.then_some(kind),
                ..Check::new(self.names(&ids), self.labels(&claim.drops))
            };
            let reply = self.checked(&ids, &claim.drops, check.kind);
            (ruled.kind, ruled.path, ruled.refusals, ruled.assumes) =
                (Some(reply.kind), reply.path, reply.refusals, reply.assumes);
            ruled.remarks.extend(self.why(&why).into_iter().flat_map(|reply| reply.summary.into_iter().skip(1)));
            return Render::default().check(check);
        }
        if let Ok(reply) = self.why(&why) {
            (ruled.kind, ruled.path, ruled.refusals, ruled.assumes) =
                (Some(reply.kind), reply.path, reply.refusals, reply.assumes);
            ruled.remarks.extend(reply.summary.into_iter().skip(1));
        }
        // A long drag from track to track, or from road to road, was probably meant to follow it.
        for (other, by_rail) in
            [(Kind::Rail, true), (Kind::Strategic, false)].into_iter().filter(|_| kind == Kind::Regular)
        {
            let served = |hex: Hex| {
                map.neighbours(hex)
                    .any(|(dir, _)| map.edge(hex, dir).links.iter().any(|link| (link == Link::Rail) == by_rail))
            };
            let far = ruled.refusals.iter().any(|refusal| refusal.code == Code::Allowance)
                && served(claim.origin())
                && served(claim.goal());
            if let Some(Ok(reply)) = far.then(|| self.why(&why.clone().kind(other))) {
                let reasons = reply.refusals.iter().take(2).map(|refusal| refusal.text.as_str());
                ruled
                    .remarks
                    .push([reply.summary[0].as_str()].into_iter().chain(reasons).collect::<Vec<_>>().join(" "));
            }
        }
        Render::default().why(why)
    }
}
