//! Chooses what a picture shows, and crops it to the action.

use std::collections::BTreeSet;

use ezoc_core::{Hex, UnitId};
use ezoc_files::{Arg, msg};

use super::ink::{HEX, Mark, Paper, Pen, Point, shifted};
use super::legend::{self, Key};
use super::page::{Margins, Picture, compose};
use super::{counter, ground, overlay};
use crate::{Bill, Board, Check, Error, Kind, Reach, Refusal, Route, Side, Threat, Why};

/// Past this many hexes a picture is an overview, with no hex numbers or terrain symbols.
const MAX_DETAILED: usize = 12_000;
const MAX_HEXES: usize = 250_000;

request! {
    /// What to draw, for [`Board::render`]. By default, the whole position.
    pub struct Render {
        /// The sides whose zones are shown.
        pub zones: Vec<Side>,
        /// Whether supply lines are shown, and where they are cut.
        pub supply: bool,
        /// A reach to light up.
        pub reach: Option<Reach>,
        /// A path to draw, with its costs and what stops it.
        pub check: Option<Check>,
        /// The way to a hex, or what is in the way.
        pub why: Option<Why>,
        /// A side's threat, as a heat map.
        pub threat: Option<Threat>,
        /// A route over several turns.
        pub route: Option<Route>,
        /// A hex or a unit to centre on. By default the picture is cropped to what is lit or drawn.
        pub around: Option<String>,
        /// How many hexes to show on each side of the centre (10) or of the action (2).
        pub radius: Option<u32>,
    }
}

setters!(Render { reach: Reach, check: Check, why: Why, threat: Threat, route: Route, around: String, radius: u32 });

/// What a question adds to the position.
#[derive(Default)]
pub(crate) struct Scene {
    pub focus: Vec<Hex>,
    lit: BTreeSet<Hex>,
    /// For each slot of the grid, how many units threaten it.
    heat: Option<Vec<u32>>,
    /// Marks that go under the counters, and over them.
    pub layers: [Vec<Mark>; 2],
    pub captions: Vec<String>,
    pub keys: Vec<Key>,
}

impl Board {
    /// Draws the position, with whatever is asked for on top.
    pub fn render(&mut self, request: &Render) -> Result<Picture, Error> {
        let mut scene = Scene::default();
        if request.supply {
            self.show_supply(&mut scene);
        }
        if let Some(reach) = &request.reach {
            self.show_reach(&mut scene, reach)?;
        }
        if let Some(check) = &request.check {
            let reply = self.check(check)?;
            scene.captions.push(self.check_verdict(&reply));
            self.show_path(&mut scene, &self.stack(&check.units)?, &reply.path, &reply.bills, &reply.refusals)?;
            scene.captions.extend(reply.assumes.into_iter().map(|assumption| assumption.text));
        }
        if let Some(why) = &request.why {
            let reply = self.why(why)?;
            scene.captions.push(reply.summary[0].clone());
            scene.focus.push(self.hex(&why.hex)?);
            self.show_path(&mut scene, &self.stack(&why.units)?, &reply.path, &reply.bills, &reply.refusals)?;
            scene.captions.extend(
                reply.summary.into_iter().skip(1).chain(reply.assumes.into_iter().map(|assumption| assumption.text)),
            );
        }
        if let Some(threat) = &request.threat {
            self.show_threat(&mut scene, threat)?;
        }
        if let Some(route) = &request.route {
            self.show_route(&mut scene, route)?;
        }
        let mut radius = request.radius.unwrap_or(2);
        if let Some(around) = &request.around {
            let unit = self.unit(around).ok().and_then(|id| self.position().unit(id).hex);
            (scene.focus, radius) = (vec![unit.map_or_else(|| self.hex(around), Ok)?], request.radius.unwrap_or(10));
        }
        self.paint(scene, &request.zones, radius)
    }

    pub(crate) fn show_supply(&self, scene: &mut Scene) {
        let (paper, words) = (Paper(self.position().map()), self.words());
        // Lines share most of their steps, so each step is drawn once.
        let (mut steps, mut cut_off) = ([BTreeSet::new(), BTreeSet::new()], Vec::new());
        for traced in [Side::Axis, Side::Soviet].into_iter().filter_map(|side| self.trace(side)).flatten() {
            let hexes: Vec<_> =
                [traced.hex].into_iter().chain(traced.line.iter().flatten().flatten().copied()).collect();
            let end = traced.cuts.first().and_then(|(cut, _)| hexes.iter().position(|hex| hex == cut));
            steps[usize::from(end.is_some())]
                .extend(hexes.windows(2).take(end.unwrap_or(usize::MAX)).map(|pair| (pair[0], pair[1])));
            scene.layers[1].extend(
                end.filter(|&end| end > 0).into_iter().flat_map(|end| overlay::bar(paper, hexes[end - 1], hexes[end])),
            );
            cut_off.extend((traced.line.is_none() || end.is_some()).then_some(traced.hex));
        }
        let styles =
            [|pen: &Pen| pen.stroke("#009e73b0", 7.0), |pen: &Pen| pen.stroke(overlay::BAD, 5.0).dashed(8.0, 6.0)];
        for ((steps, style), meaning) in
            steps.iter().zip(styles).zip([msg!("legend-supply"), msg!("legend-supply-cut")])
        {
            let mut pen = Pen::default();
            steps.iter().fold(&mut pen, |pen, &(from, to)| pen.line(&[paper.centre(from), paper.centre(to)]));
            scene.layers[0].push(style(&pen));
            scene.keys.push((vec![style(&legend::stroke())], words.say(meaning)));
        }
        scene.layers[1].extend(overlay::blame(paper, &cut_off));
        scene.keys.push((
            vec![Pen::default().circle([0.0; 2], 28.0).stroke(overlay::BAD, 5.0)],
            words.say(msg!("legend-cut-off")),
        ));
    }

