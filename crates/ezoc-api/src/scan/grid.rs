//! `map find-grid`: the hexes in a picture, and from the label of one or two, a map file.

use std::path::{Path, PathBuf};

use ezoc_files::{Arg, Backdrop, Fault, Place, msg, write};
use ezoc_scan::grid::{self, Cell, Fitted, Found, Name, Printed};

use super::{LETTERING, MAX_PICTURE, flawed, is_named_as_picture, proof};
use crate::report::{Report, typed};
use crate::{Error, Referee};

const MARKS: [&str; 2] = ["A", "B"];
/// A drawing is looked at so many times larger than it claims to be.
const SVG_SCALE: f32 = 2.0;

request! {
    /// What to make of a grid, for [`Referee::find_grid`]. By default, nothing is written.
    pub struct FindGrid {
        /// Hexes with their printed labels. A hex is a mark of the reply (`A`, `B`), or a pixel in it (`310,245`).
        pub names: Vec<(String, String)>,
        /// Where to write the map file, which takes a name. It is never overwritten.
        pub out: Option<PathBuf>,
        /// Where to draw the grid on the picture, as SVG or PNG.
        pub show: Option<PathBuf>,
    }
}

setters!(FindGrid { out: PathBuf, show: PathBuf });

parts! {
    /// A hex for the player to name.
    pub struct GridMark {
        /// `A` or `B`.
        pub name: String,
        /// The pixel at its centre.
        pub centre: [f64; 2],
        /// Its label, once a hex is named.
        pub label: Option<String>,
    }
}

reply! {
    /// The hexes in a picture.
    pub struct GridReply {
        /// The pixel at the centre of each.
        pub centres: Vec<[f64; 2]>,
        /// Whether they have a point on top.
        pub sideways: bool,
        /// Two hexes whose labels settle the numbering.
        pub marks: Vec<GridMark>,
        /// The files written.
        pub files: Vec<String>,
    }
}

fn rounded(pixel: [f32; 2]) -> [f64; 2] {
    pixel.map(|part| (f64::from(part) * 10.0).round() / 10.0)
}

fn cell_named(found: &Found, place: &str) -> Result<Cell, Box<Fault>> {
    if let Some(mark) = MARKS.iter().position(|mark| mark.eq_ignore_ascii_case(place.trim())) {
        return Ok(found.marks()[mark]);
    }
    let pixel = place.split_once(',').and_then(|(x, y)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]));
    let pixel = pixel.ok_or_else(|| msg!("grid-want-place", found = Arg::quoted(place)))?;
    found.cell_at(pixel).ok_or_else(|| msg!("grid-no-hex-there", place = Arg::quoted(place)).into())
}

fn fitted(found: &Found, picture: &ezoc_scan::Picture, request: &FindGrid) -> Result<Option<Fitted>, Box<Fault>> {
    let mut names = Vec::new();
    for (place, label) in &request.names {
        let label = Printed::parse(label).ok_or_else(|| msg!("grid-want-label", found = Arg::quoted(label)))?;
        names.push(Name { cell: cell_named(found, place)?, label });
    }
    if names.is_empty() {
        return if request.out.is_some() { Err(msg!("grid-want-name").into()) } else { Ok(None) };
    }
    found.fit(&names, picture).map(Some).ok_or_else(|| msg!("grid-names-disagree").into())
}

/// The labels at the top left and the bottom right, by which a player can tell that the numbering is right.
fn corner_labels(found: &Found, fitted: &Fitted) -> Option<[String; 2]> {
    let along = |cell: Cell| found.centre(cell).iter().sum::<f32>() as i32;
    let labelled = || found.cells().filter_map(|cell| Some((along(cell), fitted.label(cell)?)));
    Some([labelled().min()?.1, labelled().max()?.1])
}

