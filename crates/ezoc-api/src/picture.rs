//! Pictures of a position. Each answer is drawn from its values, and captioned with its words.

use std::path::Path;

use ezoc_core::game::GameState;
use ezoc_core::questions::{self, Ruling};
use ezoc_draw::{Frame, MAX_HEXES, Picture, Scene};
use ezoc_files::Fault;
use ezoc_words::{Words, msg};

use crate::{
    Assumption, Board, Check, CheckReply, Error, Kind, Reach, ReachReply, Referee, Refusal, Route, RouteReply, Side,
    Threat, Why, WhyReply, Written,
};

/// How many hexes are shown round the action, and round a centre that is asked for.
pub(crate) const ACTION_RADIUS: u32 = 2;
const CENTRE_RADIUS: u32 = 10;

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

impl Board {
    /// Draws the position, with whatever is asked for on top.
    ///
    /// ```
    /// use ezoc_api::{Referee, Render};
    ///
    /// let picture = Referee::default().open("demo")?.render(&Render::default())?;
    /// assert!(picture.svg().starts_with("<svg"));
    /// # Ok::<(), ezoc_api::Error>(())
    /// ```
    pub fn render(&mut self, request: &Render) -> Result<Picture, Error> {
        let reach = request.reach.as_ref().map(|reach| reach.answer_on(self)).transpose()?;
        let why = request.why.as_ref().map(|why| why.answer_on(self)).transpose()?;
        let mut drawing = Drawing::new(&self.state, &request.zones, self.words());
        if request.supply {
            drawing.scene.show_supply();
        }
        if let Some((found, asked)) = reach.zip(request.reach.as_ref()) {
            drawing.add_reach(&found, asked.kind);
        }
        if let Some(check) = &request.check {
            drawing.add_ruling(&check.rule_on(self)?, check.kind);
        }
        if let Some(why) = why {
            drawing.add_why(&why);
        }
        if let Some(threat) = &request.threat {
            drawing.add_threat(threat, self)?;
        }
        if let Some(route) = &request.route {
            drawing.add_route(&route.answer_on(self)?);
        }
        let picture = drawing.scene.paint(self.cover.title.as_deref(), request.frame(self)?);
        picture.ok_or_else(|| self.referee.error(msg!(PictureTooLarge { limit: MAX_HEXES })))
    }
}

impl Render {
    fn frame(&self, board: &Board) -> Result<Frame, Error> {
        let Some(around) = &self.around else {
            return Ok(Frame { centre: None, radius: self.radius.unwrap_or(ACTION_RADIUS) });
        };
        let centre = match board.find_unit(around).and_then(|id| board.position().unit(id).hex) {
            Some(hex) => hex,
            None => board.hex(around)?,
        };
        Ok(Frame { centre: Some(centre), radius: self.radius.unwrap_or(CENTRE_RADIUS) })
    }
}

/// A scene, and what it takes to caption it.
pub(crate) struct Drawing<'a> {
    pub scene: Scene<'a>,
    state: &'a GameState,
    words: Words,
}

impl<'a> Drawing<'a> {
    pub fn new(state: &'a GameState, zones: &'a [Side], words: Words) -> Self {
        Self { scene: Scene::new(state.position(), zones, words), state, words }
    }

    fn caption_refusals(&mut self, refusals: &[Refusal]) {
        self.scene.captions.extend(refusals.iter().map(|refusal| refusal.text.clone()));
    }

    fn caption_assumptions(&mut self, assumes: Vec<Assumption>) {
        self.scene.captions.extend(assumes.into_iter().map(|assumption| assumption.text));
    }

    fn add_reach(&mut self, found: &questions::Destinations, asked: Option<Kind>) {
        self.scene.show_reach(found);
        let reply = ReachReply::new(found, asked, self.state, self.words);
        self.scene.captions.extend(reply.kinds[0].allowances.iter().map(|own| format!("{} · {}", own.unit, own.sum)));
        self.caption_refusals(&reply.refusals);
        self.caption_assumptions(reply.assumes);
    }

    pub fn add_ruling(&mut self, ruling: &Ruling, asked: Option<Kind>) {
        self.scene.show_ruling(ruling);
        let reply = CheckReply::new(ruling, asked, self.state, self.words);
        self.scene.captions.push(reply.verdict(self.words));
        self.caption_refusals(&reply.refusals);
        self.caption_assumptions(reply.assumes);
    }

    pub fn add_why(&mut self, why: &questions::Why) {
        self.scene.show_why(why);
        let reply = WhyReply::new(why, self.state, self.words);
        self.scene.captions.push(reply.summary[0].clone());
        self.caption_refusals(&reply.refusals);
        self.scene.captions.extend_from_slice(reply.remarks());
        self.caption_assumptions(reply.assumes);
    }

    fn add_threat(&mut self, request: &Threat, board: &Board) -> Result<(), Error> {
        let found = request.answer_on(board)?;
        self.scene.captions.extend(found.captions(self.words));
        self.caption_assumptions(found.assumes(self.words));
        match found.target {
            Some(target) => self.scene.show_approaches(&found.approaches, target),
            None => self.scene.show_heat(found.counts()),
        }
        Ok(())
    }

    fn add_route(&mut self, route: &questions::Route) {
        self.scene.show_route(route);
        let reply = RouteReply::new(route, self.state, self.words);
        self.scene.captions.push(reply.summary);
        self.scene.captions.extend((1..).zip(reply.legs).map(|(number, leg)| format!("{number}. {}", leg.text)));
        self.caption_assumptions(reply.assumes);
    }
}

impl Referee {
    /// Writes a picture as SVG or PNG, by the file's ending, in place of any file that is there.
    pub fn save(&self, picture: &Picture, file: impl AsRef<Path>) -> Result<Written, Error> {
        let file = file.as_ref();
        self.save_bytes(&self.picture_bytes(picture, file)?, file, true)
    }

    pub(crate) fn picture_bytes(&self, picture: &Picture, file: &Path) -> Result<Vec<u8>, Error> {
        let bytes = match file.extension().map(|ending| ending.to_string_lossy().to_lowercase()).as_deref() {
            Some("svg") => Some(picture.svg().into()),
            #[cfg(feature = "png")]
            Some("png") => picture.png(),
            _ => None,
        };
        bytes.ok_or_else(|| self.error(Fault::about(file, msg!(WantEnding { endings: ".svg, .png" }))))
    }
}