    fn show_threat(&self, scene: &mut Scene, request: &Threat) -> Result<(), Error> {
        let (reply, words, paper) = (self.threat(request)?, self.words(), Paper(self.position().map()));
        for way in &reply.approaches {
            let hexes =
                [&way.from].into_iter().chain(&way.path).map(|label| self.hex(label)).collect::<Result<Vec<_>, _>>()?;
            scene.layers[0].extend(overlay::trail(
                paper,
                &hexes,
                if way.kind == Kind::Overrun { overlay::BAD } else { overlay::GOOD },
                4.0,
            ));
            scene.focus.extend(hexes);
        }
        let target = request.hex.as_deref().map(|label| self.hex(label)).transpose()?;
        scene.layers[1].extend(overlay::blame(paper, target.as_slice()));
        scene.focus.extend(target);
        scene.captions.push(words.say(msg!(
            "legend-threat",
            side = Arg::word(reply.side),
            phases = words.all_of(reply.phases.iter().map(|&phase| words.word(phase))),
            weather = Arg::word(reply.weather)
        )));
        scene.captions.extend(reply.weather_unknown.then(|| words.say(msg!("legend-weather-unknown"))));
        scene.captions.extend(reply.assumes.into_iter().map(|assumption| assumption.text));
        if target.is_none() {
            scene.heat = Some(self.heat(request)?);
            scene.keys.extend(overlay::HEAT.map(|(least, colour)| {
                (vec![Pen::default().circle([0.0; 2], 30.0).fill(colour)], format!("{least}+"))
            }));
        }
        Ok(())
    }

    fn show_route(&self, scene: &mut Scene, request: &Route) -> Result<(), Error> {
        let (reply, paper) = (self.route(request)?, Paper(self.position().map()));
        scene.focus.push(self.hex(&request.hex)?);
        scene.captions.push(reply.summary);
        for (number, leg) in (1..).zip(reply.legs) {
            let hexes =
                [&leg.from].into_iter().chain(&leg.path).map(|label| self.hex(label)).collect::<Result<Vec<_>, _>>()?;
            scene.layers[0].extend(overlay::trail(paper, &hexes, overlay::GOOD, 6.0));
            scene.layers[1].extend(overlay::figure(
                self.position(),
                hexes[hexes.len() - 1],
                &format!("{number}{}", leg.kind.letter()),
                overlay::kind_colours(leg.kind),
            ));
            scene.captions.push(format!("{number}. {}", leg.text));
            scene.focus.extend(hexes);
        }
        scene.captions.extend(reply.assumes.into_iter().map(|assumption| assumption.text));
        Ok(())
    }

    fn show_reach(&mut self, scene: &mut Scene, request: &Reach) -> Result<(), Error> {
        let (reply, units) = (self.reach(request)?, self.stack(&request.units)?);
        let (position, words) = (self.position(), self.words());
        let mut kinds = BTreeSet::new();
        for (label, way) in &reply.hexes {
            let hex = self.hex(label)?;
            scene.lit.insert(hex);
            scene.focus.extend((way.kind != Kind::Rail || request.kind.is_some()).then_some(hex));
            scene.layers[1].extend(overlay::figure(
                position,
                hex,
                &(words.mp(way.cost) + way.kind.letter()),
                overlay::kind_colours(way.kind),
            ));
            kinds.insert(way.kind);
        }
        scene.keys.extend(kinds.iter().map(|&kind| {
            let (fill, print) = overlay::kind_colours(kind);
            (counter::badge(&format!("2{}", kind.letter()), [0.0; 2], fill, print).into(), words.word(kind))
        }));
        let start = position.unit(units[0]).hex;
        scene.lit.extend(start);
        scene.focus.extend(start);
        scene.layers[0].extend(
            start.map(|hex| Pen::default().polygon(&Paper(position.map()).outline(hex, 1.0)).fill(overlay::GOOD)),
        );
        scene.captions.extend(reply.kinds[0].allowances.iter().map(|own| format!("{} · {}", own.unit, own.sum)));
        scene.captions.extend(
            reply
                .refusals
                .into_iter()
                .map(|refusal| refusal.text)
                .chain(reply.assumes.into_iter().map(|assumption| assumption.text)),
        );
        Ok(())
    }