impl Referee {
    /// Finds the hexes in a drawing, a scan or a photograph of a map.
    pub fn find_grid(&self, picture: impl AsRef<Path>, request: &FindGrid) -> Result<GridReply, Error> {
        let file = picture.as_ref();
        let failed = |flaw| self.error(flawed(file, flaw));
        if let Some(out) = request.out.as_ref().filter(|out| is_named_as_picture(out)) {
            let fault = Fault::from(msg!("want-ending", endings = ".toml"));
            return Err(self.error(fault.at(Place::File(out.display().to_string()))));
        }
        let bytes = self.or_error(self.shelf.bytes(file, MAX_PICTURE))?;
        let picture = ezoc_scan::Picture::decode(&bytes, &LETTERING, SVG_SCALE).map_err(failed)?;
        drop(bytes);
        let found = grid::find(&picture).map_err(failed)?;
        let fitted = self.or_error(fitted(&found, &picture, request))?;
        let mark = |(name, cell): (&str, Cell)| GridMark {
            name: name.to_owned(),
            centre: rounded(found.centre(cell)),
            label: fitted.as_ref().and_then(|fitted| fitted.label(cell)),
        };
        let marks = Vec::from_iter(MARKS.into_iter().zip(found.marks()).map(mark));
        let mut files = Vec::new();
        if let Some(show) = &request.show {
            let real = |path: &Path| self.shelf.resolve(path).ok()?.canonicalize().ok();
            if real(show) == real(file) {
                return Err(self.error(Fault::from(msg!("file-exists")).at(Place::File(show.display().to_string()))));
            }
            let proof = proof::draw(&picture, &found, fitted.as_ref(), &marks).map_err(failed)?;
            files.extend(self.save(&proof, show)?.files);
        }
        if let Some((out, fitted)) = request.out.as_ref().zip(fitted.as_ref()) {
            files.extend(self.write_map(file, fitted, out)?);
        }
        let centres = found.centres().map(rounded).collect();
        let mut reply = GridReply { centres, sideways: found.sideways, marks, files, report: String::new() };
        reply.report = self.grid_report(file, request, &reply, &found, fitted.as_ref());
        Ok(reply)
    }

    /// A photograph that no straight fit suits is straightened into a new picture beside the map.
    fn write_map(&self, picture: &Path, fitted: &Fitted, out: &Path) -> Result<Vec<String>, Error> {
        let straight_file = out.with_extension("straight.jpg");
        let straight = fitted.straightened.as_ref().map(ezoc_scan::Picture::to_jpeg).transpose();
        let straight = straight.map_err(|flaw| self.error(flawed(picture, flaw)))?;
        let picture = if straight.is_some() { &straight_file } else { picture };
        let absolute = |path: &Path| std::path::absolute(self.shelf.resolve(path).ok()?).ok();
        let from_map = || pathdiff::diff_paths(absolute(picture)?, absolute(out)?.parent()?).or(absolute(picture));
        let name = from_map().as_deref().unwrap_or(picture).to_string_lossy().replace('\\', "/");
        let text = write::map_file(&fitted.map, Some(&Backdrop { name, path: None, fit: fitted.fit }));
        let mut files = vec![(out, text.as_bytes())];
        files.extend(straight.as_deref().map(|bytes| (straight_file.as_path(), bytes)));
        Ok(self.create(&files)?.files)
    }

    fn grid_report(
        &self,
        picture: &Path,
        request: &FindGrid,
        reply: &GridReply,
        found: &Found,
        fitted: Option<&Fitted>,
    ) -> String {
        let words = self.words;
        let top = Arg::Word("grid-top", if reply.sideways { "point" } else { "flat" });
        let mut report = Report::default();
        report.line(&words.say(msg!(
            "grid-found",
            count = reply.centres.len(),
            top = top,
            pitch = found.pitch().round() as u32
        )));
        for GridMark { name, centre, label } in &reply.marks {
            let place = words.say(msg!("grid-mark", name = name, x = centre[0] as i32, y = centre[1] as i32));
            report.item("  ", &[place].into_iter().chain(label.clone()).collect::<Vec<_>>().join(" = "));
        }
        report.gap();
        if request.names.len() == 1 {
            report.line(&words.say(msg!("grid-one-name")));
        }
        if let Some([first, last]) = fitted.and_then(|fitted| corner_labels(found, fitted)) {
            report.line(&words.say(msg!("grid-numbered", first = first, last = last)));
        }
        if !reply.files.is_empty() {
            report.line(&words.say(msg!("written", files = words.all_of(&reply.files))));
        }
        if request.show.is_none() && request.names.is_empty() {
            report
                .line(&words.say(msg!("grid-show")))
                .command(&format!("ezoc map find-grid {} --show grid.png", typed(picture)));
        }
        let name = |mark: &GridMark| {
            let label = mark.label.clone().unwrap_or_else(|| words.say(msg!("grid-label")));
            format!("--name {}={label}", mark.name)
        };
        let names = Vec::from_iter(reply.marks.iter().map(name)).join(" ");
        match &request.out {
            Some(out) => report.line(&words.say(msg!("grid-trace"))).command(&format!("ezoc map trace {}", typed(out))),
            None => report
                .line(&words.say(msg!("grid-name")))
                .command(&format!("ezoc map find-grid {} {names} --out map.toml", typed(picture))),
        };
        report.close(&[])
    }
}