    fn show_path(
        &self,
        scene: &mut Scene,
        units: &[UnitId],
        path: &[String],
        bills: &[Bill],
        refusals: &[Refusal],
    ) -> Result<(), Error> {
        let (position, paper) = (self.position(), Paper(self.position().map()));
        let steps = path.iter().map(|label| self.hex(label));
        let hexes = position.unit(units[0]).hex.map(Ok).into_iter().chain(steps).collect::<Result<Vec<_>, _>>()?;
        let stop = refusals
            .first()
            .map(|refusal| path.iter().position(|label| Some(label) == refusal.at.as_ref()).unwrap_or(0));
        let (good, bad) = (
            &hexes[..stop.map_or(hexes.len(), |stop| hexes.len().min(stop + 1))],
            &hexes[stop.unwrap_or(hexes.len()).min(hexes.len())..],
        );
        let [edge, line] = overlay::trail(paper, bad, overlay::BAD, 5.0);
        scene.layers[0].extend([edge, line.dashed(8.0, 6.0)].into_iter().chain(overlay::trail(
            paper,
            good,
            overlay::GOOD,
            6.0,
        )));
        for (at, &hex) in hexes.iter().skip(1).enumerate() {
            let total = bills.iter().filter_map(|bill| Some(bill.steps.get(at)?.total)).max();
            scene.layers[1].extend(total.iter().flat_map(|&total| {
                overlay::figure(position, hex, &self.words().mp(total), overlay::kind_colours(Kind::Regular))
            }));
        }
        for refusal in refusals {
            let blamed: Vec<_> = refusal.by.iter().filter_map(|id| position.unit(self.unit(id).ok()?).hex).collect();
            scene.layers[1].extend(overlay::blame(paper, &blamed));
            if let Some((from, at)) = refusal.from.as_ref().zip(refusal.at.as_ref()) {
                scene.layers[1].extend(overlay::bar(paper, self.hex(from)?, self.hex(at)?));
            }
            scene.focus.extend(blamed);
            scene.captions.push(refusal.text.clone());
        }
        scene.focus.extend(hexes);
        Ok(())
    }

    fn paint(&self, scene: Scene, zones: &[Side], radius: u32) -> Result<Picture, Error> {
        let (position, words, paper) = (self.position(), self.words(), Paper(self.position().map()));
        let whole = bounds(position.map().hexes().map(|hex| paper.centre(hex)), HEX * 0.6);
        let near = bounds(scene.focus.iter().map(|&hex| paper.centre(hex)), HEX * (radius as f32 + 0.3));
        let window = if scene.focus.is_empty() {
            whole
        } else {
            [[0, 1].map(|axis| near[0][axis].max(whole[0][axis])), [0, 1].map(|axis| near[1][axis].min(whole[1][axis]))]
        };
        let hexes = paper.hexes_in([shifted(window[0], [-HEX; 2]), shifted(window[1], [HEX; 2])]);
        if hexes.is_empty() || hexes.len() > MAX_HEXES {
            return Err(self.referee.error(msg!("picture-too-large", limit = MAX_HEXES)));
        }
        let ([under, over], detail) = (scene.layers, hexes.len() <= MAX_DETAILED);
        let mut marks = ground::ground(paper, &hexes, detail, true);
        marks.extend(scene.heat.iter().flat_map(|counts| overlay::heat(paper, &hexes, counts, detail)));
        marks.extend(counter::markers(position, &hexes));
        marks.extend(zones.iter().map(|&side| overlay::zones(position, &hexes, side)));
        marks.extend(
            (!scene.lit.is_empty()).then(|| overlay::spotlight(paper, &hexes, &scene.lit)).into_iter().flatten(),
        );
        marks.extend(under.into_iter().chain(hexes.iter().flat_map(|&hex| counter::stack(position, hex))));
        marks.extend(ground::names(paper, &hexes, detail).into_iter().chain(over));
        let mut keys = [scene.keys, legend::keys(position, &hexes, words)].concat();
        keys.extend(zones.iter().map(|&side| {
            let sample =
                overlay::zone_hatch(side, &mut Pen::default(), [0.0; 2]).stroke(overlay::zone_colour(side), 4.0);
            (vec![sample], words.say(msg!("legend-zone", side = Arg::word(side))))
        }));
        let moment = crate::words::capital(&words.moment(position.phase(), position.sky()));
        let title = self.scenario.title.iter().chain([&moment]).cloned().collect::<Vec<_>>().join(" · ");
        Ok(compose(
            &marks,
            window,
            &Margins { title, captions: scene.captions, keys, credits: &position.map().credits },
        ))
    }
}

fn bounds(points: impl Iterator<Item = Point>, margin: f32) -> [Point; 2] {
    points.fold([[f32::MAX; 2], [f32::MIN; 2]], |[from, to], point| {
        [[0, 1].map(|axis| from[axis].min(point[axis] - margin)), [0, 1].map(|axis| to[axis].max(point[axis] + margin))]
    })
}
